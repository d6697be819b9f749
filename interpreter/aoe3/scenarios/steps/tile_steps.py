"""Steps about tiles of a variant's own kinds, and further ways to speak of any pile."""

from collections.abc import Iterable, Sequence

from aoe3.common.faults import fault
from aoe3.common.translation import listed
from aoe3.engine.inspect import Pile, Thing
from aoe3.scenarios.matching.matcher import StepGroup
from aoe3.scenarios.state import position_parts as parts
from aoe3.scenarios.state import tile_supply
from aoe3.scenarios.state.playthrough import Mismatch, Playthrough
from aoe3.scenarios.state.tile_parts import NextDraws, PileTiles, PlayerTiles
from aoe3.scenarios.steps.fact_steps import Facts, fact

TILE_FACTS = StepGroup("given")
TILE_CHECKS = StepGroup("then")

Tiles = tuple[Thing, ...]

_HAS = "({player} (hat|besitzt)|(hat|besitzt) {player})"
_PILE, _STAPEL = "[the pile] {pile}", "[der Stapel] {pile}"
_HOLDS = f"({_STAPEL} (enthält|enthalten)|(enthält|enthalten) {_STAPEL})"
_CURRENT = "(aktuelle|aktuellen|aktuelles|aktueller|laufende)"


def _held_by(play: Playthrough, player: Thing, kind: Thing) -> PlayerTiles:
    piles = tuple(pile for pile in play.inspector.piles if pile.holder is player and pile.holds == kind.id)
    if not piles:
        hint = f"Name the pile instead: {_names(pile for pile in play.inspector.piles if pile.holds == kind.id)}."
        raise fault(None, f"in these rules, players have no pile of {kind.entry.plural()}", hint)
    return PlayerTiles(player, kind, piles)


def _by_kind(play: Playthrough, tiles: Tiles) -> dict[Thing, Tiles]:
    found = {
        kind: tuple(tile for tile in tiles if tile.type is kind.entry.tile_type) for kind in play.lexicon.own_kinds
    }
    return {kind: own for kind, own in found.items() if own}


def _only(play: Playthrough, piles: Sequence[Pile], kind: Thing, wanted: str) -> Pile:
    if len(piles) == 1:
        return piles[0]
    named = _names(piles or (pile for pile in play.inspector.piles if pile.holds == kind.id))
    message = f"{'several piles' if piles else 'no pile'} of {kind.entry.plural()} {wanted}"
    raise fault(None, message, f"Name the pile: {named}.")


def _current(play: Playthrough, kind: Thing) -> PileTiles:
    piles = [pile for pile in play.inspector.piles if pile.holds == kind.id and not pile.holder]
    acting = [pile for pile in piles if pile.thing.entry.acts]
    return PileTiles(_only(play, acting, kind, "can act for everybody"))


def _names(piles: Iterable[Pile]) -> str:
    return listed(list(dict.fromkeys(f"`{pile.thing}`" for pile in piles))) or "these rules have none"


# A player's tiles


@fact(
    "{player} (has|owns|keeps|holds) {tiles as own_tiles}",
    f"{_HAS} {{tiles as own_tiles}}",
    "Red has <held_tile> / Rot hat <held_tile>",
    TILE_FACTS,
)
def _has(play: Playthrough, player: Thing, tiles: Tiles) -> Facts:
    """These and no others of their kind. The first such Given takes back what set-up dealt of it to any player."""
    for kind, own in _by_kind(play, tiles).items():
        yield _held_by(play, player, kind), own


@fact(
    "{player} (has|owns|keeps|holds) no {kind as own_kind}",
    f"{_HAS} keine {{kind as own_kind}}",
    "Red has no <held_kind> / Rot hat keine <held_kinds>",
    TILE_FACTS,
)
def _has_none(play: Playthrough, player: Thing, kind: Thing) -> Facts:
    """In none of the player's piles."""
    yield _held_by(play, player, kind), ()


@fact(
    "nobody (has|owns|keeps|holds) [a|any] {kind as own_kind}",
    "(niemand (hat|besitzt)|(hat|besitzt) niemand) [eine] {kind as own_kind}",
    "nobody has any <held_kinds> / niemand hat <held_kinds>",
    TILE_FACTS,
)
def _nobody_has(play: Playthrough, kind: Thing) -> Facts:
    """The same for every player."""
    for player in play.opening.seats:
        yield _held_by(play, player, kind), ()


@TILE_CHECKS.add(
    "{player} (has|owns|keeps|holds) {number} {kind as tile_kind}",
    f"{_HAS} {{number}} {{kind as tile_kind}}",
    "Red owns 2 buildings / besitzt Rot 2 Gebäude",
)
def _has_count(play: Playthrough, player: Thing, number: int, kind: Thing) -> None:
    """Tiles of any kind, in all the player's piles."""
    _check_count(play, _held_by(play, player, kind), number)


@TILE_CHECKS.add(
    "{player} does not (have|own|keep|hold) {tiles}",
    f"{_HAS} {{tiles}} nicht",
    "Red does not own Navy / besitzt Rot die Marine nicht",
)
def _has_not(play: Playthrough, player: Thing, tiles: Tiles) -> None:
    """None of these, whatever else the player has."""
    for tile in tiles:
        kinds = (kind for kind in play.inspector.things("tile_kinds") if kind.entry is tile.entry.tile_kind)
        _check_lacks(play, _held_by(play, player, next(kinds)), tiles, tile)


