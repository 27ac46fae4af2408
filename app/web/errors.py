"""Failures as pages, or as JSON under `/api/`."""

from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from ..isa.errors import UserError
from .middleware import SECURITY_HEADERS
from .not_found import NotFound
from .site import own_path, render


def handle_errors(app: FastAPI) -> None:
    for kind in (HTTPException, UserError, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, respond)


def respond(request: Request, error: Exception) -> Response:
    headers = {"Cache-Control": "no-store"}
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
        headers |= SECURITY_HEADERS  # a crash is answered outside the middleware
    message = message.encode(errors="replace").decode()
    if own_path(request).startswith("/api/"):
        return JSONResponse({"error": message}, status, headers)
    page: dict[str, Any] = {
        "heading": HTTPStatus(status).phrase,
        "message": "there is no page at this address" if message == HTTPStatus.NOT_FOUND.phrase else message,
        "suggestions": error.suggestions if isinstance(error, NotFound) else (),
    }
    return render(request, "error.html", status, headers, **page)
