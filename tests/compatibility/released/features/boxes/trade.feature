Feature: Trade Goods, Merchant Shipping, Capital Building and Specialists

  Background:
    Given a 3-player game

  Scenario: Each figure takes one good, specialist or not
    Given the goods on offer are gold, fur, rice, fish
    And Trade Goods holds Red merchant, Blue colonist, Red colonist
    When Trade Goods resolves
    And Red chooses gold
    And Blue chooses fur
    And Red chooses rice
    Then Red has the goods gold, rice
    And the goods on offer are fish
    And Trade Goods is empty

  Scenario: With no good left on offer, nobody is asked
    Given the goods on offer are gold
    And Trade Goods holds Red colonist, Blue colonist
    When Trade Goods resolves
    Then Red has the goods gold
    And Blue has no goods
    And no choice is open

  Scenario Outline: Captains and merchants are worth 2 in Merchant Shipping
    Given Red has <Red> in Merchant Shipping
    And Blue has <Blue> in Merchant Shipping
    When Merchant Shipping resolves
    Then <winner> has 1 ship
    And <loser> has 0 ships
    And Merchant Shipping is empty

    Examples:
      | Red         | Blue                     | winner | loser |
      | 1 colonist  | 1 captain                | Blue   | Red   |
      | 1 colonist  | 1 merchant               | Blue   | Red   |
      | 1 colonist  | 1 soldier                | Red    | Blue  |
      | 1 colonist  | 1 missionary             | Red    | Blue  |
      | 2 colonists | 1 captain                | Red    | Blue  |
      | 2 colonists | 1 merchant               | Red    | Blue  |
      | 3 colonists | 1 captain and 1 merchant | Blue   | Red   |

  Scenario: With nobody in Merchant Shipping the ship stays
    When Merchant Shipping resolves
    Then Red has 0 ships
    Given Blue has 1 colonist in Merchant Shipping
    When Merchant Shipping resolves
    Then Blue has 1 ship

  Scenario: A building that costs too much is not offered
    Given the buildings on offer are Monastery, Cathedral
    And Capital Building holds Red colonist
    When Capital Building resolves
    Then Red can choose Monastery
    And Red cannot choose Cathedral
    And the reason is "Cathedral costs $14"

  Scenario: A player who can afford nothing is not asked
    Given Red has $9
    And Capital Building holds Red colonist
    When Capital Building resolves
    Then no choice is open
    And Capital Building is empty

  Scenario: The offer is not refilled while the box resolves
    Given the buildings on offer are Monastery, Navigator
    And Capital Building holds Red colonist, Blue colonist
    When Capital Building resolves
    And Red chooses Monastery
    Then the buildings on offer are Navigator
    And Blue cannot choose Monastery

  Scenario Outline: A specialist space gives its specialist for nothing
    Given Red has no figures in hand
    And Red has a colonist on the <specialist> space of Specialists
    When Specialists resolves
    Then Red has 1 <specialist> in hand
    And Red has $10
    And Specialists is empty

    Examples:
      | specialist |
      | captain    |
      | merchant   |
      | missionary |
      | soldier    |

  Scenario: Training may be declined
    Given Red has a colonist on the training space of Specialists
    When Specialists resolves
    And Red declines
    Then Red has $10
    And Red has 5 colonists in hand

  Scenario: A player who cannot pay for training is not asked
    Given Red has $4
    And Red has a colonist on the training space of Specialists
    When Specialists resolves
    Then no choice is open
    And Red has 5 colonists in hand
