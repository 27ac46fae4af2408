"""Turns what the prober found into a group's definition."""

from collections.abc import MutableMapping
from typing import Any

from ....isa.types.base import Context
from .operands import REGISTER, Slot, TypeSpec
from .probe import Findings
from .recipes import LIST_ORDER

Types = MutableMapping[str, TypeSpec]


def describe(found: Findings, types: Types) -> dict[str, Any]:
    """Adds to `types` those that it names."""
    layout = found.layout
    if "syntax" in layout.spec:
        return {"format": layout.name}
    unused = list(found.unused)
    syntax = _name(found) + _operands(found, types) + "<*$modifiers>" * bool(layout.pieces["modifiers"])
    if "LITERAL" in layout.fields and "LITERAL" not in syntax:
        unused.append("LITERAL")
    lists = "".join(_list(found, label, types) for label in sorted(found.lists, key=LIST_ORDER.index))
    field_types = {slot.name.lower(): name for slot in found.slots if (name := _field_type(found, slot, types))}
    field_types |= {
        placeholder: name if spec is None else _register(types, name, spec)
        for placeholder, (name, spec) in found.types.items()
        if name != layout.spec["types"].get(placeholder)
    }
    for name, table in found.tables.items():
        _register(types, name, table)
    idle = [name.lower() for name in (*found.unused, *found.fixed)]  # a zero in one of these is no s0 or v0
    spec = {
        "format": layout.name,
        "signature": _signature(found),
        "syntax": syntax,
        "pieces": ({"lists": lists} if lists else {}) | _without_silent_modifiers(found),
        "types": field_types | {name: "hex" for name in idle if name in layout.spec.get("types", {})},
        "unused": [_with_value(found, name) for name in unused],
        "fixed": [_with_value(found, name) for name in found.fixed],
        "legal": found.legal + [",".join(found.zero_bits) + ":zero"] * bool(found.zero_bits),
        "checks": found.checks,
        "facts": found.facts,
        "example": f"{layout.fields['OP'].bits.replace(found.word, 0):0{2 * layout.size}x}",
    }
    return {key: value for key, value in spec.items() if value}


def _without_silent_modifiers(found: Findings) -> dict[str, str]:
    """A fixed modifier prints its text, so those that LLVM keeps quiet about must be taken out."""
    layout = found.layout
    modifiers = layout.pieces["modifiers"]
    for name in found.fixed:
        text = layout.fields[name].type.format(layout.get(found.word, name), Context()) or ""
        if text and text.strip() not in found.text.modifiers:
            modifiers = modifiers.replace(f"{{{name}}}", "")
    return {"modifiers": modifiers} if modifiers != layout.pieces["modifiers"] else {}


def _name(found: Findings) -> str:
    if not (suffix := found.layout.pieces["suffix"]):
        return "{mnemonic}"
    return f"{{mnemonic}}<?{'' if found.text.name.endswith(suffix) else ';'}{suffix}>"


def _operands(found: Findings, types: Types) -> str:
    slots = {slot.place: slot for slot in found.slots}
    template, separator = "", " "
    for place, text in enumerate(found.text.operands):
        slot = slots.get(place)
        spelled = _spelling(found, slot, types) if slot else text
        condition = _condition(found, slot.condition) if slot else "" if found.layout.may_omit_vcc else None
        if slot and found.layout.pieces.get(slot.name, "").startswith("<?, >"):
            template += spelled
        elif condition is None or (slot and not condition):
            template += separator + spelled
        elif place == 0:
            template, separator = f" <{condition}?{spelled}, >", ""
            continue
        else:
            template += f"<?, {spelled}>"
        separator = ", "
    return template


def _condition(found: Findings, condition: str) -> str:
    return "$returning" if condition == found.layout.pieces["returning"] else condition


def _spelling(found: Findings, slot: Slot, types: Types) -> str:
    # Data operands go by their piece even where it is plain, so that a later target can respell them all at once.
    if slot.name in found.layout.pieces:
        return f"${slot.name}"
    codes, spelled = found.layout.codes, f"{{{slot.name}}}"
    if slot.flags:
        spelled = f"{{{slot.joined()}:{_register(types, *slot.type(codes.classes, with_flags=True))}}}"
    if slot.is_half and found.lows_are_bare:
        name, half = slot.type(codes.classes, with_flags=True)
        bare = _register(types, f"{name}_bare", {**half, "plain_low": True})
        spelled = f"<{_no_high_half(found)}?{{{slot.joined()}:{bare}}};{spelled}>"
    if "literal" not in slot.accepts:
        return spelled
    spec = {"kind": "amdgpu.numbers.Literal", "number": slot.number}
    spec |= {"flags": " ".join(slot.wrappers)} if slot.wrappers else {}
    name = _register(types, "_".join(["literal", slot.number, *slot.wrappers]), spec)
    joined = ",".join(["LITERAL", *(slot.flags[flag] for flag in slot.wrappers)])
    return f"<{slot.name}={codes.literal}?{{{joined}:{name}}};{spelled}>"


def _no_high_half(found: Findings) -> str:
    """The condition. Without OPSEL, the upper 128 VGPRs' codes are the high halves."""
    if "OPSEL" in found.layout.fields:
        return "OPSEL=0"
    ends = {slot.name: 1 << slot.source.bits.width for slot in found.slots if slot.is_half}
    return "&".join(f"{name}!={end - 128}..{end - 1}" for name, end in ends.items())


def _field_type(found: Findings, slot: Slot, types: Types) -> str | None:
    """None where the format's own will do."""
    given: str | None = found.layout.spec.get("types", {}).get(slot.name.lower())
    if given and given.endswith("_x1"):
        name: str | None = f"{given.removesuffix('1')}{slot.dwords}"
    elif found.is_spelled_by_format(slot):
        name = given
    else:
        name = found.immediates.get(slot.name) or _register(
            types, *slot.type(found.layout.codes.classes, with_flags=False)
        )
    return None if name == given else name


def _list(found: Findings, label: str, types: Types) -> str:
    places = found.lists[label]
    picks, values = zip(*(places[place] for place in sorted(places, reverse=True)), strict=True)
    if label not in found.list_lengths:  # it is a number, and has a type of its name
        return f"{{{','.join(picks)}:{label}}}"
    name, spec = label, dict[str, Any](kind="amdgpu.modifiers.BitList", label=label)
    if any(values):
        name, spec["omitted"] = f"{name}_ones{len(values)}", (1 << len(values)) - 1
    if gaps := [place for place in range(found.list_lengths[label]) if place not in places]:
        name, spec["gap"] = f"{name}_gap{''.join(map(str, gaps))}", gaps if len(gaps) > 1 else gaps[0]
    return f"{{{','.join(picks)}:{_register(types, name, spec)}}}"


def _signature(found: Findings) -> str:
    names = list(found.text.operands)
    for slot in found.slots:
        run = REGISTER.match(names[slot.place])
        names[slot.place] = slot.name.lower() + (f"[{int(run[4]) - int(run[3]) + 1}]" if run and run[4] else "")
    return ", ".join(names)


def _with_value(found: Findings, name: str) -> str:
    value = found.layout.get(found.word, name)
    return name if value == found.layout.fields[name].default else f"{name}={value}"


def _register(types: Types, name: str, spec: TypeSpec) -> str:
    if types.setdefault(name, spec) != spec:
        raise ValueError(f"the type {name} would be both {types[name]} and {spec}")
    return name
