"""Warns of tiles that never come into play, or whose rules have no pile to act from."""

from collections.abc import Iterator

from aoe3.common.faults import Fault
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.entries import BUILT_IN_KINDS, Entry


def idle_tiles(rules: CheckedRules, plugin_words: set[str]) -> Iterator[Fault]:
    for kind in rules.sections["tile_kinds"]:
        if kind.id not in BUILT_IN_KINDS and (found := _missing_pile(rules, kind)):
            yield Fault(kind.location, *found, "warning")
    for name, per_kind in rules.glossary.per_kind.items():
        for type_, signature in per_kind.items():
            if "code" not in rules.index.roles_of(signature.symbol) and name not in plugin_words:
                listener = rules.values[signature.id].all_listeners[0]
                line = "player gains points(tile, player) VP for tile" if name == "points" else f"{name}(tile)"
                message = f"no rule asks for the `{listener.id}` of {type_}"
                yield Fault(listener.location, message, f"Use it in a rule, as in `{line}`.", "warning")


def _missing_pile(rules: CheckedRules, kind: Entry) -> tuple[str, str] | None:
    piles = [pile for pile in rules.sections["piles"] if pile.tile_kind is kind]
    if not any(pile.node.flag("starts_full") for pile in piles):
        hint = f"Add one under `piles`: `{kind.id}_deck: {{holds: {kind.id}, face_down: yes, starts_full: yes}}`."
        return f"no pile starts with the tiles of `{kind.id}`, so they never come into play", hint
    if rules.acting_piles(kind):
        return None
    unannounced = (routine for routine in rules.all_routines if routine.entry.id not in rules.announced_to_tiles)
    idle = [each.entry for routine in unannounced for each in routine.all_listeners if each.applies != "named"]
    idle += [tile for tile in kind.tiles if "conditions" in tile.node]
    if tile := next((tile for tile in idle if tile in kind.tiles), None):
        return f"no pile makes these tiles act, so `{tile.id}` never will", "Give one of their piles `acts: yes`."
    return None
