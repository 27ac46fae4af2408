"""Files whose tables hold numbers that cannot be: each is refused or handled, at once."""

import struct
from io import BytesIO

import isaview
import pytest
from isaview.objects.binary import Binary

from fuzz.inputs import SAMPLES, exact_listing, section_spans

CUBIN, OBJECT = SAMPLES[0], SAMPLES[3]
OFFSET, ALIGNMENT = 24, 48  # in a section's header


def with_header(sample, name, field, value):
    spans, file = section_spans(sample), bytearray(sample)
    number = [own for own, _, _ in spans].index(name)
    struct.pack_into("<Q", file, spans[0][1] + 64 * number + field, value)
    return bytes(file)


@pytest.mark.parametrize(
    ("file", "line", "reason"),
    [
        (with_header(OBJECT, ".text", ALIGNMENT, 1 << 60), "s_nop 0", "alignment"),
        (with_header(CUBIN, ".nv.global", OFFSET, (1 << 64) - 1), "NOP", "would not fit"),
        (with_header(OBJECT, ".text", OFFSET, 0), "s_nop 0", "cannot move"),
    ],
    ids=["alignment", "offset", "over-the-header"],
)
def test_a_number_that_cannot_be_is_refused(tmp_path, file, line, reason):
    (path := tmp_path / "file").write_bytes(file)
    text = exact_listing(Binary(BytesIO(file)).select("pick")) + f"{line}\n" * 100
    with pytest.raises(isaview.UserError, match=reason):
        isaview.patch(path, text, function="pick", force=True)


def test_billions_of_registers_cost_no_more_than_all_that_exist(capped):
    start = next(start for name, start, _ in section_spans(CUBIN) if name == ".nv.info")
    file = bytearray(CUBIN)
    struct.pack_into("<I", file, CUBIN.index(b"\x04\x2f\x08\x00", start) + 8, 4_000_000_000)
    assert "registers 4000000000" in capped("analyze", "-", stdin=bytes(file)).stdout


def test_billions_of_empty_file_names_are_damage():
    sample = SAMPLES[2]
    start = next(start for name, start, _ in section_spans(sample) if name == ".debug_line")
    # DWARF 5, from the version on: one opcode, no format for folders, and 2 ** 35 - 1 of them.
    header = struct.pack("<HBBI6B", 5, 8, 0, 12, 1, 1, 1, 0, 1, 1) + b"\0" + b"\xff" * 4 + b"\x7f"
    [code] = Binary(BytesIO(sample[: start + 4] + header + sample[start + 4 + len(header) :])).select("pick")
    assert not code.metadata.lines and "'.debug_line' is damaged" in str(code.metadata.problems)


def with_first_sequence_ending(ending):
    """A cubin whose first function's line sequence ends in these six bytes."""
    sample = SAMPLES[1]
    start = next(start for name, start, _ in section_spans(sample) if name == ".debug_line")
    end = sample.index(b"\0\x01\x01\0\x09\x02", start)
    return sample[: end - 3] + ending + sample[end + 3 :]


def test_a_line_sequence_that_passes_over_its_end_is_damage():
    file = with_first_sequence_ending(b"\0\x04\x7f\0\x01\x01")  # an unknown opcode takes the end as its operands
    first, second, *_ = Binary(BytesIO(file)).select()
    assert not first.metadata.lines and "'.debug_line' is damaged" in str(first.metadata.problems)
    assert second.metadata.lines and not second.metadata.problems


def test_a_line_sequence_of_two_sections_is_not_rewritten(tmp_path):
    (path := tmp_path / "file").write_bytes(file := with_first_sequence_ending(b"\x01" * 6))
    text = exact_listing(Binary(BytesIO(file)).select("twice")) + "NOP\n" * 8
    with pytest.raises(isaview.UserError, match="two sections"):
        isaview.patch(path, text, function="twice")
