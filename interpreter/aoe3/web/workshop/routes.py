"""All routes of the workshop. Each needs the token that `aoe3 serve` gives to the user's own browser."""

import secrets
from functools import partial

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from aoe3.common.faults import RulesError
from aoe3.common.json_data import Json
from aoe3.web.api_request import api_route
from aoe3.web.workshop import editing, files, handing_over, printing, testing, typing_help
from aoe3.web.workshop.judging import judge_endpoints
from aoe3.web.workshop.request import Endpoint, WorkshopRequest
from aoe3.workbench.judging.jobs import Jobs
from aoe3.workbench.judging.judge import Judge
from aoe3.workbench.workshop.page_wording import fault_for_the_page
from aoe3.workbench.workshop.workshop import Workshop


def workshop_routes(workshop: Workshop, jobs: Jobs, token: str) -> list[Route]:
    def read(request: Request, body: bytes) -> WorkshopRequest:
        if not secrets.compare_digest(request.query_params.get("token", "").encode(), token.encode()):
            raise HTTPException(401, "This needs the token in the address that `aoe3 serve` has printed.")
        return WorkshopRequest(request, body, workshop)

    judge = Judge(workshop, jobs)
    endpoints = [
        *judge_endpoints(judge),
        *files.file_endpoints(judge.reports),
        *typing_help.ENDPOINTS,
        *editing.ENDPOINTS,
        *testing.ENDPOINTS,
        *printing.ENDPOINTS,
        *handing_over.ENDPOINTS,
    ]
    return [
        api_route(each.method, f"workshop/{each.path}", read, partial(_answer, each), each.size) for each in endpoints
    ]


def _answer(endpoint: Endpoint, call: WorkshopRequest) -> Json | Response:
    try:
        return endpoint.handler(call)
    except RulesError as error:
        raise RulesError(*map(fault_for_the_page, error.faults)) from None
