"""The facts that every game has. A Given sets them and a Then checks them."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from aoe3.common.faults import fault, suggest
from aoe3.engine.inspect import Pile, Place, Thing, Value
from aoe3.ruleset.plugin_code.discovery import plugin_name
from aoe3.scenarios.matching.holders import NamedMarker
from aoe3.scenarios.matching.matcher import StepGroup
from aoe3.scenarios.state import position_parts as parts
from aoe3.scenarios.state.playthrough import Playthrough
from aoe3.scenarios.state.tile_parts import Known, NextDraws, PileTiles

# Each part of the position that a step speaks of, with the value that the step gives it.
Facts = Iterator[tuple[parts.AnyPart, Value]]

FACT_STEPS = StepGroup("given")
AT, AUF = "(in|on|at)", "(in|auf|bei|am)"


def fact(en: str, de: str, example: str, group: StepGroup = FACT_STEPS) -> Callable[[Callable[..., Facts]], None]:
    """Defines a Given and a Then from one function."""

    def define(facts: Callable[..., Facts]) -> None:
        def given(play: Playthrough, **slots: Value) -> None:
            for part, value in facts(play, **slots):
                part.write(play, value)

        def then(play: Playthrough, **slots: Value) -> None:
            for part, value in facts(play, **slots):
                part.check(play, value)

        given.__doc__ = facts.__doc__
        group.add(en, de, example, then=then)(given)

    return define


@fact(
    "the turn order is {players}",
    "die (Reihenfolge|Spielerreihenfolge|Zugreihenfolge) ist {players} / ist die Reihenfolge {players}",
    "the turn order is Blue, Red, Yellow / die Reihenfolge ist Blau, Rot, Gelb",
)
def _turn_order(play: Playthrough, players: tuple[Thing, ...]) -> Facts:
    """Every player, the first one first."""
    yield parts.TurnOrder(), players


@fact(
    "{player} has {amounts}",
    "{player} hat {amounts} / hat {player} {amounts}",
    "Red has $12 and 2 ships / Rot hat 12$ und 2 Schiffe",
)
def _amounts(play: Playthrough, player: Thing, amounts: Iterable[tuple[Thing, int]]) -> Facts:
    """Any resource, a variant's own included."""
    for resource, count in amounts:
        yield parts.ResourceAmount(play.inspector.holding(resource, player)), count


@fact(
    f"{{player}} has {{figures}} {AT} {{place}}",
    f"({{player}} hat|hat {{player}}) {{figures}} {AUF} {{place}}",
    "Red has 2 soldiers and 1 colonist in Canada / Rot hat 2 Soldaten und 1 Kolonisten in Kanada",
)
def _figures(play: Playthrough, player: Thing, figures: tuple[Thing, ...], place: Place) -> Facts:
    """These and no others of that player, or `no figures`: in a region, box or hand, or `on the X space of` a box."""
    yield parts.PlayerFigures(player, place), figures


@fact(
    "{place} holds {lineup}",
    f"({{place}} enthält|enthält {{place}}) {{lineup}} / {AUF} {{place}} (steht|stehen) {{lineup}}"
    f" / (steht|stehen) {AUF} {{place}} {{lineup}}",
    "Colonist Dock holds Red merchant, Blue colonist / im Kolonistendock stehen ein roter Händler, ein blauer Kolonist",
)
def _lineup(play: Playthrough, place: Place, lineup: tuple[tuple[Thing, Thing], ...]) -> Facts:
    """The numbered spaces from the left. Named spaces are left alone."""
    yield parts.Lineup(place), lineup


@fact(
    "{place} holds nobody",
    f"{AUF} {{place}} steht niemand / steht {AUF} {{place}} niemand",
    "Colonist Dock holds nobody / im Kolonistendock steht niemand",
)
def _nobody(play: Playthrough, place: Place) -> Facts:
    """No figure on a numbered space. Named spaces are left alone."""
    yield parts.Lineup(place), ()


@fact(
    "{place} (is|are) empty",
    "{place} (ist|sind) leer / (ist|sind) {place} leer",
    "Warfare is empty / die Kriegsführung ist leer",
)
def _empty(play: Playthrough, place: Place) -> Facts:
    """No figure in the whole box, region or space."""
    yield parts.Lineup(place, whole=True), ()


@fact(
    "[the pile] {pile} contain[s] {tiles}",
    "[der Stapel] {pile} (enthält|enthalten) {tiles} / (enthält|enthalten) [der Stapel] {pile} {tiles}",
    "Red's counters contain Counter A, Counter K / der Kartenstapel enthält China, Indien",
)
def _pile(play: Playthrough, pile: Pile, tiles: tuple[Thing, ...]) -> Facts:
    """Exactly these tiles in any pile, the top one first."""
    yield PileTiles(pile), tiles


