Feature: From one round to the next

  Background:
    Given a 3-player game

  Scenario: Within an age, unsold buildings stay on offer
    Given the buildings on offer are Monastery, Navigator, Settlers
    And the next buildings are Conquistador, Trading Post
    When Refresh Buildings resolves
    Then the buildings on offer are Monastery, Navigator, Settlers, Conquistador, Trading Post

  Scenario: At the end of an age, unsold buildings leave the game
    Given it is round 3
    And the buildings on offer are Monastery, Navigator
    When Refresh Buildings resolves
    Then the unsold buildings are Monastery, Navigator

  Scenario: A full offer is left as it is
    Given the buildings on offer are Monastery, Navigator, Settlers, Conquistador, Trading Post
    When Refresh Buildings resolves
    Then the buildings on offer are Monastery, Navigator, Settlers, Conquistador, Trading Post

  Scenario: Goods left on offer are mixed back, and four are drawn
    Given the goods on offer are indigo, cattle
    When Refresh Goods resolves
    Then 4 goods are on offer

  Scenario: A new ship comes after the old one was taken
    Given Red has 1 colonist in Merchant Shipping
    When Merchant Shipping resolves
    And Refresh Ship resolves
    Then Red has 1 ship
    Given Blue has 1 colonist in Merchant Shipping
    When Merchant Shipping resolves
    Then Blue has 1 ship

  Scenario: New colonists join what is in hand
    Given Red has 1 soldier and 1 colonist in hand
    When New Colonists resolves
    Then Red has 1 soldier and 6 colonists in hand

  Scenario: With nobody in Initiative the order stays
    Given the turn order is Blue, Yellow, Red
    When New Turn Order resolves
    Then the turn order is Blue, Yellow, Red

  Scenario: The new turn order opens the next round
    Given Initiative holds Yellow colonist
    When play continues from Income
    Then it is round 2
    And Yellow is to choose

  Scenario Outline: Regions score only in the last round of an age
    Given it is round <round>
    And Red has 3 colonists in Peru
    When play continues from Income
    Then Red has <VP> VP

    Examples:
      | round | VP |
      | 1     | 0  |
      | 2     | 0  |
      | 3     | 6  |
      | 4     | 0  |
      | 5     | 0  |
      | 6     | 6  |
      | 7     | 0  |
      | 8     | 6  |

  Scenario: The game ends after round 8 with no refresh
    Given it is round 8
    And Red has no figures in hand
    When play continues from Income
    Then the game is over
    And it is round 8
    And Red has no figures in hand

  Scenario: Goods left on offer are mixed into the supply, and not just laid under it
    Given the chance "goods_supply" has been used 1 time
    When Refresh Goods resolves
    Then the chance "goods_supply" has been used 2 times
