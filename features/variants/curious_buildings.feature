Feature: The variant curious-buildings

  Background:
    Given a 3-player game
    And the variant curious-buildings

  Scenario: The Customs House pays for its owner's ship
    Given Red owns Customs House
    And Red has 1 colonist in Merchant Shipping
    When Merchant Shipping resolves
    Then Red has gained $8

  Scenario: It pays for each ship from any other rule, and not for a rival's
    Given these house rules:
      """
      rules:
        armada: {name: Armada, when: {each_round: player gains 2 ships}}
      """
    And Red owns Customs House
    When Building Benefits resolves
    Then Red has gained $16
    And Blue has gained $0

  Scenario: Each of two Royal Charters works once
    Given Red owns 2 Royal Charters
    When Placement resolves
    And Red chooses Royal Charter
    And Red declines
    Then Red has 10 colonists in hand
    And 1 of Red's Royal Charters is spent

  Scenario: A spent Royal Charter is not offered again, and the other still is
    Given Red owns 2 Royal Charters
    And one of Red's Royal Charters is spent
    When Placement resolves
    And Red chooses Royal Charter
    Then Red has 10 colonists in hand
    And Red is to place

  Scenario: The Spy Ring borrows a building, which still acts for its owner
    Given Red owns Spy Ring and Taxation
    And Blue owns Trading Post, Monastery and Navy
    And Yellow owns Glory
    When Building Benefits resolves
    Then Red cannot choose Yellow
    And Red cannot choose Red
    When Red chooses Blue
    Then Red cannot choose Navy
    When Red chooses Trading Post
    Then Red has gained $15
    And Blue has gained $5
    And Red has 5 colonists in hand

  Scenario: The borrower makes the borrowed building's choices
    Given Red owns Spy Ring
    And Blue owns Stable
    And Red has 1 soldier in Florida
    When Building Benefits resolves
    And Red chooses Blue
    And Red chooses Florida
    And Red chooses Caribbean
    Then Red has 1 soldier in Caribbean

  Scenario: The Privateers act each round, so they can be borrowed too
    Given Red owns Spy Ring
    And Red has 2 ships
    And Blue owns Privateers
    When Building Benefits resolves
    And Red chooses Blue
    Then Red has gained $4
    And Blue has lost $2

  Scenario: Neither a Spy Ring nor a building that is switched off can be borrowed
    Given the variant events
    And the setting buildings.spy_ring.copies is 2
    And the current event is Strike
    And Red owns Spy Ring
    And Blue owns Spy Ring and Trading Post
    When Building Benefits resolves
    Then no choice is open
    And Red has gained $0

  Scenario: The Folly is $6 cheaper after each round unsold
    Given it is round 4
    And the buildings on offer are Folly
    And Red has $20
    And Capital Building holds Red colonist
    When Refresh Buildings resolves
    And Refresh Buildings resolves
    And Capital Building resolves
    And Red chooses Folly
    Then Red has lost $10

  Scenario: It gets no cheaper before it is on offer
    When Refresh Buildings resolves
    Then the formula "list_price(folly)" gives 22

  Scenario: It is worth 9 VP
    Given Red owns Folly
    And it is round 8
    When Final Scoring resolves
    Then Red has gained 9 VP from Folly
