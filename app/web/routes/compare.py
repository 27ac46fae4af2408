"""Comparing two words."""

from fastapi import APIRouter, Request, Response

from ...editing.edit import Draft
from ...isa.errors import UserError
from ..site import render
from ..views.comparison import comparison_of, read_pair
from .forms import Form, address_bar, fitting, settings_in, status_of

router = APIRouter(include_in_schema=False)


@router.get("/compare")
def words_page(request: Request, form: Form) -> Response:
    values = {name: form.get(name, "") for name in ("a", "b", "at")} | settings_in(form)
    a, b = sides = read_pair(values)
    problems = [str(side) if isinstance(side, UserError) else "" for side in sides]
    found = comparison_of(a, b, values["at"]) if isinstance(a, Draft) and isinstance(b, Draft) else None
    link = found.link if found else fitting("/compare", **values) or "/compare"
    status, headers = status_of(request, any(problems)), address_bar(request, link)
    return render(request, "compare.html", status, headers, form=values, problems=problems, found=found)
