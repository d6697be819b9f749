"""Tells which things differ between two sets of rules in what they do, whatever their texts say.

Each thing that a player can choose gets a digest of its own code and numbers, and of all that it depends on.
The links are found by the words in the code. That errs towards too many, which costs only tuning time.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from aoe3.engine.rules import Rules, program_of
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.nodes import TRUTHS, leaves

_WORDING = {"name", "plural", "also_called", "text", "details", "source", "verb", "prompt", "reason", "missing"}
_NO_RULE = _WORDING | {"display", "features", "unit"}
# Under these, the next key is an id that the designer made up, and may be any word.
_NAMED = {"numbers", "markers", "when", "changes", "choices", "conditions", "rows"}
_CHOOSABLE = ("buildings", "boxes", "named_spaces", "figures", "goods", "regions", "words")
_NAMED_BY_ID = ("values", "procedures", "events", "tables", "figures")
_TOKEN = re.compile(r"\w+|\S")


def changed_between(base: Rules, variant: Rules) -> list[str]:
    """The keys of the things that are new in the variant, or act otherwise than in the base."""
    return changed_since(digests(base), variant)


def changed_since(known: dict[str, str], rules: Rules) -> list[str]:
    return [key for key, digest in digests(rules).items() if known.get(key) != digest]


@lru_cache(maxsize=32)
def digests(rules: Rules) -> dict[str, str]:
    """A digest for each thing that can be chosen, and for each other rule that puts a choice."""
    links = _links(rules)
    found = {}
    for key in links.subjects:
        content = sorted((part, links.content[part]) for part in links.reach(key))
        found[key] = hashlib.sha256(json.dumps(content).encode()).hexdigest()[:12]
    return found


def procedures_of(rules: Rules, key: str) -> set[str]:
    """The keys of the procedures and tables that a thing runs, directly or not."""
    return {part for part in _links(rules).reach(key) if part.startswith(("procedures.", "tables."))}


@lru_cache(maxsize=32)
def _links(rules: Rules) -> "_Links":
    program = program_of(rules)
    return _Links(program.checked, {choice.site.rule for choice in program.choices})


class _Links:
    """`content` is the code of each part of the rules, and `needs` the parts that it depends on."""

    def __init__(self, checked: CheckedRules, asking: set[Entry | None]) -> None:
        entries = [entry for entry in checked.entries if entry.section not in ("metrics", "rows")]
        self.subjects = [entry.key for entry in entries if entry.section in _CHOOSABLE or entry in asking]
        self.content: dict[str, object] = {entry.key: sorted(_code(entry)) for entry in entries}
        self.needs: dict[str, set[str]] = defaultdict(set)
        meanings = self._meanings(checked, entries)
        words = {entry.key: _words(entry) for entry in entries}
        for key, used in words.items():
            self.needs[key].update(part for word in used for part in meanings.get(word, ()))

        # A general rule changes what it listens to, and any building or box that it singles out.
        general = {entry.key: words[entry.key] for entry in entries if entry.section not in _CHOOSABLE}
        for routine in (*checked.routines.values(), *checked.values.values()):
            listeners = (listener.entry.key for each in routine.listeners.values() for listener in each)
            self.needs[routine.entry.key].update(key for key in listeners if key in general)
        for entry in entries:
            if entry.section in ("buildings", "boxes"):
                self.needs[entry.key].update(self._own(key) for key, used in general.items() if entry.id in used)
        for plugin in checked.plugins:
            if plugin.hooks - {"aoe3_rules", "aoe3_steps", "aoe3_bots"}:
                key, named = f"plugins.{plugin.name}", set(re.findall(r"\w+", plugin.file.text))
                self.content[key] = plugin.source.digest
                self.subjects += [key] if "aoe3_answer" in plugin.hooks else []
                named = {*named, *(name for name, (owner, _) in checked.extensions.items() if owner is plugin)}
                for entry in entries:
                    if entry.id in named or words[entry.key] & named & checked.extensions.keys():
                        self.needs[entry.key].add(key)

    def _meanings(self, checked: CheckedRules, entries: list[Entry]) -> dict[str, set[str]]:
        """The parts that each word can stand for. A number is reached as `navy.per_ship`, or as `.natives`."""
        meanings: dict[str, set[str]] = defaultdict(set)
        for name, value in checked.layers.root.constants("settings").items():
            self.content[f"settings.{name}"] = value
            meanings[name].add(f"settings.{name}")
        for entry in entries:
            if entry.section in _NAMED_BY_ID:
                meanings[entry.id].add(entry.key)
            for name, value in entry.numbers.items():
                self.content[part := f"{entry.key}.numbers.{name}"] = value
                meanings[f"{entry.id}.{name}"].add(part)
                if name in checked.glossary.fields_of(entry.type):
                    meanings[f".{name}"].add(part)
        return meanings

    def _own(self, key: str) -> str:
        """A part for a rule's own code, without all that it depends on."""
        self.content[f"own {key}"] = self.content[key]
        return f"own {key}"

    def reach(self, key: str) -> set[str]:
        reached, waiting = set(), [key]
        while waiting:
            if (part := waiting.pop()) not in reached:
                reached.add(part)
                waiting += self.needs.get(part, ())
        return reached


def _fields(entry: Entry) -> Iterator[tuple[tuple[str, ...], str]]:
    """The text of each field that bears on play, without comments."""
    for path, scalar in leaves(entry.node):
        fields = (key for before, key in zip(("", *path), path, strict=False) if before not in _NAMED)
        if path[0] != "named_spaces" and _NO_RULE.isdisjoint(fields):
            yield path, re.sub(r"#.*", "", scalar.text)


def _code(entry: Entry) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """Each field in one spelling. Spaces count only as the depth of an effect's line."""
    for path, text in _fields(entry):
        lines = [(len(line) - len(line.lstrip()), _TOKEN.findall(line)) for line in text.splitlines() if line.strip()]
        depths = sorted({indent for indent, _ in lines}) if ":" in text else []
        tokens = []
        for indent, words in lines:
            tokens += [f"\n{depths.index(indent)}"] if depths else []
            tokens += [str(TRUTHS.get(word, word)) for word in words]
        yield path, tokens


def _words(entry: Entry) -> set[str]:
    text = "\n".join(text for path, text in _fields(entry) if path[-1] != "event")
    pairs = {f"{owner}.{name}" for owner, name in re.findall(r"(\w+)(?=\.(\w+))", text)}
    changed = entry.node.mapping("changes").values
    return {*re.findall(r"(?<![.\w])\w+|\.\w+", text), *pairs, *changed}
