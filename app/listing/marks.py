"""What a file records about single instructions, as comments that go with their lines when a listing is edited."""

import re
from collections import defaultdict
from typing import NamedTuple

from ..analysis.diff_addresses import Anchor, CodeAddresses, Place
from ..analysis.function import Function
from ..codec.registry import part_of
from ..editing.edit_rules import EditRules
from ..objects import nv_info
from ..objects.metadata.cubin import CubinFunction
from ..objects.metadata.model import Relocation

HOLE = "`()"
_MARK = re.compile(r"\[((?:relocation|listed in|jump table) [^\[\]]*+)\]")
_LABEL = re.compile(r"`\(\s*+([^()\s]*+)\s*+\)")
_UNUSUAL = re.compile(r"[^\w.$]", re.ASCII)


class Mark(NamedTuple):
    text: str
    """With a `HOLE` for each place. Marks of equal text stand for the same record."""
    record: Relocation | nv_info.Entry | None
    """None for a jump table."""
    places: tuple[Place, ...] = ()

    def spelled(self, labels: list[str]) -> str:
        names = iter(labels)
        return "[" + re.sub(re.escape(HOLE), lambda _: f"`({next(names)})", self.text) + "]"


class WrittenMark(NamedTuple):
    text: str
    labels: list[str]


def written_marks(line: str) -> list[WrittenMark]:
    found = (" ".join(text.split()) for text in _MARK.findall(line.partition("//")[2]))
    return [WrittenMark(_LABEL.sub(HOLE, text), _LABEL.findall(text)) for text in found]


class Marks:
    def __init__(self, function: Function) -> None:
        self._function, self._rules = function, part_of(EditRules, function.target)
        metadata, addresses = function.metadata, part_of(CodeAddresses, function.target)
        self.entries = list(nv_info.entries(metadata.attributes)) if isinstance(metadata, CubinFunction) else []
        self.by_line: dict[int, list[Mark]] = defaultdict(list)
        self.astray: list[str] = []
        """The names of records that are at no instruction."""
        self.implied = self._implied_lists() if isinstance(metadata, CubinFunction) else set()
        """The lists that have every instruction of their kinds, and so need no marks."""
        self.biases: dict[int, int] = {}
        """By a relocation's address: how far that lies past the program counter that its line adds to."""
        counters = addresses.program_counters(function) if metadata.relocations else {}
        for relocation in metadata.relocations:
            line = function.line_holding(relocation.address)
            if line in counters:
                self.biases[relocation.address] = relocation.address - counters[line]
            self.by_line[line].append(self._of_relocation(relocation, addresses))
        for entry in self.entries:
            self._add_entry(entry)
        for number, (branch, cases) in enumerate(metadata.jump_tables.items()):
            places = tuple(Place(Anchor.TARGET, case) for case in cases)
            mark = Mark(f"jump table {number}: {' '.join([HOLE] * len(cases))}", None, places)
            self.by_line[function.line_holding(branch)].append(mark)

    def _implied_lists(self) -> set[str]:
        function, listed = self._function, {entry[:2] for entry in self.entries}
        kinds = (
            (self._rules.lists.get(step.mnemonic or ""), at)
            for step, at in zip(function.steps, function.addresses, strict=True)
        )
        return {*self._rules.lists.values()} - {
            name for name, at in kinds if (name, at - function.address) not in listed
        }

    def _of_relocation(self, relocation: Relocation, addresses: CodeAddresses) -> Mark:
        function, symbol = self._function, _UNUSUAL.sub(lambda found: f"%{ord(found[0]):x}", relocation.symbol)
        text = f"relocation {relocation.kind} {symbol}".rstrip()
        bias = self.biases.get(relocation.address, 0)
        line = None if relocation.target is None else function.line_at(relocation.target - bias)
        if line and relocation.addend != bias:
            anchor = Anchor.RETURN if addresses.anchor_after(function, line - 1) is Anchor.RETURN else Anchor.TARGET
            return Mark(f"{text} at {HOLE}", relocation, (Place(anchor, function.addresses[line]),))
        return Mark(text + f"{relocation.addend - bias:+#x}" * (relocation.addend != bias), relocation)

    def _add_entry(self, entry: nv_info.Entry) -> None:
        function = self._function
        if (line := function.line_at(function.address + entry.offset)) is None:
            self.astray.append(entry.name)
        elif entry.details or not self.is_implied(entry.name, function.steps[line].mnemonic):
            details = "".join(f" {detail:#x}" for detail in entry.details)
            self.by_line[line].append(Mark(f"listed in {entry.name}{details}", entry))

    def is_implied(self, name: str, mnemonic: str | None) -> bool:
        return name in self.implied and self._rules.lists.get(mnemonic or "") == name
