# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Six players, de: Sechs Spieler}
description:
  en: The publisher's sixth colour joins the game.
  de: Die sechste Farbe des Verlags spielt mit.

players:
  black:
    name: {en: Black, de: Schwarz}
    text:
      en: A sixth player takes this colour, and the dock and the seat bonus grow as for any other.
      de: Eine sechste Person spielt diese Farbe; Dock und Startbonus wachsen wie gewohnt mit.
    source: assumption
    order: 6
