"""Gives each entry its name, and has every formula, effect and reference in the merged files checked."""
