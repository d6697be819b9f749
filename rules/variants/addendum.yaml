# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Addendum, de: Addendum}
description:
  en: "After the players' Rules Addendum 1.0 of 2012: any figure may pass, and soldiers are limited."
  de: "Nach dem Rules Addendum 1.0 der Spieler von 2012: Jede Figur darf passen, und Soldaten sind begrenzt."

rules:
  passing:
    name: {en: Passing, de: Passen}
    text:
      en: A player may pass with any figure when its box resolves. It then does nothing, and goes back to the supply.
      de: Ein Spieler darf mit jeder Figur passen, wenn ihr Feld ausgewertet wird. Sie geht dann ohne Wirkung in den Vorrat.
    source: house-rule
    details:
      declining:
        source: assumption
        text:
          en: Where a figure brings its owner a choice, to decline is to pass. In Discovery such a figure stays, as ever.
          de: Wo eine Figur eine Wahl bringt, passt man durch Verzicht. In der Entdeckung bleibt sie dann wie immer stehen.
      elsewhere:
        source: assumption
        text:
          en: In Initiative, Merchant Shipping and Specialists, the owners say figure by figure before any of them acts.
          de: In Initiative, Handelsschifffahrt und Spezialisten entscheiden die Besitzer Figur für Figur, bevor eine wirkt.
    when:
      ask_each_figure:
        event: [before initiative, before merchant_shipping, before specialists]
        do: |
          for figure in box.figures - specialists.training.figures:
            figure.owner chooses intent from [take_part, pass]
            if intent == pass:
              remove figure
    choices:
      intent:
        prompt:
          en: Does your {figure.kind} take part in {figure.place}?
          de: "{figure.place}: Nimmt dein {figure.kind} teil?"
    log:
      figure.owner chooses:
        - if: intent == pass
          en: "{chooser} passes, and takes {figure} out of {box}"
          de: "{chooser} passt und nimmt {figure} aus dem Feld {box}"
        - en: "{chooser} takes part with {figure}"
          de: "{chooser} nimmt mit {figure} teil"
      remove figure: ""

  soldier_limit:
    name: {en: Limit on soldiers, de: Begrenzte Soldaten}
    text:
      en: A player has at most {most soldier}, whichever rule gives them, and may swap one only when all are in use.
      de: Ein Spieler hat höchstens {most} Soldaten, gleich woher, und darf einen nur tauschen, wenn alle im Einsatz sind.
    source: house-rule
    numbers: {most: 10}
    changes:
      limit:
        value: soldiers gained
        to: min(value, spare_soldiers(player))
        last: yes
    conditions:
      all_in_use:
        at: swap
        require: figure.kind != soldier or spare_soldiers(player) == 0
        reason:
          en: A soldier may be swapped only when all {most} are in use.
          de: Ein Soldat darf nur getauscht werden, wenn alle {most} im Einsatz sind.
      one_to_train:
        at: training.kind
        require: kind != soldier or spare_soldiers(player) > 0
        reason:
          en: All your soldiers are in use.
          de: Alle deine Soldaten sind im Einsatz.

# Capital Building, Discovery, Warfare and the training space can be declined in the base game.
boxes:
  colonist_dock: {choices: {region: {optional: yes}}}
  trade_goods: {choices: {good: {optional: yes}}}

values:
  spare_soldiers:
    name: {en: Spare soldiers, de: Soldaten im Vorrat}
    text:
      en: A soldier is in use while it is in hand, in a box or in a region.
      de: Ein Soldat ist im Einsatz, solange er auf der Hand, in einem Ereignisfeld oder in einer Region ist.
    source: assumption
    takes: player
    is: |
      max(0, soldier_limit.most
        - count(soldiers of player in hand) - count(soldiers of player in boxes) - count(soldiers of player in regions))

words:
  take_part:
    name: {en: take part, de: teilnehmen}
    text: {en: The figure acts as usual., de: Die Figur wirkt wie gewohnt.}
    source: house-rule
  pass:
    name: {en: pass, de: passen}
    text: {en: The figure goes back to the supply., de: Die Figur geht in den Vorrat zurück.}
    source: house-rule
