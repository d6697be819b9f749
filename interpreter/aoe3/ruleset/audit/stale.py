"""Warns where a variant changes what a rule does, and leaves its text as it was."""

from collections.abc import Iterator

from aoe3.language.faults import Fault
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import Entry
from aoe3.ruleset.nodes import Mapping, leaves, plain

_EFFECTS = {"resolve", "do", "when", "changes", "points", "is", "spaces", "only_if", "by", "from"}


def stale_text(rules: CheckedRules, entry: Entry) -> Iterator[Fault]:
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
