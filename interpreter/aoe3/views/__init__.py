"""What one viewer sees of a game, as plain data. Only this folder decides what is hidden."""
