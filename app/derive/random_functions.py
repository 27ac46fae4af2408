"""Random straight-line functions in LLVM IR, and what they give on the CPU. Each family compiles and runs them too.

A function takes four i32 and gives one. Nothing in it is undefined, and no result shows a NaN's bits.
"""

import re
import shutil
import subprocess
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

from ..isa.errors import UserError
from .figures import Figure, tally

ARGUMENTS = 4
_PLACEHOLDER = re.compile(r"\{(\w+?)(?:_\d)?\}")
_EDGES = (0, 1, 2, 31, 32, 0x7F, 0x80, 0xFF, 0x7FFF, 0x8000, 0xFFFF, 0x7FFFFF, 0x800000, 0x7FFFFFFF, 0x80000000)
_FLOAT_EDGES = (0x3F800000, 0x3F000000, 0x7F800000, 0x7FC00000, 0x7F7FFFFF, 0x4F000000, 0x3C00, 0x7C00, 0x7E00)
_FLOAT_BITS = {"half": "i16", "float": "i32", "double": "i64"}


class Operation(NamedTuple):
    """`steps` are IR instructions with `;` between them. `{i32}` is some earlier value of that type, and stays the same
    throughout, `{i32_2}` is another, and `%0` is the first step's result."""

    result: str
    steps: str


def integer_operations(kind: str) -> list[Operation]:
    a, b, c, bits = f"{{{kind}}}", f"{{{kind}_2}}", f"{{{kind}_3}}", int(kind[1:])
    calls = [f"{name}({kind} {a}, {kind} {b})" for name in ("smin", "smax", "umin", "umax")]
    tests = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")
    steps = [
        *(f"{name} {kind} {a}, {b}" for name in ("add", "sub", "mul", "and", "or", "xor")),
        *(f"and {kind} {b}, {bits - 1}; {name} {kind} {a}, %0" for name in ("shl", "lshr", "ashr")),
        *(f"call {kind} @llvm.{call}" for call in calls),
        f"select i1 {{i1}}, {kind} {a}, {kind} {b}",
        f"mul {kind} {a}, {b}; add {kind} %0, {c}",
        f"call {kind} @llvm.abs({kind} {a}, i1 false)",
    ]
    return [Operation(kind, step) for step in steps] + [Operation("i1", f"icmp {t} {kind} {a}, {b}") for t in tests]


def bit_operations(kind: str) -> list[Operation]:
    a, b, c = f"{kind} {{{kind}}}", f"{kind} {{{kind}_2}}", f"{kind} {{{kind}_3}}"
    calls = [f"{name}({a})" for name in ("ctpop", "bitreverse", "bswap")]
    calls += [f"{name}({a}, i1 false)" for name in ("ctlz", "cttz")]
    calls += [f"{name}({a}, {b}, {c})" for name in ("fshl", "fshr")]
    calls += [f"{name}.sat({a}, {b})" for name in ("uadd", "usub", "sadd", "ssub")]
    return [Operation(kind, f"call {kind} @llvm.{call}") for call in calls]


def float_operations(kind: str) -> list[Operation]:
    a, b, c, integer = f"{kind} {{{kind}}}", f"{{{kind}_2}}", f"{kind} {{{kind}_3}}", _FLOAT_BITS[kind]
    tests = ("oeq", "one", "olt", "ole", "ogt", "oge", "ord", "uno", "ueq", "une", "ult", "ule", "ugt", "uge")
    steps = [
        *(f"{name} {a}, {b}" for name in ("fadd", "fsub", "fmul")),
        *(f"call {kind} @llvm.{name}({a})" for name in ("fabs", "floor", "ceil", "trunc", "roundeven")),
        f"fneg {a}",
        f"call {kind} @llvm.fma({a}, {kind} {b}, {c})",
        f"select i1 {{i1}}, {a}, {kind} {b}",
        # Which zero is the lesser, and what a signalling NaN does, differ between machines.
        *(
            f"fadd {a}, 0.0; fadd {kind} {b}, 0.0; call {kind} @llvm.{name}({kind} %0, {kind} %1)"
            for name in ("minimumnum", "maximumnum")
        ),
        f"bitcast {integer} {{{integer}}} to {kind}",
        *(f"{name} i32 {{i32}} to {kind}" for name in ("sitofp", "uitofp")),
    ]
    return [
        *(Operation(kind, step) for step in steps),
        *(Operation("i1", f"fcmp {test} {a}, {b}") for test in tests),
        *(Operation("i32", f"call i32 @llvm.{name}.sat({a})") for name in ("fptosi", "fptoui")),
        Operation(integer, bits_of(kind)),
    ]


def bits_of(kind: str) -> str:
    integer, value = _FLOAT_BITS[kind], f"{kind} {{{kind}}}"
    return f"fcmp uno {value}, 0.0; bitcast {value} to {integer}; select i1 %0, {integer} 1, {integer} %1"


def conversions(narrow: str, wide: str) -> list[Operation]:
    widenings = ("fpext",) if narrow in _FLOAT_BITS else ("zext", "sext")
    narrowing = "fptrunc" if narrow in _FLOAT_BITS else "trunc"
    operations = [Operation(wide, f"{name} {narrow} {{{narrow}}} to {wide}") for name in widenings]
    return [*operations, Operation(narrow, f"{narrowing} {wide} {{{wide}}} to {narrow}")]


