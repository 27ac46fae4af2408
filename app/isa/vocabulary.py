"""Fields and pieces of syntax that a definition defines once, and that variants use by name."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from .fields import Role

_PIECE = re.compile(r"\$(\w+)")
_NAME_IN_TEMPLATE = re.compile(r"[{,<;&|](\w+)(?=[,}:=!])")
_ROLES = frozenset(Role)


class FieldLine(NamedTuple):
    """`NAME role bits [type] [= default]`. A partial line, such as `Rb 71:64`, says how a field differs."""

    name: str
    role: str = ""
    bits: str = ""
    type: str = ""
    default: int | None = None

    @property
    def is_complete(self) -> bool:
        return bool(self.role and self.bits)

    @cache  # noqa: B019
    def over(self, usual: "FieldLine") -> "FieldLine":
        """This partial line, completed from `usual`. An unused field is never printed, so it takes no type."""
        type_name = self.type or ("" if self.role == Role.UNUSED else usual.type)
        default = usual.default if self.default is None else self.default
        return FieldLine(self.name, self.role or usual.role, self.bits or usual.bits, type_name, default)


@cache
def read_field_line(text: str) -> FieldLine:
    head, _, default = text.partition("=")
    name, *words = head.split()
    role = words.pop(0) if words and _is_role(words) else ""
    bits = words.pop(0) if words and words[0][0].isdigit() else ""
    if len(words) > 1:
        raise ValueError(f"{text!r} does not read as `NAME role bits type = default`")
    return FieldLine(name, role, bits, "".join(words), int(default, 0) if default else None)


def _is_role(words: Sequence[str]) -> bool:
    """Whether the first word after the name is a role, or a misspelt one: only a role can stand before bits."""
    return words[0] in _ROLES or (len(words) > 1 and words[1][0].isdigit())


class Piece(NamedTuple):
    text: str
    fields: tuple[str, ...]  # the lines that come with it


class Vocabulary:
    """A file's `fields` and `pieces` tables, over those of `outer`."""

    def __init__(self, layers: Iterable[Mapping[str, Any]], outer: "Vocabulary | None" = None) -> None:
        self.fields: dict[str, str] = dict(outer.fields) if outer else {}
        self.pieces: dict[str, Any] = dict(outer.pieces) if outer else {}
        for layer in layers:
            self.fields.update(layer.get("fields", {}))
            self.pieces.update(layer.get("pieces", {}))

    def field(self, name: str) -> FieldLine | None:
        return read_field_line(f"{name} {self.fields[name]}") if name in self.fields else None

    def piece(self, name: str) -> Piece:
        lines: list[str] = []
        return Piece(_fill_in(f"${name}", self.pieces, lines), tuple(lines))

    def spell_out(self, spec: Mapping[str, Any]) -> dict[str, Any]:
        """The variant with each `$piece` filled in, and a line for each named field that its templates mention."""
        pieces = self.pieces | spec["pieces"] if "pieces" in spec else self.pieces
        brought: list[str] = []
        syntax = _fill_in(spec["syntax"], pieces, brought)
        legal = [_fill_in(text, pieces, brought) for text in spec.get("legal", ())]
        own = [line for text in spec.get("fields", ()) if (line := _fill_in(text, pieces, brought))]
        mentioned = _NAME_IN_TEMPLATE.findall("{".join([syntax, *legal])) if self.fields else []
        named = [f"{name} {self.fields[name]}" for name in dict.fromkeys(mentioned) if name in self.fields]
        return {**spec, "syntax": syntax, "legal": legal, "fields": [*named, *brought, *own]}

    def complete_lines(self, texts: Iterable[str]) -> dict[str, FieldLine]:
        """By name. A later line replaces or amends the one of its name; `-NAME` removes it."""
        lines: dict[str, FieldLine] = {}
        for line in map(read_field_line, texts):
            name = line.name
            if name[0] == "-":
                del lines[name[1:]]
            elif line.is_complete:
                lines[name] = line
            elif usual := lines.get(name) or self.field(name):
                lines[name] = line.over(usual)
            else:
                raise ValueError(f"{name} needs a role and bits, since no field of that name is defined")
        return lines


def _fill_in(template: str, pieces: Mapping[str, Any], brought: list[str]) -> str:
    """Replaces each `$name` by the piece's text, and adds its field lines to `brought`."""

    def text_of(found: re.Match[str]) -> str:
        if isinstance(piece := pieces[found[1]], str):
            return _fill_in(piece, pieces, brought)
        text = _fill_in(piece.get("text", ""), pieces, brought)
        brought.extend(piece["fields"])
        return text

    return _PIECE.sub(text_of, template) if "$" in template else template
