"""A lottery, a toll and a ban, which between them use every hook."""

import aoe3


@aoe3.hookimpl
def aoe3_rules():
    return """
phases:
  lottery:
    name: Lottery
    after: income
    resolve: |
      for player in players:
        narrate(player, reversed(player.ships))
"""


@aoe3.hookimpl
def aoe3_language():
    return [
        aoe3.Function("reversed", "number", "number", lambda table, number: max(1, 3 - number)),
        aoe3.Effect("narrate", takes="player, most as number", run=ask_for_a_stake),
    ]


def ask_for_a_stake(table, player, most):
    prompt = {"en": "Which lot?", "de": "Welches Los?"}
    return aoe3.Ask(player, prompt, range(1, most + 1), "lot", may_decline=True, data={"most": most})


@aoe3.hookimpl
def aoe3_answer(table, then, player, answer, data):
    if then == "lot" and answer == table.roll(sides=data["most"] + 1):
        table.do("player gains prize VP", player=player, prize=answer)


@aoe3.hookimpl
def aoe3_value(table, name, value, args):
    if name == "price" and args["figure"].kind.id == "merchant":
        return max(0, value - 2)


@aoe3.hookimpl
def aoe3_veto(table, choice, player, option):
    if choice == "warfare.attack" and option.id == "war":
        return f"{player.name('en')} has sworn off {option.name('en')}."


@aoe3.hookimpl
def aoe3_before(table, rule, args):
    if rule == "income":
        table.state["incomes"] = table.state.get("incomes", 0) + 1


@aoe3.hookimpl
def aoe3_instead(table, rule, args):
    if rule == "income" and table.get("round") == 2:
        return True


@aoe3.hookimpl
def aoe3_after(table, rule, args):
    if rule == "income":
        table.do("player gains $1", player=table.get("last(players)"))


@aoe3.hookimpl
def aoe3_event(table, event, args):
    if event == "arrival":
        table.state["last"] = [args["figure"].owner.id, args["region"].id]


@aoe3.hookimpl
def aoe3_steps():
    def given(table, number):
        table.state["incomes"] = number

    def then(table, number):
        return table.state.get("incomes") == number

    return [aoe3.Step("income was due {number} times", given=given, then=then, text="Counts.", example="income was due 2 times")]


class Hasty:
    def choose(self, view):
        return str(view.decision.options[0])


@aoe3.hookimpl
def aoe3_bots():
    return {"hasty": lambda rules, seed: Hasty()}