def random_body(random: Random, operations: Sequence[Operation], length: int) -> str:
    """It reads `%a0` to `%a3`, and leaves `%result`, which every value that it made has a part in."""
    values: dict[str, list[str]] = {"i32": [f"%a{number}" for number in range(ARGUMENTS)]}
    lines, unused = list[str](), dict[str, str]()

    def pick(kind: str) -> str:
        if kind not in _FLOAT_BITS and kind != "i1" and random.random() < 0.15:
            return str(random_dword(random) % (1 << int(kind[1:]) - 1))
        value = random.choice(values[kind][-6:])
        unused.pop(value, None)
        return value

    def add(operation: Operation, given: Mapping[str, str]) -> str:
        chosen = {found[0]: given.get(found[0]) or pick(found[1]) for found in _PLACEHOLDER.finditer(operation.steps)}
        first, steps = len(lines), _PLACEHOLDER.sub(lambda found: chosen[found[0]], operation.steps)
        for step in re.sub(r"%(\d)\b", lambda found: f"%v{first + int(found[1])}", steps).split("; "):
            lines.append(f"%v{len(lines)} = {step}")
        return f"%v{len(lines) - 1}"

    while len(lines) < length:
        operation = random.choice(operations)
        if all(kind in values for kind in _PLACEHOLDER.findall(operation.steps)):
            values.setdefault(operation.result, []).append(value := add(operation, {}))
            unused[value] = operation.result
    result = "0"
    for value, kind in unused.items():
        if kind in _FLOAT_BITS:
            value, kind = add(Operation("", bits_of(kind)), {f"{{{kind}}}": value}), _FLOAT_BITS[kind]
        narrowing = {"i32": "", "i64": "lshr i64 {i64}, 32; xor i64 %0, {i64}; trunc i64 %1 to i32"}
        if steps := narrowing.get(kind, f"zext {kind} {{{kind}}} to i32"):
            value = add(Operation("", steps), {f"{{{kind}}}": value})
        result = add(Operation("", f"mul i32 {result}, 3; add i32 %0, {value}"), {})
    return "\n".join([*lines, f"%result = freeze i32 {result}"])


def random_dword(random: Random) -> int:
    plain = random.choice([*_EDGES, *_FLOAT_EDGES]) + random.choice([0, 0, 0, 1, -1])
    near_one = 0x3F800000 + random.randrange(-1 << 26, 1 << 26)
    value = random.choice([plain, near_one, random.getrandbits(32), random.getrandbits(random.randint(1, 32))])
    return (value ^ random.getrandbits(1) << 31) % (1 << 32)


def function(name: str, body: str) -> str:
    arguments = ", ".join(f"i32 %a{number}" for number in range(ARGUMENTS))
    return f"define i32 @{name}({arguments}) {{\n{body}\nret i32 %result\n}}\n"


def llvm_tool(name: str, *options: str, source: str) -> bytes:
    if not shutil.which(program := f"{name}-22"):
        raise UserError(f"{program} is not installed: it comes with Debian's llvm-22")
    done = subprocess.run([program, *options], input=source.encode(), capture_output=True, check=False, timeout=600)
    if done.returncode:
        raise UserError(f"{program} failed: {done.stderr.decode(errors='replace')[:500]}")
    return done.stdout


def cpu_results(bodies: Sequence[str], lanes: Sequence[Sequence[int]]) -> list[list[int]]:
    """For each body, its result on each lane's arguments."""
    rows = ", ".join(f"[{ARGUMENTS} x i32] [{', '.join(f'i32 {value}' for value in row)}]" for row in lanes)
    loads = "".join(
        f"%p{n} = getelementptr [{ARGUMENTS} x i32], ptr @lanes, i32 %lane, i32 {n}\n%a{n} = load i32, ptr %p{n}\n"
        for n in range(ARGUMENTS)
    )
    driver = f"""
        @lanes = constant [{len(lanes)} x [{ARGUMENTS} x i32]] [{rows}]
        @format = constant [4 x i8] c"%u\\0A\\00"
        declare i32 @printf(ptr, ...)
        define void @each(ptr %f) noinline {{
        entry: br label %loop
        loop: %lane = phi i32 [0, %entry], [%next, %loop]
          {loads}%result = call i32 %f({", ".join(f"i32 %a{n}" for n in range(ARGUMENTS))})
          call i32 (ptr, ...) @printf(ptr @format, i32 %result)
          %next = add i32 %lane, 1
          %more = icmp ult i32 %next, {len(lanes)}
          br i1 %more, label %loop, label %done
        done: ret void
        }}
        define i32 @main() {{
          {"".join(f"call void @each(ptr @f{number}) " for number in range(len(bodies)))} ret i32 0
        }}
    """
    source = "".join(function(f"f{number}", body) for number, body in enumerate(bodies)) + driver
    results = list(map(int, llvm_tool("lli", "-O0", source=source).split()))
    return [results[start : start + len(lanes)] for start in range(0, len(results), len(lanes))]


def compare_with_cpu(
    random: Random,
    operations: Sequence[Operation],
    count: int,
    lanes: int,
    on_gpu: Callable[[Sequence[str], Sequence[Sequence[int]]], Iterable[list[int] | str | None]],
) -> Figure:
    """`on_gpu` gives each body's results, or why it has none, or None where it compiles to no straight-line code."""
    bodies = [random_body(random, operations, random.randint(2, 14)) for _ in range(count)]
    rows = [[random_dword(random) for _ in range(ARGUMENTS)] for _ in range(lanes)]

    def outcomes() -> Iterator[str | None]:
        for body, expected, found in zip(bodies, cpu_results(bodies, rows), on_gpu(bodies, rows), strict=True):
            if isinstance(found, list) and found != expected:
                lane = next(lane for lane in range(lanes) if found[lane] != expected[lane])
                yield f"{found[lane]:#x} for {expected[lane]:#x} from {[*map(hex, rows[lane])]} in {body!r}"
            elif found is not None:
                yield f"{found} in {body!r}" if isinstance(found, str) else None

    return tally("random functions give the CPU's result in every lane", outcomes())
