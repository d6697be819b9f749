"""How bots learn their weights: practice games, the step that learns from them, and the budget for both."""
