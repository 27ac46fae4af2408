"""Check, or with `--write` renew, the record of which PTX compiles to which instruction.

A mnemonic that the kernel around a snippet also uses counts only where the compiler's line table gives the
instruction to the snippet.
"""

import argparse
import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from importlib.resources import files
from itertools import groupby
from pathlib import Path

from ....isa.evidence import Evidence, evidence_for
from .ptx import Case, compile_modules, disassemble
from .snippets import SNIPPET_LINE, Snippet, Source, read_snippets, sourcings
from .word import shipped_targets, sm_of

# Does nothing, so its kernels show what loading inputs and storing results compiles to.
_IDLE = Snippet("", "mov.b16 %h0, %h1; mov.b32 %r0, %r1; mov.b64 %rd0, %rd1; mov.pred %p0, %p1;", (), "")
_LISTING_ITEM = re.compile(
    r"^\.text\.(?P<function>\S+):"
    r'|//## File "[^"]*", line (?P<line>\d+)'
    r"|/\*(?P<address>[0-9a-f]+)\*/\s+(?P<text>(?:@\S+ )?(?P<mnemonic>\w+).*?)\s*;"
    r"\s*/\* 0x(?P<low>\w{16}) \*/\s*/\* 0x(?P<high>\w{16}) \*/",
    re.MULTILINE,
)


def _instructions(cubin: bytes) -> Iterator[tuple[int, int, re.Match[str]]]:
    """Each instruction, with the number of its kernel and its source line."""
    function, line = "", 0
    for item in _LISTING_ITEM.finditer(disassemble(cubin, "-g", "-hex", "-ndf")):
        if item["function"]:
            function, line = item["function"], 0
        elif item["line"]:
            line = int(item["line"])
        elif re.fullmatch(r"k\d+", function):
            yield int(function.removeprefix("k")), line, item


def _compiled(cases: Sequence[Case], sm: int) -> Iterator[tuple[Case, int, re.Match[str]]]:
    """Each case's instructions, in order. Tables compile apart: a texture in a module changes how it makes calls."""
    for _file, group in groupby(cases, key=lambda case: case.snippet.place.partition(":")[0]):
        for batch, cubin, _ in compile_modules(list(group), sm, "-lineinfo"):
            for number, line, item in sorted(_instructions(cubin), key=lambda triple: triple[0]):
                yield batch[number], line, item


def _condition(sources: Mapping[str, Source]) -> str:
    groups = {source: [name for name in sources if sources[name] is source] for source in Source}
    return " ".join(f"With {source.value} in {', '.join(names)}." for source, names in groups.items() if names)


def collect(sm: int) -> dict[str, Evidence]:
    """Compile every snippet that names mnemonics. The plainest way to reach each one is its evidence."""
    cases = []
    for snippet in (_IDLE, *read_snippets(sm)):
        if snippet.shows or snippet is _IDLE:
            body = snippet.expansions()[0]
            cases += [Case(snippet, body, sources) for sources in sourcings(body)]
    found: dict[str, Evidence] = {}
    around = set()
    for case, line, item in _compiled(cases, sm):
        mnemonic = item["mnemonic"]
        if case.snippet is _IDLE:
            around.add(mnemonic)
        elif mnemonic in case.snippet.shows and (line == SNIPPET_LINE or mnemonic not in around):
            found[mnemonic] = found.get(mnemonic) or Evidence(
                ptx=re.sub(r"(?<=;) |(?<=\w:) (?!\.)", "\n", case.body),
                condition=_condition(case.sources),
                assembly=re.sub(r"`\(.*\)", "target", item["text"]),  # the label means nothing alone
                bytes=int(item["high"] + item["low"], 16).to_bytes(16, "little").hex(),
                address=int(item["address"], 16),
            )
    return dict(sorted(found.items()))


def stale(recorded: Mapping[str, Evidence], found: Mapping[str, Evidence]) -> list[str]:
    """Mnemonics whose recorded PTX no longer compiles to them. Another compiler may pick other registers."""

    def claim(evidence: Evidence) -> Evidence:
        return replace(evidence, assembly="", bytes="", address=0)

    return [name for name in recorded if name not in found or claim(found[name]) != claim(recorded[name])]


def _write(name: str, record: Mapping[str, object]) -> None:
    """One line for each mnemonic, so that a diff can be read."""
    lines = ",\n".join(f"{json.dumps(mnemonic)}: {json.dumps(entry)}" for mnemonic, entry in record.items())
    Path(str(files("isaview.data") / "sass" / "ptx" / "evidence" / name)).write_text(
        f"{{\n{lines}\n}}\n", encoding="utf-8"
    )


def main(argv: Sequence[str] | None = None) -> int:
    shipped = list(map(sm_of, shipped_targets()))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sm", type=int, nargs="*", default=shipped, help="SM numbers (default: all that are shipped)")
    parser.add_argument("--write", action="store_true", help="renew data/sass/ptx/evidence/")
    args = parser.parse_args(argv)
    status = 0
    for sm in args.sm:
        found = collect(sm)
        print(f"sm{sm}: PTX compiles to {len(found)} mnemonics")
        if args.write:
            _write(f"sm{sm}.json", {mnemonic: asdict(evidence) for mnemonic, evidence in found.items()})
        elif mnemonics := stale(evidence_for(f"sm{sm}"), found):
            print(f"sm{sm}: the record is stale for {', '.join(mnemonics)}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
