Feature: Buildings that act when bought

  Background:
    Given a 3-player game
    And Red has $14
    And Capital Building holds Red colonist

  Scenario: The Conquest of the Inca Empire pays $20 once
    Given the buildings on offer are Conquest of the Inca Empire
    When play continues from Capital Building
    And Red chooses Conquest of the Inca Empire
    Then it is round 2
    And Red has $24

  Scenario: New World Cartography discovers a region with no party
    Given the buildings on offer are New World Cartography
    And Peru hides a counter with 5 natives, $4, $5 per soldier and 7 VP
    When Capital Building resolves
    And Red chooses New World Cartography
    Then Red cannot choose Caribbean
    When Red chooses Peru
    And Final Scoring resolves
    Then Red has $8
    And Red has 1 colonist in Peru
    And Red has 11 VP

  Scenario: Indian Allies join a region where their owner stands
    Given the buildings on offer are Indian Allies
    And Red has 1 colonist in Peru
    And Red has 1 colonist in Canada
    When Capital Building resolves
    And Red chooses Indian Allies
    Then Red cannot choose Caribbean
    When Red chooses Peru
    Then Red has 2 soldiers and 1 colonist in Peru

  Scenario: Indian Allies do nothing for a player with no figure on the map
    Given the buildings on offer are Indian Allies
    When Capital Building resolves
    And Red chooses Indian Allies
    Then no choice is open
    And Red has no figures in Caribbean
