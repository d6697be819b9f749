# yaml-language-server: $schema=../../schemas/variant.schema.json
# `aoe3 worth` lays this over the rules, and puts an extra copy of one building into one player's `gift`.
name: {en: Gift, de: Geschenk}
description:
  en: A player gets a building for nothing, at the first moment at which it could be bought.
  de: Ein Spieler erhält ein Gebäude umsonst, sobald es frühestens zu kaufen wäre.

piles:
  gift:
    name: {en: gift, de: Geschenk}
    text:
      en: The building waits here until its age begins.
      de: Hier wartet das Gebäude, bis sein Zeitalter beginnt.
    source: house-rule
    holds: buildings
    of: player

rules:
  hand_over_gift:
    name: {en: Handing over the gift, de: Übergabe des Geschenks}
    text:
      en: After the first Capital Building of its age, the gift acts as if it had been bought.
      de: Nach dem ersten Gebäudekauf seines Zeitalters wirkt das Geschenk, als wäre es gekauft.
    source: house-rule
    when:
      after capital_building: |
        for player in players:
          for building in player.gift where building.age == current_age:
            move building from player.gift to player.buildings
            announce bought(building, player)
