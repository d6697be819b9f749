Feature: Questions about the board and the round
  The short rules leave these open. @rulebook marks an answer from the publisher's rulebook,
  and @assumption one that neither text gives.

  Background:
    Given a 3-player game

  @assumption
  Scenario: Can the colonists run out?
    Given Red has 60 colonists in Peru
    When New Colonists resolves
    Then Red has 10 colonists in hand

  @assumption
  Scenario Outline: Which good lies in which region?
    Given Red has 2 colonists in <region>
    And Colonist Dock holds Red colonist
    When Colonist Dock resolves
    And Red chooses <region>
    Then Red has the goods <good>

    Examples:
      | region      | good    |
      | Canada      | fur     |
      | New England | fish    |
      | Virginia    | tobacco |
      | Florida     | rice    |
      | Caribbean   | sugar   |
      | New Spain   | gold    |
      | New Granada | cocoa   |
      | Peru        | silver  |
      | Brazil      | coffee  |

  @assumption
  Scenario Outline: Which regions border on each other?
    Given every region is discovered
    And Red owns Stable
    And Red has 1 soldier in <region>
    When Building Benefits resolves
    And Red chooses <region>
    Then Red has <neighbours> options
    And Red can choose <one of them>

    Examples:
      | region      | neighbours | one of them |
      | Canada      | 1          | New England |
      | New England | 2          | Virginia    |
      | Virginia    | 2          | Florida     |
      | Florida     | 3          | New Spain   |
      | Caribbean   | 3          | Florida     |
      | Caribbean   | 3          | New Spain   |
      | Caribbean   | 3          | New Granada |
      | New Spain   | 3          | New Granada |
      | New Granada | 4          | Peru        |
      | Brazil      | 2          | New Granada |
      | Peru        | 2          | Brazil      |

  @assumption
  Scenario Outline: How many figures fit into Trade Goods, Capital Building and Warfare?
    Given <box> holds <all but one>
    When Red places a colonist in <box>
    Then Blue cannot place a colonist in <box>

    Examples:
      | box              | all but one                                            |
      | Trade Goods      | Red colonist, Red colonist, Red colonist               |
      | Capital Building | Red colonist, Red colonist, Red colonist, Red colonist |
      | Warfare          | Red colonist, Red colonist, Red colonist               |

  @rulebook
  Scenario Outline: When does a new age begin?
    Given it is round <ending>
    When play continues from Refresh Buildings
    Then it is round <coming>
    And every building on offer is of age <age>

    Examples:
      | ending | coming | age |
      | 2      | 3      | 1   |
      | 3      | 4      | 2   |
      | 6      | 7      | 3   |

  @rulebook
  Scenario: What if an age has too few buildings left to fill the offer?
    Given Red owns Settlers, Settlers, Monastery, Trade Routes, Training Grounds and Indentured Servitude
    And Blue owns Conquistador, Navigator and Trading Post
    When Refresh Buildings resolves
    Then the buildings on offer are Conquest of the Inca Empire, New World Cartography

  # Nine of the 46 goods lie in the regions, so Red holds all the others but two.
  @assumption @rulebook
  Scenario: What if fewer than four goods are left?
    Given Red has the goods 5 silver, 5 sugar, 4 gold, 4 tobacco, 3 fur, 3 coffee, 4 indigo, 3 cattle, 2 cocoa, 2 fish
    When Refresh Goods resolves
    Then the goods on offer are rice, rice

  @rulebook
  Scenario: Does an unclaimed ship stay beside the new one?
    Given Red has 1 colonist in Merchant Shipping
    When Refresh Ship resolves
    And Merchant Shipping resolves
    Then Red has 1 ship

  @rulebook
  Scenario: In what order do those play who stayed out of Initiative?
    Given the turn order is Yellow, Red, Blue
    And Initiative holds Blue colonist
    When New Turn Order resolves
    Then the turn order is Blue, Yellow, Red

  @assumption
  Scenario: When may I swap a specialist for a colonist?
    Given Red has 1 soldier in Peru
    And Colonist Dock holds Red colonist
    When Colonist Dock resolves
    Then Red cannot swap a soldier in Peru
    When Red chooses Peru
    And play continues from Placement
    And Red swaps a soldier in Peru
    Then Red has 2 colonists in Peru

  @rulebook
  Scenario: Does money from buildings count as income in Final Scoring?
    Given it is round 8
    And Red owns Rum Distillery and Trading Post
    And Red has the goods 3 sugar
    When play continues from Income
    Then Red has gained $17
    And Red has 3 VP

  @assumption
  Scenario: Do ships count as goods in the last tie-break?
    Given it is round 8
    And Red has $20
    And Red has 2 ships
    And Blue has $20
    And Blue has the goods fur
    When play continues from Income
    Then Blue wins

  @assumption
  Scenario: Who wins if every tie-break is level?
    Given it is round 8
    And Red has $20
    And Blue has $20
    When play continues from Income
    Then Red and Blue share the win
