"""The files of `static/`, served under a path that changes with their content so that they can be kept for ever."""

from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from fastapi import HTTPException, Response

_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".LICENSE": "text/plain"}


class Assets:
    def __init__(self) -> None:
        root = Path(str(files("isaview.static")))
        paths = sorted(path for path in root.rglob("*") if path.suffix in _MEDIA_TYPES)
        self._contents = {path.relative_to(root).as_posix(): path.read_bytes() for path in paths}
        self._version = sha256(b"".join(self._contents.values())).hexdigest()[:10]

    def path(self, name: str) -> str:
        return f"/static/{self._version}/{name}"

    def response(self, version: str, name: str) -> Response:
        if name not in self._contents:
            raise HTTPException(404)
        # During an upgrade another machine's page may ask for its own version: answer, but let nobody keep that.
        caching = "public, max-age=31536000, immutable" if version == self._version else "no-store"
        media_type = _MEDIA_TYPES[Path(name).suffix]
        return Response(self._contents[name], headers={"Cache-Control": caching}, media_type=media_type)
