# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Sealed bids, de: Verdeckte Gebote}
description:
  en: In Merchant Shipping, secret bids add to the worth of the figures.
  de: In der Handelsschifffahrt erhöhen geheime Gebote den Wert der Figuren.

boxes:
  merchant_shipping:
    text:
      en: The player whose figures and sealed bid are worth most takes the ship, and turn order settles a tie.
      de: Wessen Figuren samt Gebot am meisten zählen, nimmt das Schiff; bei Gleichstand entscheidet die Reihenfolge.
    when:
      before merchant_shipping:
        last: yes  # so that all know who is there, and in what turn order
        do: take_sealed_bids
      after merchant_shipping: |
        for player in players:
          set player.sealed_bid to 0

procedures:
  take_sealed_bids:
    name: {en: Sealed bids, de: Verdeckte Gebote}
    text:
      en: >
        When Merchant Shipping resolves, each player there secretly bids $0 to ${highest_bid}, and no more than they
        have. All bids are shown together, and all are paid.
      de: >
        Wird die Handelsschifffahrt ausgewertet, bietet dort jeder geheim $0 bis ${highest_bid}, höchstens aber sein
        Geld. Alle Gebote werden zugleich gezeigt, und alle werden bezahlt.
    source: house-rule
    numbers: {highest_bid: 5}
    do: |
      let bidders = players where any(figures of it in merchant_shipping)
      for bidder in bidders:
        bidder secretly chooses bid from range(0, min(highest_bid, bidder.money))
        set bidder.sealed_bid to bid
      for bidder in bidders:
        reveal bidder.sealed_bid to players
      for bidder in bidders:
        bidder pays $bidder.sealed_bid
    choices:
      bid:
        prompt: {en: "What do you bid for the ship?", de: "Was bietest du für das Schiff?"}
        unit: money
        missing:
          en: "{chooser} can bid $0 to ${min(highest_bid, chooser.money)}."
          de: "{chooser} kann $0 bis ${min(highest_bid, chooser.money)} bieten."
    log:
      bidder secretly: {en: "{bidder} bids ${bid} in secret", de: "{bidder} bietet geheim ${bid}"}
      reveal: ""
      bidder pays:
        - if: bidder.sealed_bid == 0
          en: "{bidder} has bid nothing"
          de: "{bidder} hat nichts geboten"
        - en: "{bidder} has bid ${bidder.sealed_bid}, and pays ${amount}"
          de: "{bidder} hat ${bidder.sealed_bid} geboten und zahlt ${amount}"

markers:
  sealed_bid:
    name: {en: sealed bid, de: verdecktes Gebot}
    text:
      en: Each $1 of a bid adds {per_dollar} to the worth of its player's figures in Merchant Shipping.
      de: Jeder gebotene $1 erhöht den Wert der eigenen Figuren in der Handelsschifffahrt um {per_dollar}.
    source: house-rule
    numbers: {per_dollar: 1}
    of: player
    secret: yes
    display: {during: merchant_shipping, unit: money}
    changes:
      fleet_worth: value + per_dollar * player.sealed_bid
