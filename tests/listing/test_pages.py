"""Random access to a function's lines."""

import io
from random import Random

from isaview.codec.api import decode
from isaview.listing.fast import framing
from isaview.listing.pages import Lines
from isaview.objects.binary import Binary


def test_lines_of_mixed_sizes_are_found_across_batches(any_target, monkeypatch):
    monkeypatch.setattr(framing, "PAGING_BYTES", 64)
    target, data = any_target, Random(0).randbytes(1002)
    [code] = Binary(io.BytesIO(data), target, 0x100).select()
    lines, expected = Lines(code), list(decode(target, data, 0x100))
    assert len(lines) == len(expected)
    for index, instruction in enumerate(expected):
        assert lines.index_of(instruction.address + len(instruction.data) - 1) == index
        assert [line.data for line in lines.between(index, index + 1)] == [instruction.data]
