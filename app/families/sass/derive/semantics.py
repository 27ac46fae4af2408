"""Compares SASS's definitions with the CPU, through functions that ptxas compiles."""

import re
import subprocess
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from ....asm.api import encode
from ....codec.api import decode
from ....codec.instruction import Instruction
from ....derive import random_functions as ir
from ....derive.figures import Figure, tally
from ....derive.random_functions import ARGUMENTS, Operation
from ....isa.errors import DataError
from ....isa.target import Target
from ....objects.walk import functions
from ....semantics.run import run
from ..statement import statement_of
from ..storages import LANES
from .matrix_references import PRODUCTS, Product
from .ptx import PTX_VERSION, nvidia_tool, suffix_of
from .ptx_references import FORMS

_FIRST_ARGUMENT = 4  # and the result
_KERNEL_SHARE, _KERNEL_ROWS = 4, 4  # one function in so many is a kernel, which runs once for each of so many rows
_FORM_WARPS = 2
_REGISTER_ARGUMENTS, _STACK = 12, 200  # later arguments are on the stack, for which the registers from R200 stand in
_STACK_LOAD = re.compile(r"LDL(?:\.(64|128))? R(\d+), \[R1(?:\+(0x\w+))?\]")
_OWN_CONSTANT = re.compile(r"c\[0x[1-9]|c\[0x0\]\[0x0\]")  # in another bank, or left for the linker to place
# The branch to a subroutine for them, and before SM90 the return address being saved around its call.
_FOR_DIVERGED_WARPS = re.compile(r"BRA\.DIV|(STL|LDL) .*\bR2[01]\b")


def _packed(element: str, count: int, steps: str) -> Operation:
    """`steps` work on the vectors `%0`, `%1` and `%2`, whose type is `V`."""
    casts = "; ".join(f"bitcast i32 {{{name}}} to V" for name in ("i32", "i32_2", "i32_3"))
    steps = f"{casts}; {steps}"
    if element == "half":  # without the bits of a NaN
        last = steps.count(";")
        steps += f"; fcmp uno V %{last}, zeroinitializer; select <2 x i1> %{last + 1}, V zeroinitializer, V %{last}"
    return Operation("i32", f"{steps}; bitcast V %{steps.count(';')} to i32".replace("V", f"<{count} x {element}>"))


