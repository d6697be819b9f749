Feature: The variant nations: the draft

  Scenario: Nations are picked in reverse turn order, and Portugal starts with a ship
    Given a 3-player game before set-up
    And the variant nations
    When play continues from Set-up
    And Yellow chooses Portugal
    Then Blue cannot choose Portugal
    And the reason is "taken"
    When Blue chooses Spain
    And Red chooses Holland
    Then Yellow has Portugal
    And Blue has Spain
    And Red has Holland
    And Yellow has 1 ship
    And Blue has 0 ships
    And Red is to place

  Scenario: Six players take all six
    Given a 6-player game
    And the variant nations
    And the variant six-players
    Then the nations on offer is empty
    And the formula "all(count(player.nations) == 1 for player in players)" gives yes
