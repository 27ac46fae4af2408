"""What SASS code knows of its own addresses, beyond its branches' offsets."""

import re
from collections.abc import Iterator, Sequence

from ..base import Move

_BY_TABLE = re.compile(r"(?:@\S+ )?(?:BRX|JMX|JMP|CALL\.REL\S* U?R)")
_LOADS_NUMBER = re.compile(r"U?MOV \w+, (0x[0-9a-f]+)")


def broken_by(moves: Sequence[Move], is_resized: bool) -> Iterator[tuple[int, str]]:
    loaded: dict[int, int] = {}  # the latest line to load each number
    for index, (instruction, old, new) in enumerate(moves):
        if load := _LOADS_NUMBER.search(instruction.text):
            loaded[int(load[1], 16)] = index
        elif (is_resized or old != new) and _BY_TABLE.match(instruction.text):
            yield index, "this jump's destinations are recorded outside the code, and would not follow the lines"
        elif instruction.mnemonic == "CALL" and old != new and old + 16 in loaded:
            yield loaded[old + 16], f"this is the return address of a call that has moved: write {new + 16:#x}"
