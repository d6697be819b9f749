"""Names the cause when Gherkin would take a line for something that it was not meant to be.

Gherkin reads any line between a heading and its first step as description. So one slip in a keyword can
drop a step, or a whole scenario, and what is left may well pass.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher

from gherkin.errors import AstBuilderException, NoSuchLanguageException, ParserException, UnexpectedEOFException

from aoe3.common.faults import Fault
from aoe3.common.source import Location

LANGUAGE_HINT = "Make `# language: de` its first line."

_OPENINGS = {"given": "Given", "angenommen": "Angenommen", "gegeben": "Gegeben sei"}
_ENGLISH = {word.lower(): word for word in ("Given", "When", "Then", "And", "But")}
_STEPS = _OPENINGS | _ENGLISH | {word.lower(): word for word in ("Wenn", "Dann", "Und", "Aber")}
_HEADINGS = {
    word.lower(): f"{word}:"
    for word in (
        *("Scenario", "Scenario Outline", "Background", "Examples"),
        *("Szenario", "Szenariogrundriss", "Grundlage", "Hintergrund", "Beispiele"),
    )
}
# Ordinary words that resemble a keyword.
_EVERYDAY = ("give", "gives", "gegen", "geben", "angekommen")
# How alike a word and a keyword must be, from 0 to 1.
_CLOSE, _LOOSE = 0.8, 0.5


def is_german(lines: Sequence[str]) -> bool:
    """Whether a file has German headings and no line that says so."""
    text = "\n".join(lines)
    has_headings = re.search(r"(?m)^ *(Funktionalität|Funktion|Szenario|Szenariogrundriss|Grundlage):", text)
    return bool(has_headings) and not re.match(r"\s*(#.*\s*)*?# ?language ?:", text)


def unexpected_line(lines: Sequence[str], error: ParserException) -> tuple[str, str]:
    """A message and a hint for the last of these lines, at which the Gherkin parser gave up."""
    *before, text = (line.strip() for line in lines)
    if isinstance(error, AstBuilderException):
        return "this row has not as many cells as the first", "Give every row the same number of `|`."
    if isinstance(error, NoSuchLanguageException):
        return "there is no such language", "Write `# language: de` or `# language: en`."
    if isinstance(error, UnexpectedEOFException):
        return "this file ends too early", 'Close each doc string with `"""`, and put a scenario under each tag.'
    if text.startswith("@"):
        return "a tag cannot hold a space", "Start each word of this line with `@`."
    if all(line.startswith(("#", "@")) for line in before if line):
        return "a feature file starts with its title", "Write `Feature:` (in German `Funktionalität:`) and a name."
    meant = _resembles(_first_word(text), _STEPS, _LOOSE) or _resembles(text.partition(":")[0], _HEADINGS, _LOOSE)
    if meant and text.startswith(f"{meant} "):
        return f"`{meant}` cannot stand here", "Check the order of the lines, and the language of the file."
    return "this line is neither a step nor a heading", _spell(meant) if meant else "Start a comment with `#`."


def misread_descriptions(prose: Sequence[Location], steps_follow: bool, language: str) -> Iterator[Fault]:
    """A fault for the first line of a description that looks like a step, a heading, a table or a doc string."""
    texts = [at.file.line(at.line).strip() for at in prose]
    for index, (at, text) in enumerate(zip(prose, texts, strict=True)):
        word, following = _first_word(text), "".join(texts[index + 1 : index + 2])
        leads_steps = _first_word(following).istitle() and _first_word(following).lower() in _STEPS
        heading = _resembles(text.partition(":")[0] if ":" in text or not leads_steps else word, _HEADINGS, _CLOSE)
        keyword = _STEPS.get(word.lower())
        if steps_follow:
            # Prose may well go on with "when" or "and" at the start of a line.
            keyword = keyword if not index or not word.islower() else None
            keyword = keyword or (None if word.lower() in _EVERYDAY else _resembles(word, _OPENINGS, _CLOSE))
        elif not (leads_steps and word.istitle()):
            keyword = None
        keyword = keyword or next((each for each in _ENGLISH.values() if re.match(f"{each}[A-Z]", word)), None)
        if heading or keyword or text.count("|") > 1 or (steps_follow and text.startswith('"""')):
            yield _misread(at, heading or keyword, language)
            return


def hidden_steps(prose: Sequence[Location], is_step: Callable[[str], bool], language: str) -> Iterator[Fault]:
    """A fault for each line of a description that is a real step with a misspelt or missing keyword."""
    for at in prose:
        words = at.file.line(at.line).split()
        keyword = _resembles(_first_word(words[0]), _STEPS, _LOOSE)
        if keyword and any(is_step(" ".join(words[skipped:])) for skipped in (1, 2)):
            yield _misread(at, keyword, language)
        elif is_step(" ".join(words)):
            yield _misread(at, "Angenommen" if language == "de" else "Given", language)


def _misread(at: Location, meant: str | None, language: str) -> Fault:
    text = at.file.line(at.line).strip()
    if text.startswith('"""'):
        hint = "Put a doc string right under its step, `these house rules:`."
    elif meant is None:
        hint = "Start each row of a table with `|`."
    elif not text.startswith(meant if meant.endswith(":") else f"{meant} "):
        hint = _spell(meant)
    elif (meant in _ENGLISH.values() or meant.startswith(("Sc", "Ba", "Ex"))) == (language == "de"):
        hint = "This file is German: use German keywords." if language == "de" else f"This is German. {LANGUAGE_HINT}"
    else:
        hint = "Put it under a `Scenario:` line, before any `Examples:`."
    hint += " If it is a remark, start it with `#`."
    return Fault(at, "this line would be read as description, and never run", hint)


def _spell(keyword: str) -> str:
    return f"Write exactly `{keyword}`" + ("." if keyword.endswith(":") else ", with a space and no colon after it.")


def _first_word(text: str) -> str:
    return re.split(r"[\W_]", text, maxsplit=1)[0]


def _resembles(word: str, keywords: dict[str, str], least: float) -> str | None:
    word = word.strip().lower()[:40]

    def likeness(keyword: str) -> float:
        return 1.0 if sorted(word) == sorted(keyword) else SequenceMatcher(None, word, keyword).ratio()

    best = max(keywords, key=likeness)
    return keywords[best] if likeness(best) >= least else None
