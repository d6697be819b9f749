"""A setting or number that a later layer gives and nothing reads is most likely a typo, or misplaced."""

from collections.abc import Iterator

from aoe3.language.faults import Fault, nearest
from aoe3.ruleset.audit.words import words_under
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.nodes import leaves

_ENGINE_READS = ("settings", "fewest_players")


def unread_numbers(rules: CheckedRules, plugin_words: set[str]) -> Iterator[Fault]:
    layers = rules.layers
    for holder in (None, *rules.entries):
        node = holder.node.mapping("numbers") if holder else layers.root.mapping("settings")
        for name, location in node.keys.items():
            path = (*holder.path, "numbers", name) if holder else ("settings", name)
            if not layers.layer_of(location) or path == _ENGINE_READS:
                continue
            readers = [each for part in (holder, *holder.parts) for each in (part, part.type)] if holder else [None]
            origins = {(each, name) for each in readers}
            if origins & rules.read_by_rules or name in plugin_words | _unchecked_words(rules, holder):
                continue
            what = f"a number `{name}` of `{holder.id}`" if holder else f"a setting `{name}`"
            if origins & rules.glossary.read:
                yield Fault(location, f"only a text reads {what}", "Use it in an effect too.", "warning")
            elif layers.base.find(path):
                yield Fault(location, f"no rule reads {what} any more", "Delete it.", "warning")
            else:
                match = nearest(name, {*node.values, *(holder.numbers if holder else ())} - {name})
                hint = f"Did you mean `{match}`? " if match else "Use it in an effect, or delete it. "
                yield Fault(location, f"no rule reads {what}", (hint + _where_else(rules, name, holder)).strip())


def _unchecked_words(rules: CheckedRules, entry: Entry | None) -> set[str]:
    """The words of code that the checker has not seen: what a later layer overruled, and a variant's extras."""
    in_force = {scalar for _, scalar in leaves(rules.layers.root)}
    words: set[str] = set()
    for document in rules.layers.later:
        for path, scalar in leaves(document.root):
            is_extra = path[0] in ("steps", "advice") or "display" in path
            is_near = entry is None or path[: len(entry.path)] == entry.path
            if is_extra or (is_near and scalar not in in_force):
                words |= words_under(path[-2] if path[-1] in ("en", "de") else path[-1], scalar)
    return words


def _where_else(rules: CheckedRules, name: str, holder: Entry | None) -> str:
    paths = [f"{entry.key}.numbers.{name}" for entry in rules.entries if name in entry.numbers and entry is not holder]
    paths += [f"settings.{name}"] if holder and name in rules.layers.root.mapping("settings") else []
    return f"A number of that name stands at: {', '.join(paths[:4])}." if paths else ""
