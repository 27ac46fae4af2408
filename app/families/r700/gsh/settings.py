"""One header line, `; $NAME[index].member = value`, read and printed."""

import json
import re
import struct
from collections.abc import Iterable
from typing import NamedTuple

from ....codec.diagnosis import EncodeError
from .vocabulary import OLDER_TYPE_NAMES, Names

_SETTING = re.compile(r"\$(\w++)\s*+(?:\[\s*+(\d{1,9})\s*+\])?(?:\.(\w++(?:\[\d\])?))?\s*+=\s*+(\S.*?)\s*+")
_STRING = re.compile(r'("(?:[^"\\]|\\.)*+")\s*+(?:(?:;|//).*)?')
_BOOLEANS = {"false": 0, "true": 1}


class Setting(NamedTuple):
    name: str  # in capitals
    place: int | None
    member: str  # in capitals
    value: str  # as it is written
    line: int = 0
    column: int = 0

    def __str__(self) -> str:
        index, member = "" if self.place is None else f"[{self.place}]", self.member and f".{self.member}"
        return f"; ${self.name}{index}{member} = {self.value}"

    @property
    def text(self) -> str:
        """The value without its quotes, or a comment after it."""
        if not (quoted := _STRING.fullmatch(self.value)):
            return re.split(";|//", self.value, maxsplit=1)[0].strip()
        try:
            return str(json.loads(quoted[1])).encode().decode()
        except ValueError:
            raise EncodeError(0, "this string has a bad escape") from None

    def integer(self, width: int, names: Names) -> int:
        """Its bits. It may also be `true`, `false`, or one of the `names`."""
        text = self.text.lower()
        by_name = _BOOLEANS | {name.lower(): number for number, name in names.items()}
        try:
            number = by_name.get(OLDER_TYPE_NAMES.get(text, text))
            number = int(text, 8 if re.fullmatch("0[0-7]+", text) else 0) if number is None else number
        except ValueError:
            expected = f"one of {', '.join(names.values())}" if names else "a number, true or false"
            raise EncodeError(0, f"expected {expected}, not {self.text[:40]!r}") from None
        if not -(1 << 31) * (width == 32) <= number < 1 << width:
            raise EncodeError(0, f"{self.text[:40]} does not fit in {width} bits")
        return number % (1 << width)

    def real(self) -> float:
        try:
            struct.pack(">f", number := float(re.sub(r"(?<=[\d.])f$", "", self.text)))
        except (ValueError, OverflowError):
            raise EncodeError(0, f"expected a float, not {self.text[:40]!r}") from None
        return number


def read_setting(text: str, line: int, column: int) -> Setting:
    """`text` starts at the dollar sign."""
    if not (found := _SETTING.fullmatch(text)):
        raise EncodeError(0, "expected $NAME = value, or $NAME[index].member = value")
    name, index, member, value = found.groups("")
    return Setting(name.upper(), int(index) if index else None, member.upper(), value, line, column)


def spelled(value: int | float | str, names: Names, width: int = 32) -> str:
    if not isinstance(value, int):
        return json.dumps(value) if isinstance(value, str) else repr(value)
    if width == 1:
        return ("false", "true")[value]
    return f'"{names[value]}"' if value in names else str(value) if value < 1 << 16 else f"{value:#x}"


def unknown(what: str, name: str, known: Iterable[str]) -> EncodeError:
    from rapidfuzz import fuzz, process

    nearest = process.extractOne(name, list(known), scorer=fuzz.ratio, score_cutoff=60)
    return EncodeError(0, f"{what} has no {name[:40]}" + (f": did you mean {nearest[0]}?" if nearest else ""))
