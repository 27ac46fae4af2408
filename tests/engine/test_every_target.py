"""Promises that hold on all targets, through the Python functions."""

import isaview
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from isaview.codec.decoder import decode_one
from isaview.isa.checks import yields_to
from isaview.isa.target import all_targets

pytestmark = pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)


def test_every_variant_has_a_legal_example(target):
    for variant in target.variants:
        data = variant.example.to_bytes(variant.size_of(variant.example), "little")
        instruction = decode_one(target, data, kind=variant.kind)
        assert not instruction.has_error, variant
        assert instruction.variant is variant or yields_to(variant, instruction.variant)


@settings(max_examples=40)
@given(data=st.data())
def test_any_bytes_survive_an_exact_listing(target, data):
    code = b""
    for variant in data.draw(st.lists(st.sampled_from(target.variants), max_size=6)):
        size = variant.size_of(variant.example)
        flips = data.draw(st.sets(st.integers(0, 8 * size - 1), max_size=6))
        code += (variant.example ^ sum(1 << bit for bit in flips)).to_bytes(size, "little")
    code += data.draw(st.binary(max_size=20))
    listing = isaview.decode(target.id, code)
    assert b"".join(line.bytes for line in sorted(listing, key=lambda line: line.address)) == code
    again = isaview.encode(target.id, "\n".join(line.exact for line in listing))
    assert b"".join(line.bytes for line in sorted(again, key=lambda line: line.address)) == code


@settings(max_examples=60)
@given(data=st.data())
def test_damaged_text_gives_a_result_or_an_error_with_its_place(target, data):
    variant = data.draw(st.sampled_from(target.variants))
    word = variant.example.to_bytes(variant.size_of(variant.example), "little")
    text = decode_one(target, word, kind=variant.kind).exact
    start = data.draw(st.integers(0, len(text)))
    damaged = text[:start] + data.draw(st.text(max_size=3)) + text[start + data.draw(st.integers(0, 3)) :]
    for result in isaview.encode(target.id, damaged):
        if isinstance(result, isaview.LineError):
            assert result.error and result.line >= 1 and 1 <= result.column <= len(damaged) + 1
        else:
            assert result.bytes
