"""`aoe3 check`: every fault in the rules, in one run."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from aoe3.cli.console import complain, print_json
from aoe3.cli.options import JsonOption, command_line, rule_options
from aoe3.cli.watch import rerun_on_save
from aoe3.common.faults import Fault
from aoe3.common.translation import quantity
from aoe3.ruleset.selection import Selection
from aoe3.workbench.checking import CheckResult, check_selection


@rule_options
def check(
    files: Annotated[list[str] | None, typer.Argument(metavar="[VARIANT]", help="Short for --variant.")] = None,
    *,
    selection: Selection,
    games: Annotated[int, typer.Option(min=0, help="Random games to play. With 0, there are no trials either.")] = 4,
    watch: Annotated[bool, typer.Option("--watch", help="Check again whenever a file is saved.")] = False,
    as_json: JsonOption = False,
) -> None:
    """Load the rules, list every fault, and try out all that is new or changed.

    With no rule options, each shipped variant is checked too.

    Example: aoe3 check --variant short-game
    """
    selection = selection.plus(files or ())
    if watch:
        rerun_on_save(selection, lambda: _report(selection, games, as_json))
    else:
        _report(selection, games, as_json)


def _report(selection: Selection, games: int, as_json: bool) -> None:
    results: list[CheckResult] = []
    findings: dict[Fault, None] = {}
    for result in check_selection(selection, games):
        new = [finding for finding in dict.fromkeys(_findings(result)) if finding not in findings]
        results.append(result)
        findings |= dict.fromkeys(new)
        if not as_json:  # at once, as the variants take longer than the base game that was edited
            for finding in new:
                complain(f"{finding}\n")
            print(f"{_name(result.selection)}: {_summary(result)}", flush=True)
    is_fine = all(result.is_fine for result in results)
    if as_json:
        checked = [
            {"rules": _name(each.selection), "ok": each.is_fine, "games": each.games, "trials": each.trials}
            for each in results
        ]
        print_json({"ok": is_fine, "checked": checked, "faults": [finding.as_json() for finding in findings]})
    if not is_fine:
        raise typer.Exit(1)


def _findings(result: CheckResult) -> Iterator[Fault]:
    """A fault from a game also says how to meet it again."""
    for finding in result.findings:
        if finding in result.met_in_play and finding.severity == "fault":
            command = command_line(result.selection, "check", "--games", result.games)
            yield replace(finding, hint=f"{finding.hint}\nTo see it again: {command}")
        else:
            yield finding


def _name(selection: Selection) -> str:
    return " + ".join(map(str, [selection.folder or "base game", *selection.plugins, *selection.variants]))


def _summary(result: CheckResult) -> str:
    counts = Counter(finding.severity for finding in result.findings)
    parts = ["no faults"] if result.is_fine else []
    parts += [quantity(counts[word], word) for word in ("fault", "warning", "note") if counts[word]]
    if result.is_fine and result.games:
        parts.append(f"{quantity(result.games, 'random game')} played")
    return ", ".join(parts)
