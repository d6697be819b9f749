Feature: Discovery cards

  Background:
    Given a 2-player game

  # Red's soldiers earn the card's money, and its bonus for each of them.
  Scenario Outline: What each card asks and gives
    Given every region is discovered
    And the next discovery card is <card>
    And Red has <natives> soldiers in Discovery
    When Discovery resolves
    And Red chooses <natives> soldiers
    And Final Scoring resolves
    Then Red has discovered <card>
    And Red has gained $<money and bonus>
    And Red has <VP> VP

    Examples:
      | card                    | natives | money and bonus | VP |
      | The Mississippi         | 3       | 5               | 4  |
      | The Great Lakes         | 3       | 7               | 4  |
      | The Pampas              | 3       | 5               | 4  |
      | The Northwest Territory | 4       | 10              | 4  |
      | Australia               | 4       | 6               | 5  |
      | California              | 4       | 6               | 4  |
      | Philippines             | 4       | 6               | 5  |
      | South Seas              | 4       | 6               | 5  |
      | Ethiopia                | 4       | 11              | 5  |
      | The Amazon              | 4       | 6               | 4  |
      | Japan                   | 5       | 19              | 5  |
      | Siam                    | 5       | 14              | 5  |
      | Spice Islands           | 5       | 20              | 6  |
      | India                   | 6       | 24              | 6  |
      | Circumnavigation        | 6       | 26              | 6  |
      | China                   | 6       | 25              | 6  |

  Scenario Outline: One figure too few wins no card
    Given every region is discovered
    And the next discovery card is <card>
    And Red has <too few> colonists in Discovery
    When Discovery resolves
    And Red chooses <too few> colonists
    And Final Scoring resolves
    Then Red has $10
    And Red has 0 VP
    And Red has no figures in Discovery

    Examples:
      | card                    | too few |
      | The Mississippi         | 2       |
      | The Great Lakes         | 2       |
      | The Pampas              | 2       |
      | The Northwest Territory | 3       |
      | Australia               | 3       |
      | California              | 3       |
      | Philippines             | 3       |
      | South Seas              | 3       |
      | Ethiopia                | 3       |
      | The Amazon              | 3       |
      | Japan                   | 4       |
      | Siam                    | 4       |
      | Spice Islands           | 4       |
      | India                   | 5       |
      | Circumnavigation        | 5       |
      | China                   | 5       |

  Scenario: A card places nobody
    Given every region is discovered
    And the next discovery card is The Amazon
    And Red owns Glory
    And Red has 2 captains in Discovery
    When Discovery resolves
    And Red chooses 2 captains
    And Final Scoring resolves
    Then Red has 4 VP

  Scenario: A failed card is shuffled back, and can be drawn again
    Given every region is discovered
    And Blue has discovered The Mississippi, The Great Lakes, The Pampas, The Northwest Territory, Australia, California, Philippines, South Seas, Ethiopia, The Amazon, Japan, Siam, Spice Islands, India, Circumnavigation
    And Red has 1 colonist in Discovery
    And Blue has 3 captains in Discovery
    When Discovery resolves
    And Red chooses 1 colonist
    And Blue chooses 3 captains
    Then Blue has gained $7

  Scenario: The deck is shuffled after a failure, so nobody knows where the card is
    Given every region is discovered
    And the chance "card_deck" has been used 1 time
    And Red has 1 colonist in Discovery
    When Discovery resolves
    And Red chooses 1 colonist
    Then the chance "card_deck" has been used 2 times

  Scenario: Cards begin in the middle of the box, when the last region is found
    Given Canada is discovered
    And New England is discovered
    And Virginia is discovered
    And Florida is discovered
    And New Spain is discovered
    And New Granada is discovered
    And Brazil is discovered
    And Peru hides a counter with 1 native, $1, $2 per soldier and 4 VP
    And the next discovery card is The Pampas
    And Red has 1 colonist in Discovery
    And Blue has 3 colonists in Discovery
    When Discovery resolves
    And Red chooses 1 colonist
    And Blue chooses 3 colonists
    Then Red has 1 colonist in Peru
    And Blue has discovered The Pampas
