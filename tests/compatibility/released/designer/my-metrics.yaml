metrics:
  arrivals: {name: Arrivals, counts: arrival}
  largest_fleet: {name: Largest fleet, is: max(player.ships for player in players)}
