"""Saved games and their replay. Private, but for the `Game` that the package exports."""
