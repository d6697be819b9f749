Feature: Income from goods and ships

  Background:
    Given a 3-player game

  Scenario Outline: Each tile is in one set at most, and a set holds one ship at most
    Given Red has the goods <goods>
    And Red has <ships> ships
    When Income resolves
    Then Red has gained $<income>

    Examples: The three sets
      | goods        | ships | income |
      | 2 gold, rice | 0     | 1      |
      | 3 rice       | 0     | 3      |
      | 4 gold       | 0     | 6      |

    Examples: Ships
      | goods            | ships | income |
      | gold, fur        | 1     | 1      |
      | 2 gold           | 1     | 3      |
      | 2 gold           | 2     | 3      |
      | 4 gold           | 2     | 6      |
      | 2 gold and 2 fur | 2     | 6      |

    Examples: The best grouping
      | goods                               | ships | income |
      | 5 gold                              | 0     | 6      |
      | 6 silver                            | 0     | 6      |
      | 6 silver                            | 1     | 9      |
      | 6 silver                            | 2     | 12     |
      | 5 gold                              | 2     | 9      |
      | 5 gold, fur, rice                   | 0     | 7      |
      | gold, fur, rice, fish, cocoa, sugar | 0     | 2      |

  Scenario: Ships alone pay nothing
    Given Red has 3 ships
    When Income resolves
    Then Red has $10

  Scenario: Nothing is spent, so the sets pay again
    Given Red has the goods 3 gold
    And Red has 1 ship
    When Income resolves
    And Income resolves
    Then Red has gained $12
    And Red has the goods 3 gold
    And Red has 1 ship
