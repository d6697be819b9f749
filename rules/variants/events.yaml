# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Events, de: Ereignisse}
description:
  en: Each round is ruled by an event card.
  de: Jede Runde steht unter einer Ereigniskarte.

tile_kinds:
  event_card:
    name: {en: event card, de: Ereigniskarte}
    plural: {de: Ereigniskarten}
    also_called: [event, Ereignis]
    text:
      en: Before Placement the old event card goes under the deck, and a new one is drawn for the round.
      de: Vor dem Einsetzen kommt die alte Ereigniskarte unter den Stapel, und für die Runde wird eine neue gezogen.
    source: house-rule
    when:
      before placement: |
        move current_event to event_deck
        draw 1 from event_deck to current_event
    log:
      move current_event: ""

    tiles:
      building_boom:
        name: {en: Building Boom, de: Bauboom}
        text:
          en: Buildings cost ${discount} less.
          de: Gebäude kosten ${discount} weniger.
        source: house-rule
        numbers: {discount: 3}
        changes:
          list_price: max(0, value - discount)

      emigration:
        name: {en: Emigration, de: Auswanderung}
        text:
          en: Each player gains {emigrants colonist} at once.
          de: Jeder Spieler erhält sofort {emigrants} Kolonisten.
        source: house-rule
        numbers: {emigrants: 1}
        when:
          this drawn: |
            for player in players:
              player gains emigrants colonists

      fair_winds:
        name: {en: Fair Winds, de: Günstige Winde}
        text:
          en: Whoever gains ships gains {extra} more.
          de: Wer Schiffe erhält, erhält {extra} mehr.
        source: house-rule
        numbers: {extra: 1}
        changes:
          ships gained: value + extra

      fever:
        name: {en: Fever, de: Fieber}
        text:
          en: After the Colonist Dock, each player loses a colonist in a region of their choice.
          de: Nach dem Kolonistendock verliert jeder Spieler einen Kolonisten in einer Region seiner Wahl.
        source: house-rule
        when:
          after colonist_dock: |
            owner chooses region from regions where any(colonists of owner in region)
            remove first(colonists of owner in region)
        choices:
          region:
            prompt: {en: "Where does the fever strike?", de: "Wo bricht das Fieber aus?"}
            missing: {en: "{owner} has no colonist there.", de: "{owner} hat dort keinen Kolonisten."}
        log:
          owner chooses:
            en: "{owner} loses a colonist to the fever in {region}"
            de: "{owner} verliert in {region} 1 Kolonisten an das Fieber"
          remove first: ""

      gold_rush:
        name: {en: Gold Rush, de: Goldrausch}
        text:
          en: Each discovery pays ${bonus} more.
          de: Jede Entdeckung bringt ${bonus} mehr.
        source: house-rule
        numbers: {bonus: 4}
        when:
          after reward: player gains $bonus

      property_tax:
        name: {en: Property Tax, de: Grundsteuer}
        text:
          en: After Income, each player loses ${per_building} for each of their buildings.
          de: Nach dem Einkommen verliert jeder Spieler ${per_building} für jedes seiner Gebäude.
        source: house-rule
        numbers: {per_building: 2}
        when:
          after income: owner loses $per_building * count(owner.buildings)

      rich_harvest:
        name: {en: Rich Harvest, de: Reiche Ernte}
        text:
          en: At once, {extra} more goods go on offer.
          de: Sofort werden {extra} weitere Waren ausgelegt.
        source: house-rule
        numbers: {extra: 2}
        when:
          this drawn: draw extra from goods_supply to goods_offer

      strike:
        name: {en: Strike, de: Streik}
        text:
          en: The Trading Post does nothing.
          de: Der Handelsposten wirkt nicht.
        source: house-rule
        changes:
          trading_post acts: no

      truce:
        name: {en: Truce, de: Waffenruhe}
        text:
          en: Warfare is closed.
          de: Die Kriegsführung ist geschlossen.
        source: house-rule
        conditions:
          closed:
            at: warfare
            require: no
            reason:
              en: Warfare is closed during the Truce.
              de: Während der Waffenruhe ist die Kriegsführung geschlossen.

piles:
  event_deck:
    name: {en: event deck, de: Ereignisstapel}
    text:
      en: The events to come lie face down.
      de: Die kommenden Ereignisse liegen verdeckt.
    source: house-rule
    holds: event_card
    face_down: yes
    starts_full: yes
  current_event:
    name: {en: current event, de: laufendes Ereignis}
    text:
      en: The card that lies here acts for everybody.
      de: Die Karte, die hier liegt, wirkt für alle.
    source: house-rule
    holds: event_card
    acts: yes
