"""What a comparison leads with: the things that its variants touch, or else the metrics that were asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aoe3.bots.changes import changed_between
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing, inspect
from aoe3.lab import metrics
from aoe3.lab.lookup import kind_id
from aoe3.lab.metrics import Metric
from aoe3.ruleset.edits import bears_on_play
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import leaves

# A change that reaches more things than this, and names none of them, is one to the whole game.
_FEW = 3


@dataclass(frozen=True)
class Focus:
    """`metrics` are tested before all others. Of these, each that is `told` gets a sentence whatever it shows."""

    tiles: Sequence[Thing] = ()
    metrics: Sequence[Metric] = ()
    told: Sequence[Metric] = ()


def focus_on(base: Rules, variants: Sequence[Rules], compared: Sequence[Metric], picked: Sequence[Metric]) -> Focus:
    if picked:
        return Focus((), picked, picked)
    things = {thing.key: thing for rules in variants for thing in _touched(base, rules)}.values()
    known = {metric.key: metric for metric in compared}
    kinds = {"buildings", *(kind.id for rules in (base, *variants) for kind in metrics.reported_kinds(rules))}
    tiles = [thing for thing in things if thing.entry.is_tile and kind_id(thing) in kinds]
    uses = [key for thing in things if thing not in tiles for key in (metrics.placed(thing), metrics.taken(thing))]
    keys = [key for tile in tiles for key in (metrics.bought(tile), metrics.taken(tile))]
    keys += [*uses, *(metrics.source(thing.key) for thing in things)]
    told = [known[key] for key in uses if key in known]
    return Focus(tiles, [known[key] for key in keys if key in known], told if len(told) <= _FEW else ())


def _touched(base: Rules, variant: Rules) -> list[Thing]:
    """Those that the variant adds, removes or edits. If players choose none of those, also the few that it reaches."""
    old, new = ({entry.key: _content(entry) for entry in inspect(each).source.entries} for each in (base, variant))
    edited = list(_things([key for key in new | old if old.get(key) != new.get(key)], base, variant))
    if not any(map(_is_chosen, edited)):
        keys = changed_between(base, variant)
        reached = list(dict.fromkeys(filter(_is_chosen, _things(keys, base, variant))))
        edited += reached if len(reached) <= _FEW else []
    return edited


def _things(keys: Sequence[str], base: Rules, variant: Rules) -> Iterator[Thing]:
    """A named space stands for its box, and a row for its table."""
    for key in keys:
        whole = key.partition(".named_spaces.")[0].partition(".rows.")[0]
        if thing := inspect(variant).thing(whole) or inspect(base).thing(whole):
            yield thing


def _is_chosen(thing: Thing) -> bool:
    return thing.entry.is_tile or thing.entry.section in ("boxes", "actions")


def _content(entry: Entry) -> dict[tuple[str, ...], list[str]]:
    fields = ((path, scalar) for path, scalar in leaves(entry.node) if path[0] != "tiles" and bears_on_play(path))
    return {path: scalar.text.split() for path, scalar in fields}
