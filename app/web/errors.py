"""Failures as pages, or as JSON under `/api/`."""

import json
from collections.abc import Sequence
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ..isa.errors import UserError
from .middleware import SECURITY_HEADERS
from .site import own_path, render


class NotFound(HTTPException):
    """A missing page, with (text, path) links to what may have been meant."""

    def __init__(self, message: str, suggestions: Sequence[tuple[str, str]] = ()) -> None:
        super().__init__(404, message)
        self.suggestions = suggestions


class AsciiJson(JSONResponse):
    """For answers that quote their input: JSON may hold half a surrogate pair, which UTF-8 cannot."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()


def handle_errors(app: FastAPI) -> None:
    for kind in (HTTPException, UserError, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _respond)


def _respond(request: Request, error: Exception) -> Response:
    headers = dict(SECURITY_HEADERS)  # a crash is answered outside the middleware
    if isinstance(error, HTTPException):
        status, message = error.status_code, error.detail
        headers |= error.headers or {}
    elif isinstance(error, RequestValidationError):
        status = 422
        message = "; ".join(f"{'.'.join(map(str, found['loc']))}: {found['msg']}" for found in error.errors())
    elif isinstance(error, UserError | ClientDisconnect):
        status, message = 400, str(error) or "the request was cut short"
    else:
        status, message = 500, "this is a fault in isaview, not in your input"
    message = message.encode(errors="replace").decode()
    if own_path(request).startswith("/api/"):
        return JSONResponse({"error": message}, status, headers)
    heading = HTTPStatus(status).phrase
    suggestions = error.suggestions if isinstance(error, NotFound) else ()
    message = "there is no page at this address" if message == HTTPStatus.NOT_FOUND.phrase else message
    return render(request, "error.html", status, headers, heading=heading, message=message, suggestions=suggestions)
