"""Builds formats and variants from definition files. `docs/definitions.md` has the schema."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from importlib import import_module
from operator import attrgetter
from typing import Any, TypeAlias

from .bits import Bits
from .checks import check_ownership
from .errors import DataError
from .fields import Condition, Field, Role, find_field
from .lazy import Interned, cached_property
from .model import Format, Preset, Tail, Variant
from .template import Literal, Part, TemplateReader
from .types.base import OperandType
from .vocabulary import FieldLine, Vocabulary

Document: TypeAlias = Mapping[str, Any]
Spec: TypeAlias = dict[str, Any]
_Member: TypeAlias = tuple[str, str, int]  # a group, a mnemonic and its opcode
_Group: TypeAlias = tuple[Spec, dict[str, Field], Variant | None]  # the last is a member whose templates serve the rest

_BUILT_IN_TYPES: dict[str, Document] = {"hex": {"kind": "Integer"}, "decimal": {"kind": "Integer", "decimal": True}}
_ADDED_UP = {"fields", "unused", "fixed", "legal", "checks", "presets", "after"}
_MERGED = {"types", "facts", "pieces"}
_REPLACED = {"format", "words", "size", "kind", "tail", "syntax", "control", "signature", "key", "opcode", "confirmed"}
_REPLACED |= {"rank", "rest"}
_NOT_INHERITED = {"opcodes", "mnemonic", "example", "seen"}

# Equal types and fields are one object, so that what is remembered about an operand serves every target that has it.
_shared_types: Interned[tuple[str, str], OperandType] = Interned()
_shared_field = cache(Field)
_imported = cache(import_module)


class Scope:
    """The types, fields, pieces and formats that a file can name: its own, and then those of `outer`.

    `layers` are the file's versions in the targets that this one extends, and then its own.
    """

    def __init__(self, path: str, layers: Sequence[Document], outer: "Scope | None" = None) -> None:
        self._path, self._layers, self._outer = path, layers, outer
        self.vocabulary: Vocabulary = Vocabulary(layers, outer.vocabulary if outer else None)
        self.defaults: Spec = (
            {**outer.defaults, "mnemonic": path.rpartition("/")[2].removesuffix(".toml")} if outer else {}
        )
        self.tables: dict[str, Spec] = dict(outer.tables) if outer else {}
        """What the family's code and types read, by name."""
        self._type_specs: dict[str, Document] = {} if outer else dict(_BUILT_IN_TYPES)
        self._format_specs: dict[str, Spec] = {}
        self._group_specs: dict[str, Spec] = {}
        self._types: dict[tuple[str, int], OperandType] = {}
        self._fields: dict[tuple[FieldLine, str], Field] = {}  # those whose type is its own
        self._controls: dict[tuple[str, tuple[Field, ...]], tuple[Part, ...]] = {}
        self._groups: dict[str, _Group] = {}
        self._resolved: dict[str, Spec] = {}
        self._variants: dict[str, Variant] = {}
        for layer in layers:
            self._type_specs.update(layer.get("types", {}))
            self.defaults.update(layer.get("defaults", {}))
            for name, entries in layer.get("tables", {}).items():
                self.tables[name] = {**self.tables.get(name, {}), **entries}
            for name in layer.get("withdrawn", ()):
                with self._blaming("withdrawn"):
                    del (self._format_specs if name in self._format_specs else self._group_specs)[name]
            for table, specs in (("formats", self._format_specs), ("groups", self._group_specs)):
                for name, spec in layer.get(table, {}).items():
                    if name in specs:
                        with self._blaming(name):
                            spec = _inherit(specs[name], spec)
                    specs[name] = spec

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
        return [self.variant(key) for key in self._sources]

    def variant(self, key: str) -> Variant:
        if key not in self._variants:
            with self._blaming(key):
                member = self._sources[key]
                made = self._member(key, *member) if member else self._lone_variant(key)
            self._variants.setdefault(key, made)  # two threads must end up with the same one
        return self._variants[key]

    @property
    def layout_names(self) -> set[str]:
        """Of the formats and groups that this scope itself defines."""
        return {*self._format_specs, *self._group_specs}

    def layout(self, name: str) -> tuple[Spec, dict[str, Field]]:
        """A format or group with all that it inherits, and its fields."""
        spec = self._resolve({"format": name})
        return spec, self._layout(spec)

    def spelled_out(self, own: Document) -> Spec:
        """A lone variant with the file's defaults and all that it inherits, and with its pieces filled in."""
        return self.vocabulary.spell_out(self._resolve({**self.defaults, **own}))

    @property
    def type_specs(self) -> dict[str, Document]:
        return {**(self._outer.type_specs if self._outer else {}), **self._type_specs}

    @cached_property
    def lone_variants(self) -> dict[str, Spec]:
        """Those written out alone, by key, as the layers' `changes` leave them."""
        specs: dict[str, Spec] = {}
        for layer in self._layers:
            specs.update(layer.get("variants", {}))
            for key, changes in layer.get("changes", {}).items():
                with self._blaming(key):
                    specs[key] = {**specs[key], **changes}
        return specs

    @property
    def keys(self) -> list[str]:
        return list(self._sources)

    def find_type(self, name: str, width: int) -> OperandType:
        if name not in self._type_specs:
            if not self._outer:
                raise ValueError(f"there is no type {name!r}")
            return self._outer.find_type(name, width)
        if (name, width) not in self._types:
            built = build_type(name, self._type_specs[name], width, self.tables)
            self._types[name, width] = _shared_types.setdefault((name, built.definition), built)
        return self._types[name, width]

    @cached_property
    def _sources(self) -> dict[str, _Member | None]:
        """By key; None for a variant that is written out alone.

        What a later layer removes is never built: it may name fields that the formats have since lost.
        """
        found: dict[str, _Member | None] = {}
        for depth, layer in enumerate(self._layers, 1):
            removed = {name for later in self._layers[depth:] for name in later.get("remove", ())}
            own: set[str] = set()
            for key, mnemonic, member in self._sources_in(layer):
                if key in own:
                    raise DataError(f"{self._path}: {key}: the key is used twice")
                own.add(key)
                if key not in removed and mnemonic not in removed:
                    found[key] = member
            if keys := layer.get("keys"):
                with self._blaming("keys"):
                    found = {key: found[key] for key in keys if key in found or not removed}
        return found

    def _sources_in(self, layer: Document) -> Iterator[tuple[str, str, _Member | None]]:
        for name, group in layer.get("groups", {}).items():
            if "opcodes" in group:
                pattern = self._key_pattern(name)
                for mnemonic, opcode in group["opcodes"].items():
                    yield pattern.replace("{mnemonic}", mnemonic), mnemonic, (name, mnemonic, opcode)
        for key in layer.get("variants", ()):
            yield key, self.lone_variants[key].get("mnemonic") or self.defaults["mnemonic"], None

    def _key_pattern(self, group: str) -> str:
        spec = self._group_specs[group]
        if "key" not in spec and "format" in spec:
            with self._blaming(group):
                spec = self._named(spec["format"])
        pattern: str = spec.get("key", "{mnemonic}")
        return pattern

    def _lone_variant(self, key: str) -> Variant:
        spec = self.spelled_out(self.lone_variants[key])
        return self._variant(key, spec["mnemonic"], spec, self._layout(spec), None)

    def _member(self, key: str, group: str, mnemonic: str, opcode: int) -> Variant:
        if group in self._groups:
            spec, fields, like = self._groups[group]
        else:
            spec = self.vocabulary.spell_out(self._resolve(self._group_specs[group]))
            fields, like = self._layout(spec), None
        field = _with_default(find_field(spec["opcode"], fields), opcode)
        variant = self._variant(key, mnemonic, spec, {**fields, field.name: field}, like)
        only_starts_with_name = spec["syntax"].startswith("{mnemonic}") and spec["syntax"].count("{mnemonic") == 1
        self._groups[group] = spec, fields, variant if only_starts_with_name else None
        return variant

    def _resolve(self, spec: Spec) -> Spec:
        """A spec with all that it inherits. Its `format` becomes the nearest format, passing over groups."""
        if "format" not in spec:
            return _inherit({}, spec)
        base = self._named(spec["format"])
        return _inherit(base, spec) | {"format": base["format"]}

    def _named(self, name: str) -> Spec:
        """A format or group, resolved. A format is its own `format`."""
        scope: Scope | None = self
        while name not in self._resolved:
            if not scope:
                raise ValueError(f"there is no format {name!r}")
            if own := scope._format_specs.get(name):
                self._resolved[name] = self._resolve(own) | {"format": name}
            elif own := scope._group_specs.get(name):
                self._resolved[name] = {"format": ""} | self._resolve(own)
            scope = scope._outer
        return self._resolved[name]

    def _layout(self, spec: Spec) -> dict[str, Field]:
        """The fields, lowest bit first."""
        lines = self.vocabulary.complete_lines([*self._lines_of_words(spec), *spec.get("fields", ())])
        renamed = spec.get("types", {})
        fields = {name: self._field(line, renamed.get(line.type, line.type) or "hex") for name, line in lines.items()}
        for role in (Role.UNUSED, Role.FIXED):
            for name, _, default in (entry.partition("=") for entry in spec.get(role, ())):
                field = find_field(name, fields)
                field = _shared_field(name, role, field.bits, field.type, field.default)
                fields[name] = _with_default(field, int(default, 0)) if default else field
        size = spec["size"] + spec.get("tail", {}).get("size", 0)
        if "rest" in spec and (left := ~sum([field.bits.mask for field in fields.values()]) & (1 << 8 * size) - 1):
            bits = Bits.of_mask(left)
            fields[spec["rest"]] = _shared_field(spec["rest"], Role.UNUSED, bits, self.find_type("hex", bits.width), 0)
        check_ownership(fields.values(), size)
        return {field.name: field for field in sorted(fields.values(), key=attrgetter("bits.lowest"))}

    def _lines_of_words(self, spec: Spec) -> Iterator[str]:
        """The fields of the formats that `words` lists, each moved up past those before it."""
        shift = 0
        for word in (self._resolve({"format": name}) for name in spec.get("words", ())):
            for line in word["fields"]:
                name, role, bits, *rest = line.split()
                moved = Bits(tuple((high + shift, low + shift) for high, low in Bits.parse(bits).slices))
                yield " ".join([name, role, str(moved), *rest])
            shift += 8 * word["size"]

    def _field(self, line: FieldLine, type_name: str) -> Field:
        owner = self if type_name in self._type_specs else self._outer or self
        if not (field := owner._fields.get((line, type_name))):
            bits = Bits.parse(line.bits)
            field = _shared_field(line.name, Role(line.role), bits, owner.find_type(type_name, bits.width), 0)
            field = owner._fields[line, type_name] = _with_default(field, line.default) if line.default else field
        return field

    def _variant(self, key: str, mnemonic: str, spec: Spec, fields: dict[str, Field], like: Variant | None) -> Variant:
        """`like` is one that differs only in its leading mnemonic and opcode, so its templates need no reading."""
        if like:
            syntax: tuple[Part, ...] = (Literal(mnemonic, is_mnemonic=True), *like.syntax[1:])
            tail, control, legal = like.tail, like.control, like.legal
        else:
            renamed = spec.get("types", {})
            reader = TemplateReader(fields, lambda name, bits: self.find_type(renamed.get(name, name), bits), mnemonic)
            syntax = reader.read(spec["syntax"])
            tail = Tail(Condition.parse(given["when"], fields), given["size"]) if (given := spec.get("tail")) else None
            control = (self._outer or self)._control(spec["control"], fields) if "control" in spec else ()
            legal = tuple(reader.value(text) for text in spec.get("legal", ()))
        counts = spec.get("seen", 0)
        seen = counts.get(mnemonic, 0) if isinstance(counts, dict) else counts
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
            confirmed=spec.get("confirmed", False) or seen > 0,
            seen=seen,
            facts=spec.get("facts", {}),
            rank=spec.get("rank", 0),
            opcode_name=spec.get("opcode", ""),
        )

    def _control(self, template: str, fields: Mapping[str, Field]) -> tuple[Part, ...]:
        """Read once for all the variants that have these scheduling fields."""
        control = Role.CONTROL
        own = tuple([field for field in fields.values() if field.role is control])
        if (template, own) not in self._controls:
            reader = TemplateReader({field.name: field for field in own}, self.find_type, "")
            self._controls[template, own] = reader.read(template)
        return self._controls[template, own]

    @contextmanager
    def _blaming(self, name: str) -> Iterator[None]:
        try:
            yield
        except KeyError as error:
            raise DataError(f"{self._path}: {name}: {error} is missing") from error
        except (ValueError, TypeError) as error:
            raise DataError(f"{self._path}: {name}: {error}") from error


