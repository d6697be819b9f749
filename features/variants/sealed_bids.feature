Feature: The variant sealed-bids

  Background:
    Given a 3-player game
    And the variant sealed-bids
    And Red has 1 captain in Merchant Shipping
    And Blue has 1 colonist in Merchant Shipping

  Scenario: A bid stays secret and unpaid until all have bid
    When Merchant Shipping resolves
    And Red chooses $3
    Then Blue is to choose
    And only Red knows Red's sealed bid
    And Blue does not know what Red chose
    And Red has lost $0

  Scenario: Bids add to the figures' worth, and the loser pays too
    When Merchant Shipping resolves
    And Red chooses $1
    And Blue chooses $3
    Then Blue has 1 ship
    And Red has lost $1
    And Blue has lost $3
    And no choice is open

  Scenario: Turn order settles a tie, and a bid counts for one round only
    When Merchant Shipping resolves
    And Red chooses $1
    And Blue chooses $2
    Then Red has 1 ship
    And Blue's sealed bid is 0

  Scenario: A bid is at most $5, and at most one's money
    Given Blue has $2
    When Merchant Shipping resolves
    Then Red can choose $0
    And Red cannot choose $6
    When Red chooses $5
    Then Blue can choose $2
    And Blue cannot choose $3
    And the reason is "Blue can bid $0 to $2"

  Scenario: Whoever passes by the addendum does not bid, though that variant comes later
    Given the variant addendum
    When Merchant Shipping resolves
    And Red chooses pass
    And Blue chooses take part
    And Blue chooses $0
    Then Blue has 1 ship
    And no choice is open
