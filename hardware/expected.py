"""What isaview's definitions of meaning say that the harness stores. Needs isaview, and no GPU."""

import isaview
import numpy as np

from .cubins import ARCH, encode
from .state import CONSTANTS_PARAMETER, FIRST_REGISTER, LAUNCHES, REGISTERS, UNIFORM_REGISTERS, Words, inputs

WARP = 32
_PREDICATES, _UNIFORM_PREDICATES, _FIRST_UNIFORM = range(REGISTERS, REGISTERS + 3)  # words of the row
_CONSTANTS_READ = 4


def expected_words(text: str, threads: int, launches: int = LAUNCHES) -> dict[int, Words]:
    """For each word of the row that the text writes, its value in each launch's first threads.

    It is empty where a result is approximate, is not known, or depends on something that the harness does not set.
    """
    (rows, constants), instructions = inputs(), encode(text)
    code = b"".join(instruction.bytes for instruction in instructions)
    results = {name for instruction in instructions for name in instruction.writes or ()}
    touched = results.union(*(instruction.reads or () for instruction in instructions))
    places = {name: place for name in touched if (place := _place(name))}
    warps = []
    for launch in range(launches):
        for first in range(0, threads, WARP):
            before = _starting_words(rows[launch, first : first + WARP], constants[launch])
            given = {name: (before[:, word] >> low & mask).tolist() for name, (word, low, mask) in places.items()}
            for n, value in enumerate(constants[launch, :_CONSTANTS_READ].tolist()):
                given |= {f"c[0][{CONSTANTS_PARAMETER + 4 * n}]": value, f"cx[UR4][{4 * n}]": value}
            try:
                written = isaview.run(ARCH, code, given)
            except isaview.UserError:
                return {}
            if written.assumed or any(note.kind == "approximate" for note in written.notes):
                return {}
            warps.append(_after(before, written))
    after, words = np.array(warps), sorted({places[name][0] for name in results & places.keys()})
    return {word: after[..., word].reshape(launches, threads) for word in words}


def _starting_words(rows: Words, constants: Words) -> Words:
    """The row as the harness would store it if nothing ran."""
    words = rows.copy()
    words[:, _PREDICATES] &= 0x7F
    words[:, _UNIFORM_PREDICATES] = constants[UNIFORM_REGISTERS - 1] & 0x7F
    words[:, _FIRST_UNIFORM : _FIRST_UNIFORM + UNIFORM_REGISTERS] = constants[:UNIFORM_REGISTERS]
    return words


def _place(name: str) -> tuple[int, int, int] | None:
    """The word, lowest bit and mask that hold a register, if the harness has it."""
    file = name.rstrip("0123456789")
    number = int(name.removeprefix(file))
    if file in ("P", "UP"):
        return _PREDICATES if file == "P" else _UNIFORM_PREDICATES, number, 1
    first, count = (0, REGISTERS) if file == "R" else (_FIRST_UNIFORM, UNIFORM_REGISTERS)
    return (first + number - FIRST_REGISTER, 0, 0xFFFFFFFF) if 0 <= number - FIRST_REGISTER < count else None


def _after(before: Words, written: dict[str, int | list[int]]) -> Words:
    words = before.copy()
    for name, value in written.items():
        if place := _place(name):
            word, low, mask = place
            words[:, word] = words[:, word] & ~np.uint32(mask << low) | np.array(value, np.uint32) << low
    return words
