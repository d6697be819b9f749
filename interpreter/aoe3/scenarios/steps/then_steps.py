"""The steps that only a Then can take."""

import re
from collections.abc import Callable, Iterable
from typing import cast

from aoe3.common.faults import RulesError, fault
from aoe3.common.translation import LANGUAGES, listed, translate
from aoe3.engine.game import position_of
from aoe3.engine.inspect import Balance, OpenChoice, Place, Refusal, Thing, Value, counted, say
from aoe3.scenarios.matching.matcher import StepGroup
from aoe3.scenarios.matching.options import RefusedWords, interpret
from aoe3.scenarios.matching.step_words import QUOTES, without_currency, words_of
from aoe3.scenarios.state.playthrough import LoggedChange, Mismatch, Playthrough
from aoe3.scenarios.state.position_parts import ResourceAmount
from aoe3.scenarios.steps.fact_steps import AT, AUF
from aoe3.scenarios.steps.when_steps import DECLINE, option_words, placement

THEN_STEPS = StepGroup("then")
check = THEN_STEPS.add

Amounts = Iterable[tuple[Thing, int]]


def _require(holds: bool, actual: str) -> None:
    if not holds:
        raise Mismatch(actual)


# Gains and losses


@check(
    "{player} has gained {amounts} [(from|for) {source}]",
    "({player} hat|hat {player}) {amounts} [(durch|für|aus) {source}] (erhalten|bekommen|gewonnen)",
    "Red has gained 4 VP from Navy / hat Rot 4 SP durch die Marine erhalten",
)
def _gained(play: Playthrough, player: Thing, amounts: Amounts, source: set[str] | None = None) -> None:
    """The rules' net change since the first When: in all, or from one rule, box, phase, region, tile or plugin."""
    for resource, count in amounts:
        _check_change(play, player, resource, count, source)


@check(
    "{player} has lost {amounts} [(from|for|to) {source}]",
    "({player} hat|hat {player}) {amounts} [(durch|für) {source}] (verloren|bezahlt)",
    "Red has lost $10 / hat Rot 10$ verloren",
)
def _lost(play: Playthrough, player: Thing, amounts: Amounts, source: set[str] | None = None) -> None:
    """The same for a loss."""
    _gained(play, player, [(resource, -count) for resource, count in amounts], source)


def _check_change(play: Playthrough, player: Thing, resource: Thing, expected: int, source: set[str] | None) -> None:
    balance = cast(Balance, play.inspector.holding(resource, player))
    amount, gain = ResourceAmount(balance), play.gain(balance)

    def is_from_source(change: LoggedChange) -> bool:
        line = change.line
        causes = {line.rule, line.subject, f"plugins.{line.plugin}", f"boxes.{line.stage}", f"phases.{line.stage}"}
        return amount.concerns(change) and not causes.isdisjoint(source or ())

    if source is not None:
        gain = sum(change.line.amount for change in play.changes() if is_from_source(change))
    play.concerns = is_from_source if source and gain else amount.concerns
    language = play.language
    words = {"player": player.name(language), "amount": counted(abs(gain), resource, language)}
    lost = translate(language, "{player} has lost {amount}", **words)
    actual = lost if gain < 0 else translate(language, "{player} has gained {amount}", **words)
    _require(gain == expected, translate(language, "{change} from that", change=actual) if source else actual)


# Who is to choose


@check(
    "{player} is to choose",
    "({player} ist|ist {player}) (an der Reihe|am Zug|dran)",
    "Red is to choose / ist Rot an der Reihe",
)
def _to_choose(play: Playthrough, player: Thing) -> None:
    """The next real choice is this player's. A turn to place counts."""
    choice = play.pass_forced()
    _require(choice is not None and choice.player is player, play.state_of_play())


@check(
    "{player} is to place",
    "({player} ist|ist {player}) mit [dem] (Setzen|Einsetzen) (an der Reihe|dran)",
    "Red is to place / ist Rot mit dem Einsetzen an der Reihe",
)
def _to_place(play: Playthrough, player: Thing) -> None:
    """The next real choice is this player's, and it is a turn to place."""
    choice = play.pass_forced()
    _require(choice is not None and choice.player is player and choice.point.is_placement, play.state_of_play())


@check(
    "no choice is open",
    "keine Wahl ist offen / ist keine Wahl offen / niemand ist an der Reihe / ist niemand an der Reihe",
    "no choice is open / ist keine Wahl offen",
)
def _no_choice(play: Playthrough) -> None:
    """Once the forced ones are taken, nobody is asked."""
    _require(play.pass_forced() is None, play.state_of_play())


# Options


def _waiting(play: Playthrough, player: Thing) -> dict[str, str]:
    return {"player": player.name(play.language), "state": play.state_of_play()}


