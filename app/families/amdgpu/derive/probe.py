"""Works out one opcode's operands, types and modifiers by changing a legal word and watching LLVM's text."""

import re
from collections import defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from ....isa.fields import Field, Role
from ....isa.types.base import Context
from ..types.codes import ABSENT, FIRST_VGPR, OperandCodes
from .layout import Layout, Text
from .llvm import Asking
from .operands import Slot, TypeSpec
from .recipes import BITWISE_FIELDS, IMMEDIATE_TYPES, Seed

_ONE, _ONE_HALF = 129, 240
_AN_SGPR, _A_VGPR = 64, FIRST_VGPR + 128
_NAMED_SAMPLES = {
    "m0": "m0",
    "null": "null",
    "exec": "exec",
    "aperture": "src_shared_base",
    "state": "src_scc",
    "lds_direct": "src_lds_direct",
}
_IMMEDIATE_SAMPLES = (0, 1, 2, 0x41, 0x122, 0xF801)
_ALWAYS_MODIFIERS = ("TH", "LANE_SEL", "FI")  # TH is probed apart
_LIST = re.compile(r"(\w+):\[([01,]+)\]")
_NUMBER = re.compile(r"(\w+):(\d+)")
_HINT = re.compile(r"th:TH_([A-Z]+)_")
_MENTION = re.compile(r"[{,](\w+)")


@dataclass
class Findings:
    layout: Layout
    word: int  # a legal example
    text: Text = field(default_factory=lambda: Text("", [], []))
    slots: list[Slot] = field(default_factory=list)
    immediates: dict[str, str] = field(default_factory=dict)  # the type of each operand that is no register
    unused: list[str] = field(default_factory=list)
    fixed: list[str] = field(default_factory=list)
    zero_bits: list[str] = field(default_factory=list)
    # For each modifier that spells single bits: by place in its list or number, the bit and its default.
    lists: dict[str, dict[int, tuple[str, int]]] = field(default_factory=lambda: defaultdict(dict))
    list_lengths: dict[str, int] = field(default_factory=dict)
    # By placeholder, types that belong to no one field: the name, and the definition unless it is a written one.
    types: dict[str, tuple[str, TypeSpec | None]] = field(default_factory=dict)
    tables: dict[str, TypeSpec] = field(default_factory=dict)  # the types that `legal` names
    legal: list[str] = field(default_factory=list)
    lows_are_bare: bool = False  # a word with no high half prints its low halves with no `.l`
    checks: list[str] = field(default_factory=list)
    facts: dict[str, Any] = field(default_factory=dict)

    def is_spelled_by_format(self, slot: Slot) -> bool:
        """Its format says how it prints, and leaves at most the size open."""
        given = self.layout.spec.get("types", {}).get(slot.name.lower())
        return slot.name in self.layout.pieces or given is None or given.endswith("_x1")

    def allow(self, names: str, values: Collection[int]) -> None:
        """Notes that the joined fields may hold only these values, unless those are all."""
        width = sum(self.layout.fields[name].bits.width for name in names.split(","))
        others = [value for value in range(1 << width) if value not in values]
        if others:
            word, listed = ("only", values) if len(values) <= len(others) else ("not", others)
            name = "_".join([*names.lower().split(","), word, *map(str, sorted(listed))])
            self.tables[name] = {"allow": " ".join(f"{value:0{width}b}" for value in sorted(values))}
            self.legal.append(f"{names}:{name}")


def probe(layout: Layout, opcode: int, seeds: Sequence[Seed]) -> Asking[Findings | None]:
    """None if LLVM assembles no word of this opcode."""
    starts = [layout.start(opcode, seed) for seed in seeds]
    texts = yield from layout.read(starts)
    word, text = next(pair for pair in zip(starts, texts, strict=True) if pair[1].name)
    found = Findings(layout, word, text)
    if "syntax" in layout.spec:
        return found
    yield from find_operands(found)
    if not (yield from _build_example(found)):
        return None
    yield from examine(found)
    return found


def examine(found: Findings, besides: Container[str] = ()) -> Asking[None]:
    """From a legal example and its operands' places, all the rest. The modifier fields `besides` are left alone."""
    yield from _find_modifiers(found, besides)
    if "TH" in found.layout.fields:
        yield from _find_hint(found)
    for slot in found.slots:
        if not found.is_spelled_by_format(slot):
            yield from _find_classes(found, slot) if slot.file else _find_immediate(found, slot)
    yield from _find_constraints(found)


def _own_fields(layout: Layout, *roles: Role) -> list[Field]:
    return [f for f in layout.fields.values() if f.role in roles and f.bits.mask.bit_length() <= 8 * layout.size]


