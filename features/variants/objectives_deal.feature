Feature: The variant objectives: the deal

  Scenario: Each player keeps one of two, and nobody else learns which
    Given a 2-player game before set-up
    And the variant objectives
    And the next draws from the objective deck are Admiral, Banker, Bishop, General
    When play continues from Set-up
    Then Red cannot choose Bishop
    When Red chooses Banker
    And Blue chooses Bishop
    Then Red has Banker
    And Blue has Bishop
    And only Red knows Red's objective
    And Blue does not know what Red chose
    And the formula "count(objective_deck)" gives 10

  Scenario: There are enough for six players
    Given a 6-player game
    And the variant objectives
    And the variant six-players
    Then the formula "all(count(player.objectives) == 1 for player in players)" gives yes
