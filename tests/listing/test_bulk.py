"""The bulk path prints exactly what the detailed one does."""

import random
from itertools import chain
from pathlib import Path
from unittest.mock import patch

import isaview
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from isaview.codec.registry import family_of
from isaview.codec.word_batch import WordBatch
from isaview.isa.target import find_target
from isaview.isa.types.base import Context
from isaview.listing.fast import bulk
from isaview.listing.lines import Style
from isaview.listing.pages import Lines
from isaview.listing.writer import list_functions
from isaview.objects.binary import Binary, Code
from isaview.objects.window import Window

BINARIES = Path(__file__).parents[1] / "inputs" / "binaries"


def listing(functions, style, in_bulk):
    texts, sizes, errors = zip(*list_functions(functions, style, in_bulk), strict=True)
    assert sum(sizes) == sum(code.window.size for code in functions)
    return b"".join(texts).decode().splitlines(), sum(errors)


def mutated_code(target, seed, count):
    """Legal examples that recur with other schedules, flipped bits, noise, and sometimes a cut-off end."""
    chance, bits = random.Random(seed), 8 * family_of(target).longest
    mnemonics = chance.sample(target.mnemonics, 4) + [name for name in ("BRA", "s_branch") if name in target.mnemonics]
    variants = [chance.choice(target.variants_of(mnemonic)) for mnemonic in mnemonics]
    data = b""
    for _ in range(count):
        variant = chance.choice(variants)
        word = variant.example
        if chance.random() < 0.7:
            word ^= chance.getrandbits(bits) & chance.getrandbits(bits) & variant.control_mask
        if chance.random() < 0.3:
            word ^= 1 << chance.randrange(8 * variant.size)
        if chance.random() < 0.05:
            word = chance.getrandbits(bits)
        size = variant.size_of(word)
        data += (word % (1 << 8 * size)).to_bytes(size, "little")
    return data[: len(data) - chance.choice([0, 0, 1, 4])]


@pytest.mark.parametrize("style", Style)
@settings(max_examples=6)
@given(seed=st.integers(0, 1 << 32), address=st.sampled_from([0, 0x90, 0xFFF0, 0x7FFF_D725_8000, 1 << 63]))
def test_mutated_code_lists_the_same(any_target, style, seed, address):
    target = any_target
    code = Code(target, address, Window.of_unpacked(mutated_code(target, seed, 60)), labels={address + 16: "here"})
    assert listing([code], style, in_bulk=True) == listing([code], style, in_bulk=False)


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("name", ["kernels.cubin", "zstd.fatbin", "kernels.hsaco"])
def test_compiled_code_lists_the_same_across_batches_and_a_full_table(name, style, monkeypatch):
    monkeypatch.setattr(bulk.formatter_for(style), "batch_units", 21)
    monkeypatch.setattr(bulk.formatter_for(style), "capacity", 40)
    monkeypatch.setitem(bulk.LINES_AT_ONCE, style, 8)
    with (BINARIES / name).open("rb") as stream:
        functions = list(Binary(stream).select())
        lines, errors = listing(functions, style, in_bulk=True)
        assert (lines, errors) == listing(functions, style, in_bulk=False)
    assert lines
    assert errors == 0


@pytest.mark.parametrize("style", Style)
@settings(max_examples=5)
@given(seed=st.integers(0, 1 << 32), units=st.integers(1, 40))
def test_functions_that_end_anywhere_share_batches(any_target, style, seed, units):
    target, chance = any_target, random.Random(seed)
    pieces = [mutated_code(target, seed + number, 8)[: chance.randrange(130)] for number in range(6)]
    starts = [chance.choice([0, 0xFFF0, 1 << 40]) for _ in pieces]
    functions = [
        Code(target, start, Window.of_unpacked(data), f"f{start}", {start: "first", start + 16: "later"})
        for start, data in zip(starts, pieces, strict=True)
    ]
    with patch.object(bulk.formatter_for(style), "batch_units", units):
        assert listing(functions, style, in_bulk=True) == listing(functions, style, in_bulk=False)


@pytest.mark.parametrize("arch", ["sm90", "vega"])
def test_the_texts_of_spans_are_those_of_their_instructions(arch, monkeypatch):
    monkeypatch.setattr(bulk.formatter_for(Style.PLAIN), "batch_units", 21)
    target = find_target(arch)
    code = Code(target, 0x100, Window.of_unpacked(data := mutated_code(target, 1, 80)))
    _, spans, addresses, texts = zip(*bulk.BulkLister(target, Style.PLAIN).texts([code]), strict=True)
    whole = isaview.decode(arch, data, 0x100)
    assert (b"".join(spans), [*chain(*addresses)]) == (data, [found.address for found in whole])
    printed = [(text.partition("  ")[0], found.text) for text, found in zip(chain(*texts), whole, strict=True) if text]
    assert len(printed) > 20
    assert all(text == expected for text, expected in printed)


@settings(max_examples=6)
@given(seed=st.integers(0, 1 << 32))
def test_pages_join_up_to_the_whole_listing(any_target, seed):
    target = any_target
    data = mutated_code(target, seed, 40)
    lines = Lines(Code(target, 0x100, Window.of_unpacked(data)))
    paged = [found for first in range(0, len(lines), 7) for found in lines.between(first, first + 7)]
    whole = isaview.decode(target.id, data, 0x100)
    assert [(found.address, found.text) for found in paged] == [(found.address, found.text) for found in whole]
    assert sorted(lines.mix.elements(), key=str) == sorted((found.mnemonic for found in whole), key=str)


def test_checking_many_words_finds_what_checking_each_does(any_target):
    chance, family = random.Random(2), family_of(any_target)
    for variant in chance.choices(any_target.variants, k=150):
        words = [variant.example ^ 1 << chance.randrange(8 * variant.size) & ~variant.mask for _ in range(12)]
        words = [word for word in words if variant.size_of(word) == variant.size_of(variant.example)]
        expected = {word for word in words if family.check(variant, word, Context())}
        rows = np.frombuffer(b"".join(word.to_bytes(24, "little") for word in words), "<u8").reshape(-1, 3)
        assert set(family.words_with_problems(variant, WordBatch(rows))) == expected
