"""Rows of text in arrays."""

from typing import Any

import numpy as np

from .arrays import NDArray

_PAIRS = np.frombuffer(bytes(range(256)).hex().encode(), "<u2").astype("<u4")
_DIGITS_OF_TWO_BYTES = (_PAIRS | _PAIRS[:, None] << 16).ravel()


def hex_digits(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """A row of digits for each row of numbers, in the order of their bytes. A number has at least two."""
    digits: NDArray[np.uint32] = _DIGITS_OF_TWO_BYTES.take(numbers.reshape(len(numbers), -1).view("<u2"))
    return digits.view(np.uint8)


def as_items(matrix: NDArray[np.uint8], kind: str = "V") -> NDArray[Any]:
    """Each row as one item. The kind `S` drops closing NULs."""
    return matrix.view(f"{kind}{matrix.shape[1]}")[:, 0]
