"""The instructions of compiled code."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from pathlib import Path

from ....codec.registry import family_of
from ....isa.errors import UserError
from ....isa.target import Target, find_target
from ....objects.binary import Binary
from ....objects.walk import functions
from .llvm import llvm_for

ROCRAND = Path("/usr/lib/x86_64-linux-gnu/librocrand.so.1")


def compiled_words(target: Target, binaries: Sequence[Path] = ()) -> Counter[bytes]:
    """Each distinct instruction of the functions that run in the target's mode, and its count.

    A wrong length shows later: `Llvm` reads only whole instructions.
    """
    if not binaries and not ROCRAND.exists():
        raise UserError(f"{ROCRAND.name} is not installed: it comes with Debian's librocrand1")
    family, words = family_of(target), Counter[bytes]()
    for path in binaries or [ROCRAND]:
        for code in _functions(path, target):
            offset = 0
            while offset < len(code):
                size = family.size_of(int.from_bytes(code[offset : offset + family.longest], "little"), "")
                words[code[offset : offset + size]] += 1
                offset += size
    return words


def _functions(path: Path, target: Target) -> Iterator[bytes]:
    if any(functions(path, {target.id, *target.aliases})):
        with path.open("rb") as stream:
            found = Binary(stream, find_target(target.id)).select()
            yield from (code.window.read() for code in found if code.target.mode == target.mode)


def count_keys(target: Target, keys: Container[str]) -> Counter[str]:
    """How often rocRAND has each variant."""
    words, counts = compiled_words(target), Counter[str]()
    for text, count in zip(llvm_for(target).disassemble(list(words)), words.values(), strict=True):
        name = text.partition(" ")[0]
        counts[next((key for key in (name, f"{name}_e32", f"{name}_e64") if key in keys), name)] += count
    return counts
