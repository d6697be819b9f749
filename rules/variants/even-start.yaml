# yaml-language-server: $schema=../../schemas/variant.schema.json
# docs/study-even-start.md says how the three numbers were found.
name: {en: Even start, de: Gleicher Start}
description:
  en: "A house rule: later positions start with goods and colonists, so that four players have about the same chances."
  de: "Eine Hausregel: Spätere Plätze beginnen mit Waren und Kolonisten, damit vier Spieler etwa gleiche Chancen haben."
excludes: [start-auction, tournament]

rules:
  late_start:
    name: {en: Late start, de: Später Start}
    text:
      en: >-
        The second player draws {second_goods} good from the supply.
        Each later one draws {later_goods}, and starts with {later_colonists colonist} more.
      de: >-
        Der zweite Spieler zieht {second_goods} Ware aus dem Vorrat.
        Jeder weitere zieht {later_goods} und beginnt mit {later_colonists colonist} mehr.
    source: house-rule
    numbers: {second_goods: 1, later_goods: 2, later_colonists: 1}
    when:
      after set_up: |
        let ahead = 0
        for player in players:
          if ahead == 1:
            draw second_goods from goods_supply to player.goods
          else if ahead > 1:
            draw later_goods from goods_supply to player.goods
            player gains later_colonists colonists
          increase ahead by 1
