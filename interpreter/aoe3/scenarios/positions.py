"""A scenario's position as a game to play on from."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from aoe3.engine.cells import UNSHUFFLED
from aoe3.engine.game import arrange, cells_of
from aoe3.engine.staging import start
from aoe3.language.faults import fault, suggest
from aoe3.language.source import Location, SourceFile
from aoe3.records.game import Game
from aoe3.ruleset.files import read_source, tidy
from aoe3.ruleset.plugin_sources import PluginSource
from aoe3.ruleset.recipe import PathLike
from aoe3.scenarios.features import Scenario, read_scenarios
from aoe3.scenarios.premises import Excluded, Ground, plugins_named
from aoe3.scenarios.run import Run, Setting


def game_from_scenario(
    path: PathLike,
    name: str | None = None,
    *,
    rules: PathLike | None = None,
    variants: Iterable[PathLike] = (),
    plugins: Iterable[PathLike | PluginSource] = (),
    settings: Iterable[str] = (),
) -> Game:
    """The game after a scenario's Givens and Whens, set to play on to its end. Its Thens are not checked.

    `name` is the scenario's name or a part that only it has. Without one, the file's first is taken.
    """
    return _game(read_source(Path(path)), name, Ground(rules, variants, plugins, settings))


def game_from_text(
    text: str,
    file_name: str,
    name: str | None = None,
    *,
    rules: PathLike | None = None,
    variants: Iterable[PathLike] = (),
    plugins: Iterable[PathLike | PluginSource] = (),
    settings: Iterable[str] = (),
    files: Mapping[str, Path] | None = None,
) -> Game:
    """As `game_from_scenario`, for text that need not be trusted: it cannot make any path be read.

    Beside the variants that have a name, it can use those in `files`, by their ids.
    """
    ground = Ground(rules, variants, plugins, settings, files=files or {})
    return _game(SourceFile(file_name, tidy(text)), name, ground)


def scenario_names(text: str, file_name: str) -> list[str]:
    return [scenario.name for scenario in read_scenarios(SourceFile(file_name, tidy(text)), need_then=False)]


def _game(file: SourceFile, name: str | None, ground: Ground) -> Game:
    scenarios = read_scenarios(file, need_then=False)
    scenario = _named(file, scenarios, name) if name else scenarios[0]
    try:
        run = Run(scenario, Setting(ground.rules, plugins_named(scenarios)))
    except Excluded as excluded:
        raise fault(scenario.location, str(excluded), "Leave one of the two out.") from None
    play, starts = run.play, [step for step, match in run.steps if "stage" in match.slots]
    for step, match in run.steps:
        # Play must not halt after the last box or phase that is started.
        play.may_stop = step not in starts[-1:]
        if step.keyword != "then":
            run.perform(step, match)
    play.pass_forced(lambda decision: True)
    game, c = play.game, cells_of(play.game)[:]
    if c[UNSHUFFLED]:
        c[UNSHUFFLED] = False
        arrange(game, c)
    if play.first is None:
        start(game, play.program.stages.round[0] if run.premises.set_up else None)
    return game


def _named(file: SourceFile, scenarios: list[Scenario], name: str) -> Scenario:
    found = [each for each in scenarios if each.name.casefold() == name.casefold()]
    found = found or [each for each in scenarios if name.casefold() in each.name.casefold()]
    if len(found) == 1:
        return found[0]
    if found:
        names = "\n".join(each.name for each in found)
        raise fault(Location(file), f"{len(found)} scenarios have `{name}` in their name", f"Name one:\n{names}")
    raise fault(Location(file), f"no scenario is called `{name}`", suggest(name, (each.name for each in scenarios)))
