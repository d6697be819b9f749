name: Frontier
description: One new thing of every kind, and not one display hint.
players:
  purple: {name: Purple}
resources:
  wood: {name: wood, plural: wood}
figures:
  ranger: {name: ranger}
goods:
  amber: {name: amber, copies: 3}
regions:
  greenland: {name: Greenland, good: amber, borders: [canada], markers: {discovered: yes}}
markers:
  felled: {name: trees felled}
  camps: {name: camps, of: region}
  visits: {name: visits, of: box}
piles:
  market: {name: market, holds: goods}
words:
  sell: {name: sell}
  keep: {name: keep}
rules:
  rangers:
    name: Rangers
    when:
      after set_up: |
        draw 2 from goods_supply to market
        set greenland.camps to 2
        for player in players:
          player gains a ranger
boxes:
  forest:
    name: Forest
    text: Each figure cuts {per_figure} wood.
    numbers: {per_figure: 2}
    spaces: 3
    before: initiative
    resolve: |
      for figure in this.figures:
        figure.owner gains per_figure wood
        increase felled by per_figure
        increase this.visits by 1
        figure.owner chooses use from [sell, keep]
        if use == sell:
          figure.owner pays 1 wood
          figure.owner gains $3
