"""A text that is read in chunks, by runs and in bulk gives what it gives when it is read whole, line by line."""

import io
import sys
import tracemalloc
from contextlib import ExitStack, redirect_stderr, redirect_stdout
from functools import cache
from itertools import cycle, islice
from pathlib import Path
from random import Random
from unittest.mock import patch

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from isaview.cli.main import main
from isaview.codec.api import decode
from isaview.isa.errors import UserError
from isaview.listing.lines import plain_line, printed_words
from isaview.objects import text as text_files
from isaview.objects.binary import Binary
from isaview.paste import interpretation
from isaview.paste.reader import Word, extract, extraction, finder, like_lines, scanner

BINARIES = Path(__file__).parents[1] / "inputs" / "binaries"
NEVER = 1 << 40
FUNCTION_LINES = 64


@cache
def functions(name):
    with (BINARIES / name).open("rb") as stream:
        codes = list(Binary(stream).select())
        runs = [decode(code.target, code.window.read() * FUNCTION_LINES) for code in islice(cycle(codes), 3)]
    return [list(islice(run, FUNCTION_LINES)) for run in runs]


def cuobjdump(found, after=""):
    low, high = printed_words(found).split()
    return (
        f"        /*{found.address:04x}*/ {found.text + ' ;':60} /* 0x{low} */{after}\n{'':78}/* 0x{high} */{after}\n"
    )


def nvdisasm(found):
    label = f".L_x_{found.address}:\n" * (found.address % 0x70 == 0)
    source = '\t//## File "/src/k.cu", line 12\n' * (found.address % 0x50 == 0)
    return label + source + cuobjdump(found, "  // |  14 : ^ v  | 1 : |")


def objdump(found):
    symbol = f" <k+{found.branch_target:#x}>" if found.branch_target else ""
    return f"\t{found.text:58} // {found.address:012X}: {printed_words(found).upper()}{symbol}\n"


def llvm_mc(found):
    return f"\t{found.text:40} ; encoding: [{','.join(f'{byte:#04x}' for byte in found.data)}]\n"


def listing(name, line, heading="\nk{}:\n", header=""):
    return lambda: (
        header
        + "".join(
            heading.format(number) + "".join(map(line, function)) for number, function in enumerate(functions(name))
        )
    )


def dump(name, row):
    def text():
        data = b"".join(found.data for function in functions(name) for found in function)
        return "".join(row(at, data[at : at + 16]) + "\n" for at in range(0, len(data), 16))

    return text


def shown(data):
    return "".join(chr(byte) if 32 <= byte < 127 else "." for byte in data)


def numbers(data, size, form):
    return [format(int.from_bytes(data[at : at + size], "little"), form) for at in range(0, len(data), size)]


SASS, AMD = "kernels.cubin", "kernels.hsaco"
SECTION = '\t.section .nv.info,"",@"SHT_CUDA_INFO"\n        /*0000*/ \t.byte\t0x04, 0x2f\n\t.section .text.k{0},"ax"\n'
FORMS = {
    "cuobjdump": listing(SASS, cuobjdump, "\n\t\tFunction : k{}\n", "\tcode for sm_90\n"),
    "no header": listing(SASS, cuobjdump, "\n\t\tFunction : k{}\n"),
    "nvdisasm": listing(SASS, nvdisasm, SECTION, "\t.target sm_90\n"),
    "halves": listing(SASS, lambda found: f"{found.text} ; /* 0x{printed_words(found)[:16]} */\n"),
    "own sass": listing(SASS, lambda found: plain_line(found, 4), "\n// Function: k{}\n", "// code for sm_90\n"),
    "own amd": listing(AMD, lambda found: plain_line(found, 4), "\n// Function: k{}\n"),
    "objdump": listing(AMD, objdump, "\n0000000000000000 <k{}>:\n"),
    "llvm-mc": listing(AMD, llvm_mc),
    "mesa": listing(AMD, lambda found: f"{found.text:50} ; {printed_words(found)}\n"),
    "xxd": dump(SASS, lambda at, data: f"{at:08x}: {data.hex(' ', -2):40} {shown(data)}"),
    "hexdump": dump(AMD, lambda at, data: f"{at:08x}  {data.hex(' '):48}  |{shown(data)}|"),
    "od": dump(SASS, lambda at, data: f"{at:07o} {' '.join(numbers(data, 8, '016x'))}"),
    "array": dump(AMD, lambda _, data: f"    {', '.join(numbers(data, 4, '#010x'))},"),
}
INSERTED = [
    "",
    "*",
    "...",
    "(then repeated 2 times)",
    "This fails with 0x12345678 on sm_80:",
    "other:",
    "\t\tFunction : other",
    "\tcode for sm_80",
    "// wave64",
    "Resource usage:",
    "/* an open comment",
    "7e000202",
]
TYPED = [*"0189afgxR ;,|:", "", "  ", " 12345678", " # ", "\n"]


