"""The facts that every game has. A Given sets them and a Then checks them."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from aoe3.engine.cells import FIXED
from aoe3.engine.places import Place
from aoe3.engine.things import Pile, Thing
from aoe3.language.faults import fault, suggest
from aoe3.ruleset.glossary import store_of
from aoe3.scenarios import aspects, tiles
from aoe3.scenarios.patterns import Catalogue, itself
from aoe3.scenarios.play import Play
from aoe3.scenarios.slots import Held

Facts = Iterator[tuple[aspects.Aspect, Any]]

FACTS = Catalogue()
AT, AUF = "(in|on|at)", "(in|auf|bei|am)"


def _setting(facts: Callable[..., Facts]) -> Callable[..., None]:
    def given(play: Play, **slots: Any) -> None:
        for aspect, value in facts(play, **slots):
            aspect.write(play, value)

    return given


def _checking(facts: Callable[..., Facts]) -> Callable[..., None]:
    def then(play: Play, **slots: Any) -> None:
        for aspect, value in facts(play, **slots):
            aspect.check(play, value)

    return then


def fact(en: str, de: str, example: str) -> Callable[[Callable[..., Facts]], Callable[..., Facts]]:
    return FACTS.add(en, de, example, given=_setting, then=_checking)


def amount_of(play: Play, player: Thing, resource: Thing) -> aspects.Amount:
    return aspects.Amount(player, resource, play.components.slot(store_of(resource.entry), player))


@fact(
    "the turn order is {players}",
    "die (Reihenfolge|Spielerreihenfolge|Zugreihenfolge) ist {players} / ist die Reihenfolge {players}",
    "the turn order is Blue, Red, Yellow / die Reihenfolge ist Blau, Rot, Gelb",
)
def _turn_order(play: Play, players: tuple[Thing, ...]) -> Facts:
    """Every player, the first one first."""
    yield aspects.TurnOrder(), players


@fact(
    "{player} has {amounts}",
    "{player} hat {amounts} / hat {player} {amounts}",
    "Red has $12 and 2 ships / Rot hat 12$ und 2 Schiffe",
)
def _amounts(play: Play, player: Thing, amounts: Iterable[tuple[Thing, int]]) -> Facts:
    """Any resource, a variant's own included."""
    for resource, count in amounts:
        yield amount_of(play, player, resource), count


@fact(
    f"{{player}} has {{figures}} {AT} {{place}}",
    f"({{player}} hat|hat {{player}}) {{figures}} {AUF} {{place}}",
    "Red has 2 soldiers and 1 colonist in Canada / Rot hat 2 Soldaten und 1 Kolonisten in Kanada",
)
def _figures(play: Play, player: Thing, figures: tuple[Thing, ...], place: Place) -> Facts:
    """These and no others of that player, or `no figures`: in a region, box or hand, or `on the X space of` a box."""
    yield aspects.Figures(player, place), figures


@fact(
    "{place} holds {lineup}",
    f"({{place}} enthält|enthält {{place}}) {{lineup}} / {AUF} {{place}} (steht|stehen) {{lineup}}"
    f" / (steht|stehen) {AUF} {{place}} {{lineup}}",
    "Colonist Dock holds Red merchant, Blue colonist / im Kolonistendock stehen ein roter Händler, ein blauer Kolonist",
)
def _lineup(play: Play, place: Place, lineup: tuple[tuple[Thing, Thing], ...]) -> Facts:
    """The numbered spaces from the left. Named spaces are left alone."""
    yield aspects.Lineup(place), lineup


@fact(
    "{place} holds nobody",
    f"{AUF} {{place}} steht niemand / steht {AUF} {{place}} niemand",
    "Colonist Dock holds nobody / im Kolonistendock steht niemand",
)
def _nobody(play: Play, place: Place) -> Facts:
    """No figure on a numbered space. Named spaces are left alone."""
    yield aspects.Lineup(place), ()


@fact(
    "{place} (is|are) empty",
    "{place} (ist|sind) leer / (ist|sind) {place} leer",
    "Warfare is empty / die Kriegsführung ist leer",
)
def _empty(play: Play, place: Place) -> Facts:
    """No figure in the whole box, region or space."""
    yield aspects.Lineup(place, whole=True), ()


@fact(
    "[the pile] {pile} contain[s] {tiles}",
    "[der Stapel] {pile} (enthält|enthalten) {tiles} / (enthält|enthalten) [der Stapel] {pile} {tiles}",
    "Red's counters contain Counter A, Counter K / der Kartenstapel enthält China, Indien",
)
def _pile(play: Play, pile: Pile, tiles: tuple[Thing, ...]) -> Facts:
    """Exactly these tiles in any pile, the top one first."""
    yield aspects.Tiles(pile), tiles


