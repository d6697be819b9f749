"""Players that are programs, and how they learn. What they know of the game is in rules/advice.yaml."""
