"""What `compare` and `sweep` share: variants against a base on the same seeds, and verdicts on the differences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aoe3.bots.changes import changed_between
from aoe3.common.json_data import Json
from aoe3.common.translation import listed, quantity
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing, inspect
from aoe3.lab import metrics
from aoe3.lab.cost import announce_cost
from aoe3.lab.experiments.focus import Focus, focus_on
from aoe3.lab.experiments.tile_standing import TileStanding
from aoe3.lab.metrics import Metric, MetricGroup
from aoe3.lab.reports.number_format import bounds, number, rounded
from aoe3.lab.runs import Part, Run, rules_name
from aoe3.lab.second_opinion import main_part
from aoe3.lab.sides import Side
from aoe3.lab.statistics import RISK, Estimate, Pairs

SEAT_GROUPS = (MetricGroup.POSITIONS, MetricGroup.PLAYERS)


@dataclass(frozen=True)
class Difference:
    """`change` is variant less base. Its interval is corrected for the number of differences in the report.

    `own` is the variant's figure, with an interval that holds for it alone.
    """

    metric: Metric
    base: float
    own: Estimate
    change: Estimate

    @property
    def variant(self) -> float:
        return self.own.mean

    @property
    def significant(self) -> bool:
        return self.change.excludes(0)

    @property
    def largest_possible(self) -> float:
        """The largest effect that the interval leaves possible."""
        return max(abs(self.change.low or 0), abs(self.change.high or 0))

    @property
    def clarity(self) -> float:
        """How far the change stands out of its own noise."""
        return abs(self.change.mean) / max(self.largest_possible - abs(self.change.mean), 1e-9)

    @property
    def size(self) -> float:
        return max(abs(self.base), abs(self.variant))

    def shown(self, value: float, signed: bool = False) -> str:
        return number(value, self.metric.share, signed, self.size)

    def as_json(self) -> Json:
        means = {"name": self.metric.name, "base": rounded(self.base), "variant": rounded(self.variant)}
        tested = bounds(self.change, "difference") | {"significant": self.significant}
        return means | tested | bounds(self.own, "variant", "variant_")


@dataclass(frozen=True)
class Comparison:
    """One variant against the base."""

    run: Run
    base: Side
    variant: Side
    pairs: Pairs
    differences: list[Difference]
    focus: Focus

    def difference(self, metric: Metric) -> Difference:
        return next(each for each in self.differences if each.metric.key == metric.key)

    def standings(self, tile: Thing) -> tuple[TileStanding | None, TileStanding | None]:
        """Without the variant and with it."""
        sides = (self.base, self.pairs.base), (self.variant, self.pairs.variant)
        before, after = (TileStanding.of(side.rules, sums, tile.key, self.run.players) for side, sums in sides)
        return before, after

    @property
    def has_equal_rules(self) -> bool:
        return self.base.rules.fingerprint == self.variant.rules.fingerprint

    @property
    def changes(self) -> list[Difference]:
        """The focus comes first, then who wins, one change from each group, and the rest by how clear they are."""
        found = [each for each in self.differences if each.significant]
        clearest = sorted(found, key=lambda each: -each.clarity)
        focused = [each for each in map(self.difference, self.focus.metrics) if each.significant]
        wins = [each for each in clearest if each.metric.share and each.metric.group in SEAT_GROUPS]
        leading = []
        for group in MetricGroup:
            # The game's own metrics are listed by importance.
            ranked = found if group is MetricGroup.GAME else clearest
            leading += [each for each in ranked if each.metric.group is group][:1]
        return list(dict.fromkeys(focused + wins + leading + clearest))

    def is_used(self, thing: Thing) -> bool:
        """If only one side avoids a thing, that is a result."""
        uses = max(sums[metrics.used(thing.key)].games_with for sums in (self.pairs.base, self.pairs.variant))
        return uses >= metrics.RARELY * self.pairs.games

    def changed_things(self) -> list[Thing]:
        """All that players can choose and that acts otherwise, directly or not."""
        old, new = self.base.rules, self.variant.rules
        keys = dict.fromkeys(changed_between(old, new) + changed_between(new, old))
        things = (inspect(new).thing(key) or inspect(old).thing(key) for key in keys)
        return [thing for thing in things if thing and not thing.entry.node.flag("reserved")]


def unused_things(comparisons: Sequence[Comparison]) -> list[Thing]:
    """The changed things that the bots rarely use on any side."""
    things = {thing.key: thing for each in comparisons for thing in each.changed_things()}
    return [thing for thing in things.values() if not any(each.is_used(thing) for each in comparisons)]


def warnings(comparisons: Sequence[Comparison]) -> Iterator[str]:
    first, unused = comparisons[0], unused_things(comparisons)
    bots, shared = first.run.bots_name, {metric.key for metric in metrics.rule_metrics(first.base.rules)}
    if one_sided := [each.name for each in metrics.rule_metrics(first.variant.rules) if each.key not in shared]:
        yield f"Not compared, as the base lacks it: {listed(one_sided)}. --variant gives a metric to both sides."
    if unused:
        yield (
            f"The rules differ in {listed([thing.name() for thing in unused])}, which {bots} never or rarely used. "
            "These games say little about that change, and people may find a use for it."
        )
    for each in comparisons:
        if each.pairs.alike == each.pairs.games and not (unused or each.has_equal_rules):
            yield (
                f"With {each.variant.name}, every game went exactly as without: what it changes was never used by "
                f"{bots}, or makes no difference to play."
            )


def compare_sides(
    run: Run, base: Rules, variants: dict[str, Rules], tunings: int = 0, picked: Sequence[Metric] = ()
) -> list[Comparison]:
    """One comparison for each variant, or none if one of them has no finished pair of games.

    With `tunings`, the bots relearn everything that many times on each side. Without, they share all they can.
    """
    announce_cost(run, [base, *variants.values()], 1 + len(variants), tunings)
    if tunings:
        named = [(rules_name(base), base), *variants.items()]
        first, *others = (run.retuned(name, rules, tunings, side) for side, (name, rules) in enumerate(named))
    else:
        first = run.adapted(rules_name(base), base)
        others = [run.adapted(name, rules, like=first) for name, rules in variants.items()]
    return compare_played(run, first, others, picked, main_part(run, base))


def compare_played(
    run: Run, first: Side, others: Sequence[Side], picked: Sequence[Metric], part: Part
) -> list[Comparison]:
    base, variants = first.rules, [side.rules for side in others]
    paired = run.play_pairs(first, others, part)
    if not all(pairs.games for pairs in paired):
        return []
    keys = {key for pairs in paired for sums in (pairs.base, pairs.variant) for key in sums.keys}
    wanted = compared_metrics(run, [base, *variants], keys)
    wanted += [metric for metric in picked if metric.key not in {each.key for each in wanted}]
    focus = focus_on(base, variants, wanted, picked)
    risks = shared_risk(wanted, focus, RISK / len(others))
    return [
        Comparison(run, first, side, pairs, differences(pairs, risks), focus)
        for side, pairs in zip(others, paired, strict=True)
    ]


def shared_risk(wanted: Sequence[Metric], focus: Focus, risk: float = RISK) -> dict[Metric, float]:
    """The few metrics in focus share half of it, so that the designer's own question takes fewer games."""
    keys = {metric.key for metric in focus.metrics}
    part = risk / 2 if keys else risk
    return {metric: part / (len(keys) if metric.key in keys else len(wanted) - len(keys)) for metric in wanted}


