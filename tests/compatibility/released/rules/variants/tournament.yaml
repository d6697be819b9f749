# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Tournament, de: Turnier}
description:
  en: The rules of the World Boardgaming Championships of 2008, with a doubled seat bonus and private failures.
  de: Die Regeln der World Boardgaming Championships 2008, mit doppeltem Startbonus und geheimen Fehlschlägen.

settings:
  seat_bonus: 2

values:
  witnesses:
    text:
      en: Only the explorer sees the counter of a failed expedition.
      de: Nur der Entdecker sieht das Plättchen einer gescheiterten Expedition.
    source: house-rule
    is: "[explorer]"
