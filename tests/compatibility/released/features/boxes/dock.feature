Feature: Initiative and the Colonist Dock

  Background:
    Given a 3-player game

  Scenario: Figures stay in Initiative after it has paid
    Given Initiative holds Blue captain, Yellow merchant, Red colonist
    When Initiative resolves
    Then Red has gained $3
    And Initiative holds Blue captain, Yellow merchant, Red colonist

  Scenario Outline: Only a merchant and a missionary have a power on arrival
    Given Colonist Dock holds Red <figure>
    When Colonist Dock resolves
    Then Red has <in the region> in Caribbean
    And Red has $<money>

    Examples:
      | figure     | in the region               | money |
      | colonist   | 1 colonist                  | 10    |
      | captain    | 1 captain                   | 10    |
      | soldier    | 1 soldier                   | 10    |
      | merchant   | 1 merchant                  | 15    |
      | missionary | 1 missionary and 1 colonist | 10    |

  Scenario: Each figure of a player may sail to another region
    Given Peru is discovered
    And Colonist Dock holds Red soldier, Red colonist
    When Colonist Dock resolves
    And Red chooses Peru
    And Red chooses Caribbean
    Then Red has 1 soldier in Peru
    And Red has 1 colonist in Caribbean

  Scenario: A figure on the dock must sail
    Given Peru is discovered
    And Colonist Dock holds Red colonist
    When Colonist Dock resolves
    Then Red cannot decline

  Scenario: With no region to sail to, nobody is asked
    Given Caribbean is undiscovered
    And Colonist Dock holds Red merchant
    When Colonist Dock resolves
    Then no choice is open
    And Red has $10

  Scenario: Figures of different players do not add up for the good
    Given Red has 1 colonist in Caribbean
    And Blue has 2 colonists in Caribbean
    And Colonist Dock holds Red colonist
    When Colonist Dock resolves
    Then Caribbean has its good

  Scenario: A region's good is neither lost nor replaced
    Given Red has 2 colonists in Caribbean
    And Blue has 3 colonists in Caribbean
    And Colonist Dock holds Red colonist, Blue missionary
    When play continues from Colonist Dock
    Then it is round 2
    And Red has the goods sugar
    And Blue has no goods
    And Caribbean has no good
