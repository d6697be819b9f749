"""The open choice as something to click: on the board, by counts, or as a number."""

from collections import Counter

from aoe3.common.json_data import Json
from aoe3.engine.inspect import Answer, Figure, FreeAction, Placing, Refusal, Thing, figure_name
from aoe3.views.question import QuestionView, price_tags
from aoe3.views.sight import Sight

_MOST_REFUSALS = 500


def pickers(question: QuestionView, sight: Sight, language: str) -> Json:
    options = [each for each in question.options if each.answer is not None]
    refused = [each for each in question.refused if not isinstance(each[0], FreeAction)]
    refused_actions = [each for each in question.refused if isinstance(each[0], FreeAction)]
    return {
        "player": question.player,
        "prompt": question.prompt,
        "rule": question.rule,
        "places": question.is_placement,
        "options": [{"move": each.move, "words": each.words, **_shape(each.answer)} for each in options],
        "decline": next((each.move for each in question.options if each.answer is None), None),
        "actions": [{"move": each.move, "words": each.words, **_shape(each.answer)} for each in question.actions],
        "members": _members([each.answer for each in options], language),
        "refused": [_refused(question, *each) for each in refused[:_MOST_REFUSALS]],
        "refused_actions": [_refused(question, *each) for each in refused_actions[:_MOST_REFUSALS]],
        "prices": [{"target": tile, **_why(tag)} for tile, tag in price_tags(sight, question.player, language).items()],
        "unlisted": _why(question.unlisted),
    }


def _refused(question: QuestionView, answer: Answer, refusal: Refusal) -> Json:
    closes = question.is_closure(answer, refusal)
    return {"words": question.words(answer), "closes": closes, **_shape(answer), **_why(refusal)}


def _shape(answer: Answer) -> Json:
    match answer:
        case Placing(figure, spot):
            return {"kind": figure.kind, "target": spot}
        case FreeAction():
            return {"action": answer.action, "is_bare": answer.subject is None}
        case Thing():
            return {"target": answer, "copy": answer.own_key}
        case Figure():
            return {"figure": answer}
        case tuple():
            return {"group": Counter(map(_member_id, _group(answer)))}
    return {"number": answer} if type(answer) is int else {}


def _members(answers: list[Answer], language: str) -> list[Json]:
    """The figures that the groups on offer are made of, each with the most that a group takes."""
    most: Counter[Figure] = Counter()
    for answer in answers:
        most |= Counter(_group(answer))
    owners = {figure.owner for figure in most}
    places = {figure.place for figure in most}
    return [
        {
            "id": _member_id(figure),
            "owner": figure.owner,
            "kind": figure.kind,
            "words": figure_name(figure, language, owner=len(owners) > 1, place=len(places) > 1),
            "most": most[figure],
        }
        for figure in sorted(most, key=lambda figure: (figure.owner.index, figure.rank))
    ]


def _group(answer: Answer) -> list[Figure]:
    return [each for each in answer if isinstance(each, Figure)] if type(answer) is tuple else []


def _member_id(figure: Figure) -> str:
    return f"{figure.owner.id} {figure.kind.id} {figure.place.key}"


def _why(refusal: Refusal) -> Json:
    return {"reason": refusal.reason, "rule": refusal.site}
