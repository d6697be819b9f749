"""The package's own words in each language. The game's words come from the rule files.

Code says a message in English, and `locales/LANGUAGE/*.po` holds its translations.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "de")


def translate(language: str, message: str, /, **values: object) -> str:
    """The message in the language, with the values put into its `{braces}`."""
    return catalogue(language).get(message, message).format(**values)


@cache
def catalogue(language: str) -> dict[str, str]:
    """Each English message with its translation. Empty for English, and for a language that has none."""
    if language not in LANGUAGES[1:]:
        return {}
    from babel.messages.pofile import read_po  # slow to import, and English needs none of it

    translations: dict[str, str] = {}
    for path in sorted(Path(__file__).with_name("locales").glob(f"{language}/*.po")):
        with path.open("rb") as file:
            translations |= {str(message.id): str(message.string) for message in read_po(file) if message.id}
    return translations


def listed(words: Sequence[str], language: str = "en") -> str:
    """`Red, Blue and Green`."""
    if len(words) < 2:
        return words[0] if words else translate(language, "nothing")
    return translate(language, "{others} and {last}", others=", ".join(words[:-1]), last=words[-1])


def quantity(count: int, noun: str) -> str:
    """`1 game`, `2,000 games`: for the commands' messages, which are in English."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
