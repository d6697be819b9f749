"""Another way of scoring regions: neighbouring colonies count for more, and the player behind picks one to double."""

import random
from collections.abc import Callable, Mapping
from typing import Any

import aoe3

RULES = """
name: {en: Empires, de: Weltreiche}
description:
  en: Regions that hang together score more, and the player behind names a crown colony.
  de: Zusammenhängende Regionen bringen mehr, und wer zurückliegt, bestimmt eine Kronkolonie.
tables:
  majority:
    rows:
      sole_first: {source: house-rule, numbers: {vp: 4}}
rules:
  empire:
    name: {en: Empire, de: Weltreich}
    text:
      en: A sole first place gets {per_region} VP more for each other one that is linked to it in a chain of borders.
      de: Ein alleiniger erster Platz bringt {per_region} SP mehr für jeden weiteren, der mit ihm zusammenhängt.
    source: house-rule
    numbers: {per_region: 1}
    changes:
      region_points: value + per_region * linked_regions(player, region)
  crown_colony:
    name: {en: Crown colony, de: Kronkolonie}
    text:
      en: Before regions score, the player with fewest VP (the later in a tie) names one that pays {times} times over.
      de: Vor der Wertung wählt, wer die wenigsten SP hat (bei Gleichstand der Spätere), eine {times}-fache Region.
    source: house-rule
    numbers: {times: 2}
values:
  scoring_regions:
    name: {en: Regions that score, de: Gewertete Regionen}
    text:
      en: Only a region that scores can be part of an empire, or the crown colony.
      de: Nur eine Region, die gewertet wird, kann zu einem Weltreich gehören oder Kronkolonie sein.
    source: house-rule
    is: |
      regions where any(count(figures of player in it) >= region_scoring.figures_needed for player in players)
"""


@aoe3.hookimpl
def aoe3_rules() -> str:
    return RULES


@aoe3.hookimpl
def aoe3_language() -> list[aoe3.Function]:
    return [aoe3.Function("linked_regions", takes="player, region", gives="number", run=linked_regions)]


def linked_regions(table: aoe3.Table, player: Any, start: Any) -> int:
    """How many other regions the player can reach from this one without leaving those that they lead alone."""
    leads = "all(count(figures of player in it) > count(figures of rival in it) for rival in players - player)"
    led = table.get(f"scoring_regions where {leads}", player=player)
    if start not in led:
        return 0
    empire = [start]
    for region in empire:  # the list grows while it is walked
        empire += [
            other for other in table.get("region.borders", region=region) if other in led and other not in empire
        ]
    return len(empire) - 1


@aoe3.hookimpl
def aoe3_before(table: aoe3.Table, rule: str) -> aoe3.Ask | None:
    if rule != "region_scoring":
        return None
    behind = table.get("last(players ranked by it.vp).player")
    prompt = {"en": "Which region is the crown colony?", "de": "Welche Region wird Kronkolonie?"}
    return aoe3.Ask(behind, prompt, table.get("scoring_regions"), then="crown_colony")


@aoe3.hookimpl
def aoe3_answer(table: aoe3.Table, answer: Any) -> None:
    if answer is not None:
        table.state["crown_colony"] = answer.id


@aoe3.hookimpl
def aoe3_value(table: aoe3.Table, name: str, value: Any, args: Mapping[str, Any]) -> Any:
    if name == "region_points" and args["region"].id == table.state.get("crown_colony"):
        return value * table.get("crown_colony.times")
    return None


@aoe3.hookimpl
def aoe3_after(table: aoe3.Table, rule: str) -> None:
    if rule == "region_scoring":
        table.state.pop("crown_colony", None)


class Settler:
    """A sparring partner for this scoring: it fills the dock and settles side by side, and does the rest at random."""

    def __init__(self, rules: aoe3.Rules, seed: int) -> None:
        self.chance = random.Random(seed)

    def choose(self, view: aoe3.View) -> aoe3.Option:
        assert view.decision is not None
        options = list(view.decision.options)
        if view.decision.id == "placement.spot":
            dock = str(view.get("colonist_dock"))
            options = [option for option in options if str(option).endswith(dock)] or options
        elif view.decision.id == "colonist_dock.region":
            appeal = self.appeal(view)
            return max(options, key=lambda option: appeal[str(option)])
        return self.chance.choice(options)

    def appeal(self, view: aoe3.View) -> dict[str, tuple[bool, int, int]]:
        """Fill one region until it scores, and then go on beside it."""
        me = next(player for player in view.get("players") if str(player) == view.player)
        regions, needed = view.get("regions"), view.get("region_scoring.figures_needed")
        own = dict(zip(regions, view.get("(count(figures of me in r) for r in regions)", me=me), strict=True))
        borders = dict(zip(regions, view.get("(r.borders for r in regions)"), strict=True))
        return {str(r): (own[r] < needed, own[r], sum(own[other] for other in borders[r])) for r in regions}


@aoe3.hookimpl
def aoe3_bots() -> dict[str, Callable[[aoe3.Rules, int], aoe3.Bot]]:
    return {"settler": Settler}
