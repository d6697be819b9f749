Feature: Set-up and the components

  Scenario: Five players start with $10 to $14, no VP and 5 colonists
    Given a 5-player game
    Then Red has $10
    And Blue has $11
    And Yellow has $12
    And Green has $13
    And Orange has $14
    And Orange has 0 VP
    And Orange has 5 colonists in hand
    And it is round 1

  Scenario: Set-up runs into the first Placement
    Given a 2-player game before set-up
    When play continues from Set-up
    Then Red has 5 colonists in hand
    And Blue has no goods
    And Blue owns no buildings
    And 5 buildings are on offer
    And 4 goods are on offer

  Scenario: One ship waits in the first round
    Given a 2-player game
    And Blue has 1 colonist in Merchant Shipping
    When Merchant Shipping resolves
    Then Blue has 1 ship

  Scenario Outline: Every region but the Caribbean starts undiscovered, with its good
    Given a 2-player game
    Then <region> is undiscovered
    And <region> has its good

    Examples:
      | region      |
      | Canada      |
      | New England |
      | Virginia    |
      | Florida     |
      | New Spain   |
      | New Granada |
      | Peru        |
      | Brazil      |

  Scenario: Nobody has seen the counters on the map, and the Caribbean has none
    Given a 2-player game
    Then Red cannot see Peru's counter
    And Caribbean hides no counter
    And Caribbean has its good

  Scenario Outline: The supplies lie face down
    Given a 2-player game
    Then Red cannot see <pile>

    Examples:
      | pile                    |
      | the supply of buildings |
      | the supply of goods     |
      | the spare counters      |
      | the deck of cards       |

  Scenario: The first turn order is left to chance
    Given a 3-player game before set-up
    And the seed is 1
    When Set-up resolves
    Then the chance "shuffled" has been used 1 time

  Scenario: A game needs two players
    Given a 2-player game
    Then the setting fewest_players is 2

  Scenario Outline: The 46 trade goods
    Given a 2-player game
    Then the setting goods.<good>.copies is <tiles>

    Examples:
      | good    | tiles |
      | silver  | 6     |
      | sugar   | 6     |
      | gold    | 5     |
      | tobacco | 5     |
      | fur     | 4     |
      | coffee  | 4     |
      | indigo  | 4     |
      | cattle  | 3     |
      | cocoa   | 3     |
      | fish    | 3     |
      | rice    | 3     |

  Scenario Outline: The 16 counters
    Given a 2-player game before set-up
    Then the formula "count(counter_supply where it.natives == <natives> and it.money == <money> and it.per_soldier == <bonus> and it.vp == <VP>)" gives <tiles>

    Examples:
      | natives | money | bonus | VP | tiles |
      | 1       | 1     | 2     | 4  | 2     |
      | 2       | 1     | 3     | 4  | 2     |
      | 2       | 1     | 2     | 4  | 1     |
      | 3       | 2     | 4     | 5  | 1     |
      | 3       | 2     | 2     | 5  | 2     |
      | 3       | 1     | 3     | 5  | 1     |
      | 3       | 1     | 2     | 5  | 1     |
      | 3       | 2     | 5     | 5  | 1     |
      | 4       | 3     | 4     | 6  | 2     |
      | 4       | 4     | 5     | 6  | 1     |
      | 5       | 4     | 5     | 7  | 1     |
      | 5       | 2     | 4     | 7  | 1     |

  Scenario Outline: The 34 buildings
    Given a 2-player game before set-up
    Then the formula "count(building_supply where it.age.number == <age>)" gives <tiles>

    Examples:
      | age | tiles |
      | 1   | 11    |
      | 2   | 13    |
      | 3   | 10    |

  Scenario: The buildings of Age I
    Given a 2-player game
    And the buildings on offer are Settlers, Settlers, Monastery, Trade Routes, Training Grounds, Indentured Servitude, Conquistador, Navigator, Conquest of the Inca Empire, Trading Post, New World Cartography
    Then every building on offer is of age 1

  Scenario: The buildings of Age II
    Given a 2-player game
    And the buildings on offer are Indian Allies, Privateers, Ship Yards, Cathedral, Taxation, University, West Indies Company, Colonization Laws, Rum Distillery, Marketplace, Military Academy, Fortress, Stable
    Then every building on offer is of age 2

  Scenario: The buildings of Age III
    Given a 2-player game
    And the buildings on offer are Militia, Mercantilism, Population, Navy, Power, Prosperity, Glory, Wealth, Migration, Factory
    Then every building on offer is of age 3
