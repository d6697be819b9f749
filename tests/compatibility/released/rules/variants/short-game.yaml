# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Short game, de: Kurzes Spiel}
description:
  en: "A house rule: six rounds, two to an age."
  de: "Eine Hausregel: sechs Runden, zwei je Zeitalter."

ages:
  age_1: {source: house-rule, numbers: {rounds: 2}}
  age_2: {source: house-rule, numbers: {rounds: 2}}
