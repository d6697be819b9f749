# yaml-language-server: $schema=../../schemas/variant.schema.json
# `aoe3 worth` lays this over gift.yaml, so that the player gives up what a real buyer would.
name: {en: Purchase, de: Kauf}
description:
  en: A player pays for the gift with a figure and with money.
  de: Ein Spieler bezahlt das Geschenk mit einer Figur und mit Geld.

markers:
  # The lab sets these: the building for which a figure is due, and whether its price or all money is due too.
  lab_buys: {name: {en: buys, de: kauft}, of: player, holds: building}
  lab_owes_price: {name: {en: owes the price, de: schuldet den Preis}, of: player, starts: no}
  lab_owes_all: {name: {en: owes all money, de: schuldet alles Geld}, of: player, starts: no}
  lab_debt: {name: {en: debt, de: Schulden}, of: player, starts: 0}
  lab_age_bought: {name: {en: age of the purchase, de: Zeitalter des Kaufs}, of: player, starts: 0}
  # The lab reads this.
  lab_paid_in_time: {name: {en: paid in time, de: rechtzeitig bezahlt}, of: player, starts: no}

rules:
  lab_purchase:
    name: {en: Paying for the gift, de: Bezahlen des Geschenks}
    text:
      en: When its age begins, the player gives up a colonist and pays. What they lack, they pay as soon as they can.
      de: Zu Beginn seines Zeitalters gibt der Spieler einen Kolonisten ab und zahlt. Was fehlt, zahlt er baldmöglichst.
    source: house-rule
    when:
      before placement: |
        for player in players where player.lab_buys != nothing:
          let building = player.lab_buys
          if building.age == current_age:
            set player.lab_buys to nothing
            set player.lab_age_bought to current_age.number
            if any(colonists of player in hand):
              remove first(colonists of player in hand)
            if player.lab_owes_price:
              set player.lab_debt to max(0, list_price(building))
        lab_collect
      before capital_building: |
        lab_collect
        for player in players where player.lab_age_bought == current_age.number and player.lab_debt == 0:
          set player.lab_paid_in_time to yes

procedures:
  lab_collect:
    name: {en: Collecting the debt, de: Eintreiben der Schulden}
    text:
      en: The player pays as much of the debt as they can.
      de: Der Spieler zahlt von den Schulden, so viel er kann.
    source: house-rule
    do: |
      for player in players where player.lab_debt > 0:
        let part = min(player.lab_debt, max(0, player.money))
        player pays $part
        decrease player.lab_debt by part
      for player in players where player.lab_owes_all and player.lab_age_bought == current_age.number:
        player pays $max(0, player.money)
