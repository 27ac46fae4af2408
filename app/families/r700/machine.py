"""Runs R700's ALU groups and exports on 64 threads."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ...codec.instruction import Instruction
from ...isa.errors import UserError
from ...isa.expressions import signed
from ...isa.model import Variant
from ...semantics.formats import FLOATS, FloatFormat, Format
from ...semantics.library import clamp
from ...semantics.machine import Call, Machine
from ...semantics.operands import CannotRunError, Dwords, Operand, Scope, Storage
from ...semantics.registers import Registers, Value
from .lines import Line
from .types.alu import (
    CHANNELS,
    CONSTANT_FILE,
    KCACHE_FIRST,
    KCACHE_SIZE,
    LITERAL,
    PS,
    PV,
    TRANS,
    is_indexable,
    scope_of,
)
from .words import ALU, CF, has_end_bit

_CONSTANT = re.compile(r"(?:C\d{1,3}|KC[01]\[\d\d?\])\.[xyzw]", re.IGNORECASE)
_INLINE = dict(enumerate((0, 0x3FF00000, 0, 0x3FE00000, 0, 0x3F800000, 1, 0xFFFFFFFF, 0x3F000000), 244))
_OUTPUT_SCALES = (1, 2, 4, 0.5)
_LOOP_INDEX, _SIGN = 4, 1 << 31
_PREDICATE_NEEDED = {2: 0, 3: 1}  # by PRED_SEL
_EXPORT_CONSTANTS, _MASKED = {4: 0, 5: 0x3F800000}, 7
_MASK, _KILLED = "EXEC_MASK", "KILLED"


class _Scope(Scope):
    def flushes_input(self, kind: FloatFormat) -> bool:
        return True

    def flushes_output(self, kind: FloatFormat) -> bool:
        return True

    def nan_for(self, kind: FloatFormat) -> int:
        self.caveats["The guide does not give the bits of a NaN result."] = None
        return kind.sign_bit | (kind.nan or 0)


def _values_of(line: Instruction) -> dict[str, int]:
    return {field.name: field.bits.extract(line.word) for field in line.variant.fields} if line.variant else {}


def _indexed(scope: Scope, fields: Mapping[str, int], number: int, is_gpr: bool, lane: int) -> int:
    mode = fields["INDEX_MODE"]
    if mode > _LOOP_INDEX:
        raise CannotRunError("global registers are shared with other waves")
    name = "AL" if mode == _LOOP_INDEX else f"AR.{CHANNELS[0 if is_gpr else mode]}"
    if not 0 <= (moved := number + signed(scope.registers.read(name, lane), 32)) < (128 if is_gpr else 256):
        raise CannotRunError(f"{name} takes the index to {moved}, outside the registers")
    return moved


class _Source(Storage):
    """One source of these slots, side by side, each with its own absolute value and sign."""

    def __init__(self, scope: Scope, members: Sequence[Instruction], name: str) -> None:
        super().__init__(scope)
        self._members, self._name = [(member, _values_of(member)) for member in members], name

    def get(self, lane: int, low: int, width: int) -> int:
        members = self._members[low // 32 : (low + width) // 32]
        return sum(self._dword(*member, lane) << 32 * place for place, member in enumerate(members))

    def _dword(self, member: Instruction, fields: Mapping[str, int], lane: int) -> int:
        select, channel, is_relative, negated = (fields[f"{self._name}_{p}"] for p in ("SEL", "CHAN", "REL", "NEG"))
        if select in _INLINE:
            bits = _INLINE[select]
        elif select == LITERAL:
            if channel >= len(literals := scope_of(member.context).literals):
                raise CannotRunError("its literal is missing")
            bits = literals[channel]
        else:
            bits = self.scope.registers.read(self._register(select, channel, is_relative, fields, lane), lane)
        return (bits & ~_SIGN if fields.get(f"{self._name}_ABS") else bits) ^ _SIGN * negated

    def _register(self, select: int, channel: int, is_relative: int, fields: Mapping[str, int], lane: int) -> str:
        if select in (PV, PS):
            return f"PV.{CHANNELS[channel]}" if select == PV else "PS"
        if not is_indexable(select):  # in another slot of the group
            raise CannotRunError(f"the source {select} is undefined")
        cache, number = divmod(select - KCACHE_FIRST, KCACHE_SIZE)
        is_gpr = select < KCACHE_FIRST
        form = "R{}" if is_gpr else "C{}" if select >= CONSTANT_FILE else f"KC{cache}[{{}}]"
        number = select % CONSTANT_FILE if is_gpr or select >= CONSTANT_FILE else number
        number = _indexed(self.scope, fields, number, is_gpr, lane) if is_relative else number
        return f"{form.format(number)}.{CHANNELS[channel]}"


class _Destination(Storage):
    """The slot's PV or PS, and its register unless that is masked. Of a double, the slot keeps one half."""

    def __init__(self, scope: Scope, line: Instruction) -> None:
        super().__init__(scope)
        self._fields, self._slot = _values_of(line), line.place.slot

    def store(self, lane: int, kind: Format, index: int, value: Any) -> None:
        scale, clamps = _OUTPUT_SCALES[self._fields.get("OMOD", 0)], self._fields["CLAMP"]
        if not isinstance(kind, FloatFormat) and (scale != 1 or clamps):
            kind, value = FLOATS["f32"], self.scope.float_of(FLOATS["f32"], int(value) % (1 << 32))
        if isinstance(kind, FloatFormat):
            value = value * scale
            value = (clamp(value, 0, 1) if value == value else 0) if clamps else value
        super().store(lane, kind, index, value)

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        fields, channel = self._fields, self._fields["DST_ELEM"]
        bits >>= 32 * (channel % 2) * (width > 32)
        self.scope.registers.write("PS" if self._slot == TRANS else f"PV.{self._slot}", lane, bits)
        if fields.get("WRITE_MASK", 1):
            number = _indexed(self.scope, fields, fields["DST_GPR"], True, lane) if fields["DST_REL"] else None
            name = f"R{fields['DST_GPR'] if number is None else number}.{CHANNELS[channel]}"
            self.scope.registers.write(name, lane, bits)


