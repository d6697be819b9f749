# yaml-language-server: $schema=../schemas/rules.schema.json
# The colours, and what a player can have.

players:
  red:
    name: {en: Red, de: Rot}
    text: &colour_text
      en: One player takes this colour; all they hold is public, and nothing is traded.
      de: Eine Person spielt diese Farbe; ihr Besitz liegt offen, und gehandelt wird nicht.
    source: rulebook
    order: 1
  blue: {name: {en: Blue, de: Blau}, text: *colour_text, source: rulebook, order: 2}
  yellow: {name: {en: Yellow, de: Gelb}, text: *colour_text, source: rulebook, order: 3}
  green: {name: {en: Green, de: Grün}, text: *colour_text, source: rulebook, order: 4}
  orange: {name: {en: Orange, de: Orange}, text: *colour_text, source: rulebook, order: 5}

resources:
  money:
    name: {en: money, de: Geld}
    plural: {en: money, de: Geld}
    also_called: [dollar, dollars]
    text:
      en: Money pays for buildings, training and war.
      de: Geld bezahlt Gebäude, Ausbildung und Krieg.
    source: short-rules
    order: 1
    symbol: $
  vp:
    name: {en: VP, de: SP}
    plural: {en: VP, de: SP}
    also_called: [victory point, victory points, Siegpunkt, Siegpunkte, Siegpunkten]
    text:
      en: The player with the most victory points wins.
      de: Wer die meisten Siegpunkte hat, gewinnt.
    source: short-rules
    order: 2
    can_be_negative: yes
  ships:
    name: {en: ship, de: Schiff}
    plural: {en: ships, de: Schiffe}
    also_called: Schiffen
    text:
      en: In a set of goods, a ship stands for any good.
      de: In einem Warensatz ersetzt ein Schiff eine beliebige Ware.
    source: short-rules
    order: 3
