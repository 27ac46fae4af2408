"""The server's settings. Each is a flag of `isaview serve` and an `ISAVIEW_*` variable; the flag wins."""

import os
from dataclasses import dataclass, field, fields
from typing import Any, Self

from ..isa.errors import UserError

# Beside a service called isaview, Kubernetes sets ISAVIEW_PORT to that service's URL, which is no setting of ours.
_SERVICE_LINKS = ("tcp://", "udp://", "sctp://")


def _setting(default: Any, summary: str) -> Any:
    return field(default=default, metadata={"help": summary})


@dataclass(frozen=True)
class Settings:
    host: str = _setting("127.0.0.1", "the address to listen on")
    port: int = _setting(8000, "the port to listen on")
    workers: int = _setting(1, "the number of processes")
    root_path: str = _setting("", "the path prefix under which a proxy serves the site, such as /isaview")
    origin: str = _setting("", "the public scheme and host, for the sitemap (default: the request's)")
    cache: str = _setting("", "the folder of the catalog (default: the user's cache folder)")
    uploads: str = _setting("", "the folder of uploads, which all workers must share (default: in the cache folder)")
    upload_limit: int = _setting(1024, "the largest upload, in MiB")
    upload_quota: int = _setting(8192, "the space that all uploads may take, in MiB")
    upload_minutes: int = _setting(60, "how long an upload is kept")
    wait_seconds: int = _setting(30, "how long a large request waits for its turn before it is refused")

    def __post_init__(self) -> None:
        prefix = self.root_path.strip("/")
        object.__setattr__(self, "root_path", f"/{prefix}" if prefix else "")
        object.__setattr__(self, "origin", self.origin.rstrip("/"))
        if not 0 <= self.port < 1 << 16:
            raise UserError(f"the port {self.port} is out of range: expected 0 to 65535")
        if self.workers < 1:
            raise UserError("the server needs at least one worker")

    @classmethod
    def from_environment(cls) -> Self:
        values: dict[str, Any] = {}
        for setting in fields(cls):
            text = os.environ.get(variable_of(setting.name))
            if text and not text.startswith(_SERVICE_LINKS):
                try:
                    values[setting.name] = int(text) if isinstance(setting.default, int) else text
                except ValueError:
                    raise UserError(f"{variable_of(setting.name)} must be a number, not {text[:40]!r}") from None
        return cls(**values)


def variable_of(name: str) -> str:
    return f"ISAVIEW_{name.upper()}"
