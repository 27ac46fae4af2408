"""Which register or value each operand code stands for. A target gives this as its table `operand_codes`."""

from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from ....isa.lazy import Interned
from .numbers import INLINE_FLOATS, INLINE_INTEGERS

if TYPE_CHECKING:
    from ....isa.target import Target

# Every generation divides the 512 codes alike: scalar registers, then constants and special values, then VGPRs.
FIRST_CONSTANT, FIRST_VGPR, CODE_COUNT = 128, 256, 512
ABSENT = -1  # the code of what a target lacks

# The classes that an operand may accept, and their names in messages.
CLASSES = {
    "sgpr": "an SGPR",
    "m0": "m0",
    "null": "null",
    "exec": "exec",
    "exec_lo": "exec_lo",
    "constant": "an inline constant",
    "aperture": "",
    "state": "",
    "lds_direct": "",
    "literal": "",
    "vgpr": "a VGPR",
    "agpr": "an accumulation register",
}
_HALVES = ("_lo", "_hi")


class OperandCodes:
    """One target's codes, by name and by number. `data/amdgpu/vega/common.toml` has a commented table."""

    def __init__(self, table: Mapping[str, Any]) -> None:
        self._table = table  # kept alive, so that its `id` is not used again
        scalar_files = {name: range(first, last + 1) for name, (first, last) in table.get("files", {}).items()}
        self.files = scalar_files | dict.fromkeys("va", range(FIRST_VGPR, CODE_COUNT))
        self.file_of = {code: name for name, codes in scalar_files.items() for code in codes}
        self.extensions = _by_code(table, "extensions")
        self.literal: int = table.get("literal", ABSENT)
        self.without_literal: str = table.get("without_literal", "this operand cannot be")

        self.pairs, singles, any_width = (_by_code(table, key) for key in ("pairs", "singles", "any_width"))
        halves = {code + high: name + end for code, name in self.pairs.items() for high, end in enumerate(_HALVES)}
        self.names = {1: halves | singles | any_width, 2: self.pairs | any_width}
        """By the operand's dwords, and then by code."""
        self.by_name = {
            spelling: (code, dwords)
            for names, dwords in ((halves | singles, 1), (self.pairs, 2), (any_width, 0))
            for code, name in names.items()
            for spelling in (name, name.removeprefix("src_"))
        }
        """The code and the dwords, which are 0 for a value of any width."""
        self.m0, self.null, self.lds_direct = map(self.code_of, ("m0", "null", "src_lds_direct"))

        self.classes = {
            "constant": [*INLINE_INTEGERS, *INLINE_FLOATS],
            "literal": [self.literal],
            "vgpr": self.files["v"],
            "agpr": self.files["a"],
            **{
                name: [code for member in members.split() for code in self._covered_by(member)]
                for name, members in table.get("classes", {}).items()
            },
        }

    def code_of(self, name: str) -> int:
        return self.by_name[name][0] if name in self.by_name else ABSENT

    def _covered_by(self, name: str) -> range:
        if name in self.files:
            return self.files[name]
        code, dwords = self.by_name[name]
        return range(code, code + max(dwords, 1))


_built: Interned[int, OperandCodes] = Interned()  # by the table's `id`


def codes_in(table: Mapping[str, Any]) -> OperandCodes:
    """Built once for a table, since each of a target's many operand types asks for it."""
    return _built.get(id(table)) or _built.setdefault(id(table), OperandCodes(table))


@cache
def codes_of(target: "Target") -> OperandCodes:
    return codes_in(target.shared_scope.tables.get("operand_codes", {}))


def _by_code(table: Mapping[str, Any], key: str) -> dict[int, str]:
    return {code: name for name, code in table.get(key, {}).items()}
