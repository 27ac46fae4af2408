"""Edits functions at random, puts them back, and has the vendors' tools judge each result.

    python -m benchmarks.round_trip [--functions N] [--seed N] FILE...

Each FILE is a cubin or an AMD code object. The edits make no sense as programs, so `check`'s errors are let through.
"""

import argparse
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from elftools.elf.elffile import ELFFile
from isaview.analysis.function import Function
from isaview.families.sass.derive.ptx import nvidia_tool
from isaview.listing.patching import RefusedEditError
from isaview.listing.rewrite.api import rewrite_function
from isaview.listing.writer import list_with_labels
from isaview.objects.binary import Binary, Code
from isaview.objects.changes import changed_file

_PACKAGES = dict.fromkeys(("nvlink", "ptxas"), "nvidia-cuda-nvcc")
_FLOW = re.compile(r"\.L_|`|CALL|RET|BRX|LEPC|getpc|setpc|swappc|s_addc?_|s_sext|s_endpgm|branch|relocation")
_USUAL_WARNING = re.compile("limited to run on|Old format|due to previous warnings|Deprecated ELF section")
_LABEL = re.compile(r"\.L_x_\d+")


class WrongError(Exception):
    pass


@dataclass(eq=False)
class Row:
    text: str
    size: int = 0
    """0 for all but instructions."""
    old: int | None = None
    new: int = 0


def output(name: str, *arguments: object) -> str:
    program = f"{name}-22" if name.startswith("llvm") else nvidia_tool(_PACKAGES.get(name, f"nvidia-cuda-{name}"), name)
    done = subprocess.run([program, *map(str, arguments)], capture_output=True, text=True, errors="replace")
    if done.returncode or not all(map(_USUAL_WARNING.search, done.stderr.splitlines())):
        raise WrongError(f"{name}: {done.stderr[:300]}")
    return done.stdout


def expect(found: object, wanted: object, what: str) -> None:
    if found != wanted:
        raise WrongError(f"{what}: {str(found)[:300]} is not {str(wanted)[:300]}")


def rows_of(code: Code) -> list[Row]:
    text = b"".join(listed.text for listed in list_with_labels([code])).decode()
    sizes, address, rows = (step.size for step in Function.of_code(code).steps), code.address, []
    for line in text.splitlines():
        rows.append(Row(line, next(sizes) if line.startswith(" ") else 0, address))
        address += rows[-1].size
    return rows


def edit(rows: list[Row], chance: random.Random, most_growth: int) -> None:
    """Inserts, deletes and moves lines. Those of calls and their addresses only stand still."""
    is_sass = rows[-1].size == 16 or any(row.size == 16 and "[B" in row.text for row in rows)
    filler = Row("    [B------:R-:W-:-:S03] NOP", 16) if is_sass else Row("    s_nop 3", 4)
    for _ in range(chance.randint(1, 6)):
        first = next(index for index, row in enumerate(rows) if row.size)
        last = max(
            index
            for index, row in enumerate(rows)
            if row.size and re.search(r"EXIT|RET|s_endpgm|setpc|BRA|s_branch", row.text)
        )
        counts = Counter(row.text for row in rows)
        plain = [
            n
            for n in range(first, last)
            if rows[n].size and counts[rows[n].text] == 1 and not _FLOW.search(rows[n].text)
        ]
        plain = [n for n in plain if rows[n - 1].size or rows[n + 1].size]
        kind, place = chance.choice(["insert", "insert", "delete", "move"]), chance.randint(first, last)
        if kind == "insert" and most_growth >= filler.size:
            rows.insert(place, Row(filler.text, filler.size))
            most_growth -= filler.size
        elif plain and kind != "insert":
            row = rows.pop(chance.choice(plain))
            if kind == "move":
                rows.insert(min(place, last - 1), row)
    address = rows[0].old or 0
    for row in rows:
        row.new, address = address, address + row.size


class Places:
    """Where the old addresses should be."""

    def __init__(self, rows: list[Row]) -> None:
        self.lines = {row.old: row.new for row in rows if row.size and row.old is not None}
        is_label = re.compile(r"(?!\.L_(start|return|pc))\S+:|// \S+:").fullmatch
        self.labels = {row.old: row.new for row in rows if is_label(row.text)}
        self.after = {row.old + row.size: row.new + row.size for row in rows if row.size and row.old is not None}


