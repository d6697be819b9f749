# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Objectives, de: Aufträge}
description:
  en: Each player keeps one of two secret objectives, which is shown and scored at the end.
  de: Jeder Spieler behält einen von zwei geheimen Aufträgen, der am Ende gezeigt und gewertet wird.

tile_kinds:
  objective:
    name: {en: objective, de: Auftrag}
    plural: {de: Aufträge}
    text:
      en: >
        After set-up each player draws {dealt} objectives in secret, keeps one and puts the rest back unseen.
        It is shown and scored just before Final Scoring.
      de: >
        Nach dem Aufbau zieht jeder geheim {dealt} Aufträge, behält einen und legt den Rest verdeckt zurück.
        Er wird direkt vor der Schlusswertung gezeigt und gewertet.
    source: house-rule
    numbers: {dealt: 2, vp: 8}  # an objective may give its own `vp`
    when:
      after set_up: |
        for player in players:
          draw dealt from objective_deck to player.objectives
        for player in players:
          player chooses objective from player.objectives
          move player.objectives - objective from player.objectives to objective_deck
        shuffle objective_deck
      before final_scoring: |
        for player in players:
          reveal player.objectives to players
          for objective in player.objectives:
            player gains points(objective, player) VP for objective
    choices:
      objective:
        prompt: {en: "Which objective do you keep?", de: "Welchen Auftrag behältst du?"}
        missing: {en: You have not drawn that objective., de: Diesen Auftrag hast du nicht gezogen.}
    log:
      reveal: ""
      for objective:
        en: "{player} shows the objective {player.objectives}"
        de: "{player} zeigt den Auftrag {player.objectives}"
      player chooses: {en: "{player} keeps the objective {objective}", de: "{player} behält den Auftrag {objective}"}

    tiles:
      admiral:
        name: {en: Admiral, de: Admiral}
        text:
          en: "{vp} VP if you have at least {needed ship}."
          de: "{vp} SP, wenn du mindestens {needed} Schiffe hast."
        source: house-rule
        numbers: {needed: 3}
        points: vp if owner.ships >= needed else 0

      architect:
        name: {en: Architect, de: Architekt}
        text:
          en: "{vp} VP if you have at least {needed} buildings."
          de: "{vp} SP, wenn du mindestens {needed} Gebäude hast."
        source: house-rule
        numbers: {needed: 5}
        points: vp if count(owner.buildings) >= needed else 0

      banker:
        name: {en: Banker, de: Bankier}
        text:
          en: "{vp} VP if you have at least ${needed}."
          de: "{vp} SP, wenn du mindestens ${needed} hast."
        source: house-rule
        numbers: {needed: 40}
        points: vp if owner.money >= needed else 0

      bishop:
        name: {en: Bishop, de: Bischof}
        text:
          en: "{vp} VP if you have at least {needed missionary} in regions."
          de: "{vp} SP, wenn du mindestens {needed} Missionare in Regionen hast."
        source: house-rule
        numbers: {needed: 4}
        points: vp if count(missionaries of owner in regions) >= needed else 0

      collector:
        name: {en: Collector, de: Sammler}
        text:
          en: "{vp} VP if you have at least {needed} kinds of good."
          de: "{vp} SP, wenn du mindestens {needed} Warensorten hast."
        source: house-rule
        numbers: {needed: 6}
        points: vp if count(distinct(owner.goods)) >= needed else 0

      general:
        name: {en: General, de: General}
        text:
          en: "{vp} VP if you have at least {needed soldier} in regions."
          de: "{vp} SP, wenn du mindestens {needed} Soldaten in Regionen hast."
        source: house-rule
        numbers: {needed: 4}
        points: vp if count(soldiers of owner in regions) >= needed else 0

      governor:
        name: {en: Governor, de: Gouverneur}
        text:
          en: "{vp} VP if you have at least {needed} figures in one region."
          de: "{vp} SP, wenn du mindestens {needed} Figuren in einer Region hast."
        source: house-rule
        numbers: {needed: 7}
        points: vp if max(count(figures of owner in region) for region in regions) >= needed else 0

      monopolist:
        name: {en: Monopolist, de: Monopolist}
        text:
          en: "{vp} VP if you have at least {needed} goods of one kind."
          de: "{vp} SP, wenn du mindestens {needed} Waren einer Sorte hast."
        source: house-rule
        numbers: {needed: 4}
        points: vp if max(count(owner.goods where it == good) for good in goods) >= needed else 0

      pathfinder:
        name: {en: Pathfinder, de: Wegbereiter}
        text:
          en: "{vp} VP if you have made at least {needed} discoveries."
          de: "{vp} SP, wenn du mindestens {needed} Entdeckungen gemacht hast."
        source: house-rule
        numbers: {needed: 4}
        points: vp if count(owner.counters + owner.cards) >= needed else 0

      planter:
        name: {en: Planter, de: Pflanzer}
        text:
          en: "{vp} VP if you have at least {needed colonist} in regions."
          de: "{vp} SP, wenn du mindestens {needed} Kolonisten in Regionen hast."
        source: house-rule
        numbers: {needed: 14}
        points: vp if count(colonists of owner in regions) >= needed else 0

      viceroy:
        name: {en: Viceroy, de: Vizekönig}
        text:
          en: "{vp} VP if you have figures in at least {needed} regions."
          de: "{vp} SP, wenn du Figuren in mindestens {needed} Regionen hast."
        source: house-rule
        numbers: {needed: 6}
        points: vp if count(regions where any(figures of owner in it)) >= needed else 0

      wholesaler:
        name: {en: Wholesaler, de: Großhändler}
        text:
          en: "{vp} VP if your sets paid at least ${needed} in the last Income."
          de: "{vp} SP, wenn deine Sätze im letzten Einkommen mindestens ${needed} brachten."
        source: house-rule
        numbers: {needed: 15}
        points: vp if owner.last_income >= needed else 0

piles:
  objective_deck:
    name: {en: objective deck, de: Auftragsstapel}
    text:
      en: The objectives that nobody holds lie face down.
      de: Die Aufträge, die niemand hat, liegen verdeckt.
    source: house-rule
    holds: objective
    face_down: yes
    starts_full: yes
  objectives:
    name: {en: objective, de: Auftrag}
    text:
      en: Only its holder knows an objective until the game ends.
      de: Bis zum Spielende kennt nur sein Besitzer einen Auftrag.
    source: house-rule
    holds: objective
    of: player
    secret: yes
    display: {amount: "points(it, holder)", unit: vp}
