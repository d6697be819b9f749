# yaml-language-server: $schema=../schemas/rules.schema.json
# What the balance reports count in each game, beside wins, VP, boxes and buildings.
# `counts` names a rule whose uses are counted. `is` is a formula, worked out when the game is over.

metrics:
  single_battles:
    name: {en: Single battles, de: Einzelne Schlachten}
    text:
      en: These are the battles that were not part of a war.
      de: Das sind die Schlachten, die zu keinem Krieg gehörten.
    source: house-rule
    order: 1
    counts: start_battle
  wars:
    name: {en: Wars, de: Kriege}
    text:
      en: A war counts once, however many fronts it has.
      de: Ein Krieg zählt einmal, gleich wie viele Fronten er hat.
    source: house-rule
    order: 2
    counts: start_war
  expeditions:
    name: {en: Expeditions, de: Expeditionen}
    text:
      en: Every party that set out counts, whether it succeeded or not.
      de: Jede Gruppe, die aufbrach, zählt, ob mit Erfolg oder ohne.
    source: house-rule
    order: 3
    counts: expedition
  failed_expeditions:
    name: {en: Failed expeditions, de: Gescheiterte Expeditionen}
    text:
      en: These are the parties that were too weak.
      de: Das sind die Gruppen, die zu schwach waren.
    source: house-rule
    order: 4
    counts: expedition_failed
  discovered_regions:
    name: {en: Regions discovered by the end, de: Am Ende entdeckte Regionen}
    text:
      en: A region that is discovered from the start counts too.
      de: Eine Region, die von Anfang an entdeckt ist, zählt mit.
    source: house-rule
    order: 5
    is: count(regions where it.discovered)
  money_left:
    name: {en: Money left on the table, de: Übriges Geld am Tisch}
    text:
      en: This is the money that all players together still have at the end.
      de: Das ist das Geld, das alle Spieler zusammen am Ende noch haben.
    source: house-rule
    order: 6
    is: sum(player.money for player in players)
