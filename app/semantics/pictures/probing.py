"""Runs a definition in one lane, with chosen values in place of some operands."""

from collections.abc import Sequence

from ..machine import Call
from ..operands import Constant, Operand, Storage
from .subject import Subject


class _Caught(Storage):
    bits = 0

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        self.bits = self.bits & ~((1 << width) - 1 << low) | bits << low


def outcome(
    subject: Subject, call: Call, sources: Sequence[str], values: Sequence[int], results: Sequence[str]
) -> list[int]:
    """The bits of each result, in the first lane that runs."""
    given = {name: Constant(call.scope, value) for name, value in zip(sources, values, strict=True)}
    caught = {name: _Caught(call.scope) for name in results}
    names = {name: Operand(storage) for name, storage in (*given.items(), *caught.items())}
    subject.machine.execute(call._replace(names={**call.names, **names}, lanes=list(call.lanes)[:1] or [0]))
    return [storage.bits for storage in caught.values()]
