"""Packs a variant, from its files or from a saved game, into a bundle."""
