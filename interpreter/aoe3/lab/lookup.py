"""Finds the metric or tile that a designer names, or says which is nearest."""

from collections.abc import Iterator, Sequence

from aoe3.common.faults import suggest
from aoe3.common.translation import listed
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing, inspect
from aoe3.lab import metrics
from aoe3.lab.metrics import Metric, MetricGroup
from aoe3.lab.options import OptionError
from aoe3.ruleset.lookup import Names, spellings


def find_metric(all_rules: Sequence[Rules], players: int, name: str, option: str = "metric") -> Metric:
    """By its key, such as `metrics.wars`, or its name. Raises `OptionError` if none of the rules has it."""
    known = {each.key: each for rules in all_rules for each in _all_metrics(rules, players)}
    names = Names((each, [key, each.name, key.removeprefix("metrics.")]) for key, each in known.items())
    if found := known.get(name) or names.get(name):
        return found
    about = [key for key in known if name in key.split(".")]
    hint = f"Choose from: {', '.join(about)}." if about else suggest(name, known, "--csv lists the keys of a report.")
    raise OptionError(option, f"there is no metric `{name}`. {hint}")


def find_tile(rules: Rules, name: str, option: str = "tiles") -> Thing:
    """A building or other tile, by its id, name or path. Raises `OptionError` if there is none, or no telling which."""
    tiles = all_tiles(rules)
    # An id outranks another tile's name, and a building any other tile.
    found = [each for each in tiles if each.id == name] or Names(
        (each, [each.id, each.key, f"{kind_id(each)}.{each.id}", *spellings(each.entry)]) for each in tiles
    ).all(name)
    if not found:
        hint = suggest(name, (each.id for each in tiles), "`aoe3 show buildings` lists the buildings.")
        raise OptionError(option, f"there is no building or other tile `{name}`. {hint}")
    if len(found) > 1 and kind_id(found[0]) != "buildings":
        paths = listed([f"`{kind_id(each)}.{each.id}`" for each in found])
        raise OptionError(option, f"`{name}` is the name of several tiles. Write one of {paths}")
    return found[0]


def all_tiles(rules: Rules) -> list[Thing]:
    """Of every kind, the buildings first."""
    kinds = dict.fromkeys(["buildings", *(kind.id for kind in inspect(rules).source.sections["tile_kinds"])])
    return [tile for kind in kinds for tile in inspect(rules).tiles(kind)]


def kind_id(tile: Thing) -> str:
    return tile.entry.tile_kind.id if tile.entry.tile_kind else tile.entry.section


def _all_metrics(rules: Rules, players: int) -> Iterator[Metric]:
    """Those that `compare` tests, and those that a game measures beside them."""
    inspector = inspect(rules)
    givers = inspector.things("buildings", "tiles", "boxes", "phases", "tables", "procedures", "rules", "actions")
    yield from metrics.catalogue(rules, players, (metrics.source(each.key) for each in givers), inspector.players)
    for kind in ("buildings", *(kind.id for kind in metrics.reported_kinds(rules))):
        group = MetricGroup.BUILDINGS if kind == "buildings" else MetricGroup.TILES
        for tile in inspector.tiles(kind):
            yield Metric(metrics.offered(tile), group, f"Games with {tile} offered", share=True)