def compared_metrics(run: Run, all_rules: Sequence[Rules], keys: set[str]) -> list[Metric]:
    """What only one side has counts as 0 on the other, except for a metric or tile that the other's rules lack."""
    colours = run.seats(all_rules[0]) if run.colours_differ else []
    sides = [{m.key: m for m in metrics.catalogue(rules, run.players, keys, colours)} for rules in all_rules]
    found = {key: metric for side in sides for key, metric in side.items()}
    if run.start:  # the places in the turn order would only repeat the colours
        found = {key: metric for key, metric in found.items() if metric.group is not MetricGroup.POSITIONS}
    shared = (
        metric
        for metric in found.values()
        if metric.group not in (MetricGroup.COUNTS, MetricGroup.TILES) or all(metric.key in side for side in sides)
    )
    return sorted(shared, key=lambda metric: list(MetricGroup).index(metric.group))


def differences(pairs: Pairs, risks: dict[Metric, float]) -> list[Difference]:
    return [
        Difference(m, pairs.base.mean(m.key), pairs.variant.figure(m.key, m.share), pairs.difference(m.key, risk))
        for m, risk in risks.items()
    ]


def could_have_missed(comparisons: Sequence[Comparison]) -> str:
    """How large an effect may hide among the main metrics that show none."""
    games = min(each.pairs.games for each in comparisons)
    if all(each.pairs.alike == each.pairs.games for each in comparisons):
        return f"All {quantity(games, 'pair')} of games went alike, so only an effect on rarer games could be missed."
    quiet = [each for comparison in comparisons for each in comparison.differences if not each.significant]
    if any(each.change.low is None for each in quiet):
        return "These are too few games to detect anything."
    unit = metrics.score_unit(comparisons[0].base.rules)
    limits = []
    start = comparisons[0].run.start
    seats, seat = (MetricGroup.PLAYERS, "player") if start else (MetricGroup.POSITIONS, "position")
    by_position = [each for each in quiet if each.metric.group is seats]
    if overall := [each.largest_possible for each in quiet if each.metric.key == metrics.MEAN_VP]:
        limits.append(f"{max(overall):.1f} {unit} per player")
    if scores := [each.largest_possible for each in by_position if not each.metric.share]:
        limits.append(f"{max(scores):.1f} {unit} for one {seat if start else 'starting position'}")
    if wins := [each.largest_possible for each in by_position if each.metric.share]:
        limits.append(f"{min(max(wins), 1) * 100:.1f} percentage points in a {seat}'s win rate")
    if not limits:
        return "Where no change shows, its interval says how large a one could have been missed."
    return f"Changes of up to {listed(limits)} could have been missed. Four times the games would about halve that."


def describe_method(comparisons: Sequence[Comparison]) -> str:
    first, count = comparisons[0], sum(len(each.differences) for each in comparisons)
    corrected = f"The 95% intervals hold for all {count} differences at once."
    if len(first.base.weights) > 1:
        return f"The bots relearned everything {len(first.base.weights)} times a side. {corrected}"
    if any(each.variant.weights != each.base.weights for each in comparisons):
        return f"The bots relearned only what differs, and otherwise play alike on both sides. {corrected}"
    return f"The same bots play both sides. {corrected}"


def method_json(comparisons: Sequence[Comparison]) -> Json:
    base = comparisons[0].base
    leading = [metric.key for metric in comparisons[0].focus.metrics]
    return {"base": base.name, "tunings": len(base.weights) if len(base.weights) > 1 else 0, "leading": leading}
