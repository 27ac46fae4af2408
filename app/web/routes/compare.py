"""Comparing two words."""

from typing import Any

from fastapi import APIRouter, Request, Response

from ...codec.compare import compare, differing_bits
from ...codec.edit import Draft
from ...inputs.paste import spell_bytes
from ...isa.errors import UserError
from .. import links
from ..site import render
from ..views.comparison import read_pair
from . import changes
from .forms import Form, address_bar, fitting, status_of

router = APIRouter(include_in_schema=False)
router.include_router(changes.router)


@router.get("/compare")
def words_page(request: Request, form: Form) -> Response:
    values = {name: form.get(name, "") for name in ("arch", "a", "b", "address", "kind")}
    a, b = sides = read_pair(values)
    problems = [str(side) if isinstance(side, UserError) else "" for side in sides]
    page: dict[str, Any] = {"words": None, "link": fitting("/compare", **values) or "/compare"}
    if isinstance(a, Draft) and isinstance(b, Draft):
        words = a.instruction, b.instruction
        query = {"arch": a.target.id, "a": spell_bytes(a.data), "b": spell_bytes(b.data), "kind": a.kind}
        link = links.with_query("/compare", **query, address=links.spell_address(a.address))
        page = {"words": words, "pairs": compare(*words), "differing": differing_bits(*words), "link": link}
    status, headers = status_of(request, any(problems)), address_bar(request, page["link"])
    return render(request, "compare.html", status, headers, form=values, problems=problems, **page)
