Feature: The plugin empires

  Background:
    Given a 2-player game
    And Red has 3 colonists in Canada
    And Red has 3 colonists in New England
    And Red has 3 colonists in Virginia
    And Blue has 3 colonists in Florida
    And Blue has 3 colonists in Peru

  Scenario: Without the plugin, each region is worth the same
    When Region Scoring resolves
    Then Red has 18 VP
    And Blue has 12 VP

  Scenario: With it, linked regions are worth more, and the crown colony pays double
    Given the plugin empires
    When Region Scoring resolves
    And Blue chooses Peru
    Then Red has gained 6 VP from Canada
    And Red has 18 VP
    And Blue has gained 4 VP from Florida
    And Blue has gained 8 VP from Peru

  Scenario: A tie in the middle breaks the chain
    Given the plugin empires
    And Blue has 3 colonists in New England
    When Region Scoring resolves
    And Blue chooses Peru
    Then Red has 10 VP

  Scenario: The player behind picks among the regions that score
    Given the plugin empires
    And Blue has 1 VP
    And Red has 2 colonists in Brazil
    When Region Scoring resolves
    Then Red cannot choose Brazil
    And Red can choose Peru

  Scenario: A crown colony lasts for one scoring
    Given the plugin empires
    When Region Scoring resolves
    And Blue chooses Peru
    Then the state of the plugin empires is {}