_A, _B, _C = "i32 {i32}", "{i32_2}", "{i32_3}"
_EXTREMES = ("smin", "smax", "umin", "umax")
_PATTERNS = [
    *(f"or {_A}, 1; {name} i32 {_B}, %0" for name in ("udiv", "urem")),
    *(f"ashr {_A}, 1; or i32 %0, 1; shl i32 %1, 1; {name} i32 {_B}, %2" for name in ("sdiv", "srem")),
    *(f"{name} {_A}, {n}" for name in ("udiv", "srem", "sdiv") for n in (7, 16)),
    *(f"shl {_A}, {left}; {name} i32 %0, 21" for name in ("lshr", "ashr") for left in (0, 3, 21)),
    *(f"shl {_A}, {n}; {name} i32 {_B}, %0" for name in ("add", "sub") for n in (2, 17)),
    f"lshr {_A}, 5; add i32 %0, {_B}",
    f"and {_A}, 65280; and i32 {_B}, -65281; or i32 %0, %1",
    f"and {_A}, {_B}; xor i32 {{i32}}, -1; and i32 %1, {_C}; or i32 %0, %2",
    f"and {_A}, 31; shl i32 -1, %0; xor i32 %1, -1; and i32 %2, {_B}",
    f"add {_A}, {_B}; sub i32 %0, {_C}",
    *(f"add {_A}, {_B}; call i32 @llvm.{name}(i32 %0, i32 {_C})" for name in _EXTREMES),
    *(f"call i32 @llvm.{name}({_A}, i32 {_B}); call i32 @llvm.{name}(i32 %0, i32 {_C})" for name in _EXTREMES),
    *(
        f"{e} {_A} to i64; {e} i32 {_B} to i64; mul i64 %0, %1; lshr i64 %2, 32; trunc i64 %3 to i32; add i32 %4, {_C}"
        for e in ("zext", "sext")
    ),
]
_WIDE_PATTERNS = [
    f"zext {_A} to i64; zext i32 {_B} to i64; shl i64 %0, 32; or i64 %1, %2",
    *(f"{e} {_A} to i64; {e} i32 {_B} to i64; mul i64 %0, %1; add i64 %2, {{i64}}" for e in ("zext", "sext")),
    *(f"{e} {_A} to i64; shl i64 %0, 3; {name} i64 {{i64}}, %1" for e in ("zext", "sext") for name in ("add", "sub")),
    "shl i64 {i64}, 5; add i64 %0, {i64_2}",
    *(f"{name} i64 {{i64}}, {{i64_2}}; sub i64 %0, {{i64_3}}" for name in ("add", "sub")),
    *(f"{name} i64 {{i64}}, 10" for name in ("udiv", "sdiv")),
    *(f"call i64 @llvm.{name}.sat({kind} {{{kind}}})" for name in ("fptosi", "fptoui") for kind in ("float", "double")),
]
OPERATIONS = [
    *(found for kind in ("i16", "i32", "i64") for found in (*ir.integer_operations(kind), *ir.bit_operations(kind))),
    *(found for kind in ("half", "float", "double") for found in ir.float_operations(kind)),
    *(found for narrow in ("i1", "i8", "i16") for found in 2 * ir.conversions(narrow, "i32")),
    *(4 * ir.conversions("i32", "i64")),
    *(3 * [*ir.conversions("half", "float"), *ir.conversions("float", "double")]),
    *(Operation("i32", steps) for steps in _PATTERNS),
    *(Operation("i64", steps) for steps in _WIDE_PATTERNS),
    *(Operation("i1", f"{name} i1 {{i1}}, {{i1_2}}") for name in ("and", "or", "xor")),
    *(
        Operation(kind, f"{name} i64 {{i64}} to {kind}")
        for name in ("sitofp", "uitofp")
        for kind in ("float", "double")
    ),
    *(_packed("half", 2, f"{name} V %0, %1") for name in ("fadd", "fsub", "fmul")),
    _packed("half", 2, "call V @llvm.fma(V %0, V %1, V %2)"),
    _packed("half", 2, "fcmp olt V %0, %1; fneg V %0; select <2 x i1> %3, V %4, V %2"),
    *(_packed("i16", 2, f"call V @llvm.{name}(V %0, V %1)") for name in _EXTREMES),
    *(_packed(element, count, "add V %0, %1") for element, count in (("i16", 2), ("i8", 4))),
    _packed("i8", 4, "shufflevector V %0, V %1, <4 x i32> <i32 6, i32 0, i32 3, i32 5>"),
]


def _sm(target: Target) -> int:
    return int(target.id.removeprefix("sm"))


def _heading(target: Target) -> str:
    return f".version {PTX_VERSION}\n.target sm_{_sm(target)}{suffix_of(_sm(target))}"


class _RefusedError(DataError):
    """The text is ptxas's."""


