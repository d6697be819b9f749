"""Step patterns such as `{player} has {number} good[s] (left|over)`: expanding, filling and checking them."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache

from aoe3.common.faults import fault, suggest
from aoe3.common.source import Location
from aoe3.scenarios.matching.step_words import words_of

SLOT = re.compile(r"\{\s*(\w+)(?:\s+as\s+(\w+))?\s*\}")
_CHOICE = re.compile(r"\[([^][()]*)\]|\(([^][()]*)\)")
_MOST_FORMS = 500


@lru_cache(maxsize=1024)
def forms(pattern: str) -> tuple[str, ...]:
    """Every way to write the pattern out, the fullest first. Empty if there are too many."""
    done, waiting = list[str](), [pattern]
    while waiting and len(done) <= _MOST_FORMS:
        form = waiting.pop()
        if choice := _CHOICE.search(form):
            ways = [*choice[1].split("|"), ""] if choice[2] is None else choice[2].split("|")
            waiting += [form[: choice.start()] + way + form[choice.end() :] for way in reversed(ways)]
        else:
            done.append(form)
    return tuple(dict.fromkeys(done)) if not waiting else ()


def fill(pattern: str, words: Mapping[str, str], singular: bool) -> str:
    """The pattern's first form with words in its slots, in the singular where it has one."""
    pattern = re.sub(r"\((\w+s are)\|(\w+ is)\)", r"\2" if singular else r"\1", pattern)
    # A NUL holds the place of each plural s, until the number before it is known.
    filled = SLOT.sub(lambda slot: words[slot[1]], forms(pattern.replace("[s]", "\0"))[0])
    return re.sub(r"\b(1 \w+)\0", r"\1", filled).replace("\0", "s")


def check_patterns(patterns: Iterable[tuple[str, Location]], known_slots: Collection[str]) -> dict[str, str]:
    """Check the patterns of one step, and return the type of each slot by its name. Raises `RulesError`."""
    shared: dict[str, str] | None = None
    for pattern, at in patterns:
        if not forms(pattern):
            raise fault(at, f"this pattern has more than {_MOST_FORMS} forms", "Use fewer brackets.")
        for form in forms(pattern):
            slots = {name: type_ or name for name, type_ in SLOT.findall(form)}
            rest = SLOT.sub(" ", form)
            if stray := re.search(r"[][(){}|]", rest):
                hint = "Write {slots}, [optional words] and (one|other), and close each bracket."
                raise fault(at, f"this pattern has a stray `{stray[0]}`", hint)
            if unknown := sorted(set(slots.values()) - set(known_slots)):
                hint = suggest(unknown[0], known_slots) + " To name a slot yourself, write `{fee as number}`."
                raise fault(at, f"`{unknown[0]}` is no kind of slot", hint)
            if len(slots) < len(SLOT.findall(form)):
                raise fault(at, "this pattern has two slots of one name", "Name one like `{rival as player}`.")
            if not words_of(rest):
                raise fault(at, "this pattern has no words of its own", "Write the sentence around its slots.")
            if shared is not None and slots != shared:
                raise fault(at, "the forms of this step differ in their slots", "Make a step of its own for each.")
            shared = slots
    return shared or {}
