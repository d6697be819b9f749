"""What is wrong with a user's file, where it is, and what to do about it."""

from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from aoe3.common.source import Location

_SHOWN_WIDTH = 160
_SHORT_LIST = 12


@dataclass(frozen=True)
class Fault:
    """One finding. Only the severity `fault` stops the rules from loading."""

    location: Location | None
    message: str
    hint: str = ""
    severity: Literal["fault", "warning", "note"] = "fault"

    def __str__(self) -> str:
        label = "" if self.severity == "fault" else f"{self.severity}: "
        if self.location is None:
            lines = [label + self.message]
        else:
            lines = [f"{self.location}:{self.location.column}: {label}{self.message}"]
            lines += excerpt(self.location)
        return "\n".join(lines + [f"  {line}" for line in self.hint.splitlines()])

    def as_json(self) -> dict[str, str | int | None]:
        at = self.location
        return {
            "severity": self.severity,
            "file": at.file.name if at else None,
            "line": at.line if at else None,
            "column": at.column if at else None,
            "message": self.message,
            "hint": self.hint,
        }


class RulesError(Exception):
    """A user's files cannot be used. `faults` holds everything that was found."""

    def __init__(self, *faults: Fault) -> None:
        super().__init__(*faults)
        self.faults = faults

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.faults))


def fault(location: Location | None, message: str, hint: str = "") -> RulesError:
    """The error for a single fault, ready to raise."""
    return RulesError(Fault(location, message, hint))


def nearest(word: str, known: Iterable[str]) -> str | None:
    spellings = {name.casefold(): name for name in sorted(known)}
    matches = get_close_matches(word.casefold()[:200], spellings, n=1, cutoff=0.7)
    return spellings[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """A hint for an unknown word: the nearest known one, or all of them if they are few."""
    names = sorted(set(known))
    if match := nearest(word, names):
        return f"Did you mean `{match}`?"
    if names and (len(names) <= _SHORT_LIST or not otherwise):
        return f"Choose from: {', '.join(names[:40])}{', …' if len(names) > 40 else '.'}"
    return otherwise


def excerpt(at: Location, indent: int = 4) -> list[str]:
    """The line, and marks under the stretch that is meant."""
    line = at.file.line(at.line).rstrip()
    if not line:
        return []
    skipped = max(0, at.column - _SHOWN_WIDTH + 40)
    shown = "".join(ch if ch.isprintable() else " " for ch in line[skipped : skipped + _SHOWN_WIDTH])
    before = at.column - 1 - skipped
    return [" " * indent + shown, " " * (indent + before) + "^" * max(1, min(at.width, len(shown) - before))]
