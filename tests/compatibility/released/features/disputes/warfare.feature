Feature: Questions about battles and wars

  Background:
    Given a 3-player game
    And Warfare holds Red colonist

  @assumption
  Scenario: Must I fight if I have a figure in Warfare?
    Given Red has 1 colonist in Peru
    And Blue has 1 soldier in Peru
    When Warfare resolves
    And Red declines
    Then Red has 1 colonist in Peru

  @assumption
  Scenario: May I make war on a player whom nobody can hit?
    Given Red has 1 colonist in Peru
    And Blue has 1 soldier in Peru
    And Yellow has 1 colonist in Peru
    When Warfare resolves
    And Red chooses war
    Then Red cannot choose Yellow
    And Red cannot choose Red

  @assumption
  Scenario: In what order are the battles of a war fought?
    Given Red has 1 soldier in Peru
    And Blue has 1 merchant and 1 colonist in Peru
    And Red has 1 soldier in Canada
    And Blue has 1 captain and 1 colonist in Canada
    When Warfare resolves
    And Red chooses war
    And Red chooses 1 colonist
    Then Blue has 1 captain in Canada
    And Blue has 1 merchant and 1 colonist in Peru

  @assumption
  Scenario: Who picks the victims, and who picks first?
    Given Red has 1 soldier and 1 merchant in Peru
    And Blue has 1 soldier and 1 captain in Peru
    When Warfare resolves
    And Red chooses battle
    And Red chooses 1 soldier
    And Blue chooses 1 merchant
    Then Red has 1 soldier in Peru
    And Blue has 1 captain in Peru

  @rulebook
  Scenario: Do a third player's soldiers join in?
    Given Red has 1 soldier in Peru
    And Blue has 2 colonists in Peru
    And Yellow has 2 soldiers in Peru
    When Warfare resolves
    And Red chooses battle
    And Red chooses Blue
    Then Red has 1 soldier in Peru
    And Yellow has 2 soldiers in Peru

  @assumption
  Scenario: Does the Militia make a front where there is no soldier?
    Given Blue owns Militia
    And Red has 1 colonist in Peru
    And Blue has 1 colonist in Peru
    When Warfare resolves
    Then no choice is open

  @assumption
  Scenario: Can the attacker shoot at the Militia?
    Given Blue owns Militia
    And Red has 2 soldiers in Peru
    And Blue has 1 captain and 2 colonists in Peru
    When Warfare resolves
    And Red chooses battle
    And Red chooses Peru
    And Red chooses Blue
    Then Red can choose 2 colonists
    And Red cannot choose Militia
    And Red cannot choose 1 colonist

  @rulebook
  Scenario: Does the Militia fire when its owner attacks?
    Given Red owns Militia
    And Red has 1 soldier in Peru
    And Blue has 3 colonists in Peru
    When Warfare resolves
    And Red chooses battle
    Then Blue has 2 colonists in Peru

  @rulebook
  Scenario: Does the Militia fire in every battle of a war, beside the soldiers?
    Given Blue owns Militia
    And Blue has 1 soldier in Canada
    And Blue has 1 soldier in Peru
    And Red has 3 colonists in Canada
    And Red has 3 colonists in Peru
    When Warfare resolves
    And Red chooses war
    Then Red has 1 colonist in Canada
    And Red has 1 colonist in Peru
