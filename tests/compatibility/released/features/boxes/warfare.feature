Feature: Warfare

  Background:
    Given a 3-player game
    And Warfare holds Red colonist

  Scenario: A battle is free, and is fought in one region only
    Given Red has 1 soldier in Canada
    And Red has 1 soldier in Peru
    And Blue has 2 colonists in Canada
    And Blue has 2 colonists in Peru
    When Warfare resolves
    And Red chooses battle
    And Red chooses Peru
    Then Blue has 1 colonist in Peru
    And Blue has 2 colonists in Canada
    And Red has $10

  Scenario: The defender's soldier makes a front too
    Given Red has 2 colonists in Peru
    And Blue has 1 soldier in Peru
    When Warfare resolves
    And Red chooses battle
    Then Red has 1 colonist in Peru
    And Blue has 1 soldier in Peru

  Scenario: Two lone soldiers kill each other
    Given Red has 1 soldier in Peru
    And Blue has 1 soldier in Peru
    When Warfare resolves
    And Red chooses battle
    Then Red has no figures in Peru
    And Blue has no figures in Peru

  Scenario: More shots than figures kill all there are
    Given Red has 3 soldiers in Peru
    And Blue has 1 merchant and 1 colonist in Peru
    When Warfare resolves
    And Red chooses battle
    Then Blue has no figures in Peru
    And Red has 3 soldiers in Peru

  Scenario: Every shot must be fired
    Given Red has 2 soldiers in Peru
    And Blue has 1 merchant and 3 colonists in Peru
    When Warfare resolves
    And Red chooses battle
    And Red chooses Peru
    And Red chooses Blue
    Then Red can choose 2 colonists
    And Red cannot choose 1 colonist
    And Red cannot choose 3 colonists

  Scenario: A war needs $10
    Given Red has $9
    And Red has 1 soldier in Peru
    And Blue has 1 colonist in Peru
    When Warfare resolves
    Then Red can choose battle
    And Red cannot choose war
    And the reason is "A war costs $10"

  Scenario: A war is paid at once, and has one enemy
    Given Red has 1 soldier in Peru
    And Blue has 1 colonist in Peru
    And Yellow has 1 colonist in Peru
    When Warfare resolves
    And Red chooses war
    Then Red has $0
    When Red chooses Yellow
    Then Yellow has no figures in Peru
    And Blue has 1 colonist in Peru

  Scenario: A soldier in the Warfare box has no power
    Given Warfare holds Red soldier
    And Red has 1 colonist in Peru
    And Blue has 1 colonist in Peru
    When Warfare resolves
    Then no choice is open
    And Warfare is empty

  Scenario: Each figure in the box may attack
    Given Warfare holds Red colonist, Red colonist
    And Red has 1 soldier in Peru
    And Blue has 3 colonists in Peru
    When Warfare resolves
    And Red chooses battle
    And Red chooses battle
    Then Blue has 1 colonist in Peru

  Scenario: A good stays with a player whose figures are killed
    Given Blue has the goods silver
    And Peru has no good
    And Blue has 3 colonists in Peru
    And Red has 3 soldiers in Peru
    When Warfare resolves
    And Red chooses battle
    Then Blue has no figures in Peru
    And Blue has the goods silver
