Feature: The variant addendum

  Background:
    Given a 2-player game
    And the variant addendum

  Scenario: A figure that passes in Initiative gets neither money nor a place in the turn order
    Given Initiative holds Red colonist, Blue colonist
    When Initiative resolves
    And Red chooses pass
    And Blue chooses take part
    And New Turn Order resolves
    Then Red has gained $0
    And Blue has gained $2
    And the turn order is Blue, Red

  Scenario: One figure passes at the dock, and the next sails
    Given Colonist Dock holds Red merchant, Red colonist
    When Colonist Dock resolves
    And Red declines
    And Red chooses Caribbean
    Then Red has 1 colonist in Caribbean
    And Red has gained $0
    And Colonist Dock is empty

  Scenario: Passing in Trade Goods
    Given Trade Goods holds Red colonist
    When Trade Goods resolves
    And Red declines
    Then Red has no goods

  Scenario: A figure that passes in Merchant Shipping does not count
    Given Red has 1 captain in Merchant Shipping
    And Blue has 1 colonist in Merchant Shipping
    When Merchant Shipping resolves
    And Red chooses pass
    And Blue chooses take part
    Then Blue has 1 ship

  Scenario: Passing in Specialists, where the training space asks only once
    Given Red has a colonist on the captain space of Specialists
    And Red has a colonist on the merchant space of Specialists
    And Red has a colonist on the training space of Specialists
    When Specialists resolves
    And Red chooses pass
    And Red chooses take part
    And Red declines
    Then Red has 5 colonists and 1 merchant in hand

  Scenario Outline: To decline in <box> is to pass
    Given Red has 1 colonist in <box>
    And Red has 1 soldier in Peru
    And Blue has 1 colonist in Peru
    When <box> resolves
    And Red declines
    Then no choice is open

    Examples:
      | box              |
      | Capital Building |
      | Discovery        |
      | Warfare          |

  Scenario: Soldiers count wherever they stand, so only one of two allies comes
    Given Red has 5 soldiers in Peru
    And Red has 1 soldier in hand
    And Red has 1 soldier in Discovery
    And Red has a soldier on the X space of Colonist Dock
    And Capital Building holds Red soldier
    And Red has $14
    And the buildings on offer are Indian Allies
    When Capital Building resolves
    And Red chooses Indian Allies
    Then Red has 6 soldiers in Peru

  Scenario: No building gives an eleventh soldier, and each player has their own ten
    Given Red has 10 soldiers in Peru
    And Red owns Training Grounds and Conquistador
    And Blue owns Fortress
    When Building Benefits resolves
    Then Red has 5 colonists in hand
    And Red has no figures in Discovery
    And Blue has 5 colonists and 1 soldier in hand

  Scenario: The limit holds against a later rule that raises the amount
    Given these house rules:
      """
      rules:
        levy: {name: Levy, changes: {soldiers gained: value + 5}}
      """
    And Red has 8 soldiers in Peru
    And Red owns Fortress
    When Building Benefits resolves
    Then Red has 5 colonists and 2 soldiers in hand

  Scenario: Nobody pays to train an eleventh soldier
    Given Red has 10 soldiers in Peru
    And Red has a colonist on the training space of Specialists
    When Specialists resolves
    Then Red can choose captain
    And Red cannot choose soldier
    And the reason is "soldiers are in use"

  Scenario: A soldier is swapped only while all ten are in use
    Given Red has 10 soldiers and 1 captain in Peru
    When Red swaps a soldier in Peru
    Then Red cannot swap a soldier in Peru
    And the reason is "only when all 10 are in use"
    And Red can swap a captain in Peru
