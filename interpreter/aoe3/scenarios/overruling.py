"""Finds the Givens that a later Given undoes before anything has been played or checked."""

from collections import deque
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from aoe3.common.faults import Fault, RulesError
from aoe3.ruleset.reading.documents import read_document
from aoe3.ruleset.reading.nodes import Scalar, leaves
from aoe3.scenarios.gherkin.feature_files import ScenarioStep
from aoe3.scenarios.matching.matcher import StepMatch
from aoe3.scenarios.state.playthrough import Mismatch, Playthrough
from aoe3.scenarios.steps.phrasebook import Phrasebook
from aoe3.scenarios.steps.set_up_steps import SetUp

_MOST_REMEMBERED = 1_000


class _Given(NamedTuple):
    step: ScenarioStep
    match: StepMatch
    after: Playthrough


class GivenRun:
    """Givens that follow each other. Each is tried as a Then once the run ends, so any kind of step is covered."""

    def __init__(self, book: Phrasebook) -> None:
        self._book = book
        self._givens: deque[_Given] = deque(maxlen=_MOST_REMEMBERED)
        self._ended: list[_Given] = []

    def add(self, step: ScenarioStep, match: StepMatch, play: Playthrough) -> None:
        """Call it once the step has acted."""
        self._givens.append(_Given(step, match, play.fork()))

    def end(self) -> Iterator[Fault]:
        givens = list(self._givens)
        self._givens.clear()
        self._ended = givens or self._ended
        fixing: dict[Hashable, _Given] = {}
        for index, given in enumerate(givens):
            if key := given.after.just_fixed:
                if key in fixing and fixing[key].match.slots != given.match.slots:
                    yield overruled(fixing[key].step, given.step, "Name all that comes next in one step.")
                fixing[key] = given
            elif actual := self._actual(given, givens[-1]):
                culprit = next(later for later in givens[index:] if self._actual(given, later))
                yield overruled(given.step, culprit.step, f"actual: {actual}")

    def undone_by_placing(self, step: ScenarioStep, match: StepMatch, began: Playthrough) -> Iterator[Fault]:
        """A step about placing starts that phase without saying so, and its triggers may undo a Given."""
        for given in self._ended:
            actual = self._actual(given, _Given(step, match, began.fork()))
            if actual and not self._actual(given, self._ended[-1]):
                undone = f"line {given.step.location.line}, `{given.step.text}`"
                message = f"this step starts the placing, where a rule undoes {undone}"
                hint = f"actual: {actual}\nFix what is drawn next, or give that line after a When that starts it."
                yield Fault(step.location, message, hint, "warning")

    def _actual(self, given: _Given, at: _Given) -> str:
        """What is so after `at` in place of what `given` says. Empty if it holds, or cannot be checked."""
        try:
            if "then" in given.match.definition.does:
                self._book.perform(at.after, "then", given.match)
        except Mismatch as mismatch:
            return str(mismatch)
        except RulesError:
            pass  # the scenario has not asked for this check, so it must not fail by it
        return ""


def overruled_set_up(set_up: SetUp) -> Iterator[Fault]:
    """The same for the steps that choose the game, the seed and the settings."""
    for earlier, later in set_up.replaced:
        yield overruled(earlier, later, "Only the later one counts.")
    written: dict[tuple[str, ...], tuple[ScenarioStep, str]] = {}
    for step, path, value in _values_set(set_up):
        earlier, old = written.get(path, (step, value))
        if old != value:
            # A setting that varies a scenario's own house rules is as usual as overruling a background.
            is_usual = (
                earlier.doc_string is not None and earlier.location.line < step.location.line and not step.doc_string
            )
            yield overruled(earlier, step, f"actual: `{'.'.join(path)}` is {value}", is_usual)
        written[path] = step, value


def _values_set(set_up: SetUp) -> Iterator[tuple[ScenarioStep, tuple[str, ...], str]]:
    """In the order in which they act: house rules, then settings."""
    for step, file in set_up.variants:
        if not isinstance(file, str):
            root = read_document(file, "variant").root
            # Only what lies in a section is a rule, and the items of a list do not replace each other.
            found = ((path, scalar) for path, scalar in leaves(root) if len(path) > 1)
            yield from (
                (step, path, scalar.text.strip()) for path, scalar in found if isinstance(root.find(path), Scalar)
            )
    for step, setting in set_up.settings:
        path, _, value = setting.partition("=")
        yield step, tuple(path.split(".")), value


def overruled(loser: ScenarioStep, winner: ScenarioStep, detail: str, is_usual: bool = False) -> Fault:
    """A warning. For a scenario that overrules its background, which is usual, it is only a note."""
    if loser is winner:
        return Fault(winner.location, "this step contradicts itself", detail, "warning")
    message = f"this step overrules line {loser.location.line}, `{loser.text}`"
    if is_usual or (loser.in_background and not winner.in_background):
        return Fault(winner.location, message, detail, "note")
    return Fault(
        winner.location, message, f"{detail}\nSay it in one step, or delete the one that is not meant.", "warning"
    )
