"""Turns checked rules into closures for the machine."""