def find_operands(found: Findings) -> Asking[None]:
    layout = found.layout
    fields = _own_fields(layout, Role.OPERAND)
    # A nine-bit source is tried as a VGPR and then as an SGPR; LLVM marks the wrong file with a comment.
    tries = [(f, value) for f in fields for value in (FIRST_VGPR + 8, 8, 2, 1) if not value >> f.bits.width]
    texts = yield from layout.read([f.bits.replace(found.word, value) for f, value in tries])
    slots: dict[str, Slot] = {}
    for (source, value), text in zip(tries, texts, strict=True):
        pairs = enumerate(zip(found.text.operands, text.operands, strict=False))
        places = [place for place, (before, after) in pairs if before != after]
        if places and source.name not in slots and not re.search(r"/\*|invalid", text.operands[places[-1]]):
            slots[source.name] = Slot(source, places[-1])
            slots[source.name].measure(text.operands[places[-1]], value)
    in_pieces = {name for slot in slots for name in _MENTION.findall(layout.pieces.get(slot, "")) if name != slot}
    found.slots = sorted((slot for slot in slots.values() if slot.name not in in_pieces), key=lambda slot: slot.place)
    for source in fields:
        if source.name not in slots and source.name not in in_pieces:
            (changed,) = yield from layout.read([source.bits.replace(found.word, 8)])
            (found.unused if changed.name else found.fixed).append(source.name)
            found.word = source.bits.replace(found.word, 0 if changed.name else source.default)


def _build_example(found: Findings) -> Asking[bool]:
    """Gives each operand registers of its own, and takes all that is not printed from LLVM's assembler."""
    layout = found.layout
    (trial,) = yield from layout.try_out([_with_own_registers(found)])
    if trial.overloads_bus:
        (trial,) = yield from layout.try_out([layout.put(trial.word, {found.slots[-1].name: _ONE})])
    elif "invalid operand" in str(trial.assembled):  # a lane mask decodes as VGPRs, though it cannot be
        found.slots[-1].file = "s"
        (trial,) = yield from layout.try_out([_with_own_registers(found)])
    plain = trial.text._replace(modifiers=[text for text in trial.text.modifiers if not _LIST.match(text)])
    (assembled,) = yield from layout.assemble([plain if layout.name.startswith("VOP3") else trial.text])
    if isinstance(assembled, str) or (assembled ^ found.word) & layout.opcode_mask:  # LLVM ignores some opcode bits
        return False
    found.word = assembled
    (found.text,) = yield from layout.read([assembled])
    return True


def _with_own_registers(found: Findings) -> int:
    word, free = found.word, dict.fromkeys("vsa", 0)
    for slot in found.slots:
        value = 0
        if slot.file:
            may_widen = slot.file == "v" and slot.name.endswith("ADDR")
            alignment = max(slot.step, min(slot.dwords + may_widen, 4 if slot.file == "s" else 2))
            number = free[slot.file] + -free[slot.file] % alignment
            free[slot.file] = number + slot.dwords
            value = slot.value_for(number + FIRST_VGPR * (slot.file != "s")) or 0
        word = slot.source.bits.replace(word, value)
    return word


def _find_modifiers(found: Findings, besides: Container[str]) -> Asking[None]:
    layout = found.layout
    for source in _own_fields(layout, Role.MODIFIER, Role.UNUSED):
        if source.name in besides or source.name.startswith(_ALWAYS_MODIFIERS):
            continue
        width = source.bits.width
        bitwise = source.name in BITWISE_FIELDS or width == 1
        # These changes of a whole field avoid an SDWA select of 7, on which LLVM crashes.
        changes = [1 << bit for bit in range(width)] if bitwise else [2, 3, 12 % (1 << width) or 1]
        trials = yield from layout.try_out([found.word ^ source.bits.deposit(change) for change in changes])
        shown = [trial.overloads_bus or trial.keeps(source.bits.mask) for trial in trials]
        ignored = [trial.text == found.text for trial in trials]
        if not any(shown) and found.slots and found.slots[0].condition:
            # LLVM may know a bit only on the form of an atomic that returns nothing.
            without_result = trials[0].word ^ layout.fields[found.slots[0].condition.partition("=")[0]].bits.mask
            (trial,) = yield from layout.try_out([without_result])
            if trial.keeps(source.bits.mask):
                continue
        if source.role is Role.UNUSED:
            found.fixed += [source.name] * (not any(trial.text.name for trial in trials))
            continue
        if not any(shown):
            (found.unused if any(ignored) else found.fixed).append(source.name)
        if not bitwise or not (any(shown) or any(ignored)):
            continue
        for bit, trial in enumerate(trials):
            pick = source.name if width == 1 else f"{source.name}.{bit}"
            if shown[bit]:
                _place_bit(found, pick, source.bits.extract(found.word) >> bit & 1, trial.text)
            elif not ignored[bit]:
                found.zero_bits.append(pick)


