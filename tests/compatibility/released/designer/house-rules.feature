Feature: Rules that are written into the scenario

  Scenario Outline: A tithe after Income
    Given a 2-player game
    And these house rules:
      """
      settings: {tithe: 1}
      rules:
        church:
          name: Church
          when:
            after income: first(players) pays $tithe to last(players)
      """
    And the setting tithe is <tithe>
    When Income resolves
    Then Red has $<red>
    And Blue has $<blue>

    Examples:
      | tithe | red | blue |
      | 2     | 8   | 13   |
      | 10    | 0   | 21   |
