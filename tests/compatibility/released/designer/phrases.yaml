steps:
  broke:
    says: {en: "{player} is (broke|penniless)", de: "{player} ist pleite"}
    given: player loses $player.money
    then: player.money == 0
    shows: player.money
