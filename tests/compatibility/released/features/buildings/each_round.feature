Feature: Buildings that act each round

  Background:
    Given a 3-player game

  Scenario Outline: A figure for the hand
    Given Red owns <building>
    And Red has no figures in hand
    When Building Benefits resolves
    Then Red has <figures> in hand
    And Blue has 5 colonists in hand

    Examples:
      | building              | figures      |
      | Settlers              | 1 colonist   |
      | Settlers and Settlers | 2 colonists  |
      | Monastery             | 1 missionary |
      | Trade Routes          | 1 merchant   |
      | Training Grounds      | 1 soldier    |
      | Ship Yards            | 1 captain    |
      | Marketplace           | 1 merchant   |
      | Military Academy      | 1 soldier    |
      | Fortress              | 1 soldier    |

  Scenario Outline: A figure for Discovery
    Given Red owns <building>
    And Red has 1 colonist in Discovery
    When Building Benefits resolves
    Then Red has 1 <figure> and 1 colonist in Discovery
    And Red has 5 colonists in hand

    Examples:
      | building     | figure  |
      | Conquistador | soldier |
      | Navigator    | captain |

  Scenario Outline: Money
    Given Red owns <building>
    When Building Benefits resolves
    Then Red has gained $<money>
    And Red has 0 VP

    Examples:
      | building     | money |
      | Trading Post | 5     |
      | Taxation     | 10    |
      | Factory      | 25    |

  Scenario Outline: A colonist for the dock, unless the space is taken
    Given Red owns <building>
    When Building Benefits resolves
    And Building Benefits resolves
    Then Red has a colonist on the <space> space of Colonist Dock
    When Colonist Dock resolves
    Then Red has 1 colonist in Caribbean

    Examples:
      | building             | space |
      | Indentured Servitude | X     |
      | Colonization Laws    | Y     |

  Scenario: A building acts in the round in which it is bought
    Given the buildings on offer are Trading Post
    And Capital Building holds Red colonist
    When play continues from Capital Building
    And Red chooses Trading Post
    Then it is round 2
    And Red has $5

  Scenario: The West Indies Company draws from the supply, not from the offer
    Given Red owns West Indies Company
    When Building Benefits resolves
    Then Red has 1 good
    And 4 goods are on offer

  Scenario: Privateers with no ship take nothing
    Given Red owns Privateers
    And Blue has 2 ships
    When Building Benefits resolves
    Then Red has $10
    And Blue has $11

  Scenario: The Rum Distillery pays in Income, on top of the sets
    Given Red owns Rum Distillery
    And Red has the goods 3 sugar and 1 gold
    And Blue has the goods sugar
    When Income resolves
    Then Red has gained $12
    And Blue has $11
