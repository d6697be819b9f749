Feature: The variant even-start

  Background:
    Given the variant even-start

  Scenario: Later positions start with goods and colonists
    Given a 4-player game
    Then Red has no goods
    And Blue has 1 good
    And Yellow has 2 goods
    And Green has 2 goods
    And Blue has 5 colonists in hand
    And Yellow has 6 colonists in hand
    And Green has 6 colonists in hand

  Scenario: The money is as in the base game
    Given a 4-player game
    Then Red has $10
    And Green has $13

  Scenario: A fifth player starts as the fourth does
    Given a 5-player game
    Then Orange has 2 goods
    And Orange has 6 colonists in hand
