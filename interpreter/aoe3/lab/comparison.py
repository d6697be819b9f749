"""What `compare` and `sweep` share: variants against a base on the same seeds, and verdicts on the differences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aoe3.bots.changes import changed_between
from aoe3.engine.rules import Rules, program_of
from aoe3.engine.wording import listed
from aoe3.lab import metrics
from aoe3.lab.facts import Facts
from aoe3.lab.games import Side
from aoe3.lab.metrics import Group, Metric
from aoe3.lab.report import Json, bots_name, bounds, number, rounded, rules_name, several
from aoe3.lab.running import Run
from aoe3.lab.simulation import RARELY
from aoe3.lab.statistics import RISK, Estimate, Pairs

_SEATS = (Group.POSITIONS, Group.PLAYERS)


@dataclass(frozen=True)
class Difference:
    """`change` is variant less base. Its interval is corrected for the number of differences in the report."""

    metric: Metric
    base: float
    variant: float
    change: Estimate

    @property
    def significant(self) -> bool:
        return self.change.excludes(0)

    @property
    def reach(self) -> float:
        """The largest effect that the interval leaves possible."""
        return max(abs(self.change.low or 0), abs(self.change.high or 0))

    @property
    def clarity(self) -> float:
        """How far the change stands out of its own noise."""
        return abs(self.change.mean) / max(self.reach - abs(self.change.mean), 1e-9)

    @property
    def size(self) -> float:
        return max(abs(self.base), abs(self.variant))

    def shown(self, value: float, signed: bool = False) -> str:
        return number(value, self.metric.share, signed, self.size)

    def as_json(self) -> Json:
        means = {"name": self.metric.name, "base": rounded(self.base), "variant": rounded(self.variant)}
        return means | bounds(self.change, "difference") | {"significant": self.significant}


@dataclass(frozen=True)
class Comparison:
    """One variant against the base."""

    run: Run
    base: Side
    variant: Side
    pairs: Pairs
    differences: list[Difference]

    @property
    def changes(self) -> list[Difference]:
        """Who wins comes first, then one change from each group, and then the rest by how clear they are."""
        found = [each for each in self.differences if each.significant]
        clearest = sorted(found, key=lambda each: -each.clarity)
        wins = [each for each in clearest if each.metric.share and each.metric.group in _SEATS]
        leading = []
        for group in Group:
            # The game's own metrics are listed by importance.
            leading += [each for each in (found if group is Group.GAME else clearest) if each.metric.group is group][:1]
        return list(dict.fromkeys(wins + leading + clearest))

    def warnings(self) -> Iterator[str]:
        bots = bots_name(self.run)
        if self.base.rules.fingerprint == self.variant.rules.fingerprint:
            return
        old, new = (
            {m.key: m.name for m in metrics.rule_metrics(program_of(s.rules))} for s in (self.base, self.variant)
        )
        if one_sided := [name for key, name in new.items() if key not in old]:
            yield f"Not compared, as the base lacks it: {listed(one_sided)}. --variant gives a metric to both sides."
        if unused := list(self._unused()):
            yield (
                f"The rules differ in {listed(unused)}, which {bots} never or rarely used. "
                "These games say little about that change, and people may find a use for it."
            )
        elif self.pairs.alike == self.pairs.games:
            yield (
                f"With {self.variant.name}, every game went exactly as without: what it changes was never used by "
                f"{bots}, or makes no difference to play."
            )

    def _unused(self) -> Iterator[str]:
        """What differs, and is used on neither side. What only one side shuns is a finding, and no blind spot."""
        old, new = self.base.rules, self.variant.rules
        things = program_of(old).components.by_key | program_of(new).components.by_key
        for key in dict.fromkeys(changed_between(old, new) + changed_between(new, old)):
            uses = max(sums.games_with(metrics.used(key)) for sums in (self.pairs.base, self.pairs.variant))
            if key in things and not things[key].entry.node.flag("reserved") and uses < RARELY * self.pairs.games:
                yield things[key].name()


def compare_sides(run: Run, base: Rules, variants: dict[str, Rules], tunings: int = 0) -> list[Comparison]:
    """One comparison for each variant, or none if one of them has no finished pair of games.

    With `tunings`, the bots relearn everything that many times on each side. Without, they share all they can.
    """
    if tunings:
        named = [(rules_name(base), base), *variants.items()]
        first, *others = (run.retuned(name, rules, tunings, side) for side, (name, rules) in enumerate(named))
    else:
        first = run.adapted(rules_name(base), base)
        others = [run.adapted(name, rules, like=first) for name, rules in variants.items()]
    paired = play_pairs(run, first, others)
    if not all(pairs.games for pairs in paired):
        return []
    keys = {key for pairs in paired for sums in (pairs.base, pairs.variant) for key in sums.keys}
    wanted = compared_metrics(run, [base, *variants.values()], keys)
    risk = RISK / (len(wanted) * len(others))
    return [
        Comparison(run, first, side, pairs, differences(pairs, wanted, risk))
        for side, pairs in zip(others, paired, strict=True)
    ]


def play_pairs(run: Run, base: Side, variants: Sequence[Side]) -> list[Pairs]:
    """A pair counts only if both of its games end."""
    paired = [Pairs(len(base.weights)) for _ in variants]

    def take(seed: int, games: list[Facts | None]) -> None:
        for pairs, game in zip(paired, games[1:], strict=True):
            if games[0] is not None and game is not None:
                pairs.add(games[0], game, base.tuning(seed))

    run.play([base, *variants], take)
    return paired


def compared_metrics(run: Run, all_rules: Sequence[Rules], keys: set[str]) -> list[Metric]:
    """What only one side has counts as 0 on the other, except for a metric that the other's rules lack."""
    programs, by_colour = [program_of(rules) for rules in all_rules], len(set(run.bots)) > 1
    found = {m.key: m for program in programs for m in metrics.catalogue(program, run.players, keys, by_colour)}
    shared = (
        metric
        for metric in found.values()
        if metric.group is not Group.COUNTS or all(metric.key in each.components.by_key for each in programs)
    )
    return sorted(shared, key=lambda metric: list(Group).index(metric.group))


