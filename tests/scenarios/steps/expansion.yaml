# A little of all that a variant can define, for steps to speak of.
tile_kinds:
  nation:
    name: {en: nation, de: Nation}
    plural: {en: nations, de: Nationen}
    when:
      after set_up: |
        for player in players:
          player chooses nation from nations where it in free_nations
          move nation from free_nations to player.realm
    tiles:
      france:
        name: {en: France, de: Frankreich}
        order: 1
        when:
          this gained: |
            owner gains $5
            owner gains 1 soldier
      holland: {name: Holland, order: 2, when: {after income: owner gains $2}}
      spain: {name: {en: Spain, de: Spanien}, order: 3}
      china_nation: {name: China, order: 4}
      england:
        name: England
        order: 5
        conditions:
          peace: {at: warfare, whose: anyone, require: player == owner, reason: England keeps the peace.}
  omen:
    name: {en: omen, de: Omen}
    when:
      after income: |
        move sky to omen_deck
        draw 1 from omen_deck to sky
    tiles:
      storm: {name: {en: Storm, de: Sturm}, when: {before income: owner loses $1}}
      calm: {name: {en: Calm, de: Flaute}, copies: 3}
  aim:
    name: {en: aim, de: Ziel}
    plural: {en: aims, de: Ziele}
    when:
      after set_up: |
        for player in players:
          draw 2 from aim_deck to player.dealt
          player chooses aim from player.dealt
          move aim from player.dealt to player.kept
          move player.dealt to aim_deck
        shuffle aim_deck
    tiles:
      explorer: {name: Explorer, copies: 2}
      miser: {name: Miser, copies: 2}
      warlord: {name: Warlord, copies: 2}
      admiral: {name: Admiral}
piles:
  free_nations: {name: free nations, holds: nation, starts_full: yes}
  realm: {name: {en: realm, de: Reich}, holds: nation, of: player, acts: yes}
  omen_deck: {name: omen deck, holds: omen, face_down: yes, starts_full: yes}
  sky: {name: {en: sky, de: Himmel}, holds: omen, acts: yes}
  aim_deck: {name: aim deck, holds: aim, face_down: yes, starts_full: yes}
  dealt: {name: dealt aims, holds: aim, of: player, secret: yes}
  kept: {name: kept aim, holds: aim, of: player, secret: yes}
markers:
  spent: {name: {en: spent, de: verbraucht}, of: building, each_copy: yes, starts: no}
  level: {name: level, of: building}
  bid: {name: {en: bid, de: Gebot}, of: player, secret: yes}
  rival: {name: {en: rival, de: Rivale}, of: player, holds: player}
  capital: {name: {en: capital, de: Hauptstadt}, holds: region}
  favourite: {name: favourite, holds: nation}
  loans: {name: loans, of: player}
buildings:
  mill: {name: {en: Mill, de: Mühle}, plural: {en: Mills, de: Mühlen}, age: 1, copies: 3}
actions:
  borrow:
    name: Borrowing
    verb: {en: borrow, de: borge}
    offered_at: placement
    conditions:
      once: {require: player.loans == 0, reason: {en: One loan is enough., de: Ein Kredit genügt.}}
    do: |
      player gains $3
      set player.loans to 1
  grind:
    name: Grinding
    verb: {en: grind, de: mahle}
    offered_at: placement
    takes: building
    from: player.buildings where it == mill
    conditions:
      fresh: {require: not building.spent, reason: That Mill has done its work.}
    do: |
      player gains $1
      set building.spent to yes
rules:
  bidding:
    name: Bidding
    when:
      before merchant_shipping: |
        for player in players:
          player secretly chooses amount from range(0, 2)
          set player.bid to amount
        for player in players:
          if player.bid == 2:
            reveal player.bid to players
            set player.rival to player
steps:
  rules_over: {says: "{player} rules over {nation}", pile: realm}
  omens_ahead: {says: "the omens ahead are {omens}", next_from: omen_deck}
  envies: {says: "{player} envies {other as player}", marker: rival}
  content: {says: "{player} envies nobody", marker: rival}
  rusts: {says: "every {building} has rusted", marker: spent, is: yes}
  loves: {says: "{player} loves {nation}", then: nation in player.realm}
