Feature: What buildings are worth in Final Scoring

  Background:
    Given a 3-player game
    And Red has $24
    And Red has 2 ships
    And Red has the goods gold, fur, rice, fish, sugar
    And Red has 2 soldiers and 3 colonists in Peru
    And Red has 1 soldier in Canada
    And Red has 1 merchant in Brazil
    And Red has 2 soldiers in Discovery
    And Red has 2 soldiers in hand
    And Blue has 4 soldiers in Florida

  Scenario Outline: VP of a building
    Given Red owns <building>
    When Final Scoring resolves
    Then Red has <VP> VP
    And Blue has 0 VP

    Examples: Printed on the tile
      | building              | VP |
      | New World Cartography | 4  |
      | Taxation              | 2  |
      | University            | 5  |
      | Factory               | 5  |

    Examples: Counted, with nothing for figures in hand or in a box
      | building                         | VP |
      | Mercantilism                     | 5  |
      | Population                       | 3  |
      | Navy                             | 8  |
      | Power                            | 6  |
      | Glory                            | 6  |
      | Wealth                           | 4  |
      | Prosperity, Monastery and Stable | 6  |

  Scenario: The other buildings are worth nothing
    Given Red owns Settlers, Monastery, Trade Routes, Training Grounds, Indentured Servitude and Conquistador
    And Blue owns Navigator, Conquest of the Inca Empire, Trading Post, Indian Allies, Privateers, Ship Yards and Cathedral
    And Yellow owns West Indies Company, Colonization Laws, Rum Distillery, Marketplace, Military Academy, Fortress, Stable, Militia and Migration
    When Final Scoring resolves
    Then Red has 0 VP
    And Blue has 0 VP
    And Yellow has 0 VP

  Scenario: A building's VP do not count at the end of an earlier age
    Given it is round 6
    And Yellow owns Taxation
    When play continues from Income
    Then Yellow has 0 VP
