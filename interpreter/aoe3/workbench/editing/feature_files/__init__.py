"""Help in scenarios."""
