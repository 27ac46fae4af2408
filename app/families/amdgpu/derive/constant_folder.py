"""Compares AMD's definitions with what LLVM's constant folder makes of the intrinsics that stand for them."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

import gmpy2

from ....asm.api import encode
from ....codec.instruction import Instruction
from ....derive.figures import Figure, tally
from ....derive.random_functions import llvm_tool, random_dword
from ....isa.renames import renamed_on
from ....isa.target import Target
from ....semantics.formats import FLOATS
from ....semantics.run import run

FOLDER = "LLVM's constant folder"
_CASES = 32  # of each intrinsic: one for each lane of the smallest wave
_FUNCTIONS_A_ROUND = 250  # so that this grows with the comparison with the CPU
_BITS = {"half": 16, "float": 32, "double": 64, "i16": 16, "i32": 32, "<2 x half>": 32}
_FLOATS = {"half": "f16", "float": "f32", "double": "f64"}
_FOLDED = re.compile(r"@f(\d+)\(\).*\n\s*ret i64 (-?\d+)")
# The mnemonic, its intrinsic, the result's type and the sources'.
_INTRINSICS = [
    *((f"v_cube{part}_f32", f"cube{part}", "float", ["float"] * 3) for part in ("id", "sc", "tc", "ma")),
    *((f"v_fract_{t}", "fract", kind, [kind]) for kind, t in _FLOATS.items()),
    *((f"v_frexp_mant_{t}", "frexp.mant", kind, [kind]) for kind, t in _FLOATS.items()),
    *((f"v_rcp_{t}", "rcp", kind, [kind]) for kind, t in _FLOATS.items()),
    *((f"v_med3_{_FLOATS[kind]}", "fmed3", kind, [kind] * 3) for kind in ("half", "float")),
    *((f"v_frexp_exp_i32_{_FLOATS[kind]}", "frexp.exp", "i32", [kind]) for kind in ("float", "double")),
    ("v_frexp_exp_i16_f16", "frexp.exp", "i16", ["half"]),
    ("v_perm_b32", "perm", "i32", ["i32"] * 3),
    ("v_bfe_u32", "ubfe", "i32", ["i32"] * 3),
    ("v_bfe_i32", "sbfe", "i32", ["i32"] * 3),
    ("v_mul_legacy_f32", "fmul.legacy", "float", ["float"] * 2),
    ("v_fma_legacy_f32", "fma.legacy", "float", ["float"] * 3),
    ("v_cvt_pkrtz_f16_f32", "cvt.pkrtz", "<2 x half>", ["float"] * 2),
    ("v_cvt_off_f32_i4", "cvt.off.f32.i4", "float", ["i32"]),
    ("v_trig_preop_f64", "trig.preop", "double", ["double", "i32"]),
]


def compare_with_folder(target: Target, random: Random, count: int, used: set[str]) -> Figure:
    """`used` gains the mnemonics that ran. Any NaN equals any other, and a call that is not folded does not count."""
    rounds = (_outcomes(target, random, used) for _ in range(0, count, _FUNCTIONS_A_ROUND))
    return tally("intrinsics give what LLVM folds them to", chain.from_iterable(rounds))


def _outcomes(target: Target, random: Random, used: set[str]) -> Iterator[str | None]:
    for name, intrinsic, result, sources in _INTRINSICS:
        if not (mnemonic := name if target.keys_of(name) else renamed_on(target, name)):
            continue
        rows = [[_argument(random, kind) for kind in sources] for _ in range(_CASES)]
        found = _results(target, mnemonic, result, sources, rows)
        for case, expected in _folded(intrinsic, result, sources, rows).items():
            if _contradicts_manual(mnemonic, sources[0], rows[case]):
                continue
            used.add(mnemonic)
            agrees = _comparable(result, found[case]) == _comparable(result, expected)
            yield (
                None
                if agrees
                else f"{mnemonic} gives {found[case]:#x} for {expected:#x} from {[*map(hex, rows[case])]}"
            )


def _contradicts_manual(mnemonic: str, kind: str, row: Sequence[int]) -> bool:
    """The inputs for which the folder gives something else than the manuals, which the definitions follow."""
    if mnemonic == "v_rcp_f32":  # it keeps a denormal result
        return row[0] & 0x7FFFFFFF > 0x7E800000
    if mnemonic == "v_trig_preop_f64":  # it passes a NaN on, and has fewer bits of 2/pi
        exponent = row[0] >> 52 & 0x7FF
        return exponent == 0x7FF or 53 * (row[1] & 31) + max(exponent - 1077, 0) >= 1120
    if mnemonic.startswith("v_fma_"):  # it adds a zero product to -0
        return row[2] == 0x80000000
    if mnemonic.startswith("v_med3_"):  # it has a shortcut for infinities, and GFX12's NaNs are as before
        is_left_out = (lambda x: not gmpy2.is_finite(x)) if "_num_" in mnemonic else gmpy2.is_infinite
        return any(is_left_out(FLOATS[_FLOATS[kind]].number(bits)) for bits in row)
    return False


def _argument(random: Random, kind: str) -> int:
    """No single is denormal: the folder keeps those that some instructions always flush."""
    dword = random_dword(random)
    if kind == "i32":
        return random.choice([dword, dword & 0x0F0F0F0F, dword % 24])
    if kind == "float" and not dword & 0x7F800000:
        return dword & 0x80000000
    return dword << 32 | random_dword(random) if kind == "double" else dword % (1 << _BITS[kind])


def _folded(intrinsic: str, result: str, sources: Sequence[str], rows: Sequence[Sequence[int]]) -> dict[int, int]:
    functions = []
    for case, row in enumerate(rows):
        arguments = ", ".join(f"{t} bitcast (i{_BITS[t]} {bits} to {t})" for t, bits in zip(sources, row, strict=True))
        integer = f"i{_BITS[result]}"
        functions.append(
            f"define i64 @f{case}() {{\n%x = call {result} @llvm.amdgcn.{intrinsic}({arguments})\n"
            f"%bits = bitcast {result} %x to {integer}\n"
            f"%wide = {'bitcast' if result == 'double' else 'zext'} {integer} %bits to i64\nret i64 %wide\n}}\n"
        )
    text = llvm_tool("opt", "-S", "-mtriple=amdgcn", "-passes=instcombine", source="".join(functions)).decode()
    return {int(case): int(bits) % (1 << 64) for case, bits in _FOLDED.findall(text)}


def _results(
    target: Target, mnemonic: str, result: str, sources: Sequence[str], rows: Sequence[Sequence[int]]
) -> list[int]:
    names = [
        f"v[{2 * n}:{2 * n + 1}]" if kind == "double" else f"v{2 * n}" for n, kind in enumerate([result, *sources])
    ]
    code = [found for found in encode(target, f"{mnemonic} {', '.join(names)}") if isinstance(found, Instruction)]
    written = run(target, code, dict(zip(names[1:], zip(*rows, strict=True), strict=True))).written
    low, high = written["v0"], written.get("v1", [0] * _CASES)
    assert isinstance(low, list)
    assert isinstance(high, list)
    return [first | second << 32 for first, second in zip(low, high, strict=False)]


def _comparable(kind: str, bits: int) -> object:
    if kind == "<2 x half>":
        return _comparable("half", bits & 0xFFFF), _comparable("half", bits >> 16)
    return "nan" if kind in _FLOATS and gmpy2.is_nan(FLOATS[_FLOATS[kind]].number(bits)) else bits
