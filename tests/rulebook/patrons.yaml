# One of each feature that an expansion can have.
name: Patrons
for_players: 3
tile_kinds:
  patron:
    name: {en: Patron, de: Gönner}
    text: {en: Each player draws one at the start., de: Jeder Spieler zieht anfangs einen.}
    numbers: {fee: 2}
    when:
      after set_up: |
        for player in players:
          draw 1 from patron_deck to player.patrons
      after income: |
        for player in players:
          for patron in player.patrons:
            player loses $list_price(patron)
            player gains points(patron, player) VP for patron
    tiles:
      banker:
        name: {en: Banker, de: Bankier}
        text: {en: "Each round you gain ${fee}.", de: "Jede Runde erhältst du ${fee}."}
        copies: 2
        price: 1
        points: 3
        when: {each_round: owner gains $fee}
      admiral:
        name: Admiral
        text: Whenever you gain ships, you gain one more. Nobody else places in Warfare, and you never pawn.
        changes: {ships gained: value + 1}
        conditions:
          truce: {at: warfare, whose: anyone, require: player == owner, reason: The Admiral keeps the peace.}
          pride: {at: pawn, require: no, reason: Admirals never pawn.}
piles:
  patron_deck: {name: patron deck, holds: patron, face_down: yes, starts_full: yes}
  patrons: {name: patrons, holds: patron, of: player, acts: yes}
markers:
  offer: {name: offer, of: player, secret: yes}
  capital: {name: capital, holds: region, starts: peru}
actions:
  pawn:
    name: Pawning
    text: Pawn a building for $8.
    verb: pawn
    offered_at: placement
    takes: building
    from: player.buildings
    numbers: {limit: 5}
    conditions:
      poor:
        require: player.money < limit
        reason: {en: "{player} has ${limit} or more.", de: "{player} hat mindestens ${limit}."}
    do: |
      move building from player.buildings to unsold_buildings
      player gains $8
rules:
  favour:
    name: Royal Favour
    text: At the start each player makes a secret offer.
    when:
      after set_up: |
        for player in players:
          player secretly chooses amount from range(0, 5)
          set player.offer to amount
