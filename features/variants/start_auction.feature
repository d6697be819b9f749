Feature: The variant start-auction

  Background:
    Given a 3-player game before set-up
    And the variant start-auction

  Scenario: A pass takes the last free place, and there is no seat bonus
    When play continues from Set-up
    And Red declines
    And Blue chooses $1
    And Yellow chooses $2
    And Blue declines
    Then the turn order is Yellow, Blue, Red
    And Red has $10
    And Yellow has 1 colonist in Caribbean

  Scenario: A raise runs from $1 above the last bid up to the bidder's money
    When play continues from Set-up
    Then Red cannot choose $0
    When Red chooses $4
    Then Blue cannot choose $4
    And Blue can choose $5
    And Blue can choose $10
    And Blue cannot choose $11

  Scenario Outline: The second pays half of their own last bid, rounded up
    When play continues from Set-up
    And Red chooses $1
    And Blue chooses $2
    And Yellow declines
    And Red chooses $<bid>
    And Blue chooses $9
    And Red declines
    Then Red has $<left>
    And Red has 5 colonists in hand
    And Blue is to place

    Examples:
      | bid | left |
      | 4   | 8    |
      | 7   | 6    |

  Scenario: A second who bid $8 chooses a free specialist
    When play continues from Set-up
    And Red chooses $8
    And Blue chooses $9
    And Yellow declines
    And Red declines
    Then Red cannot choose colonist
    And Red cannot decline
    When Red chooses captain
    Then Red has 1 captain and 5 colonists in hand
    And Red has $6

  Scenario: The winner pays their bid, and takes a spare counter with its money
    When play continues from Set-up
    And Red chooses $10
    Then Red has 1 counter
    And the formula "red.money - first(red.counters).money" gives 0
    And Red is to choose

  Scenario: If nobody bids, the last one left is first and gets nothing else
    When play continues from Set-up
    And Red declines
    And Blue declines
    Then the turn order is Yellow, Blue, Red
    And Yellow has $10
    And Yellow has no figures in Caribbean

  Scenario: The lowest bid is enough to win the rewards
    When play continues from Set-up
    And Red chooses $1
    And Blue declines
    And Yellow declines
    Then Red has 1 counter
    And Red has 1 colonist in Caribbean
