"""The steps that only a Then can take."""

import re
from collections.abc import Callable, Iterable
from copy import copy
from typing import Any

from aoe3.engine.choices import Refusal
from aoe3.engine.decision import Decision, interpret, refused, words_for
from aoe3.engine.game import cells_of
from aoe3.engine.ledger import LedgerLine
from aoe3.engine.options import is_declining
from aoe3.engine.places import Place
from aoe3.engine.things import Thing
from aoe3.engine.wording import LANGUAGES, counted, listed, say, tokens
from aoe3.language.faults import RulesError, fault, suggest
from aoe3.scenarios.actions import DECLINE, option_words, placement
from aoe3.scenarios.facts import AT, AUF, amount_of
from aoe3.scenarios.patterns import Catalogue, itself
from aoe3.scenarios.play import Mismatch, Play, is_placing
from aoe3.scenarios.words import words_of

CHECKS = Catalogue()

Amounts = Iterable[tuple[Thing, int]]


def check(en: str, de: str, example: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return CHECKS.add(en, de, example, then=itself)


def _require(holds: bool, actual: str) -> None:
    if not holds:
        raise Mismatch(actual)


# Gains and losses


@check(
    "{player} has gained {amounts} [(from|for) {source}]",
    "({player} hat|hat {player}) {amounts} [(durch|für|aus) {source}] (erhalten|bekommen|gewonnen)",
    "Red has gained 4 VP from Navy / hat Rot 4 SP durch die Marine erhalten",
)
def _gained(play: Play, player: Thing, amounts: Amounts, source: set[str] | None = None) -> None:
    """The net change since the first When: in all, or from one rule, box, phase, region, tile or plugin."""
    for resource, count in amounts:
        _check_change(play, player, resource, count, source)


@check(
    "{player} has lost {amounts} [(from|for|to) {source}]",
    "({player} hat|hat {player}) {amounts} [(durch|für) {source}] (verloren|bezahlt)",
    "Red has lost $10 / hat Rot 10$ verloren",
)
def _lost(play: Play, player: Thing, amounts: Amounts, source: set[str] | None = None) -> None:
    """The same for a loss."""
    for resource, count in amounts:
        _check_change(play, player, resource, -count, source)


def _check_change(play: Play, player: Thing, resource: Thing, expected: int, source: set[str] | None) -> None:
    amount, c = amount_of(play, player, resource), play.now()
    if play.first is None:
        raise fault(None, "a gain or loss counts from the first When, and there has been none", "Use `has` instead.")

    def is_from_source(line: LedgerLine) -> bool:
        causes = {line.rule, line.subject, f"plugins.{line.plugin}", f"boxes.{line.stage}", f"phases.{line.stage}"}
        return amount.concerns(line) and not causes.isdisjoint(source or ())

    if source is None:
        change = amount.read(c) - amount.read(cells_of(play.first))
    else:
        change = sum(line.amount for line in play.ledger() if is_from_source(line))
    play.concerns = is_from_source if source and change else amount.concerns
    actual = f"{player} has {'lost' if change < 0 else 'gained'} {counted(abs(change), resource)}"
    _require(change == expected, actual + " from that" * bool(source))


# Who is to choose


@check(
    "{player} is to (choose|place)",
    "({player} ist|ist {player}) (an der Reihe|am Zug|dran)",
    "Red is to choose / ist Rot an der Reihe",
)
def _to_choose(play: Play, player: Thing) -> None:
    """The next real choice is this player's. A turn to place counts."""
    decision = play.pass_forced(lambda decision: False)
    _require(decision is not None and decision.player == player.name(), play.state_of_play())


@check(
    "no choice is open",
    "keine Wahl ist offen / ist keine Wahl offen / niemand ist an der Reihe / ist niemand an der Reihe",
    "no choice is open / ist keine Wahl offen",
)
def _no_choice(play: Play) -> None:
    """Once the forced ones are taken, nobody is asked."""
    _require(play.pass_forced(lambda decision: False) is None, play.state_of_play())


# Options


def _choice_of(play: Play, player: Thing) -> Decision:
    decision = play.pass_forced(lambda decision: decision.player == player.name())
    if decision is None or decision.player != player.name():
        raise Mismatch(f"{player} is not asked; {play.state_of_play()}")
    return decision


def _turn_to_place(play: Play, player: Thing) -> Decision:
    if play.first is None:
        # Only a look ahead: the scenario may yet start with another phase.
        play.now()
        play = copy(play)
        play.game = play.game.clone()
        play.begin_placing()
    decision = play.pass_forced(lambda decision: decision.player == player.name() and is_placing(play.game))
    if decision is None or decision.player != player.name() or not is_placing(play.game):
        raise Mismatch(f"it is not {player}'s turn to place; {play.state_of_play()}")
    return decision


def _offered(play: Play, decision: Decision, words: str, expected: bool) -> None:
    found = interpret(decision, words, play.language)
    if isinstance(found, Refusal):
        _refuse_nonsense(play, decision, words)
        play.refusal = found
        play.refused_in = [found.condition, *(decision.why_not(words, language) or "" for language in LANGUAGES)]
    is_offered = not isinstance(found, Refusal)
    forced = f", at the forced choice of `{decision.options[0]}`" * (len(decision.options) == 1)
    _require(is_offered == expected, "the rules allow it" if is_offered else f"the rules refuse it{forced}")


def _refuse_nonsense(play: Play, decision: Decision, words: str) -> None:
    """Words that could never be an option are refused too, and must not make a "cannot" pass."""
    vocabulary = play.program.vocabulary
    meaning = vocabulary.meaning(words)
    candidates = (words_for(decision, candidate) for candidate, _ in refused(decision))
    if is_declining(words) or meaning in map(vocabulary.meaning, candidates):
        return
    verbs = {f"?{word}" for verb in play.book.lexicon.verbs.known.values() for word in tokens(verb)}
    names = [name for _, name in meaning if name not in verbs]
    if not names or any(name.startswith("?") for name in names):
        unknown = " ".join(name[1:] for name in names if name.startswith("?"))
        known = [*map(str, decision.options), *vocabulary.names]
        shown = words if len(names) == len(meaning) else unknown
        raise fault(None, f"nothing in these rules is called `{shown}`", suggest(shown, known, play.state_of_play()))
    kinds = {" ".join(tokens(kind.name())) for kind in play.components.kinds}
    if len(names) > 1 and kinds.isdisjoint(names):
        raise fault(None, f"`{words}` is more than one option", "Write a step for each.")


def _can_and_cannot(en: str, de: str, example: str) -> Callable[[Callable[..., tuple[Decision, str]]], None]:
    """Defines a step and its opposite from a function that finds the choice and the words to try there.

    CAN and NICHT mark where the two differ, and «…» the object that German can also negate with "kein".
    """

    def define(attempt: Callable[..., tuple[Decision, str]]) -> None:
        for can, english, german in ((True, "can", ""), (False, "(cannot|can not|can't)", "nicht ")):

            def then(play: Play, can: bool = can, **slots: Any) -> None:
                _offered(play, *attempt(play, **slots), can)

            then.__doc__ = attempt.__doc__ if can else "The opposite. It too fails if the player is not asked."
            shown = example.replace("CAN", "can" if can else "cannot").replace("NICHT ", german)
            negated = re.sub("«(.*)»", r"[einen] \1" if can else r"([einen] \1 nicht|keinen \1)", de)
            patterns = negated.replace("[einen] {option}", "{option}").replace("NICHT ", german)
            check(en.replace("CAN", english), patterns, shown)(then)

    return define


@_can_and_cannot(
    "{player} CAN choose {option}",
    "({player} kann|kann {player}) «{option}» wählen",
    "Red CAN choose Monastery / kann Rot das Kloster NICHT wählen",
)
def _choosing(play: Play, player: Thing, option: str) -> tuple[Decision, str]:
    """At the player's next choice, forced or not. It fails if there is none."""
    return _choice_of(play, player), option_words(play, option)


@_can_and_cannot(
    f"{{player}} CAN place [a] {{kind}} {AT} {{place}}",
    f"({{player}} kann|kann {{player}}) «{{kind}}» {AUF} {{place}} (setzen|einsetzen)",
    "Red CAN place a colonist in Initiative / kann Rot einen Kolonisten NICHT in die Initiative setzen",
)
def _placing(play: Play, player: Thing, kind: Thing, place: Place) -> tuple[Decision, str]:
    """It fails unless it is the player's turn to place."""
    return _turn_to_place(play, player), placement(kind, place)


@_can_and_cannot(
    "{player} CAN (decline|pass)",
    "({player} kann|kann {player}) NICHT (verzichten|passen)",
    "Red CAN decline / kann Rot NICHT verzichten",
)
def _declining(play: Play, player: Thing) -> tuple[Decision, str]:
    """At the player's next choice."""
    return _choice_of(play, player), DECLINE


@_can_and_cannot(
    "{player} CAN {verb} {option}",
    "({player} kann|kann {player}) «{option}» {verb}",
    "Red CAN swap a missionary in Peru / kann Rot einen Missionar in Peru NICHT tauschen",
)
def _acting(play: Play, player: Thing, verb: str, option: str) -> tuple[Decision, str]:
    """A free action, at the player's next choice."""
    return (_choice_of if play.first else _turn_to_place)(play, player), f"{verb} {option}"


@check(
    "the reason is {text}",
    "der Grund (ist|lautet) {text} / (ist|lautet) der Grund {text}",
    'the reason is "not discovered yet" / lautet der Grund „noch nicht entdeckt“',
)
def _reason(play: Play, text: str) -> None:
    """After a "cannot": all or part of what the player is told, or the id of the condition."""
    if not play.refused_in:
        raise fault(None, "nothing has been refused", "Put this step right after one with `cannot`.")
    wanted = f" {' '.join(words_of(text))} "
    found = any(wanted in f" {' '.join(words_of(reason))} " for reason in play.refused_in)
    _require(found, f'the reason is "{play.refused_in[1 + LANGUAGES.index(play.language)]}"')


@check(
    "{player} has {number} option[s]",
    "({player} hat|hat {player}) {number} (Möglichkeit|Möglichkeiten)",
    "Red has 3 options / hat Rot 3 Möglichkeiten",
)
def _options(play: Play, player: Thing, number: int) -> None:
    """At the player's next choice, declining and free actions aside."""
    options = [str(option) for option in _choice_of(play, player).options if option != DECLINE]
    _require(len(options) == number, f"{player} has {len(options)}: {'; '.join(options)}")


# The end


def _check_winners(play: Play, players: Iterable[Thing]) -> None:
    play.now()
    _require(play.game.over, "the game is not over")
    play.concerns = lambda line: line.kind == "resource"
    ranking = play.program.checked.sections["ranking"]
    measures = [(entry.name(), measure) for entry in ranking if (measure := play.program.field(entry, "by"))]
    seats = [player for player in play.components.players if player.name() in play.game.players]
    standings = [f"{name}: {', '.join(f'{p} {by(play.now()[:], p)}' for p in seats)}" for name, by in measures]
    winners = play.game.winners
    _require(sorted(winners) == sorted(map(str, players)), f"{say_winners(winners)} ({'; '.join(standings)})")


def say_winners(winners: list[str]) -> str:
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}"


