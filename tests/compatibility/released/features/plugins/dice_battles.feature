Feature: The plugin dice-battles

  Background:
    Given a 2-player game
    And Red has 2 soldiers in Peru
    And Blue has 1 soldier and 2 colonists in Peru
    And Warfare holds Red colonist

  Scenario: Without the plugin, every shot hits
    When Warfare resolves
    And Red chooses battle
    And Red chooses 2 colonists
    Then Red has 1 soldier in Peru
    And Blue has 1 soldier in Peru

  Scenario: With it, a shot hits on 3 or more, and a soldier who is hit still fires
    Given the plugin dice-battles
    And the next rolls are 3, 2, 6
    When Warfare resolves
    And Red chooses battle
    And Red chooses Peru
    And Red chooses Blue
    Then Red cannot choose 2 colonists
    When Red chooses 1 soldier
    Then Red has 1 soldier in Peru
    And Blue has 2 colonists in Peru

  Scenario: A battle in which all miss leaves only a grudge
    Given the plugin dice-battles
    And the next rolls are 1, 2, 2
    When Warfare resolves
    And Red chooses battle
    Then Red has 2 soldiers in Peru
    And Blue has 1 soldier and 2 colonists in Peru
    And Blue holds a grudge against Red

  Scenario: A grudge adds 1 to the attacker's dice, for one attack
    Given the plugin dice-battles
    And Red holds a grudge against Blue
    And Warfare holds Red colonist, Red colonist
    And the next rolls are 2, 1, 2, 2, 2, 2
    When Warfare resolves
    And Red chooses battle
    And Red chooses 1 colonist
    And Red chooses battle
    Then Blue has 1 soldier and 1 colonist in Peru
    And Red has 2 soldiers in Peru

  Scenario: The Militia rolls a die too
    Given the plugin dice-battles
    And Blue owns Militia
    And the next rolls are 1, 1, 4, 4
    When Warfare resolves
    And Red chooses battle
    Then Red has no figures in Peru
