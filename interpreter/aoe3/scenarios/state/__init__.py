"""The game of one scenario, and the parts of its position that steps set and check."""
