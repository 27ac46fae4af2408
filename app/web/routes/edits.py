"""The forms that gather an upload's edits, undo them, and download the copy that has them all."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from ...isa.errors import UserError
from .. import links
from ..edits import Edit, with_edit, without_edit
from ..site import site_of
from ..uploads import Upload
from ..views.addresses import read_listed_address
from ..views.files import open_function
from ..views.subject import anchor_of
from .forms import Form
from .uploading import Found, Opened, patched_download

router = APIRouter(prefix="/files", include_in_schema=False)

_LONGEST_TEXT = 1000  # of an edit, where it is sent back in a link


@router.get("/{token}/patched")
def download(upload: Found) -> Response:
    return patched_download(upload, upload.edits)


@router.post("/{token}/undo")
def undo(request: Request, form: Form, upload: Found) -> Response:
    undone = next((edit for edit in upload.edits if edit.id == form.get("edit")), None)
    upload.change_edits(lambda edits: without_edit(edits, form.get("edit", "")))
    return _see(request, upload, f"/{undone.path}" if undone else "")


@router.post("/{token}/{number}/edits")
def add_edit(request: Request, form: Form, upload: Opened, number: int) -> Response:
    """Always leads back to the listing, which says why if the edit was refused, so that it can be reloaded."""
    place = {name: form.get(name) for name in ("arch", "base", "line")}
    try:
        _keep(upload, number, form)
    except UserError:
        path = links.with_query(f"/{number}", **place, text=form.get("text", "")[:_LONGEST_TEXT] or " ")
        return _see(request, upload, f"{path}#{anchor_of(_address(form))}")
    return _see(request, upload, links.with_query(f"/{number}", **place | {"line": None, "at": hex(_address(form))}))


@router.post("/{token}/{number}/patch")
def patch_form(form: Form, upload: Opened, number: int) -> Response:
    """Adds an edit and downloads the copy in one step."""
    _keep(upload, number, form)
    return patched_download(upload, upload.edits)


def _keep(upload: Upload, number: int, form: dict[str, str]) -> None:
    def add(edits: list[Edit]) -> list[Edit]:
        with open_function(upload, number, form.get("arch", ""), form.get("base", ""), edits) as function:
            patch = function.plan(_address(form), form.get("text", ""), force=bool(form.get("force")))
            return with_edit(edits, function.edit_of(patch)) if function.is_changed_by(patch) else edits

    upload.change_edits(add)


def _address(form: dict[str, str]) -> int:
    if (address := read_listed_address(form.get("line", ""))) is None:
        raise UserError("line is missing: give the address of the instruction")
    return address


def _see(request: Request, upload: Upload, path: str) -> Response:
    return RedirectResponse(site_of(request).url(f"/files/{upload.token}{path}"), 303)
