Feature: The variant nations

  Background:
    Given a 3-player game
    And the variant nations

  Scenario: England allows a rival two figures in Merchant Shipping, and itself any number
    Given Blue has England
    And Red has 1 colonist in hand
    And Red has 1 colonist in Merchant Shipping
    And Blue has 2 colonists in Merchant Shipping
    And Yellow has 2 colonists in Merchant Shipping
    When Red places a colonist in Merchant Shipping
    And Blue places a colonist in Merchant Shipping
    Then Yellow cannot place a colonist in Merchant Shipping
    And the reason is "England allows a rival only 2 figures"

  Scenario: France alone ordains colonists, while its money lasts
    Given Red has France
    And Red has $7
    And Red has 5 colonists in hand
    When Red ordains
    Then Red has 4 colonists and 1 missionary in hand
    And Red has $3
    And Red cannot ordain
    And the reason is "costs $4"
    When Red places a missionary in Discovery
    Then Blue cannot ordain
    And the reason is "Only France"

  Scenario: France needs a colonist to ordain
    Given Red has France
    And Red has 1 captain in hand
    Then Red cannot ordain
    And the reason is "no colonist in hand"

  Scenario: Holland alone buys for $2 less
    Given Red has Holland
    And the buildings on offer are Monastery, Navigator
    And Capital Building holds Red colonist, Blue colonist
    When Capital Building resolves
    And Red chooses Monastery
    And Blue chooses Navigator
    Then Red has lost $8
    And Blue has lost $10

  Scenario: Italy scores each kind of good
    Given Red has Italy
    And Red has the goods 2 sugar, 1 fur and 1 gold
    And it is round 8
    When Final Scoring resolves
    Then Red has gained 3 VP from Italy

  Scenario: Spain garrisons what it discovers
    Given Red has Spain
    And Red has 1 captain in Discovery
    And Peru hides a counter with 2 natives, $1, $3 per soldier and 4 VP
    When Discovery resolves
    And Red chooses 1 captain
    And Red chooses Peru
    Then Red has 1 colonist and 1 soldier in Peru
