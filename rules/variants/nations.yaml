# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Nations, de: Nationen}
description:
  en: Each player leads one of six nations, with a power of its own.
  de: Jeder Spieler führt eine von sechs Nationen mit einer eigenen Fähigkeit.

tile_kinds:
  nation:
    name: {en: nation, de: Nation}
    plural: {de: Nationen}
    text:
      en: After set-up each player picks a nation, in reverse turn order. Any VP on it count in Final Scoring.
      de: Nach dem Aufbau wählt jeder in umgekehrter Reihenfolge eine Nation. Ihre SP zählen in der Schlusswertung.
    source: house-rule
    when:
      after set_up: |
        for player in reversed(players):
          player chooses nation from nation_offer
          move nation from nation_offer to player.nations
      before final_scoring: |
        for player in players:
          for nation in player.nations:
            player gains points(nation, player) VP for nation
    choices:
      nation:
        prompt: {en: "Which nation do you lead?", de: "Welche Nation führst du?"}
        missing: {en: That nation is taken., de: Diese Nation ist vergeben.}
    log:
      player chooses: {en: "{player} leads {nation}", de: "{player} führt {nation}"}
      move nation: ""

    tiles:
      england:  # forbids something
        name: {en: England, de: England}
        text:
          en: No rival may place more than {most} figures in Merchant Shipping.
          de: Kein Gegner darf mehr als {most} Figuren in die Handelsschifffahrt setzen.
        source: house-rule
        numbers: {most: 2}
        conditions:
          blockade:
            at: merchant_shipping
            whose: anyone
            require: player == owner or count(figures of player in merchant_shipping) < most
            reason:
              en: England allows a rival only {most} figures in Merchant Shipping.
              de: England duldet von jedem Gegner nur {most} Figuren in der Handelsschifffahrt.

      france:  # has a free action, below
        name: {en: France, de: Frankreich}
        text:
          en: At your turn to place, you may pay ${fee} to ordain a colonist in your hand as a missionary.
          de: Bist du am Einsetzen, darfst du für ${fee} einen Kolonisten auf deiner Hand zum Missionar weihen.
        source: house-rule
        numbers: {fee: 4}

      holland:  # changes a value
        name: {en: Holland, de: Holland}
        text:
          en: Buildings cost you ${discount} less.
          de: Gebäude kosten dich ${discount} weniger.
        source: house-rule
        numbers: {discount: 2}
        changes:
          price: max(0, value - discount)

      italy:  # scores at the end
        name: {en: Italy, de: Italien}
        text:
          en: "{per_kind} VP for each kind of good that you have."
          de: "{per_kind} SP für jede Warensorte, die du hast."
        source: house-rule
        numbers: {per_kind: 1}
        points: per_kind * count(distinct(owner.goods))

      portugal:  # acts once, when it is picked
        name: {en: Portugal, de: Portugal}
        text:
          en: You start with {fleet ship}.
          de: Du beginnst mit {fleet ship}.
        source: house-rule
        numbers: {fleet: 1}
        when:
          this gained: owner gains fleet ships

      spain:  # adds to another rule
        name: {en: Spain, de: Spanien}
        text:
          en: Whenever you discover a region, you also put {garrison soldier} there.
          de: Wann immer du eine Region entdeckst, setzt du zusätzlich {garrison} Soldaten dorthin.
        source: house-rule
        numbers: {garrison: 1}
        when:
          after discover: add garrison soldiers of owner to region

actions:
  ordain:
    name: {en: Ordaining, de: Weihen}
    verb: {en: ordain, de: weihe}
    text:
      en: France pays ${france.fee}, and a colonist in its hand becomes a missionary.
      de: Frankreich zahlt ${france.fee}, und ein Kolonist auf seiner Hand wird zum Missionar.
    source: house-rule
    offered_at: placement
    conditions:
      leads_france:
        require: acts_for(france, player)
        reason: {en: Only France may ordain., de: Nur Frankreich darf weihen.}
      has_colonist:
        require: any(colonists of player in hand)
        reason: {en: "{player} has no colonist in hand.", de: "{player} hat keinen Kolonisten auf der Hand."}
      affordable:
        require: player.money >= france.fee
        reason:
          en: Ordaining costs ${france.fee}, and {player} has only ${player.money}.
          de: Die Weihe kostet ${france.fee}, und {player} hat nur ${player.money}.
    do: |
      player pays $france.fee
      replace first(colonists of player in hand) with a missionary
    log:
      replace first:
        en: "{player} has a colonist ordained as a missionary"
        de: "{player} lässt 1 Kolonisten zum Missionar weihen"

piles:
  nation_offer:
    name: {en: nations on offer, de: freie Nationen}
    text:
      en: The nations that nobody has picked lie face up, and do nothing.
      de: Die Nationen, die niemand gewählt hat, liegen offen und wirken nicht.
    source: house-rule
    holds: nation
    starts_full: yes
  nations:
    name: {en: nation, de: Nation}
    text:
      en: A player's nation acts for them all game.
      de: Die Nation eines Spielers wirkt das ganze Spiel über für ihn.
    source: house-rule
    holds: nation
    of: player
    acts: yes
