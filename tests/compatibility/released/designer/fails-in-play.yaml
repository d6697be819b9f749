rules:
  levy:
    name: Levy
    when:
      after income: first(players) pays $1000
