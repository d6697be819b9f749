"""Tiles as cards: what is on them, how they are laid out, and the PDF and pictures made of them."""
