"""Runs SASS on a warp of 32 threads. docs/semantics.md says what its definitions can name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from itertools import compress, repeat
from typing import Any

from ...codec.instruction import Instruction
from ...isa.effects import effects_for
from ...isa.lazy import cached_property
from ...isa.types.base import Context
from ...isa.types.basic import Register
from ...semantics.definitions import Definition
from ...semantics.formats import FloatFormat, Real
from ...semantics.machine import Call, Machine
from ...semantics.operands import CannotRunError, Dwords, Operand, Scope, Storage
from ...semantics.registers import Registers, Value
from .faulting import faulting_spellings
from .statement import Argument, Statement, statement_of
from .storages import LANES, storage_of

ACTIVE = "ACTIVE"
_ROUNDINGS = {"RN": "nearest", "RZ": "zero", "RM": "down", "RP": "up", "TRUNC": "zero", "FLOOR": "down", "CEIL": "up"}
# Every definition that mentions one of these names has the choice.
_COMMON_CHOICES = {"test": "F T LT EQ LE GT NE GE NUM NAN LTU EQU LEU GTU NEU GEU MIN MAX", "logic": "AND OR XOR"}
_FORMAT = re.compile(r"(?:([US]?)(\d+)|(B?F\d\d|TF32|E\dM\d|E8))(?:x\d|_V2)?")
_OPERAND_NAME = re.compile(rf"D2?|S\d|P[upqrv]|Ps2?|PR|{ACTIVE}")
_PAIR = re.compile(r"(.+)\.(64|128)|(u?r)\[(\d{1,3}):(\d{1,3})\]")
_CONSTANT = re.compile(r"(?:c\[(0x[0-9a-f]{1,2}|\d\d?)\]|cx\[(ur\d{1,3})\])\[(0x[0-9a-f]{1,4}|\d{1,5})\]")
_DISCARDS = ("RZ", "URZ", "PT", "UPT")
_LANE_REGISTERS = {
    "SR_LANEID": lambda lane: lane,
    "SR_EQMASK": lambda lane: 1 << lane,
    "SR_LTMASK": lambda lane: (1 << lane) - 1,
    "SR_LEMASK": lambda lane: (2 << lane) - 1,
    "SR_GTMASK": lambda lane: (1 << LANES) - (2 << lane),
    "SR_GEMASK": lambda lane: (1 << LANES) - (1 << lane),
}


class _Scope(Scope):
    flushed: Sequence[str] = ()  # the formats that lose their denormals

    def flushes_input(self, kind: FloatFormat) -> bool:
        return kind.name in self.flushed

    flushes_output = flushes_input

    def float_of(self, kind: FloatFormat, pattern: int) -> Real:
        value = super().float_of(kind, pattern)
        if self.flushed and 0 < abs(value) < kind.smallest_normal:
            self.caveats[f"In a conversion, .FTZ is taken to keep the denormals of {kind.name}."] = None
        return value

    def nan_for(self, kind: FloatFormat) -> int:
        """All ones but the sign. Only the unit for doubles passes a NaN on."""
        if kind.name == "e8m0":
            return 0xFF
        if kind.bits < 64 and not any(source.bits == 64 for source, _ in self.nans):
            return kind.sign_bit - (1 << kind.padding)
        self.caveats["The sign and payload of a NaN from or in a double are inferred."] = None
        if not self.nans:
            return kind.sign_bit | (kind.nan or 0)
        source, bits = self.nans[0]
        payload = bits % source.quiet_bit * kind.quiet_bit // source.quiet_bit
        return kind.sign_bit * (bits >= source.sign_bit) | (kind.nan or 0) | payload


class SassMachine(Machine):
    uniform_files = ("UR", "UP")
    bit_files = ("P", "UP", ACTIVE)
    lanes = LANES

    @cached_property
    def files(self) -> dict[str, Sequence[str]]:
        special = self.target.variants_of("S2R")[0].values[-1]
        names = (special.type.format(number, Context()) for number in range(1 << special.bits.width))
        files, uniform = effects_for(self.target).table.files, self.target.shared_scope.find_type("UR", 8)
        assert isinstance(uniform, Register)
        below_zero = files["UR"][: uniform.end_of_run(0)]  # before SM100, URZ is number 63
        return {**files, "UR": below_zero, "SR": [name or "" for name in names], ACTIVE: [ACTIVE]}

    def initial_values(self) -> Mapping[str, Value]:
        return {ACTIVE: 1} | {name: list(map(value, range(LANES))) for name, value in _LANE_REGISTERS.items()}

    def registers_named(self, name: str) -> Sequence[str]:
        """Also constants, and runs: `R4.64`, `R[4:7]`, `c[0][0x210].64`."""
        name, count = "".join(name.lower().split()), 1
        if run := _PAIR.fullmatch(name):
            name, count = (run[1], int(run[2]) // 32) if run[1] else (run[3] + run[4], int(run[5]) - int(run[4]) + 1)
        if found := _CONSTANT.fullmatch(name):
            bank, start = f"c[{_number(found[1]):#x}]" if found[1] else f"cx[{found[2].upper()}]", _number(found[3])
            return [] if start % 4 else [f"{bank}[{start + 4 * place:#x}]" for place in range(count)]
        file, single = self._by_folded_name.get(name, ("", ""))
        if not single or single == "SRZ" or (count != 1 and file in self.bit_files):
            return []
        names = self.files[file][self.files[file].index(single) :][: max(count, 0)]
        return names if len(names) == count else []

    def has_ended(self, instruction: Instruction, registers: Registers) -> bool:
        if instruction.mnemonic not in ("RET", "EXIT", "KILL") or instruction.has_error:
            return False
        statement = statement_of(instruction)
        guarded = self._passing(active := registers.lanes_where(ACTIVE), statement.guard, registers)
        return self._passing(guarded, statement.arguments["Pp"], registers) == active

    def bind(self, instruction: Instruction, registers: Registers) -> Iterable[Call]:
        assert instruction.variant
        if not (definitions := self.definitions_of(instruction.variant)):
            raise CannotRunError("it needs memory, or other state that a lone warp does not have")
        definition, scope, statement = definitions[0], _Scope(registers), statement_of(instruction)
        for message, is_certain in faulting_spellings(self.target, instruction.variant, instruction.word):
            if is_certain:
                raise CannotRunError(message)
            scope.caveats[f"{message}."] = None
        options, mentioned = definition.options or {}, self._mentioned(definition)
        lanes = self._passing(registers.lanes_where(ACTIVE), statement.guard, registers)
        if options.get("inert") or mentioned == {"unknown"}:  # no modifier or operand bears on these
            return [Call(definition, scope, {}, [0])]
        names = _modifiers(statement, mentioned, options, scope) | self._operands(statement, mentioned, options, scope)
        results = [found.place for name, found in statement.arguments.items() if _is_result(name) and found.is_printed]
        is_uniform = bool(results) and all(place.startswith("U") for place in results)
        return [
            Call(
                definition,
                scope,
                names | {"active": lanes, "PC": instruction.address},
                lanes[:1] if is_uniform else lanes,
            )
        ]

    @cache  # noqa: B019
    def _mentioned(self, definition: Definition) -> set[str]:
        return definition.names.union(*(helper.names for helper in self.definitions.helpers_of(definition).values()))

    def _passing(self, lanes: Sequence[int], predicate: Argument, registers: Registers) -> list[int]:
        operand = Operand(storage_of(Scope(registers), predicate, self.files, False))
        if predicate.place in _DISCARDS:  # a constant
            return list(lanes) if operand.get("bit") else []
        return list(compress(lanes, operand.gather("bit", zip(lanes, repeat(0)))))

    def _operands(
        self, statement: Statement, mentioned: set[str], options: Mapping[str, Any], scope: Scope
    ) -> dict[str, Any]:
        """One that this variant lacks drops what is written to it."""
        names: dict[str, Any] = {name: Operand(Storage(scope)) for name in filter(_OPERAND_NAME.fullmatch, mentioned)}
        names |= {ACTIVE: Operand(Dwords(scope, [ACTIVE])), "sources": sum(n[0] == "S" for n in statement.arguments)}
        names |= {name: "" for name in mentioned if name.endswith(("_sign", "_suffix", "_place"))}
        for name, argument in statement.arguments.items():
            if name == "Pv" and argument.place == statement.arguments["Pu"].place:
                continue  # the first wins, which ptxas relies on with VIMNMX
            if _is_result(name) and not argument.is_printed and argument.place not in _DISCARDS:
                raise CannotRunError(f"its bits name {argument.place} as a result, and its text does not")
            for part in ("sign", "suffix", "place"):  # the definition may take these into its own hands
                if f"{name}_{part}" in mentioned:
                    names[f"{name}_{part}"] = getattr(argument, part)
                    argument = argument._replace(**{part: ""}) if part != "place" else argument  # type: ignore[arg-type]
            holds_floats = options.get("float_bits", False) and name[0] == "S"
            if f"{name}_unbarred" in mentioned:
                unbarred = argument._replace(is_absolute=False)
                names[f"{name}_unbarred"] = Operand(storage_of(scope, unbarred, self.files, holds_floats))
            if name in mentioned:
                names[name] = Operand(storage_of(scope, argument, self.files, holds_floats))
            elif options.get("describes"):  # it stops the run itself, once it has said where its registers are
                continue
            elif f"{name}_place" not in mentioned and name != options.get("unused") and not _is_idle(name, argument):
                raise CannotRunError(f"what it does with {argument.place or hex(argument.number)} is not known")
        return names


def _is_result(name: str) -> bool:
    return name.startswith(("D", "Pu", "Pv", "Ps"))


def _is_idle(name: str, argument: Argument) -> bool:
    return not argument.is_printed or (_is_result(name) and argument.place in _DISCARDS)


def _number(text: str) -> int:
    return int(text, 16 if text.startswith("0x") else 10)


def _modifiers(statement: Statement, mentioned: set[str], options: Mapping[str, Any], scope: _Scope) -> dict[str, Any]:
    """Each is the value of the first open choice that lists it, or a flag, or it sets how floats are treated."""
    common = {name: words for name, words in _COMMON_CHOICES.items() if name in mentioned}
    choices = {name: words.split() for name, words in (common | options.get("choices", {})).items()}
    names: dict[str, Any] = {name: False for name in mentioned if name.isupper() and not _OPERAND_NAME.fullmatch(name)}
    for word in statement.modifiers:
        fitting = (name for name, words in choices.items() if any(fnmatchcase(word, pattern) for pattern in words))
        if choice := next((name for name in fitting if name not in names), None):
            names[choice] = _value(choice, word)
        elif word in names:
            names[word] = True
        elif word in _ROUNDINGS:
            scope.rounding = _ROUNDINGS[word]  # type: ignore[assignment]
        elif word != "FTZ" and word not in options.get("spellings", "").split():
            raise CannotRunError(f"what .{word} does here is not known")
    if {"FTZ", "FMZ"} & set(statement.modifiers):
        scope.flushed = options.get("flushes", "f32 f16 bf16").split()
    return {name: _value(name, words[0]) for name, words in choices.items()} | names | {"rounding": scope.rounding}


def _value(choice: str, word: str) -> str:
    """A choice whose name ends in `type` gives a format: `S16x2` is `i16`. A default of `-` is empty."""
    if not choice.endswith("type") or not (found := _FORMAT.fullmatch(word)):
        return "" if word == "-" else word
    return ("i" if found[1] == "S" else "u") + found[2] if found[2] else found[3].lower().replace("e8", "e8m0")
