Feature: Majorities, Final Scoring and the winner

  Background:
    Given a 4-player game
    And it is round 8

  Scenario: Third place scores nothing
    Given Red has 4 colonists in Peru
    And Blue has 3 colonists in Peru
    And Yellow has 2 colonists in Peru
    When Region Scoring resolves
    Then Red has 6 VP
    And Blue has 2 VP
    And Yellow has 0 VP

  Scenario: Four tied for most score nothing
    Given Red has 3 colonists in Peru
    And Blue has 3 colonists in Peru
    And Yellow has 3 colonists in Peru
    And Green has 3 colonists in Peru
    When Region Scoring resolves
    Then Red has 0 VP
    And Green has 0 VP

  Scenario: Each specialist counts as one figure
    Given Red has 1 captain, 1 merchant and 1 soldier in Peru
    And Blue has 4 colonists in Peru
    When Region Scoring resolves
    Then Red has 2 VP
    And Blue has 6 VP

  Scenario: A region whose good is gone still needs three figures now
    Given Peru has no good
    And Red has 2 colonists in Peru
    When Region Scoring resolves
    Then Red has 0 VP

  Scenario: Every region scores by itself, and the figures stay
    Given Red has 3 colonists in Peru
    And Red has 1 colonist in Canada
    And Blue has 3 colonists in Canada
    When Region Scoring resolves
    Then Red has 8 VP
    And Blue has 6 VP
    And Red has 3 colonists in Peru

  Scenario: Most VP wins, whatever the tie-breaks say
    Given Red has 3 colonists in Peru
    And Red has $90
    And Blue has 7 VP
    When play continues from Income
    Then Blue wins

  Scenario: Only the last Region Scoring breaks a tie
    Given Red has 3 colonists in Peru
    When Region Scoring resolves
    Given Red has no figures in Peru
    And Blue has 6 VP
    When play continues from Income
    Then Red has 6 VP
    And Blue wins

  Scenario: After the regions, money breaks a tie before goods do
    Given Red has the goods gold, fur
    And Blue has $20
    When play continues from Income
    Then Blue wins

  Scenario: After money, goods break a tie
    Given Red has $20
    And Red has the goods gold, fur
    And Blue has $20
    And Blue has the goods gold
    When play continues from Income
    Then Red wins
