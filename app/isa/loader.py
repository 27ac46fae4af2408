"""Builds formats and variants from description files. `docs/descriptions-format.md` has the schema."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from typing import Any, TypeAlias

from .bits import Bits
from .checks import check_ownership
from .errors import DescriptionError
from .fields import Condition, Field, Role, find_field
from .model import Format, Preset, Tail, Variant
from .template import Literal, Part, TemplateReader
from .types.base import OperandType

Document: TypeAlias = Mapping[str, Any]
Spec: TypeAlias = dict[str, Any]

_PIECE = re.compile(r"\$(\w+)")
_BUILT_IN_TYPES: dict[str, Document] = {"hex": {"kind": "Integer"}, "decimal": {"kind": "Integer", "decimal": True}}
_ADDED_UP = {"fields", "unused", "fixed", "legal", "checks", "presets", "after"}
_MERGED = {"types", "facts", "pieces"}
_REPLACED = {"format", "words", "size", "kind", "tail", "syntax", "control", "signature", "key", "opcode", "confirmed"}
_REPLACED |= {"rank"}
_NOT_INHERITED = {"opcodes", "mnemonic", "example", "seen"}


class Scope:
    """The types and formats that a file can name: its own, and then those of `outer`.

    `layers` are the file's versions in the targets that this one extends, and then its own.
    """

    def __init__(self, path: str, layers: Sequence[Document], outer: "Scope | None" = None) -> None:
        self._path, self._layers, self._outer = path, layers, outer
        self._type_specs: dict[str, Document] = {} if outer else dict(_BUILT_IN_TYPES)
        self._format_specs: dict[str, Spec] = {}
        self._group_specs: dict[str, Spec] = {}
        self._types: dict[tuple[str, int], OperandType] = {}
        self._fields: dict[tuple[str, str], Field] = {}
        for layer in layers:
            self._type_specs.update(layer.get("types", {}))
            for table, specs in (("formats", self._format_specs), ("groups", self._group_specs)):
                for name, spec in layer.get(table, {}).items():
                    with self._blaming(name):
                        specs[name] = _inherit(specs.get(name, {}), spec)

    def formats(self) -> list[Format]:
        formats = []
        for name, own in self._format_specs.items():
            with self._blaming(name):
                spec = self._resolve(own)
                if "size" in spec:
                    fields = tuple(self._layout(spec).values())
                    facts, words = spec.get("facts", {}), tuple(spec.get("words", ()))
                    formats.append(Format(name, spec["size"], spec.get("kind", ""), fields, facts, words))
        return formats

    def variants(self) -> list[Variant]:
        found: dict[str, Variant] = {}
        for depth, layer in enumerate(self._layers, 1):
            # What a later layer removes is never built: it may name fields that the formats have since lost.
            removed = {name for later in self._layers[depth:] for name in later.get("remove", ())}
            own: set[str] = set()
            for variant in self._layer_variants(layer, removed):
                if variant.key in own:
                    raise DescriptionError(f"{self._path}: {variant.key}: the key is used twice")
                own.add(variant.key)
                found[variant.key] = variant
        return list(found.values())

    def layout(self, name: str) -> tuple[Spec, dict[str, Field]]:
        """A format or group with all that it inherits, and its fields."""
        spec = self._resolve({"format": name})
        return spec, self._layout(spec)

    def find_type(self, name: str, width: int) -> OperandType:
        if name not in self._type_specs:
            if not self._outer:
                raise ValueError(f"there is no type {name!r}")
            return self._outer.find_type(name, width)
        if (name, width) not in self._types:
            self._types[name, width] = build_type(name, self._type_specs[name], width)
        return self._types[name, width]

    def _layer_variants(self, layer: Document, removed: set[str]) -> Iterator[Variant]:
        for name, group in layer.get("groups", {}).items():
            if "opcodes" not in group:
                continue
            with self._blaming(name):
                spec = self._resolve(self._group_specs[name])
                keys = {m: spec.get("key", "{mnemonic}").replace("{mnemonic}", m) for m in group["opcodes"]}
                kept = [mnemonic for mnemonic, key in keys.items() if key not in removed and mnemonic not in removed]
                fields = self._layout(spec) if kept else {}
            first = None
            for mnemonic in kept:
                with self._blaming(keys[mnemonic]):
                    opcode = _with_default(find_field(spec["opcode"], fields), group["opcodes"][mnemonic])
                    variant = self._variant(keys[mnemonic], mnemonic, spec, {**fields, opcode.name: opcode}, first)
                if spec["syntax"].startswith("{mnemonic}") and spec["syntax"].count("{mnemonic") == 1:
                    first = variant
                yield variant
        for key, own in layer.get("variants", {}).items():
            if key in removed or own.get("mnemonic") in removed:
                continue
            with self._blaming(key):
                spec = self._resolve(own)
                yield self._variant(key, spec["mnemonic"], spec, self._layout(spec), None)

    def _resolve(self, spec: Spec) -> Spec:
        """A spec with all that it inherits. Its `format` becomes the nearest format, passing over groups."""
        if "format" not in spec:
            return _inherit({}, spec)
        name = spec["format"]
        scope: Scope | None = self
        while scope:
            if base := scope._format_specs.get(name):
                return _inherit(self._resolve(base), spec)
            if base := scope._group_specs.get(name):
                inherited = self._resolve(base)
                return _inherit(inherited, {**spec, "format": inherited.get("format", "")})
            scope = scope._outer
        raise ValueError(f"there is no format {name!r}")

    def _layout(self, spec: Spec) -> dict[str, Field]:
        """The fields, lowest bit first. A later line replaces the one of its name; `-NAME` removes it."""
        lines: dict[str, str] = {}
        for line in (*self._lines_of_words(spec), *spec.get("fields", ())):
            name = line.split(None, 1)[0]
            if name.startswith("-"):
                del lines[name[1:]]
            else:
                lines[name] = line
        fields = {name: self._field(line, spec.get("types", {})) for name, line in lines.items()}
        for role in (Role.UNUSED, Role.FIXED):
            for name, _, default in (entry.partition("=") for entry in spec.get(role.value, ())):
                field = replace(find_field(name, fields), role=role)
                fields[name] = _with_default(field, int(default, 0)) if default else field
        check_ownership(fields.values(), spec["size"] + spec.get("tail", {}).get("size", 0))
        return dict(sorted(fields.items(), key=lambda item: item[1].bits.mask & -item[1].bits.mask))

    def _lines_of_words(self, spec: Spec) -> Iterator[str]:
        """The fields of the formats that `words` lists, each moved up past those before it."""
        shift = 0
        for word in (self._resolve({"format": name}) for name in spec.get("words", ())):
            for line in word["fields"]:
                name, role, bits, *rest = line.split()
                moved = Bits(tuple((high + shift, low + shift) for high, low in Bits.parse(bits).slices))
                yield " ".join([name, role, str(moved), *rest])
            shift += 8 * word["size"]

    def _field(self, line: str, renamed_types: Mapping[str, str]) -> Field:
        """Read `NAME role bits [type] [= default]`."""
        head, _, default = line.partition("=")
        name, role, bits_text, *named_type = head.split()
        type_name = renamed_types.get(named_type[0], named_type[0]) if named_type else "hex"
        if (line, type_name) not in self._fields:
            bits = Bits.parse(bits_text)
            field = Field(name, Role(role), bits, self.find_type(type_name, bits.width))
            self._fields[line, type_name] = _with_default(field, int(default, 0)) if default else field
        return self._fields[line, type_name]

    def _variant(self, key: str, mnemonic: str, spec: Spec, fields: dict[str, Field], like: Variant | None) -> Variant:
        """`like` is one that differs only in its leading mnemonic and opcode, so its templates need no reading."""
        if like:
            syntax: tuple[Part, ...] = (Literal(mnemonic, is_mnemonic=True), *like.syntax[1:])
            tail, control, legal = like.tail, like.control, like.legal
        else:
            renamed = spec.get("types", {})
            reader = TemplateReader(fields, lambda name, bits: self.find_type(renamed.get(name, name), bits), mnemonic)
            syntax = reader.read(_fill_in(spec["syntax"], spec.get("pieces", {})))
            tail = Tail(Condition.parse(given["when"], fields), given["size"]) if (given := spec.get("tail")) else None
            control = reader.read(spec.get("control", ""))
            legal = tuple(reader.value(text) for text in spec.get("legal", ()))
        seen = spec.get("seen", 0)
        return Variant(
            key=key,
            mnemonic=mnemonic,
            format=spec.get("format", ""),
            kind=spec.get("kind", ""),
            size=spec["size"],
            tail=tail,
            fields=tuple(fields.values()),
            syntax=syntax,
            control=control,
            legal=legal,
            checks=tuple(spec.get("checks", ())),
            presets=tuple(_preset(text, fields) for text in spec.get("presets", ())),
            after=tuple(name.replace("{mnemonic}", mnemonic) for name in spec.get("after", ())),
            signature=spec.get("signature", ""),
            given_example=_example(spec, fields),
            confirmed=spec.get("confirmed", False),
            seen=seen.get(mnemonic, 0) if isinstance(seen, dict) else seen,
            facts=spec.get("facts", {}),
            rank=spec.get("rank", 0),
            opcode_name=spec.get("opcode", ""),
        )

    @contextmanager
    def _blaming(self, name: str) -> Iterator[None]:
        try:
            yield
        except KeyError as error:
            raise DescriptionError(f"{self._path}: {name}: {error} is missing") from error
        except (ValueError, TypeError) as error:
            raise DescriptionError(f"{self._path}: {name}: {error}") from error


def build_type(name: str, spec: Document, width: int) -> OperandType:
    """`kind` names a class of `types/basic.py`, or `module.Class` for a family's own. The default is a table."""
    arguments = dict(spec)
    module, _, kind = arguments.pop("kind", "Table").rpartition(".")
    constructor = getattr(import_module(f".types.{module or 'basic'}", __package__), kind, None)
    if constructor is None:
        raise ValueError(f"the type {name!r} has the unknown kind {kind!r}")
    built: OperandType = constructor(width, **arguments)
    built.name = name
    return built


