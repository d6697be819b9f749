"""The tab "Test": running scenarios, their rulings, and the ways between a scenario and the table."""

from starlette.responses import Response

from aoe3.common.json_data import Json
from aoe3.scenarios.ruling_page import rulings_page
from aoe3.web.workshop.request import Endpoint, WorkshopRequest, framed_page
from aoe3.workbench.workshop.kept import Kept
from aoe3.workbench.workshop.page_wording import for_the_page
from aoe3.workbench.workshop.scenario_runs import Outcome, run_scenarios, scenarios_in
from aoe3.workbench.workshop.starting import scenario_from_moment

_RUNS: Kept[list[Outcome]] = Kept(4)


def _run(call: WorkshopRequest) -> Json:
    outcomes, coverage = run_scenarios(call.workshop, call.field("files", list), call.word("variant"))
    return {"run": _RUNS.add(outcomes), "outcomes": list(map(_shown, outcomes)), "coverage": coverage}


def _shown(outcome: Outcome) -> Json:
    """`failed_at` is the line of the step that is not so."""
    result, places = outcome.result, (each.location for each in outcome.result.faults)
    return {
        "file": outcome.file,
        "line": outcome.scenario.location.line if outcome.scenario else 1,
        "name": result.title,
        "status": result.status,
        "has_position": result.ruling is not None,
        "failed_at": next((at.line for at in places if at and at.file.name == outcome.file), None),
    }


def _rulings(call: WorkshopRequest) -> Response:
    """That of the scenario `number`, or without one, all of the run."""
    outcomes, number = call.still_kept(_RUNS.get(call.word("run"))), call.number("number")
    chosen = outcomes if number is None else outcomes[number : number + 1]
    return framed_page(for_the_page(rulings_page([each.result for each in chosen])))


def _to_table(call: WorkshopRequest) -> Json:
    workshop = call.workshop
    file = scenarios_in(workshop, call.file)
    return {"id": workshop.games.open_scenario(file, call.field("name", str), workshop.variants_for("")).id}


def _from_table(call: WorkshopRequest) -> Json:
    session, games = call.session, call.session.timeline.games
    game = games[max(0, min(call.field("move", int), len(games) - 1))]
    return {"name": scenario_from_moment(call.workshop, session, game, call.field("name", str))}


ENDPOINTS = [
    Endpoint("POST", "scenarios/run", _run),
    Endpoint("GET", "scenarios/rulings", _rulings),
    Endpoint("POST", "scenarios/to-table", _to_table),
    Endpoint("POST", "scenarios/from-table", _from_table),
]
