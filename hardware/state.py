"""The inputs of every kernel, and where the harness puts them.

A kernel takes the address of its rows, a handle for `cx[UR4]`, and the launch's constants. Each thread has a row of
words, which it reads and overwrites.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.uint32]

LAUNCHES, THREADS, ROW, CONSTANTS = 32, 128, 80, 64
FIRST_REGISTER, REGISTERS, UNIFORM_REGISTERS = 8, 40, 24  # R8 is word 0 of the row, and UR8 is constant 0
ROWS_PARAMETER, HANDLE_PARAMETER, CONSTANTS_PARAMETER = 0x210, 0x218, 0x220  # offsets in constant bank 0

_EDGES = [0, 1, 31, 32, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x3F800000, 0x7F800000, 0xFF800000, 0x7FF00000, 0x7C00]


@cache
def inputs() -> tuple[Words, Words]:
    """Rows and constants for each launch: noise, small numbers, floats of ordinary size and edge cases."""
    random = np.random.default_rng(0)

    def mixed(*shape: int) -> Words:
        noise = random.integers(1 << 32, size=shape, dtype=np.uint32)
        ordinary = random.normal(scale=50, size=shape).astype(np.float32).view(np.uint32)
        kinds = [noise, noise % 70, ordinary, random.choice(np.array(_EDGES, np.uint32), shape)]
        return np.asarray(np.choose(random.choice(4, shape, p=[0.35, 0.15, 0.35, 0.15]), kinds), np.uint32)

    return mixed(LAUNCHES, THREADS, ROW), mixed(LAUNCHES, CONSTANTS)
