"""Which source byte each byte of a value is, found by marking one byte at a time."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ..machine import Call
from ..operands import CannotRunError
from ..taps import Access, tapped
from .probing import outcome
from .subject import Picture, Subject

_MARK, _SIGN = 0x5A, 0x80


class Pick(NamedTuple):
    """One byte of the result."""

    source: int | None  # which of the sources
    byte: int  # of that source; without one, the constant
    is_sign: bool = False  # its top bit, eight times


@dataclass(frozen=True)
class BytePicks(Picture):
    template = "bytes.html"
    sources: Sequence[str]
    destination: str
    picks: list[Pick]  # the lowest byte first


def of_result(subject: Subject) -> Iterator[BytePicks]:
    """`options.sources` are the operands whose bytes are picked, and `options.result` gets them."""
    call = subject.call()
    sources, result = ((call.definition.options or {})[key].split() for key in ("sources", "result"))
    for lane in list(call.lanes)[:1]:
        if picks := _picks(lambda *values: outcome(subject, call, sources, values, result)[0], len(sources), 4):
            yield BytePicks(f"The bytes of {result[0]}, in lane {lane}", sources, result[0], picks)


def of_operands(subject: Subject) -> Iterator[BytePicks]:
    """Of each operand whose modifiers take bytes from other places of its register, or put them there."""
    call, accesses = subject.call(), list[Access]()
    subject.machine.execute(tapped(call, accesses.append)._replace(lanes=list(call.lanes)[:1]))
    state = subject.machine.initial_values()
    uses: dict[tuple[str, bool], list[Access]] = {}
    for access in accesses:
        uses.setdefault((access.operand, access.is_store), []).append(access)
    for (operand, is_store), own in sorted(uses.items(), key=lambda use: use[0][::-1]):
        names = {name for access in own for name, _ in (access.writes if is_store else access.reads)} - state.keys()
        bits, lane = max(access.kind.bits for access in own), own[0].lane
        pieces = 1 + max(access.piece for access in own if access.kind.bits == bits)
        if len(names) != 1 or bits % 8 or bits * pieces > 32:
            continue
        name, size = names.pop(), bits * pieces // 8
        probe = partial(_stored if is_store else _loaded, call, operand, name, lane, bits, pieces)
        with suppress(CannotRunError):
            picks = _picks(probe, 1 + is_store, 4 if is_store else size)
            if not picks or picks[:size] == [Pick(0, byte) for byte in range(size)]:
                continue
            if is_store:
                yield BytePicks(f"Where {operand} goes in {name}", [operand, f"old {name}"], name, picks)
            else:
                yield BytePicks(f"The bytes of {name} that {operand} is", [name], operand, picks)


def _loaded(call: Call, operand: str, register: str, lane: int, bits: int, pieces: int, value: int) -> int:
    call.scope.registers.values[register] = value
    view = call.names[operand].at(lane)
    return sum(view[piece].get(f"u{bits}") % (1 << bits) << bits * piece for piece in range(pieces))


def _stored(call: Call, operand: str, register: str, lane: int, bits: int, pieces: int, value: int, old: int) -> int:
    registers = call.scope.registers
    registers.commit()
    registers.values[register] = old
    for piece in range(pieces):
        call.names[operand].at(lane)[piece].set(f"u{bits}", value >> bits * piece & (1 << bits) - 1)
    registers.commit()
    return registers.read(register, lane)


def _picks(function: Callable[..., int], sources: int, size: int) -> list[Pick] | None:
    """None unless every byte of the result is a constant, a source's byte or its sign."""

    def result(source: int, byte: int, mark: int) -> bytes:
        values = [mark << 8 * byte if place == source else 0 for place in range(sources)]
        return function(*values).to_bytes(size, "little")

    plain = result(0, 0, 0)
    picks = [Pick(None, constant) for constant in plain]
    for source, byte in ((source, byte) for source in range(sources) for byte in range(4)):
        for place, seen in enumerate(zip(plain, result(source, byte, _MARK), result(source, byte, _SIGN), strict=True)):
            if seen in ((0, _MARK, _SIGN), (0, 0, 0xFF)) and picks[place].source is None:
                picks[place] = Pick(source, byte, is_sign=not seen[1])
            elif len(set(seen)) > 1:
                return None
    return picks if any(pick.source is not None for pick in picks) or sources > 1 else None
