"""Everybody names a price in secret. The answers wait in the plugin's state, and the last to be asked ends it."""

import aoe3


def ask(table):
    waiting = [player for player in table.get("players") if player.id not in table.state["prices"]]
    return aoe3.Ask(waiting[0], "Name your price", range(4), "price", secret=True) if waiting else None


@aoe3.hookimpl
def aoe3_before(table, rule):
    if rule == "merchant_shipping":
        table.state["prices"] = {}
        return ask(table)
    return None


@aoe3.hookimpl
def aoe3_answer(table, player, answer):
    table.state["prices"][player.id] = answer
    return ask(table)


@aoe3.hookimpl
def aoe3_after(table, rule):
    if rule == "discovery":
        for player in table.get("players"):
            table.do("player gains $price", player=player, price=table.state["prices"].pop(player.id))
