"""Compares AMD's definitions with the CPU, through compute shaders that LLVM compiles."""

from collections.abc import Iterator, Sequence
from functools import partial
from io import BytesIO
from random import Random

from ....codec.api import decode
from ....codec.instruction import Instruction
from ....codec.registry import part_of
from ....derive.figures import Figure
from ....derive.random_functions import (
    ARGUMENTS,
    Operation,
    bit_operations,
    compare_with_cpu,
    conversions,
    float_operations,
    integer_operations,
    llvm_tool,
)
from ....isa.errors import UserError
from ....isa.target import Target
from ....objects.binary import Binary
from ....semantics.machine import Machine
from ....semantics.run import run
from .constant_folder import FOLDER, compare_with_folder
from .llvm import cpu_of

_UNIFORM_SHARE, _UNIFORM_ROWS = 4, 8  # one function in four has uniform arguments, and runs once for each of so many
FURTHER_CHECKS = {FOLDER: compare_with_folder}
_BATCH = 100
_INTEGERS, _FLOATS = ("i16", "i32", "i64"), ("half", "float", "double")
_A, _B, _C = "i32 {i32}", "{i32_2}", "{i32_3}"


def _in_pieces(vector: str, steps: str) -> str:
    """`steps` work on two dwords as such vectors, `%0` and `%1`, and leave one."""
    last = steps.count(";") + 2
    return f"bitcast {_A} to {vector}; bitcast i32 {_B} to {vector}; {steps}; bitcast {vector} %{last} to i32"


def _dot(count: int, extend: str) -> str:
    narrow, wide = f"<{count} x i{32 // count}>", f"<{count} x i32>"
    return (
        f"bitcast {_A} to {narrow}; bitcast i32 {_B} to {narrow}; {extend} {narrow} %0 to {wide}; "
        f"{extend} {narrow} %1 to {wide}; mul {wide} %2, %3; "
        f"call i32 @llvm.vector.reduce.add({wide} %4); add i32 %5, {_C}"
    )


def _integer_patterns() -> Iterator[str]:
    """What the compiler has one instruction for, or a well-known sequence."""
    pair = "<2 x i16>"
    for name in ("add", "sub", "mul"):
        yield _in_pieces(pair, f"{name} {pair} %0, %1")
    for name in ("smin", "smax", "umin", "umax", "uadd.sat", "usub.sat", "sadd.sat", "ssub.sat"):
        yield _in_pieces(pair, f"call {pair} @llvm.{name}({pair} %0, {pair} %1)")
    for name in ("shl", "lshr", "ashr"):
        yield _in_pieces(pair, f"and {pair} %1, splat (i16 15); {name} {pair} %0, %2")
    yield _in_pieces(pair, f"shufflevector {pair} %0, {pair} %1, <2 x i32> <i32 1, i32 2>; mul {pair} %2, %1")
    yield _in_pieces("<4 x i8>", "shufflevector <4 x i8> %0, <4 x i8> %1, <4 x i32> <i32 6, i32 0, i32 3, i32 5>")
    yield _in_pieces("<4 x i8>", "add <4 x i8> %0, %1")
    for extend, shift, sign in (("zext", "lshr", "u"), ("sext", "ashr", "s")):
        yield from (_dot(count, extend) for count in (2, 4, 8))
        wide = f"{extend} {_A} to i64; {extend} i32 {_B} to i64; mul i64 %0, %1"
        yield f"{wide}; add i64 %2, {{i64}}; lshr i64 %3, 32; trunc i64 %4 to i32"
        yield f"{wide}; lshr i64 %2, 32; trunc i64 %3 to i32"
        yield f"{shift} {_A}, 8; {shift} i32 {_B}, 8; mul i32 %0, %1; add i32 %2, {_C}"
        yield f"shl {_A}, 7; {shift} i32 %0, 19"
        yield f"{shift} {_A}, 24; {shift} i32 {_B}, 16; add i32 %0, %1"
        yield f"and i32 {_B}, 2147483647; or i32 %0, 1; {sign}div {_A}, %1"
        yield f"call i32 @llvm.{sign}max({_A}, i32 9); call i32 @llvm.{sign}min(i32 %0, i32 70000)"
        for first, second in (("min", "min"), ("max", "max"), ("min", "max"), ("max", "min")):
            yield f"call i32 @llvm.{sign}{first}({_A}, i32 {_B}); call i32 @llvm.{sign}{second}(i32 %0, i32 {_C})"
    yield f"and i32 {_B}, 31; shl i32 1, %0; add i32 %1, -1; and {_A}, %2"
    yield f"xor i32 {_B}, {_C}; and {_A}, %0; xor i32 %1, {_C}"
    yield f"call i32 @llvm.umax({_A}, i32 {_B}); call i32 @llvm.umin({_A}, i32 {_B}); sub i32 %0, %1; add i32 %2, {_C}"
    yield from (f"{name} {_A}, {_B}; xor i32 %0, -1" for name in ("and", "or", "xor"))
    yield from (f"xor i32 {_B}, -1; {name} {_A}, %0" for name in ("and", "or"))
    yield from (f"shl {_A}, {count}; {name} i32 %0, {_B}" for count in (2, 3) for name in ("add", "or"))
    yield from (f"{a} {_A}, {_B}; {b} i32 %0, {_C}" for a, b in (("and", "or"), ("xor", "xor"), ("xor", "add")))