class _Predicate(Storage):
    def __init__(self, scope: Scope, fields: Mapping[str, int]) -> None:
        super().__init__(scope)
        self._names = ["PRED"] * fields.get("UPDATE_PRED", 0) + [_MASK] * fields.get("UPDATE_EXECUTE_MASK", 0)

    def put(self, lane: int, low: int, width: int, bits: int) -> None:
        for name in self._names:
            self.scope.registers.write(name, lane, bits)


class _Swizzled(Storage):
    def __init__(self, scope: Scope, sources: Sequence[str | int]) -> None:
        super().__init__(scope)
        self._sources = sources

    def get(self, lane: int, low: int, width: int) -> int:
        source = self._sources[low // 32]
        return source if isinstance(source, int) else self.scope.registers.read(source, lane)


class R700Machine(Machine):
    uniform_files = ("AL",)
    bit_files = ("PRED", _MASK)
    lanes = 64

    def initial_values(self) -> Mapping[str, Value]:
        return {_MASK: 1}

    def registers_named(self, name: str) -> Sequence[str]:
        return [name[:-1].upper() + name[-1].lower()] if _CONSTANT.fullmatch(name) else super().registers_named(name)

    def is_uniform(self, name: str) -> bool:
        return name == "AL" or bool(_CONSTANT.fullmatch(name))

    def width_of(self, name: str) -> int:
        return 1 if name == _KILLED else super().width_of(name)

    def example_text(self, variant: Variant) -> str:
        """An instruction that fills several slots needs all of them."""
        options = next((found.options for found in self.definitions_of(variant)), None) or {}
        sources = variant.signature.count(",")
        slots = {"all": CHANNELS, "double": CHANNELS, "pair": "xy", "": ""}[options.get("slots", "")]
        halves = {"all": slots, "double": "yyyx", "pair": "yx", "": ""}[options.get("slots", "")]
        return "\n".join(
            f"{slot}: {variant.mnemonic} R0.{slot}" + "".join(f", R{1 + number}.{half}" for number in range(sources))
            for slot, half in zip(slots, halves, strict=True)
        )

    def has_ended(self, instruction: Instruction, registers: Registers) -> bool:
        return instruction.mnemonic in ("RETURN", "END_PROGRAM")

    def bundles(self, code: Iterable[Instruction]) -> Iterator[Sequence[Instruction]]:
        """In a program, each clause runs after every instruction that starts it."""
        lines = sorted((line for line in code if isinstance(line, Line)), key=lambda line: line.address)
        clauses: dict[int, list[Line]] = {}  # by ADDR
        for line in lines:
            if line.parent:
                clauses.setdefault(_values_of(line.parent)["ADDR"], []).append(line)
        for line in (line for line in lines if not line.parent):
            yield from _groups([line])
            if line.mnemonic == "ALU":
                fields = _values_of(line)
                if sum(len(found.data) for found in clauses.get(fields["ADDR"], ())) != 8 * (fields["COUNT"] + 1):
                    raise UserError(f"the clause that {line.text} starts is not all here")
                yield from _groups(clauses[fields["ADDR"]])
            if line.kind == CF and has_end_bit(line.word):
                return

    def bind(self, instruction: Instruction, registers: Registers) -> Iterable[Call]:
        assert instruction.variant
        if not (definitions := self.definitions_of(instruction.variant)):
            reason = "what it does is not known" if instruction.variant.kind == ALU else "it is no ALU instruction"
            raise CannotRunError(f"{reason}: a run has no memory, textures or stack")
        scope, fields, options = _Scope(registers), _values_of(instruction), definitions[0].options or {}
        lanes = registers.lanes_where(_MASK)
        if (needed := _PREDICATE_NEEDED.get(fields.get("PRED_SEL", 0))) is not None:
            lanes = [lane for lane in lanes if registers.read("PRED", lane) == needed]
        if "RW_GPR" in fields:
            return [Call(definitions[0], scope, _export_names(instruction, scope, fields), lanes)]
        names = _alu_names(instruction, scope, fields, options.get("slots", "")) if "DST_ELEM" in fields else {}
        return [Call(definitions[0], scope, names, lanes)]


def _groups(lines: Iterable[Line]) -> Iterator[Sequence[Line]]:
    """Literals are left out. Any other line stands alone."""
    for line in lines:
        if line.group and line is line.group[0]:
            yield line.group
        elif not line.group and not line.place.bundle:
            yield [line]


def _alu_names(line: Instruction, scope: Scope, fields: Mapping[str, int], slots: str) -> dict[str, Any]:
    assert isinstance(line, Line)
    slot, by_slot = fields["DST_ELEM"], {member.place.slot: member for member in line.group}
    letters = {"all": CHANNELS, "pair": "wz" if slot > 1 else "yx", "double": "wx", "": line.place.slot}[slots]
    if any(letter not in by_slot or by_slot[letter].mnemonic != line.mnemonic for letter in letters):
        raise CannotRunError(f"it needs the same instruction in the slots {', '.join(sorted(letters))}")
    members = [by_slot[letter] for letter in letters]
    storages = {f"S{number}": _Source(scope, members, f"SRC{number}") for number in range(3)} | {
        "D": _Destination(scope, line),
        "PRED": _Predicate(scope, fields),
        "AR": Dwords(scope, [f"AR.{CHANNELS[slot]}"]),
        _KILLED: Dwords(scope, [_KILLED]),
    }
    return {name: Operand(storage) for name, storage in storages.items()} | {"slot": slot}


def _export_names(line: Instruction, scope: Scope, fields: Mapping[str, int]) -> dict[str, Any]:
    """Its channels are written as if they were registers: `PIX0.x`."""
    if fields["RW_REL"]:
        raise CannotRunError("its register depends on the loop counter")
    kind = ("PIX", "POS", "PARAM")[fields["TYPE"]]
    first = fields["ARRAY_BASE"] - 60 * (kind == "POS")
    moves = {
        f"{kind}{first + burst}.{letter}": _EXPORT_CONSTANTS.get(
            select, f"R{fields['RW_GPR'] + burst}.{CHANNELS[select % 4]}"
        )
        for burst in range(fields["BURST_COUNT"] + 1)
        for letter in CHANNELS
        if (select := fields[f"SEL_{letter.upper()}"]) != _MASKED
    }
    source, destination = _Swizzled(scope, list(moves.values())), Dwords(scope, list(moves))
    return {"S0": Operand(source), "D": Operand(destination), "count": len(moves)}
