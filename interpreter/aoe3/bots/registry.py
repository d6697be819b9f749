"""The bots by name: the three built in, and those that plugins add."""

import random
from collections.abc import Callable, Mapping
from typing import Any

from aoe3.bots.protocol import Bot
from aoe3.bots.search import SearchBot
from aoe3.bots.standard import StandardBot
from aoe3.bots.tuning import adapted_weights
from aoe3.bots.weights import Weights
from aoe3.engine.decision import IllegalChoice, Option
from aoe3.engine.game import View
from aoe3.engine.rules import Rules, program_of
from aoe3.language.faults import fault, suggest
from aoe3.ruleset.plugins import Plugin

DEFAULT_BOT = "standard"
_HOOK = "aoe3_bots"


class RandomBot:
    """Takes each option with the same chance."""

    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)

    def choose(self, view: View) -> Option:
        assert view.decision is not None
        return self._chance.choice(view.decision.options)


class _PluginBot:
    """Turns whatever a plugin's bot gets wrong into a fault at the plugin's line."""

    def __init__(self, plugin: Plugin, name: str, make: Callable[..., Any], rules: Rules, seed: int) -> None:
        self._plugin, self._name = plugin, f"the bot `{name}`"
        self._bot = plugin.guard(self._name, make, rules, seed)
        if not callable(getattr(self._bot, "choose", None)):
            raise plugin.wrong_result(_HOOK, self._bot, "makers of bots, and a bot has a method choose(view)")

    def choose(self, view: View) -> Option | str:
        answer, decision = self._plugin.guard(self._name, self._bot.choose, view), view.decision
        assert decision is not None
        if not isinstance(answer, Option | str):
            problem = f"it returned {repr(answer)[:80]}"
        elif reason := decision.why_not(str(answer)):
            problem = str(IllegalChoice(str(answer), reason))
        else:
            return answer
        message = f"plugin `{self._plugin.name}`: {self._name} made no legal choice: {problem}"
        raise fault(self._plugin.location_of("choose"), message, "Return one of `view.decision.options`.")


_LEARNING: dict[str, Callable[[Rules, int, Weights], Bot]] = {"standard": StandardBot, "search": SearchBot}
_BUILT_IN = ("random", *_LEARNING)


def bot_names(rules: Rules) -> list[str]:
    return [*_BUILT_IN, *_offered(rules)]


def uses_weights(name: str) -> bool:
    return name in _LEARNING


def make_bot(name: str, rules: Rules, seed: int, weights: Weights | None = None) -> Bot:
    """A bot for one seat of one game. Raises `ValueError` for a name that is none of `bot_names`.

    Without `weights`, a bot that needs them first adapts to the rules, unless the cache has the result.
    """
    if name == "random":
        return RandomBot(seed)
    if name in _LEARNING:
        return _LEARNING[name](rules, seed, weights or adapted_weights(rules))
    offered = _offered(rules)
    if name not in offered:
        names = bot_names(rules)
        raise ValueError(f"there is no bot `{name}`. {suggest(name, names, 'The bots are: ' + ', '.join(names) + '.')}")
    plugin, make = offered[name]
    return _PluginBot(plugin, name, make, rules, seed)


def _offered(rules: Rules) -> dict[str, tuple[Plugin, Callable[..., Any]]]:
    offered: dict[str, tuple[Plugin, Callable[..., Any]]] = {}
    for plugin in program_of(rules).checked.plugins:
        bots = plugin.call(_HOOK)
        if bots is None:
            continue
        if not isinstance(bots, Mapping) or not all(isinstance(n, str) and callable(m) for n, m in bots.items()):
            raise plugin.wrong_result(_HOOK, bots, "a dict from names to functions of the rules and a seed")
        for name, make in bots.items():
            if name in _BUILT_IN or name in offered:
                message = f"plugin `{plugin.name}`: there is a bot `{name}` already"
                raise fault(plugin.location_of(_HOOK), message, "Give this one another name.")
            offered[name] = plugin, make
    return offered
