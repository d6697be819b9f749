Feature: Placement and swapping

  Scenario: Players place one figure at a time, in turn order
    Given a 3-player game
    And the turn order is Yellow, Red, Blue
    When Yellow places a colonist in Discovery
    And Red places a colonist in Discovery
    And Blue places a colonist in Discovery
    Then Yellow is to choose
    And Yellow has 4 colonists in hand

  Scenario: An empty hand is skipped
    Given a 2-player game
    And Blue has 1 colonist in hand
    When Red places a colonist in Discovery
    And Blue places a colonist in Discovery
    And Red places a colonist in Discovery
    Then Red is to choose

  Scenario: Nobody may pass
    Given a 2-player game
    When Red places a colonist in Discovery
    Then Blue cannot decline

  Scenario: A player places only what is in their hand
    Given a 2-player game
    And Blue has 1 captain and 1 colonist in hand
    When Red places a colonist in Discovery
    Then Blue can place a captain in Discovery
    And Blue cannot place a soldier in Discovery

  Scenario: The boxes resolve once every hand is empty
    Given a 2-player game
    And Red has 1 colonist in hand
    And Blue has 1 colonist in hand
    When Red places a colonist in Trade Goods
    And Blue places a colonist in Initiative
    Then Blue has gained $1
    And Red is to choose

  Scenario Outline: The dock has twice as many spaces as players, less one
    Given a <players>-player game
    And Colonist Dock holds <all but one>
    When Red places a colonist in Colonist Dock
    Then Blue cannot place a colonist in Colonist Dock

    Examples:
      | players | all but one                                                                                                    |
      | 3       | Red colonist, Red colonist, Red colonist, Red colonist                                                         |
      | 4       | Red colonist, Red colonist, Red colonist, Red colonist, Red colonist, Red colonist                             |
      | 5       | Red colonist, Red colonist, Red colonist, Red colonist, Red colonist, Red colonist, Red colonist, Red colonist |

  Scenario: Only buildings fill the dock's spaces X and Y
    Given a 2-player game
    When Red places a colonist in Discovery
    Then Blue cannot place a colonist on the X space of Colonist Dock
    And Blue cannot place a colonist on the Y space of Colonist Dock

  Scenario Outline: Two boxes never fill up
    Given a 2-player game
    And Blue has 30 colonists in <box>
    When Red places a colonist in <box>
    Then Blue can place a colonist in <box>

    Examples:
      | box               |
      | Merchant Shipping |
      | Discovery         |

  Scenario: Specialist spaces are taken in any order
    Given a 2-player game
    When Red places a colonist on the training space of Specialists
    And Blue places a colonist on the missionary space of Specialists
    Then Red can place a colonist on the captain space of Specialists
    And Red cannot place a colonist on the training space of Specialists

  Scenario: A swap does not use up the turn, and no power acts
    Given a 2-player game
    And Blue has 1 merchant and 1 missionary in Peru
    When Red places a colonist in Discovery
    And Blue swaps a merchant in Peru
    And Blue swaps a missionary in Peru
    Then Blue has 2 colonists in Peru
    And Blue has $11
    And Blue is to choose

  Scenario: Only one's own specialists in regions can be swapped
    Given a 2-player game
    And Blue has 1 colonist in Peru
    And Red has 1 soldier in Peru
    When Red places a colonist in Discovery
    Then Blue cannot swap a colonist in Peru
    And Blue cannot swap a soldier in Peru
