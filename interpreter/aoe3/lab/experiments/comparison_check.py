"""The second opinion on `compare` and `sweep`: on their clearest change, or on a change that the bots never used."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from aoe3.common.translation import listed
from aoe3.engine.inspect import Thing, inspect
from aoe3.lab import metrics, second_opinion
from aoe3.lab.experiments.paired_games import Comparison, Difference, compare_played, unused_things
from aoe3.lab.second_opinion import Finding, Opinion
from aoe3.lab.sides import Side
from aoe3.lab.statistics import Sums

_CHANGES_NAMED = 3


def opinion_on(comparisons: Sequence[Comparison]) -> Opinion | None:
    """Ends the run. None if no style can be asked, or there is nothing to ask."""
    run = comparisons[0].run
    styles = [] if run.cut_short else second_opinion.other_styles(run, comparisons[0].base.rules)
    opinion = _ask(comparisons, styles) if styles else None
    run.finish()
    return None if run.cut_short else opinion


def _ask(comparisons: Sequence[Comparison], styles: list[str]) -> Opinion | None:
    changed = {thing.key for each in comparisons for thing in each.changed_things()}
    unused = unused_things(comparisons)
    leading = [(each, change) for each in comparisons if (change := _leading(each))]
    if unused and (len(unused) == len(changed) or not leading):
        return _stand_in(comparisons, styles, unused)
    if not leading:
        return None
    found, change = max(leading, key=lambda pair: (pair[1].metric in pair[0].focus.metrics, pair[1].clarity))
    key, tiles = change.metric.key, found.focus.tiles
    # A style that never takes the tile would have nothing to say about it.
    style = _keenest(found, styles, tiles)[0] if tiles else styles[0]
    words = f"“{change.metric.name}”" + (f" at {found.variant.name}" if len(comparisons) > 1 else "")
    shown = partial(change.shown, signed=True)
    finding = Finding(key, words, change.change, lambda games: games[1].get(key, 0) - games[0].get(key, 0), shown)
    return second_opinion.check(found.run, style, [found.base, found.variant], finding)


def _leading(found: Comparison) -> Difference | None:
    """That a new thing is used more than where it does not exist is the last thing to check."""
    return min(found.changes, key=lambda each: each.base == 0 and each.metric not in found.focus.told, default=None)


def _keenest(found: Comparison, styles: list[str], things: Sequence[Thing]) -> tuple[str, float]:
    """The style that uses the things most, and in what share of its games. It plays the side that invites that more."""
    keys = [metrics.used(thing.key) for thing in things]

    def invitation(side: Side, sums: Sums) -> tuple[float, int]:
        return sum(map(sums.mean, keys)), sum(inspect(side.rules).thing(thing.key) is not None for thing in things)

    is_base = invitation(found.base, found.pairs.base) > invitation(found.variant, found.pairs.variant)
    side = found.base if is_base else found.variant
    return second_opinion.keenest(found.run, styles, [side], lambda games: fmean(games[0].get(key, 0) for key in keys))


def _stand_in(comparisons: Sequence[Comparison], styles: list[str], unused: list[Thing]) -> Opinion | None:
    first, names = comparisons[0], listed([thing.name() for thing in unused])
    run, tried = first.run, next(each for each in reversed(comparisons) if not each.has_equal_rules)
    style, use = _keenest(tried, styles, unused)
    if use < metrics.RARELY:
        return Opinion(f"The lab cannot judge the change to {names}: neither {run.bots_name} nor any style uses it.")
    sides = [first.base, *(each.variant for each in comparisons)]
    part = second_opinion.style_part(run, style, second_opinion.seeds_allowed(run, sides), skip=run.games)
    base, *others = second_opinion.styled_sides(run, sides, style)
    again = compare_played(run, base, others, first.focus.told, part)
    if not again:
        return None
    games = min(each.pairs.games for each in again)
    changes = [(each, change) for each in again for change in each.changes]
    changes.sort(key=lambda pair: pair[0].changes.index(pair[1]))
    told = [
        f"{change.metric.name} went from {change.shown(change.base)} to {change.shown(change.variant)}"
        + (f" at {each.variant.name}" if len(again) > 1 else "")
        for each, change in changes[:_CHANGES_NAMED]
    ]
    sentence = (
        f"Second opinion: the {style} style does use {names}, so it played {games:,} games a side. "
        f"{'; '.join(told) or 'They show no detectable difference'}."
    )
    key, effect = (changes[0][1].metric.key, changes[0][1].change) if changes else (None, None)
    return Opinion(sentence, style, games, key, effect)
