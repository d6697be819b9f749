Feature: Questions about buildings

  Background:
    Given a 3-player game

  @assumption
  Scenario: Whose buildings act first?
    Given the turn order is Yellow, Blue, Red
    And Red owns Stable
    And Red has 1 soldier in Florida
    And Blue owns Migration
    And Blue has 1 colonist in Peru
    When Building Benefits resolves
    Then Blue is to choose

  @assumption
  Scenario Outline: In what order do my own buildings act?
    Given Red owns <in the order bought>
    And Red has 1 soldier in Florida
    When Building Benefits resolves
    Then Red is to choose
    And Red has $<money>

    Examples:
      | in the order bought | money |
      | Stable and Taxation | 10    |
      | Taxation and Stable | 20    |

  @assumption
  Scenario: Do figures that a building brings count towards a region's good?
    Given Red has $14
    And Red has 1 colonist in Peru
    And the buildings on offer are Indian Allies
    And Capital Building holds Red colonist
    When Capital Building resolves
    And Red chooses Indian Allies
    Then Red has the goods silver

  @assumption
  Scenario: Does a soldier who rides in earn a region's good?
    Given Red owns Stable
    And Red has 1 soldier in Florida
    And Red has 2 colonists in Caribbean
    When Building Benefits resolves
    And Red chooses Florida
    Then Red has the goods sugar

  @assumption
  Scenario: What does New World Cartography do once the whole map is discovered?
    Given every region is discovered
    And the buildings on offer are New World Cartography
    And Capital Building holds Red colonist
    When Capital Building resolves
    And Red chooses New World Cartography
    And Final Scoring resolves
    Then Red has $0
    And Red has 4 VP

  @assumption
  Scenario: Can Privateers take what my buildings pay in the same round?
    Given Red owns Taxation
    And Red has $1
    And Blue owns Privateers
    And Blue has 4 ships
    When Building Benefits resolves
    Then Red has $10
    And Blue has gained $5

  @rulebook
  Scenario: What does the West Indies Company draw from an empty supply?
    Given Blue has the goods 5 silver, 5 sugar, 4 gold, 4 tobacco, 3 fur, 3 coffee, 4 indigo, 3 cattle, 2 cocoa, 2 fish
    And the goods on offer are rice, rice
    And Red owns West Indies Company
    When Building Benefits resolves
    Then Red has no goods

  @assumption
  Scenario: Is a ship sugar for the Rum Distillery?
    Given Red owns Rum Distillery
    And Red has the goods 2 sugar
    And Red has 1 ship
    When Income resolves
    Then Red has gained $9

  @rulebook
  Scenario: Is the Navy worth 3 or 4 VP for each ship?
    Given Red owns Navy
    And Red has 3 ships
    When Final Scoring resolves
    Then Red has 12 VP

  @assumption
  Scenario: Does Prosperity count itself?
    Given Red owns Prosperity
    When Final Scoring resolves
    Then Red has 2 VP

  @rulebook
  Scenario: Does Wealth count the money of the last round?
    Given it is round 8
    And Red owns Wealth and Trading Post
    When play continues from Income
    Then Red has 3 VP

  @assumption
  Scenario: Can specialists migrate?
    Given Red owns Migration
    And Red has 1 merchant in Canada
    And Red has 1 merchant and 1 colonist in Peru
    When Building Benefits resolves
    Then Red cannot choose Canada
    When Red chooses Peru
    Then Red cannot choose 1 merchant

  @assumption
  Scenario: Can colonists migrate to an undiscovered region?
    Given Red owns Migration
    And Red has 1 colonist in Peru
    When Building Benefits resolves
    And Red chooses Peru
    And Red chooses 1 colonist
    Then Red cannot choose Brazil
    And Red cannot choose Peru
    And Red can choose Caribbean

  @assumption
  Scenario Outline: When may the University take me to the front of the turn order?
    Given Blue owns University
    When play continues from <moment>
    Then Blue can choose Turn Order

    Examples:
      | moment            |
      | Placement         |
      | Merchant Shipping |
      | Discovery         |

  @assumption
  Scenario: Can the University jump the queue in Trade Goods?
    Given Blue owns University
    And the goods on offer are gold, fur
    And Trade Goods holds Red colonist, Blue colonist
    When Trade Goods resolves
    Then Red is to choose

  @assumption
  Scenario: Can the University move a figure up from X?
    Given Blue owns University
    And Peru is discovered
    And Colonist Dock holds Red colonist
    And Blue has a colonist on the X space of Colonist Dock
    When Colonist Dock resolves
    Then Red is to choose