@fact(
    "[the pile] {pile} (is|are) empty",
    "[der Stapel] {pile} (ist|sind) leer / (ist|sind) [der Stapel] {pile} leer",
    "the deck of cards is empty / der Kartenstapel ist leer",
)
def _empty_pile(play: Playthrough, pile: Pile) -> Facts:
    """No tile in a pile."""
    yield PileTiles(pile), ()


@fact(
    "[the marker] {marker} (is|are) {value}",
    "[der Marker] {marker} (ist|steht auf) {value} / ist [der Marker] {marker} {value}",
    "Red's income from sets is 6 / das Einkommen aus Sätzen von Rot ist 6",
)
def _marker(play: Playthrough, marker: NamedMarker, value: int) -> Facts:
    """Any marker: a number, or yes or no."""
    return marker_facts(play, marker, value)


def marker_facts(play: Playthrough, marker: NamedMarker, value: int | Thing | None) -> Facts:
    return ((parts.MarkerValue(each), value) for each in marker.find(play.at_hand()))


@fact(
    "{players} (has seen|have seen|can see) {pile}",
    "{players} (kennt|kennen) {pile} / (kennt|kennen) {players} {pile}",
    "Red has seen Peru's counter / Rot kennt das Plättchen von Peru",
)
def _seen(play: Playthrough, players: tuple[Thing, ...], pile: Pile) -> Facts:
    """The players know the tiles of a pile."""
    yield Known(players, pile), True


@fact(
    "{players} (has not seen|have not seen|cannot see) {pile}",
    "{players} (kennt|kennen) {pile} nicht / (kennt|kennen) {players} {pile} nicht",
    "Blue cannot see Peru's counter / Blau kennt das Plättchen von Peru nicht",
)
def _unseen(play: Playthrough, players: tuple[Thing, ...], pile: Pile) -> Facts:
    """None of the players knows the tiles of a face-down pile."""
    yield Known(players, pile), False


@FACT_STEPS.add(
    "the next (draw|draws) from {pile} (is|are) {tiles}",
    "aus {pile} (wird|werden) als Nächstes {tiles} gezogen",
    "the next draws from the supply of goods are gold, fur / aus dem Warenvorrat wird als Nächstes Gold gezogen",
)
def _next_draws(play: Playthrough, pile: Pile, tiles: tuple[Thing, ...]) -> None:
    """Fixes what is drawn from any pile, even after a shuffle."""
    NextDraws(pile).write(play, tiles)


@FACT_STEPS.add(
    "the next [die|dice] (roll is|rolls are) {numbers}",
    "der nächste Wurf ist {numbers} / die nächsten Würfe sind {numbers}",
    "the next rolls are 6, 1 / die nächsten Würfe sind 6, 1",
)
def _next_rolls(play: Playthrough, numbers: Iterable[int]) -> None:
    """Fixes the game's dice."""
    play.draft().fix_rolls(numbers)
    play.just_fixed = "dice"


@fact(
    "the chance {stream as text} has been used {number} time[s]",
    "der Zufall {stream as text} wurde {number} Mal genutzt",
    'the chance "dice" has been used 4 times / der Zufall "dice" wurde 4 Mal genutzt',
)
def _chance(play: Playthrough, stream: str, number: int) -> Facts:
    """With the seed, this settles the next result of `dice`, of `shuffled`, or of shuffling a pile."""
    streams = ["dice", "shuffled", *(pile.key for pile in play.inspector.piles)]
    yield parts.ChanceUsed(_known(stream, streams, "stream of chance")), number


@fact(
    "the metric {metric} is {number}",
    "(die Kennzahl {metric} ist|ist die Kennzahl {metric}) {number}",
    "the metric Wars is 1 / die Kennzahl Kriege ist 1",
)
def _metric(play: Playthrough, metric: Thing, number: int) -> Facts:
    """What the balance reports would count for this game. A Given can set one that `counts` a rule."""
    yield parts.MetricValue(metric), number


@fact(
    "the state of the plugin {name as text} is {state as text}",
    "der Zustand des Plugins {name as text} ist {state as text}",
    'the state of the plugin mine is {"uses": 2} / der Zustand des Plugins mine ist {"uses": 2}',
)
def _plugin_state(play: Playthrough, name: str, state: str) -> Facts:
    """A plugin's own notes, as JSON."""
    plugin = _known(plugin_name(name), play.game.rules.plugins, "plugin in force")
    try:
        value = json.loads(state, object_pairs_hook=_each_key_once)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise fault(None, "a plugin's state is a JSON object", 'Write it like {"uses": 2}, with straight quotes.')
    yield parts.PluginState(plugin), value


def _each_key_once(pairs: list[tuple[str, Value]]) -> dict[str, Value]:
    if repeated := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise fault(None, f"this state has the key `{repeated[0]}` twice", "Keep one of them.")
    return dict(pairs)


def _known(name: str, names: Iterable[str], noun: str) -> str:
    if name not in names:
        raise fault(None, f"there is no {noun} called `{name}`", suggest(name, names) or "These rules have none.")
    return name
