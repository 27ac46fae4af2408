"""Compiles shaders with `llc`, and compares a listing with what it prints. LLVM has no R700 disassembler."""

import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ....codec.instruction import Instruction
from ....isa.errors import UserError
from ....isa.target import Target

PROGRAM = "llc-22"

_ENCODED = re.compile(r"^\s*(.*?)\s*; encoding: \[(.+)\]$", re.MULTILINE)
_LITERAL_ROW = re.compile(r"(-?\d+)\(.*\), (-?\d+)\(.*\)")
_SOURCE = re.compile(r"-?\|?(?:T\d+\.\w|KC\d\[\d+\]\.\w|PV\.\w|PS|literal\.\w|-?\d(?:\.\d)?)\|?")
_UNRESOLVED = re.compile(r"\bCBuf\b|, T\d+, +;")  # operands that a pass should have replaced
_IMPOSSIBLE_BANK = re.compile(r"\[CB(?:1[6-9]|[2-9]\d|\d{3,}):")  # it prints more than the four bits that it encodes
_NAMES = {"CF_END": "NOP", "VTX_READ_": "FETCH", "VTX_READ_eg": "FETCH", "CF_ALU": "ALU", "CONTINUE": "LOOP_CONTINUE"}


class Row(NamedTuple):
    address: int
    text: str
    data: bytes


def compile_shader(source: str) -> list[Row] | None:
    """None where the back end gives up, or where its own listing shows that it made no valid program."""
    if not shutil.which(PROGRAM):
        raise UserError(f"{PROGRAM} is not installed: it comes with Debian's llvm-22")
    command = [PROGRAM, "-mtriple=r600--", "-mcpu=rv770", "-show-mc-encoding", "-o", "-"]
    done = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    control_flow, _, clauses = done.stdout.partition("clause starting at")
    has_stray_alu = " * " in control_flow
    if done.returncode or has_stray_alu or _IMPOSSIBLE_BANK.search(control_flow) or _UNRESOLVED.search(clauses):
        return None
    rows, address = [], 0
    for text, listed in _ENCODED.findall(done.stdout):
        rows.append(Row(address, " ".join(text.split()), bytes(int(byte, 16) for byte in listed.split(","))))
        address += len(rows[-1].data)
    return rows


def disagreements(target: Target, rows: Sequence[Row], lines: Sequence[Instruction]) -> Iterator[str | None]:
    """One outcome for each instruction and literal slot that LLVM prints, but for its dead CF_END and PAD."""
    by_address = {line.address: line for line in lines}
    for index, row in enumerate(rows):
        line = by_address.get(row.address)
        if row.text == "PAD" or (row.text == "CF_END" and not (line and line.variant)):
            continue
        if line is None or line.data != row.data or line.has_error:
            agrees = False
        elif _LITERAL_ROW.fullmatch(row.text):
            agrees = line.variant is None and line.place.bundle is not None
        else:
            agrees = _same_name(target, row, line) and _same_operands(row, line, rows[index + 1 : index + 7])
        yield None if agrees else f"{row.data.hex()}: {row.text} <> {line.text if line else 'nothing'}"


def register_disagreements(rows: Sequence[Row], lines: Sequence[Instruction]) -> Iterator[str | None]:
    """One outcome for each instruction: it must use the channels that LLVM prints, and no stale PV or PS."""
    texts = {row.address: row.text for row in rows}
    results: set[str] = set()  # of the group before
    pending: set[str] = set()
    for line in (line for line in lines if line.variant):
        text, reads, writes = texts[line.address], set(line.reads or ()), set(line.writes or ())
        previous = {name for name in reads if name.startswith(("PV", "PS"))}
        ours = reads - {"EXEC_MASK", "AL"}, {name for name in writes if name.startswith(("R", "PRED"))}
        agrees = ours == _registers_in(text) and previous <= results
        yield None if agrees else f"{line.data.hex()}: {text} <> reads {line.reads}, writes {line.writes}"
        pending |= writes
        if "*" in text:
            results, pending = pending, set()


