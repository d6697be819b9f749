"""Finds what is valid but almost surely not meant: numbers nothing reads, rules that never act, stale text."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from aoe3.language.checked import Step
from aoe3.language.faults import Fault, suggest
from aoe3.language.functions import OPTIONAL_SET_COLUMNS, SET_COLUMNS
from aoe3.ruleset.checked_rules import ENTERED, CheckedRules
from aoe3.ruleset.entries import TILE_SECTIONS, Entry
from aoe3.ruleset.nodes import Mapping, Node, leaves, plain
from aoe3.ruleset.plugins import Plugin

_PROSE = {"name", "plural", "also_called", "description", "text", "prompt", "reason", "missing", "verb"}
_NOT_A_USE = {"event", "value", "counts", "source", "remove", "says", "example"}
_EFFECTS = {"resolve", "do", "when", "changes", "points", "is", "spaces", "only_if", "by", "from"}


def audit(rules: CheckedRules) -> Iterator[Fault]:
    plugin_words = {word for plugin in rules.plugins for word in _words_in(_python_of(plugin))}
    ever = plugin_words.union(*(_words(document.root) for document in rules.layers.documents))
    yield from _unread_settings(rules, ever)
    for entry in rules.entries:
        yield from _unread_numbers(rules, entry, ever, plugin_words)
        yield from _stale_text(rules, entry)
    yield from _idle_rules(rules, _words(rules.layers.root) | plugin_words)


def _python_of(plugin: Plugin) -> str:
    """A plugin's code without the YAML inside it."""
    return plugin.file.text.replace(plugin.rules.text.lstrip("\n"), "") if plugin.rules else plugin.file.text


def _words_in(text: str) -> set[str]:
    """Each name, and each pair such as `navy.per_ship`. A field after any dot also counts as `.name`."""
    text = re.sub(r"#.*", "", text)
    pairs = {f"{owner}.{field}" for owner, field in re.findall(r"(\w+)(?=\.(\w+))", text)}
    return {*re.findall(r"\w+", text), *re.findall(r"\.\w+", text), *pairs}


def _words(holder: Node) -> set[str]:
    """The words in the code of a file or an entry."""
    parts = holder.values.items() if isinstance(holder, Mapping) else ()
    return set().union(*(_words_under(key, node) for key, node in parts))


# Most sections are the same objects from one variant to the next.
@lru_cache(maxsize=512)
def _words_under(name: str, node: Node) -> set[str]:
    code = []
    for path, scalar in leaves(node, (name,)):
        key = path[-2] if len(path) > 1 and path[-1] in ("en", "de") else path[-1]
        if key in _PROSE:
            code += re.findall(r"\{.*?\}", scalar.text)
        elif key not in _NOT_A_USE:
            code.append(scalar.text)
    return _words_in("\n".join(code))


def _unread_settings(rules: CheckedRules, used: set[str]) -> Iterator[Fault]:
    settings, known = rules.layers.root.mapping("settings"), rules.layers.base.mapping("settings")
    for name in sorted(settings.values.keys() - used - {"fewest_players"}):
        hint = suggest(name, settings.values.keys() - {name})
        message = f"no rule reads a setting `{name}`"
        yield Fault(settings.keys[name], message, hint, "warning" if name in known else "fault")


def _unread_numbers(rules: CheckedRules, entry: Entry, ever: set[str], plugin_words: set[str]) -> Iterator[Fault]:
    numbers = entry.node.mapping("numbers")
    added = [name for name, at in numbers.keys.items() if rules.layers.layer_of(at)]
    if not added:
        return
    versions = (document.root.find(entry.path) for document in rules.layers.documents)
    used = plugin_words.union(*(_words(node) for node in versions if node is not None))
    holders = entry.parts if entry.section == "tables" else [entry]
    shared = {name for holder in holders for name in rules.glossary.fields_of(holder.type) if f".{name}" in ever}
    if entry.section in ("tables", "rows"):
        shared |= {*SET_COLUMNS, *OPTIONAL_SET_COLUMNS}
    for name in added:
        if name not in used | shared and f"{entry.id}.{name}" not in ever:
            hint = suggest(name, (entry.numbers.keys() | shared) - {name}) or "Use it in an effect, or delete it."
            yield Fault(numbers.keys[name], f"no rule reads a number `{name}` of `{entry.id}`", hint)


def _stale_text(rules: CheckedRules, entry: Entry) -> Iterator[Fault]:
    layer_of, texts = rules.layers.layer_of, entry.node.translations("text")
    written = max((layer_of(text.location) for text in texts.values()), default=None)
    for key in sorted(_EFFECTS & entry.node.values.keys()) if written is not None and rules.layers.later else ():
        for path, scalar in leaves(entry.node.values[key], (key,)):
            old = rules.layers.base.find((*entry.path, *path))
            # A trigger or change that comes with a text of its own leaves the entry's text true.
            own = entry.node.find(path[:2])
            explained = isinstance(own, Mapping) and "text" in own
            if (
                layer_of(scalar.location) > (written or 0)
                and not explained
                and (old is None or plain(old) != scalar.text)
            ):
                message = f"this changes what `{entry.id}` does, but its text still reads as before"
                hint = f"Give `{entry.key}` a new `text`, so that the rulebook and the board stay true."
                yield Fault(scalar.location, message, hint, "warning")
                return


def _idle_rules(rules: CheckedRules, used: set[str]) -> Iterator[Fault]:
    def warn(at: Entry | Step, message: str, hint: str) -> Fault:
        return Fault(at.location, f"{message}, so it can never act", hint, "warning")

    for routine in (*rules.routines.values(), *rules.values.values(), *rules.actions.values()):
        entry, kind = routine.entry, routine.signature.kind
        listeners = [listener for each in routine.listeners.values() for listener in each]
        if kind not in ("box", "phase") and entry.id not in used and entry.id != ENTERED:
            hint = "Use it in a rule, or remove it."
            if entry.layer or not rules.layers.later:
                yield warn(entry, f"no rule uses the {kind} `{entry.id}`", hint)
            for listener in (listener for listener in listeners if rules.layers.layer_of(listener.location)):
                yield Fault(listener.location, f"no rule uses `{entry.id}`, so this can never act", hint, "warning")
        for steps in (routine.steps, *(listener.steps for listener in listeners)):
            for step, cause in _dead_steps(steps):
                yield warn(step, cause, "Mend it, or delete it.")
    for entry in rules.entries:
        if entry.section in TILE_SECTIONS and entry.layer and entry.node.number("copies", 1) == 0:
            yield warn(entry, f"there are no copies of `{entry.id}`", "Raise `copies`.")
        if entry.section == "boxes" and entry.node.text("spaces") == "0" and not entry.parts:
            yield warn(entry, f"`{entry.id}` has no spaces", "Raise `spaces`.")
        if (only_if := rules.formulas.get((entry, "only_if"))) and only_if.term.detail is False:
            yield warn(entry, f"the `only_if` of `{entry.id}` never holds", "Mend it, or remove the entry.")


def _dead_steps(steps: Iterable[Step]) -> Iterator[tuple[Step, str]]:
    stopped = False
    for step in steps:
        if stopped:
            yield step, "this line comes after `stop`"
            return
        stopped = step.op == "stop"
        # A switch that a variant turns off is meant; a literal `no` is not.
        if step.op in ("if", "while") and re.search(r"\b(no|[Ff]alse) *:", step.location.file.line(step.location.line)):
            yield from [(step, "this condition never holds")] if step.args[0].detail is False else []
        yield from _dead_steps(step.body)
        yield from _dead_steps(step.otherwise)
