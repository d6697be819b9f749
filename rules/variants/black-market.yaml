# yaml-language-server: $schema=../../schemas/variant.schema.json
name: {en: Black market, de: Schwarzmarkt}
description:
  en: Once a round, a player may sell a good.
  de: Einmal je Runde darf ein Spieler eine Ware verkaufen.

actions:
  black_market:
    name: {en: Black market, de: Schwarzmarkt}
    verb: {en: sell, de: verkaufe}
    text:
      en: Once a round, at their turn to place, a player may sell a good to the supply for ${price}.
      de: Einmal je Runde darf ein Spieler, der am Einsetzen ist, eine Ware für ${price} an den Vorrat verkaufen.
    source: house-rule
    numbers: {price: 4}
    offered_at: placement
    takes: good
    from: player.goods
    conditions:
      once_a_round:
        require: not player.has_sold
        reason:
          en: A player may sell only once a round, and {player} has sold already.
          de: Verkauft wird nur einmal je Runde, und {player} hat schon verkauft.
    do: |
      move good from player.goods to goods_supply
      player gains $price
      set player.has_sold to yes
    log:
      move good:
        en: "{player} sells {good} on the black market"
        de: "{player} verkauft {good} auf dem Schwarzmarkt"
      set player.has_sold: ""

markers:
  has_sold:
    name: {en: sold this round, de: in dieser Runde verkauft}
    text:
      en: A sale on the black market is noted until the round ends.
      de: Ein Verkauf auf dem Schwarzmarkt wird bis zum Ende der Runde vermerkt.
    source: house-rule
    of: player
    starts: no
    when:
      before next_round: |
        for player in players:
          set player.has_sold to no
    log:
      set player.has_sold: ""
