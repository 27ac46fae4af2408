"""Matrix layouts agree with AMD's calculator and PTX's tables, and products with NumPy's."""

import csv
from pathlib import Path

import isaview
import numpy as np
import pytest

from tests.semantics.record_layouts import our_places

with Path(__file__).with_name("layouts.tsv").open() as file:
    ANSWERS = list(csv.reader(file, delimiter="\t"))


@pytest.mark.parametrize("arch", sorted({row[0] for row in ANSWERS}))
def test_amds_layouts_are_the_calculators(arch):
    for _, wave, mnemonic, settings, samples in (row for row in ANSWERS if row[0] == arch):
        fields = {name: int(value) for name, value in (setting.split("=") for setting in settings.split())}
        places = our_places(arch, wave, mnemonic, fields)
        for matrix, *numbers in (sample.split(",") for sample in samples.split()):
            block, row, column, *place = map(int, numbers)
            assert places[matrix, block, row, column] == tuple(place), (mnemonic, wave, fields, matrix)


def spread(name, first, matrix, lanes, elements_of):
    """`elements_of(lane)` lists what that lane holds, lowest bits first."""
    held = np.array([[matrix[place] for place in elements_of(lane)] for lane in range(lanes)], matrix.dtype)
    return {f"{name}{first + n}": column.tolist() for n, column in enumerate(held.view(np.uint32).T)}


def small(shape, dtype, seed):
    return np.random.default_rng(seed).integers(-8, 8, shape).astype(dtype)


def ptx_accumulators(lane):
    return [(lane // 4 + 8 * (n >= 2), lane % 4 * 2 + n % 2) for n in range(4)]


@pytest.mark.parametrize(
    ("text", "depth", "dtype", "result_type", "of_a", "of_b"),
    [
        (
            "HMMA.16816.F32 R16, R4, R8, R12",
            *(16, np.float16, np.float32),
            lambda g, t: [(g + 8 * (n in (2, 3, 6, 7)), 2 * t + n % 2 + 8 * (n >= 4)) for n in range(8)],
            lambda g, t: [(2 * t + n % 2 + 8 * (n >= 2), g) for n in range(4)],
        ),
        (
            "HMMA.1688.F32.TF32 R16, R4, R8, R12",
            *(8, np.float32, np.float32),
            lambda g, t: [(g, t), (g + 8, t), (g, t + 4), (g + 8, t + 4)],
            lambda g, t: [(t, g), (t + 4, g)],
        ),
        (
            "IMMA.16832.S8.S8 R16, R4.ROW, R8.COL, R12",
            *(32, np.int8, np.int32),
            lambda g, t: [(g + 8 * (4 <= n < 8 or n >= 12), 4 * t + n % 4 + 16 * (n >= 8)) for n in range(16)],
            lambda g, t: [(4 * t + n % 4 + 16 * (n >= 4), g) for n in range(8)],
        ),
    ],
)
def test_a_sass_product(text, depth, dtype, result_type, of_a, of_b):
    a, b, c = small((16, depth), dtype, 1), small((depth, 8), dtype, 2), small((16, 8), result_type, 3)
    given = spread("R", 4, a, 32, lambda lane: of_a(*divmod(lane, 4))) | spread("R", 12, c, 32, ptx_accumulators)
    given |= spread("R", 8, b, 32, lambda lane: of_b(*divmod(lane, 4)))
    expected = a.astype(result_type) @ b.astype(result_type) + c
    assert isaview.run("sm90", text, given) == spread("R", 16, expected, 32, ptx_accumulators)


def test_a_sparse_amd_product():
    kept, b, c = small((16, 16), np.float16, 1), small((32, 16), np.float16, 2), small((16, 16), np.float32, 3)
    a = np.zeros((16, 32), np.float32)
    a[:, 1::4], a[:, 3::4] = kept[:, 0::2], kept[:, 1::2]

    def accumulators(lane):
        return [(lane // 16 * 4 + n, lane % 16) for n in range(4)]

    given = spread("v", 4, kept, 64, lambda lane: [(lane % 16, lane // 16 * 4 + n) for n in range(4)])
    given |= spread("v", 6, b, 64, lambda lane: [(lane // 16 * 8 + n, lane % 16) for n in range(8)])
    given |= spread("v", 0, c, 64, accumulators) | {"v10": 0b11011101 << 8}
    written = isaview.run("gfx942", "v_smfmac_f32_16x16x32_f16 v[0:3], v[4:5], v[6:9], v10 abid:1", given)
    assert written == spread("v", 0, a @ b.astype(np.float32) + c, 64, accumulators)
    assert [note.kind for note in written.notes] == ["approximate"]


def test_a_sparse_sass_product_skips_the_other_rows_of_b():
    b = np.zeros((16, 8), np.float16)
    b[1::4], b[2::4] = 1, 100
    given = spread("R", 8, b, 32, lambda lane: [(lane % 4 * 2 + n % 2 + 8 * (n // 2), lane // 4) for n in range(4)])
    given |= {"R4": "f16(1, 2)", "R5": "f16(1, 2)", "R0": [0, 0x9999DDDD, 0, 0]}  # columns 1, 3; from row 8 on, 1, 2
    written = isaview.run("sm90", "HMMA.SP.16816.F32 R12, R4, R8, RZ, R0, 0x1", given)
    assert np.array([written["R12"][0], written["R14"][0]], np.uint32).view(np.float32).tolist() == [4, 804]
