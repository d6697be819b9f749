Feature: The variant tournament

  Background:
    Given a 3-player game
    And the variant tournament

  Scenario: The seat bonus is doubled
    Then Red has $10
    And Blue has $12
    And Yellow has $14

  Scenario: Only the explorer sees a failed counter
    Given Peru hides a counter with 3 natives, $2, $4 per soldier and 5 VP
    And Red has 1 colonist in Discovery
    When Discovery resolves
    And Red chooses 1 colonist
    And Red chooses Peru
    Then Red has seen Peru's counter
    And Blue cannot see Peru's counter
