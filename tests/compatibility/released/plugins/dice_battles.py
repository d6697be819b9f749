"""Battles decided by dice: a shot may miss, and whoever was attacked aims better when they strike back."""

from collections.abc import Mapping
from typing import Any

import aoe3

RULES = """
name: {en: Dice battles, de: Würfelschlachten}
description:
  en: Each shot is a roll of the die, and a grudge improves the aim.
  de: Jeder Schuss ist ein Würfelwurf, und wer auf Rache sinnt, zielt besser.
procedures:
  fight:
    text:
      en: Each shot that hits kills one figure of the other side, and all victims fall together.
      de: Jeder Treffer tötet eine Figur der Gegenseite, und alle Opfer fallen gleichzeitig.
rules:
  battle_dice:
    name: {en: Battle dice, de: Kampfwürfel}
    text:
      en: Each shot rolls a die of {sides} sides, the attacker's first, and hits on {hits_on} or more.
      de: Jeder Schuss würfelt mit einem W{sides}, der Angreifer zuerst, und trifft ab {hits_on}.
    source: house-rule
    numbers: {sides: 6, hits_on: 3}
  grudge:
    name: {en: Grudge, de: Rache}
    text:
      en: Whoever is attacked adds {bonus} to their dice in their next attack on the attacker.
      de: Wer angegriffen wird, addiert beim nächsten eigenen Angriff auf den Angreifer {bonus} zu jedem Wurf.
    source: house-rule
    numbers: {bonus: 1}
"""


@aoe3.hookimpl
def aoe3_rules() -> str:
    return RULES


@aoe3.hookimpl
def aoe3_event(table: aoe3.Table, event: str, args: Mapping[str, Any]) -> None:
    if event == "attacked":
        grudges = table.state.setdefault("grudges", {})
        # A war is one attack, so the note holds for all its battles.
        table.state["avenging"] = grudges.pop(grudge(args["attacker"], args["defender"]), False)
        set_grudge(table, args["defender"], args["attacker"])


def grudge(holder: Any, enemy: Any) -> str:
    return f"{holder.id} against {enemy.id}"


@aoe3.hookimpl
def aoe3_instead(table: aoe3.Table, rule: str, args: Mapping[str, Any]) -> aoe3.Ask | None:
    if rule != "fight":
        return None
    bonus = table.get("grudge.bonus") if table.state.get("avenging") else 0
    attack = roll_hits(table, table.get("attacking_shots(attacker, region)", **args), bonus)
    defence = roll_hits(table, table.get("defending_shots(defender, region)", **args), 0)
    return ask_victims(table, args["attacker"], args["defender"], attack, "attack", {**args, "defence": defence})


def roll_hits(table: aoe3.Table, shots: int, bonus: int) -> int:
    sides, hits_on = table.get("battle_dice.sides"), table.get("battle_dice.hits_on")
    return sum(table.roll(sides) + bonus >= hits_on for _ in range(shots))


def ask_victims(
    table: aoe3.Table, shooter: Any, enemy: Any, hits: int, then: str, battle: Mapping[str, Any]
) -> aoe3.Ask:
    region = battle["region"]
    victims = table.get("groups(figures of enemy in region, hits)", enemy=enemy, region=region, hits=hits)
    prompt = {
        "en": f"Hits rolled: {hits}. Who falls in {region}?",
        "de": f"Gewürfelte Treffer: {hits}. Wer fällt in {region.name('de')}?",
    }
    return aoe3.Ask(shooter, prompt, victims, then=then, data=battle)


@aoe3.hookimpl
def aoe3_answer(table: aoe3.Table, then: str, answer: Any, data: Mapping[str, Any]) -> aoe3.Ask | None:
    victims = list(answer or ())
    if then == "attack":
        battle = {**data, "fallen": victims}
        return ask_victims(table, data["defender"], data["attacker"], data["defence"], "defence", battle)
    if fallen := data["fallen"] + victims:
        table.do("remove fallen", fallen=fallen)
    return None


@aoe3.hookimpl
def aoe3_steps() -> list[aoe3.Step]:
    says = {
        "en": "{player} holds a grudge against {enemy as player}",
        "de": "({player} sinnt|sinnt {player}) auf Rache an {enemy as player}",
    }
    return [aoe3.Step(says, given=set_grudge, then=check_grudge, example="Red holds a grudge against Blue")]


def set_grudge(table: aoe3.Table, player: Any, enemy: Any) -> None:
    table.state.setdefault("grudges", {})[grudge(player, enemy)] = True


def check_grudge(table: aoe3.Table, player: Any, enemy: Any) -> bool | str:
    return grudge(player, enemy) in table.state.get("grudges", {}) or f"{player} holds no grudge against {enemy}"
