"""From files to checked rules: read, validate, lay variants over the base, gather plugins. Private."""
