"""Says a variant in the words of a vocabulary: the reverse of `Vocabulary.spell_out`."""

import re
from collections.abc import Iterable
from typing import Any

from ....isa.vocabulary import FieldLine, Piece, Vocabulary, read_field_line
from .flat import FlatVariant

_CONSTANT_ROLES = ("opcode", "fixed")


def ranked_pieces(vocabulary: Vocabulary) -> dict[str, Piece]:
    """Those that say the most come first."""
    pieces = {name: vocabulary.piece(name) for name in vocabulary.pieces}
    return dict(sorted(pieces.items(), key=lambda item: (-len(item[1].text), -len(item[1].fields))))


class Abbreviation:
    """A variant's templates with each piece that fits it put in."""

    def __init__(self, variant: FlatVariant, pieces: dict[str, Piece]) -> None:
        self.variant = variant
        self._syntax, self._legal = variant.syntax, variant.legal
        self._field_pieces: list[str] = []
        self._brought: set[str] = set()
        for name, piece in pieces.items():
            lines = list(map(read_field_line, piece.fields))
            if all(map(self._has, lines)) and self._put_in(f"${name}", piece.text, lines):
                self._brought.update(line.name for line in lines)

    def usual_fields(self) -> Iterable[FieldLine]:
        """The definitions that would spare this variant a line."""
        for name, line in self.variant.fields.items():
            if name not in self._brought and line.role != "unused":
                yield line._replace(default=0) if line.role in _CONSTANT_ROLES else line

    def spec(self, vocabulary: Vocabulary) -> dict[str, Any]:
        spec = {"syntax": self._syntax, "legal": self._legal, "fields": self._field_pieces}
        implied = vocabulary.complete_lines(vocabulary.spell_out(spec)["fields"])
        lines = []
        for name, line in self.variant.fields.items():
            text = field_text(_difference(line, implied.get(name) or vocabulary.field(name)))
            if text != name or name not in implied:
                lines.append(text)
        return {**spec, "fields": [*lines, *self._field_pieces], **self.variant.plain}

    def _has(self, line: FieldLine) -> bool:
        own = self.variant.fields.get(line.name)
        return own is not None and line.over(own) == own

    def _put_in(self, reference: str, text: str, lines: list[FieldLine]) -> bool:
        if not text:
            if is_new := not any(line.name in self._brought for line in lines):
                self._field_pieces.append(reference)
            return is_new
        before = self._syntax, self._legal
        if text in self._syntax:
            self._syntax = re.sub(re.escape(text) + r"(?!\w)", reference, self._syntax)
        self._legal = [reference if constraint == text else constraint for constraint in self._legal]
        return (self._syntax, self._legal) != before


def field_text(line: FieldLine) -> str:
    """A complete line's default goes without saying where it is zero, unless the field is a constant."""
    words = [word for word in line[:4] if word]
    if line.default is not None and (line.default or not line.is_complete or line.role in _CONSTANT_ROLES):
        words.append(f"= {line.default:#x}" if line.default > 9 else f"= {line.default}")
    return " ".join(words)


def _difference(line: FieldLine, usual: FieldLine | None) -> FieldLine:
    """The partial line that turns `usual` into `line`, or the whole line if they have too little in common."""
    if not usual or (usual.role != line.role and usual.bits != line.bits):
        return line
    is_default_said = line.role in _CONSTANT_ROLES or line.default != (usual.default or 0)
    partial = FieldLine(
        line.name,
        "" if line.role == usual.role else line.role,
        "" if line.bits == usual.bits else line.bits,
        default=line.default if is_default_said else None,
    )
    return partial if partial.over(usual).type == line.type else partial._replace(type=line.type or "hex")
