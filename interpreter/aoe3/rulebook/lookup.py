"""Finds a rule by whatever a designer calls it."""

from dataclasses import dataclass

from aoe3.engine.program import Program
from aoe3.engine.wording import LANGUAGES, spellings, tokens
from aoe3.language.faults import nearest
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.nodes import Mapping

SETTINGS = "settings"


class UnknownRule(LookupError):
    """Its text says what to try instead."""


@dataclass(frozen=True)
class Found:
    """The rules that a name means. `is_section` says that it named a whole section of them."""

    entries: list[Entry]
    is_section: bool = False


def all_rules(program: Program) -> list[Entry]:
    """Every entry, after the settings and the sequence, which get entries of their own here."""
    root = program.checked.layers.root
    plain = [
        Entry((section, key), Mapping(at), at)
        for section in (SETTINGS, "sequence")
        for key, at in sorted(root.mapping(section).keys.items())
    ]
    return [*plain, *program.checked.entries]


def find(program: Program, name: str) -> Found:
    """A path means one rule, even if it leads on to a field. An id or a name may mean several."""
    rules, path = all_rules(program), tuple(name.strip().casefold().split("."))
    if program.checked.layers.root.find(path) is not None:
        if holders := [entry for entry in rules if entry.path == path[: len(entry.path)]]:
            return Found([max(holders, key=lambda entry: len(entry.path))])
        if members := [entry for entry in rules if entry.path[:-1] == path]:
            return Found(members, is_section=True)
    names = {entry: _names(program, entry) for entry in rules}
    if wanted := tokens(name):
        # Tokens drop punctuation, so `colonist-dock` and `Colonist Dock` are the id too.
        if named := [entry for entry in rules if wanted in map(tokens, names[entry])]:
            return Found(sorted(named, key=lambda entry: tokens(entry.id) != wanted))
    elif named := [entry for entry in rules if name in names[entry]]:
        return Found(named)
    if at := program.checked.layers.removed.get(".".join(path)):
        raise UnknownRule(f"`{name}` is not in these rules: {at} removes it.")
    known = [each for entry in rules for each in (*names[entry], entry.key)]
    raise UnknownRule(f"no rule is called `{name}`. {_hint(name, known, rules)}")


def _names(program: Program, entry: Entry) -> list[str]:
    thing = program.components.things.get(entry)
    choices = [f"{entry.id}.{choice}" for choice in entry.node.mapping("choices").values]
    return [*(spellings(thing) if thing else [entry.id]), *choices]


def _hint(name: str, known: list[str], rules: list[Entry]) -> str:
    if match := nearest(name, known):
        return f"Did you mean `{match}`?"
    words = set(tokens(name))
    alike = [
        entry.key
        for entry in rules
        if words & {word for language in LANGUAGES for word in tokens(f"{entry.id} {entry.name(language)}")}
    ]
    return f"Did you mean {' or '.join(f'`{key}`' for key in alike[:3])}?" if alike else "`aoe3 show` lists them all."
