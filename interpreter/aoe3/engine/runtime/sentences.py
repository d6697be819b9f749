"""Builds the sentences of the log. It gives names their articles, and German figures their case."""

import re
from collections import Counter
from collections.abc import Iterable
from string import Formatter
from typing import Literal, NamedTuple

from aoe3.common.translation import catalogue, listed, translate
from aoe3.engine.runtime.places import Figure, Figures
from aoe3.engine.runtime.things import Thing, Value
from aoe3.engine.runtime.wording import Counted, counted, say

Case = Literal["nominative", "accusative", "dative"]

_TAKE_THE_DATIVE = {"aus", "bei", "mit", "von", "zu"}
_ARTICLES: dict[str, dict[Case, str]] = {
    "der": {"nominative": "der", "accusative": "den", "dative": "dem"},
    "die": {"nominative": "die", "accusative": "die", "dative": "der"},
    "das": {"nominative": "das", "accusative": "das", "dative": "dem"},
    "die (Plural)": {"nominative": "die", "accusative": "die", "dative": "den"},
}
_CONTRACTED = {"in dem": "im", "in das": "ins", "von dem": "vom", "zu dem": "zum", "zu der": "zur", "bei dem": "beim"}
# With a plural in -n or -en, these nouns have that ending in every case but the nominative: Kolonist, Soldat.
_WEAK_NOUN = re.compile(r"(ist|[^a]at|[ae]nt|and|sar|bar|ak|ot|oge|bote|bauer|herr|held|prinz|graf|fürst)$", re.I)


class Owned(NamedTuple):
    """Figures that are named with their owners."""

    figures: Figures


def sentence(language: str, message: str, /, **values: Value) -> str:
    """As `translate`, but it takes things and figures, and words them to fit."""
    parts = Formatter().parse(catalogue(language).get(message, message))
    return compose((part for text, name, _, _ in parts for part in (text, values[name] if name else "")), language)


def compose(parts: Iterable[Value], language: str) -> str:
    """Joins plain text and values. What opens a sentence or follows a colon is its subject, and all else an object."""
    text = ""
    for part in parts:
        before, _, word = text.rstrip().rpartition(" ")
        is_subject = not word or word[-1] in ":.!?;("
        case: Case = "nominative" if is_subject else "dative" if word.lower() in _TAKE_THE_DATIVE else "accusative"
        if isinstance(part, Thing) and (article := _article(part, language)):
            text = _with_article(before, word, article, case) if article in _ARTICLES else f"{text}{article}"
            text += f" {part.name(language)}"
        else:
            text += _inflected(part, language, case)
    text = " ".join(text.split())
    return text[:1].upper() + text[1:]


def _article(thing: Thing, language: str) -> str:
    article = thing.entry.node.translations("article").get(language)
    return article.text.strip() if article else ""


def _with_article(before: str, word: str, article: str, case: Case) -> str:
    """`in Peru` and `nach Peru`, but `in der Karibik` and `in die Karibik`."""
    case = "dative" if word.lower() == "in" else case
    words = f"{'in' if word == 'nach' else word} {_ARTICLES[article][case]}"
    return f"{before} {_CONTRACTED.get(words, words)}"


def _inflected(value: Value, language: str, case: Case) -> str:
    if isinstance(value, Counted):
        return _counted(*value, language, case)
    if isinstance(value, Figure) and language == "de":
        return _counted(1, value.kind, language, case)
    if isinstance(value, Owned):
        owners = dict.fromkeys(figure.owner for figure in value.figures)
        groups = {owner: tuple(each for each in value.figures if each.owner is owner) for owner in owners}
        parts = [(_inflected(group, language, case), owner.name(language)) for owner, group in groups.items()]
        return listed(
            [translate(language, "{what} of {owner}'s", what=what, owner=who) for what, who in parts], language
        )
    if type(value) is tuple and value and isinstance(value[0], Figure):
        kinds = Counter(figure.kind for figure in sorted(value, key=lambda figure: figure.rank))
        return listed([_counted(count, kind, language, case) for kind, count in kinds.items()], language)
    return say(value, language)


def _counted(count: int, thing: Thing, language: str, case: Case) -> str:
    words = counted(count, thing, language)
    if language != "de" or case == "nominative" or "de" not in thing.entry.node.translations("name"):
        return words
    name, plural = thing.name(language), thing.entry.plural(language)
    if abs(count) == 1:
        is_weak = plural in (f"{name}n", f"{name}en") and _WEAK_NOUN.search(name)
        return words.replace(name, plural) if is_weak else words
    return f"{words}n" if case == "dative" and words.endswith(("e", "er", "el")) else words
