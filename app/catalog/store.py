"""The catalog as a cache file: named by what it is built from, written atomically, checked on every read.

A server works on a private copy, so nothing that later happens to the file can harm it.
"""

import logging
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from threading import RLock
from typing import BinaryIO

from sqlalchemy import Connection, StaticPool, create_engine

from ..isa.errors import DataError
from ..isa.target import DATA, Target, all_targets

BAD_DATA = 3  # the exit status of a build that has printed such an error in place of the catalog
_log = logging.getLogger(__name__)
_PACKAGE = Path(__file__).parent.parent
_NOT_IN_A_BUILD = ("cli", "web")
_CHECKSUM = slice(60, 64)  # SQLite's `user_version`, which it leaves to applications
_CACHED_KIB = 8 << 10
_KEEP_OTHERS_SECONDS = 24 * 3600  # another version may be running from the same folder


class Catalog:
    """A read-only database. Queries are short, so threads take turns on one connection."""

    def __init__(self, source: Path | bytes | bytearray, in_place: bool = False) -> None:
        """`in_place` spares copying it, which takes far longer than a command's few queries."""
        if isinstance(source, Path):
            database = _connect(f"{source.absolute().as_uri()}?mode=ro&immutable=1")
        else:
            database = _connect(":memory:")
            database.deserialize(source)
        database = database if in_place else _private_copy(database)
        database.execute("PRAGMA query_only = ON")
        self._connection = create_engine("sqlite://", creator=lambda: database, poolclass=StaticPool).connect()
        self._lock = RLock()

    @contextmanager
    def connect(self) -> Iterator[Connection]:
        with self._lock:
            yield self._connection


def _connect(name: str) -> sqlite3.Connection:
    return sqlite3.connect(name, uri=True, check_same_thread=False)


def _private_copy(original: sqlite3.Connection) -> sqlite3.Connection:
    """In a temporary file that has no name, of which only the pages in use take memory. Failing that, in memory."""
    with closing(original):
        try:
            original.backup(copy := _connect(""))
        except sqlite3.OperationalError:
            copy.close()
            original.backup(copy := _connect(":memory:"))
    copy.execute(f"PRAGMA cache_size = -{_CACHED_KIB}")
    return copy


def cache_folder() -> Path:
    if named := os.environ.get("ISAVIEW_CACHE"):
        return Path(named)
    from platformdirs import user_cache_path

    return user_cache_path("isaview")


def open_catalog(folder: Path | None = None, *, in_place: bool = False) -> Catalog:
    """Builds it first if it is missing or damaged. Processes that race each write the same whole file."""
    path = _path_in(folder)
    if kept := _read(path, in_place):
        return kept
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
    return Catalog(image, in_place)


def catalog_to_export(target: Target) -> Catalog:
    """The kept catalog, which has only usual modes, or else the rows that this export reads, which are soon made."""
    if target is target.usual and (kept := _read(_path_in(None), in_place=True)):
        return kept
    from .image import image_of
    from .rows import rows_of

    return Catalog(image_of([rows_of(target, with_examples=False)], with_search=False), in_place=True)


def content_key() -> str:
    """Changes with the encodings, the notes, and the code that reads or decodes them."""
    digest = sha256(sqlite3.sqlite_version.encode())
    code = [folder for folder in sorted(_PACKAGE.iterdir()) if folder.name not in _NOT_IN_A_BUILD]
    for root, suffixes in ((DATA, (".toml", ".tsv")), *((folder, (".py",)) for folder in code)):
        paths = (f"{folder}/{name}" for folder, _, names in os.walk(root) for name in names if name.endswith(suffixes))
        for path in sorted(paths):
            digest.update(path.removeprefix(str(root)).encode())
            digest.update(Path(path).read_bytes())
    return digest.hexdigest()[:16]


def _path_in(folder: Path | None) -> Path:
    return (folder or cache_folder()) / f"catalog-{content_key()}.sqlite"


def _read(path: Path, in_place: bool) -> Catalog | None:
    with suppress(OSError, sqlite3.Error), path.open("rb") as file:
        if file.read(_CHECKSUM.stop)[_CHECKSUM] == _checksum(file):
            return Catalog(path, in_place)
        _log.warning("the catalog %s is damaged, so it is built again", path)
    return None


def _checksum(file: BinaryIO) -> bytes:
    """Of every byte but the checksum's own."""
    file.seek(0)
    total = zlib.crc32(file.read(_CHECKSUM.stop)[: _CHECKSUM.start])
    for chunk in iter(partial(file.read, 1 << 20), b""):
        total = zlib.crc32(chunk, total)
    return total.to_bytes(4)


def _build() -> bytearray:
    """In another process, so that this one is left with no target loaded."""
    command = [sys.executable, "-P", "-m", f"{__package__}.build", *(target.id for target in all_targets())]
    finished = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if finished.returncode == BAD_DATA:
        raise DataError(finished.stdout.decode())
    finished.check_returncode()
    image = bytearray(finished.stdout)
    image[_CHECKSUM] = _checksum(BytesIO(finished.stdout))
    return image


def _save(path: Path, image: bytes | bytearray) -> None:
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
