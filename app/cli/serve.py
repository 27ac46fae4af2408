"""`isaview serve`: the web viewer."""

import argparse
import logging
import os
import traceback
from dataclasses import fields
from pathlib import Path
from typing import Any

from ..web.settings import Settings, variable_of
from .options import tell

_SHUTDOWN_SECONDS = 5  # for requests under way; container engines kill after ten


class _Formatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:
        """Without the exception's message, which may quote a request."""
        kind, _, frames = ei
        return "".join(["Traceback (most recent call last):\n", *traceback.format_tb(frames), kind.__name__])


# The server's own access log would hold the query, and with it people's code.
_LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": _Formatter, "fmt": "%(asctime)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "loggers": {name: {"handlers": ["stderr"], "level": "INFO"} for name in ("uvicorn", "isaview")},
}


def configure(parser: argparse.ArgumentParser) -> None:
    for setting in fields(Settings):
        default = f" (default: {setting.default})" if setting.default else ""
        parser.add_argument(
            f"--{setting.name.replace('_', '-')}",
            type=type(setting.default),
            help=f"{setting.metadata['help']}{default}; also {variable_of(setting.name)}",
        )
    parser.add_argument("--prepare", action="store_true", help="build the catalog and exit")
    parser.add_argument("--check", action="store_true", help="exit with 0 if the server with these settings answers")


def run(args: argparse.Namespace) -> int:
    for setting in fields(Settings):  # workers are new processes, and read the environment
        if (value := getattr(args, setting.name)) is not None:
            os.environ[variable_of(setting.name)] = str(value)
    settings = Settings.from_environment()
    if args.check:
        return _check(settings)
    import uvicorn

    from ..catalog.store import open_catalog

    if args.prepare or settings.workers > 1:  # once here, not once in each worker
        open_catalog(Path(settings.cache) if settings.cache else None)
    if not args.prepare:
        from ..web.app import create_app
        from ..web.connection import Protocol

        uvicorn.run(
            # A lone worker's catalog is built before uvicorn takes over Ctrl-C, which it would put off until then.
            create_app(settings) if settings.workers == 1 else "isaview.web.app:create_app",
            factory=settings.workers > 1,
            host=settings.host,
            port=settings.port,
            workers=settings.workers,
            http=Protocol,
            timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
            access_log=False,
            server_header=False,
            log_config=_LOGGING,
        )
    return 0


def _check(settings: Settings) -> int:
    """A plain connection, which no `http_proxy` diverts. 1 is what container engines take for unhealthy."""
    from http.client import HTTPConnection, HTTPException

    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(settings.host, settings.host)
    try:
        connection = HTTPConnection(host, settings.port, timeout=5)
        connection.request("GET", "/healthz")
        return int(connection.getresponse().status != 200)
    except (OSError, HTTPException) as error:
        tell(f"isaview: port {settings.port} does not answer: {error}")
        return 1
