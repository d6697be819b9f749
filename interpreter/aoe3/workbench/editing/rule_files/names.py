"""The names that can stand in a field or key that holds no code, such as `borders` or a trigger's moment."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from aoe3.ruleset.binding.changed_numbers import numbers_of
from aoe3.ruleset.checked_rules import DECLINED, CheckedRules, Routine
from aoe3.ruleset.happenings import EVENTS, VALUES, VERBS, Family
from aoe3.ruleset.plugin_code.discovery import installed_plugins, shipped_plugins
from aoe3.ruleset.reading.nodes import Mapping
from aoe3.ruleset.ties import all_choices

_BEFORE_DURING = re.compile(rf"(.* (?:{'|'.join(sorted(VERBS))})(?: (?:from|to|for) \w+)*) ")


class Named(NamedTuple):
    """`path` leads to what the name stands for, if that is in the rules."""

    name: str
    detail: str
    path: tuple[str, ...] = ()


def plugin_names() -> list[Named]:
    return [Named(name, "plugin") for name in shipped_plugins() | installed_plugins()]


def names_of_sort(sort: str, rules: CheckedRules, typed: str) -> Iterator[Named]:
    """`sort` is a section, or one of the words below. Of a long path, only the next step after `typed` is given."""
    match sort:
        case "moments":
            yield from _moments(rules)
            yield from _during(rules, typed)
        case "changeable":
            declared = (each for each in rules.values.values() if not each.is_implied)
            yield from (Named(each.entry.id, str(each.signature), each.entry.path) for each in declared)
            yield from _phrases(rules, VALUES)
            yield from _during(rules, typed)
            yield from (Named(name, "number") for name in numbers_of(rules))
            for (entry, name), term in rules.names_made.items():
                yield Named(f"{entry.id}.{name}", str(term.type), entry.path)
        case "choices":
            for entry, question in all_choices(rules):
                described = question.name in entry.node.mapping("choices")
                path = (*entry.path, "choices", question.name) if described else entry.path
                yield Named(f"{entry.id}.{question.name}", "choice", path)
        case "spaces":
            for box in rules.sections["boxes"]:
                yield from (Named(f"{box.id}.{space.id}", "space", space.path) for space in box.parts)
        case "types":
            yield from (Named(name, "type") for name, type_ in rules.glossary.types.items() if not type_.item)
        case "plugins":
            yield from plugin_names()
        case "paths":
            above = tuple(typed.split(".")[:-1])
            # What the file removes is gone from the merged rules.
            for holder in (rules.layers.root.find(above), rules.layers.base.find(above)):
                for key in holder.values if isinstance(holder, Mapping) else ():
                    yield Named(".".join((*above, key)), "", (*above, key))
        case _:
            yield from (Named(entry.id, entry.name(), entry.path) for entry in rules.sections.get(sort, ()))


def _declared(rules: CheckedRules) -> list[Routine]:
    return [each for each in (*rules.routines.values(), *rules.actions.values()) if not each.is_implied]


def _moments(rules: CheckedRules) -> Iterator[Named]:
    for routine in sorted(_declared(rules), key=lambda each: each.signature.kind != "event"):
        for timing in [""] if routine.signature.kind == "event" else ["before ", "after ", "instead of "]:
            yield Named(timing + routine.entry.id, str(routine.signature), routine.entry.path)
    yield from _phrases(rules, EVENTS)
    for entry, question in (each for each in all_choices(rules) if each[1].mode == "may"):
        yield Named(f"{entry.id}.{question.name}{DECLINED}", "choice", entry.path)
    losses = _phrases(rules, {"resource": (), "figure": ("lost",), "tile": ()})
    yield from (each._replace(name=f"instead of {each.name}") for each in losses)


def _during(rules: CheckedRules, typed: str) -> Iterator[Named]:
    """Once a phrase is typed, each rule that it could go on `during`."""
    if phrase := _BEFORE_DURING.match(typed):
        for routine in _declared(rules):
            yield Named(f"{phrase[1]} during {routine.entry.id}", str(routine.signature), routine.entry.path)


def _phrases(rules: CheckedRules, verbs: dict[Family, tuple[str, ...]]) -> Iterator[Named]:
    sections: dict[Family, str] = {"resource": "resources", "figure": "figures", "tile": "tile_kinds"}
    yield from (Named(f"figure {verb}", "any figure") for verb in verbs["figure"])
    for family, section in sections.items():
        for entry in rules.sections[section]:
            subject = entry.tile_type.name if family == "tile" and entry.id not in ("counters", "cards") else entry.id
            yield from (Named(f"{subject} {verb}", family, entry.path) for verb in verbs[family])