def build_type(name: str, spec: Document, width: int, tables: Mapping[str, Spec] | None = None) -> OperandType:
    """`kind` names a class of `types/basic.py`, or `family.module.Class` of a family's own. The default is a table."""
    arguments = dict(spec)
    module, _, kind = arguments.pop("kind", "Table").rpartition(".")
    family, dot, rest = module.partition(".")
    path = f"..families.{family}.types{dot}{rest}" if module else ".types.basic"
    constructor = getattr(_imported(path, __package__), kind, None)
    if constructor is None:
        raise ValueError(f"the type {name!r} has the unknown kind {kind!r}")
    arguments |= {table: (tables or {})[table] for table in constructor.tables}
    built: OperandType = constructor(width, **arguments)
    built.name = name
    return built


def _inherit(base: Spec, own: Document) -> Spec:
    merged = base.copy()
    for name in _NOT_INHERITED:
        merged.pop(name, None)
    for name, value in own.items():
        if name in _ADDED_UP:
            merged[name] = [*base.get(name, ()), *value]
        elif name in _MERGED:
            merged[name] = {**base.get(name, {}), **value}
        elif name in _REPLACED or name in _NOT_INHERITED:
            merged[name] = value
        else:
            raise ValueError(f"{name!r} is not part of a definition")
    return merged


def _example(spec: Spec, fields: Mapping[str, Field]) -> int | None:
    """A group's example serves all its opcodes."""
    if "example" not in spec:
        return None
    word, opcode = int(spec["example"], 16), fields.get(spec.get("opcode", ""))
    return opcode.bits.replace(word, opcode.default) if opcode else word


def _with_default(field: Field, default: int) -> Field:
    if default >> field.bits.width:
        raise ValueError(f"{default:#x} does not fit the {field.bits.width} bits of {field.name}")
    return _shared_field(field.name, field.role, field.bits, field.type, default)


def _preset(text: str, fields: Mapping[str, Field]) -> Preset:
    """Read `condition? 83:81=7 90=1`."""
    condition, _, settings = text.partition("?")
    mask = word = 0
    for setting in settings.split():
        bits, _, value = setting.partition("=")
        mask |= Bits.parse(bits).mask
        word |= Bits.parse(bits).deposit(int(value, 0))
    return Preset(Condition.parse(condition, fields), mask, word)
