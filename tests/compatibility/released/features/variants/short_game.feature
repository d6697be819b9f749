Feature: The variant short-game

  Background:
    Given a 2-player game
    And the variant short-game
    And Red has 3 colonists in Peru

  Scenario Outline: An age lasts two rounds
    Given it is round <round>
    When play continues from Income
    Then Red has 6 VP
    And every building on offer is of age <coming age>

    Examples:
      | round | coming age |
      | 2     | 2          |
      | 4     | 3          |

  Scenario: Round 3 scores no regions
    Given it is round 3
    When play continues from Income
    Then Red has 0 VP

  Scenario: The game ends after round 6
    Given it is round 6
    When play continues from Income
    Then the game is over
    And Red has 6 VP
