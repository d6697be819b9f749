"""Typed objects around the cells, which the doors `game`, `history` and `inspect` hand out."""
