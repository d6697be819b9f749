Feature: Everyday words keep the meaning that the designer gave them

  Background:
    Given a 2-player game
    And the variant everyday-words.yaml

  Scenario: Speaking openly pays 10 - 4 - 2, once in money and once in VP
    When Council resolves
    And Red chooses openly
    Then Red has gained $4
    And Red has gained 4 VP
    And the formula "red.acts" gives 1

  Scenario: Speaking secretly sets off the designer's own events, once each
    When Council resolves
    And Red chooses secretly
    Then Red has 2 secrets
    And Red has gained 1 VP
    And Red has gained $1
    And the formula "sorted(red)" gives 4

  Scenario: A number called price is only a number
    Given Red owns Nation
    When Final Scoring resolves
    Then Red has gained 3 VP from Nation
