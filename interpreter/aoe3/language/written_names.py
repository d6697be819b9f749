"""The names that a piece of rule text holds, whether or not it parses, and before they have a meaning."""

from functools import lru_cache
from typing import NamedTuple

from aoe3.language.expression_checker import TEMPLATE_PART
from aoe3.language.parser import word_tokens


class WrittenName(NamedTuple):
    """`subject` is the name before the dot: None without a dot, and empty if something else stands there."""

    text: str
    subject: str | None = None


@lru_cache(maxsize=4096)
def names_in_code(text: str) -> frozenset[WrittenName]:
    """In a formula, an effect or a list of parameters."""
    if text.isidentifier():
        return frozenset([WrittenName(text)])
    names = set()
    tokens = word_tokens(text)
    for index, token in enumerate(tokens):
        if token.type == "NAME":
            subject = None
            if index > 1 and tokens[index - 1] == ".":
                subject = str(tokens[index - 2]) if tokens[index - 2].type == "NAME" else ""
            names.add(WrittenName(str(token), subject))
    return frozenset(names)


def names_in_prose(text: str) -> set[WrittenName]:
    """Between the braces of a text."""
    return {name for part in TEMPLATE_PART.finditer(text) if part["formula"] for name in names_in_code(part["formula"])}
