"""The `aoe3` command: one thin module for each group of commands. Private."""
