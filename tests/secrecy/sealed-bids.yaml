# The winner's choice comes after the bids are shown, while the rule that asked for them is still running.
markers:
  tender: {name: tender, of: player, secret: yes}
words:
  cash: {name: cash}
  renown: {name: renown}
rules:
  tenders:
    name: Tenders
    when:
      before merchant_shipping: |
        let total = 0
        for player in players:
          player may secretly choose amount from range(1, min(5, player.money)):
            set player.tender to amount
            increase total by amount
          else:
            set player.tender to 0
        for player in players:
          reveal player.tender to players
          player pays $player.tender
        for player in players where player.tender == max(each.tender for each in players):
          player chooses prize from [cash, renown]
          if prize == cash:
            player gains $total
          else:
            player gains 1 VP