def _float_patterns(kind: str) -> Iterator[Operation]:
    a, b, c = f"{kind} {{{kind}}}", f"{{{kind}_2}}", f"{kind} {{{kind}_3}}"
    pair, both = f"<2 x {kind}>", f"{{ {kind}, i32 }}"
    pairs = (
        f"insertelement {pair} poison, {a}, i32 0; insertelement {pair} %0, {kind} {b}, i32 1; "
        f"insertelement {pair} splat ({kind} 1.5), {c}, i32 0"
    )
    for steps in (
        *[f"fdiv {a}, {b}"] * 3,
        f"call {kind} @llvm.sqrt({a})",
        f"ashr {_A}, 23; call {kind} @llvm.ldexp({a}, i32 %0)",
        f"call {both} @llvm.frexp({a}); extractvalue {both} %0, 0",
        *(f"call {kind} @llvm.{name}({a}, {kind} {b})" for name in ("minimum", "maximum")),
        f"fmul {a}, {b}; call {kind} @llvm.maximumnum({kind} %0, {kind} 0.0); "
        f"call {kind} @llvm.minimumnum({kind} %1, {kind} 1.0); fadd {kind} %2, 0.0",
        *(f"{name} {a}, {constant}" for name, constant in (("fmul", "-4.0"), ("fadd", "0.5"), ("fmul", "384.0"))),
        f"call {kind} @llvm.fma({a}, {kind} {b}, {kind} 10.0)",
        *(
            f"{pairs}; {step}; extractelement {pair} %3, i32 0; extractelement {pair} %3, i32 1; fsub {kind} %4, %5"
            for step in (
                *(f"{name} {pair} %1, %2" for name in ("fadd", "fsub", "fmul")),
                f"call {pair} @llvm.fma({pair} %1, {pair} %2, {pair} %1)",
            )
        ),
    ):
        yield Operation(kind, steps)
    for classes in (0x90, 0x207, 0x138):  # both kinds of NaN, or neither
        yield Operation("i1", f"call i1 @llvm.is.fpclass({a}, i32 {classes})")