def edited(text, chance):
    """With a few lines mistyped, dropped, doubled or added, and as an editor or a mail may have it."""
    lines = text.splitlines()
    for _ in range(chance.choice([0, 1, 1, 2, 6])):
        at = chance.randrange(len(lines))
        line = lines[at]
        column = chance.choice([place for place, letter in enumerate(line) if letter != " "] or [0])
        mistyped = [line[:column] + chance.choice(TYPED) + line[column + 1 :]]
        lines[at : at + 1] = chance.choice([mistyped] * 4 + [[], [line, line], [chance.choice(INSERTED), line]])
    start, end = chance.choice([("", "\n"), ("", "\n"), ("", "\r\n"), ("> ", "\n"), ("  ", " \n")])
    return "".join(start + line + end for line in lines)


def reading(chunk=NEVER, piece=1 << 20, rows=NEVER, bulk=NEVER):
    stack = ExitStack()
    stack.enter_context(patch.object(extraction, "CHUNK_CHARACTERS", chunk))
    stack.enter_context(patch.object(text_files, "_PIECE_BYTES", piece))
    stack.enter_context(patch.object(scanner, "ROWS_BEFORE_LEARNING", rows))
    stack.enter_context(patch.object(interpretation, "BULK_FROM_BYTES", bulk))
    stack.enter_context(patch.object(like_lines, "_MOST_BYTES_IN_MEMORY", 500))
    return stack


def decoded(data, *options):
    output, messages = io.TextIOWrapper(io.BytesIO()), io.TextIOWrapper(io.BytesIO())
    with patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data))), redirect_stdout(output):
        with redirect_stderr(messages):
            status = main(["decode", *options])
        messages.flush()
    return status, messages.buffer.getvalue().decode(), output.buffer.getvalue().decode().splitlines()


@pytest.mark.parametrize("form", FORMS)
def test_most_lines_are_read_in_runs(form):
    with reading(rows=1):
        paste = extract(FORMS[form]())
    single = sum(word.size for stretch in paste.stretches for word in stretch.words if isinstance(word, Word))
    assert single < paste.size / 2


@pytest.mark.parametrize("form", FORMS)
@settings(max_examples=8)
@given(seed=st.integers(0, 1 << 32))
def test_a_streamed_text_gives_what_the_whole_one_does(form, seed):
    chance = Random(seed)
    data = edited(FORMS[form](), chance).encode(chance.choice(["utf-8", "utf-8", "utf-16"]))
    options = chance.choice([[], [], ["--json"], ["--exact"], ["--address", "0x1000"]])
    options += chance.choice([[]] * 6 + [["--arch", arch] for arch in ("sm90", "sm100", "vega")])
    with reading():
        whole = decoded(data, *options)
    with reading(chance.choice([1, 3000, NEVER]), chance.choice([7, 4096]), rows=1, bulk=0):
        assert decoded(data, *options) == whole


def test_an_error_far_into_a_run_has_its_own_line():
    lines = (FORMS["cuobjdump"]() * 30).splitlines()
    at = max(number for number, line in enumerate(lines) if "/*0100*/" in line)
    lines[at] = lines[at].replace("/* 0x", "/* 0xg", 1)[:-4] + " */"
    edit = max(number for number, line in enumerate(lines) if "/*0040*/" in line)
    lines[edit] = lines[edit].replace("R", "R1", 1) if " R" in lines[edit] else lines[edit].replace(";", ", R1;")
    with reading(chunk=50_000, rows=128, bulk=0):
        status, messages, output = decoded("\n".join(lines).encode())
    assert status == 1
    assert f"error: line {at + 1}, column " in messages
    assert sum(f"note: line {edit + 1} of the paste says" in line for line in output) == 1


def test_memory_grows_far_slower_than_the_text():
    [first, *_] = functions(SASS)
    function = "\t\tFunction : k\n" + "".join(cuobjdump(first[at % 8].at(16 * at)) for at in range(2000))

    def peak(copies):
        tracemalloc.start()
        with reading(chunk=1 << 16, rows=128), patch.object(finder, "OPENING_CHARACTERS", 1):
            size = extract(function for _ in range(copies)).size
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert size == copies * 2000 * 16
        return most

    peak(1)  # compiles the patterns
    assert peak(12) - peak(2) < len(function)  # a tenth of the added text


def test_a_diff_is_read_across_chunks_or_refused_with_its_line():
    lines = FORMS["objdump"]().splitlines()[2:FUNCTION_LINES]
    diff = "\n".join([*(f" {line}" for line in lines[:-2]), f"-{lines[-2]}", f"+{lines[-1]}"])
    with reading(chunk=1000, rows=1):
        assert [stretch.side for stretch in extract(diff).stretches][::2] == ["before", "after"]
        with patch.object(finder, "OPENING_CHARACTERS", 1), pytest.raises(UserError, match=r"diff .* after line \d\d"):
            extract(diff)


def test_a_report_after_the_last_listing_is_no_code():
    report = "64-bit ELF: type=ET_EXEC, ABI=8, sm=90\n.section .nv.constant3\n0x00000000 0x00000001 0x00000002\n"
    text = FORMS["cuobjdump"]()
    assert decoded(f"{report}{text}{report}".encode()) == decoded(text.encode())
    assert extract(report.replace(".section", "")).size == 12


def test_a_long_listing_of_only_data_is_refused():
    data = "".join(f"  /*{at:04x}*/ .word 0x00000001\n.L_{at}:\n" for at in range(0, 2000, 4))
    with pytest.raises(UserError, match="only sections of data"):
        extract(f".target sm_90\n.section .nv.info\n{data}")
