"""Writes a row of cells as a template."""

import re

from .cells import Cell
from .fieldset import FieldSet
from .logic import project
from .notation import Notation
from .region import Region
from .word import CONTROL

_OPERAND_AND_COUNT = re.compile(r"^(U?[RP][a-z]\d?|const|imm\d?)_|\d+$")  # Ra_neg and Rb_neg share the type neg


class SyntaxWriter:
    def __init__(self, region: Region, fields: FieldSet, notation: Notation) -> None:
        self._region, self._fields, self._notation = region, fields, notation
        self.vanishing = (0, 0)  # the mask and the values of fields that print nothing at their default

    def write(self, cells: list[Cell]) -> str:
        pieces: list[str] = []
        index = 0
        while index < len(cells):
            cell, end = cells[index], index + 1
            if cell.by_operands:
                pieces.append(self._alternatives(cell))
            elif cell.shown:
                end, shown = self._run_under_one_condition(cells, index)
                pieces.append(self._optional(cells[index:end], shown))
            else:
                pieces.append(self._lookup(cell))
            index = end
        return "".join(pieces).replace(self._region.layout.mnemonic, "{mnemonic}", 1).rstrip()

    def _run_under_one_condition(self, cells: list[Cell], start: int) -> tuple[int, dict[int, bool]]:
        end, shown = start + 1, dict(cells[start].shown)
        for index, cell in enumerate(cells[end:], end):
            if cell.group != cells[start].group or cell.by_operands or not (cell.mask or cell.shown):
                break
            needs = cell.shown or {
                value: True for value in self._region.legal_values(cell.group) if cell.texts[value & cell.mask]
            }
            if any(shown.get(value, wanted) != wanted for value, wanted in needs.items()):
                break
            shown.update(needs)
            end = index + 1 if cell.shown else end
        return end, shown

    def _lookup(self, cell: Cell) -> str:
        if not cell.mask:
            return cell.texts[0]
        fields = self._fields.within(cell.mask)
        whole = sum(own.bits.mask for own in fields)
        spec = self._notation.table(
            fields, {value & whole: cell.texts[value & cell.mask] for value in self._region.legal_values(cell.group)}
        )
        leading = min(fields, key=lambda own: own in self._fields.scheduling)
        type_name = self._fields.add_type(_OPERAND_AND_COUNT.sub("", leading.name) or "table", spec)
        if len(fields) == 1 and fields[0].type in ("", type_name):
            fields[0].type = type_name
            return f"{{{fields[0].name}}}"
        return f"{{{','.join(own.name for own in fields)}:{type_name}}}"

    def _optional(self, cells: list[Cell], shown: dict[int, bool]) -> str:
        body = "".join(map(self._lookup, cells))
        printed = [own for own in self._fields.all if re.search(rf"[{{,]{own.name}[}},:]", body)]
        mask = sum(own.bits.mask for own in printed)
        hidden = {value & mask for value, is_shown in shown.items() if not is_shown}
        if (
            len(hidden) == 1
            and project(shown, mask) is not None
            and not mask & CONTROL
            and self._notation.is_one_value(min(hidden), mask)
        ):
            known, values = self.vanishing
            if not (values ^ min(hidden)) & known & mask:
                self.vanishing = known | mask, values | min(hidden)
                return f"<{body}>"
        return f"<{self._notation.condition(shown, cells[0].group)}?{body}>"

    def _alternatives(self, cell: Cell) -> str:
        branches, left = [], dict(cell.texts)
        for text in sorted(set(left.values()) - {""}):
            condition = self._notation.condition({value: own == text for value, own in left.items()}, cell.group)
            branches.append(f"{condition}?{text}" if condition else text)
            left = {value: own for value, own in left.items() if own != text}
        return f"<{';'.join(branches)}>"
