"""What the editor asks while one types. A position is `[line, column]`, from 0 and in code points."""

from contextlib import AbstractContextManager

from aoe3.common.json_data import Json
from aoe3.ruleset.bundle import read_file
from aoe3.web.rule_sheet import shown_lines_around
from aoe3.web.workshop.request import Endpoint, WorkshopRequest
from aoe3.workbench.editing.answers import Position, Target
from aoe3.workbench.editing.assistant import Assistant
from aoe3.workbench.workshop.page_wording import for_the_page

_MOST_COMPLETIONS = 60


def _assistant(call: WorkshopRequest) -> AbstractContextManager[Assistant]:
    return call.workshop.assistant(call.unsaved, call.language)


def _position(call: WorkshopRequest) -> Position:
    return Position(call.field("line", int), call.field("column", int))


def _colours(call: WorkshopRequest) -> Json:
    with _assistant(call) as assistant:
        return {
            "tokens": [[*each.range.start, each.range.end.column, each.kind] for each in assistant.tokens(call.file)]
        }


def _faults(call: WorkshopRequest) -> Json:
    with _assistant(call) as assistant:
        findings = assistant.faults(call.file)
    # The page knows files by their names in the folder.
    above = f"{call.workshop.folder.root.joinpath('_')}"[:-1]
    return {
        "findings": [
            {
                "range": each.range,
                "severity": each.severity,
                "message": each.message.replace(above, ""),
                "hint": for_the_page(each.hint.replace(above, "")),
                "elsewhere": each.elsewhere and _own(call, each.elsewhere),
            }
            for each in findings
        ]
    }


def _completions(call: WorkshopRequest) -> Json:
    with _assistant(call) as assistant:
        return {"completions": assistant.complete(call.file, _position(call))[:_MOST_COMPLETIONS]}


def _hover(call: WorkshopRequest) -> Json:
    with _assistant(call) as assistant:
        return {"hover": assistant.hover(call.file, _position(call))}


def _definition(call: WorkshopRequest) -> Json:
    """A place in the folder to go to, or else the lines of a rule file that is in force beneath it."""
    with _assistant(call) as assistant:
        targets = assistant.definitions(call.file, _position(call))
    if not targets:
        return {}
    if own := _own(call, targets[0]):
        return {"own": own}
    file = read_file(targets[0].path, targets[0].path.name)
    return {
        "sheet": {
            "name": file.name,
            "texts": [],
            "excerpts": [shown_lines_around(file, targets[0].range.start.line + 1)],
        }
    }


def _own(call: WorkshopRequest, target: Target) -> Json | None:
    name = call.workshop.folder.name_of(target.path)
    return {"file": name, "range": target.range} if name else None


ENDPOINTS = [
    Endpoint("POST", "colours", _colours),
    Endpoint("POST", "faults", _faults),
    Endpoint("POST", "completions", _completions),
    Endpoint("POST", "hover", _hover),
    Endpoint("POST", "definition", _definition),
]
