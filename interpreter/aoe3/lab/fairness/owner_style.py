"""Lets a tile's owner build on it: tries each style of play in their seat, against the run's own bots."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aoe3.bots.registry import style_names
from aoe3.engine.game import Rules
from aoe3.engine.inspect import Thing
from aoe3.lab.cost import uses_network
from aoe3.lab.fairness.gift_sides import LEAD, GiftSide
from aoe3.lab.runs import Part, Run
from aoe3.lab.statistics import Estimate, Pairs

# With more tiles than this, the run is an overview, and no owner tries a style.
MOST_TILES = 8
# About how many games this adds to each of the run's seeds, for a tile that no style makes more of.
GAMES_A_SEED = 1.6
# With those that follow up a style's gain.
MOST_GAMES_A_SEED = GAMES_A_SEED + 3
SEEDS_USED = 6
_TRIAL, _CHECK = 1 / 10, 1 / 2
_LEAST_TRIAL = 2


@dataclass(frozen=True)
class OwnerStyle:
    """The style that did best with a tile, and its `gain` on fresh seeds over an owner who plays as usual.

    If that is clear, `sides` are those of the peers and of the tile in its hands, and `gap` is the lead between them.
    `peers_gain` is what the style makes of the peers beyond their usual owner.
    """

    style: str
    gain: Estimate
    sides: tuple[GiftSide, GiftSide] | None = None
    gap: Estimate | None = None
    peers_gain: float = 0

    @property
    def builds_on_it(self) -> bool:
        """Whether the tile stands better beside its peers than in the usual hands."""
        return self.sides is not None and self.gain.mean > self.peers_gain


def styles_to_try(run: Run, rules: Rules, tiles: Sequence[Thing]) -> list[str]:
    """A style would beat `standard` with any tile, so only bots that are its equals try them."""
    is_worth_it = len(tiles) <= MOST_TILES and _TRIAL * run.games >= _LEAST_TRIAL
    if not (is_worth_it and uses_network(run, rules)) or run.colours_differ:
        return []
    return [style for style in style_names(rules) if style not in run.bots]


def owned_by(run: Run, side: GiftSide, style: str) -> GiftSide:
    return replace(side, weights=run.styled(side, style).weights, owner=style)


def best_owner(
    run: Run, styles: Sequence[str], peers: GiftSide, own: GiftSide, risk: float, seeds: int
) -> OwnerStyle | None:
    """Each step has seeds of its own, so the luck that picks a style cannot also prove it. None if cut short.

    They lie between 3 and `SEEDS_USED` times `seeds`.
    """

    def played(base: GiftSide, others: list[GiftSide], share: float, step: int) -> list[Pairs]:
        task, skip = f"Building on {own.tile_for(0)}, step {step}", (2 + step) * seeds
        paired = run.play_pairs(base, others, Part(max(int(share * seeds), _LEAST_TRIAL), task, skip, is_listed=False))
        return paired if all(pairs.games > 1 for pairs in paired) and not run.cut_short else []

    sides = {style: owned_by(run, own, style) for style in styles}
    if not (trials := played(own, list(sides.values()), _TRIAL, step=1)):
        return None
    style = max(zip(styles, trials, strict=True), key=lambda trial: trial[1].variant.mean(LEAD))[0]
    if not (checks := played(own, [sides[style]], _CHECK, step=2)):
        return None
    gain = checks[0].difference(LEAD, risk)
    if not (gain.mean > 0 and gain.excludes(0)):
        return OwnerStyle(style, gain)
    # The style may just suit these rules. So the peers count in whichever hands they do better.
    rivals = [peers, owned_by(run, peers, style)]
    if not (paired := played(sides[style], rivals, 1, step=3)):
        return None
    rival, pairs = max(zip(rivals, paired, strict=True), key=lambda each: each[1].variant.mean(LEAD))
    behind = pairs.difference(LEAD, risk)
    gap = Estimate(-behind.mean, *(-end for end in reversed(behind.ends)))
    as_usual, as_style = (each.variant.mean(LEAD) for each in paired)
    return OwnerStyle(style, gain, (rival, sides[style]), gap, as_style - as_usual)