def _place_bit(found: Findings, pick: str, value: int, text: Text) -> None:
    """Notes what flipping one bit does to the operands or to a list such as `op_sel:[0,1]`."""
    if len(text.operands) < len(found.text.operands):
        found.slots[0].condition = f"{pick}={value}"
        return
    for slot in found.slots:
        before, after = found.text.operands[slot.place], text.operands[slot.place]
        if before != after and not found.is_spelled_by_format(slot):
            flag = {"-": "neg", "|": "abs", "a": "acc", "s": "scalar", "v": "high"}[after[0]]
            slot.flags["sext" if after.startswith("sext") else flag] = pick
    for modifier in set(text.modifiers) - set(found.text.modifiers):
        if listed := _LIST.fullmatch(modifier):
            digits = listed[2].split(",")
            found.lists[listed[1]][digits.index(str(1 - value))] = pick, value
            found.list_lengths[listed[1]] = len(digits)
        elif pick.startswith("OPSEL") and (numbered := _NUMBER.fullmatch(modifier)):
            found.lists[numbered[1]][int(numbered[2]).bit_length() - 1] = pick, value


def _find_hint(found: Findings) -> Asking[None]:
    """TH is named by the kind of access, and its lowest bit makes an atomic return a value."""
    layout = found.layout
    values = range(1 << layout.fields["TH"].bits.width)
    trials = yield from layout.try_out([layout.put(found.word, {"TH": value}) for value in values])
    kinds = [hint[1].lower() for trial in trials[1:] for hint in map(_HINT.match, trial.text.modifiers) if hint]
    if not kinds:
        (found.unused if trials[1].text.name else found.fixed).append("TH")
        return
    found.types["th"] = f"th_{kinds[0]}", None
    if not trials[0].round_trips:
        found.allow("TH", values[1::2])
    elif len(trials[0].text.operands) < len(found.text.operands):
        found.slots[0].condition = layout.pieces["returning"]
    else:
        found.word, found.text = trials[0].word, trials[0].text


def _with_code(found: Findings, slot: Slot, code: int) -> int | None:
    if code < FIRST_VGPR and "scalar" in slot.flags:
        return found.layout.put(found.word, {slot.name: code, slot.flags["scalar"]: 1})
    value = slot.value_for(code)
    return None if value is None else found.layout.put(found.word, {slot.name: value})


def _class_samples(codes: OperandCodes) -> dict[str, int]:
    """A code of each operand class that the target has."""
    named = {name: code for name, member in _NAMED_SAMPLES.items() if (code := codes.code_of(member)) != ABSENT}
    return {"sgpr": _AN_SGPR, "constant": _ONE, "vgpr": _A_VGPR, **named}


def _find_classes(found: Findings, slot: Slot) -> Asking[None]:
    layout = found.layout
    samples = _class_samples(layout.codes)
    words = {name: word for name, code in samples.items() if (word := _with_code(found, slot, code)) is not None}
    trials = dict(zip(words, (yield from layout.try_out(list(words.values()))), strict=True))
    slot.accepts = {name for name, trial in trials.items() if trial.is_accepted} - {"lds_direct"}
    if slot.file == "a":
        slot.accepts = {"agpr"}
    # Where lds_direct may stand is a constraint of its own, so here it is enough that it decodes.
    if (
        slot.source.bits.width == 9
        and "lds_direct" in trials
        and "src_lds_direct" in trials["lds_direct"].text.operands
    ):
        slot.accepts.add("lds_direct")
    if "constant" not in slot.accepts:
        return
    if "LITERAL" in layout.fields:
        word = layout.put(found.word, {slot.name: layout.codes.literal, "LITERAL": 0x1234})
        (trial,) = yield from layout.try_out([word], size=layout.longest)
        slot.accepts |= {"literal"} if trial.is_accepted else set()
    yield from _find_number_kind(found, slot)


def _find_number_kind(found: Findings, slot: Slot) -> Asking[None]:
    """By which spellings of a number become an inline constant."""
    spellings = (
        "0x3fe0000000000000",
        "0x3fe00000",
        "0x3800",
        "0x38003800",
        "0x3f00",
        "0xffff",
        "0x3f000000",
        "neg(0.5)",
    )
    answers = yield from found.layout.assemble([found.text.with_operand(slot.place, text) for text in spellings])
    literal = found.layout.codes.literal
    codes = [found.layout.get(word, slot.name) if isinstance(word, int) else literal for word in answers]
    double, high_half, half, both, brain, all_ones, single, negated = (code != literal for code in codes)
    if half:
        slot.number = "f16" if all_ones else "pk_f16"
    elif both:
        slot.number = "both_f16"
    elif brain:
        slot.number = "bf16" if all_ones else "pk_bf16"
    elif single:
        slot.number = "f32" if negated else "b32"
    elif double:
        slot.number = "f64" if high_half else "b64"
    else:
        (text,) = yield from found.layout.read([_with_code(found, slot, _ONE_HALF) or 0])
        slot.number = "exponent16" if text.operands[slot.place] == "0.5" else "b16"


