"""A rules-as-data engine for the board game Age of Empires III: The Age of Discovery.

The names in `__all__` are the public API, which docs/python-api.md describes. All subpackages are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from aoe3.bots.protocol import Bot
    from aoe3.engine.decision import Decision, IllegalChoice, Option
    from aoe3.engine.game import View
    from aoe3.engine.ledger import LedgerLine, Move
    from aoe3.engine.rules import Rules, load_rules
    from aoe3.language.faults import Fault, RulesError
    from aoe3.records.game import Game
    from aoe3.ruleset.hookspecs import Ask, Effect, Function, Table, hookimpl
    from aoe3.scenarios.custom import Step

__all__ = [
    "Ask",
    "Bot",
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
    "Step",
    "Table",
    "View",
    "hookimpl",
    "load_rules",
]

# Imported only when first used, so that `aoe3 --help` starts at once.
_HOMES = {
    "bots.protocol": ("Bot",),
    "engine.decision": ("Decision", "IllegalChoice", "Option"),
    "engine.game": ("View",),
    "engine.ledger": ("LedgerLine", "Move"),
    "engine.rules": ("Rules", "load_rules"),
    "language.faults": ("Fault", "RulesError"),
    "records.game": ("Game",),
    "ruleset.hookspecs": ("Ask", "Effect", "Function", "Table", "hookimpl"),
    "scenarios.custom": ("Step",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"aoe3.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module 'aoe3' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
