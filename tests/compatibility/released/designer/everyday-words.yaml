name: everyday-words
description: Uses, as ids and variables, words that a later release might want for itself.
settings:
  audience: 2
  optional: yes
resources:
  secret: {name: secret, plural: secrets}
markers:
  acts: {name: Acts, of: player, starts: 0}
  hidden: {name: Hidden, starts: 1}
words:
  secretly: {name: secretly}
  openly: {name: openly}
values:
  reversed: {name: Reversed, takes: number, is: 10 - number}
  sorted: {name: Sorted, takes: player, is: player.secret + hidden}
events:
  event: {name: Event, takes: player}
  gained: {name: Gained, takes: "player, amount as number"}
  paid: {name: Paid, takes: player}
  lost: {name: Lost, takes: player}
  drawn: {name: Drawn, takes: player}
procedures:
  narrate:
    name: Narrate
    takes: nation as player, tile as number
    do: |
      let price = reversed(tile)
      let each = 1
      let off = 2
      let switch = price - off
      nation gains $switch
      increase nation.acts by each
      announce gained(nation, switch)
buildings:
  nation:
    name: Nation
    age: 1
    copies: 2
    numbers: {price: 3}
    points: price + owner.acts
    changes: {price: "max(0, value - 1)"}
  objective: {name: Objective, age: 2, points: sorted(owner)}
phases:
  simultaneously:
    name: Council
    after: income
    resolve: |
      for everyone in players:
        everyone chooses privately from [secretly, openly]
        if privately == secretly and optional:
          everyone gains audience secret
          announce event(everyone)
        else:
          narrate(everyone, 4)
rules:
  tile_kinds:
    name: Hearsay
    when:
      event: |
        announce paid(player)
        announce lost(player)
        announce drawn(player)
      gained: player gains amount VP
      paid: player gains 1 VP
      lost: player gains $1
      drawn: increase hidden by 1
