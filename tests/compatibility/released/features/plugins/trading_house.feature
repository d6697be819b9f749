Feature: The plugin trading-house

  Background:
    Given a 2-player game
    And Red has the goods gold, gold, fur
    And the goods on offer are gold, rice

  Scenario: Without the plugin, goods never change hands
    When Building Benefits resolves
    Then no choice is open
    And Red has the goods gold, gold, fur

  Scenario: With it, the owner gives one good and takes another
    Given the plugin trading-house
    And Red owns Trading House
    When Building Benefits resolves
    And Red chooses fur
    And Red chooses gold
    Then Red has the goods 3 gold
    And the goods on offer are fur, rice

  Scenario: Each barter is worth 1 VP at the end, and declining is worth none
    Given the plugin trading-house
    And Red owns Trading House
    When Building Benefits resolves
    And Red chooses fur
    And Red chooses rice
    And Building Benefits resolves
    And Red declines
    And Building Benefits resolves
    And Red chooses rice
    And Red chooses gold
    And Final Scoring resolves
    Then Red has gained 2 VP from Trading House

  Scenario: A good cannot be bartered for its like
    Given the plugin trading-house
    And Red owns Trading House
    And the goods on offer are gold
    When Building Benefits resolves
    Then Red cannot choose gold
    And the reason is "No other good is on offer"
    And Red can choose fur
