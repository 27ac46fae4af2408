"""A variant with nothing inherited or abbreviated: what the writer takes, from the prober or from a target's files."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from ....isa.bits import Bits
from ....isa.index import FILE_NAME
from ....isa.loader import Scope
from ....isa.target import Target
from ....isa.vocabulary import FieldLine
from .draft import Draft, DraftField
from .word import BODY, OPCODE

_TYPE_IN_TEMPLATE = re.compile(r"(?<=:)\w+(?=\}|$)")
_VALUE = re.compile(r"\{([\w,]+):(\w+)\}")
_HEAD = re.compile(r"(?<=\{mnemonic\})\S*")
_VARYING = re.compile(r"<.*>|\{[^{}]*\}")
_PLAIN_KEYS = ("signature", "example", "confirmed", "seen", "facts", "presets", "after")


@dataclass(frozen=True)
class FlatVariant:
    key: str
    mnemonic: str
    syntax: str
    legal: list[str]
    fields: dict[str, FieldLine]  # lowest first; less the scheduling fields, and the unused bits that are zero
    types: dict[str, str]  # each type's definition as JSON, by the name that this variant has for it
    plain: dict[str, Any]  # the keys that are written as they are, where they are not empty

    @classmethod
    def of_draft(cls, draft: Draft) -> Self:
        hidden = [DraftField(name, "unused", Bits.of_mask(mask)) for mask, name in draft.unprinted_names.items()]
        lines = [
            FieldLine(own.name, own.role, str(own.bits), own.type, own.bits.extract(draft.default))
            for own in (DraftField("opcode", "opcode", OPCODE), *draft.fields, *hidden)
        ]
        facts = {"barrier": draft.barrier, "unprinted": draft.unprinted_operand}
        spec = {
            **vars(draft),
            "signature": ", ".join(draft.operands),
            "example": f"{draft.example:032x}",
            "facts": {name: fact for name, fact in facts.items() if fact},
        }
        return cls._of_spec(draft.key, spec, lines, draft.types)

    @classmethod
    def read(cls, scope: Scope, key: str) -> Self:
        spec = scope.spelled_out(scope.lone_variants[key])
        scheduling = scope.layout(scope.defaults["format"])[1]
        lines = scope.vocabulary.complete_lines(spec["fields"]).values()
        own = [line._replace(default=line.default or 0) for line in lines if line.name not in scheduling]
        return cls._of_spec(key, spec, own, scope.type_specs)

    @classmethod
    def _of_spec(cls, key: str, spec: dict[str, Any], lines: list[FieldLine], types: dict[str, Any]) -> Self:
        lines = [line._replace(type="") if line.type == "hex" else line for line in lines]
        fields = {line.name: line for line in sorted(lines, key=lambda line: min(Bits.parse(line.bits).positions))}
        used = [line.type for line in lines if line.type]
        used += [name for text in (spec["syntax"], *spec["legal"]) for name in _TYPE_IN_TEMPLATE.findall(text)]
        definitions = {name: json.dumps(types[name]) for name in used}
        plain = {name: spec[name] for name in _PLAIN_KEYS if spec.get(name)}
        if "seen" in plain:
            plain["confirmed"] = True
        return cls(key, spec["mnemonic"], spec["syntax"], spec["legal"], fields, definitions, plain)

    def as_inherited_draft(self) -> Draft:
        """The variant as a target that extends this one starts from it: confirmed by none of that target's code."""
        lines = {line: Bits.parse(line.bits) for line in self.fields.values()}
        default = sum(bits.deposit(line.default or 0) for line, bits in lines.items())
        own = [
            DraftField(f.name, f.role, bits, f.type) for f, bits in lines.items() if f.role not in ("opcode", "unused")
        ]
        facts = self.plain.get("facts", {})
        return Draft(
            mnemonic=self.mnemonic,
            opcode=OPCODE.extract(default),
            fields=own,
            types={name: json.loads(definition) for name, definition in self.types.items()},
            syntax=self.syntax,
            legal=list(self.legal),
            operands=self.plain["signature"].split(", ") if "signature" in self.plain else [],
            modifiers=_VARYING.sub("", _HEAD.findall(self.syntax)[0]).split(".")[1:],
            mask=OPCODE.mask | sum(field.bits.mask for field in own if field.role == "fixed"),
            unprinted=BODY & ~sum(field.bits.mask for field in own),
            default=default,
            example=int(self.plain["example"], 16),
            presets=list(self.plain.get("presets", ())),
            barrier=facts.get("barrier", ""),
            unprinted_operand=facts.get("unprinted", ""),
            has_precedent=True,
        )

    def fields_typed(self, type_name: str) -> list[str]:
        """The names of the fields that this type prints or constrains, at its first use."""
        own = [[line.name] for line in self.fields.values() if line.type == type_name]
        values = _VALUE.findall(self.syntax + "".join(f"{{{text}}}" for text in self.legal))
        return [*own, *(names.split(",") for names, used in values if used == type_name)][0]

    def with_types_named(self, name_of: Callable[[str], str]) -> Self:
        """`name_of` takes a type's definition."""
        renamed = {name: name_of(definition) for name, definition in self.types.items()}

        def retyped(template: str) -> str:
            return _TYPE_IN_TEMPLATE.sub(lambda found: renamed[found[0]], template)

        return replace(
            self,
            syntax=retyped(self.syntax),
            legal=list(map(retyped, self.legal)),
            fields={name: line._replace(type=renamed.get(line.type, "")) for name, line in self.fields.items()},
            types={renamed[name]: definition for name, definition in self.types.items()},
        )


def read_variants(target: Target) -> list[FlatVariant]:
    return [FlatVariant.read(scope, key) for scope in map(target.scope, target.file_names) for key in scope.keys]


def read_descendants(folder: Path) -> dict[Path, list[FlatVariant]]:
    """The variants of each derived target that extends this one, directly or not, parents first."""
    found: dict[Path, list[FlatVariant]] = {}
    for index in sorted(folder.parent.glob(f"*/{FILE_NAME}")):
        child = Target(index.parent)
        if child.parent and child.parent.folder == folder:
            found |= {child.folder: read_variants(child), **read_descendants(child.folder)}
    return found
