# yaml-language-server: $schema=../schemas/rules.schema.json
# Ways of playing, for `--bot` and the table (see docs/bots.md). The triggers under `when` are a taste: they act only
# in the games from which the bot learns. It then plays by the true rules.
# The shipped styles have learnt already. After a change here, run `aoe3 tune rules/weights/ID.json --bot ID`.

styles:
  colonizer:
    text: Sends all the figures that it can through the Colonist Dock, and likes the Cathedral for its converts.
    when:
      placed: |
        if spot == colonist_dock:
          figure.owner gains 8 VP
      bought: |
        if building == cathedral:
          buyer gains 25 VP
  trader:
    text: Collects goods and ships.
    when:
      good gained: player gains 6 VP
      ships gained: player gains 6 * amount VP
  explorer:
    text: Sends out one expedition after another.
    when:
      placed: |
        if spot == discovery:
          figure.owner gains 4 VP
      after reward: player gains 12 VP
  architect:
    text: Buys every building that it can afford, whatever it does.
    when:
      placed: |
        if spot == capital_building:
          figure.owner gains 3 VP
      bought: buyer gains 14 VP
  warlord:
    text: Raises soldiers, likes the Stable for moving them, fights battles and declares wars.
    when:
      soldier gained: player gains 5 VP
      placed: |
        if spot == warfare:
          figure.owner gains 5 VP
      after fight: attacker gains 4 VP
      after start_war: attacker gains 30 VP
      bought: |
        if building == stable:
          buyer gains 25 VP
