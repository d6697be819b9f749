"""Finds a rule by whatever a designer calls it."""

from dataclasses import dataclass

from aoe3.common.faults import nearest
from aoe3.common.translation import LANGUAGES
from aoe3.engine.inspect import Inspector
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.happenings import PHRASE, VERBS
from aoe3.ruleset.lookup import Names, spellings, tokens
from aoe3.ruleset.reading.nodes import Mapping

SETTINGS = "settings"


class UnknownRule(LookupError):
    """Its text says what to try instead."""


@dataclass(frozen=True)
class Found:
    """The rules that a name means. `is_section` says that it named a whole section of them."""

    entries: list[Entry]
    is_section: bool = False


def all_rules(rules: Inspector) -> list[Entry]:
    """Every entry. The settings and the sequence are plain values, so they get empty entries here."""
    plain = [
        Entry((section, key), Mapping(at), at)
        for section in (SETTINGS, "sequence")
        for key, at in sorted(rules.source.layers.root.mapping(section).keys.items())
    ]
    return [*plain, *rules.source.entries]


def find(rules: Inspector, name: str) -> Found:
    """A path means one rule, even if it leads on to a field. An id or a name may mean several, the id's first.

    A phrase such as `ships gained` means the thing that it is about.
    """
    entries = all_rules(rules)
    path = tuple(name.strip().casefold().split("."))
    if rules.source.layers.root.find(path) is not None:
        if holders := [entry for entry in entries if entry.path == path[: len(entry.path)]]:
            return Found([max(holders, key=lambda entry: len(entry.path))])
        if members := [entry for entry in entries if entry.path[:-1] == path]:
            return Found(members, is_section=True)
    names = {entry: _names(rules, entry) for entry in entries}
    if named := Names(names.items()).all(name):
        return Found(named)
    phrase = PHRASE.fullmatch(name.strip().casefold())
    if phrase and phrase["verb"] in VERBS and (named := Names(names.items()).all(phrase["subject"])):
        return Found(named)
    if at := rules.source.layers.removed.get(".".join(path)):
        raise UnknownRule(f"`{name}` is not in these rules: {at} removes it.")
    raise UnknownRule(f"no rule is called `{name}`. {_hint(name, names)}")


def _names(rules: Inspector, entry: Entry) -> list[str]:
    choices = [f"{entry.id}.{choice}" for choice in entry.node.mapping("choices").values]
    return [entry.id, *(spellings(entry) if rules.thing(entry.key) else ()), *choices]


def _hint(name: str, names: dict[Entry, list[str]]) -> str:
    if match := nearest(name, (each for entry, own in names.items() for each in (*own, entry.key))):
        return f"Did you mean `{match}`?"
    words = set(tokens(name))
    alike = [
        f"`{entry.key}`"
        for entry in names
        if any(words.intersection(tokens(f"{entry.id} {entry.name(language)}")) for language in LANGUAGES)
    ]
    return f"Did you mean {' or '.join(alike[:3])}?" if alike else "`aoe3 show` lists them all."
