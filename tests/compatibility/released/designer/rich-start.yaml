name: rich-start
description: More money, a new monument, no Factory.
settings:
  starting_money: 20
buildings:
  navy: {numbers: {per_ship: 3}}
  monument: {name: Monument, age: 1, copies: 2, points: 6}
remove: [buildings.factory]
