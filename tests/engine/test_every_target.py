"""Promises that hold on all targets, through the Python functions."""

from random import Random

import isaview
from hypothesis import given, settings
from hypothesis import strategies as st
from isaview.codec.decoder import decode_one
from isaview.codec.registry import family_of
from isaview.isa.checks import yields_to
from isaview.listing.source.api import Care
from isaview.listing.source.api import encode as encode_source


def test_every_variant_has_a_legal_example(any_target):
    for variant in any_target.variants:
        data = variant.example.to_bytes(variant.size_of(variant.example), "little")
        instruction = decode_one(any_target, data, kind=variant.kind)
        assert not instruction.has_error, variant
        assert instruction.variant is variant or yields_to(variant, instruction.variant)


def test_the_family_gives_every_variants_size_whatever_follows(any_target):
    random, family = Random(1), family_of(any_target)
    for variant in any_target.variants:
        terms = variant.tail.condition.terms if variant.tail else []
        noise = random.getrandbits(8 * family.longest)
        for word in [noise, *(term.field.bits.replace(noise, value) for term in terms for value in term.values)]:
            word = variant.match | word & ~variant.mask
            if "DPP8" in variant.by_name:  # FI is the rest of AMD's selector, and only two of its values select DPP8
                word = variant.by_name["FI"].bits.replace(word, random.choice((1, 2)))
            assert family.size_of(word, variant.kind) == variant.size_of(word) <= family.longest, variant


@settings(max_examples=40)
@given(data=st.data())
def test_any_bytes_survive_an_exact_listing(any_target, data):
    code = b""
    for variant in data.draw(st.lists(st.sampled_from(any_target.variants), max_size=6)):
        size = variant.size_of(variant.example)
        flips = data.draw(st.sets(st.integers(0, 8 * size - 1), max_size=6))
        code += (variant.example ^ sum(1 << bit for bit in flips)).to_bytes(size, "little")
    code += data.draw(st.binary(max_size=20))
    listing = isaview.decode(any_target.id, code)
    assert b"".join(line.bytes for line in sorted(listing, key=lambda line: line.address)) == code
    care = Care.NONE if any_target.id == "invented" else Care.CHECK  # it has no rules for hazards
    again = encode_source(any_target, "\n".join(line.exact for line in listing), care=care)
    assert b"".join(line.data for line in sorted(again, key=lambda line: line.address)) == code


@settings(max_examples=60)
@given(data=st.data())
def test_damaged_text_gives_a_result_or_an_error_with_its_place(any_target, data):
    variant = data.draw(st.sampled_from(any_target.variants))
    word = variant.example.to_bytes(variant.size_of(variant.example), "little")
    text = decode_one(any_target, word, kind=variant.kind).exact
    start = data.draw(st.integers(0, len(text)))
    damaged = text[:start] + data.draw(st.text(max_size=3)) + text[start + data.draw(st.integers(0, 3)) :]
    for result in isaview.encode(any_target.id, damaged):
        if isinstance(result, isaview.LineError):
            assert result.error and result.line >= 1 and 1 <= result.column <= len(damaged) + 1
        else:
            assert result.bytes
