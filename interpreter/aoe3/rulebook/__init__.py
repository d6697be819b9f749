"""The rules as people read them: one rule, what a variant changes, and the whole rulebook."""
