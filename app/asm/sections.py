"""The sections of a source. Code sections are assembled apart; of the others, only distances between labels count."""

import re
from dataclasses import dataclass, field
from itertools import count

from ..codec.diagnosis import EncodeError
from .assembler import Assembly
from .symbol_table import Location

_SWITCH = re.compile(
    r"\s*+\.(?i:(?P<known>text|hsatext|data|rodata|bss)|(?P<push>push)?section|(?P<back>popsection|previous))"
    r"(?![\w.])\s*+(?P<name>\"[^\"]*+\"|[^\s,]*+)\s*+(?:,\s*+\"(?P<flags>\w*+)\")?"
)
_TEXT = ".text"


@dataclass
class Section:
    name: str
    is_code: bool
    line: int
    address: int
    stretch: int  # see `Location`
    assembly: Assembly = field(default_factory=lambda: Assembly([], []))
    has_data: bool = False


class Sections:
    def __init__(self, address: int) -> None:
        self._start, self._stretches = address, count()
        self.by_name: dict[str, Section] = {}
        self.current = self._previous = self._named(_TEXT, True, 1)
        self.are_named = False
        self._pushed: list[tuple[Section, Section]] = []

    def here(self) -> Location:
        return Location(self.current.stretch, self.current.address)

    def lose_count(self) -> None:
        """Something of unknown size was passed over, so no distance across it is known."""
        self.current.stretch, self.current.has_data = next(self._stretches), True

    def switch(self, text: str, line: int) -> bool:
        """Whether the statement chooses a section."""
        if not (found := _SWITCH.match(text)):
            return False
        self.are_named, name = True, found["name"].strip('"')
        if found["back"]:
            self._go_back(found["back"].lower() == "popsection", found.start("back") - 1)
            return True
        if found["known"] and name not in ("", "0"):
            raise EncodeError(found.start("name"), "subsections are not supported")
        if not (name := f".{found['known'].lower().removeprefix('hsa')}" if found["known"] else name):
            raise EncodeError(found.end(), "expected the section's name")
        if found["push"]:
            self._pushed.append((self.current, self._previous))
        is_code = f"{name}.".startswith(f"{_TEXT}.") or "x" in (found["flags"] or "")
        self.current, self._previous = self._named(name, is_code, line), self.current
        return True

    def _go_back(self, pops: bool, offset: int) -> None:
        if pops and not self._pushed:
            raise EncodeError(offset, ".popsection has no .pushsection before it")
        self.current, self._previous = self._pushed.pop() if pops else (self._previous, self.current)

    def _named(self, name: str, is_code: bool, line: int) -> Section:
        if name not in self.by_name:
            self.by_name[name] = Section(name, is_code, line, self._start, next(self._stretches))
        return self.by_name[name]

    def joined(self) -> Assembly:
        """One after another, in the order in which the source first names them."""
        filled = [section for section in self.by_name.values() if section.assembly.results]
        whole = filled[0].assembly if filled else Assembly([], [])
        for section in filled[1:]:
            whole.extend(section.assembly, section.line)
        return whole
