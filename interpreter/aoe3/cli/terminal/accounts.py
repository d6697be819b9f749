"""Traces a player's gains and losses of a resource to the rules that caused them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any

from aoe3.cli.terminal.board import player_name, stage_name
from aoe3.cli.terminal.chronicle import with_changes
from aoe3.cli.terminal.screen import Cell, Screen, joined, styled
from aoe3.engine.ledger import LedgerLine
from aoe3.engine.program import Program
from aoe3.engine.things import Thing
from aoe3.engine.wording import counted
from aoe3.rulebook.prose import capitalised, full_name

Json = dict[str, Any]


def account(ledger: Iterable[LedgerLine], player: str, resource: Thing) -> Json:
    wanted = "resource", player, resource.id
    lines = [(line, changes) for line, changes in with_changes(ledger) if (line.kind, line.player, line.what) == wanted]
    by_rule: Counter[str] = Counter()
    for line, _ in lines:
        by_rule[line.rule] += line.amount
    keys = ("round", "stage", "move", "amount", "rule", "subject", "source")
    return {
        "total": sum(by_rule.values()),
        "by_rule": dict(by_rule.most_common()),
        "lines": [
            {key: getattr(line, key) for key in keys}
            | {"changes": [{"rule": each.rule, "words": each.words, "source": each.source} for each in changes]}
            for line, changes in lines
        ],
    }


def print_account(screen: Screen, program: Program, player: str, resource: Thing, traced: Json) -> None:
    screen.say()
    screen.say(joined([player_name(player) + styled(":"), styled(counted(traced["total"], resource), "bold")], " "))
    rows: list[list[Cell]] = []
    balance = 0
    for round_, lines in groupby(traced["lines"], key=lambda line: line["round"]):
        for index, (_, same) in enumerate(groupby(lines, key=lambda line: (line["rule"], line["source"]))):
            alike = list(same)
            balance += (amount := sum(line["amount"] for line in alike))
            cause = _cause(program, alike)
            rows.append(
                ["" if index else str(round_), f"{amount:+}", str(balance), cause, styled(alike[0]["source"], "dim")]
            )
            for change in (each for line in alike for each in line["changes"]):
                words = f"with {_name(program, change['rule'])}, {change['words']}"
                rows.append(["", "", "", styled(words, "dim"), styled(change["source"], "dim")])
    screen.table(rows, ["round", "change", "total", "rule", "line"], right=(0, 1, 2))
    if len(traced["by_rule"]) > 1:
        sums = ", ".join(f"{_name(program, rule)} {amount:+}" for rule, amount in traced["by_rule"].items())
        screen.say(f"By rule: {sums}", indent=2)


def _cause(program: Program, lines: Sequence[Json]) -> str:
    """Such as `Region Scoring: Regions (Peru +6, Canada +2)`."""
    names = dict.fromkeys([stage_name(program, lines[0]["stage"]), _name(program, lines[0]["rule"])])
    subjects = [
        _name(program, line["subject"]) + f" {line['amount']:+}" * (len(lines) > 1) for line in lines if line["subject"]
    ]
    return ": ".join(names) + f" ({', '.join(subjects)})" * bool(subjects)


def _name(program: Program, key: str) -> str:
    thing = program.components.by_key.get(key)
    if thing is None:
        return capitalised(key.replace("plugins.", "plugin "))
    return full_name(thing.entry) if thing.entry.section == "named_spaces" else capitalised(thing.name())
