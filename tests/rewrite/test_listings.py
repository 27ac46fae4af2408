"""Labelled listings give their bytes back, and changes of a file add up."""

import random
from io import BytesIO

import isaview
import pytest
from hypothesis import given
from hypothesis import strategies as st
from isaview.analysis.function import Function, Piece
from isaview.asm.symbols import may_branch
from isaview.codec.registry import family_of, programs_of
from isaview.isa.target import all_targets
from isaview.listing.labelled import LabelledListing
from isaview.objects.changes import Change, changed_file, difference


@pytest.mark.parametrize("target", [own for own in all_targets() if not programs_of(own)], ids=lambda own: own.id)
def test_any_bytes_come_back_from_their_labelled_listing(target):
    chance, family = random.Random(target.id), family_of(target)
    names = [
        name
        for name in target.mnemonics
        if name.startswith(("BR", "CALL", "RET", "LEPC", "s_branch", "s_call", "s_getpc"))
    ]
    variants = [variant for name in names for variant in target.variants_of(name)]
    code = b""
    for variant in chance.choices(variants, k=30):
        word = variant.example ^ chance.getrandbits(5) << chance.choice([0, 16, 32]) * may_branch(variant) % (
            8 * family.unit
        )
        code += word.to_bytes(family.longest, "little")[: variant.size_of(word)]
    code += chance.randbytes(3 * family.unit + 1)
    function = Function(target, "f", [Piece(0x100, code)], symbols={0x100 + family.unit: "R4", 0x110: "$a"})
    text, _ = LabelledListing(function).text()
    assert b"".join(line.bytes for line in isaview.encode(target.id, text, 0x100)) == code
    assert ".L_" in text


@given(st.binary(max_size=20), st.lists(st.tuples(st.integers(0, 30), st.integers(0, 5), st.binary(max_size=4))))
def test_a_changed_file_reads_as_its_changes_made_in_turn(original, edits):
    expected, changes = bytearray(original), []
    for offset, size, data in edits:
        start = min(offset, len(expected))
        changes.append(Change(start, len(expected[start : start + size]), data))
        expected[start : start + size] = data
    stream = changed_file(BytesIO(original), changes)
    assert stream.read(3) + stream.read() == expected
    assert (stream.seek(0, 2), stream.read(1)) == (len(expected), b"")
    assert changed_file(BytesIO(original), difference(0, original, bytes(expected))).read() == expected
