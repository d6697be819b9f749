# yaml-language-server: $schema=../schemas/rules.schema.json
# Before the first round.

phases:
  set_up:
    name: {en: Set-up, de: Spielaufbau}
    also_called: [Setup, Aufbau]
    text:
      en: The players take their supplies, the map is prepared, the turn order is settled and the offers are laid out.
      de: Alle erhalten ihre Ausstattung, der Spielplan wird bestückt, die Reihenfolge bestimmt, und die Auslagen werden gefüllt.
    source: short-rules
    resolve: |
      hand_out_supplies
      prepare_map
      decide_turn_order
      lay_out_offers

procedures:
  hand_out_supplies:
    name: {en: Starting supplies, de: Startausstattung}
    text:
      en: Each player starts with ${starting_money} and {starting_colonists} colonists in hand.
      de: Jeder Spieler beginnt mit ${starting_money} und {starting_colonists} Kolonisten auf der Hand.
    source: short-rules
    do: |
      for player in players:
        player gains $starting_money
        player gains starting_colonists colonists

  prepare_map:
    name: {en: Preparing the map, de: Bestücken des Spielplans}
    text:
      en: Every region gets its good face up, and every undiscovered one a random counter face down.
      de: Jede Region erhält offen ihre Ware, jede unentdeckte dazu verdeckt ein zufälliges Plättchen.
    source: short-rules
    do: |
      for region in regions:
        move region.produces from goods_supply to region.good
        if not region.discovered:
          draw 1 from counter_supply to region.counter

  decide_turn_order:
    name: {en: First turn order, de: Erste Reihenfolge}
    text:
      en: The turn order is random, and each player gets ${seat_bonus} for every player ahead of them.
      de: Die Reihenfolge wird ausgelost, und jeder erhält ${seat_bonus} für jeden Spieler vor sich.
    source: short-rules
    do: |
      set turn_order to shuffled(players)
      let ahead = 0
      for player in players:
        player gains $seat_bonus * ahead
        increase ahead by 1

  lay_out_offers:
    name: {en: First offers, de: Erste Auslagen}
    text:
      en: The game opens with {buildings_on_offer} buildings, {goods_on_offer} goods and a ship on offer.
      de: Zu Beginn liegen {buildings_on_offer} Gebäude, {goods_on_offer} Waren und ein Schiff aus.
    source: short-rules
    do: |
      offer_buildings(current_age)
      offer_goods
      offer_ship
