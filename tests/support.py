"""What many tests need: the command, rules with a few changes, and random games."""

import os
import random
import subprocess
import sys
import textwrap
from pathlib import Path

import aoe3
from aoe3.common.source import SourceFile
from aoe3.engine.game import build_rules
from aoe3.ruleset.selection import Selection

ROOT = Path(__file__).parent.parent
# Its weights fit it for good, while the shipped rules may be edited ahead of theirs.
RELEASED_RULES = ROOT / "tests" / "compatibility" / "released" / "rules"
VARIANTS = sorted(path.stem for path in (ROOT / "rules" / "variants").glob("*.yaml"))
PLUGINS = sorted(path.stem.replace("_", "-") for path in (ROOT / "plugins").glob("*.py"))
PATRONS = (ROOT / "tests/rulebook/patrons.yaml").read_text(encoding="utf-8")
COMMAND_TIMEOUT = 300
# One round of two players, so that hundreds of games take a moment.
BRIEF_GAME = """
    ages: {age_1: {numbers: {rounds: 1}}, age_2: {numbers: {rounds: 0}}, age_3: {numbers: {rounds: 0}}}
    settings: {buildings_on_offer: 20, starting_colonists: 2}
    advice: {table_sizes: [2]}
"""


def run_aoe3(*words, cwd=None, typed=None, **environment):
    """Run the real command in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "aoe3", *map(str, words)],
        cwd=cwd,
        input=typed or "",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **environment},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=COMMAND_TIMEOUT,
    )


def rules_with(*variants, plugins=(), folder=None):
    """The base game under variants given as YAML text. Faults name them `1.yaml`, `2.yaml` and so on."""
    files = [SourceFile(f"{n}.yaml", textwrap.dedent(text).lstrip("\n")) for n, text in enumerate(variants, 1)]
    return build_rules(Selection(folder).plus(files, map(str, plugins)).recipe())


def play_out(game, seed=0, moves=None):
    """Make random moves, to the end unless their number is given."""
    chance = random.Random(seed)
    while not game.over and moves != 0:
        game.choose(chance.choice(game.decision.options))
        moves = moves and moves - 1
    return game


def random_game(rules=None, players=4, seed=1, moves=None):
    return play_out(aoe3.Game(rules or aoe3.load_rules(), players, seed), seed, moves)


def after_set_up(effect, *variants, plugins=()):
    """Red and Blue, in that order, with $10 each, once the effect has run after set-up."""
    body = textwrap.indent(textwrap.dedent(effect).strip("\n"), " " * 8)
    example = "settings: {seat_bonus: 0}\nrules:\n  example:\n    name: Example\n    when:\n      after set_up: |\n"
    order = "procedures: {decide_turn_order: {do: do nothing}}"
    rules = rules_with(order, *(variants or ["format: 1"]), example + body, plugins=plugins)
    return aoe3.Game(rules, players=2, seed=1)


def no_games(work, tasks):
    raise AssertionError("no game should be played")
