"""A plugin in a package of its own: every figure that arrives from the dock pays the Lighthouse's owner."""

import aoe3


@aoe3.hookimpl
def aoe3_rules():
    return "buildings: {lighthouse: {name: Lighthouse, age: 1}}"


@aoe3.hookimpl
def aoe3_event(table, event):
    if event == "arrival":
        for keeper in table.get("players where lighthouse in it.buildings"):
            table.do("keeper gains $1", keeper=keeper)
