# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Safe harbour, de: Sicherer Hafen}
description:
  en: "A house rule: a failed counter stays face up, and one of the party comes home."
  de: "Eine Hausregel: Ein Plättchen bleibt nach dem Scheitern offen, und einer der Gruppe kehrt heim."

# A counter cannot both stay face up and be seen by the explorer alone.
excludes: tournament

procedures:
  explore_region:
    text:
      en: The counter is shown, and stays face up if the party is worth less than its natives.
      de: Das Plättchen wird gezeigt und bleibt offen, wenn die Gruppe weniger zählt als seine Eingeborenen.
  expedition:
    text:
      en: The party leaves for an undiscovered region, or for a card once there is none, and goes back to the supply.
      de: Die Gruppe bricht zu einer unentdeckten Region auf, sonst zu einer Karte, und geht in den Vorrat zurück.

rules:
  safe_harbour:
    name: {en: Safe harbour, de: Sicherer Hafen}
    text:
      en: After a failed expedition, one figure of the owner's choice returns to Discovery.
      de: Nach einer gescheiterten Expedition kehrt eine Figur nach Wahl des Besitzers in die Entdeckung zurück.
    source: house-rule
    details:
      cards:
        source: assumption
        text:
          en: A figure also returns from a failed card.
          de: Auch nach einer gescheiterten Karte kehrt eine Figur zurück.
    when:
      expedition_failed: |
        player chooses survivor from party
        add a survivor.kind of player to discovery
    choices:
      survivor:
        prompt: {en: "Who comes home?", de: "Wer kehrt heim?"}
        missing: {en: That figure was not in the party., de: Diese Figur war nicht dabei.}
