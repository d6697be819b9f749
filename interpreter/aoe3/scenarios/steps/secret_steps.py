"""Steps about who knows what: of secret markers, of face-down piles, and of secret choices."""

from aoe3.common.faults import fault
from aoe3.common.translation import translate
from aoe3.engine import history
from aoe3.engine.game import position_of
from aoe3.engine.inspect import Pile, Position, Thing, say
from aoe3.scenarios.matching.holders import NamedMarker
from aoe3.scenarios.matching.matcher import StepGroup
from aoe3.scenarios.state.playthrough import Mismatch, Playthrough
from aoe3.scenarios.state.tile_parts import Known, TilesKnown
from aoe3.scenarios.steps.fact_steps import Facts, fact
from aoe3.scenarios.steps.when_steps import DECLINE, option_words

SECRET_FACTS = StepGroup("given")
SECRET_MOVES = StepGroup("when")
SECRET_CHECKS = StepGroup("then")

Players = tuple[Thing, ...]

_SECRET = "({pile}|{marker as any_marker})"
_KENNT = "({players} (kennt|kennen)|(kennt|kennen) {players})"
_WEISS = "({players} (weiß|wissen)|(weiß|wissen) {players})"


def _known(play: Playthrough, players: Players, pile: Pile | None, marker: NamedMarker | None) -> list[Known]:
    if pile:
        return [TilesKnown(players, pile)]
    assert marker
    return [Known(players, each) for each in marker.find(play.at_hand())]


@fact(
    f"{{players}} (know[s]|has seen|have seen|can see) {_SECRET}",
    f"{_KENNT} {_SECRET} / {_WEISS} über {_SECRET} Bescheid",
    "Blue knows <secret> / Blau weiß über <secret> Bescheid",
    SECRET_FACTS,
)
def _knows(play: Playthrough, players: Players, pile: Pile | None = None, marker: NamedMarker | None = None) -> Facts:
    """A secret marker's value, or each tile of a pile, even if they only followed it there."""
    return ((part, True) for part in _known(play, players, pile, marker))


@fact(
    f"{{players}} (does not know|do not know|has not seen|have not seen|cannot see) {_SECRET}",
    f"{_KENNT} {_SECRET} nicht / {_WEISS} nichts über {_SECRET}",
    "Blue does not know <secret> / Blau weiß nichts über <secret>",
    SECRET_FACTS,
)
def _not(play: Playthrough, players: Players, pile: Pile | None = None, marker: NamedMarker | None = None) -> Facts:
    """None of them knows the marker's value, or any tile of the pile."""
    return ((part, False) for part in _known(play, players, pile, marker))


@fact(
    f"(everybody|everyone) (knows|has seen|can see) {_SECRET}",
    f"(alle kennen|kennen alle) {_SECRET}",
    "everybody knows <secret> / alle kennen <secret>",
    SECRET_FACTS,
)
def _all_know(play: Playthrough, pile: Pile | None = None, marker: NamedMarker | None = None) -> Facts:
    """It is no secret any more."""
    return ((part, True) for part in _known(play, play.opening.seats, pile, marker))


@fact(
    f"nobody (knows|has seen|can see) {_SECRET}",
    f"(niemand kennt|kennt niemand) {_SECRET}",
    "nobody knows Peru's counter / niemand kennt das Plättchen von Peru",
    SECRET_FACTS,
)
def _none_know(play: Playthrough, pile: Pile | None = None, marker: NamedMarker | None = None) -> Facts:
    """Not even its holder."""
    return ((part, False) for part in _known(play, play.opening.seats, pile, marker))


@fact(
    f"only {{players}} (know[s]|has seen|have seen|can see) {_SECRET}",
    f"(nur {{players}} (kennt|kennen)|(kennt|kennen) nur {{players}}) {_SECRET}",
    "only Red knows Peru's counter / nur Rot kennt das Plättchen von Peru",
    SECRET_FACTS,
)
def _only(play: Playthrough, players: Players, pile: Pile | None = None, marker: NamedMarker | None = None) -> Facts:
    """These players know it, and the others do not."""
    yield from ((part, True) for part in _known(play, players, pile, marker))
    if others := tuple(player for player in play.opening.seats if player not in players):
        yield from ((part, False) for part in _known(play, others, pile, marker))


# Choices


def _who_saw_last_move(position: Position, chooser: Thing) -> list[Thing]:
    def saw(viewer: Thing) -> bool:
        for event in reversed(history.history_seen(position, [viewer])):
            if isinstance(event, history.MoveMade | history.UnseenMove) and event.player is chooser:
                return isinstance(event, history.MoveMade)
        raise fault(None, f"{chooser} has chosen nothing yet", "Put this step after the move.")

    return [player for player in position.seats if saw(player)]


def _say_who_saw(players: list[Thing], chooser: Thing, language: str) -> str:
    words = {"who": say(tuple(players), language), "chooser": chooser.name(language)}
    if len(players) == 1:
        return translate(language, "{who} knows what {chooser} chose", **words)
    return translate(language, "{who} know what {chooser} chose", **words)


def _answer_in_secret(play: Playthrough, player: Thing, words: str) -> None:
    play.answer(player, words)
    saw = _who_saw_last_move(position_of(play.game), player)
    if saw != [player]:
        known = _say_who_saw(saw, player, play.language)
        raise Mismatch(translate(play.language, "this choice is no secret: {known}", known=known))


@SECRET_MOVES.add(
    "{player} secretly chooses {option}",
    "{player} sich (geheim|heimlich|verdeckt) für {option} entscheidet"
    " / {player} entscheidet sich (geheim|heimlich|verdeckt) für {option}",
    "Red secretly chooses 3 / Rot sich geheim für 3 entscheidet",
)
def _chooses(play: Playthrough, player: Thing, option: str) -> None:
    """As `chooses`, but it fails if another player learns the answer."""
    _answer_in_secret(play, player, option_words(play, option))


@SECRET_MOVES.add(
    "{player} secretly (declines|passes)",
    "{player} (geheim|heimlich|verdeckt) (verzichtet|passt) / {player} (verzichtet|passt) (geheim|heimlich|verdeckt)",
    "Red secretly declines / Rot geheim verzichtet",
)
def _declines(play: Playthrough, player: Thing) -> None:
    """The same for taking nothing."""
    _answer_in_secret(play, player, DECLINE)


def _check_move_known(play: Playthrough, players: Players, chooser: Thing, expected: bool) -> None:
    saw = _who_saw_last_move(play.now(), chooser)
    if any((player in saw) is not expected for player in players):
        raise Mismatch(_say_who_saw(saw, chooser, play.language))


@SECRET_CHECKS.add(
    "{players} know[s] what {player} (chose|has chosen)",
    f"{_WEISS}, was {{player}} gewählt hat",
    "Blue knows what Red chose / weiß Blau, was Rot gewählt hat",
)
def _move_known(play: Playthrough, players: Players, player: Thing) -> None:
    """Their log shows the answer of that player's last move."""
    _check_move_known(play, players, player, True)


@SECRET_CHECKS.add(
    "{players} (does|do) not know what {player} (chose|has chosen)",
    f"{_WEISS} nicht, was {{player}} gewählt hat",
    "Blue does not know what Red chose / weiß Blau nicht, was Rot gewählt hat",
)
def _move_unknown(play: Playthrough, players: Players, player: Thing) -> None:
    """It shows that answer to none of them."""
    _check_move_known(play, players, player, False)
