"""Lays out the scores, and the account of each player's resources."""

from collections.abc import Sequence
from itertools import groupby

from aoe3.cli.terminal.board_tables import player_name
from aoe3.cli.terminal.log_lines import stage_name
from aoe3.cli.terminal.screen import Cell, Screen, styled
from aoe3.common.json_data import Json
from aoe3.common.translation import listed
from aoe3.engine.inspect import Inspector, Position, counted
from aoe3.rulebook.prose import capitalised, full_name
from aoe3.views.log import LogLine
from aoe3.views.scores import Account, ties_of


def score_line(scores: dict[str, int], winners: list[str]) -> str:
    ranked = ", ".join(f"{name} {score}" for name, score in sorted(scores.items(), key=lambda each: -each[1]))
    verb = "wins" if len(winners) == 1 else "share the win"
    return f"{ranked}. {listed(winners)} {verb}." if winners else f"{ranked}."


def print_ties(screen: Screen, position: Position) -> None:
    for words in ties_of(position):
        screen.say(words)


def account_json(account: Account) -> Json:
    lines = [
        {
            "round": line.round,
            "stage": line.stage.id if line.stage else None,
            "move": line.move,
            "amount": line.amount,
            "rule": line.rule_key,
            "subject": line.subject,
            "source": _source(line),
            "changes": [{"rule": each.rule_key, "words": each.words, "source": _source(each)} for each in line.changes],
        }
        for line in account.lines
    ]
    return {"total": account.total, "by_rule": dict(account.by_rule.most_common()), "lines": lines}


def print_account(screen: Screen, inspector: Inspector, account: Account) -> None:
    screen.say()
    screen.say(player_name(account.player) + styled(": ") + styled(counted(account.total, account.resource), "bold"))
    rows: list[list[Cell]] = []
    balance, last_round = 0, None
    for (round_, _, source), group in groupby(account.lines, lambda line: (line.round, line.rule_key, _source(line))):
        lines = list(group)
        amount = sum(line.amount for line in lines)
        balance += amount
        shown_round = "" if round_ == last_round else str(round_)
        last_round = round_
        rows.append([shown_round, f"{amount:+}", str(balance), _cause(inspector, lines), styled(source, "dim")])
        for change in (each for line in lines for each in line.changes):
            rows.append(["", "", "", styled(change.words, "dim"), styled(_source(change), "dim")])
    screen.table(rows, ["round", "change", "total", "rule", "line"], right=(0, 1, 2))
    if len(account.by_rule) > 1:
        sums = ", ".join(f"{_name(inspector, rule)} {amount:+}" for rule, amount in account.by_rule.most_common())
        screen.say(f"By rule: {sums}", indent=2)


def _source(line: LogLine) -> str:
    return str(line.rule.location) if line.rule else ""


def _cause(inspector: Inspector, lines: Sequence[LogLine]) -> str:
    """Such as `Region Scoring: Regions (Peru +6, Canada +2)`."""
    cause = ": ".join(dict.fromkeys([stage_name(lines[0]), _name(inspector, lines[0].rule_key)]))
    amounts = [(_name(inspector, line.subject), line.amount) for line in lines if line.subject]
    subjects = ", ".join(f"{name} {amount:+}" if len(lines) > 1 else name for name, amount in amounts)
    return f"{cause} ({subjects})" if subjects else cause


def _name(inspector: Inspector, key: str) -> str:
    thing = inspector.thing(key)
    if thing is None:
        return capitalised(key.replace("plugins.", "plugin "))
    return full_name(thing.entry) if thing.entry.section == "named_spaces" else capitalised(thing.name())
