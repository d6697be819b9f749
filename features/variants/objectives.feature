Feature: The variant objectives

  Background:
    Given a 2-player game
    And the variant objectives

  Scenario: An objective stays secret and unscored before the last round
    Given Red has Banker
    And Red has $40
    When play continues from Income
    Then only Red knows Red's objective
    And Red has 0 VP

  Scenario: Final Scoring shows every objective, met or not
    Given Red has Banker
    And Blue has Admiral
    And it is round 8
    When Final Scoring resolves
    Then everybody knows Red's objective
    And everybody knows Blue's objective

  Scenario Outline: <objective> scores <vp> VP if <fact>
    Given Red has <objective>
    And <fact>
    And it is round 8
    When Final Scoring resolves
    Then Red has gained <vp> VP from <objective>

    Examples:
      | objective  | fact                                                                  | vp |
      | Admiral    | Red has 3 ships                                                       | 8  |
      | Admiral    | Red has 2 ships                                                       | 0  |
      | Architect  | Red owns Settlers, Monastery, Navigator, Stable and Fortress          | 8  |
      | Architect  | Red owns Settlers, Monastery, Navigator and Stable                    | 0  |
      | Banker     | Red has $40                                                           | 8  |
      | Banker     | Red has $39                                                           | 0  |
      | Bishop     | Red has 4 missionaries in Peru                                        | 8  |
      | Bishop     | Red has 3 missionaries and 1 colonist in Peru                         | 0  |
      | Collector  | Red has the goods 1 sugar, 1 fur, 1 gold, 1 silver, 1 fish and 1 rice | 8  |
      | Collector  | Red has the goods 2 sugar, 1 fur, 1 gold, 1 silver and 1 fish         | 0  |
      | General    | Red has 4 soldiers in Peru                                            | 8  |
      | General    | Red has 3 soldiers and 1 colonist in Peru                             | 0  |
      | Governor   | Red has 6 colonists and 1 soldier in Peru                             | 8  |
      | Governor   | Red has 6 colonists in Peru                                           | 0  |
      | Monopolist | Red has the goods 4 sugar                                             | 8  |
      | Monopolist | Red has the goods 3 sugar and 3 silver                                | 0  |
      | Pathfinder | Red has discovered China, India, Japan and Siam                       | 8  |
      | Pathfinder | Red has discovered China, India and Japan                             | 0  |
      | Planter    | Red has 14 colonists in Peru                                          | 8  |
      | Planter    | Red has 13 colonists and 1 soldier in Peru                            | 0  |
      | Wholesaler | Red's income from sets is 15                                          | 8  |
      | Wholesaler | Red's income from sets is 14                                          | 0  |

  Scenario Outline: Viceroy scores <vp> VP with five regions and <sixth> in a sixth
    Given Red has Viceroy
    And Red has 2 colonists in Canada
    And Red has 1 colonist in Virginia
    And Red has 1 colonist in Florida
    And Red has 1 colonist in Peru
    And Red has 1 colonist in Brazil
    And Red has <sixth> in Caribbean
    And it is round 8
    When Final Scoring resolves
    Then Red has gained <vp> VP from Viceroy

    Examples:
      | sixth      | vp |
      | 1 soldier  | 8  |
      | no figures | 0  |
