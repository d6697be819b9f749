"""The open choice as something to click. A move is named by its index among `moves_of` the decision."""

from collections import Counter
from typing import Any

from aoe3.engine.cells import OPEN, Cells
from aoe3.engine.choices import Placement, Refusal
from aoe3.engine.decision import Decision, Option, interpret, refused, value_of, words_for
from aoe3.engine.places import Figure
from aoe3.engine.position import Json
from aoe3.engine.things import Thing
from aoe3.engine.wording import say_figure
from aoe3.web.excerpts import reference

_MOST_REFUSALS = 500


def moves_of(decision: Decision) -> list[Option]:
    return [*decision.options, *decision.free_actions]


def question(decision: Decision, c: Cells, language: str) -> Json:
    choice, player, values = c[OPEN]
    is_placement = isinstance(choice, Placement)

    def describe(value: Any) -> Json:
        shown = {"words": words_for(decision, value, language)}
        if is_placement:
            return shown | {"kind": value[0].kind.key, "target": value[1].key}
        return shown | _shape(value)

    moves = [value_of(move) for move in moves_of(decision)]
    refusals = list(refused(decision, language))[:_MOST_REFUSALS]
    # No option has empty words, so these get what the rules say of anything that is not on their list.
    unlisted = interpret(decision, "", language)
    return {
        "player": player.key,
        "prompt": decision.prompt_in(language),
        "rule": reference(choice.site),
        "places": is_placement,
        "options": [describe(value) | {"move": n} for n, value in enumerate(values) if value is not None],
        "decline": values.index(None) if None in values else None,
        "actions": [
            {"move": n, "action": value.action.key, "words": words_for(decision, value, language)}
            for n, value in enumerate(moves[len(values) :], len(values))
        ],
        "members": [] if is_placement else _members(values, language),
        "refused": [describe(value) | _why(refusal) for value, refusal in refusals],
        "unlisted": _why(unlisted) if isinstance(unlisted, Refusal) else None,
    }


def _shape(value: Any) -> Json:
    """How an option can be picked besides by its words: on the board, by counts, or as a number."""
    if isinstance(value, Thing):
        return {"target": value.key}
    if isinstance(value, Figure):
        return {"figure": {"owner": value.owner.key, "kind": value.kind.key}}
    if isinstance(value, tuple):
        return {"group": Counter(map(_member_id, value))}
    return {"number": value} if type(value) is int else {}


def _members(values: list[Any], language: str) -> list[Json]:
    """The figures that the groups on offer are made of, each with the most that a group takes."""
    most: Counter[Figure] = Counter()
    for value in values:
        if isinstance(value, tuple):
            most |= Counter(value)
    owners, places = ({getattr(figure, part) for figure in most} for part in ("owner", "place"))
    return [
        {
            "id": _member_id(figure),
            "owner": figure.owner.key,
            "kind": figure.kind.key,
            "words": say_figure(figure, language, len(owners) > 1, len(places) > 1).partition(" ")[2],
            "most": most[figure],
        }
        for figure in sorted(most, key=lambda figure: (figure.owner.index, figure.rank))
    ]


def _member_id(figure: Figure) -> str:
    return f"{figure.owner.id} {figure.kind.id} {figure.place.key}"


def _why(refusal: Refusal) -> Json:
    return {"reason": refusal.reason, "rule": reference(refusal.site)}
