"""What the people at a table are told about how their game came to be. A note is worded when it is shown."""

from collections.abc import Callable
from functools import partial

from aoe3.common.translation import translate
from aoe3.engine.game import open_choice
from aoe3.engine.inspect import Refusal
from aoe3.records.replay import Divergence
from aoe3.workbench.opened_game import OpenedGame

# From the reader's language to the sentence.
Note = Callable[[str], str]


def after_opening(opened: OpenedGame) -> list[Note]:
    return [*(partial(_as_written, note) for note in opened.notes_for_players), *_if_cut_short(opened)]


def after_replay(opened: OpenedGame) -> list[Note]:
    """Empty only if the whole game was played under the new rules."""
    is_staged = any("position" in step for step in opened.saved.staging or ())
    return [*_if_cut_short(opened), *([_position_was_kept] if is_staged else [])]


def _if_cut_short(opened: OpenedGame) -> list[Note]:
    return [partial(_how_far, opened, opened.divergence)] if opened.divergence else []


def _as_written(note: str, _language: str) -> str:
    return note


def _position_was_kept(language: str) -> str:
    return translate(
        language,
        "This game began from a scenario. Its position was kept as the old rules had made it, and only the play"
        " from there follows the new ones. Open the scenario again to have all of it under them.",
    )


def _how_far(opened: OpenedGame, stuck: Divergence, language: str) -> str:
    counts = {"fitting": len(opened.games) - 1, "moves": len(opened.saved.moves)}
    kept = translate(
        language, "{fitting} of {moves} moves were replayed, and the whole game is kept as it was.", **counts
    )
    if stuck.number:
        facts = {"number": stuck.number, "move": stuck.move, "reason": _reason(opened, stuck, language)}
        why = translate(language, "Move {number} ({move}) no longer fits: {reason}", **facts)
    else:
        why = translate(language, "The starting position no longer fits: {reason}", reason=stuck.reason)
    return f"{kept} {why}"


def _reason(opened: OpenedGame, stuck: Divergence, language: str) -> str:
    choice = open_choice(opened.games[-1])
    if choice is None:
        return translate(language, "no choice is open.")
    player, _, words = stuck.move.partition(":")
    if player != choice.player.name():
        asked = {"player": choice.player.name(language)}
        return translate(language, "it is {player} who is to choose.", **asked)
    found = choice.interpret(words.strip(), language)
    return f"{found.reason} ({found.site.location})" if isinstance(found, Refusal) else stuck.reason
