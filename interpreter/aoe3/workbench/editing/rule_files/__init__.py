"""Help in rule files."""