@check("{player} wins", "{player} gewinnt / gewinnt {player}", "Red wins / gewinnt Rot")
def _wins(play: Play, player: Thing) -> None:
    """The game is over, and this player alone has won."""
    _check_winners(play, [player])


@check(
    "{players} share the win",
    "({players} teilen [sich]|teilen [sich] {players}) den Sieg",
    "Red and Blue share the win / teilen sich Rot und Blau den Sieg",
)
def _share(play: Play, players: Iterable[Thing]) -> None:
    """These players, and no others, are level after all tie-breaks."""
    _check_winners(play, players)


@check(
    "the game is over",
    "(das Spiel ist|ist das Spiel) (vorbei|zu Ende|beendet)",
    "the game is over / ist das Spiel zu Ende",
)
def _over(play: Play) -> None:
    """A rule has ended it."""
    play.now()
    _require(play.game.over, f"it is not; {play.state_of_play()}")


@check(
    "the game is not over",
    "(das Spiel ist|ist das Spiel) [noch] nicht (vorbei|zu Ende|beendet)",
    "the game is not over / ist das Spiel noch nicht zu Ende",
)
def _not_over(play: Play) -> None:
    """No rule has ended it."""
    play.now()
    _require(not play.game.over, "the game is over")


@check(
    "the formula {formula as text} gives {result as text}",
    "(die Formel {formula as text} ergibt|ergibt die Formel {formula as text} den Wert) {result as text}",
    'the formula "count(card_deck)" gives 16 / die Formel "count(card_deck)" ergibt 16',
)
def _formula(play: Play, formula: str, result: str) -> None:
    """Any formula of the effect language, such as a named value."""
    try:
        value = play.program.snippets.get(play.now(), formula, {})
    except RulesError as error:
        first = error.faults[0]
        raise fault(None, first.message, first.hint) from None
    said = [words_of(say(value, language)) for language in LANGUAGES]
    _require(words_of(result.replace("$", "")) in said, f"it gives {say(value)}")
