"""What the page of an upload's or a paste's function asks for later: a followed value, its graph, or its .dot."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from ...analysis.dot import dot_lines
from ...isa.errors import UserError
from ..site import render, site_of
from ..views.files import MAX_ANALYSED_LINES, open_function
from ..views.following import follow
from ..views.graph import graph_of
from ..views.sections import pasted_subject
from ..views.subject import Subject
from .forms import Form
from .uploading import PRIVATE, Opened

router = APIRouter(include_in_schema=False)

Question = Literal["follow", "graph", "dot"]


@router.post("/function/{question}")
def about_paste(request: Request, question: Question, form: Form) -> Response:
    return _answer(request, question, pasted_subject(form), form.get("follow", ""))


@router.get("/files/{token}/{number}/{question}")
def about_upload(
    request: Request, upload: Opened, number: int, question: Question, arch: str = "", base: str = "", follow: str = ""
) -> Response:
    with open_function(upload, number, arch, base, upload.edits) as function:
        if function.analysed is None:
            raise UserError(
                f"a function of more than {MAX_ANALYSED_LINES:,} lines is not analysed here: use isaview analyze"
            )
        subject = Subject(function.analysed, function.frame(site_of(request).url, follow=follow))
        return _answer(request, question, subject, follow)


def _answer(request: Request, question: Question, subject: Subject, followed: str) -> Response:
    if question == "dot":
        headers = PRIVATE | {"Content-Disposition": 'attachment; filename="flow.dot"'}
        return Response("".join(dot_lines(subject.function)), headers=headers, media_type="text/vnd.graphviz")
    if question == "follow":
        return render(
            request, "listing/followed.html", headers=PRIVATE, frame=subject.frame, answer=follow(subject, followed)
        )
    try:
        graph, problem = graph_of(subject), ""
    except UserError as error:
        graph, problem = None, str(error)
    return render(request, "listing/graph.html", headers=PRIVATE, graph=graph, problem=problem)