def _inherit(base: Spec, own: Document) -> Spec:
    merged = {name: value for name, value in base.items() if name not in _NOT_INHERITED}
    for name, value in own.items():
        if name in _ADDED_UP:
            merged[name] = [*base.get(name, ()), *value]
        elif name in _MERGED:
            merged[name] = {**base.get(name, {}), **value}
        elif name in _REPLACED or name in _NOT_INHERITED:
            merged[name] = value
        else:
            raise ValueError(f"{name!r} is not part of a description")
    return merged


def _fill_in(template: str, pieces: Mapping[str, str]) -> str:
    """Replaces each `$name` by the piece of that name."""
    return _PIECE.sub(lambda found: _fill_in(pieces[found[1]], pieces), template) if pieces else template


def _example(spec: Spec, fields: Mapping[str, Field]) -> int | None:
    """A group's example serves all its opcodes."""
    if "example" not in spec:
        return None
    word, opcode = int(spec["example"], 16), fields.get(spec.get("opcode", ""))
    return opcode.bits.replace(word, opcode.default) if opcode else word


def _with_default(field: Field, default: int) -> Field:
    if default >> field.bits.width:
        raise ValueError(f"{default:#x} does not fit the {field.bits.width} bits of {field.name}")
    return Field(field.name, field.role, field.bits, field.type, default)


def _preset(text: str, fields: Mapping[str, Field]) -> Preset:
    """Read `condition? 83:81=7 90=1`."""
    condition, _, settings = text.partition("?")
    mask = word = 0
    for setting in settings.split():
        bits, _, value = setting.partition("=")
        mask |= Bits.parse(bits).mask
        word |= Bits.parse(bits).deposit(int(value, 0))
    return Preset(Condition.parse(condition, fields), mask, word)
