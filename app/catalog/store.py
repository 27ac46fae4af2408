"""The catalog as a cache file: named by what it is built from, written atomically, checked on every read.

A process works on its own copy in memory, so nothing that later happens to the file can harm it.
"""

import gc
import logging
import os
import sqlite3
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from threading import RLock

from sqlalchemy import Connection, Engine, StaticPool, create_engine

from ..isa.target import DATA, all_targets

_log = logging.getLogger(__name__)
_PACKAGE = Path(__file__).parent.parent
_CHECKSUM = slice(60, 64)  # SQLite's `user_version`, which it leaves to applications
_KEEP_OTHERS_SECONDS = 24 * 3600  # another version may be running from the same folder


class Catalog:
    """A read-only database. Queries are short, so threads take turns on one connection."""

    def __init__(self, image: bytes) -> None:
        database = sqlite3.connect(":memory:", check_same_thread=False)
        database.deserialize(image)
        database.execute("PRAGMA query_only = ON")
        self._connection = _engine(database).connect()
        self._lock = RLock()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        with self._lock:
            yield self._connection


def cache_folder() -> Path:
    if named := os.environ.get("ISAVIEW_CACHE"):
        return Path(named)
    from platformdirs import user_cache_path

    return user_cache_path("isaview")


def open_catalog(folder: Path | None = None) -> Catalog:
    """Builds it first if it is missing or damaged. Processes that race each write the same whole file."""
    path = (folder or cache_folder()) / f"catalog-{content_key()}.sqlite"
    with suppress(OSError):
        image = path.read_bytes()
        if image[_CHECKSUM] == _checksum(image):
            return Catalog(image)
        _log.warning("the catalog %s is damaged, so it is built again", path)
    image = _build()
    try:
        _save(path, image)
    except OSError as error:
        _log.warning(
            "cannot keep the catalog in %s (%s), so every start builds it again: "
            "set ISAVIEW_CACHE to a writable folder with free space",
            path.parent,
            error.strerror,
        )
    return Catalog(image)


def content_key() -> str:
    """Changes with the descriptions, the notes, and the code that reads them."""
    digest = sha256(sqlite3.sqlite_version.encode())
    for root, pattern in (
        (DATA, "*.toml"),
        *((_PACKAGE / folder, "*.py") for folder in ("isa", "families", "catalog")),
    ):
        for path in sorted(map(str, root.rglob(pattern))):
            digest.update(path.removeprefix(str(root)).encode())
            digest.update(Path(path).read_bytes())
    return digest.hexdigest()[:16]


def _engine(database: sqlite3.Connection) -> Engine:
    return create_engine("sqlite://", creator=lambda: database, poolclass=StaticPool)


def _checksum(image: bytes | bytearray) -> bytes:
    view = memoryview(image)
    return zlib.crc32(view[_CHECKSUM.stop :], zlib.crc32(view[: _CHECKSUM.start])).to_bytes(4)


def _build() -> bytes:
    from tqdm import tqdm

    from .build import fill

    database = sqlite3.connect(":memory:")
    gc.disable()  # nearly all that is made here stays, so collecting would only take a third of the time
    try:
        with _engine(database).begin() as connection:
            fill(connection, tqdm(all_targets(), desc="Building the catalog", unit="target", leave=False))
    finally:
        gc.enable()
    image = bytearray(database.serialize())
    database.close()
    image[_CHECKSUM] = _checksum(image)
    return bytes(image)


def _save(path: Path, image: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    for other in path.parent.glob("catalog-*"):
        with suppress(OSError):
            if time.time() - other.stat().st_mtime > _KEEP_OTHERS_SECONDS:
                other.unlink()
    descriptor, name = tempfile.mkstemp(prefix="catalog-", suffix=".part", dir=path.parent)
    part = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(image)
        part.chmod(0o644)  # an image may build it as one user and run as another
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
