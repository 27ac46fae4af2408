"""The folder of expiring uploads, which all workers share. It is the server's only state."""

import hashlib
import json
import os
import re
import secrets
import shutil
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from filelock import FileLock, Timeout
from starlette.exceptions import HTTPException

from ..catalog.store import cache_folder
from ..isa.lazy import cached_property, lasting
from ..objects.contents import Contents
from .edits import Edit, edits_from_json
from .not_found import NotFound
from .settings import Settings

_FOLDER_NAME = re.compile(r"[0-9a-f]{64}")
_DRAFT_NAME = re.compile(r"[0-9a-f]{24}")
_MOST_DRAFTS, _MOST_DRAFT_BYTES = 100, 8 << 20
# What an upload counts for at least, so that the quota also bounds their number.
_SMALLEST_CHARGE = 256 << 10
_QUOTA_CHECK_BYTES = 8 << 20
_SMALL_BYTES = 2 << 20  # of a table of contents


@dataclass(frozen=True)
class Upload:
    token: str
    folder: Path
    lifetime: float

    @property
    def path(self) -> Path:
        return self.folder / "file"

    @cached_property
    def name(self) -> str:
        return (self.folder / "name").read_text("utf-8")

    @cached_property
    def size(self) -> int:
        return self.path.stat().st_size

    @property
    def seconds_left(self) -> int:
        """An edit touches the folder but not the file, so it does not prolong the upload."""
        written = min(path.stat().st_mtime for path in (self.folder, *self.folder.glob("file")))
        return int(written + self.lifetime - time.time())

    @property
    def has_large_contents(self) -> bool:
        return (self.folder / "contents.json").stat().st_size > _SMALL_BYTES

    @cached_property
    def contents(self) -> Contents | None:
        """None for a file that is no container."""
        read = _latest_large_contents if self.has_large_contents else _latest_small_contents
        return read(self.folder / "contents.json")

    @property
    def edits(self) -> list[Edit]:
        return edits_from_json((self.folder / "edits.json").read_text())

    @property
    def lock(self) -> FileLock:
        """Held while the upload arrives or changes. The system frees it if its holder is killed."""
        return FileLock(self.folder / "lock", thread_local=False)

    @property
    def is_abandoned(self) -> bool:
        """Its worker was killed before it was finished."""
        if (self.folder / "name").exists() or not self.path.exists():
            return False
        try:
            with self.lock.acquire(blocking=False):
                return not (self.folder / "name").exists()
        except Timeout:
            return False

    def finish(self, name: str, contents: Contents | None) -> None:
        """An upload is found only once it has a name."""
        (self.folder / "contents.json").write_text(contents.to_json() if contents else "")
        (self.folder / "edits.json").write_text("[]")
        (self.folder / "name").write_text(name, "utf-8", errors="replace")

    def change_edits(self, change: Callable[[list[Edit]], list[Edit]]) -> None:
        """One change at a time, across workers."""
        path, draft = self.folder / "edits.json", self.folder / "edits.part"
        with self.lock:
            draft.write_text(json.dumps(change(edits_from_json(path.read_text()))))
            draft.replace(path)

    def add_draft(self, text: str) -> str:
        """Keeps an editor's text, in place of the oldest if there are many, and gives its name."""
        data = text.encode(errors="replace")
        name = hashlib.sha256(data).hexdigest()[:24]
        with self.lock:
            (self.folder / "draft.part").write_bytes(data)
            (self.folder / "draft.part").replace(self.folder / f"{name}.draft")
            drafts, size = sorted(self.folder.glob("*.draft"), key=lambda path: -path.stat().st_mtime_ns), 0
            for number, path in enumerate(drafts):
                size += path.stat().st_size
                if path.stem != name and (number >= _MOST_DRAFTS or size > _MOST_DRAFT_BYTES):
                    path.unlink()
        return name

    def draft(self, name: str) -> str | None:
        with suppress(FileNotFoundError):
            return (self.folder / f"{name}.draft").read_bytes().decode() if _DRAFT_NAME.fullmatch(name) else None
        return None

    def delete(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)
        _latest_small_contents.cache_clear()
        _latest_large_contents.cache_clear()


def _read_contents(path: Path) -> Contents | None:
    return Contents.from_json(text) if (text := path.read_text()) else None


_latest_small_contents = lasting(lru_cache(maxsize=8)(_read_contents))
_latest_large_contents = lasting(lru_cache(maxsize=1)(_read_contents))


class Uploads:
    def __init__(self, settings: Settings) -> None:
        self._folder = Path(settings.uploads or Path(settings.cache or cache_folder()) / "uploads")
        self._lifetime = 60 * settings.upload_minutes
        self._largest = settings.upload_limit << 20
        self._quota = settings.upload_quota << 20

    def find(self, token: str) -> Upload:
        upload = self._upload(token)
        with suppress(OSError):
            if upload.name and upload.seconds_left > 0:
                return upload
        raise self.missing()

    def missing(self) -> NotFound:
        message = f"there is no such upload; they are deleted after {self._lifetime // 60} minutes"
        return NotFound(message, [("Open a file", "/files")])

    @contextmanager
    def new(self, announced_size: int) -> Iterator[Upload]:
        """An empty upload, which stays only if the block finishes it and raises nothing."""
        upload = self._upload(secrets.token_urlsafe(24))
        try:
            self._check_size(announced_size - (64 << 10))  # a form's own headers are announced too
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            self._check_quota(max(announced_size, _SMALLEST_CHARGE))
            upload.folder.mkdir(0o700)
            with upload.lock:
                yield upload
            self._check_quota()
        except OSError as error:
            upload.delete()
            raise HTTPException(507, f"the server cannot store uploads now ({error.strerror})") from error
        except BaseException:
            upload.delete()
            raise
        if not (upload.folder / "name").exists():
            upload.delete()

    async def receive(self, upload: Upload, chunks: AsyncIterator[bytes]) -> None:
        """Space is charged as bytes arrive, so that announcing a large file and stalling holds none."""
        size = checked = 0
        with upload.path.open("xb") as file:
            async for chunk in chunks:
                size += len(chunk)
                self._check_size(size)
                file.write(chunk)
                if size - checked >= _QUOTA_CHECK_BYTES:
                    self._check_quota()
                    checked = size

    def sweep(self) -> int:
        """Deletes what has expired or was abandoned, and gives the bytes that the rest count for."""
        used = 0
        for folder in self._folder.iterdir() if self._folder.is_dir() else ():
            if not _FOLDER_NAME.fullmatch(folder.name):
                continue
            with suppress(FileNotFoundError):  # another worker is sweeping too
                upload = Upload("", folder, self._lifetime)
                if upload.seconds_left <= 0 or upload.is_abandoned:
                    upload.delete()
                else:
                    used += max(sum(entry.stat().st_size for entry in os.scandir(folder)), _SMALLEST_CHARGE)
        return used

    def _upload(self, token: str) -> Upload:
        """The folder's name does not give the token away, and no token can name another path."""
        name = hashlib.sha256(token.encode(errors="replace")).hexdigest()
        return Upload(token, self._folder / name, self._lifetime)

    def _check_size(self, size: int) -> None:
        if size > self._largest:
            raise HTTPException(
                413, f"an upload may have at most {self._largest >> 20:,} MiB; `isaview disasm` takes any size"
            )

    def _check_quota(self, more: int = 0) -> None:
        if self.sweep() + more > self._quota:
            raise HTTPException(
                507, f"the server's space for uploads is full; it frees up within {self._lifetime // 60} minutes"
            )
