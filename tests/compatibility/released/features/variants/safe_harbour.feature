Feature: The variant safe-harbour

  Background:
    Given a 2-player game
    And the variant safe-harbour
    And Red has 1 captain and 1 soldier in Discovery

  Scenario: A failed counter stays face up, and one of the party comes home
    Given Peru hides a counter with 4 natives, $3, $4 per soldier and 6 VP
    When Discovery resolves
    And Red chooses 1 captain and 1 soldier
    And Red chooses Peru
    And Red chooses a captain
    Then Red has 1 captain in Discovery
    And Blue has seen Peru's counter
    And no choice is open

  Scenario: One comes home from a failed card too
    Given every region is discovered
    And the next discovery card is China
    When Discovery resolves
    And Red chooses 1 soldier
    Then Red has 1 captain and 1 soldier in Discovery

  Scenario: Nobody comes home from a success
    Given Peru hides a counter with 3 natives, $2, $4 per soldier and 5 VP
    When Discovery resolves
    And Red chooses 1 captain and 1 soldier
    And Red chooses Peru
    Then Red has no figures in Discovery
