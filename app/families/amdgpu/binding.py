"""Turns the fields of one word into the operands of its definition."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any

from ...codec.instruction import Instruction
from ...isa.fields import Role
from ...isa.model import Variant
from ...isa.template import Value
from ...semantics.definitions import Definition
from ...semantics.library import scope_functions
from ...semantics.machine import Call, Machine
from ...semantics.operands import CannotRunError, Constant, Dwords, Operand, Storage
from ...semantics.registers import Registers
from . import storages
from .mode_register import INDEXES_VGPRS, MODE, SKIPS_VECTORS, ModeScope
from .types import numbers, operands
from .types.codes import FIRST_VGPR

_RESULT_FIELDS = ("VDST", "VDSTX", "VDSTY", "SDST")
_MODIFIERS = ("CLAMP", "OMOD", "OPSEL", "NEG", "ABS", "NEG_HI")  # 0 where a format lacks them
_WHOLE_DWORD, _DESTINATION = 6, 3  # SDWA's select; the place of the destination in OPSEL and in M0's index mode
_LATEST = ("gfx11", "gfx12")
_DOT_CLAMP = "The manual says that dot products ignore clamp, and LLVM offers it. Here only integers saturate."
_WAVE_REGISTERS = {"EXEC": "exec", "SCC": "scc", "M0": "m0"}


def is_printed(variant: Variant, name: str) -> bool:
    return name in variant.by_name and variant.by_name[name].role not in (Role.UNUSED, Role.FIXED)


@cache
def modifiers_of(variant: Variant, definition: Definition) -> list[str]:
    """The shared definitions that apply, in their order."""
    fields, is_packed = variant.by_name, "packed" in (definition.options or {})
    has_signs = any(is_printed(variant, name) for name in ("NEG", "SRC0_NEG", "SRC1_NEG"))
    has_result = is_printed(variant, "OMOD") or is_printed(variant, "CLAMP")
    applies = {
        "dpp16": "DPP_CTRL" in fields,
        "dpp8": "LANE_SEL0" in fields,
        "sdwa": "SRC0_SEL" in fields,
        "packed": is_packed and "NEG_HI" in fields,
        "signs": has_signs and not is_packed and "NEG_HI" not in fields,
        "result": has_result and _stores_a_float(definition),
    }
    return [name for name, holds in applies.items() if holds]


def _stores_a_float(definition: Definition) -> bool:
    return any(f".{name} = " in definition.code for name in ("f16", "f32", "f64", "bf16"))


class Binding:
    """One operation: an instruction, or one of a dual pair. `values` are its printed operands, in order."""

    def __init__(
        self,
        machine: Machine,
        instruction: Instruction,
        definition: Definition,
        values: Iterable[Value],
        registers: Registers,
    ) -> None:
        assert instruction.variant
        self._machine, self._instruction, self._definition = machine, instruction, definition
        self._variant, self._options = instruction.variant, definition.options or {}
        self._is_gfx9, self._is_scalar = machine.target.generation == "gfx9", self._variant.format.startswith("SOP")
        self._used = machine.definitions.names_in(definition)
        self._scope = ModeScope(machine.target, registers, self._options, "f32" in self._variant.mnemonic)
        self._fields = _fields_of(self._variant, instruction.word)
        values = [value for value in values if isinstance(value.type, (operands.Operand, numbers.Literal))]
        self._results = [value for value in values if value.fields[0].name in _RESULT_FIELDS]
        self._sources = [value for value in values if value not in self._results]
        self._wave = {name: Operand(Dwords(self._scope, machine.files[file])) for name, file in _WAVE_REGISTERS.items()}
        self._wave["MODE"] = Operand(Dwords(self._scope, [MODE]))
        self._rules: dict[str, Any] = {}
        for name in modifiers_of(self._variant, definition):
            self._rules |= self._functions_of(name)

    def call(self) -> Call:
        self._account_for_modifiers()
        lanes = self._lanes()
        bound: dict[str, Callable[[], Storage]] = {"D": self._destination, "MASK_IN": self._mask_in}
        bound |= {f"S{number}": partial(self._source, number) for number in range(len(self._sources))}
        if not self._is_skipped:
            bound |= {"MASK_OUT": self._mask_out, "NEW_EXEC": lambda: self._cleared(self._wave_mask("exec"))}
        names = {name: Operand(make()) for name, make in bound.items() if name in self._used}
        names |= {name: operand for name, operand in self._wave.items() if name in self._used}
        plain = {"PC": self._instruction.address, "rounding": self._scope.rounding}
        return Call(self._definition, self._scope, self._fields | plain | names, lanes)

    def _functions_of(self, name: str) -> dict[str, Any]:
        definitions, scope = self._machine.definitions, self._scope
        definition = definitions.find(self._machine.target, name)
        assert definition
        mode = {"IEEE": scope.is_ieee, "DX10_CLAMP": scope.clamps_nan}
        namespace = definitions.namespace(definition, scope_functions(scope) | self._fields | self._wave | mode)
        exec(definition.compiled, namespace)
        return namespace

    def _account_for_modifiers(self) -> None:
        fields, variant = self._fields, self._variant
        if fields.get("GDS"):
            raise CannotRunError("it uses the global data share, and a run has no memory")
        if "NEG_HI" in variant.by_name and "packed" not in self._options:
            for name in {"NEG", "NEG_HI", "OPSEL"} - self._used:
                if fields[name] and is_printed(variant, name):
                    raise CannotRunError(f"the manuals give {name} no meaning for this instruction")
        if "pick" not in self._rules and "packed" in self._options and self._has_signs:
            self._scope.caveats["NEG is taken to negate the low half, and ABS the high one."] = None
        if fields["CLAMP"] and variant.mnemonic.startswith("v_dot") and self._machine.target.generation in _LATEST:
            self._scope.caveats[_DOT_CLAMP] = None
            self._rules.pop("finished", None)
        if fields["OPSEL"] and not is_printed(variant, "OPSEL") and self._picks_halves:
            self._scope.caveats["OPSEL is not in the text, and is taken to pick halves as it does elsewhere."] = None

    @property
    def _has_signs(self) -> bool:
        return bool(self._fields["NEG"] or self._fields["ABS"])

    @property
    def _picks_halves(self) -> bool:
        return "OPSEL" not in self._used and not self._variant.format.startswith("VOP3P")

    @property
    def _is_skipped(self) -> bool:
        return self._is_gfx9 and not self._is_scalar and bool(self._scope.mode & SKIPS_VECTORS)

    def _lanes(self) -> Sequence[int]:
        """The option `lanes` is "all" or "once" where EXEC does not count. A scalar result is made once too."""
        count, choice = self._machine.lanes, self._options.get("lanes")
        if self._is_skipped:
            return []
        if choice == "all":
            return range(count)
        if choice == "once" or self._is_scalar or ("D" in self._used and self._split(self._results[0])[0] < FIRST_VGPR):
            return [0]
        mask = self._wave_mask("exec").get(0, 0, count)
        return [lane for lane in range(count) if mask >> lane & 1 and self._rules.get("writes", _always)(lane)]

    def _source(self, number: int) -> Storage:
        fields, rules, value = self._fields, self._rules, self._sources[number]
        storage = self._located(value, number)
        if number == 0 and "source_lane" in rules:
            storage = storages.Moved(storage, list(map(rules["source_lane"], range(self._machine.lanes))))
        if "piece" in rules and (select := fields.get(f"SRC{number}_SEL", _WHOLE_DWORD)) != _WHOLE_DWORD:
            storage = storages.Selected(storage, rules["piece"](select), bool(fields[f"SRC{number}_SEXT"]))
        if self._is_high(value, number):
            storage = storages.HighHalf(storage)
        negated, absolute = fields["NEG"] >> number & 1, fields["ABS"] >> number & 1
        if size := self._options.get("packed"):
            picks = [rules["pick"](number, h) for h in (0, 1)] if "pick" in rules else [(0, negated), (1, absolute)]
            return storages.Packed(storage, size, picks)
        if "with_signs" in rules and (negated or absolute):
            return storages.Signed(storage, partial(rules["with_signs"], number))
        return storage

    def _destination(self) -> Storage:
        value, rules = self._results[0], self._rules
        storage = self._located(value, _DESTINATION)
        if is_printed(self._variant, "DST_SEL") and self._fields["DST_SEL"] != _WHOLE_DWORD:
            storage = storages.Placed(storage, rules["placed"])
        elif self._is_high(value, _DESTINATION):
            storage = storages.HighHalf(storage)
        elif self._clears_high_half(value):
            storage = storages.ZeroExtended(storage)
        if "finished" in rules and (self._fields["OMOD"] or self._fields["CLAMP"]):
            return storages.Finished(storage, rules["finished"])
        return storage

    def _clears_high_half(self, value: Value) -> bool:
        """RDNA's VGPRs keep it, and on GFX9 those of the instructions that have op_sel."""
        is_old = self._is_gfx9 and not is_printed(self._variant, "OPSEL")
        return is_old or "piece" in self._rules or self._split(value)[0] < FIRST_VGPR

    def _is_high(self, value: Value, place: int) -> bool:
        is_named_high = isinstance(value.type, operands.Operand) and self._split(value)[1].high
        return is_named_high or (self._picks_halves and bool(self._fields["OPSEL"] >> place & 1))

    def _mask_in(self) -> Storage:
        """A third source that the definition does not read as a number, or else VCC."""
        is_named = len(self._sources) == 3 and "S2" not in self._used
        return storages.LaneMask(self._located(self._sources[2], 2) if is_named else self._wave_mask("vcc"))

    def _mask_out(self) -> Storage:
        named = self._results["D" in self._used :]
        return self._cleared(self._located(named[0], _DESTINATION) if named else self._wave_mask("vcc"))

    def _cleared(self, mask: Storage) -> Storage:
        """Lanes that take no part leave 0."""
        mask.put(0, 0, self._machine.lanes, 0)
        return storages.LaneMask(mask)

    def _wave_mask(self, name: str) -> Storage:
        return Dwords(self._scope, self._machine.files[name])

    def _split(self, value: Value) -> tuple[int, operands.Form]:
        assert isinstance(value.type, operands.Operand)
        return value.type.split(value.bits.extract(self._instruction.word))

    def _located(self, value: Value, place: int) -> Storage:
        """The registers or the constant, before any modifier. With the option `relative`, registers run to their
        file's end."""
        scope, bits = self._scope, value.bits.extract(self._instruction.word)
        if isinstance(value.type, numbers.Literal):
            kind, dword = value.type.kind, value.type.dword(bits)
            return storages.Literal(scope, dword << 32 if kind.is_float and kind.bits == 64 else dword)
        assert isinstance(value.type, operands.Operand)
        code, form = value.type.split(bits)
        if code in numbers.INLINE_INTEGERS or code in numbers.INLINE_FLOATS:
            return self._inline(value.type.kind, code, place, form.dwords)
        if code == value.type.codes.null:  # SCC is still written, although the manuals say that nothing happens
            return Constant(scope, 0)
        if (name := value.type.codes.names[1].get(code, "")).startswith("src_"):
            return Constant(scope, self._state(name))
        file, first, count = value.type.registers(bits, self._instruction.context)[0]
        if file == "v" and self._is_gfx9 and scope.mode & INDEXES_VGPRS and self._variant.format.startswith("VOP"):
            m0 = scope.registers.read("m0")
            first += (m0 & 0xFF) * (m0 >> 12 + place & 1)
        if not (
            names := self._machine.files[file][first : None if "relative" in self._options else first + (count or 1)]
        ):
            raise CannotRunError("M0 takes an index past the last register")
        return Dwords(scope, names)

    def _inline(self, kind: numbers.NumberKind, code: int, place: int, dwords: int) -> Storage:
        """An integer is sign-extended, and a float has the operand's format. LLVM's types tell that, except for
        scalar halves and for the sources whose size OPSEL_HI chooses."""
        if self._is_scalar and self._variant.mnemonic.endswith("_f16"):
            kind = numbers.NUMBER_KINDS["f16"]
        elif "_mix" in self._variant.mnemonic and not self._fields["OPSEL_HI"] >> place & 1:
            kind = numbers.NUMBER_KINDS["f32"]
        pattern = numbers.INLINE_INTEGERS.get(code)
        constant = Constant(self._scope, kind.pattern(numbers.INLINE_FLOATS[code]) or 0 if pattern is None else pattern)
        is_repeated = dwords > 2 or kind.fills_both_halves or self._options.get("repeats_constants")
        return storages.Repeated(constant) if is_repeated else constant

    def _state(self, name: str) -> int:
        if name == "src_scc":
            return self._scope.registers.read("scc")
        if name in ("src_vccz", "src_execz"):
            return int(not self._wave_mask(name[4:-1]).get(0, 0, self._machine.lanes))
        raise CannotRunError(f"{name} comes from memory or from the hardware's state, which a run does not have")


def _always(lane: int) -> bool:
    return True


def _fields_of(variant: Variant, word: int) -> dict[str, Any]:
    """By AMD's names. What formats split or spell differently is joined: NEG, ABS, OPSEL_HI, OFFSET and LANE_SEL."""
    fields: dict[str, Any] = {field.name: field.bits.extract(word) for field in variant.fields}
    for name in ("NEG", "ABS"):
        fields.setdefault(name, fields.get(f"SRC0_{name}", 0) | fields.get(f"SRC1_{name}", 0) << 1)
    if "OPSEL_HI2" in fields:
        fields["OPSEL_HI"] |= fields["OPSEL_HI2"] << 2
    if "OFFSET1" in fields:
        fields["OFFSET"] = fields["OFFSET1"] << 8 | fields["OFFSET0"]
    if "LANE_SEL0" in fields:
        fields["LANE_SEL"] = [fields[f"LANE_SEL{lane}"] for lane in range(8)]
        fields["FI"] -= 1  # DPP8 has two codes of SRC0 for it, which end in 1 and 2
    return dict.fromkeys((*_MODIFIERS, "FI"), 0) | fields
