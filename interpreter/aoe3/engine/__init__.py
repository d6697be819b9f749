"""Plays checked rules. Other folders come in only by `game`, `history` and `inspect`."""
