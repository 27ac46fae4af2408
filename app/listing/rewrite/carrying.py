"""Carries what the file records about single instructions over to the edited lines.

A mark decides. A line without one takes the records of the old line in whose place it stands, if they fit it and no
other line could be meant.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from itertools import chain
from typing import NamedTuple

from ...analysis.diff_addresses import Anchor, CodeAddresses, Place
from ...codec.registry import part_of
from ...editing.edit_rules import EditRules
from ...isa.lazy import cached_property
from ...objects.metadata.model import Relocation
from ...objects.nv_info import Entry, has_details
from ...objects.rewrite.model import Carried, JumpTable
from ..marks import Mark, WrittenMark
from .edit import FunctionEdit


class _Taken(NamedTuple):
    mark: Mark
    donor: int
    """The old line that has it."""
    addresses: list[int]
    """Of its places, in the new code."""


class CarriedRecords:
    """The attributes are those of `NewCode`."""

    def __init__(self, edit: FunctionEdit) -> None:
        self._edit, self._old, self._new, self._marks = edit, edit.old, edit.new, edit.listing.marks
        self._rules, self._matching = part_of(EditRules, edit.old.target), edit.matching
        self.relocations: dict[int, list[Carried]] = defaultdict(list)
        self.entries: list[Entry] = []
        self.jump_tables: dict[int, JumpTable] = {}
        self._donors: dict[str, list[tuple[int, Mark]]] = defaultdict(list)
        for line, marks in self._marks.by_line.items():
            for mark in marks:
                self._donors[mark.text].append((line, mark))
        written = [edit.source.marks(line) for line in range(len(self._new))]
        self._has_marks = any(written)
        self.has_changes = False
        """Some line's records are not those of the old line of its number."""
        for line, own in enumerate(written):
            taken = list(self._by_marks(line, own) if own else self._by_place(line))
            before = [
                (mark.text, [place.address for place in mark.places]) for mark in self._marks.by_line.get(line, ())
            ]
            self.has_changes |= before != [(found.mark.text, found.addresses) for found in taken]
            for found in taken:
                self._carry(line, found)
            self._list_if_implied(line, taken)
        for name in self._marks.astray if edit.moves_lines else ():
            edit.report(None, f"{name} has an offset at which no instruction starts, and cannot follow")

    def notes(self) -> Iterator[str]:
        for relocation in self._old.metadata.relocations:
            if relocation.address - self._old.address not in self.relocations:
                yield f"no line has the relocation {relocation.text[:200] or relocation.kind} any more"

    def _by_marks(self, line: int, written: list[WrittenMark]) -> Iterator[_Taken]:
        edit, paired = self._edit, self._matching.old_line.get(line)
        for text, labels in written:
            donors = self._donors.get(text, [])
            own = [] if paired is None else [(paired, m) for m in self._marks.by_line.get(paired, ()) if m.text == text]
            fitting = next((donor for donor in chain(own, donors) if self._fits(line, *donor)), None)
            if missing := [name for name in labels if name not in edit.source.labels]:
                edit.report(line, f"this line's mark names the label {missing[0]}, which is not defined")
            elif not donors:
                edit.report(line, f"the function in the file has nothing like this line's mark [{text[:200]}]")
            elif not fitting:
                edit.report(line, self._misfit(*(own or donors)[0]))
            else:
                yield _Taken(fitting[1], fitting[0], [edit.source.labels[name] for name in labels])

    def _by_place(self, line: int) -> Iterator[_Taken]:
        edit, paired = self._edit, self._matching.old_line.get(line)
        marks = [] if paired is None else self._marks.by_line.get(paired, [])
        is_in_place = paired in self._matching.in_order
        is_doubtful = edit.new_keys[line].unscheduled in self._doubtful_words
        if (is_doubtful and not self._has_marks) or (
            not is_in_place and any(own.places or _relocates(own) for own in marks)
        ):
            edit.report(
                line,
                "the file records something about a line like this, and it is not certain that this is the one: "
                "keep the marks that `disasm --exact --function` writes",
            )
        elif paired is not None:
            for mark in marks:
                if self._fits(line, paired, mark):
                    yield _Taken(mark, paired, [self._address_now(place) for place in mark.places])
                elif not self._has_marks and self._new.steps[line].mnemonic == self._old.steps[paired].mnemonic:
                    edit.report(line, self._misfit(paired, mark))

    @cached_property
    def _doubtful_words(self) -> set[Hashable]:
        """Those of marked lines, where one that looks the same was added, removed or moved, and marks differ."""
        edit, kinds = self._edit, defaultdict(set)
        for line, keys in enumerate(edit.old_keys):
            kinds[keys.unscheduled].add(tuple(mark.text for mark in self._marks.by_line.get(line, ())))
        kept = Counter(edit.old_keys[line].unscheduled for line in self._matching.in_order)
        before, after = (Counter(keys.unscheduled for keys in side) for side in (edit.old_keys, edit.new_keys))
        marked = {edit.old_keys[line].unscheduled: marks for line, marks in self._marks.by_line.items()}
        return {
            word
            for word, marks in marked.items()
            if (len(kinds[word]) > 1 or any(own.places for own in marks) or after[word] > before[word])
            and not kept[word] == before[word] == after[word]
        }

    def _address_now(self, place: Place) -> int:
        edit = self._edit
        call = (
            self._matching.new_line.get(self._old.line_holding(place.address - 1))
            if place.anchor is Anchor.RETURN
            else None
        )
        if call is not None:
            return self._new.addresses[call] + self._new.steps[call].size
        return edit.source.labels.get(edit.listing.labels[place], edit.bounds[place.address])

    def _fits(self, line: int, donor: int, mark: Mark) -> bool:
        """Whether the record would be as true of the new line as of the old."""
        old, new, record = self._old.steps[donor], self._new.steps[line], mark.record
        if old.word == new.word:
            return True
        if isinstance(record, Relocation):
            bits = record.mask << 8 * (record.address - self._old.addresses[donor])
            is_same = self._edit.old_keys[donor].unscheduled == self._edit.new_keys[line].unscheduled
            has_place = (old.variant, old.size) == (new.variant, new.size) and not (old.word ^ new.word) & bits
            return has_place and (bool(bits) or is_same)
        if not record:
            return new.transfer is old.transfer and new.distance is None
        if old.mnemonic != new.mnemonic:
            return False
        return self._rules.recorded(record.name, self._old.instruction(donor)) == self._rules.recorded(
            record.name, self._new.instruction(line)
        )

    def _misfit(self, donor: int, mark: Mark) -> str:
        old = self._old.instruction(donor).text
        if isinstance(mark.record, Relocation):
            return f"the relocation of {mark.record.symbol[:80]} is for {old}, and would write over this line's change"
        name = mark.record.name if mark.record else "the jump table"
        return f"{name} describes {old}, and would be stale; remove the mark if this line needs no record"

    def _carry(self, line: int, taken: _Taken) -> None:
        base, record = self._old.address, taken.mark.record
        old, new = self._old.addresses[taken.donor] - base, self._new.addresses[line] - base
        places = [address - base for address in taken.addresses]
        if any(self._new.line_at(address) is None for address in taken.addresses):
            self._edit.report(line, "this line's mark names a label at which no instruction starts")
        if isinstance(record, Relocation):
            offset, bias = record.address - base - old + new, 0
            if record.address in self._marks.biases:
                if line not in self._counters:
                    self._edit.report(
                        line, "this line's relocation counts from a program counter, which it no longer adds to"
                    )
                bias = base + offset - self._counters.get(line, base + offset)
            carried = Carried(offset, bias, *places)
            same_line = self.relocations[record.address - base]
            if same_line and same_line[-1].offset == offset:  # an instruction's relocations go together
                same_line[-1] = carried if places else same_line[-1]
            else:
                same_line.append(carried)
        elif record:
            self.entries.append(record._replace(offset=new))
        elif old in self.jump_tables:
            self._edit.report(line, "another line already jumps by this table")
        else:
            self.jump_tables[old] = JumpTable(new, tuple(places))

    @cached_property
    def _counters(self) -> dict[int, int]:
        return part_of(CodeAddresses, self._new.target).program_counters(self._new)

    def _list_if_implied(self, line: int, taken: list[_Taken]) -> None:
        """An instruction of a kind that the compiler always lists needs no mark."""
        mnemonic, paired = self._new.steps[line].mnemonic, self._matching.old_line.get(line)
        name = self._rules.lists.get(mnemonic or "")
        if not name or any(isinstance(own.mark.record, Entry) and own.mark.record.name == name for own in taken):
            return
        is_new = paired is None or self._old.steps[paired].mnemonic != mnemonic
        if name not in self._marks.implied and not (is_new and name in self._old.metadata.listed):
            return
        if not has_details(name):
            self.entries.append(Entry(name, self._new.addresses[line] - self._new.address, ()))
            return
        alike = (
            _Taken(mark, donor, [])
            for donor, marks in self._marks.by_line.items()
            for mark in marks
            if isinstance(mark.record, Entry) and mark.record.name == name and self._fits(line, donor, mark)
        )
        if found := next(alike, None):
            self._carry(line, found)
        else:
            self._edit.report(line, f"{name} describes each {mnemonic}, and has no description that fits this one")


def _relocates(mark: Mark) -> bool:
    return isinstance(mark.record, Relocation)
