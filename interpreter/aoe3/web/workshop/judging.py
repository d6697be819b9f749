"""The tab "Judge": the lab's questions, how their jobs get on, and the kept reports."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.responses import Response

from aoe3.common.faults import RulesError
from aoe3.common.files import read_source
from aoe3.common.json_data import Json
from aoe3.common.translation import translate
from aoe3.scenarios.to_game import scenario_names
from aoe3.web.saved_games import saved_games
from aoe3.web.workshop.request import Endpoint, WorkshopRequest, framed_page
from aoe3.workbench.designer_folder import is_scenarios
from aoe3.workbench.judging.judge import Judge
from aoe3.workbench.judging.judged_rules import changed_between, marked_lines, texts_now
from aoe3.workbench.judging.question import Kind, Question
from aoe3.workbench.judging.report_folder import FIGURES, PAGE, KeptReport
from aoe3.workbench.workshop.page_wording import fault_for_the_page

T = TypeVar("T")

_LISTED_GAMES = 30
_LISTED_REPORTS = 30


def _choices(judge: Judge, call: WorkshopRequest) -> Json:
    """A fault in the variant is part of the answer, as the kept reports can be read all the same."""
    from aoe3.workbench.judging.suggestions import suggestions  # the lab is slow to import

    variant, folder = call.word("variant"), call.workshop.folder
    try:
        choices = asdict(suggestions(call.workshop.rules_for(variant), variant, folder, call.language))
    except RulesError as error:
        return {"findings": list(map(fault_for_the_page, error.faults))}
    scenarios = []
    for name in filter(is_scenarios, folder.names()):
        with suppress(RulesError):
            scenarios += [{"file": name, "name": each} for each in scenario_names(read_source(folder.path_of(name)))]
    games = saved_games(call.workshop.games, _LISTED_GAMES, call.language)["games"]
    return choices | {"games": games, "scenarios": scenarios, "findings": []}


def _reports(judge: Judge, call: WorkshopRequest) -> Json:
    # A job writes its outcome before it ends. Looking in this order, none can seem to have ended without.
    progress, reports = judge.jobs.progress(), judge.reports.all()
    count, listed = call.number("count") or _LISTED_REPORTS, []
    now: dict[object, dict[str, str]] = {}
    for report in reports[:count]:
        asked, outcome = report.question, report.outcome()
        files = (asked.variant, asked.against, asked.kind is Kind.COMPARE, *report.rules.given)
        if files not in now:
            now[files] = texts_now(call.workshop, report)
        listed.append(
            {
                "id": report.id,
                "question": asked.form(),
                "subject": report.subject,
                "asked": report.asked,
                "progress": None if outcome else progress.get(report.id),
                "outcome": outcome,
                "changed": changed_between(report.rules.given, now[files]),
                "games": list(report.games()),
                "has_answer": (report.path / Path(asked.answer_file).name).is_file(),
            }
        )
    return {"reports": listed, "has_more": len(reports) > count}


def _ask(judge: Judge, call: WorkshopRequest) -> Json:
    return {"id": judge.ask(Question.read(call.field("question", dict), call.language), call.language)}


def _stop(judge: Judge, call: WorkshopRequest) -> Json:
    judge.jobs.stop(_report(judge, call).id)
    return {}


def _end(judge: Judge, call: WorkshopRequest) -> Json:
    judge.jobs.end(_report(judge, call).id)
    return {}


def _delete(judge: Judge, call: WorkshopRequest) -> Json:
    judge.delete(_report(judge, call))
    return {}


def _page(judge: Judge, call: WorkshopRequest) -> Response:
    return framed_page(_found(call, _report(judge, call).text_of(PAGE)))


def _download(judge: Judge, call: WorkshopRequest) -> Response:
    if call.word("name") not in (PAGE, FIGURES):
        raise HTTPException(400, "The request lacks a proper `name`.")
    text = _found(call, _report(judge, call).text_of(call.word("name")))
    return Response(text, media_type="application/octet-stream")


def _rules(judge: Judge, call: WorkshopRequest) -> Json:
    """The names of the files that were judged, and the lines of the one called `name`, or else of the first."""
    report = _report(judge, call)
    then = report.rules.given | report.rules.brought
    now = texts_now(call.workshop, report) | report.rules.brought
    names = list(dict.fromkeys([*changed_between(then, now), *then]))
    name = call.word("name") if call.word("name") in names else names[0]
    lines = marked_lines(then.get(name, ""), now.get(name, ""))
    return {"names": names, "name": name, "lines": lines, "is_own": name in report.rules.own}


def _restore(judge: Judge, call: WorkshopRequest) -> Json:
    """As a copy beside the file, which stays as it is."""
    text = _found(call, _report(judge, call).rules.given.get(call.file))
    return {"name": call.workshop.folder.save_as_new(call.file, text).name}


def _keep_answer(judge: Judge, call: WorkshopRequest) -> Json:
    report = _report(judge, call)
    name = report.question.answer_file
    return {"name": call.workshop.folder.save_as_new(name, _found(call, report.text_of(Path(name).name))).name}


def _open_game(judge: Judge, call: WorkshopRequest) -> Json:
    return {"id": judge.open_game(_found(call, _report(judge, call).games().get(call.word("name"))))}


def _report(judge: Judge, call: WorkshopRequest) -> KeptReport:
    return _found(call, judge.reports.find(call.word("id")))


def _found(call: WorkshopRequest, part: T | None) -> T:
    if part is None:
        raise HTTPException(404, translate(call.language, "There is no such report, or it lacks this part."))
    return part


def judge_endpoints(judge: Judge) -> list[Endpoint]:
    routes: list[tuple[str, str, Callable[[Judge, WorkshopRequest], Json | Response]]] = [
        ("GET", "questions", _choices),
        ("GET", "reports", _reports),
        ("POST", "reports", _ask),
        ("GET", "report/page", _page),
        ("GET", "report/download", _download),
        ("GET", "report/rules", _rules),
        ("POST", "report/stop", _stop),
        ("POST", "report/end", _end),
        ("POST", "report/delete", _delete),
        ("POST", "report/restore", _restore),
        ("POST", "report/answer", _keep_answer),
        ("POST", "report/game", _open_game),
    ]
    return [Endpoint(method, path, partial(handler, judge)) for method, path, handler in routes]
