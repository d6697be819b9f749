Feature: The variant events

  Background:
    Given a 2-player game
    And the variant events

  Scenario: A new card replaces the old one, which goes under the deck and acts no more
    Given the current event is Truce
    And the next event card is Strike
    When Red places a colonist in Warfare
    Then the current event is Strike
    And the formula "last(event_deck)" gives Truce

  Scenario: Building Boom lowers the price
    Given the current event is Building Boom
    And the buildings on offer are Monastery
    And Capital Building holds Red colonist
    When Capital Building resolves
    And Red chooses Monastery
    Then Red has lost $7

  Scenario: Emigration gives everybody a colonist for this round
    Given the next event card is Emigration
    When Placement resolves
    Then Red has 6 colonists in hand
    And Blue has 6 colonists in hand

  Scenario: Fair Winds add a ship for the winner only
    Given the current event is Fair Winds
    And Blue has 1 colonist in Merchant Shipping
    When Merchant Shipping resolves
    Then Blue has 2 ships
    And Red has 0 ships

  Scenario: Fever takes one colonist of each player who has any
    Given the current event is Fever
    And Red has 2 colonists in Peru
    And Red has 1 colonist in Canada
    And Blue has 1 soldier in Peru
    When Colonist Dock resolves
    And Red chooses Peru
    Then Red has 1 colonist in Peru
    And Red has 1 colonist in Canada
    And Blue has 1 soldier in Peru
    And no choice is open

  Scenario: Gold Rush adds $4 to a discovery
    Given the current event is Gold Rush
    And Red has 1 captain in Discovery
    And Peru hides a counter with 2 natives, $1, $3 per soldier and 4 VP
    When Discovery resolves
    And Red chooses 1 captain
    And Red chooses Peru
    Then Red has gained $5
    And Blue has gained $0

  Scenario: Property Tax takes $2 a building, as far as the money lasts
    Given the current event is Property Tax
    And Red owns Monastery and Navigator
    And Blue owns Navy
    And Blue has $1
    When Income resolves
    Then Red has lost $4
    And Blue has $0

  Scenario: Rich Harvest puts two more goods on offer
    Given the next event card is Rich Harvest
    When Placement resolves
    Then 6 goods are on offer

  Scenario: Strike switches off the Trading Post and nothing else
    Given the current event is Strike
    And Red owns Trading Post and Taxation
    When Building Benefits resolves
    Then Red has gained $10

  Scenario: Truce closes Warfare
    Given the next event card is Truce
    Then Red cannot place a colonist in Warfare
    And the reason is "closed during the Truce"
    And Red can place a colonist in Discovery

  Scenario: With another event, Warfare is open
    Given the next event card is Fair Winds
    Then Red can place a colonist in Warfare
