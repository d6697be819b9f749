"""The long form of the export's property test: every move of a game, under each shipped variant and plugin."""

import random
import time

import pytest

import aoe3
from aoe3.language.source import SourceFile
from aoe3.scenarios.export import export_scenario
from aoe3.scenarios.features import read_scenarios
from aoe3.scenarios.premises import Ground
from aoe3.scenarios.run import Run, Setting
from support import PLUGINS, VARIANTS


@pytest.mark.parametrize(
    "flags", [{}, *({"variants": v} for v in VARIANTS), *({"plugins": p} for p in PLUGINS)], ids=str
)
def test_every_move_of_a_game_exports(flags):
    game, chance = aoe3.Game(aoe3.load_rules(**flags), players=2, seed=11), random.Random(str(flags))
    setting, started, seeded = Setting(Ground().rules, seed=99), time.process_time(), 0
    while decision := game.decision:
        game.choose(chance.choice([*decision.options, *decision.free_actions]))
        text = export_scenario(game)
        seeded += "the seed is" in text
        Run(read_scenarios(SourceFile("exported.feature", text))[0], setting).finish()
    moves = len(game.moves)
    each = 1000 * (time.process_time() - started) / moves
    print(f"\n{flags}: {moves} exports passed, {seeded} needed the seed, {each:.0f} ms each to write and run")
