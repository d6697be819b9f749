"""Steps about markers that hold a thing, and about the markers of single copies of a tile."""

from aoe3.common.faults import fault, suggest
from aoe3.common.translation import translate
from aoe3.engine.inspect import Thing
from aoe3.language import types as t
from aoe3.scenarios.matching.holders import Holder, NamedMarker
from aoe3.scenarios.matching.matcher import StepGroup
from aoe3.scenarios.state.playthrough import Mismatch, Playthrough
from aoe3.scenarios.state.position_parts import MarkerValue
from aoe3.scenarios.steps.fact_steps import Facts, fact, marker_facts

MARKER_STEPS = StepGroup("given")

_MARKER = "{marker as any_marker}"
_IS = f"[the marker] {_MARKER} (is|are|holds)"
_IST = f"([der Marker] {_MARKER} (ist|steht auf)|ist [der Marker] {_MARKER})"


@fact(
    f"{_IS} {{named as held}}",
    f"{_IST} {{named as held}}",
    "<thing_marker> is <thing> / <thing_marker> ist <thing>",
    MARKER_STEPS,
)
def _holds(play: Playthrough, marker: NamedMarker, named: tuple[Thing, ...]) -> Facts:
    """A marker that holds a player, region, tile or the like. Also `nobody` or `nothing`."""
    wanted = play.inspector.source.stores[marker.marker.entry].type
    fitting = next((thing for thing in named if thing.type.fits(wanted)), None)
    return marker_facts(play, marker, fitting or next(iter(named), None))


@fact(
    f"{_IS} {{value}}",
    f"{_IST} {{value}}",
    "the <tile_marker> of Red's <marked_tile> is <tile_value> / <tile_marker> von Rots <marked_tile> ist <tile_value>",
    MARKER_STEPS,
)
def _of_a_copy(play: Playthrough, marker: NamedMarker, value: int) -> Facts:
    """The marker of each such tile that the player has. For one of them, add `first`, `second` and so on."""
    return marker_facts(play, marker, value)


@fact(
    "{player} has {number} {tally}",
    "({player} hat|hat {player}) {number} {tally}",
    "Red has 2 <tally> / Rot hat 2 <tally>",
    MARKER_STEPS,
)
def _has(play: Playthrough, player: Thing, number: int, tally: Thing) -> Facts:
    """A number that a marker keeps for each player."""
    return marker_facts(play, NamedMarker(tally, Holder(player)), number)


@fact(
    "{player} has no {tally}",
    "({player} hat|hat {player}) keine {tally}",
    "Red has no <tally> / Rot hat keine <tally>",
    MARKER_STEPS,
)
def _has_none(play: Playthrough, player: Thing, tally: Thing) -> Facts:
    """That number is 0."""
    return marker_facts(play, NamedMarker(tally, Holder(player)), 0)


def _switch(play: Playthrough, holder: Holder, named: tuple[Thing, ...]) -> NamedMarker:
    stores = play.inspector.source.stores
    own = [each for each in play.lexicon.held("marker", holder.thing.type).things if stores[each.entry].type is t.TRUTH]
    if found := next((each for each in named if each in own), None):
        return NamedMarker(found, holder)
    hint = suggest(str(named[0]), map(str, own)) or "It has no marker that is yes or no."
    raise fault(None, f"{holder.thing} cannot be {named[0]}", hint)


@fact(
    "{holder} (is|are|has) {switch}",
    "({holder} (ist|sind|hat)|(ist|sind|hat) {holder}) {switch}",
    "<switched> is <switch> / <switched> ist <switch>",
    MARKER_STEPS,
)
def _is_on(play: Playthrough, holder: Holder, switch: tuple[Thing, ...]) -> Facts:
    """A marker of this name is yes. For a tile, that is on each copy, or on the `first`, `second` and so on."""
    return marker_facts(play, _switch(play, holder, switch), True)


@fact(
    "{holder} (is|are|has) not {switch}",
    "({holder} (ist|sind|hat)|(ist|sind|hat) {holder}) nicht {switch}",
    "<switched> is not <switch> / <switched> ist nicht <switch>",
    MARKER_STEPS,
)
def _is_off(play: Playthrough, holder: Holder, switch: tuple[Thing, ...]) -> Facts:
    """A marker of this name is no."""
    return marker_facts(play, _switch(play, holder, switch), False)


def _check_some(play: Playthrough, number: int, holder: Holder, switch: tuple[Thing, ...]) -> None:
    marker, position = _switch(play, holder, switch), play.now()
    marker.require_each_copy(position)
    copies = [MarkerValue(each) for each in marker.find(position)]
    play.concerns = lambda change: any(each.concerns(change) for each in copies)
    actual = sum(bool(each.read(position)) for each in copies)
    if actual != number:
        words = {"count": actual, "total": len(copies), "marker": marker.marker.name(play.language)}
        one = translate(play.language, "1 of {total} is {marker}", **words)
        raise Mismatch(one if actual == 1 else translate(play.language, "{count} of {total} are {marker}", **words))


@MARKER_STEPS.add(
    "{number} of {holder} (is|are) {switch}",
    "({number} von {holder} (ist|sind)|(ist|sind) {number} von {holder}) {switch}",
    "1 of Red's <copied_tiles> is <copy_switch> / 1 von Rots <copied_tiles> ist <copy_switch>",
    then=_check_some,
)
def _set_some(play: Playthrough, number: int, holder: Holder, switch: tuple[Thing, ...]) -> None:
    """So many copies have this marker at yes, and the rest at no. A Given takes the first ones."""
    marker = _switch(play, holder, switch)
    marker.require_each_copy(play.draft())
    copies = marker.find(play.draft())
    if not 0 <= number <= len(copies):
        raise fault(None, f"this cannot be so of {number} of them", f"There are {len(copies)}.")
    for index, each in enumerate(copies):
        MarkerValue(each).write(play, index < number)