_MIXED = (
    "fpext half {half} to float; fpext half {half_2} to float; call float @llvm.fma(float %0, float {float}, float %1)"
)
OPERATIONS = [
    *(operation for kind in _INTEGERS for operation in (*integer_operations(kind), *bit_operations(kind))),
    *(operation for kind in _FLOATS for operation in (*float_operations(kind), *_float_patterns(kind))),
    *(Operation("i32", steps) for steps in _integer_patterns()),
    *conversions("i1", "i32"),
    *conversions("half", "float"),
    *conversions("float", "double"),
    Operation("float", _MIXED),
    Operation("half", f"{_MIXED}; fptrunc float %2 to half"),
    Operation("float", f"lshr {_A}, 8; and i32 %0, 255; uitofp i32 %1 to float"),
    *(Operation("half", f"{name} i16 {{i16}} to half") for name in ("sitofp", "uitofp")),
    *(Operation(kind, f"{name} i64 {{i64}} to {kind}") for kind in _FLOATS[1:] for name in ("sitofp", "uitofp")),
    # Often enough that most functions come to have each type.
    *4 * [*conversions("i16", "i32"), *conversions("i32", "i64"), Operation("float", f"bitcast {_A} to float")],
    *8 * [Operation("half", f"trunc {_A} to i16; bitcast i16 %0 to half")],
    *(
        Operation(
            kind, f"zext {_A} to i64; zext i32 {_B} to i64; shl i64 %1, 32; or i64 %0, %2; bitcast i64 %3 to {kind}"
        )
        for kind in 6 * ["i64", "double"]
    ),
]


def _compiled(target: Target, bodies: Sequence[str], is_uniform: bool) -> list[list[Instruction] | None]:
    """A shader takes its arguments from v0 or s0, and leaves a float in v0. None for one on which llc crashes."""
    arguments = ", ".join(f"i32 {'inreg ' * is_uniform}%a{number}" for number in range(ARGUMENTS))
    source = "".join(
        f'define amdgpu_cs float @f{number}({arguments}) "amdgpu-ieee"="true" {{\n{body}\n'
        "%bits = bitcast i32 %result to float\nret float %bits\n}\n"
        for number, body in enumerate(bodies)
    )
    wave = [f"-mattr=+{target.mode.replace('wave', 'wavefrontsize')}"] if target.modes else []
    try:
        data = llvm_tool("llc", "-mtriple=amdgcn", f"-mcpu={cpu_of(target)}", *wave, "-filetype=obj", source=source)
    except UserError:
        parts = (bodies[: len(bodies) // 2], bodies[len(bodies) // 2 :])
        return [code for part in parts for code in _compiled(target, part, is_uniform)] if parts[0] else [None]
    functions = {code.function: code.window.read() for code in Binary(BytesIO(data), target.usual).select()}
    return [list(decode(target, functions.get(f"f{n}", b""))) for n in range(len(bodies))]  # an empty one is unlisted


def _on_gpu(
    target: Target, used: set[str], is_uniform: bool, bodies: Sequence[str], rows: Sequence[Sequence[int]]
) -> Iterator[list[int] | str | None]:
    givens: list[dict[str, object]] = [{f"v{n}": column for n, column in enumerate(zip(*rows, strict=True))}]
    if is_uniform:
        givens = [{f"s{n}": value for n, value in enumerate(row)} | {"exec": 1} for row in rows]
    batches = (bodies[start : start + _BATCH] for start in range(0, len(bodies), _BATCH))
    for code in (code for batch in batches for code in _compiled(target, batch, is_uniform)):
        if code is None or any(instruction.flow != "next" for instruction in code):
            yield None
            continue
        results = list[int]()
        for given in givens:
            if (found := run(target, code, given)).stop:
                break
            column = found.written.get("v0", given.get("v0"))
            assert isinstance(column, Sequence)
            results += column[: 1 if is_uniform else None]
        used.update(instruction.mnemonic for instruction in code if instruction.mnemonic)
        yield str(found.stop) if found.stop else results


def measure_semantics(target: Target, random: Random, count: int, used: set[str]) -> Figure:
    """`used` gains the mnemonics that ran."""
    lanes, uniform = part_of(Machine, target).lanes, count // _UNIFORM_SHARE
    vector = compare_with_cpu(random, OPERATIONS, count - uniform, lanes, partial(_on_gpu, target, used, False))
    scalar = compare_with_cpu(random, OPERATIONS, uniform, _UNIFORM_ROWS, partial(_on_gpu, target, used, True))
    failures = [*vector.failures, *scalar.failures]
    return Figure(vector.check, vector.passed + scalar.passed, vector.total + scalar.total, failures)
