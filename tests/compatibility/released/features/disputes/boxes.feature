Feature: Questions about the event boxes

  Background:
    Given a 3-player game

  @rulebook
  Scenario: Does the first space of Initiative pay most?
    Given Initiative holds Red colonist, Blue colonist, Yellow colonist
    When Initiative resolves
    Then Red has gained $1
    And Yellow has gained $3

  @rulebook
  Scenario: When do the figures on X and Y sail?
    Given Peru is discovered
    And Red has a colonist on the Y space of Colonist Dock
    And Blue has a colonist on the X space of Colonist Dock
    And Colonist Dock holds Yellow colonist
    When Colonist Dock resolves
    And Yellow chooses Peru
    And Blue chooses Peru
    Then Red is to choose

  @assumption
  Scenario: Does a missionary's colonist count towards a region's good?
    Given Red has 1 colonist in Caribbean
    And Colonist Dock holds Red missionary
    When Colonist Dock resolves
    Then Red has the goods sugar

  @rulebook
  Scenario Outline: What does a building cost, and does the round matter?
    Given it is round 5
    And Red has $20
    And the buildings on offer are <building>
    And Capital Building holds Red colonist
    When Capital Building resolves
    And Red chooses <building>
    Then Red has lost $<price>

    Examples:
      | building  | price |
      | Monastery | 10    |
      | Cathedral | 14    |
      | Navy      | 20    |

  @assumption
  Scenario: What happens in Discovery when every region and card is gone?
    Given every region is discovered
    And Blue has discovered The Mississippi, The Great Lakes, The Pampas, The Northwest Territory, Australia, California, Philippines, South Seas, Ethiopia, The Amazon, Japan, Siam, Spice Islands, India, Circumnavigation, China
    And Red has 3 captains in Discovery
    When Discovery resolves
    Then no choice is open
    And Red has 3 captains in Discovery

  @rulebook
  Scenario Outline: Which figures can be trained, and for how much?
    Given Red has $5
    And Red has no figures in hand
    And Red has a colonist on the training space of Specialists
    When Specialists resolves
    And Red chooses <figure>
    Then Red has 1 <figure> in hand
    And Red has $0

    Examples:
      | figure     |
      | colonist   |
      | captain    |
      | merchant   |
      | missionary |
      | soldier    |
