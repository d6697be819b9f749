Feature: The variant black-market

  Background:
    Given a 2-player game
    And the variant black-market
    And Red has the goods 2 sugar
    And Blue has the goods 1 fur

  Scenario: A sale brings $4, and does not use up the turn
    When Red sells sugar
    Then Red has gained $4
    And Red has the goods 1 sugar
    And Red is to place

  Scenario: A second sale in a round is refused, but a rival may still sell
    When Red sells sugar
    Then Red cannot sell sugar
    And the reason is "only once a round"
    When Red places a colonist in Discovery
    Then Blue can sell fur

  Scenario: The next round allows another sale
    Given Red's sold this round is yes
    When play continues from Next Round
    Then Red can sell sugar

  Scenario: Nothing is sold at another choice
    Given Trade Goods holds Red colonist
    And the goods on offer are gold, fish
    When Trade Goods resolves
    Then Red cannot sell sugar

  Scenario: The price can be set
    Given the setting actions.black_market.numbers.price is 7
    When Red sells sugar
    Then Red has gained $7
