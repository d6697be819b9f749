Feature: What the balance reports count

  Background:
    Given a 2-player game

  Scenario: The money of all players is added up
    Then the metric Money left on the table is 21

  Scenario: The Caribbean counts as discovered
    Given Peru is discovered
    Then the metric Regions discovered by the end is 2

  Scenario: A war on two fronts is one war, and no single battle
    Given Red has 1 soldier in Canada
    And Red has 1 soldier in Peru
    And Blue has 1 colonist in Canada
    And Blue has 1 colonist in Peru
    And Warfare holds Red colonist
    When Warfare resolves
    And Red chooses war
    Then the metric wars is 1
    And the metric single_battles is 0
