# Two cards each, of which one is kept. Each player also names a number that stays secret for the whole game.
piles:
  dealt: {name: dealt cards, holds: cards, of: player, secret: yes}
  kept: {name: kept card, holds: cards, of: player, secret: yes}
  discarded: {name: discarded cards, holds: cards, face_down: yes}
markers:
  lucky_number: {name: lucky number, of: player, secret: yes}
rules:
  secret_cards:
    name: Secret Cards
    when:
      after set_up: |
        for player in players:
          draw 2 from card_deck to player.dealt
        for player in players:
          player chooses card from player.dealt
          player secretly chooses number from range(1, 9)
          move card from player.dealt to player.kept
          move player.dealt to discarded
          set player.lucky_number to number + card.natives
