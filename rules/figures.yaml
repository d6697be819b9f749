# yaml-language-server: $schema=../schemas/rules.schema.json
# The five figures and their powers. Outside its power, a specialist is one ordinary figure.

figures:
  captain:
    name: {en: captain, de: Kapitän}
    plural: {de: Kapitäne}
    also_called: Kapitänen
    text:
      en: A captain is worth {worth} in Merchant Shipping and on an expedition.
      de: Ein Kapitän zählt in der Handelsschifffahrt und auf einer Expedition {worth}.
    source: short-rules
    order: 1
    numbers: {worth: 2}
    changes:
      shipping_worth: worth
      expedition_worth: worth

  merchant:
    name: {en: merchant, de: Händler}
    also_called: Händlern
    text:
      en: A merchant is worth {worth} in Merchant Shipping, and pays ${payment} on arriving from the dock.
      de: Ein Händler zählt in der Handelsschifffahrt {worth} und bringt bei der Ankunft vom Dock ${payment}.
    source: short-rules
    order: 2
    numbers: {worth: 2, payment: 5}
    changes:
      shipping_worth: worth
    when:
      arrival: owner gains $payment

  missionary:
    name: {en: missionary, de: Missionar}
    plural: {de: Missionare}
    also_called: Missionaren
    text:
      en: On arriving from the dock, a missionary brings {converts_each colonist} along into its region.
      de: Bei der Ankunft vom Dock bringt ein Missionar {converts_each} weiteren Kolonisten in seine Region.
    source: short-rules
    order: 3
    numbers: {converts_each: 1}
    when:
      arrival: add converts(owner) colonists of owner to region

  soldier:
    name: {en: soldier, de: Soldat}
    plural: {de: Soldaten}
    text:
      en: A soldier earns the bonus of a successful expedition, and fires in the battles of its region.
      de: Ein Soldat bringt den Bonus einer gelungenen Expedition und schießt in den Schlachten seiner Region.
    source: short-rules
    order: 4

  colonist:
    name: {en: colonist, de: Kolonist}
    plural: {de: Kolonisten}
    text:
      en: A colonist is the ordinary figure, with no power of its own.
      de: Ein Kolonist ist die gewöhnliche Figur ohne eigene Fähigkeit.
    source: short-rules
    details:
      supply:
        source: assumption
        decides_if: count(colonists of player in regions) > 25  # so many that a real supply could run out
        text:
          en: The supply of colonists never runs out, like that of specialists.
          de: Der Vorrat an Kolonisten geht wie der an Spezialisten nie aus.
      specialists:
        source: short-rules
        text:
          en: Outside its power, a specialist counts as one ordinary figure.
          de: Abgesehen von seiner Fähigkeit zählt ein Spezialist wie eine gewöhnliche Figur.
    order: 100

values:
  converts:
    name: {en: Converts, de: Bekehrte}
    text:
      en: This is how many colonists a player's missionary brings along.
      de: So viele Kolonisten bringt ein Missionar dieses Spielers mit.
    source: short-rules
    takes: player
    is: missionary.converts_each

actions:
  swap:
    name: {en: Swapping, de: Tauschen}
    verb: {en: swap, de: tausche}
    text:
      en: A player may swap one of their own specialists in a region for a colonist.
      de: Ein Spieler darf einen eigenen Spezialisten in einer Region gegen einen Kolonisten tauschen.
    source: short-rules
    details:
      timing:  # each choice that offers it says `allows: swap`
        source: assumption
        decides_if: refused
        text:
          en: Swapping is offered where it can gain something, at a turn to place and at Migration's first choice.
          de: Getauscht wird dort, wo es nützen kann, nämlich beim Einsetzen und bei der ersten Wahl der Migration.
      free:
        source: assumption
        text:
          en: Swapping does not use the choice up, and no power acts.
          de: Der Tausch verbraucht die Wahl nicht, und keine Fähigkeit wirkt.
    takes: figure
    from: figures of player in regions where it.kind != colonist
    do: replace figure with a colonist
