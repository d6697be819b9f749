phases:
  taxes:
    name: Taxes
    text: Each player loses ${per_building} for each of their buildings.
    numbers: {per_building: 1}
    after: income
    resolve: |
      for player in players:
        player loses $per_building * count(player.buildings)
rules:
  spoils:
    name: Spoils
    text: The attacker gains 1 VP for each battle.
    when:
      after fight: attacker gains 1 VP
