"""Reading forms, and keeping the browser's address current."""

from collections.abc import Callable
from typing import Annotated

from fastapi import Depends, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import RedirectResponse

from ...codec.registry import family_of
from ...isa.target import find_target
from ...isa.waves import chosen_mode
from ...paste.reader import pack
from .. import links
from ..site import is_partial, site_of
from ..transit import MAX_BODY_BYTES
from ..turns import RequestTurn, is_light
from ..views.code import with_fragment
from ..weights import take_turn_for, weight_of_body

_SHORT_INPUT = 200  # characters


async def parameters(request: Request, turn: RequestTurn) -> dict[str, str]:
    """A posted form's values, under those of the query, once the request has the turn that they need."""
    is_posted = request.method == "POST"
    if not (size := len(request.scope["query_string"]) + (len(await request.body()) if is_posted else 0)):
        return {}
    await turn.take(weight_of_body(size))
    posted = await request.form(max_part_size=MAX_BODY_BYTES) if is_posted else {}
    values = {name: value for name, value in posted.items() if isinstance(value, str)} | dict(request.query_params)
    await take_turn_for(turn, values)
    return values


Form = Annotated[dict[str, str], Depends(parameters)]


def settings_in(form: dict[str, str]) -> dict[str, str]:
    """The values of the controls beside a box of code. Those that are left over from another target are dropped."""
    values = {name: form.get(name, "") for name in ("arch", "wave", "address", "kind")}
    if values["arch"]:
        target = find_target(values["arch"])
        named_wave = links.target_query(target)["wave"] if chosen_mode(None, values["arch"]) else ""
        values["arch"], values["wave"] = target.id, (values["wave"] or named_wave) if target.modes else ""
        values["kind"] = values["kind"] if family_of(target).kinds else ""
    return values


def fitting(path: str, /, **query: object) -> str | None:
    """The link, unless it is too long for a URL."""
    if sum(len(str(value)) for value in query.values()) > links.LONGEST:
        return None
    return link if len(link := links.with_query(path, **query)) <= links.LONGEST else None


def link_to_text(path: str, name: str, values: dict[str, str]) -> str | None:
    """A page with this very text in its box, which the parameter `name` fills."""
    if link := fitting(path, **values):
        return link
    return with_fragment(links.with_query(path, **values | {name: ""}), "packed", pack(values[name]))


def as_link(request: Request, path: str, form: dict[str, str]) -> Response | None:
    """Sends a browser that posted a form on to the same page's link, which Back and reload can ask for again."""
    is_browsing = request.method == "POST" and not is_partial(request) and "html" in request.headers.get("accept", "")
    link = fitting(path, **form) if is_browsing else None
    return RedirectResponse(site_of(request).url(link), 303) if link else None


def address_bar(request: Request, link: str, is_new_step: bool = False) -> dict[str, str]:
    """Headers that make htmx show this link; Back undoes a new step. `fragment.js` adds what no header could hold."""
    if not is_partial(request):
        # Back cannot ask again for a post that no link holds, so the browser must keep its answer.
        return {"Cache-Control": "private, no-cache"} if request.method == "POST" else {}
    return {"HX-Push-Url" if is_new_step else "HX-Replace-Url": site_of(request).url(link.partition("#")[0])}


def status_of(request: Request, is_refused: bool) -> int:
    """Half-typed input is no failure, so a live form's answer is always 200."""
    return 400 if is_refused and not is_partial(request) else 200


async def answer(code: str, work: Callable[..., Response], *arguments: object) -> Response:
    """Long input gets a thread, so that others are served meanwhile. For a word or two, a thread only adds time."""
    is_short = len(code) <= _SHORT_INPUT and is_light()
    return work(*arguments) if is_short else await run_in_threadpool(work, *arguments)
