"""Listing, reading, saving, renaming and deleting the files of the folder."""

from contextlib import suppress
from dataclasses import asdict
from functools import partial

from aoe3.common.faults import RulesError
from aoe3.common.json_data import Json
from aoe3.web.workshop.request import Endpoint, WorkshopRequest
from aoe3.workbench.judging.report_folder import ReportFolder
from aoe3.workbench.workshop import tidying


def _listing(call: WorkshopRequest) -> Json:
    """The page asks again and again, and so learns of changes to the files that it has `open`."""
    folder, versions = call.workshop.folder, {}
    for name in call.request.query_params.getlist("open"):
        with suppress(RulesError):
            versions[name] = folder.version(name)
    misnamed = [{"name": name, "why": why} for name, why in folder.misnamed().items()]
    listing = {"folder": str(folder.root), "names": folder.names(), "misnamed": misnamed, "versions": versions}
    return listing | {"has_deleted": any(tidying.deleted(folder))}


def _read(call: WorkshopRequest) -> Json:
    return asdict(call.workshop.folder.read(call.file))


def _save(call: WorkshopRequest) -> Json:
    return asdict(call.workshop.folder.save(call.file, call.field("text", str), call.field("version", str)))


def _save_copy(call: WorkshopRequest) -> Json:
    return asdict(call.workshop.folder.save_as_new(call.file, call.field("text", str)))


def _rename(reports: ReportFolder, call: WorkshopRequest) -> Json:
    moves = tidying.rename(call.workshop, call.file, call.field("name", str))
    reports.follow(moves)
    return {"moves": moves}


def _delete(call: WorkshopRequest) -> Json:
    return {"moves": dict.fromkeys(tidying.delete(call.workshop, call.file), "")}


def _deleted(call: WorkshopRequest) -> Json:
    return {"lots": list(tidying.deleted(call.workshop.folder))}


def _bring_back(call: WorkshopRequest) -> Json:
    return {"names": tidying.bring_back(call.workshop.folder, call.word("id"))}


def file_endpoints(reports: ReportFolder) -> list[Endpoint]:
    return [
        Endpoint("GET", "files", _listing),
        Endpoint("GET", "file", _read),
        Endpoint("POST", "file", _save),
        Endpoint("POST", "copy", _save_copy),
        Endpoint("POST", "rename", partial(_rename, reports)),
        Endpoint("POST", "delete", _delete),
        Endpoint("GET", "deleted", _deleted),
        Endpoint("POST", "bring-back", _bring_back),
    ]