def _compiled(target: Target, ptx: str) -> dict[str, list[Instruction]]:
    """For each function, what a warp that has not diverged carries out before it stores or returns."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "functions.cubin")
        command = [nvidia_tool("nvidia-cuda-nvcc", "ptxas"), f"-arch={_heading(target).split()[-1]}", "-c", "-w"]
        done = subprocess.run([*command, "-", "-o", str(path)], input=ptx, capture_output=True, text=True)
        if done.returncode:
            raise _RefusedError(done.stderr)
        return {found.name: list(_converged_path(target, found.code)) for _, found in functions(path)}


def _converged_path(target: Target, code: bytes) -> Iterator[Instruction]:
    resumes = 0
    for line in decode(target, code):
        if line.address < resumes or _FOR_DIVERGED_WARPS.match(line.text):
            continue
        if line.flow == "jump" and (line.branch_target or 0) > line.address:
            resumes = line.branch_target or 0
            continue
        yield line
        if line.flow != "next" or line.mnemonic == "STG":
            return


def _results(code: Sequence[Instruction], given: Mapping[str, object], used: set[str]) -> list[int] | str | None:
    """None for code that branches, uses the stack, or reads the tables of constants beside it."""
    *body, last = code
    if last.mnemonic not in ("RET", "STG") or last.effects.conditional or any(line.mnemonic == "STL" for line in body):
        return None
    name = f"R{_FIRST_ARGUMENT}" if last.mnemonic == "RET" else statement_of(last).arguments["S1"].place
    result = run(last.target, body, given)
    if any(map(_OWN_CONSTANT.match, result.assumed)):
        return None
    rough = {note.address for note in result.notes if note.kind == "approximate"}  # the code around them corrects them
    used.update(line.mnemonic for line in body if line.mnemonic and line.address not in rough)
    values = result.written.get(name, given.get(name, [0] * LANES))
    return values if isinstance(values, list) and not result.stop else str(result.stop)


def _arguments(rows: Sequence[Sequence[int]]) -> dict[str, object]:
    return {f"R{number}": list(column) for number, column in enumerate(zip(*rows, strict=True), _FIRST_ARGUMENT)}


def _through_llvm(target: Target, source: str) -> dict[str, list[Instruction]]:
    cpu = max(sm for sm in (75, 80, 90, 100) if sm <= _sm(target))
    options = "-march=nvptx64", f"-mcpu=sm_{cpu}", "-mattr=+ptx87", "-fp-contract=off"
    ptx = ir.llvm_tool("llc", *options, source=source).decode()
    return _compiled(target, re.sub(r"\.version .*\n\.target .*", _heading(target), ptx))


def _as_functions(
    target: Target, used: set[str], bodies: Sequence[str], rows: Sequence[Sequence[int]]
) -> Iterator[list[int] | str | None]:
    code = _through_llvm(target, "".join(ir.function(f"f{number}", body) for number, body in enumerate(bodies)))
    return (_results(code[f"f{number}"], _arguments(rows), used) for number in range(len(bodies)))


def _as_kernels(
    target: Target, used: set[str], bodies: Sequence[str], rows: Sequence[Sequence[int]]
) -> Iterator[list[int] | str | None]:
    """A kernel's arguments are constants, which brings in the operands that read them, and the uniform instructions."""
    parameters = ", ".join([*(f"i32 %a{number}" for number in range(ARGUMENTS)), "ptr addrspace(1) %out"])
    ending = "store i32 %result, ptr addrspace(1) %out\nret void"
    kernels = (
        f"define ptx_kernel void @f{n}({parameters}) {{\n{body}\n{ending}\n}}\n" for n, body in enumerate(bodies)
    )
    code = _through_llvm(target, "".join(kernels))
    first = 0x160 if _sm(target) < 90 else 0x210 if _sm(target) == 90 else 0x380
    lone_lane = {"ACTIVE": [1] + [0] * (LANES - 1)}
    launches = [{f"c[0][{first + 4 * n}]": value for n, value in enumerate(row)} | lone_lane for row in rows]
    for number in range(len(bodies)):
        results = [_results(code[f"f{number}"], given, used) for given in launches]
        lists = [found for found in results if isinstance(found, list)]
        yield [found[0] for found in lists] if lists == results else results[0] and str(results)


def measure_semantics(target: Target, random: Random, count: int, used: set[str]) -> Figure:
    """`used` gains the mnemonics that ran."""
    kernels = count // _KERNEL_SHARE
    first = ir.compare_with_cpu(random, OPERATIONS, count - kernels, LANES, partial(_as_functions, target, used))
    second = ir.compare_with_cpu(random, OPERATIONS, kernels, _KERNEL_ROWS, partial(_as_kernels, target, used))
    passed, total = first.passed + second.passed, first.total + second.total
    return Figure(first.check, passed, total, [*first.failures, *second.failures])


def _form_function(number: int, text: str) -> str:
    """On one line. `ptx_references` says what its registers hold."""
    parameters = ", ".join(f".param .b32 {name}_" for name in "abcd")
    return (
        f".visible .func (.param .b32 r_) f{number}({parameters}) {{"
        ".reg .b64 A, B, R; .reg .b32 a, b, c, d, r, t, u; .reg .b16 h, i, j, k; .reg .b8 w, x, y, z; .reg .pred p, q;"
        + "".join(f"ld.param.b32 {name}, [{name}_];" for name in "abcd")
        + f"mov.b64 A, {{a, b}}; mov.b64 B, {{c, d}}; mov.b32 {{h, i}}, a; {text}; st.param.b32 [r_], r; ret; }}\n"
    )


def _compiled_forms(
    target: Target, forms: Sequence[str], function: Callable[[int, str], str] = _form_function
) -> dict[str, list[Instruction]]:
    """Without those that need another SM."""
    heading = f"{_heading(target)}\n.address_size 64\n"
    try:
        code = _compiled(target, heading + "".join(function(*pair) for pair in enumerate(forms)))
    except _RefusedError as error:
        lines = re.findall(r"line (\d+); error *:.*(?:\.target|for arch)", str(error))
        if not (refused := {forms[int(line) - heading.count("\n") - 1] for line in lines}):
            raise
        return _compiled_forms(target, [form for form in forms if form not in refused], function)
    return {form: code[f"f{number}"] for number, form in enumerate(forms)}


