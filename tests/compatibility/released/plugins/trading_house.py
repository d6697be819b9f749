"""A building whose owner barters goods: two choices in a row, and VP from the plugin's own notes."""

from collections.abc import Mapping
from typing import Any

import aoe3

RULES = """
name: {en: Trading House, de: Handelshaus}
description:
  en: An Age I building that barters goods.
  de: Ein Gebäude des ersten Zeitalters, das Waren tauscht.
buildings:
  trading_house:
    name: {en: Trading House, de: Handelshaus}
    text:
      en: Each round you may barter one of your goods for another on offer, and it is worth {per_barter} VP a barter.
      de: Jede Runde darfst du eine deiner Waren gegen eine andere ausliegende tauschen, für je {per_barter} SP.
    source: house-rule
    age: 1
    numbers: {per_barter: 1}
    when:
      each_round: barter(owner)
    points: per_barter * barters(owner)
"""


@aoe3.hookimpl
def aoe3_rules() -> str:
    return RULES


@aoe3.hookimpl
def aoe3_language() -> list[aoe3.Effect | aoe3.Function]:
    return [
        aoe3.Effect("barter", takes="player", run=barter),
        aoe3.Function("barters", takes="player", gives="number", run=barters),
    ]


def barter(table: aoe3.Table, player: Any) -> aoe3.Ask:
    prompt = {"en": "Barter? Choose the good that you give.", "de": "Tauschst du? Wähle die Ware, die du abgibst."}
    return aoe3.Ask(player, prompt, table.get("player.goods", player=player), then="give", may_decline=True)


def barters(table: aoe3.Table, player: Any) -> int:
    return int(table.state.get(player.id, 0))


@aoe3.hookimpl
def aoe3_veto(table: aoe3.Table, choice: str, option: Any) -> Mapping[str, str] | None:
    if choice == "trading-house.give" and not other_goods(table, option):
        return {"en": "No other good is on offer.", "de": "Es liegt keine andere Ware aus."}
    return None


@aoe3.hookimpl
def aoe3_answer(table: aoe3.Table, then: str, player: Any, answer: Any, data: Mapping[str, Any]) -> aoe3.Ask | None:
    if answer is None:
        return None
    if then == "give":
        prompt = {"en": f"What do you take for your {answer}?", "de": f"Was nimmst du für {answer.name('de')}?"}
        return aoe3.Ask(player, prompt, other_goods(table, answer), then="take", data={"given": answer})
    table.do("move given from player.goods to goods_offer", player=player, given=data["given"])
    table.do("move taken from goods_offer to player.goods", player=player, taken=answer)
    table.state[player.id] = barters(table, player) + 1
    return None


def other_goods(table: aoe3.Table, given: Any) -> Any:
    return table.get("goods_offer where it != given", given=given)
