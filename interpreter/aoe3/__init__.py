"""A rules-as-data engine for the board game Age of Empires III: The Age of Discovery.

The names in `__all__` are the public API, which docs/python-api.md describes. All subpackages are private.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aoe3.api import Game, View
    from aoe3.bots.protocol import Bot
    from aoe3.bots.registry import bot_names, make_bot
    from aoe3.common.faults import Fault, RulesError
    from aoe3.engine.game import Decision, IllegalChoice, Option, Rules, load_rules
    from aoe3.lab.api import compare, simulate, sweep, worth
    from aoe3.lab.fitting.fit_report import FitRow
    from aoe3.lab.options import LabOptions, OptionError
    from aoe3.lab.result import LabResult, TooFewGames
    from aoe3.lab.rows import ComparisonRow, SimulationRow, SweepRow, WorthRow
    from aoe3.lab.search_api import fit, strategies
    from aoe3.lab.strategies.strategy_report import StrategyRow
    from aoe3.ruleset.plugin_code.hookspecs import Ask, Effect, Function, Table, hookimpl
    from aoe3.scenarios.public_step import Step
    from aoe3.views.ledger import LedgerLine, Move
    from aoe3.views.why.findings import Reason

__all__ = [
    "Ask",
    "Bot",
    "ComparisonRow",
    "Decision",
    "Effect",
    "Fault",
    "FitRow",
    "Function",
    "Game",
    "IllegalChoice",
    "LabOptions",
    "LabResult",
    "LedgerLine",
    "Move",
    "Option",
    "OptionError",
    "Reason",
    "Rules",
    "RulesError",
    "SimulationRow",
    "Step",
    "StrategyRow",
    "SweepRow",
    "Table",
    "TooFewGames",
    "View",
    "WorthRow",
    "bot_names",
    "compare",
    "fit",
    "hookimpl",
    "load_rules",
    "make_bot",
    "simulate",
    "strategies",
    "sweep",
    "worth",
]

# Imported only when first used, so that `aoe3 --help` starts at once.
_HOMES = {
    "bots.protocol": ("Bot",),
    "api": ("Game", "View"),
    "engine.game": ("Decision", "IllegalChoice", "Option", "Rules", "load_rules"),
    "views.ledger": ("LedgerLine", "Move"),
    "views.why.findings": ("Reason",),
    "common.faults": ("Fault", "RulesError"),
    "ruleset.plugin_code.hookspecs": ("Ask", "Effect", "Function", "Table", "hookimpl"),
    "scenarios.public_step": ("Step",),
    "bots.registry": ("bot_names", "make_bot"),
    "lab.api": ("compare", "simulate", "sweep", "worth"),
    "lab.search_api": ("fit", "strategies"),
    "lab.fitting.fit_report": ("FitRow",),
    "lab.strategies.strategy_report": ("StrategyRow",),
    "lab.options": ("LabOptions", "OptionError"),
    "lab.result": ("LabResult", "TooFewGames"),
    "lab.rows": ("ComparisonRow", "SimulationRow", "SweepRow", "WorthRow"),
}


def __getattr__(name: str) -> object:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"aoe3.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module 'aoe3' has no attribute '{name}'")


def __dir__() -> list[str]:
    return __all__