class Sass:
    """What nvdisasm lists for one function."""

    def __init__(self, path: Path, name: str) -> None:
        with path.open("rb") as stream:
            section = ELFFile(stream).get_section_by_name(f".text.{name}")
            symbol, self.size = section["sh_info"] & 0xFFFFFF, section["sh_size"]
        self.whole = output("nvdisasm", "-gi", "-fun", symbol, path)
        self.labels: dict[str, int] = {}
        self.lines: dict[int, tuple[str, str]] = {}
        waiting, source, is_fresh = [], "", True
        for line in self._section(f".text.{name}").splitlines():
            if found := re.fullmatch(r"\s+/\*([0-9a-f]{4,})\*/\s+(.*?)\s*;\s*", line):
                self.labels |= dict.fromkeys(waiting, int(found[1], 16))
                self.lines[int(found[1], 16)], waiting, is_fresh = (" ".join(found[2].split()), source), [], True
            elif "//## " in line:
                source, is_fresh = (source if not is_fresh else "") + line.strip(), False
            elif found := re.fullmatch(r"(\S+):", line):
                waiting.append(found[1])
        self.labels |= dict.fromkeys(waiting, self.size)
        self.lists: dict[str, list[int]] = {}
        for part in self._section(f".nv.info.{name}").split("nvinfo : ")[1:]:
            if names := re.findall(r"([^\s(]+)@srel", part):
                self.lists[part.split()[0]] = [self.labels[own] for own in names]

    def _section(self, name: str) -> str:
        return re.split(rf"\.section\s+{re.escape(name)},", self.whole)[-1].partition("\n//-----")[0]


def judge_cubin(before: Path, after: Path, name: str, places: Places) -> None:
    old, new = Sass(before, name), Sass(after, name)
    calls = {address + 16 for address, (text, _) in old.lines.items() if "CALL" in text}
    readers = {address for address, (text, _) in old.lines.items() if re.fullmatch(r"LEPC R\d+", text)}
    for address, moved in places.lines.items():
        (text, source), (found, found_source) = old.lines[address], new.lines[moved]
        is_return = "@srel" in text or "LEPC" in text
        text = _LABEL.sub(lambda m: hex((places.after if is_return else places.labels)[old.labels[m[0]]]), text)  # noqa: B023
        if (load := re.fullmatch(r"(MOV R\d+, )(0x\w+)", text)) and -0x40 < (
            value := int(load[2], 16)
        ) - address < 0x400:
            is_next = value in calls and value > address and not any(address + 16 < call < value for call in calls)
            text = load[1] + hex(places.after[value] if is_next else places.lines[value] if value in readers else value)
        text = re.sub(rf"(BRXU? \w+) {-address - 16:#x}", rf"\1 {-moved - 16:#x}", text)
        expect(_LABEL.sub(lambda m: hex(new.labels[m[0]]), found), text, f"the line at {moved:#x}")
        expect(found_source.split("//## ")[-1:], source.split("//## ")[-1:], f"the source of {moved:#x}")
        expect(found_source.split("//## ")[1:2], source.split("//## ")[1:2], f"the inlined source of {moved:#x}")
    for label, address in old.labels.items():
        if address and not _LABEL.fullmatch(label):
            expect(new.labels[label], places.labels[address], label)
    for title in old.lists.keys() | new.lists.keys():
        if title != "EIATTR_INDIRECT_BRANCH_TARGETS":  # nvdisasm prints those with their jumps
            wanted = sorted(places.lines[own] for own in old.lists.get(title, ()) if own in places.lines)
            expect(sorted(new.lists.get(title, ())), wanted, title)
    judge_tables(before, after, name, old, new, places)


def judge_tables(before: Path, after: Path, name: str, old: Sass, new: Sass, places: Places) -> None:
    one, other = (ELFFile(BytesIO(path.read_bytes())) for path in (before, after))
    follows = re.compile(r"\.(symtab|nv\.info$|(rela?\.)?(nv_)?debug_)")
    for section, same in zip(one.iter_sections(), other.iter_sections(), strict=True):
        expect(
            same["sh_offset"] % (same["sh_addralign"] or 1),
            section["sh_offset"] % (same["sh_addralign"] or 1),
            "alignment",
        )
        if section.name == f".nv.constant2.{name}" and ("BRANCH_TARGETS" in old.whole or "$" in old.whole):
            pairs = zip(*(memoryview(own.data()).cast("I") for own in (section, same)), strict=True)
            for word, found in pairs:
                expect(found, places.labels.get(word, word) if word else 0, section.name)
        elif (
            not follows.match(section.name)
            and not section.name.endswith(f".{name}")
            and section["sh_type"] != "SHT_NOBITS"
            and not re.search(r"\.nv\.(shared|local|global$)", section.name)
        ):
            expect(same.data() == section.data(), True, section.name)
    for segment, same in zip(one.iter_segments(), other.iter_segments(), strict=True):
        held = (
            [
                s.name
                for s in elf.iter_sections()
                if s["sh_size"]
                and s["sh_type"] == "SHT_PROGBITS"
                and 0 <= s["sh_offset"] - own["p_offset"] <= own["p_filesz"] - s["sh_size"]
            ]
            for elf, own in ((one, segment), (other, same))
        )
        expect(*held, "a segment's sections")
    if len(before.read_bytes()) < 1 << 20:
        frames = (
            re.findall(
                rf"initial_location:\s+(\w+)\s+address_range:\s+(\w+)\s+function:\s+{re.escape(name)}\s",
                output("cuobjdump", "-elf", path),
            )
            for path in (before, after)
        )
        bounds = places.labels | {0: 0, old.size: new.size}
        for frame, found in zip(*frames, strict=True):
            (start, size), (new_start, new_size) = ([int(number, 16) for number in own] for own in (frame, found))
            if start in bounds and start + size in bounds and (start or size == old.size):
                expect((new_start, new_start + new_size), (bounds[start], bounds[start + size]), "a frame's range")
    if one["e_type"] == "ET_REL":
        linked = after.with_name("linked.cubin")
        output("nvlink", "-arch", re.search(r"\.target\s+(\w+)", old.whole)[1], after, "-o", linked)  # type: ignore[index]
        if ELFFile(BytesIO(linked.read_bytes())).get_section_by_name(f".text.{name}"):
            kept = (
                [(re.sub(r"[ (`].*", "", text), re.findall(r"line \d+", source)) for text, source in own.lines.values()]
                for own in (Sass(linked, name), new)
            )
            expect(*kept, "the linked code")


