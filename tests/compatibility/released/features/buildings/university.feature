Feature: The University

  Background:
    Given a 3-player game
    And Yellow owns University

  Scenario: In Initiative, those who are passed move back one space
    Given Initiative holds Red colonist, Blue colonist, Yellow colonist
    When Initiative resolves
    And Yellow chooses space 3
    Then Initiative holds Yellow colonist, Red colonist, Blue colonist
    And Yellow has gained $1
    And Blue has gained $3

  Scenario: On the dock, its owner gets to a region's good first
    Given Red has 2 colonists in Caribbean
    And Yellow has 2 colonists in Caribbean
    And Colonist Dock holds Red colonist, Yellow colonist
    When Colonist Dock resolves
    And Yellow chooses space 2
    Then Yellow has the goods sugar

  Scenario: Its owner picks which figure moves up
    Given Capital Building holds Yellow colonist, Yellow captain, Red colonist, Yellow soldier
    When Capital Building resolves
    Then Yellow cannot choose space 1
    And Yellow cannot choose space 3
    When Yellow chooses space 4
    Then Capital Building holds Yellow soldier, Yellow colonist, Yellow captain, Red colonist

  Scenario: Going first wins a tie for the ship, and the order lasts
    Given Red has 1 colonist in Merchant Shipping
    And Yellow has 1 colonist in Merchant Shipping
    When play continues from Merchant Shipping
    And Yellow chooses Turn Order
    Then Yellow has 1 ship
    And it is round 2
    And the turn order is Yellow, Red, Blue

  Scenario: Declining keeps it for later
    When Merchant Shipping resolves
    And Yellow declines
    And Discovery resolves
    Then Yellow can choose Turn Order

  Scenario: Once used for the turn order, it is spent for the boxes too
    Given Initiative holds Red colonist, Yellow colonist
    When Discovery resolves
    And Yellow chooses Turn Order
    And Initiative resolves
    Then no choice is open
    And Yellow has gained $2

  Scenario: Once used in a box, it is spent for the turn order too
    Given Initiative holds Red colonist, Yellow colonist
    When Initiative resolves
    And Yellow chooses space 2
    And Discovery resolves
    Then no choice is open

  Scenario: Whoever is first already is not asked
    Given the turn order is Yellow, Red, Blue
    And Initiative holds Yellow colonist, Red colonist
    When Initiative resolves
    And Discovery resolves
    Then no choice is open
