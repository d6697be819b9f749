"""The ruling on one scenario, as plain data that keeps no game and no rules alive."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from aoe3.engine.game import position_of
from aoe3.engine.inspect import variant_at
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import Mapping
from aoe3.scenarios.gherkin.feature_files import Scenario
from aoe3.scenarios.reasons import Claim, unrecorded
from aoe3.scenarios.rulings.diagram import Diagram, diagram_of
from aoe3.scenarios.runner import ScenarioRunner
from aoe3.scenarios.state.playthrough import Playthrough
from aoe3.views.log import log_of
from aoe3.views.texts import Texts

ASSUMPTION = "assumption"


class Passage(NamedTuple):
    """A text of the rule files. `source` is empty if it gives none, and `variant` if the base game has it."""

    text: str
    source: str
    location: str
    variant: str


class DecidingRule(NamedTuple):
    """`passages` are its own text and those of its triggers and changes. `details` are its deciding points."""

    name: str
    passages: list[Passage]
    details: list[Passage]


class Episode(NamedTuple):
    stage: str
    lines: list[str]


@dataclass(frozen=True)
class Ruling:
    """`before` is the position that the first When found. Without a When there is no `after`."""

    scenario: Scenario
    claims: Sequence[Claim]
    before: Diagram
    after: Diagram | None
    happened: list[Episode]
    rules: list[DecidingRule]
    variants: list[str]

    @property
    def assumptions(self) -> list[tuple[str, Passage]]:
        """The deciding texts that no rules text backs, each with its rule's name."""
        texts = ((rule.name, each) for rule in self.rules for each in (*rule.passages, *rule.details))
        return [(name, each) for name, each in texts if each.source == ASSUMPTION]

    @property
    def rests_on_assumption(self) -> bool:
        return bool(self.assumptions) or ASSUMPTION in map(str.casefold, self.scenario.tags)


def ruling_of(runner: ScenarioRunner) -> Ruling:
    # A diagram works out prices and points that the scenario may never have asked for.
    with unrecorded(runner.probes):
        return _ruling_of(runner)


def _ruling_of(runner: ScenarioRunner) -> Ruling:
    play, language = runner.play, runner.play.language
    now, source = position_of(play.game), play.inspector.source
    entries = {entry.key: entry for entry in source.entries}
    keys = dict.fromkeys(key for claim in runner.claims for key in claim.rests_on if key in entries)
    points = {point for claim in runner.claims for point in claim.turns_on}
    texts = Texts(now.rules, len(now.seats))
    variants = (variant_at(source.layers, each.root.location, language) for each in source.layers.later)
    return Ruling(
        scenario=runner.scenario,
        claims=runner.claims,
        before=diagram_of(play.first or now, language),
        after=diagram_of(now, language) if play.first else None,
        happened=list(_episodes(play)),
        rules=[rule for key in keys if (rule := _deciding_rule(play, texts, entries[key], points)).passages],
        variants=list(dict.fromkeys(filter(None, (*variants, *(plugin.name for plugin in source.plugins))))),
    )


def _episodes(play: Playthrough) -> Iterator[Episode]:
    if play.first is None:
        return
    earlier = len(log_of(play.first, play.language, viewers=None))
    lines = [line for line in log_of(position_of(play.game), play.language, viewers=None)[earlier:] if not line.chore]
    for stage, run in groupby(lines, lambda line: line.stage):
        yield Episode(stage.name(play.language) if stage else "", [line.words for line in run])


def _deciding_rule(play: Playthrough, texts: Texts, entry: Entry, points: set[tuple[str, str]]) -> DecidingRule:
    layers, language = play.inspector.source.layers, play.language

    def passage(node: Mapping) -> Passage:
        written = next(iter(node.translations("text").values()), None)
        at = written.location if written else entry.location
        source = node.text("source") or entry.node.text("source")
        return Passage(texts.of(entry, language, node), source, str(at), variant_at(layers, at, language) or "")

    parts = list(entry.explained_parts())
    own = [passage(entry.node), *(passage(node) for field, _, node in parts if field != "details")]
    details = [passage(node) for field, key, node in parts if field == "details" and (entry.key, key) in points]
    name = entry.name(language)
    name = f"{entry.parent.name(language)}: {name}" if entry.parent else name
    return DecidingRule(name, [each for each in own if each.text or each.variant], details)
