"""Prints why the rules did or did not act."""

import re
from collections.abc import Sequence

from aoe3.cli.terminal.screen import Screen
from aoe3.views.sight import Sight
from aoe3.views.why.findings import Reason, sentence
from aoe3.views.why.inquiry import why
from aoe3.views.why.layout import reason_lines

_QUESTION = re.compile(r"(?P<names>.*?)(?:\b(?:round|runde) (?P<round>[0-9]{1,9}))?\??", re.IGNORECASE | re.DOTALL)


def print_reasons(screen: Screen, reasons: Sequence[Reason], language: str = "en") -> None:
    for line in reason_lines(reasons, language):
        screen.say(line.words, "dim" if line.is_source else "", indent=2 * line.depth)


def answer_question(screen: Screen, sight: Sight, typed: str) -> None:
    """For names that may end in a round, as in `Red VP in round 3`."""
    question = _QUESTION.fullmatch(typed)
    assert question
    round_ = int(question["round"]) if question["round"] else None
    try:
        reasons = why(sight.position, question["names"], round_, "en", sight.viewers)
    except ValueError as error:
        screen.say(sentence(str(error)))
    else:
        print_reasons(screen, reasons)
