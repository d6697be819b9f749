"""The effect language: its grammar, its syntax tree, and the checker for names and types. Private."""
