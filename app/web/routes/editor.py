"""Editing a whole function of an upload: the page, and its JSON twins."""

from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse, RedirectResponse
from pydantic import BaseModel, Field

from ...analysis.diff_record import record_of
from ...analysis.diff_rows import folded_rows
from ...asm.statements import with_plain_line_ends
from ...listing.patching import RefusedEditError
from ..answers import AsciiJson
from ..edits import Edit, with_edit
from ..site import render, site_of
from ..turns import RequestTurn, Weight
from ..uploads import Upload
from ..views.editor import Review, checked_length, edit_of, rewritten, source_of
from ..views.files import open_function
from ..views.side_by_side import shown_rows
from ..views.source_file import source_of_file
from .bodies import json_body, json_schema
from .code import encode_page
from .forms import Form
from .uploading import BINARY, PRIVATE, Opened, patched_download

router = APIRouter(tags=["files"])

_API = "/api/v1/files/{token}/{number}"
_MOST_ROWS = 1000


class SourceRequest(BaseModel):
    text: str = Field(description="The function's whole listing, edited")
    force: bool = Field(False, description="Also make an edit that would be refused as unsafe")


async def _in_heavy_turn(upload: Opened, turn: RequestTurn) -> Upload:
    await turn.take(Weight.HEAVY)
    return upload


Heavy = Annotated[Upload, Depends(_in_heavy_turn)]
Asked = Annotated[SourceRequest, json_body(SourceRequest)]


@router.get("/files/{token}/source", include_in_schema=False)
def source_page(request: Request, upload: Heavy) -> Response:
    """A file that is built anew from its source, and not patched, is edited on the encode page."""
    target, text = source_of_file(upload)
    page = encode_page(request, {"arch": target.id, "text": text})
    page.headers.update(PRIVATE)
    return page


@router.get("/files/{token}/{number}/editor", include_in_schema=False)
def editor_page(request: Request, upload: Heavy, number: int, draft: str = "", whole: bool = False) -> Response:
    """`draft` names a text that was posted, so that Back and reload show it again."""
    text = upload.draft(draft) if draft else None
    with open_function(upload, number, "", "", upload.edits) as function:
        review = None if text is None else Review(function, text)
        diff = review.diff if review else None
        rows = folded_rows(diff.rows, whole) if diff and diff.changes else []
        return render(
            request,
            "files/editor.html",
            headers=PRIVATE,
            upload=upload,
            function=function,
            text=source_of(function) if text is None else text,
            draft=draft if review else "",
            is_draft_gone=bool(draft) and text is None,
            review=review,
            rows=list(shown_rows(diff, rows[:_MOST_ROWS])) if diff and rows else [],
            more_rows=len(rows[_MOST_ROWS:]),
        )


@router.post("/files/{token}/{number}/editor", include_in_schema=False)
def take_text(request: Request, form: Form, upload: Heavy, number: int) -> Response:
    """Leads to the text's review, unless it is to be kept and nothing is in the way. Force is for a reviewed text."""
    text = checked_length(with_plain_line_ends(form.get("text", "")))
    draft, path = upload.add_draft(text), f"/files/{upload.token}/{number}"

    def add(edits: list[Edit]) -> list[Edit]:
        with open_function(upload, number, "", "", edits) as function:
            edit = edit_of(function, rewritten(function, text), force=form.get("force") == draft)
        return with_edit(edits, edit) if edit.stored else edits

    if form.get("keep") or form.get("force"):
        try:
            upload.change_edits(add)
        except RefusedEditError:
            pass
        else:
            return RedirectResponse(site_of(request).url(path), 303)
    return RedirectResponse(site_of(request).url(f"{path}/editor", draft=draft), 303)


@router.get(f"{_API}/source", summary="A function's exact listing with labels, to be edited")
def get_source(upload: Heavy, number: int) -> PlainTextResponse:
    with open_function(upload, number, "", "", upload.edits) as function:
        return PlainTextResponse(source_of(function), headers=PRIVATE)


@router.post(
    f"{_API}/source",
    summary="A copy of the upload with an edited listing in the function's place",
    openapi_extra=json_schema(SourceRequest),
    response_class=Response,
    responses={200: {"content": {"application/octet-stream": BINARY}}},
)
def put_source(asked: Asked, upload: Heavy, number: int) -> Response:
    edits = upload.edits
    with open_function(upload, number, "", "", edits) as function:
        edit = edit_of(function, rewritten(function, asked.text), asked.force)
    return patched_download(upload, [*edits, edit])


@router.post(
    f"{_API}/review",
    summary="What an edited listing would change, and what is in its way",
    openapi_extra=json_schema(SourceRequest),
)
def review_source(asked: Asked, upload: Heavy, number: int) -> Response:
    with open_function(upload, number, "", "", upload.edits) as function:
        review = Review(function, asked.text)
        answer = {
            "errors": [error.to_json() for error in review.errors],
            "refusal": review.refusal or None,
            "risks": [{"line": risk.row, "message": risk.message} for risk in review.risks],
            "notes": review.notes,
            "findings": [{"line": found.row, "message": found.message} for found in review.findings],
            "diff": review.diff and asdict(record_of(review.diff)),
        }
    return AsciiJson(answer, headers=PRIVATE)
