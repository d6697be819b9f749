"""The number of players for a game: the one to take when none is named, and why another will not do."""

from collections.abc import Iterable

from aoe3.common.translation import quantity
from aoe3.ruleset.checked_rules import CheckedRules
from aoe3.ruleset.recipe import variant_id

USUAL_PLAYERS = 4


def nearest_count(allowed: Iterable[int], wanted: int = USUAL_PLAYERS) -> int:
    return min(allowed, key=lambda count: abs(count - wanted), default=wanted)


def in_words(counts: range) -> str:
    return f"{counts[0]} to {counts[-1]} players" if len(counts) > 1 else quantity(counts[0], "player")


def wrong_count(rules: CheckedRules, count: int) -> str:
    """Empty if so many can play. It names the variant whose `for_players` stands in the way."""
    counts = rules.player_counts
    if count in counts:
        return ""
    message = f"these rules are for {in_words(counts)}, not {count}"
    for document in rules.layers.later:
        if (named := document.root.scalars("for_players")) and all(each.value != count for each in named):
            at = document.root.keys["for_players"]
            return f"{message}: the variant {variant_id(document.file.name)} says so with `for_players`, at {at}"
    return message