def _choice_of(play: Playthrough, player: Thing) -> OpenChoice:
    choice = play.pass_forced(lambda choice: choice.player is player)
    if choice is None or choice.player is not player:
        raise Mismatch(translate(play.language, "{player} is not asked; {state}", **_waiting(play, player)))
    return choice


def _at_turn_to_place(play: Playthrough, player: Thing) -> Playthrough:
    if play.first is None:
        # Look ahead in a copy, as the scenario may yet start with another phase.
        play.now()
        play = play.fork()
        play.begin_placing()
    choice = play.pass_forced(lambda choice: choice.player is player and choice.point.is_placement)
    if choice is None or choice.player is not player or not choice.point.is_placement:
        raise Mismatch(
            translate(play.language, "it is not {player}'s turn to place; {state}", **_waiting(play, player))
        )
    return play


def choice_for_action(play: Playthrough, player: Thing) -> OpenChoice:
    """The player's next choice. Before any When, that is a turn to place."""
    return _choice_of(play if play.first else _at_turn_to_place(play, player), player)


def note_refusal(play: Playthrough, by_language: dict[str, Refusal]) -> None:
    """Keep it for `the reason is`, and to explain the step."""
    play.refusal = by_language[play.language]
    play.refused_in = {"": play.refusal.condition} | {language: each.reason for language, each in by_language.items()}


def _offered(play: Playthrough, choice: OpenChoice, words: str, expected: bool) -> None:
    found = interpret(choice, words, play.language)
    if not isinstance(found, Refusal):
        _require(expected, translate(play.language, "the rules allow it"))
        return
    refused = RefusedWords(play.lexicon, position_of(play.game), choice, words)
    refused.check()
    play.require_present(thing for thing in refused.things if thing in play.inspector.players)
    answers = {language: interpret(choice, words, language) for language in LANGUAGES}
    note_refusal(play, {language: each for language, each in answers.items() if isinstance(each, Refusal)})
    actual = translate(play.language, "the rules refuse it")
    if len(choice.options) == 1:
        option = choice.words(choice.options[0], play.language)
        actual = translate(play.language, "the rules refuse it, at the forced choice of `{option}`", option=option)
    _require(not expected, actual)


def _can_and_cannot(en: str, de: str, example: str) -> Callable[[Callable[..., tuple[OpenChoice, str]]], None]:
    """Defines a step and its opposite from a function that finds the choice and the words to try there.

    CAN and NICHT mark where the two differ, and «…» the object that German can also negate with "kein".
    """

    def define(attempt: Callable[..., tuple[OpenChoice, str]]) -> None:
        for can, english, german in ((True, "can", ""), (False, "(cannot|can not|can't)", "nicht ")):

            def then(play: Playthrough, can: bool = can, **slots: Value) -> None:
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
def _choosing(play: Playthrough, player: Thing, option: str) -> tuple[OpenChoice, str]:
    """At the player's next choice, forced or not. It fails if there is none."""
    return _choice_of(play, player), option_words(play, option)


@_can_and_cannot(
    f"{{player}} CAN place [a] {{kind}} {AT} {{place}}",
    f"({{player}} kann|kann {{player}}) «{{kind}}» {AUF} {{place}} (setzen|einsetzen)",
    "Red CAN place a colonist in Initiative / kann Rot einen Kolonisten NICHT in die Initiative setzen",
)
def _placing(play: Playthrough, player: Thing, kind: Thing, place: Place) -> tuple[OpenChoice, str]:
    """It fails unless it is the player's turn to place."""
    play = _at_turn_to_place(play, player)
    return _choice_of(play, player), placement(position_of(play.game), kind, place)


@_can_and_cannot(
    "{player} CAN (decline|pass)",
    "({player} kann|kann {player}) NICHT (verzichten|passen)",
    "Red CAN decline / kann Rot NICHT verzichten",
)
def _declining(play: Playthrough, player: Thing) -> tuple[OpenChoice, str]:
    """At the player's next choice."""
    return _choice_of(play, player), DECLINE


@_can_and_cannot(
    "{player} CAN {verb} {option}",
    "({player} kann|kann {player}) «{option}» {verb}",
    "Red CAN swap a missionary in Peru / kann Rot einen Missionar in Peru NICHT tauschen",
)
def _acting(play: Playthrough, player: Thing, verb: str, option: str) -> tuple[OpenChoice, str]:
    """A free action, at the player's next choice."""
    return choice_for_action(play, player), f"{verb} {option}"