def _find_immediate(found: Findings, slot: Slot) -> Asking[None]:
    bits = slot.source.bits
    values = [value for value in _IMMEDIATE_SAMPLES if not value >> bits.width]
    trials = yield from found.layout.try_out([bits.replace(found.word, value) for value in values])
    texts: Mapping[int, str] = {
        value: trial.text.operands[slot.place] for value, trial in zip(values, trials, strict=True) if trial.round_trips
    }
    for name in filter(found.layout.type_names.__contains__, IMMEDIATE_TYPES):
        candidate = found.layout.find_type(name, bits.width)
        if all(candidate.format(value, Context()) == text for value, text in texts.items()):
            found.immediates[slot.name] = name
            return
    raise ValueError(f"no type prints {slot.name} of {found.text.name} as {texts}")


def _find_constraints(found: Findings) -> Asking[None]:
    """Rules between operands, which LLVM names when it refuses a word that breaks them."""
    layout = found.layout
    slots = {slot.name: slot for slot in found.slots if slot.file}
    if layout.name == "DS" and "ADDR" in slots:
        (trial,) = yield from layout.try_out([layout.put(found.word, {"ADDR": 1})])
        found.checks += ["even_address"] * ("even aligned" in str(trial.assembled))
    if {"LDS", "TFE"} <= {source.name for source in _own_fields(layout, Role.MODIFIER)} - set(found.fixed):
        (text,) = yield from layout.read([layout.put(found.word, {"LDS": 1, "TFE": 1})])
        found.legal += ["LDS,TFE:not_both"] * (not text.name)
    if "ACC" in layout.fields and found.slots and found.slots[0].condition.startswith("SC0"):
        yield from _find_gaps_in_llvm(found)
    if "constant_bus" not in layout.spec.get("checks", ()):
        return
    scalars = [slot for name, slot in slots.items() if "SRC" in name and "sgpr" in slot.accepts]
    if scalars and "LITERAL" not in {slot.name for slot in found.slots} and all(s.file != "s" for s in scalars):
        codes = (_AN_SGPR, layout.codes.m0)
        sgpr, m0 = yield from layout.try_out([_with_code(found, scalars[0], code) or 0 for code in codes])
        if sgpr.overloads_bus:
            found.facts["also reads"] = "m0" if m0.round_trips else "vcc"
        elif len(scalars) > 1 and "constant bus" in layout.spec.get("facts", {}):
            yield from _find_wider_bus(found, scalars)
    if len(scalars) == 2 and all(slot.file == "s" for slot in scalars):
        (trial,) = yield from layout.try_out([layout.put(found.word, {"SRC1": layout.codes.m0})])
        found.checks += ["free_m0"] * trial.round_trips
    for name, offset, refusal, check in (
        ("SRC0", 0, "different than all sources", "separate_destination"),
        ("SRC2", 2, "partially overlap", "whole_accumulator"),
    ):
        if name in slots and "VDST" in slots and (word := _with_code(found, slots[name], FIRST_VGPR + offset)):
            (trial,) = yield from layout.try_out([word])
            found.checks += [check] * (refusal in str(trial.assembled))


def _find_wider_bus(found: Findings, sources: Sequence[Slot]) -> Asking[None]:
    """Where the format allows two scalars, an opcode may allow one, or take one for its carry or condition."""
    word = _with_code(replace(found, word=_with_code(found, sources[0], _AN_SGPR) or 0), sources[1], _AN_SGPR + 8)
    (trial,) = yield from found.layout.try_out([word or 0])
    if trial.overloads_bus:
        reads_vcc = len(sources) > 2 or found.text.operands[-1].startswith("vcc")
        found.facts |= {"also reads": "vcc"} if reads_vcc else {"constant bus": "1"}


def _find_gaps_in_llvm(found: Findings) -> Asking[None]:
    """On gfx942 it lacks some float atomics that return into accumulation registers."""
    settings = ({"SC0": 1, "ACC": 1}, {"SC0": 1, "ACC": 1, "SC1": 1})
    trials = yield from found.layout.try_out([found.layout.put(found.word, setting) for setting in settings])
    if lacking := next((setting for setting, t in zip(settings, trials, strict=True) if not t.round_trips), None):
        found.checks.append("unconfirmed_when")
        found.facts["unconfirmed when"] = "&".join(f"{name}={value}" for name, value in lacking.items())
