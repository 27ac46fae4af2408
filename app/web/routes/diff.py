"""What changed between two files or two pastes."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import asdict
from functools import partial
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field
from starlette.exceptions import HTTPException

from ...analysis.diff import FunctionDiff
from ...analysis.diff_record import DiffRecord
from ...analysis.diff_rows import folded_rows
from ...isa.errors import UserError
from ...objects.names import Demangler
from ...objects.short_names import distinct_short_names
from ...paste.links import pack, unpack
from .. import links
from ..answers import AsciiJson
from ..incoming import IncomingFile
from ..not_found import NotFound
from ..site import render, site_of
from ..turns import RequestTurn, Turn, Weight
from ..uploads import Upload, Uploads
from ..views.code import draft_named
from ..views.comparison import Comparison
from ..views.diff import SETTINGS, SIDES, is_given, open_diff
from ..views.files import Pager
from ..views.side_by_side import shown_rows
from .api_models import ERRORS
from .bodies import json_body, json_schema
from .forms import Form
from .uploading import PRIVATE, Page, examined

router = APIRouter()

_FUNCTIONS_A_PAGE, _ROWS_A_PAGE = 25, 1000
_LONGEST_LINKED_SIDE = 3400  # packed characters
_FILES = [f"{side}_file" for side in SIDES]


class DiffRequest(BaseModel):
    old: str = Field("", description="A listing, hex or assembly", examples=["v_mov_b32 v0, s2"])
    new: str = Field("", examples=["v_mov_b32 v1, s2"])
    old_file: str = Field("", description="In place of `old`: the token of an upload")
    new_file: str = ""
    arch: str = Field("", description="The target of text or raw code, or the one to take from a container")
    function: str = Field("", description="Only functions of this name, or else whose name contains it")
    ignore_registers: bool = False
    ignore_control: bool = False


@router.post("/diff", include_in_schema=False)
async def take_sides(request: Request, turn: RequestTurn) -> Response:
    """Leads to the diff's link. A side that the link cannot hold is kept as an upload."""
    incoming = IncomingFile(request, file_fields=[*SIDES, *(f"{side}_upload" for side in SIDES)])
    uploads = Uploads(site_of(request).settings)
    try:
        with ExitStack() as unfinished:
            received: dict[str, tuple[Upload, str]] = {}
            async for part, chunks in incoming.files():
                upload = unfinished.enter_context(uploads.new(0))
                await uploads.receive(upload, chunks)
                received[part.field] = upload, part.name
            await turn.take(Weight.HEAVY)
            query = {name: incoming.fields.get(name, "")[:400] for name in (*_FILES, *SETTINGS)}
            for side in SIDES:
                if given := received.get(f"{side}_upload") or received.get(side):
                    query |= await run_in_threadpool(_kept, side, *given, turn)
    except (UserError, HTTPException) as error:
        status, reason = (400, str(error)) if isinstance(error, UserError) else (error.status_code, error.detail)
        return _render(request, incoming.fields, status, problem=reason)
    return RedirectResponse(site_of(request).url("/diff", **query), 303)


def _kept(side: str, upload: Upload, name: str, turn: Turn) -> dict[str, str]:
    try:
        text = examined(upload, name or "upload", turn)
    except UserError as error:
        raise UserError(f"{name or side}: {error}") from error
    if isinstance(text, str):
        if not name and len(packed := pack(text)) <= _LONGEST_LINKED_SIDE:
            return {side: packed, f"{side}_file": ""}
        upload.finish(name or f"the {side} paste", None)
    return {f"{side}_file": upload.token}


async def _in_turn(form: Form, turn: RequestTurn) -> dict[str, str]:
    if any(map(form.get, _FILES)):
        await turn.take(Weight.HEAVY)
    return form


