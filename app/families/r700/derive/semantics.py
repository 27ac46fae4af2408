"""Compares R700's definitions with the CPU, through pixel shaders that LLVM compiles."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from ....codec.api import decode
from ....derive.figures import Figure
from ....derive.random_functions import ARGUMENTS, Operation, compare_with_cpu, conversions, integer_operations
from ....isa.target import Target
from ....semantics.run import run
from ..types.alu import CHANNELS
from .llvm import compile_shader

_A, _B = "float {float}", "{float_2}"
# The chip has no denormals and its NaNs are not documented, so floats start as small integers, in quarters.
_FLOAT_STEPS = [
    "ashr i32 {i32}, 20; sitofp i32 %0 to float; fmul float %1, 0.25",
    "lshr i32 {i32}, 24; uitofp i32 %0 to float",
    *(f"{name} {_A}, {_B}" for name in ("fadd", "fsub")),
    f"fmul {_A}, 0.375",
    f"fmul {_A}, 1.5; fadd float %0, {_B}",
    *(f"call float @llvm.{name}({_A})" for name in ("fabs", "floor", "ceil", "trunc", "roundeven")),
    *(f"call float @llvm.{name}({_A}, float {_B}); fadd float %0, 0.0" for name in ("minnum", "maxnum")),
    f"select i1 {{i1}}, {_A}, float {_B}",
]
OPERATIONS = [
    *integer_operations("i32"),
    *conversions("i1", "i32"),
    *(Operation("float", steps) for steps in _FLOAT_STEPS + 8 * _FLOAT_STEPS[:1]),
    *(Operation("i1", f"fcmp {test} {_A}, {_B}") for test in ("oeq", "une", "olt", "ole", "ogt", "oge")),
    Operation("i32", f"fptosi {_A} to i32"),
    Operation("i32", f"call float @llvm.fabs({_A}); fptoui float %0 to i32"),
    *(
        Operation(
            "i32",
            f"{e} i32 {{i32}} to i64; {e} i32 {{i32_2}} to i64; mul i64 %0, %1; lshr i64 %2, 32; trunc i64 %3 to i32",
        )
        for e in ("zext", "sext")
    ),
]


def _shader(body: str) -> str:
    arguments = "".join(
        f"%f{n} = extractelement <4 x float> %r0, i32 {n}\n%a{n} = bitcast float %f{n} to i32\n"
        for n in range(ARGUMENTS)
    )
    return f"""define amdgpu_ps void @main(<4 x float> inreg %r0) {{
        {arguments}{body}
        %bits = bitcast i32 %result to float
        %colour = insertelement <4 x float> zeroinitializer, float %bits, i32 0
        call void @llvm.r600.store.swizzle(<4 x float> %colour, i32 0, i32 0)
        ret void
    }}"""


def _on_gpu(
    target: Target, used: set[str], bodies: Sequence[str], rows: Sequence[Sequence[int]]
) -> Iterator[list[int] | str | None]:
    given = {f"R0.{channel}": column for channel, column in zip(CHANNELS, zip(*rows, strict=True), strict=True)}
    for body in bodies:
        if not (compiled := compile_shader(_shader(body))):
            yield None
            continue
        code = list(decode(target, b"".join(row.data for row in compiled), kind="program"))
        result = run(target, code, given)
        used.update(line.mnemonic for line in code if line.mnemonic)
        colour = result.written.get("PIX0.x")
        yield colour if isinstance(colour, list) and not result.stop else str(result.stop)


def measure_semantics(target: Target, random: Random, count: int, used: set[str]) -> Figure:
    """`used` gains the mnemonics that ran."""
    return compare_with_cpu(random, OPERATIONS, count, 64, partial(_on_gpu, target, used))
