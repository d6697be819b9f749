"""Tells which things differ between two sets of rules in what they do, whatever their texts say.

Each thing that a player can choose gets a digest of its own code and numbers, and of all that it depends on.
Weights files store these digests, so what goes into one must stay as it is. That is why names link by their
spelling, and not by what they resolve to. It errs towards too many links, which costs only tuning time.
"""

import hashlib
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from aoe3.engine.game import Rules
from aoe3.engine.inspect import inspect
from aoe3.language.written_names import names_in_code
from aoe3.ruleset.checked_rules import OWNED_BUILDINGS, CheckedRules
from aoe3.ruleset.edits import bears_on_play
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.reading.nodes import TRUTHS, leaves
from aoe3.ruleset.ties import causes_of, guest_rules

_CHOOSABLE = ("buildings", "boxes", "named_spaces", "figures", "goods", "regions", "words", "tiles")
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


def figures_of(rules: Rules, key: str) -> set[str]:
    """The keys of the kinds of figure that a thing names, directly or not."""
    checked, reached = inspect(rules).source, _links(rules).reach(key)
    named = checked.index.named_by(*(entry for entry in checked.entries if entry.key in reached))
    return {kind.key for kind in checked.sections["figures"] if kind.symbol in named}


class _Links:
    """`content` is the code of each part of the rules, and `needs` the parts that it depends on."""

    def __init__(self, rules: Rules) -> None:
        checked = inspect(rules).source
        asking = {choice.site.rule for choice in inspect(rules).choice_points}
        entries = [entry for entry in checked.entries if entry.section not in ("metrics", "rows")]
        self.subjects = [entry.key for entry in entries if entry.section in _CHOOSABLE or entry in asking]
        self.subjects += [each.key for each in checked.sections["actions"] if _is_own_action(checked, each)]
        self.content: dict[str, object] = {entry.key: sorted(_code(entry)) for entry in entries}
        self.needs: dict[str, set[str]] = defaultdict(set)
        meanings = self._meanings(checked, entries)
        words = {entry.key: _words(entry) for entry in entries}
        for key, used in words.items():
            self.needs[key].update(part for word in used for part in meanings.get(word, ()))

        # A general rule changes what it listens to, and any building or box that it singles out.
        general = {entry.key: words[entry.key] for entry in entries if entry.section not in _CHOOSABLE}
        for routine in checked.all_routines:
            listeners = (listener.entry.key for listener in routine.all_listeners)
            self.needs[routine.entry.key].update(key for key in listeners if key in general)
        for entry in entries:
            if entry.section in ("buildings", "boxes"):
                self.needs[entry.key].update(self._own(key) for key, used in general.items() if entry.id in used)
        self._link_tiles(checked)
        self._link_unnamed(checked, set(general))
        for plugin in checked.plugins:
            if plugin.hooks - {"aoe3_rules", "aoe3_steps", "aoe3_bots"}:
                key = f"plugins.{plugin.name}"
                self.content[key] = plugin.source.digest
                if "aoe3_answer" in plugin.hooks:
                    self.subjects.append(key)
                named = plugin.words | {extension.name for extension in plugin.language}
                for entry in entries:
                    if entry.id in named or words[entry.key] & named & checked.extensions.keys():
                        self.needs[entry.key].add(key)

    def _link_tiles(self, checked: CheckedRules) -> None:
        """A tile rests on its kind's own rules, and on the piles that say otherwise than usual whether it acts."""
        for kind in checked.sections["tile_kinds"]:
            piles = (pile for pile in checked.sections["piles"] if pile.tile_kind is kind)
            parts = [pile.key for pile in piles if pile.acts != (pile.id == OWNED_BUILDINGS)]
            parts += [kind.key] if self.content[kind.key] else []
            for tile in kind.tiles:
                self.needs[tile.key].update(parts)

    def _link_unnamed(self, checked: CheckedRules, general: set[str]) -> None:
        """A general rule also changes where it sets a condition, and what its phrases are about or set off by."""
        for guest, host in guest_rules(checked):
            if guest.key in general:
                self.needs[host.key].add(guest.key)
        for routine in (each for each in checked.all_routines if each.is_implied):
            listeners = {each.entry.key for each in routine.all_listeners} & general
            if happening := routine.happening:
                subject = happening.subject
                about = [*(subject.tiles or [subject])] if subject else checked.sections["figures"]
                about = [*about, *causes_of(checked, happening)] if listeners else []
            elif symbols := [key for key, id_ in checked.glossary.changed_numbers.items() if id_ == routine.entry.id]:
                readers = (each for each in checked.entries if symbols[0] in checked.index.named_by(each))
                about = [*readers, *(each for each in checked.entries if each.path == symbols[0].holder)]
            elif routine.signature.kind == "event":  # that of declining a choice
                about = [each for each in checked.entries if each.id == routine.entry.id.partition(".")[0]]
            else:
                about = [tile for tile in checked.entries if tile.type == routine.signature.parameters[0][1]]
            for entry in about:
                self.needs[entry.key].update(listeners)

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


_links = lru_cache(maxsize=32)(_Links)


def _is_own_action(checked: CheckedRules, action: Entry) -> bool:
    """Released weights have no digest for the base game's free action, so it gets one only once it is changed."""
    layer_of = checked.layers.layer_of
    is_changed = any(layer_of(scalar.location) and bears_on_play(path) for path, scalar in leaves(action.node))
    is_guarded = action in checked.conditions
    return is_changed or is_guarded or "offered_at" in action.node or bool(checked.actions[action.id].all_listeners)


def _fields(entry: Entry) -> Iterator[tuple[tuple[str, ...], str]]:
    """The text of each field that bears on play, without comments."""
    for path, scalar in leaves(entry.node):
        if path[0] not in ("named_spaces", "tiles") and bears_on_play(path):
            yield path, re.sub(r"#.*", "", scalar.text)


def _code(entry: Entry) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """Each field in one spelling. Spaces count only as the depth of an effect's line."""
    for path, text in _fields(entry):
        lines = [(len(line) - len(line.lstrip()), _TOKEN.findall(line)) for line in text.splitlines() if line.strip()]
        depths = sorted({indent for indent, _ in lines}) if ":" in text else []
        tokens = []
        for indent, words in lines:
            if depths:
                tokens.append(f"\n{depths.index(indent)}")
            tokens += [str(TRUTHS.get(word, word)) for word in words]
        yield path, tokens


def _words(entry: Entry) -> set[str]:
    """The values that an entry changes and the names in its code. `navy.ships` gives `navy`, `.ships` and itself."""
    words = set(entry.node.mapping("changes").values)
    for name in (name for path, text in _fields(entry) if path[-1] != "event" for name in names_in_code(text)):
        words.update([name.text] if name.subject is None else [f".{name.text}", f"{name.subject}.{name.text}"])
    return words
