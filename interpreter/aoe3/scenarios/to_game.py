"""A scenario's position as a game to play on from."""

from dataclasses import replace

from aoe3.api import Game
from aoe3.common.faults import fault, suggest
from aoe3.common.source import Location, SourceFile
from aoe3.engine.game import arrange, position_of, start
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.export import standing_alone
from aoe3.scenarios.gherkin.feature_files import Scenario, read_scenarios
from aoe3.scenarios.run_options import Excluded, RunOptions
from aoe3.scenarios.runner import ScenarioRunner


def scenario_names(file: SourceFile) -> list[str]:
    return [scenario.name for scenario in read_scenarios(file, need_then=False)]


def game_from_scenario(file: SourceFile, name: str | None, selection: Selection, may_halt: bool = False) -> Game:
    """The game after a scenario's Givens and Whens, set to play on to its end. Its Thens are not checked.

    `name` is the scenario's name or a part that only it has. Without one, the file's first is taken.
    A file without a path, as from the page, can name only the variants that the selection knows by name.
    With `may_halt`, a game whose last When resolves a box or phase to its end stands still there.
    """
    scenarios = read_scenarios(file, need_then=False)
    scenario = _named(file, scenarios, name) if name else scenarios[0]
    options = RunOptions(_without_written_out(selection, scenario)).for_file(scenarios)
    if may_halt and (game := _played(scenario, options, halts=True)).decision is None:
        return game
    return _played(scenario, options, halts=False)


def _without_written_out(selection: Selection, scenario: Scenario) -> Selection:
    """A downloaded scenario brings its variants along as house rules, and they must not be laid on twice."""
    brought = {mark for step in scenario.steps if step.doc_string for mark in _marks(step.doc_string)}
    if not brought:
        return selection
    files = (selection.find_variant(each) if isinstance(each, str) else each for each in selection.variants)
    kept = (each for each, file in zip(selection.variants, files, strict=True) if brought.isdisjoint(_marks(file)))
    return replace(selection, variants=tuple(kept))


def _marks(variant: SourceFile) -> set[str]:
    """What a variant is known by: its text, and in case that has been edited since, its name."""
    root = read_document(variant, "variant").root
    name = root.mapping("name").text("en") or root.text("name")
    return {" ".join(standing_alone(variant).split()), name} - {""}


def _played(scenario: Scenario, options: RunOptions, halts: bool) -> Game:
    try:
        runner = ScenarioRunner(scenario, options)
    except Excluded as excluded:
        raise fault(scenario.location, str(excluded), "Leave one of the two out.") from None
    play = runner.play
    starts = [step for step, match in runner.steps if step.keyword == "when" and "stage" in match.slots]
    for step, match in runner.steps:
        play.may_stop = halts or step not in starts[-1:]
        if step.keyword != "then":
            runner.perform(step, match)
    play.pass_forced(stop_at=lambda choice: True)  # puts the last Givens into play, and takes no choice
    draft = position_of(play.game).draft()
    if not draft.shuffles_players:
        draft.set_shuffles_players(True)
        arrange(play.game, draft)
    if play.first is None:
        is_set_up = runner.set_up.seating and runner.set_up.seating.is_set_up
        start(play.game, play.inspector.round_stages[0] if is_set_up else None)
    return play.game


def _named(file: SourceFile, scenarios: list[Scenario], name: str) -> Scenario:
    found = [each for each in scenarios if each.name.casefold() == name.casefold()]
    found = found or [each for each in scenarios if name.casefold() in each.name.casefold()]
    if len(found) == 1:
        return found[0]
    if found:
        names = "\n".join(each.name for each in found)
        raise fault(Location(file), f"{len(found)} scenarios have `{name}` in their name", f"Name one:\n{names}")
    raise fault(Location(file), f"no scenario is called `{name}`", suggest(name, (each.name for each in scenarios)))
