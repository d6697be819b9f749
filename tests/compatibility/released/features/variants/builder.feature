Feature: The variant builder

  Background:
    Given a 3-player game
    And the variant builder

  Scenario: A builder is trained for nothing, and other figures are not
    Given Red has $0
    And Red has a colonist on the training space of Specialists
    When Specialists resolves
    Then Red cannot choose captain
    When Red chooses builder
    Then Red has 1 builder and 5 colonists in hand

  Scenario: Only the builder's own purchase costs $5 less
    Given Red has $15
    And the buildings on offer are Monastery, Navigator
    And Capital Building holds Red colonist, Red builder
    When Capital Building resolves
    And Red chooses Monastery
    Then Red has $5
    When Red chooses Navigator
    Then Red has $0

  Scenario Outline: Each builder adds 4 VP to a sole first place, 2 VP to a sole second, and nothing to a tie
    Given Red has <Red> in Peru
    And Blue has <Blue> colonists in Peru
    And Yellow has <Yellow> colonists in Peru
    When Region Scoring resolves
    Then Red has <VP> VP

    Examples:
      | Red                       | Blue | Yellow | VP |
      | 1 builder and 2 colonists | 1    | 0      | 10 |
      | 2 builders and 1 colonist | 1    | 0      | 14 |
      | 2 builders                | 3    | 0      | 6  |
      | 3 builders                | 3    | 0      | 2  |
      | 1 builder                 | 3    | 1      | 0  |
      | 1 builder                 | 3    | 2      | 0  |
      | 2 builders                | 1    | 0      | 0  |