def measure_forms(target: Target, random: Random, count: int, used: set[str]) -> Figure:
    """As many of the forms as there are functions, or all."""
    chosen = random.sample(sorted(FORMS), min(count, len(FORMS)))

    def outcomes() -> Iterator[str | None]:
        for form, code in _compiled_forms(target, chosen).items():
            warps = [
                [[ir.random_dword(random) for _ in range(ARGUMENTS)] for _ in range(LANES)] for _ in range(_FORM_WARPS)
            ]
            results = [_results(code, _arguments(rows), used) for rows in warps]
            if results[0] is not None:
                faults = (_fault(form, rows, found) for rows, found in zip(warps, results, strict=True))
                yield next((f"{fault} in {form!r}" for fault in faults if fault), None)

    return tally("forms of PTX give their documented result in every lane", outcomes())


def _fault(form: str, rows: Sequence[Sequence[int]], found: list[int] | str | None) -> str:
    if not isinstance(found, list):
        return str(found)
    for row, value, expected in zip(rows, found, FORMS[form](rows), strict=True):
        if expected is not None and value != expected % (1 << 32):
            return f"{value:#x} for {expected % (1 << 32):#x} from {[*map(hex, row)]}"
    return ""


def _product_function(number: int, text: str) -> str:
    """On one line. It takes `a0` on and returns `d0` on, which as doubles are `A0` and `D0`."""
    product = PRODUCTS[text]
    taken, made = range(product.arguments), range(product.results)
    return (
        f".visible .func (.param .align 4 .b8 d_[{4 * len(made)}]) f{number}"
        f"({', '.join(f'.param .b32 a{n}_' for n in taken)}) {{ .reg .b32 a<32>, d<8>; .reg .f64 A<16>, D<4>;"
        + "".join(f"ld.param.b32 a{n}, [a{n}_];" for n in taken)
        + "".join(f"mov.b64 A{n // 2}, {{a{n}, a{n + 1}}};" for n in taken[::2] if ".f64" in text)
        + f"{text};"
        + "".join(f"mov.b64 {{d{n}, d{n + 1}}}, D{n // 2};" for n in made[::2] if ".f64" in text)
        + "".join(f"st.param.b32 [d_+{4 * n}], d{n};" for n in made)
        + "ret; }\n"
    )


def _without_stack(line: Instruction) -> Sequence[Instruction]:
    if not (load := _STACK_LOAD.match(line.text)):
        return [line]
    first = _STACK + int(load[3] or "0", 16) // 4
    moves = "\n".join(f"MOV R{int(load[2]) + n}, R{first + n}" for n in range(int(load[1] or 32) // 32))
    return [found for found in encode(line.target, moves) if isinstance(found, Instruction)]


def _product_fault(product: Product, body: Sequence[Instruction], random: Random) -> str:
    arguments, expected = product.sample(random)
    numbers = [*range(_FIRST_ARGUMENT, _FIRST_ARGUMENT + _REGISTER_ARGUMENTS), *range(_STACK, _STACK + len(arguments))]
    given = {f"R{number}": lanes for number, lanes in zip(numbers, arguments, strict=False)}
    given["SR_TID.X"] = list(range(LANES))  # ptxas reads it where it builds one product from others
    result = run(body[0].target, [found for line in body for found in _without_stack(line)], given)
    found = [(given | result.written).get(f"R{number}") for number in numbers[: len(expected)]]
    return str(result.stop or ("" if found == expected else "another result"))


def measure_products(target: Target, random: Random, count: int, used: set[str]) -> Figure:
    """Without those that this target leaves to a subroutine, or that save registers on the stack."""
    chosen = random.sample(sorted(PRODUCTS), min(count, len(PRODUCTS)))

    def outcomes() -> Iterator[str | None]:
        for text, (*body, last) in _compiled_forms(target, chosen, _product_function).items():
            if last.mnemonic == "RET" and all(line.mnemonic != "STL" for line in body):
                used.update(line.mnemonic for line in body if line.mnemonic and line.mnemonic.endswith(("MMA", "MOVM")))
                fault = _product_fault(PRODUCTS[text], body, random)
                yield f"{fault} in {text!r}" if fault else None

    return tally("matrix instructions of PTX give NumPy's result in every lane", outcomes())


FURTHER_CHECKS = {
    "PTX's documented results, in the code that ptxas makes of its instructions": measure_forms,
    "NumPy, through PTX's documented fragments, in the code that ptxas makes of its instructions": measure_products,
}
