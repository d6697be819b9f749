"""A setting or number that a later layer gives and nothing reads is most likely a typo, or misplaced."""

from collections.abc import Iterator

from aoe3.common.faults import Fault, nearest
from aoe3.language.terms import Symbol
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.index import names_in
from aoe3.ruleset.reading.nodes import Scalar, leaves

_ENGINE_READS = ("settings", "fewest_players")


def unread_numbers(rules: CheckedRules, plugin_words: set[str]) -> Iterator[Fault]:
    layers = rules.layers
    for holder in (None, *rules.entries):
        node = holder.node.mapping("numbers") if holder else layers.root.mapping("settings")
        for name, location in node.keys.items():
            path = (*holder.path, "numbers", name) if holder else ("settings", name)
            if not layers.layer_of(location) or path == _ENGINE_READS:
                continue
            symbols = [Symbol(path[:-1], name)]
            for each in (holder, *holder.parts, *holder.tiles) if holder else ():
                symbols += [each.number_symbol(name), Symbol(each.type, name)]
            roles = rules.index.roles_of(*symbols)
            if roles - {"text"} or name in plugin_words or name in _unchecked_names(rules, holder):
                continue
            what = f"a number `{name}` of `{holder.id}`" if holder else f"a setting `{name}`"
            if roles:
                yield Fault(location, f"only a text reads {what}", "Use it in an effect too.", "warning")
            elif layers.base.find(path):
                yield Fault(location, f"no rule reads {what} any more", "Delete it.", "warning")
            else:
                match = nearest(name, {*node.values, *(holder.numbers if holder else ())} - {name})
                hint = f"Did you mean `{match}`? " if match else "Use it in an effect, or delete it. "
                yield Fault(location, f"no rule reads {what}", (hint + _where_else(rules, name, holder)).strip())


def _unchecked_names(rules: CheckedRules, entry: Entry | None) -> set[str]:
    """The names in code that the binder has not seen: what was overruled, and a variant's steps, advice and hints."""
    in_force = {scalar for _, scalar in leaves(rules.layers.root)}

    def is_unchecked(path: tuple[str, ...], scalar: Scalar) -> bool:
        is_near = entry is None or path[: len(entry.path)] == entry.path
        return path[0] in ("steps", "advice", "styles") or "display" in path or (is_near and scalar not in in_force)

    return names_in(field for document in rules.layers.later for field in leaves(document.root) if is_unchecked(*field))


def _where_else(rules: CheckedRules, name: str, holder: Entry | None) -> str:
    others = (entry for entry in rules.entries if entry is not holder)
    paths = [f"{entry.key}.numbers.{name}" for entry in others if name in entry.node.mapping("numbers")]
    paths += [f"settings.{name}"] if holder and name in rules.layers.root.mapping("settings") else []
    return f"A number of that name stands at: {', '.join(paths[:4])}." if paths else ""
