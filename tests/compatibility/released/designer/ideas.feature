Feature: Ideas that need no change to the package

  Background:
    Given a 2-player game

  Scenario: Wood cut in the Forest pays for a building in the same round
    Given the variant wood.yaml
    And the buildings on offer are Monastery
    And Red has 2 colonists in hand
    And Blue has 1 colonist in hand
    When Red places a colonist in Forest
    Then Blue cannot place a colonist in Forest
    When Blue places a colonist in Discovery
    And Red places a colonist in Capital Building
    Then Red has 2 wood
    When Red chooses Monastery
    Then Red has 1 wood
    And Red has $0

  Scenario: Without enough wood, a building cannot be bought
    Given the variant wood.yaml
    And the buildings on offer are Monastery, Cathedral
    And Red has $30
    And Red has 1 wood
    And Capital Building holds Red colonist
    When Capital Building resolves
    Then Red can choose Monastery
    And Red cannot choose Cathedral

  Scenario Outline: Five alike pay $10, if no other grouping pays more
    Given the variant five_alike.yaml
    And Red has the goods <goods>
    And Red has <ships> ships
    When Income resolves
    Then Red has gained $<income>

    Examples:
      | goods            | ships | income |
      | 5 gold           | 0     | 10     |
      | 4 gold           | 1     | 10     |
      | 3 gold           | 2     | 6      |
      | 6 silver         | 2     | 13     |
      | 4 gold and 3 fur | 1     | 13     |

  Scenario Outline: The Toll Gate takes $1 once for each attack on its owner
    Given the variant toll_gate.yaml
    And <owner> owns Toll Gate
    And Red has $<before>
    And Red has 1 soldier in Canada
    And Red has 1 soldier in Peru
    And Blue has 1 colonist in Canada
    And Blue has 1 colonist in Peru
    And Warfare holds Red colonist
    When Warfare resolves
    And Red chooses war
    Then Red has $<after>
    And Blue has $<Blue>

    Examples:
      | owner | before | after | Blue |
      | Blue  | 15     | 4     | 12   |
      | Blue  | 10     | 0     | 11   |
      | Red   | 15     | 5     | 11   |