@check(
    "the reason is {text}",
    "der Grund (ist|lautet) {text} / (ist|lautet) der Grund {text}",
    'the reason is "not discovered yet" / lautet der Grund „noch nicht entdeckt“',
)
def _reason(play: Playthrough, text: str) -> None:
    """After a "cannot": all or part of what the player is told, or the id of the condition."""
    if not play.refused_in:
        raise fault(None, "nothing has been refused", "Put this step right after one with `cannot`.")
    if re.match(rf"(?i)(not|nicht) ?[{QUOTES}]", text):
        raise fault(None, "this step cannot say what the reason is not", "Quote a part of the reason that is given.")
    if not any(word.isalnum() for word in words_of(text)) or text.casefold() in ("a", "an"):
        raise fault(None, f"`{text}` says nothing of the reason", "Quote more of what the player is told.")
    wanted = f" {' '.join(words_of(text))} "
    found = any(wanted in f" {' '.join(words_of(reason))} " for reason in play.refused_in.values())
    _require(found, translate(play.language, 'the reason is "{reason}"', reason=play.refused_in[play.language]))


@check(
    "{player} has {number} option[s]",
    "({player} hat|hat {player}) {number} (Möglichkeit|Möglichkeiten)",
    "Red has 3 options / hat Rot 3 Möglichkeiten",
)
def _options(play: Playthrough, player: Thing, number: int) -> None:
    """At the player's next choice, declining and free actions aside."""
    choice = _choice_of(play, player)
    options = [choice.words(option, play.language) for option in choice.options if option is not None]
    words = {"player": player.name(play.language), "amount": f"{len(options)}: {'; '.join(options)}"}
    _require(len(options) == number, translate(play.language, "{player} has {amount}", **words))


# The end


def say_winners(winners: list[str], language: str = "en") -> str:
    if len(winners) == 1:
        return translate(language, "{player} wins", player=winners[0])
    return translate(language, "{players} share the win", players=listed(winners, language))


@check("{player} wins", "{player} gewinnt / gewinnt {player}", "Red wins / gewinnt Rot")
def _wins(play: Playthrough, player: Thing) -> None:
    """The game is over, and this player alone has won."""
    _check_winners(play, [player])


@check(
    "{players} share the win",
    "({players} teilen [sich]|teilen [sich] {players}) den Sieg",
    "Red and Blue share the win / teilen sich Rot und Blau den Sieg",
)
def _share(play: Playthrough, players: tuple[Thing, ...]) -> None:
    """These players, and no others, are level after all tie-breaks."""
    if len(players) < 2:
        raise fault(None, "it takes two players to share a win", f"Name them all, or write `{players[0]} wins`.")
    _check_winners(play, players)


def _check_winners(play: Playthrough, players: Iterable[Thing]) -> None:
    position, language = play.now(), play.language
    _require(position.over, translate(play.language, "the game is not over"))
    play.concerns = lambda change: change.line.kind == "resource"
    measures = [each for each in play.inspector.things("ranking") if "by" in each.entry.node]
    standings = sorted(position.standings().items(), key=lambda standing: standing[0].index)
    details = "; ".join(
        f"{measure.name(language)}: {', '.join(f'{who.name(language)} {scores[index]}' for who, scores in standings)}"
        for index, measure in enumerate(measures)
    )
    best, second, *_ = sorted((scores for _, scores in standings), reverse=True) * 2  # twice, for a lone player
    play.looked_at += [measure for index, measure in enumerate(measures) if best[:index] == second[:index]]
    winners = play.game.winners
    names = [each.name(language) for each in position.seats if str(each) in winners]
    _require(sorted(winners) == sorted(map(str, players)), f"{say_winners(names, language)} ({details})")


@check(
    "the game is over",
    "(das Spiel ist|ist das Spiel) (vorbei|zu Ende|beendet)",
    "the game is over / ist das Spiel zu Ende",
)
def _over(play: Playthrough) -> None:
    """A rule has ended it."""
    _require(play.now().over, translate(play.language, "it is not; {state}", state=play.state_of_play()))


@check(
    "the game is not over",
    "(das Spiel ist|ist das Spiel) [noch] nicht (vorbei|zu Ende|beendet)",
    "the game is not over / ist das Spiel noch nicht zu Ende",
)
def _not_over(play: Playthrough) -> None:
    """No rule has ended it."""
    _require(not play.now().over, translate(play.language, "the game is over"))


@check(
    "the formula {formula as text} gives {result as text}",
    "(die Formel {formula as text} ergibt|ergibt die Formel {formula as text} den Wert) {result as text}",
    'the formula "count(card_deck)" gives 16 / die Formel "count(card_deck)" ergibt 16',
)
def _formula(play: Playthrough, formula: str, result: str) -> None:
    """Any formula of the effect language, such as a named value."""
    try:
        value = play.now().get(formula)
    except RulesError as error:
        first = error.faults[0]
        raise fault(None, first.message, first.hint) from None
    said = [without_currency(say(value, language)) for language in LANGUAGES]
    _require(
        without_currency(result) in said, translate(play.language, "it gives {value}", value=say(value, play.language))
    )
