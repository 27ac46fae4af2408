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
from isaview.isa.target import all_targets, find_target
from isaview.listing.fast import bulk
from isaview.listing.fast.framing import Batch
from isaview.listing.fast.numbering import Numbering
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
    monkeypatch.setattr(bulk.formatter_for(style), "lines_at_once", 8)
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


def test_many_variants_list_the_same_as_their_words_come_to_differ(any_target, monkeypatch):
    monkeypatch.setattr(bulk.formatter_for(Style.PLAIN), "batch_units", 400)
    chance = random.Random(2)
    variants, data = chance.choices(any_target.variants, k=150), b""
    for variant in variants * 8:
        word = variant.example ^ 1 << chance.randrange(8 * variant.size) & ~variant.mask
        data += word.to_bytes(32, "little")[: variant.size_of(word)]
    code = Code(any_target, 0, Window.of_unpacked(data))
    assert listing([code], Style.PLAIN, in_bulk=True) == listing([code], Style.PLAIN, in_bulk=False)


@pytest.mark.parametrize("style", [Style.EXACT, Style.JSON])
@pytest.mark.parametrize("arch", [target.id for target in all_targets() if target.family == "amdgpu"])
def test_filled_spare_operands_list_the_same_without_being_decoded_in_full(arch, style):
    chance, target, data = random.Random(3), find_target(arch), b""
    idle_mask = family_of(target).idle_mask
    for variant in chance.sample([variant for variant in target.variants if idle_mask(variant)], 60):
        for flipped in (0, 0, 1 << chance.randrange(64) & ~variant.mask):
            word = variant.example ^ idle_mask(variant) & chance.getrandbits(64) ^ flipped
            data += word.to_bytes(32, "little")[: variant.size_of(word)]
    code = Code(target, 0, Window.of_unpacked(data))
    with patch.object(Batch, "decode", autospec=True, side_effect=Batch.decode) as in_full:
        lines, errors = listing([code], style, in_bulk=True)
    assert (lines, errors) == listing([code], style, in_bulk=False)
    assert in_full.call_count < 90 < sum("{bits" in line for line in lines)


@pytest.mark.parametrize("style", Style)
@pytest.mark.parametrize("address", [0, 0xF0, 0xFFFF_FFF0, (1 << 64) - 0x100])
@pytest.mark.parametrize(("arch", "text"), [("sm90", "BRA {:#x}"), ("gfx1100", "s_branch {}")])
def test_branches_list_the_same_wherever_they_lead(arch, text, address, style):
    data = b"".join(isaview.encode(arch, text.format(to))[0].bytes for to in (0, 16, -16, 0x400, -0x400, 0x7FF0))
    code = Code(find_target(arch), address, Window.of_unpacked(data * 2))
    assert listing([code], style, in_bulk=True) == listing([code], style, in_bulk=False)


@given(st.lists(st.lists(st.tuples(*[st.sampled_from([*range(9), 1 << 63, (1 << 64) - 1])] * 2), min_size=1)))
def test_numbering_is_a_dictionary(batches):
    numbering, keys_by_number = Numbering(2), [None]
    for keys in batches:
        numbers, new = numbering.numbers_of(np.array(keys, np.uint64).T)
        keys_by_number += [keys[place] for place in new]
        assert [keys_by_number[number] for number in numbers] == keys
        assert len(set(keys_by_number)) == len(keys_by_number) == len(numbering) + 1
