# yaml-language-server: $schema=../schemas/rules.schema.json
# What goods and ships pay each round.

phases:
  income:
    name: {en: Income, de: Einkommen}
    text:
      en: Each player is paid for their goods and ships, and spends none of them.
      de: Jeder Spieler erhält Geld für seine Waren und Schiffe und gibt nichts davon ab.
    source: short-rules
    resolve: |
      for player in players:
        resolve income_sets(player)
        announce income_paid(player)

tables:
  income_sets:
    name: {en: Sets, de: Warensätze}
    text:
      en: Tiles are grouped in the way that pays most, each in one set at most, with at most {jokers ship} in a set.
      de: Waren und Schiffe werden so gruppiert, dass sie am meisten bringen, jedes Stück nur einmal und höchstens {jokers ship} je Satz.
    source: short-rules
    # A row may give these too. `jokers` is the most ships in one set; `different` wants no two goods alike.
    numbers: {jokers: 1, alike: no, different: no}
    rows:
      any_three:
        name: {en: any 3, de: 3 beliebige}
        text: {en: "Any {size} goods pay ${payment}.", de: "{size} beliebige Waren bringen ${payment}."}
        source: short-rules
        order: 1
        numbers: {size: 3, payment: 1}
      three_alike:
        name: {en: 3 alike, de: 3 gleiche}
        text: &alike_text {en: "{size} goods of one kind pay ${payment}.", de: "{size} gleiche Waren bringen ${payment}."}
        source: short-rules
        order: 2
        numbers: {size: 3, alike: yes, payment: 3}
      four_alike:
        name: {en: 4 alike, de: 4 gleiche}
        text: *alike_text
        source: short-rules
        order: 3
        numbers: {size: 4, alike: yes, payment: 6}
    takes: player
    resolve: |
      let total = 0
      for each_set in sets(player):
        player gains $each_set.payment for each_set.row
        increase total by each_set.payment
      set player.last_income to total

values:
  sets:
    name: {en: A player's sets, de: Sätze eines Spielers}
    text:
      en: Goods and ships are grouped afresh each time, a ship standing for any good.
      de: Waren und Schiffe werden jedes Mal neu gruppiert, wobei ein Schiff jede Ware ersetzt.
    source: short-rules
    takes: player
    is: best_sets(player.goods, player.ships, income_sets)

markers:
  last_income:
    name: {en: income from sets, de: Einkommen aus Sätzen}
    text:
      en: What a player's sets paid in the latest Income is noted for Final Scoring.
      de: Was die Sätze eines Spielers zuletzt einbrachten, wird für die Schlusswertung notiert.
    source: short-rules
    of: player

events:
  income_paid:
    name: {en: Income paid, de: Einkommen gezahlt}
    text:
      en: In Income, a player has been paid for their sets.
      de: Ein Spieler hat das Einkommen für seine Sätze erhalten.
    source: short-rules
    takes: player
