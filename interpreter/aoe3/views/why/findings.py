"""One point of an answer: as it is found, and as it is handed out."""

from dataclasses import dataclass, field

from aoe3.common.source import Location
from aoe3.engine.history import Step
from aoe3.ruleset.checked_rules import Routine
from aoe3.ruleset.entries import Entry

# It stands in a sentence for whom or what that is about, so that sentences which differ in nothing else become one.
SUBJECTS = "\0"


@dataclass(frozen=True)
class Reason:
    """Why one rule did or did not act. `str(reason)` is its `words`.

    `details` are further sentences: each candidate's refusal, or a value's way through its changes. `rule` is the
    entry that holds the deciding `line`, at `source`, and `text` its own words. `variants` are those that had a part
    in it, and `rests_on` the keys of all the entries that had.
    """

    words: str
    acted: bool
    details: tuple[str, ...]
    round: int
    stage: str | None
    rule: str
    rule_name: str
    text: str
    source: str
    line: str
    variants: tuple[str, ...]
    rests_on: tuple[str, ...]

    def __str__(self) -> str:
        return self.words


@dataclass
class Grounds:
    """What the wording of one finding has come across. `lines` may be a variant's, and `rules` had a part in it."""

    mentioned: set[Entry] = field(default_factory=set)
    rules: list[Entry] = field(default_factory=list)
    lines: list[Location] = field(default_factory=list)
    details: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Finding:
    """`about` is all that a question could name to get it. `blocks` are the rules that did not run because of it."""

    step: Step | None
    rule: Entry
    location: Location
    sentence: str
    acted: bool
    about: set[Entry]
    grounds: Grounds = field(default_factory=Grounds)
    subjects: list[str] = field(default_factory=list)
    blocks: set[Routine] = field(default_factory=set)


def because(claim: str, reason: str) -> str:
    return f"{claim}: {reason}" if reason else claim


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:] + ("" if words.endswith((".", "!", "?")) else ".")
