# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Ships pile up, de: Schiffe sammeln sich}
description:
  en: "A house rule: unclaimed ships stay, and the winner takes them all."
  de: "Eine Hausregel: Übrige Schiffe bleiben liegen, und der Gewinner nimmt alle."

procedures:
  offer_ship:
    text:
      en: The new ship joins any that are unclaimed, and the winner takes them all.
      de: Das neue Schiff kommt zu den übrigen, und der Gewinner nimmt alle.
    source: house-rule
    do: increase ships_waiting by ships
    log:
      increase:
        en: "Merchant Shipping now holds {ships_waiting + ships ships}"
        de: "Die Handelsschifffahrt hat jetzt {ships_waiting + ships ships}"