def differences(pairs: Pairs, wanted: Sequence[Metric], risk: float) -> list[Difference]:
    return [
        Difference(m, pairs.base.mean(m.key), pairs.variant.mean(m.key), pairs.difference(m.key, risk, m.share))
        for m in wanted
    ]


def could_have_missed(comparisons: Sequence[Comparison]) -> str:
    """How large an effect may hide among the main metrics that show none."""
    games = min(each.pairs.games for each in comparisons)
    if all(each.pairs.alike == each.pairs.games for each in comparisons):
        return f"All {several(games, 'pair')} of games went alike, so only an effect on rarer games could be missed."
    quiet = [each for comparison in comparisons for each in comparison.differences if not each.significant]
    if any(each.change.low is None for each in quiet):
        return "These are too few games to detect anything."
    unit, limits = metrics.score_unit(program_of(comparisons[0].base.rules)), []
    by_position = [each for each in quiet if each.metric.group is Group.POSITIONS]
    if overall := [each.reach for each in quiet if each.metric.key == metrics.MEAN_VP]:
        limits.append(f"{max(overall):.1f} {unit} per player")
    if scores := [each.reach for each in by_position if not each.metric.share]:
        limits.append(f"{max(scores):.1f} {unit} for one starting position")
    if wins := [each.reach for each in by_position if each.metric.share]:
        limits.append(f"{min(max(wins), 1) * 100:.1f} percentage points in a position's win rate")
    if not limits:
        return "Where no change shows, its interval says how large a one could have been missed."
    return f"Changes of up to {listed(limits)} could have been missed. Four times the games would about halve that."


def method(comparisons: Sequence[Comparison]) -> str:
    first, count = comparisons[0], sum(len(each.differences) for each in comparisons)
    corrected = f"The 95% intervals hold for all {count} differences at once."
    if len(first.base.weights) > 1:
        return f"The bots relearned everything {len(first.base.weights)} times a side. {corrected}"
    if any(each.variant.weights != each.base.weights for each in comparisons):
        return f"The bots relearned only what differs, and otherwise play alike on both sides. {corrected}"
    return f"The same bots play both sides. {corrected}"


def method_json(comparisons: Sequence[Comparison]) -> Json:
    base = comparisons[0].base
    return {"base": base.name, "tunings": len(base.weights) if len(base.weights) > 1 else 0}