def amd_lines(path: Path, name: str) -> dict[int, tuple[str, int | None, str]]:
    """By address: the text without offsets, the address that it names, and its source line."""
    text = output("llvm-objdump", "-d", f"--disassemble-symbols={name}", path)
    lines, counters = {}, {}
    for line in text.splitlines():
        if not (found := re.match(r"\t(.*?)\s*// ([0-9A-F]+): (\w+) ?(\w*)", line)):
            continue
        own, address, target = found[1], int(found[2], 16), None
        if own.startswith("s_getpc_b64"):
            counters[re.findall(r"\d+|vcc", own)[1]] = address + 4
        elif (add := re.match(r"s_add(?:_co)?_u32 s(\d+),", own)) and add[1] in counters:
            own, target = add[0], counters.pop(add[1]) + (int(found[4], 16) ^ 1 << 31) - (1 << 31)
        elif re.match(r"s_c?branch", own):
            own, target = own.split()[0], address + 4 + 4 * ((int(found[3][4:], 16) ^ 0x8000) - 0x8000)
        lines[address] = own, target
    # llvm-objdump's own listing passes over line 0.
    sources = output("llvm-symbolizer", "--no-inlines", "--functions=none", "--obj", path, *lines).split("\n\n")
    return {address: (*own, source) for (address, own), source in zip(lines.items(), sources, strict=False)}


def judge_code_object(before: Path, after: Path, name: str, places: Places) -> None:
    old, new = amd_lines(before, name), amd_lines(after, name)
    is_linked = before.read_bytes()[16] == 3
    for address, moved in places.lines.items():
        text, target, source = old[address]
        if is_linked or not text.startswith("s_add"):
            expect(new[moved], (text, places.labels.get(target, target), source), f"the line at {moved:#x}")
    if b".debug_info" in before.read_bytes():
        output("llvm-dwarfdump", "--verify", "--quiet", after)


def trials(path: Path, most: int, chance: random.Random, folder: Path) -> Iterator[str]:
    """The outcome of each. Functions with jump tables or subroutines are taken first."""
    with path.open("rb") as stream:
        functions = [code for code in Binary(stream).select() if code.window.size < 1 << 17]
        chance.shuffle(functions)
        functions.sort(key=lambda code: not (code.metadata.jump_tables or code.metadata.subroutines))
        for code in functions[:most]:
            name, rows = code.function or "", rows_of(code)
            same = rewrite_function(code, "\n".join(row.text for row in rows))
            yield "unedited: WRONG" if same.changes or same.risks else "unedited: the same file"
            is_cubin = code.target.id.startswith("sm")
            edit(rows, chance, 1 << 20 if is_cubin or not code.address else 8)
            try:
                rewrite = rewrite_function(code, "\n".join(row.text for row in rows))
                if risks := [risk for risk in rewrite.risks if not risk.is_hazard]:
                    raise RefusedEditError(risks[0].message)
                (after := folder / "edited").write_bytes(changed_file(stream, rewrite.changes).read())
                (judge_cubin if is_cubin else judge_code_object)(path, after, name, Places(rows))
                yield "edited: right"
            except (RefusedEditError, WrongError) as error:
                print(f"{path.name} {name[:60]}: {error}", file=sys.stderr)
                refusal = "edited: past its padding" if "with its padding" in str(error) else "edited: refused"
                yield "edited: WRONG" if isinstance(error, WrongError) else refusal


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--functions", type=int, default=3, metavar="N", help="of each file")
    parser.add_argument("--seed", type=int, default=0, metavar="N")
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
    args, counts = parser.parse_args(), Counter[str]()
    with TemporaryDirectory() as folder:
        for path in args.files:
            counts.update(trials(path, args.functions, random.Random(f"{args.seed} {path.name}"), Path(folder)))
    for outcome, count in sorted(counts.items()):
        print(f"{count:6}  {outcome}")
    return any("WRONG" in outcome for outcome in counts)


if __name__ == "__main__":
    sys.exit(main())
