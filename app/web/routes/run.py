"""Running code: the page, the panel that other pages open, and the JSON twin."""

from typing import Annotated

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from ...codec.instruction import Instruction
from ...isa.errors import UserError
from ..answers import AsciiJson
from ..site import is_partial, render, site_of
from ..turns import RequestTurn, checkpoint
from ..views.running import MOST_RUN, Panel, code_to_run, open_panel, tried, weight_of_run
from .api_models import ERRORS, Ran, RunRequest
from .bodies import json_body, json_schema
from .forms import Form, status_of

router = APIRouter()


@router.api_route("/run", methods=["GET", "POST"], include_in_schema=False)
async def run_page(request: Request, form: Form, turn: RequestTurn) -> Response:
    """What a run will cost is known only once its code is read, so it then takes another turn."""
    if not form.get("arch") and not form.get("hex"):
        return RedirectResponse(site_of(request).url("/encode", text=form.get("text")), 303)
    panel = await run_in_threadpool(open_panel, site_of(request).catalog, form)
    await turn.take(weight_of_run(panel.code))
    return await run_in_threadpool(_page, request, panel, form)


def _page(request: Request, panel: Panel, form: dict[str, str]) -> Response:
    page = tried(panel, form)
    template = "run/panel.html" if is_partial(request) else "run/run.html"
    return render(request, template, status_of(request, bool(panel.problem and panel.text)), **page)


@router.post(
    "/api/v1/run",
    summary="Runs straight-line code on one warp or wave, and gives the registers that it wrote",
    response_model=Ran,
    responses=ERRORS,
    openapi_extra=json_schema(RunRequest),
)
async def run(asked: Annotated[RunRequest, json_body(RunRequest)], turn: RequestTurn) -> Response:
    if bool(asked.text) == bool(asked.hex):
        raise UserError("expected the code in either text or hex")
    code = await run_in_threadpool(code_to_run, vars(asked), MOST_RUN)
    await turn.take(weight_of_run(code, len(asked.registers)))
    return await run_in_threadpool(_ran, code, asked)


def _ran(code: list[Instruction], asked: RunRequest) -> Response:
    from ...semantics import run

    answer = run.run(code[0].target, code, asked.registers, checkpoint).to_json()
    return AsciiJson(answer if asked.steps else answer | {"steps": None})
