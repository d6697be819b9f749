Feature: Each recipe of the cookbook does what its heading says

  Background:
    Given a 3-player game

  Scenario: numbers
    Given the variant numbers.yaml
    And Red owns Navy
    And Red has 2 ships
    When Final Scoring resolves
    Then Red has $15
    And Red has gained 6 VP from Navy

  Scenario: hurricane
    Given a 2-player game
    And the variant hurricane.yaml
    And Colonist Dock holds Blue colonist
    Then Red can place a colonist in Colonist Dock
    Given it is round 4
    Then Red cannot place a colonist in Colonist Dock

  Scenario: own price
    Given the variant own-price.yaml
    And the buildings on offer are Palace
    And Red has $20
    And Capital Building holds Red colonist
    When Capital Building resolves
    And Red chooses Palace
    Then Red has $3

  Scenario: discount
    Given the variant discount.yaml
    And Red owns Quarry
    And the buildings on offer are Monastery
    And Capital Building holds Red colonist
    When Capital Building resolves
    And Red chooses Monastery
    Then Red has lost $7

  Scenario: ties
    Given the variant ties.yaml
    And Red has 3 colonists in Peru
    And Blue has 1 colonist in Peru
    And Yellow has 1 colonist in Peru
    When Region Scoring resolves
    Then Blue has 1 VP

  Scenario: garrisons
    Given the variant garrisons.yaml
    And Red has 3 colonists in Peru
    And Blue has 2 soldiers in Peru
    When Region Scoring resolves
    Then Blue has 6 VP
    And Red has 2 VP

  Scenario: three
    Given the variant three.yaml
    Then 3 goods are on offer

  Scenario: counting
    Given the variant counting.yaml
    And Red owns Mission, Survey and Refinery
    And Red has 2 missionaries and 1 colonist in Peru
    And Red has 1 missionary in Canada
    And Blue has 2 missionaries in Canada
    And Red has the goods 2 sugar and 1 fur
    When Building Benefits resolves
    And Final Scoring resolves
    Then Red has gained $6 from Mission
    And Red has gained 3 VP from Survey
    And Red has gained 4 VP from Refinery

  Scenario: warehouse
    Given the variant warehouse.yaml
    And Red owns Warehouse and West Indies Company
    When Building Benefits resolves
    Then Red has gained $2

  Scenario: pensions
    Given the variant pensions.yaml
    And Red has 1 soldier in Peru
    And Blue has 1 soldier in Peru
    And Warfare holds Red soldier
    When Warfare resolves
    And Red chooses battle
    Then Red has gained $3
    And Blue has gained $3

  Scenario: glory
    Given the variant glory.yaml
    And Red has 1 soldier in Peru
    And Blue has 2 colonists in Peru
    And Warfare holds Red soldier
    When Warfare resolves
    And Red chooses battle
    Then Red has gained 1 VP
    And Blue has gained 0 VP

  Scenario: retreat
    Given the variant retreat.yaml
    And Brazil is discovered
    And Red has 2 soldiers in Peru
    And Blue has 2 colonists in Peru
    And Warfare holds Red soldier
    When Warfare resolves
    And Red chooses battle
    And Blue chooses Brazil
    And Blue declines
    Then Blue has 1 colonist in Brazil
    And Blue has no figures in Peru

  Scenario: fever
    Given the variant fever.yaml
    And Red has 3 colonists in the Caribbean
    And Blue has 1 colonist in the Caribbean
    When Building Benefits resolves
    Then Red has 1 colonist in the Caribbean
    And Blue has 0 colonists in the Caribbean

  Scenario: loot
    Given the variant loot.yaml
    And Red owns Armoury
    And Peru hides a counter with 1 native, $3, $4 per soldier and 5 VP
    And Discovery holds Red soldier
    When Discovery resolves
    And Red chooses 1 soldier
    And Red chooses Peru
    Then Red has gained $11

  Scenario: limit
    Given the variant limit.yaml
    And Red owns Factory
    When Building Benefits resolves
    Then Red has $30

  Scenario: catch-up
    Given the variant catch-up.yaml
    And Red has 1 VP
    When Income resolves
    Then Red has gained $0
    And Blue has gained $3
    And Yellow has gained $3

  Scenario: storms
    Given the variant storms.yaml
    And Colonist Dock holds Red colonist, Blue colonist
    And the next rolls are 1, 2
    When Colonist Dock resolves
    Then Red has no figures in Caribbean
    And Blue has 1 colonist in Caribbean

  Scenario: early peace
    Given the variant early-peace.yaml
    And it is round 3
    Then Red cannot place a colonist in Warfare
    And the reason is "before round 4"

  Scenario: decline
    Given the variant decline.yaml
    And Trade Goods holds Red colonist
    When Trade Goods resolves
    And Red declines
    Then Red has no goods

  Scenario: passing
    Given a 2-player game
    And the variant passing.yaml
    And Red has 3 colonists in hand
    And Blue has 2 colonists in hand
    When Placement resolves
    And Red passes
    And Blue places a colonist in Discovery
    And Blue places a colonist in Discovery
    Then Red has 3 colonists in hand
    And Red has not passed

  Scenario: ransom
    Given the variant ransom.yaml
    And Red has 1 soldier in Peru
    And Blue has 2 colonists in Peru
    And Warfare holds Red soldier, Red colonist
    When Warfare resolves
    And Red chooses battle
    And Blue chooses 5
    And Red chooses battle
    And Blue declines
    Then Red has gained $5
    And Blue has 1 colonist in Peru

  Scenario: hire
    Given the variant hire.yaml
    When Red hires
    Then Red has 5 colonists and 1 soldier in hand
    And Red has $2
    And Red cannot hire

  Scenario: first landing
    Given a 2-player game before set-up
    And the variant first-landing.yaml
    When play continues from Set-up
    And Blue chooses captain
    Then Blue has 1 captain in Caribbean
    And Red is to choose

  Scenario: tribute
    Given the variant tribute.yaml
    When Income resolves
    And Red chooses 2
    Then only Red knows Red's tribute
    When Blue chooses 3
    And Yellow chooses 0
    Then everybody knows Red's tribute
    And Red has lost $2
    And Red has 0 VP
    And Blue has 2 VP

  Scenario: leaders
    Given the variant leaders.yaml
    Then Blue has 1 leader
    Given Red has Treasurer
    And Blue has Preacher
    When Building Benefits resolves
    Then Red has gained $2
    And Blue has gained $0
    And the formula "converts(blue)" gives 2

  Scenario: weather
    Given the variant weather.yaml
    And the next season is Summer
    And Red has no figures in hand
    And Blue has no figures in hand
    And Yellow has no figures in hand
    When Placement resolves
    And Building Benefits resolves
    Then Red has gained $2
    And Yellow has gained $2

  Scenario: ambitions
    Given the variant ambitions.yaml
    And Red has Fleet
    And Red has 2 ships
    Then only Red knows Red's ambitions
    When Final Scoring resolves
    Then Red has gained 4 VP from Fleet
    And everybody knows Red's ambitions

  Scenario: charters
    Given the variant charters.yaml
    And Red has Andes Charter
    And Red has 2 colonists in Peru
    And Red has 1 colonist in Canada
    When Final Scoring resolves
    Then Red has gained 2 VP from Andes Charter

  Scenario: lighthouse
    Given the variant lighthouse.yaml
    And Blue owns Lighthouse
    And Red has 1 colonist in Merchant Shipping
    And Blue has 1 colonist in Merchant Shipping
    When Merchant Shipping resolves
    Then Blue has 1 ship

  Scenario: mines
    Given the variant mines.yaml
    And Red owns 2 Mines
    When Building Benefits resolves
    And Building Benefits resolves
    Then Red has gained $30

  Scenario: overtime
    Given the variant overtime.yaml
    And Red owns Night Shift, Navy and Trading Post
    When Building Benefits resolves
    Then Red has gained $10

  Scenario: envy
    Given the variant envy.yaml
    And the setting buildings.factory.copies is 2
    And Red owns Factory
    And Blue owns Factory
    And Red has 1 VP
    When Building Benefits resolves
    Then Red has gained $0
    And Blue has gained $25

  Scenario: plenty
    Given the variant plenty.yaml
    When Refresh Goods resolves
    Then 5 goods are on offer

  Scenario: lists
    Given the variant lists.yaml
    And Red has 1 captain in Peru
    Then the formula "caribbean in canada.borders and new_england in canada.borders" gives yes
    And Red cannot swap a captain in Peru

  Scenario: snake
    Given a 2-player game
    And the variant snake.yaml
    And Red has 2 colonists in hand
    And Blue has 2 colonists in hand
    When Placement resolves
    And Red places a colonist in Trade Goods
    And Blue places a colonist in Trade Goods
    And Blue places a colonist in Trade Goods
    And Red places a colonist in Trade Goods
    Then Trade Goods holds Red colonist, Blue colonist, Blue colonist, Red colonist

  Scenario: poorest first
    Given a 3-player game
    And the variant poorest-first.yaml
    And Red has $9
    And Blue has $2
    And Yellow has $5
    When New Turn Order resolves
    Then the turn order is Blue, Yellow, Red

  Scenario: forest
    Given the variant forest.yaml
    And Forest holds Red colonist
    When Forest resolves
    Then Red has 2 wood

  Scenario: scout
    Given the variant scout.yaml
    And Red has 1 scout in Discovery
    And Peru hides a counter with 3 natives, $2, $3 per soldier and 5 VP
    When Discovery resolves
    And Red chooses 1 scout
    And Red chooses Peru
    Then Peru is discovered

  Scenario: villain
    Given the variant villain.yaml
    And Red has 1 soldier in Peru
    And Blue has 1 colonist in Peru
    And Warfare holds Red colonist
    When Income resolves
    And Warfare resolves
    And Red chooses battle
    And Income resolves
    Then Red has lost $1
    And Blue has lost $0

  Scenario: metropolis
    Given the variant metropolis.yaml
    And Red has 2 colonists in Peru
    And Blue has 1 colonist in Peru
    And Blue has 2 colonists in Canada
    When Final Scoring resolves
    Then Red has 2 VP
    And Blue has 1 VP

  Scenario: empire
    Given the variant empire.yaml
    And Red has 1 colonist in Peru
    And Red has 1 colonist in Brazil
    And Red has 1 colonist in Canada
    When Final Scoring resolves
    Then Red has gained 4 VP

  Scenario: tithe
    Given the variant tithe.yaml
    And Red has $25
    When Income resolves
    Then Red has $23

  Scenario: race
    Given the variant race.yaml
    And every region is discovered
    And Blue owns Factory
    When play continues from Income
    Then Blue wins
    And Blue has 5 VP