@fact(
    "[the pile] {pile} (is|are) empty",
    "[der Stapel] {pile} (ist|sind) leer / (ist|sind) [der Stapel] {pile} leer",
    "the deck of cards is empty / der Kartenstapel ist leer",
)
def _empty_pile(play: Play, pile: Pile) -> Facts:
    """No tile in a pile."""
    yield aspects.Tiles(pile), ()


@fact(
    "[the marker] {marker} (is|are) {value}",
    "[der Marker] {marker} (ist|steht auf) {value} / ist [der Marker] {marker} {value}",
    "Red's income from sets is 6 / das Einkommen aus Sätzen von Rot ist 6",
)
def _marker(play: Play, marker: Held, value: int) -> Facts:
    """Any marker: a number, or yes or no."""
    yield aspects.Marker(marker), value


@fact(
    "{players} (has seen|have seen|can see) {pile}",
    "{players} (kennt|kennen) {pile} / (kennt|kennen) {players} {pile}",
    "Red has seen Peru's counter / Rot kennt das Plättchen von Peru",
)
def _seen(play: Play, players: tuple[Thing, ...], pile: Pile) -> Facts:
    """The players know the tiles of a pile."""
    yield aspects.Sight(players, pile), True


@fact(
    "{players} (has not seen|have not seen|cannot see) {pile}",
    "{players} (kennt|kennen) {pile} nicht / (kennt|kennen) {players} {pile} nicht",
    "Blue cannot see Peru's counter / Blau kennt das Plättchen von Peru nicht",
)
def _unseen(play: Play, players: tuple[Thing, ...], pile: Pile) -> Facts:
    """None of the players knows the tiles of a face-down pile."""
    yield aspects.Sight(players, pile), False


@FACTS.add(
    "the next (draw|draws) from {pile} (is|are) {tiles}",
    "aus {pile} (wird|werden) als Nächstes {tiles} gezogen",
    "the next draws from the supply of goods are gold, fur / aus dem Warenvorrat wird als Nächstes Gold gezogen",
    given=itself,
)
def _next_draws(play: Play, pile: Pile, **slots: tuple[Thing, ...]) -> None:
    """Fixes what is drawn from any pile, even after a shuffle."""
    tiles.fix_draws(play, pile, slots["tiles"])


@FACTS.add(
    "the next [die|dice] (roll is|rolls are) {numbers}",
    "der nächste Wurf ist {numbers} / die nächsten Würfe sind {numbers}",
    "the next rolls are 6, 1 / die nächsten Würfe sind 6, 1",
    given=itself,
)
def _next_rolls(play: Play, numbers: Iterable[int]) -> None:
    """Fixes the game's dice."""
    c = play.draft()
    c[FIXED] = (*(each for each in c[FIXED] if each[0] is not None), *((None, number) for number in numbers))


@fact(
    "the chance {stream as text} has been used {number} time[s]",
    "der Zufall {stream as text} wurde {number} Mal genutzt",
    'the chance "dice" has been used 4 times / der Zufall "dice" wurde 4 Mal genutzt',
)
def _chance(play: Play, stream: str, number: int) -> Facts:
    """With the seed, this settles the next result of `dice`, of `shuffled`, or of shuffling a pile."""
    streams = ["dice", "shuffled", *(pile.key for pile in play.components.piles.values())]
    yield aspects.Chance(_known(stream, streams, "stream of chance")), number


@fact(
    "the metric {metric} is {number}",
    "(die Kennzahl {metric} ist|ist die Kennzahl {metric}) {number}",
    "the metric Wars is 1 / die Kennzahl Kriege ist 1",
)
def _metric(play: Play, metric: Thing, number: int) -> Facts:
    """What the balance reports would count for this game. A Given can set one that `counts` a rule."""
    slot = play.components.tallies.get(metric.entry.node.text("counts"))
    yield aspects.Metric(metric, slot, play.program.field(metric.entry, "is")), number


@fact(
    "the state of the plugin {name as text} is {state as text}",
    "der Zustand des Plugins {name as text} ist {state as text}",
    'the state of the plugin mine is {"uses": 2} / der Zustand des Plugins mine ist {"uses": 2}',
)
def _plugin_state(play: Play, name: str, state: str) -> Facts:
    """A plugin's own notes, as JSON."""
    plugin = _known(name.replace("_", "-"), play.game.rules.plugins, "plugin in force")
    try:
        value = json.loads(state)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise fault(None, "a plugin's state is a JSON object", 'Write it like {"uses": 2}, with straight quotes.')
    yield aspects.PluginState(plugin), value


def _known(name: str, names: Iterable[str], noun: str) -> str:
    if name not in names:
        raise fault(None, f"there is no {noun} called `{name}`", suggest(name, names) or "These rules have none.")
    return name
