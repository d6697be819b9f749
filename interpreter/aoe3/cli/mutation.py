"""`aoe3 test --mutate`: shows the changes to the rules that no scenario notices."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import redirect_stdout, suppress

import typer

from aoe3.cli.console import print_json, printable
from aoe3.cli.lab.progress_bar import progress_bar
from aoe3.common.faults import Fault, RulesError, fault
from aoe3.common.json_data import Json
from aoe3.common.translation import quantity
from aoe3.ruleset.selection import Selection
from aoe3.scenarios.gherkin.feature_files import Scenario
from aoe3.scenarios.run_options import RunOptions
from aoe3.scenarios.suite import ScenarioResult
from aoe3.workbench.mutation.mutants import Mutant
from aoe3.workbench.mutation.run import MutationRun, plan_mutation

_INTERRUPTED = 130
_FAILURES_NAMED = 10


def refuse_failures(results: Sequence[ScenarioResult], is_shipped: bool) -> None:
    """A scenario that fails anyway would seem to notice every change."""
    if failed := [result.title for result in results if result.status == "failed"]:
        named = failed[:_FAILURES_NAMED] + ["…"] * (len(failed) > _FAILURES_NAMED)
        advice = "Run without --mutate to see why, and mend that first."
        if is_shipped:
            advice = "These are the shipped scenarios. Name the file or folder with those for your own rules."
        count = f"{quantity(len(failed), 'scenario')} {'fails' if len(failed) == 1 else 'fail'}"
        raise RulesError(Fault(None, f"{count} before any rule is changed", "\n".join([*named, advice])))
    if not any(result.status == "passed" for result in results):
        raise fault(None, "no scenario can be played under these rules", results[0].report)


def mutate_and_report(
    scenarios: Iterable[tuple[Scenario, RunOptions]], selection: Selection, jobs: int | None, as_json: bool
) -> None:
    run = plan_mutation(selection)
    # What a plugin prints must not land in the middle of the report.
    with suppress(KeyboardInterrupt), progress_bar("changes") as progress, redirect_stdout(sys.stderr):
        run.play(scenarios, jobs, progress)
    if as_json:
        print_json(_as_json(run))
    else:
        print(*map(printable, _report(run)), sep="\n")
    if run.untried:
        raise typer.Exit(_INTERRUPTED)


def _report(run: MutationRun) -> Iterator[str]:
    if not run.mutants:
        yield "These rules hold no number, comparison or statement to change."
        return
    if run.survivors:
        yield "No scenario notices these changes:"
        for mutant, cases in run.survivors:
            yield f"  {mutant.location}: {mutant.change}{'' if cases else ' (no scenario gets here)'}"
        yield "For each, write a scenario that would fail with it, unless it cannot change play.\n"
    if run.harmless:
        yield "Set apart, as they cannot change play:"
        for reason, count in Counter(mutant.harmless for mutant in run.harmless).items():
            yield f"  {quantity(count, 'change')}: {reason}"
        yield ""
    ways = {"cut off as endless": run.verdicts["cut off"], "refused on loading": run.verdicts["unloadable"]}
    remark = ", ".join(f"{count:,} {way}" for way, count in ways.items() if count)
    counts = [f"{run.noticed:,} noticed" + (f" ({remark})" if remark else ""), f"{len(run.survivors):,} not noticed"]
    counts += [f"{len(run.harmless):,} harmless"] * bool(run.harmless)
    yield f"{quantity(len(run.mutants), 'change')}, {quantity(run.scenarios, 'scenario')}: {', '.join(counts)}"
    if run.untried:
        yield f"Interrupted, with {quantity(run.untried, 'change')} not tried."


def _as_json(run: MutationRun) -> Json:
    return {
        "mutants": len(run.mutants),
        "scenarios": run.scenarios,
        "noticed": run.noticed,
        "cut_off": run.verdicts["cut off"],
        "unloadable": run.verdicts["unloadable"],
        "untried": run.untried,
        "survivors": [_described(mutant) | {"scenarios": len(cases)} for mutant, cases in run.survivors],
        "harmless": [_described(mutant) | {"reason": mutant.harmless} for mutant in run.harmless],
    }


def _described(mutant: Mutant) -> Json:
    at = mutant.location
    return {"file": at.file.name, "line": at.line, "column": at.column, "rule": mutant.rule, "change": mutant.change}
