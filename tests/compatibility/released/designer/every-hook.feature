Feature: A plugin's own step

  Scenario: Income is counted
    Given a 2-player game
    And the plugin every-hook
    And income was due 2 times
    When Income resolves
    Then income was due 3 times
    And Blue has gained $1