@router.get("/diff", include_in_schema=False)
def diff_page(
    request: Request,
    form: Annotated[dict[str, str], Depends(_in_turn)],
    page: Page = 1,
    pair: int | None = None,
    whole: bool = False,
) -> Response:
    """Without `pair`, the table of functions, unless there is only one."""
    if missing := [side for side in SIDES if not is_given(form, side)]:
        return _render(request, form, lacks="" if missing[1:] else missing[0])
    try:
        with open_diff(Uploads(site_of(request).settings), form) as opened:
            diffs, render_result = list(opened.functions), partial(_render, request, form, opened=opened)
            if pair is None and len(diffs) > 1:
                return render_result(**_table(diffs, page))
            if not 0 <= (pair or 0) < len(diffs):
                raise NotFound(f"there is no function number {pair}")
            diff = diffs[pair or 0]
            rows = folded_rows(diff.rows, whole) if whole or diff.changes else []
            pager = Pager(page, _ROWS_A_PAGE, len(rows)).checked()
            shown = list(shown_rows(diff, rows[pager.first : pager.stop])) if rows else []
            return render_result(diff=diff, names=_names([diff]), rows=shown, pager=pager, pair=pair, whole=whole)
    except NotFound:
        raise
    except UserError as error:
        return _render(request, form, 400, problem=str(error))


def _table(diffs: list[FunctionDiff], page: int) -> dict[str, Any]:
    """Only the page's functions are decoded. Those in both builds come first."""
    others = [(number, diff) for number, diff in enumerate(diffs) if not diff.is_plainly_same]
    others.sort(key=lambda entry: entry[1].old is None or entry[1].new is None)
    pager = Pager(page, _FUNCTIONS_A_PAGE, len(others)).checked()
    listed = others[pager.first : pager.stop]
    counts = Counter({"the same": len(diffs) - len(others)})
    for _, diff in others:
        is_known = pager.count == 1 or diff.old is None or diff.new is None
        counts[diff.status.replace("same", "the same") if is_known else "with other bytes"] += 1
    return {"listed": listed, "names": _names([diff for _, diff in listed]), "pager": pager, "counts": +counts}


def _names(diffs: list[FunctionDiff]) -> dict[str, Any]:
    symbols = [own.name for diff in diffs for own in (diff.old, diff.new) if own is not None and own.name]
    return distinct_short_names(zip(symbols, Demangler().each(symbols), strict=True))


def _render(request: Request, form: dict[str, str], status: int = 200, **context: Any) -> Response:
    query = {name: form.get(name, "") for name in (*SIDES, *_FILES, *SETTINGS)}
    uploads = Uploads(site_of(request).settings)
    files = {side: uploads.find(token) for side in SIDES if (token := query[f"{side}_file"])}
    texts = {side: unpack(query[side]) for side in SIDES}
    link = links.with_query("/diff", **query)
    context = {"problem": "", "lacks": "", "diff": None, "listed": None, "link": link, **context}
    return render(
        request, "diff/diff.html", status, PRIVATE if files else None, form=query, files=files, texts=texts, **context
    )


@router.get("/diff/words", include_in_schema=False)
def words_page(request: Request, form: Form) -> Response:
    """Each side is the query of a word's link, so the two may be for different targets."""
    old, new = (draft_named(dict(parse_qsl(form.get(side, "")[:_LONGEST_LINKED_SIDE]))) for side in SIDES)
    return render(request, "diff/words.html", found=Comparison(old, new))


async def _asked_in_turn(asked: Annotated[DiffRequest, json_body(DiffRequest)], turn: RequestTurn) -> dict[str, str]:
    return await _in_turn({name: str(value) for name, value in vars(asked).items() if value}, turn)


@router.post(
    "/api/v1/diff",
    summary="What changed between two listings or uploads",
    response_model=DiffRecord,
    responses=ERRORS,
    openapi_extra=json_schema(DiffRequest),
)
def diff_json(request: Request, form: Annotated[dict[str, str], Depends(_asked_in_turn)]) -> Response:
    for side in SIDES:
        if not is_given(form, side):
            raise UserError(f"give {side}, or an upload's token as {side}_file")
    with open_diff(Uploads(site_of(request).settings), form) as diff:
        return AsciiJson(asdict(diff.record()), headers=PRIVATE)
