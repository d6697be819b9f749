"""Calls plugins' hooks while a game is played."""
