"""What many tests need: the command, rules with a few changes, and random games."""

import os
import random
import subprocess
import sys
import textwrap
from pathlib import Path

import aoe3
from aoe3.engine.rules import build_rules
from aoe3.language.source import SourceFile
from aoe3.ruleset.recipe import gather

ROOT = Path(__file__).parent.parent
VARIANTS = sorted(path.stem for path in (ROOT / "rules" / "variants").glob("*.yaml"))
PLUGINS = sorted(path.stem.replace("_", "-") for path in (ROOT / "plugins").glob("*.py"))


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
        timeout=300,
    )


def rules_with(*variants, plugins=()):
    """The base game under variants given as YAML text. Faults name them `1.yaml`, `2.yaml` and so on."""
    files = [SourceFile(f"{n}.yaml", textwrap.dedent(text).lstrip("\n")) for n, text in enumerate(variants, 1)]
    return build_rules(gather(variants=files, plugins=plugins))


def play_out(game, seed=0, moves=None):
    """Make random moves, to the end unless their number is given."""
    chance = random.Random(seed)
    while not game.over and moves != 0:
        game.choose(chance.choice(game.decision.options))
        moves = moves and moves - 1
    return game


def random_game(rules=None, players=4, seed=1, moves=None):
    return play_out(aoe3.Game(rules or aoe3.load_rules(), players, seed), seed, moves)
