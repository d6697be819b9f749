"""How many can play: from `fewest_players` to the number of colours, as far as each variant's `for_players` allows."""

from aoe3.common.faults import Fault
from aoe3.ruleset.reading.layers import Layers
from aoe3.ruleset.table_size import in_words


def player_counts(layers: Layers, colours: int) -> range:
    """Faults go to `layers`."""
    settings = layers.root.mapping("settings")
    counts = range(max(1, settings.number("fewest_players", 1)), colours + 1)
    if not counts:
        message = f"`fewest_players` is more than the {colours} colours that there are"
        layers.faults.append(
            Fault(settings.keys["fewest_players"], message, "Lower it, or add colours under `players`.")
        )
        return counts
    for document in layers.later:
        named = sorted({int(number.text) for number in document.root.scalars("for_players")})
        if not named:
            continue
        at, shared = document.root.keys["for_players"], [count for count in counts if count in named]
        if len(named) != named[-1] + 1 - named[0]:
            layers.faults.append(
                Fault(at, "these numbers of players leave a gap", "List all from the fewest to the most.")
            )
        elif not shared:
            message = f"the other rules are for {in_words(counts)}, so nobody could play this"
            layers.faults.append(Fault(at, message, "Change the number, or leave a variant out."))
        else:
            counts = range(shared[0], shared[-1] + 1)
    return counts