def _registers_in(text: str) -> tuple[set[str], set[str]]:
    """The channels that an instruction of LLVM's reads and writes. Only an export has no destination."""
    head, _, rest = (
        ("", "", text) if text.startswith("EXPORT") else re.sub(r"(ExecMask|Pred),", r"\1 ", text).partition(",")
    )
    reads = {
        f"{name.replace('T', 'R')}.{letter.lower()}"
        for name, letters in re.findall(r"\b(T\d+|PV)\.(\w+)", rest)
        for letter in letters
        if letter in "XYZW"
    }
    reads |= {ours for ours, its in (("PS", r"\bPS\b"), ("PRED", "Pred_sel_")) if re.search(its, rest)}
    writes = {"PRED"} if "Pred" in head.split() else set()
    if "MASKED" not in head and (found := re.search(r"\bT(\d+)(?:\.(\w+))?", head)):
        letters = found[2] or "XYZW"  # one channel, or what goes into each of the four
        channels = letters.lower() if len(letters) == 1 else "xyzw"
        writes |= {f"R{found[1]}.{name}" for name, letter in zip(channels, letters, strict=False) if letter != "_"}
    return reads, writes


def _same_name(target: Target, row: Row, line: Instruction) -> bool:
    name = row.text.split()[0].removesuffix("_SAT")
    mnemonic = target.mnemonic_named(_NAMES.get(name, name))
    return mnemonic is not None and (mnemonic, line.mnemonic) in ((mnemonic, mnemonic), ("EXPORT", "EXPORT_DONE"))


def _same_operands(row: Row, line: Instruction, following: Sequence[Row]) -> bool:
    if line.variant and line.variant.kind == "alu":
        ours = re.sub(r"(?<=P[VS])\d+|(?<=\.\d)f|, [^,()]*(?=\))", "", line.text).split()
        is_last = any(value.field.name == "LAST" and value.value for value in line.fields)
        return [word.rstrip(",") for word in ours[2:]] == _alu_words(row, line, following) and is_last == (
            "*" in row.text
        )
    return all(piece in f"{line.text} " for piece in _pieces(row.text))


def _alu_words(row: Row, line: Instruction, following: Sequence[Row]) -> list[str]:
    """LLVM's operands in our notation."""
    head, *rest = row.text.replace("ExecMask,", "ExecMask ").replace("Pred,", "Pred ").split(",")
    literals = [
        int(number) & 0xFFFFFFFF
        for other in following
        if (found := _LITERAL_ROW.fullmatch(other.text))
        for number in found.groups()
    ]
    words = ["____" if "MASKED" in head else _register(head.split()[-1])]
    for source in filter(_SOURCE.fullmatch, (part.split()[0] for part in rest if part.strip())):
        if named := re.search(r"literal\.(\w)", source):
            words.append(source.replace(named[0], f"(0x{literals['xyzw'.index(named[1])]:08X})"))
        else:
            words.append(_register(source))
    words += ["CLAMP"] if "_SAT" in head else []
    if swizzle := re.search(r"BS:(VEC_\d+)(?:/(SCL_\d+))?", row.text):
        words.append(swizzle[2] if line.place.slot == "t" else swizzle[1])
    words += [name.upper() for name in re.findall(r"Pred_sel_(?:zero|one)", row.text)]
    return words + ["UPDATE_EXEC_MASK"] * ("ExecMask" in head) + ["UPDATE_PRED"] * ("Pred" in head.split())


def _pieces(text: str) -> Iterator[str]:
    """What our text must hold for a control-flow or fetch instruction."""
    for address in re.findall(r"@(\d+)", text):
        yield f"ADDR({address})"
    for count in re.findall(r"^\w+ (\d+),? @", text):
        yield f"CNT({int(count) + 1})"
    for pops in re.findall(r"POP:([1-7])", text):
        yield f"POP_CNT({pops})"
    for cache, bank, first, end in re.findall(r"KC(\d)\[CB(\d+):(\d+)-(\d+)\]", text):
        yield f"KCACHE{cache}(CB{bank}:{first}-{int(end) - 1})"
    yield from map(_register, re.findall(r"T\d+\.[XYZW01_]+", text))
    for texture, sampler, kinds in re.findall(r"RID:(\d+) SID:(\d+) CT:(\w+)", text):
        counted = "".join(channel for channel, kind in zip("XYZW", kinds, strict=True) if kind == "U")
        yield f"t{texture}, s{sampler} " + (f"DENORM({counted})" if counted else "")


def _register(text: str) -> str:
    return re.sub(r"\.[XYZW01_]+", lambda channels: channels[0].lower(), text.replace("T", "R"))
