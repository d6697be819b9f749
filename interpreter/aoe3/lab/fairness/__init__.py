"""Whether a tile is fair: games in which a player is handed it, and the verdict beside its peers."""
