# yaml-language-server: $schema=../schemas/rules.schema.json
# The 46 trade goods, and the piles that they pass through.

tile_kinds:
  goods:
    name: {en: good, de: Ware}
    plural: {de: Waren}
    text:
      en: Goods are collected in sets, which pay in Income.
      de: Waren werden in Sätzen gesammelt, die Einkommen bringen.
    source: short-rules

goods:
  silver:
    name: {en: silver, de: Silber}
    text: &good_text
      en: This trade good earns income as part of a set.
      de: Diese Handelsware bringt als Teil eines Satzes Einkommen.
    source: rulebook
    order: 1
    copies: 6
  sugar: {name: {en: sugar, de: Zucker}, text: *good_text, source: rulebook, order: 2, copies: 6}
  gold: {name: {en: gold, de: Gold}, text: *good_text, source: rulebook, order: 3, copies: 5}
  tobacco: {name: {en: tobacco, de: Tabak}, text: *good_text, source: rulebook, order: 4, copies: 5}
  fur: {name: {en: fur, de: Pelz}, plural: {de: Pelze}, text: *good_text, source: rulebook, order: 5, copies: 4}
  coffee: {name: {en: coffee, de: Kaffee}, text: *good_text, source: rulebook, order: 6, copies: 4}
  indigo: {name: {en: indigo, de: Indigo}, text: *good_text, source: rulebook, order: 7, copies: 4}
  cattle: {name: {en: cattle, de: Vieh}, text: *good_text, source: rulebook, order: 8, copies: 3}
  cocoa: {name: {en: cocoa, de: Kakao}, text: *good_text, source: rulebook, order: 9, copies: 3}
  fish: {name: {en: fish, de: Fisch}, plural: {de: Fische}, text: *good_text, source: rulebook, order: 10, copies: 3}
  rice: {name: {en: rice, de: Reis}, text: *good_text, source: rulebook, order: 11, copies: 3}

piles:
  goods_supply:
    name: {en: supply of goods, de: Warenvorrat}
    text:
      en: The goods that are not in play lie face down.
      de: Die Waren, die nicht im Spiel sind, liegen verdeckt.
    source: short-rules
    holds: goods
    face_down: yes
    starts_full: yes
  goods_offer:
    name: {en: goods on offer, de: Warenauslage}
    text:
      en: These goods can be taken in Trade Goods.
      de: Diese Waren sind im Feld Handelswaren zu haben.
    source: short-rules
    holds: goods
  goods:
    name: {en: goods, de: Waren}
    text:
      en: A player keeps their goods for the whole game.
      de: Ein Spieler behält seine Waren das ganze Spiel über.
    source: short-rules
    holds: goods
    of: player
