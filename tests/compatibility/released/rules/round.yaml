# yaml-language-server: $schema=../schemas/rules.schema.json
# The course of a round. The boxes, Income and the two scorings have files of their own.

sequence:
  start: [set_up]
  round:
    - placement
    - initiative
    - colonist_dock
    - trade_goods
    - merchant_shipping
    - capital_building
    - discovery
    - specialists
    - warfare
    - income
    - building_benefits
    - region_scoring
    - final_scoring
    - refresh_buildings
    - refresh_goods
    - refresh_ship
    - new_colonists
    - new_turn_order
    - next_round

phases:
  placement:
    name: {en: Placement, de: Einsetzen}
    text:
      en: In turn order each player places one figure, round and round, until every hand is empty.
      de: Reihum setzt jeder Spieler eine Figur ein, bis niemand mehr eine auf der Hand hat.
    source: short-rules
    details:
      no_passing:
        source: short-rules
        text:
          en: Nobody may pass, and a player with an empty hand is skipped.
          de: Niemand darf passen; wer keine Figur mehr hat, wird übersprungen.
    resolve: |
      while any(figures in hand):
        for player in players:
          if any(figures of player in hand):
            player must place figure on spot
            announce placed(figure, spot)
    choices:
      spot:
        prompt: {en: Place a figure., de: Setze eine Figur ein.}
        allows: swap

  building_benefits:
    name: {en: Building Benefits, de: Gebäudevorteile}
    text:
      en: The buildings that act each round do so, also in the round in which they were bought.
      de: Die Gebäude, die jede Runde wirken, tun es jetzt, auch in der Runde ihres Kaufs.
    source: short-rules
    details:
      order:
        source: assumption
        text:
          en: Players go in turn order, and each one's buildings in the order bought.
          de: Es geht nach der Spielerreihenfolge, bei jedem Spieler nach der Reihenfolge des Kaufs.
      no_arrival:
        source: rulebook
        text:
          en: A figure gained goes to the hand, and one that a building puts into a region uses no arrival power.
          de: Erhaltene Figuren kommen auf die Hand; wen ein Gebäude in eine Region bringt, nutzt keine Ankunftsfähigkeit.
    resolve: |
      for player in players:
        announce each_round(player)

  refresh_buildings:
    name: {en: Refresh Buildings, de: Gebäude auffüllen}
    text:
      en: The offer is filled for the coming round, and before a new age the unsold buildings leave the game.
      de: Die Auslage wird für die nächste Runde gefüllt; vor einem neuen Zeitalter gehen die unverkauften Gebäude aus dem Spiel.
    source: short-rules
    resolve: |
      let coming_age = age_in(round + 1)
      if coming_age != current_age:
        move building_offer to unsold_buildings
      offer_buildings(coming_age)

  refresh_goods:
    name: {en: Refresh Goods, de: Waren auffüllen}
    text:
      en: The goods left on offer are mixed back into the supply, and new ones are drawn.
      de: Übrige Waren der Auslage werden in den Vorrat gemischt, dann werden neue gezogen.
    source: short-rules
    resolve: |
      move goods_offer to goods_supply
      shuffle goods_supply
      offer_goods

  refresh_ship:
    name: {en: Refresh Ship, de: Schiff auffüllen}
    text:
      en: A new ship goes into Merchant Shipping.
      de: Ein neues Schiff kommt in die Handelsschifffahrt.
    source: short-rules
    resolve: offer_ship

  new_colonists:
    name: {en: New Colonists, de: Neue Kolonisten}
    text:
      en: Each player adds {new_colonists colonists} to their hand.
      de: Jeder Spieler nimmt {new_colonists} Kolonisten zusätzlich auf die Hand.
    source: short-rules
    resolve: |
      for player in players:
        player gains new_colonists colonists

  new_turn_order:
    name: {en: New Turn Order, de: Neue Reihenfolge}
    text:
      en: The players in Initiative come first, in the order of their spaces, and the others follow as before.
      de: Wer in der Initiative steht, kommt in der Folge der Felder nach vorn; die übrigen folgen wie bisher.
    source: short-rules
    details:
      the_others:
        source: rulebook
        text:
          en: Players who stayed out of Initiative keep their order among themselves.
          de: Die übrigen Spieler behalten untereinander ihre Reihenfolge.
    resolve: |
      let leaders = distinct(figure.owner for figure in initiative.figures)
      set turn_order to leaders + (players - leaders)
      remove initiative.figures

  next_round:
    name: {en: Next Round, de: Nächste Runde}
    text:
      en: The round number goes up.
      de: Die Rundenzahl steigt um eins.
    source: short-rules
    resolve: increase round by 1

procedures:
  offer_buildings:
    name: {en: Offering buildings, de: Gebäude auslegen}
    text:
      en: The offer is filled to {buildings_on_offer} from the age's buildings, as far as they last.
      de: Die Auslage wird aus den Gebäuden des Zeitalters auf {buildings_on_offer} gefüllt, soweit sie reichen.
    source: rulebook
    takes: age
    do: |
      let missing = buildings_on_offer - count(building_offer)
      draw missing from building_supply to building_offer where it.age == age

  offer_goods:
    name: {en: Offering goods, de: Waren auslegen}
    text:
      en: From the supply, {goods_on_offer} random goods go on offer.
      de: Aus dem Vorrat werden {goods_on_offer} zufällige Waren ausgelegt.
    source: short-rules
    details:
      short_supply:
        source: assumption
        text:
          en: If the supply is short, fewer goods go on offer.
          de: Reicht der Vorrat nicht, liegen weniger Waren aus.
    do: draw goods_on_offer from goods_supply to goods_offer

  offer_ship:
    name: {en: Offering a ship, de: Schiff auslegen}
    text:
      en: The new ship replaces an unclaimed one, so the box never holds more than {ships}.
      de: Das neue Schiff ersetzt ein übriges, sodass nie mehr als {ships} ausliegt.
    source: rulebook
    numbers: {ships: 1}
    do: set ships_waiting to ships

markers:
  round:
    name: {en: Round, de: Runde}
    text:
      en: The game lasts {last_round_of(last(ages))} rounds.
      de: Das Spiel dauert {last_round_of(last(ages))} Runden.
    source: short-rules
    starts: 1

events:
  placed:
    name: {en: Placing a figure, de: Einsetzen einer Figur}
    text:
      en: A figure has been placed from hand in a box or on a space.
      de: Eine Figur wurde von der Hand in ein Ereignisfeld eingesetzt.
    source: short-rules
    takes: figure, spot
  each_round:
    name: {en: Each round, de: Jede Runde}
    text:
      en: In Building Benefits, a player's buildings act.
      de: Bei den Gebäudevorteilen wirken die Gebäude eines Spielers.
    source: short-rules
    takes: player
