"""An answer as lines of text: the reasons in the order of play, each run of them followed by its rule."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from aoe3.common.translation import listed, translate
from aoe3.views.why.findings import Reason


class TextLine(NamedTuple):
    depth: int
    words: str
    is_source: bool = False


def reason_lines(reasons: Sequence[Reason], language: str = "en", with_rounds: bool = True) -> Iterator[TextLine]:
    """A rule's own words are given once, where it first decides."""
    quoted, last_round = set(), None
    for (round_, source, variants), group in groupby(reasons, lambda each: (each.round, each.source, each.variants)):
        run = list(group)
        if with_rounds and round_ != last_round:
            yield TextLine(0, translate(language, "Round {round}", round=round_))
        for reason in run:
            yield TextLine(1, reason.words)
            yield from (TextLine(2, detail) for detail in reason.details)
        rule, last_round = run[0], round_
        text = f": {rule.text}" if rule.text and rule.rule not in quoted else ""
        yield TextLine(2, f"{source} ({rule.rule_name}){text}", True)
        quoted.add(rule.rule)
        if variants:
            yield TextLine(2, say_variants(variants, language), True)


def say_variants(variants: Sequence[str], language: str) -> str:
    return translate(language, "This rests on the variant {variant}.", variant=listed(variants, language))
