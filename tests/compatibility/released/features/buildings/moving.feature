Feature: The Stable and Migration

  Background:
    Given a 3-player game

  Scenario: The Stable moves one soldier to a bordering discovered region
    Given Red owns Stable
    And Red has 2 soldiers in Caribbean
    And Florida is discovered
    And Peru is discovered
    When Building Benefits resolves
    And Red chooses Caribbean
    Then Red cannot choose Peru
    And Red cannot choose New Spain
    When Red chooses Florida
    Then Red has 1 soldier in Florida
    And Red has 1 soldier in Caribbean

  Scenario: The Stable is not offered when no soldier has a way out
    Given Red owns Stable
    And Red has 1 soldier in Canada
    And Red has 1 colonist in Florida
    When Building Benefits resolves
    Then no choice is open

  Scenario Outline: A move may be declined, but only at its first choice
    Given Red owns <building>
    And Red has 1 soldier and 2 colonists in Florida
    And Virginia is discovered
    When Building Benefits resolves
    And Red declines
    Then Red has 1 soldier and 2 colonists in Florida
    When Building Benefits resolves
    And Red chooses Florida
    Then Red cannot decline

    Examples:
      | building  |
      | Stable    |
      | Migration |

  Scenario: Migration moves one or two colonists over any distance
    Given Red owns Migration
    And Red has 3 colonists in Canada
    And Brazil is discovered
    When Building Benefits resolves
    And Red chooses Canada
    Then Red can choose 1 colonist
    And Red cannot choose 3 colonists
    When Red chooses 2 colonists
    And Red chooses Brazil
    Then Red has 2 colonists in Brazil
    And Red has 1 colonist in Canada

  Scenario: Migration is not offered while no other region is discovered
    Given Red owns Migration
    And Red has 2 colonists in Caribbean
    When Building Benefits resolves
    Then no choice is open
