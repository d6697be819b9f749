"""The phrases, such as `ships gained`, by which a variant can hear what happens to a thing or in a rule."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from aoe3.language.statements import Statement
from aoe3.ruleset.binding.implied import subjects_of
from aoe3.ruleset.checked_rules import CheckedRules, Routine
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.happenings import EVENTS, VALUES, Family, Happening
from aoe3.ruleset.ties import may_cause

_FAMILIES: dict[str, Family] = {"resources": "resource", "figures": "figure", "tile_kinds": "tile"}


class Phrase(NamedTuple):
    """`words` is how to write it. It has a `routine` once some rule listens to it."""

    words: str
    happening: Happening
    is_value: bool
    routine: Routine | None


def phrases_of(rules: CheckedRules, entry: Entry, lines: Sequence[Statement]) -> Iterator[Phrase]:
    """Those about the entry itself. For a rule that is no such thing, those that its lines may set off."""
    subjects = subjects_of(rules, entry)
    for is_value, verbs, routines in ((False, EVENTS, rules.routines), (True, VALUES, rules.values)):
        for happening in _about(entry, verbs) or _caused(rules, lines, verbs):
            subject = happening.subject
            names = [name for name, (_, meant) in subjects.items() if meant is subject]
            if names:
                # A tile that shares its id with a figure or resource goes by `this`.
                name = subject.id if subject and subject.id in names else names[0]
                routine = next((each for each in routines.values() if each.happening == happening), None)
                yield Phrase(f"{name} {happening.id.partition(' ')[2]}", happening, is_value, routine)
        for routine in routines.values():
            if (heard := routine.happening) and heard.during and heard.during.entry is entry:
                yield Phrase(heard.id, heard, is_value, routine)


def _about(entry: Entry, verbs: dict[Family, tuple[str, ...]]) -> list[Happening]:
    if family := "tile" if entry.is_tile else _FAMILIES.get(entry.section):
        return [Happening(family, entry, verb) for verb in verbs[family]]
    if entry.section != "piles":
        return []
    moves = [Happening("tile", entry.tile_kind, verb) for verb in ("drawn", "moved") if verb in verbs["tile"]]
    return [each for move in moves for each in (replace(move, source=entry), replace(move, destination=entry))]


def _caused(rules: CheckedRules, lines: Sequence[Statement], verbs: dict[Family, tuple[str, ...]]) -> list[Happening]:
    possible = [each for resource in rules.sections["resources"] for each in _about(resource, verbs)]
    possible += [Happening("figure", None, verb) for verb in verbs["figure"]]
    possible += [each for kind in rules.sections["tile_kinds"] for each in _about(kind, verbs)]
    return [each for each in possible if any(may_cause(line, each) for line in lines)]
