"""Encodes the lines of one clause."""

from collections.abc import Sequence
from itertools import takewhile

from ...codec.diagnosis import EncodeError
from ...codec.encoder import encode_one
from ...codec.instruction import LineError
from ...codec.watch import Watch
from ...isa.target import Target
from ...isa.types.base import Context
from .groups import GroupEncoder, Habit, Piece
from .source import Data, Fetch, Group
from .words import FETCH, MOST_LITERALS


class Body:
    """Each line is parsed once; literals can then be placed by any habit."""

    def __init__(
        self, target: Target, items: Sequence[Group | Fetch | Data], watch: Watch, may_stay_open: bool = False
    ) -> None:
        self._parts: list[GroupEncoder | Piece] = []
        self._errors: list[LineError] = []
        for index, item in enumerate(items):
            watch.checkpoint()
            if isinstance(item, Data):
                self._parts.append(Piece(item.statement, item.data, is_data=True))
            elif isinstance(item, Group):
                following = takewhile(
                    lambda other: isinstance(other, Data), items[index + 1 : index + 1 + MOST_LITERALS]
                )
                given = b"".join(other.data for other in following if isinstance(other, Data))
                encoder = GroupEncoder(target, item, given, may_stay_open and item is items[-1], watch)
                self._parts.append(encoder)
                self._errors += encoder.errors
            else:
                try:
                    data = encode_one(target, item.statement.text, Context(), FETCH).data
                    self._parts.append(Piece(item.statement, data))
                except EncodeError as error:
                    self._errors.append(watch.count(item.statement.error(error.message, error.offset)))

    def encode(self, habit: Habit) -> tuple[list[Piece], list[LineError]]:
        pieces, errors = [], self._errors.copy()
        for part in self._parts:
            pieces += [part] if isinstance(part, Piece) else part.pieces(habit, errors)
        return pieces, errors


def size_of_pieces(pieces: Sequence[Piece]) -> int:
    return sum(len(piece.data) for piece in pieces)
