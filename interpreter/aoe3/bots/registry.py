"""The bots by name: those built in, the styles, and those that plugins add."""

import random
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from aoe3.api import View
from aoe3.bots.protocol import Bot
from aoe3.bots.skills import Skills, skills_beside
from aoe3.bots.standard import StandardBot
from aoe3.bots.styles import BUILT_IN, EXPERT, RANDOM, SEARCH, STANDARD, require_sound, styles_of
from aoe3.bots.training.trainer import Progress, Run
from aoe3.bots.training.tuning import adapted_weights, retuned_weights
from aoe3.common.faults import fault, suggest
from aoe3.engine.game import IllegalChoice, Option, Rules
from aoe3.engine.inspect import inspect
from aoe3.ruleset.plugin_code.plugin import Plugin

DEFAULT_BOT = EXPERT
# Plugins have never been able to take these names. They keep any other that they had first.
_RESERVED = (RANDOM, STANDARD, SEARCH)
_HOOK = "aoe3_bots"

BotMaker = Callable[[Rules, int], Bot]


class RandomBot:
    """Takes each option with the same chance."""

    def __init__(self, seed: int) -> None:
        self._chance = random.Random(seed)

    def choose(self, view: View) -> Option:
        assert view.decision is not None
        return self._chance.choice(view.decision.options)


class _PluginBot:
    """Turns whatever a plugin's bot gets wrong into a fault at the plugin's line."""

    def __init__(self, plugin: Plugin, name: str, make: BotMaker, rules: Rules, seed: int) -> None:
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


def bot_names(rules: Rules) -> list[str]:
    return list(dict.fromkeys([*BUILT_IN, *style_names(rules), *_offered(rules)]))


def style_names(rules: Rules) -> list[str]:
    """Without those whose name a plugin's bot has."""
    return [name for name in styles_of(rules) if name not in _offered(rules)]


def default_bot(rules: Rules) -> str:
    """A plugin's bot that is called `expert` plays only where it is named."""
    return STANDARD if DEFAULT_BOT in _offered(rules) else DEFAULT_BOT


def check_bot_names(rules: Rules, names: Iterable[str], also: Iterable[str] = ()) -> None:
    """Raises `ValueError` for a name that is neither a bot of these rules nor among `also`."""
    known = [*also, *bot_names(rules)]
    for name in names:
        if name not in known:
            raise ValueError(f"there is no bot `{name}`. {suggest(name, known)}")


def learning_bots(rules: Rules, names: Iterable[str]) -> list[str]:
    """Those of the names whose bots need skills, each once."""
    learning = {STANDARD, EXPERT, SEARCH, *styles_of(rules)} - _offered(rules).keys()
    return sorted(learning.intersection(names))


def prepared(
    rules: Rules,
    names: Iterable[str],
    start: Skills | None = None,
    *,
    adapts: bool = True,
    run: Run = map,
    progress: Progress | None = None,
) -> Skills:
    """`start`, or the skills beside the rules, with all that these bots need in order to play by the rules.

    They learn in practice games whatever neither a file nor the cache has. `progress` starts anew for each thing.
    """
    skills, bots = start or skills_beside(rules), learning_bots(rules, names)
    require_sound(rules, bots)
    if set(bots) - {STANDARD}:
        from aoe3.bots.training.leanings import with_style  # NumPy is slow to import
        from aoe3.bots.training.takeover import adapted_expert

        skills = adapted_expert(rules, skills, run=run, progress=progress) if adapts else skills
        for style in (bot for bot in bots if bot not in BUILT_IN):
            skills = with_style(rules, skills, style, run=run, progress=progress)
    # Last, since the expert takes over the difference between the unadapted weights and the adapted ones.
    if adapts and STANDARD in bots:
        skills = replace(skills, standard=adapted_weights(rules, skills.standard, run=run, progress=progress))
    return skills


def retuned(rules: Rules, names: Iterable[str], seed: int, run: Run = map, progress: Progress | None = None) -> Skills:
    """As `prepared`, after the bots have gone on learning everything. A style adds its usual leanings to that."""
    bots = learning_bots(rules, names)
    skills = prepared(rules, set(bots) - {STANDARD}, run=run, progress=progress)
    if STANDARD in bots:
        skills = replace(skills, standard=retuned_weights(rules, seed, run=run, progress=progress))
    if set(bots) - {STANDARD}:
        from aoe3.bots.training.leanings import retuned_expert

        skills = retuned_expert(rules, skills, seed, run=run, progress=progress)
    return skills


def make_bot(name: str, rules: Rules, seed: int, skills: Skills | None = None) -> Bot:
    """A bot for one seat of one game. Raises `ValueError` for a name that neither the rules nor the skills know.

    `skills` are as `prepared` gives them. Without, the bot is prepared first.
    """
    if name == RANDOM:
        return RandomBot(seed)
    if name in _offered(rules):
        plugin, make = _offered(rules)[name]
        return _PluginBot(plugin, name, make, rules, seed)
    if not (skills and (name in BUILT_IN or name in skills.leanings)):
        check_bot_names(rules, [name])
        skills = prepared(rules, [name], skills, adapts=skills is None)
    if name == STANDARD:
        return StandardBot(rules, seed, skills.standard)
    from aoe3.bots.expert import ExpertBot
    from aoe3.bots.search import SearchBot

    return SearchBot(rules, seed, skills) if name == SEARCH else ExpertBot(rules, seed, skills, name)


@lru_cache(maxsize=32)
def _offered(rules: Rules) -> dict[str, tuple[Plugin, BotMaker]]:
    offered: dict[str, tuple[Plugin, BotMaker]] = {}
    for plugin in inspect(rules).source.plugins:
        bots = plugin.call(_HOOK)
        if bots is None:
            continue
        if not isinstance(bots, Mapping) or not all(isinstance(n, str) and callable(m) for n, m in bots.items()):
            raise plugin.wrong_result(_HOOK, bots, "a dict from names to functions of the rules and a seed")
        for name, make in bots.items():
            if name in _RESERVED or name in offered:
                message = f"plugin `{plugin.name}`: there is a bot `{name}` already"
                raise fault(plugin.location_of(_HOOK), message, "Give this one another name.")
            offered[name] = plugin, make
    return offered
