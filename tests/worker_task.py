"""A task for another process, which can import this module by name but not a test's."""

from support import random_game


def final_position(rules):
    return random_game(rules).position