# Any pile


@fact(
    f"{_PILE} (is|are|hold[s]) {{tiles}}",
    f"({_STAPEL} (ist|sind)|(ist|sind) {_STAPEL}) {{tiles}}",
    "Red's cards are China, India / der Kartenstapel ist China, Indien",
    TILE_FACTS,
)
def _pile_is(play: Playthrough, pile: Pile, tiles: Tiles) -> Facts:
    """Exactly these tiles, as with `contains`."""
    yield PileTiles(pile), tiles


@fact(
    f"{_PILE} (hold[s]|contain[s]) (nothing|no tile[s])",
    f"{_HOLDS} (nichts|keine Plättchen)",
    "the deck of cards holds nothing / der Kartenstapel enthält nichts",
    TILE_FACTS,
)
def _pile_is_empty(play: Playthrough, pile: Pile) -> Facts:
    """As with `is empty`."""
    yield PileTiles(pile), ()


@TILE_CHECKS.add(
    f"{_PILE} (hold[s]|contain[s]|has|have) {{number}} ({{kind as tile_kind}}|tile[s])",
    f"{_HOLDS} {{number}} ({{kind as tile_kind}}|Teil[e])",
    "the deck of cards holds 16 cards / enthält der Kartenstapel 16 Karten",
)
def _pile_count(play: Playthrough, pile: Pile, number: int, kind: Thing | None = None) -> None:
    """How many tiles lie in any pile."""
    if kind and kind.id != pile.holds:
        raise fault(None, f"{kind.entry.plural()} cannot lie in the {pile.thing}", f"That pile holds {pile.holds}.")
    _check_count(play, PileTiles(pile), number)


@TILE_CHECKS.add(
    f"{_PILE} include[s] {{tiles}}",
    f"{_HOLDS} (auch|unter anderem) {{tiles}}",
    "the deck of cards includes China / enthält der Kartenstapel auch China",
)
def _pile_includes(play: Playthrough, pile: Pile, tiles: Tiles) -> None:
    """These tiles, and perhaps others."""
    part = PileTiles(pile)
    actual = part.look(play)
    if not tile_supply.includes(actual, tile_supply.for_pile(play, pile, tiles)):
        raise parts.WrongValue(part, actual)


@TILE_CHECKS.add(
    f"{_PILE} (does|do) not (include|contain|hold) {{tiles}}",
    f"{_HOLDS} {{tiles}} nicht",
    "the deck of cards does not include China / enthält der Kartenstapel China nicht",
)
def _pile_lacks(play: Playthrough, pile: Pile, tiles: Tiles) -> None:
    """None of these tiles."""
    tiles = tile_supply.for_pile(play, pile, tiles)
    for tile in tiles:
        _check_lacks(play, PileTiles(pile), tiles, tile)


# By the kind of tile, where that leaves no doubt about the pile


@fact(
    "the current {kind as own_kind} (is|are) {tiles}",
    f"({_CURRENT} {{kind as own_kind}} (ist|sind)|(ist|sind) {_CURRENT} {{kind as own_kind}}) {{tiles}}",
    "the current <shared_kind> is <shared_tile> / die aktuellen <shared_kinds> sind <shared_tile>",
    TILE_FACTS,
)
def _current_is(play: Playthrough, kind: Thing, tiles: Tiles) -> Facts:
    """The tiles in the pile where that kind acts for everybody."""
    yield _current(play, kind), tiles


@fact(
    "there (is|are) no current {kind as own_kind}",
    f"(es gibt|gibt es) keine {_CURRENT} {{kind as own_kind}}",
    "there is no current <shared_kind> / es gibt keine aktuellen <shared_kinds>",
    TILE_FACTS,
)
def _no_current(play: Playthrough, kind: Thing) -> Facts:
    """That pile is empty."""
    yield _current(play, kind), ()


@TILE_FACTS.add(
    "the next {kind as own_kind} (is|are) {tiles}",
    "die (nächste|nächsten) {kind as own_kind} (ist|sind) {tiles}",
    "the next <stocked_kind> is <stocked_tile> / die nächsten <stocked_kinds> sind <stocked_tile>",
)
def _next(play: Playthrough, kind: Thing, tiles: Tiles) -> None:
    """Fixes the draws from the pile of that kind that `starts_full`."""
    stocks = [pile for pile in play.inspector.piles if pile.holds == kind.id and tile_supply.is_stock(pile)]
    NextDraws(_only(play, stocks, kind, "can be the one that starts full")).write(play, tiles)


def _check_count(play: Playthrough, part: parts.PositionPart[Tiles], number: int) -> None:
    actual = part.look(play)
    if len(actual) != number:
        tiles = part.say(actual) if play.language == "en" else part.tell(actual, play.language)
        raise Mismatch(f"{len(actual)}: {tiles}")


def _check_lacks(play: Playthrough, part: parts.PositionPart[Tiles], named: Tiles, tile: Thing) -> None:
    if len(set(named)) < len(named):
        raise fault(None, "this step takes each tile once, and no count", "To count them, say all that is there.")
    actual = part.look(play)
    if tile_supply.includes(actual, [tile]):
        raise parts.WrongValue(part, actual)
