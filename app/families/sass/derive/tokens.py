"""Reads nvdisasm's text against a layout, as tokens in which atoms stand for their fields."""

import re
from typing import NamedTuple, TypeAlias

from .atoms import ZERO_REGISTERS, kind_of, mnemonic_of, split
from .layout import Layout
from .oracle import Answer

GUARD, HEAD = "guard", "head"
_SLOT = "\0"  # stands for an atom while the gaps are cut up
_LINE = re.compile(r"(@\S+ )?(\S+) ?(.*)")
_HEAD_PIECE = re.compile(r"\.?[^.]+")
_OPERAND_PIECE = re.compile(r"\{[^}]*\}|\.[\w?]+|[\w?][\w?.]*|.")
_COUNT_BITS = 4

# Which atom of the layout, in which of its spellings; or text that is none of them.
Match: TypeAlias = tuple[int, int] | str


class Token(NamedTuple):
    place: str  # the guard, the head (mnemonic and modifiers), or an operand's own name
    text: str
    atom: int = -1
    spelling: int = 0


class Reading(NamedTuple):
    tokens: tuple[Token, ...]
    tally: int  # how many there are of each token, as digits of one number, so that changes can be added up
    is_complete: bool  # it prints every atom of the layout, in the usual spelling


class Reader:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._digits: dict[Token, int] = {}
        self._readings: dict[tuple[tuple[str, ...], tuple[Match, ...]], Reading] = {}
        self._complete = tuple((index, 0) for index in range(len(layout.atoms)))
        self._relative = any(spec.get("relative") for atom in layout.atoms for spec in atom.specs)
        self._base_atoms = tuple(atom.text(layout.base, 0) for atom in layout.atoms)
        self._operand_of_atom = _operand_numbers(layout.gaps)
        pairs = list(enumerate(self._operand_of_atom))
        # Operands before this one may vanish, so they carry the comma after them; the rest, the one before.
        self._pivot = next((number for index, number in pairs if number >= 0 and index not in layout.optional), 0)

    def read(self, word: int, answer: Answer) -> Reading | None:
        """None where the text shows another instruction or a number that is none of the layout's."""
        gaps, printed = split(answer.text)
        is_usual = not self._relative and not (word ^ self.layout.base) & self.layout.field_mask
        matches = self._complete if is_usual and printed == self._base_atoms else self._match(word, printed, answer)
        if matches is None or mnemonic_of(answer.text) != self.layout.mnemonic:
            return None
        if (gaps, matches) not in self._readings:
            tokens = self._tokenize(gaps, matches)
            tally = sum(self._digits.setdefault(t, 1 << _COUNT_BITS * len(self._digits)) for t in tokens)
            self._readings[gaps, matches] = Reading(tokens, tally, matches == self._complete)
        return self._readings[gaps, matches]

    def render(self, reading: Reading, word: int, address: int) -> str:
        atoms = self.layout.atoms
        return "".join(
            token.text if token.atom < 0 else atoms[token.atom].text(word, address, token.spelling)
            for token in reading.tokens
        ).strip()

    def _match(self, word: int, printed: tuple[str, ...], answer: Answer) -> tuple[Match, ...] | None:
        """Lines the printed atoms up with the layout's, of which some may have vanished."""
        atoms = self.layout.atoms

        def spelled(index: int, text: str) -> tuple[int, int] | None:
            spellings = range(len(atoms[index].specs) or 1)
            return next(((index, s) for s in spellings if atoms[index].text(word, answer.address, s) == text), None)

        def is_ordinary(index: int) -> bool:
            return not (word ^ self.layout.base) & atoms[index].bits.mask

        def is_special_kind(kind: str, start: int) -> bool:
            alike = [index for index in range(start, len(atoms)) if atoms[index].kind == kind]
            return bool(alike) and not any(map(is_ordinary, alike))

        def is_other_number(index: int, text: str) -> bool:
            return atoms[index].kind == "R" and kind_of(text) == "I" and text != "0x0"

        if len(printed) == len(atoms):
            # A special value may print as anything: URZ + 1 is no register, for one. But a number in RZ's place is
            # another field's, which this layout lacks.
            found = [
                spelled(i, text) or (None if is_ordinary(i) or is_other_number(i, text) else text)
                for i, text in enumerate(printed)
            ]
            return None if None in found else tuple(filter(None, found))
        matches: list[Match] = []
        start = int(self._operand_of_atom[:1] == [-1] and not answer.text.startswith("@"))
        for place, text in enumerate(printed):
            last = len(atoms) - (len(printed) - place)
            if match := next(filter(None, (spelled(index, text) for index in range(start, last + 1))), None):
                matches.append(match)
                start = match[0] + 1
            elif text in ZERO_REGISTERS or is_special_kind(kind_of(text), start):
                matches.append(text)
            else:
                return None
        return tuple(matches)

    def _tokenize(self, gaps: tuple[str, ...], matches: tuple[Match, ...]) -> tuple[Token, ...]:
        guard, head, operands = _cut_line(gaps)
        remaining = list(reversed(matches))

        def pieces(text: str) -> list[Match]:
            return [remaining.pop() if piece == _SLOT else piece for piece in _OPERAND_PIECE.findall(text)]

        tokens = _placed(GUARD, pieces(guard))
        tokens += [Token(HEAD, piece) for piece in (*_HEAD_PIECE.findall(head), " ")]
        words_seen, comma_goes_after, previous = 0, True, ""
        for operand in operands:
            found = pieces(operand)
            number = next((self._operand_of_atom[piece[0]] for piece in found if not isinstance(piece, str)), None)
            words_seen += number is None
            place = f"word {words_seen}" if number is None else f"operand {number}"
            if previous:
                tokens.append(Token(previous if comma_goes_after else place, ", "))
            tokens += _placed(place, found)
            previous, comma_goes_after = place, comma_goes_after and number is not None and number < self._pivot
        return tuple(tokens)


def _placed(place: str, pieces: list[Match]) -> list[Token]:
    return [Token(place, piece) if isinstance(piece, str) else Token(place, "", *piece) for piece in pieces]


def _cut_line(gaps: tuple[str, ...]) -> tuple[str, str, list[str]]:
    line = _LINE.fullmatch(_SLOT.join(gaps))
    assert line, "a legal word's text is never empty"
    return line[1] or "", line[2], line[3].split(", ") if line[3] else []


def _operand_numbers(gaps: tuple[str, ...]) -> list[int]:
    """The operand that each atom is in; -1 is the guard."""
    guard, _, operands = _cut_line(gaps)
    return [number for number, text in enumerate([guard, *operands], -1) for _ in range(text.count(_SLOT))]
