"""Where `--output` writes: a file that appears whole, a device, or a descriptor that the shell opened."""

import argparse
import os
import re
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any, BinaryIO

from ..isa.errors import UserError
from ..listing.lines import printable
from ..objects.text import as_text

_DESCRIPTOR = re.compile(r"/(?:dev|proc/(?P<process>\d+)(?:/task/\d+)?)/fd/(?P<number>\d{1,9})")
_MOST_LINKS = 40
_MOST_BYTES_A_CHARACTER = 4


class Output:
    """An argparse type, so that a descriptor is looked up before the command opens any of its own."""

    def __init__(self, name: str) -> None:
        self._name, self.suffix = name, Path(name).suffix.lower()
        link = _DESCRIPTOR.fullmatch("/dev/fd/1") if name == "-" else _descriptor_behind(Path(name))
        is_ours = link and link["process"] in (None, str(os.getpid()))
        self._is_redirection = link is not None
        self._place = int(link["number"]) if link and is_ours else Path(name)
        try:
            self._status: os.stat_result | None = os.stat(self._place)  # noqa: PTH116
        except OSError as error:
            if link:
                raise argparse.ArgumentTypeError(f"cannot write {self}: {error.strerror}") from None
            self._status = None

    def __str__(self) -> str:
        return "standard output" if self._name == "-" else printable(self._name)

    def mixes_with(self, stream: IO[Any]) -> bool:
        """Whatever is printed to this stream would land among the output's bytes."""
        is_pipe = self._status and stat.S_ISFIFO(self._status.st_mode)
        return bool(self._is_redirection or is_pipe) and self._is(stream)

    def refuse_source(self, text: str) -> None:
        """Refuses the file that this text came from: by `<`, or through a pipe, where only its contents tell."""
        if not self._is_file:
            return
        if self._is(sys.stdin) or self._holds(text):
            raise UserError(f"{self} holds the source text, which would be lost; choose another --output")

    def refuse_redirection_to(self, original: BinaryIO) -> None:
        """A file may be replaced by its copy, but `>> file` would add the copy to it."""
        if self._is_redirection and self._is_file and self._is(original):
            raise UserError(f"{self} leads to the input file; to edit that in place, give its name as --output")

    @contextmanager
    def writing(self, like: Path | None = None) -> Iterator[BinaryIO]:
        """A stream that can be sought in. Nothing reaches the output unless the block ends well."""
        from tempfile import TemporaryFile

        if not self._is_redirection and (self._is_file or not self._status):
            with _replacing(Path(self._name), like) as stream:
                yield stream
            return
        with TemporaryFile() as whole:
            yield whole
            whole.seek(0)
            # Our own descriptor keeps its position and its mode. Opening it anew by name would lose both.
            is_ours = isinstance(self._place, int)
            mode = "ab" if self._is_file and not is_ours else "wb"
            with open(self._place, mode, closefd=not is_ours) as destination:
                shutil.copyfileobj(whole, destination)

    @property
    def _is_file(self) -> bool:
        return self._status is not None and stat.S_ISREG(self._status.st_mode)

    def _is(self, stream: IO[Any]) -> bool:
        with suppress(OSError):  # a stream in memory has no descriptor
            return self._status is not None and os.path.samestat(self._status, os.fstat(stream.fileno()))
        return False

    def _holds(self, text: str) -> bool:
        if self._is_redirection or not text.strip():
            return False
        with suppress(OSError, UserError), Path(self._name).open("rb") as stream:
            return as_text(stream.read(_MOST_BYTES_A_CHARACTER * (len(text) + 2))).strip() == text.strip()
        return False


def _descriptor_behind(path: Path) -> re.Match[str] | None:
    """Follows links one at a time, since `resolve` would go on through `/dev/fd/1` to the file that is open there."""
    for _ in range(_MOST_LINKS):
        path = Path(os.path.realpath(path.parent), path.name)
        if (found := _DESCRIPTOR.fullmatch(str(path))) or not path.is_symlink():
            return found
        path = path.parent / path.readlink()
    raise argparse.ArgumentTypeError(f"cannot write {path}: its links form a loop")


@contextmanager
def _replacing(path: Path, like: Path | None = None) -> Iterator[BinaryIO]:
    """The file appears whole or not at all. It takes the permissions of the one that it replaces, or of `like`."""
    path = path.resolve()
    draft = path.with_name(f".{path.name[:100]}.{os.urandom(6).hex()}.part")
    try:
        with draft.open("xb") as stream:
            if model := path if path.exists() else like:
                shutil.copymode(model, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        raise UserError(f"cannot write {printable(str(path))}: {error.strerror}") from error
    finally:
        draft.unlink(missing_ok=True)
