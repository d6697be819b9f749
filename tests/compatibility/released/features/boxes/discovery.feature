Feature: Discovery

  Background:
    Given a 3-player game
    And Peru hides a counter with 3 natives, $2, $4 per soldier and 5 VP

  Scenario Outline: A party must be worth the natives, and only a captain is worth 2
    Given Red has <party> in Discovery
    When Discovery resolves
    And Red chooses <party>
    And Red chooses Peru
    Then Peru is <outcome>
    And Red has $<money>
    And Red has no figures in Discovery

    Examples:
      | party                       | outcome      | money |
      | 3 colonists                 | discovered   | 12    |
      | 2 colonists                 | undiscovered | 10    |
      | 1 captain and 1 colonist    | discovered   | 12    |
      | 1 captain                   | undiscovered | 10    |
      | 1 merchant and 1 missionary | undiscovered | 10    |
      | 2 soldiers                  | undiscovered | 10    |
      | 3 soldiers                  | discovered   | 24    |

  Scenario: No arrival power acts, and one new colonist settles
    Given Red has 1 merchant, 1 missionary and 1 captain in Discovery
    When Discovery resolves
    And Red chooses 1 merchant, 1 missionary and 1 captain
    And Red chooses Peru
    Then Red has gained $2
    And Red has 1 colonist in Peru

  Scenario: A soldier who stays at home earns no bonus
    Given Red has 1 soldier and 3 colonists in Discovery
    When Discovery resolves
    And Red chooses 3 colonists
    And Red chooses Peru
    Then Red has gained $2
    And Red has 1 soldier in Discovery
    And no choice is open

  Scenario: Figures that are not sent wait into the next round
    Given Red has 2 colonists in Discovery
    When play continues from Discovery
    And Red declines
    Then it is round 2
    And Red has 2 colonists in Discovery

  Scenario: Expeditions leave in turn order
    Given the turn order is Yellow, Blue, Red
    And Red has 1 colonist in Discovery
    And Blue has 1 colonist in Discovery
    When Discovery resolves
    Then Blue is to choose

  Scenario: A discovered region cannot be explored
    Given Red has 1 colonist in Discovery
    When Discovery resolves
    And Red chooses 1 colonist
    Then Red cannot choose Caribbean
    And Red can choose Canada

  Scenario: A counter's VP count only in Final Scoring
    Given Red has 3 colonists in Discovery
    When Discovery resolves
    And Red chooses 3 colonists
    And Red chooses Peru
    Then Red has 0 VP
    When Final Scoring resolves
    Then Red has 5 VP

  Scenario: A failed counter goes back, and all have seen it
    Given Red has 1 colonist in Discovery
    When Discovery resolves
    And Red chooses 1 colonist
    And Red chooses Peru
    Then Peru hides a counter with 3 natives, $2, $4 per soldier and 5 VP
    And Red has no figures in Peru
    And Blue has seen Peru's counter
    And Blue cannot see Canada's counter
