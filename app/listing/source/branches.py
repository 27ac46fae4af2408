"""Finds where a listing's branches lead. An address beside a line serves as its label, so branches follow edits."""

from ...asm.symbols import is_from_a_tool
from ...codec.diagnosis import EncodeError
from ...codec.instruction import Instruction
from .layout import USE_A_LABEL, Function
from .words import Encoded


class Section:
    """Functions at rising addresses, which can branch to each other."""

    def __init__(self) -> None:
        self._labels: dict[tuple[Function | None, str], tuple[Function, Encoded]] = {}
        self._listing: dict[int, Function] = {}  # the function that lists each address
        self._outside: dict[str, int] = {}  # where the hex puts labels that the text lacks

    def add(self, function: Function) -> list[Encoded]:
        """Gives the labels that it defines a second time."""
        self._listing.update(
            dict.fromkeys(function.by_listed or (row.address for row in function.rows if row.size), function)
        )
        repeated = []
        for row in function.rows:
            if row.row.statement.is_label:
                name = row.row.statement.text
                if self._labels.setdefault((function, name), (function, row))[1] is not row:
                    repeated.append(row)
                self._labels.setdefault((None, name), (function, row))
        return repeated

    def defines(self, name: str) -> bool:
        return (None, name) in self._labels

    def destination(self, function: Function, row: Encoded, branch: Instruction) -> tuple[Function, int]:
        """The function that a branch leads into, and the address. Raises `EncodeError` where edits leave a doubt."""
        listed, shown = row.destination, row.shown_destination
        assert listed is not None
        if row.label and self.defines(row.label):
            holder, label = self._labels.get((function, row.label)) or self._labels[None, row.label]
            # A label that stands before a gap may lie anywhere in it, and only the hex can tell where.
            is_in_gap = shown is not None and 0 < label.address - shown <= label.gap_after
            return holder, listed if is_in_gap else label.address
        is_a_count = not (branch.variant and branch.variant.uses_context)
        if is_a_count and row.listed is None:
            listed += row.address - branch.address
            return self._listing.get(listed, function), listed
        holder = function if listed in function.by_listed else self._listing.get(listed, function)
        if row.label:
            self._check_outside_label(row.label, row.row.statement.text, listed, holder)
        destination = holder.new_address(listed)
        own_move = row.address - row.listed if is_a_count and row.listed is not None else 0
        if shown not in (None, listed) and destination - listed != own_move:
            raise EncodeError(0, f"lines have moved, and this number may be meant for before or after: {USE_A_LABEL}")
        return holder, destination

    def _check_outside_label(self, name: str, text: str, shown: int, holder: Function) -> None:
        """The hex tells where a label outside the excerpt is, unless the name is not the one that was listed."""
        line = holder.by_listed.get(shown) if shown != holder.start else None
        is_slip = line and (line.address in holder.labelled or not is_from_a_tool(name, text))
        if is_slip or self._outside.setdefault(name, shown) != shown:
            raise EncodeError(0, f"{name} is not a label that this text defines")
