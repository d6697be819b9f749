"""Lowers checked rules to instructions and plays them. Private; `machine.py` explains how it works."""
