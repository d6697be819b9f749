"""A rules-as-data engine for the board game Age of Empires III: The Age of Discovery.

The names in `__all__` are the public API, which docs/python-api.md describes. All subpackages are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aoe3.engine.decision import Decision, IllegalChoice, Option
    from aoe3.engine.game import Game, View
    from aoe3.engine.ledger import LedgerLine, Move
    from aoe3.engine.rules import Rules, load_rules
    from aoe3.language.faults import Fault, RulesError
    from aoe3.ruleset.hookspecs import Ask, Effect, Function, Table, hookimpl

__all__ = [
    "Ask",
    "Decision",
    "Effect",
    "Fault",
    "Function",
    "Game",
    "IllegalChoice",
    "LedgerLine",
    "Move",
    "Option",
    "Rules",
    "RulesError",
    "Table",
    "View",
    "hookimpl",
    "load_rules",
]

# Searched in this order, and imported only when needed, so that `aoe3 --help` starts at once.
_HOMES = (
    "language.faults",
    "ruleset.hookspecs",
    "engine.rules",
    "engine.decision",
    "engine.ledger",
    "engine.game",
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if found := vars(import_module(f"aoe3.{home}")).get(name):
                globals()[name] = found
                return found
    raise AttributeError(f"module 'aoe3' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
