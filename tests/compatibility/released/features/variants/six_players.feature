Feature: The variant six-players

  Background:
    Given a 6-player game
    And the variant six-players

  Scenario: Black joins, and the seat bonus carries on
    Then Black has $15
    And Black has 5 colonists in hand

  Scenario: The dock has eleven spaces
    Given Colonist Dock holds Red colonist, Red colonist, Red colonist, Red colonist, Red colonist, Black colonist, Black colonist, Black colonist, Black colonist, Black colonist
    When Red places a colonist in Colonist Dock
    Then Blue cannot place a colonist in Colonist Dock

  Scenario: Initiative has a sixth space
    Given Initiative holds Red colonist, Blue colonist, Yellow colonist, Green colonist, Orange colonist, Black colonist
    When Initiative resolves
    Then Black has gained $6
