Feature: The variant ships-pile-up

  Background:
    Given a 2-player game
    And the variant ships-pile-up
    And Red has 1 colonist in Merchant Shipping

  Scenario: The winner takes every ship that was left unclaimed
    When Refresh Ship resolves
    And Refresh Ship resolves
    And Merchant Shipping resolves
    Then Red has 3 ships

  Scenario: After that, the pile starts again from one
    When Merchant Shipping resolves
    And Refresh Ship resolves
    Given Blue has 1 colonist in Merchant Shipping
    When Merchant Shipping resolves
    Then Blue has 1 ship
