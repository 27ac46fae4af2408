"""Numbers as text, in arrays."""

from binascii import hexlify
from typing import Any

import numpy as np
from numpy.typing import NDArray


def hex_digits(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """A row of digits for each row of numbers, in the order of their bytes."""
    return np.frombuffer(hexlify(numbers.data), np.uint8).reshape(len(numbers), -1)


def as_items(matrix: NDArray[np.uint8], kind: str = "V") -> NDArray[Any]:
    """Each row as one item. The kind `S` drops closing NULs."""
    return matrix.view(f"{kind}{matrix.shape[1]}")[:, 0]
