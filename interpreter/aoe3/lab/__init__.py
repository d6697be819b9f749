"""The balance lab: many games, their statistics, and reports of them."""
