"""Measures `check` on AMD's compiled code: `python -m benchmarks.amd_hazards [--kernels N] [--planted N] FILE...`.

The intact code must have no error. Then one wait or no-op at a time is removed or weakened. It was needed if LLVM's own
passes, run over that very machine code, put something back.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from isaview.analysis.decoding import StepTable
from isaview.analysis.function import Function, Piece
from isaview.analysis.hazards import NOT_JUDGED, Hazard
from isaview.analysis.step import Step
from isaview.asm.symbols import aimed
from isaview.codec.instruction import Instruction
from isaview.isa.operands import Flow
from isaview.isa.target import Target
from isaview.listing.source.api import encode
from isaview.objects.binary import Binary

from .llvm_hazards import Added, Passes

_LARGEST_PLANTED, _PLANTED_IN_EACH, _SHOWN = 6000, 4, 3  # bytes; places; failures
_FENCE = re.compile(r"s_barrier$|buffer_(wbinvl1|gl._inv)")
_COUNT = re.compile(r"(?<=cnt\()\d+|(?<=cnt )0x\w+")


class Planted(NamedTuple):
    function: Function
    place: int  # the line that was changed
    change: str


@dataclass
class Tally:
    counts: Counter[str] = field(default_factory=Counter)
    failures: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def fail(self, what: str, function: Function, line: int, detail: str) -> None:
        self.counts[what] += 1
        self.failures[what].append(f"{(function.name or '')[-30:]} {function.addresses[line]:#x}: {detail}")


def weakened(function: Function, line: int, chance: random.Random) -> Planted:
    """A no-op is one state shorter. A wait is gone, or lets one more stay in one counter."""
    old = function.instruction(line)
    counts = list(_COUNT.finditer(old.text)) if not old.text.startswith("s_wait_loadcnt_") else []
    if old.mnemonic == "s_nop":
        text = f"s_nop {states - 1}" if (states := old.word & 15) else ""
    elif counts and chance.random() < 0.5:
        count = chance.choice(counts)
        text = f"{old.text[: count.start()]}{int(count[0], 0) + 1}{old.text[count.end() :]}"
    else:
        text = ""
    new = b"".join(own.data for own in encode(function.target, text) if isinstance(own, Instruction))

    def moved(address: int) -> int:
        return address + (len(new) - len(old.data)) * (address > old.address)

    words = [step.word.to_bytes(step.size, "little") for step in function.steps]
    for branch in (function.instruction(at) for at, step in enumerate(function.steps) if step.distance is not None):
        ends = moved(branch.address), moved(branch.branch_target or 0)
        words[function.line_at(branch.address) or 0] = aimed(branch, *ends).data
    words[line] = new
    changed = replace(function, pieces=[Piece(function.address, b"".join(words))], symbols={})
    return Planted(changed, line, f"{old.text} -> {text or 'nothing'}")


def without_fences(function: Function) -> bytes:
    """LLVM waits at a barrier or a cache invalidation to order memory, whether or not a register depends on that."""
    [neutral] = encode(function.target, "s_setprio 0")
    return b"".join(
        neutral.data * (step.size // 4)
        if _FENCE.match(step.mnemonic or "")
        else step.word.to_bytes(step.size, "little")
        for step in function.steps
    )


def can_be_lifted(function: Function) -> bool:
    is_plain = all(own.kind in (Flow.JUMP, Flow.EXIT) and not own.leaves for own in function.flow.transfers.values())
    return bool(function.metadata.is_kernel) and is_plain


def is_wait(step: Step) -> bool:
    return (step.mnemonic or "").startswith(("s_nop", "s_wait"))


def plant(function: Function, table: StepTable, tally: Tally, chance: random.Random) -> None:
    """No-ops are rarer than waits, so each kind has its own draw."""
    lines = defaultdict(list)
    for line in (line for block in function.blocks for line in range(block.first, block.stop)):
        # LLVM merges neighbouring waits, which would look like putting one back.
        neighbours = [own.mnemonic for own in function.steps[max(line - 1, 0) : line + 2]]
        if is_wait(step := function.steps[line]) and neighbours.count("s_waitcnt") < 2:
            lines["cnt" in (step.mnemonic or "").replace("cnt_depctr", "")].append(line)
    places = [line for own in lines.values() for line in chance.sample(own, min(len(own), _PLANTED_IN_EACH))]
    planted = [weakened(function, line, chance) for line in places]
    codes = [without_fences(own) for own in (function, *(each.function for each in planted))]
    before, *answers = Passes(function.target, function.metadata.has_xnack).added_to(codes)
    for (changed, place, change), after in zip(planted, answers, strict=True):
        changed.table = table
        shift, start = changed.size - function.size, function.addresses[place] - function.address
        known = {own._replace(offset=own.offset + shift * (own.offset > start)) for own in before or ()}
        # A no-op and a message before the end give the VGPRs back early.
        ends = {
            at - changed.address
            for at, step in zip(changed.addresses, changed.steps, strict=True)
            if step.transfer is Flow.EXIT
        }
        if before is None or not (added := sorted(own for own in (after or known) - known if own.offset not in ends)):
            tally.counts["not needed"] += 1
            continue
        tally.counts["planted"] += 1
        protected = changed.line_at(changed.address + added[0].offset) or 0
        detail = f"{change}; LLVM adds {added[0].opcode} before {changed.instruction(protected).text}"
        if any(own.severity == "error" for own in changed.hazards):
            tally.counts["found"] += 1
        elif notes := [own for own in changed.hazards if own.line == protected and own.rule != NOT_JUDGED]:
            tally.fail(f"found as the note {notes[0].rule}", function, place, notes[0].message)
        elif is_finished_lds(changed, protected, added[0]):
            tally.counts["safe by counting"] += 1
        else:
            tally.fail("missed", function, place, detail)


def is_finished_lds(function: Function, line: int, added: Added) -> bool:
    """Whether a line uses only LDS results that the `lgkmcnt` just before it covers, by counting back from there.

    While a scalar load is unfinished LLVM asks for 0, although LDS work ends in order whatever else is counted.
    """
    steps, graph, used = function.steps, function.graph, function.steps[line].reads | function.steps[line].writes
    allowed = re.search(r"lgkmcnt\((\d+)\)", function.instruction(line - 1).text)
    if (
        not allowed
        or added.opcode != "S_WAITCNT"
        or "vmcnt" in encode(function.target, f"s_waitcnt {added.immediate}")[0].text
    ):
        return False
    pending, seen = [(line - 1, int(allowed[1]))], set()
    while pending:
        at, uncovered = place = pending.pop()
        name = steps[at].mnemonic or ""
        if place in seen or (name == "s_waitcnt" and "lgkmcnt(0)" in function.instruction(at).text):
            continue
        seen.add(place)
        if steps[at].writes & used and (name.startswith(("s_load", "flat_")) or (name.startswith("ds_") and uncovered)):
            return False
        number = graph.block_at(at) or 0
        earlier = (
            [graph.blocks[own].last for own in graph.predecessors[number]]
            if at == graph.blocks[number].first
            else [at - 1]
        )
        pending += [(own, max(uncovered - name.startswith("ds_"), 0)) for own in earlier]
    return True


def weigh(function: Function, errors: list[Hazard], tally: Tally) -> None:
    """Compiled code can have real hazards: the compiler does not look into inline assembly."""
    passes = Passes(function.target, function.metadata.has_xnack)
    [added] = passes.added_to([without_fences(function)]) if can_be_lifted(function) else [None]
    places = {function.address + own.offset for own in added or ()}
    for error in errors:
        what = "errors that LLVM confirms" if function.addresses[error.line] in places else "errors"
        tally.fail(what, function, error.line, error.message)


def measure(path: Path, kernels: int, planted: int, seed: int, tallies: dict[Target, Tally]) -> None:
    with path.open("rb") as stream:
        by_target = defaultdict(list)
        for code in Binary(stream).select(None):
            by_target[code.target].append(code)
        for target, codes in by_target.items():
            chance, tally, table = random.Random(seed), tallies[target], StepTable(target)
            enough = tally.counts["planted"] + planted
            for code in chance.sample(codes, min(len(codes), kernels)):
                function = Function.of_code(code)
                function.table = table
                tally.counts.update(kernels=1, instructions=function.counts.instructions)
                for own in {own.line: own for own in function.hazards if own.rule == NOT_JUDGED}.values():
                    tally.fail("not judged", function, own.line, own.message)
                tally.counts["notes"] += sum(
                    own.severity == "note" and own.rule != NOT_JUDGED for own in function.hazards
                )
                if errors := [own for own in function.hazards if own.severity == "error"]:
                    weigh(function, errors, tally)
                elif tally.counts["planted"] < enough and function.size <= _LARGEST_PLANTED and can_be_lifted(function):
                    plant(function, table, tally, chance)


def report(tallies: dict[Target, Tally]) -> Iterator[str]:
    for target, tally in sorted(tallies.items(), key=lambda item: item[0].order):
        counts = {"errors": 0, "not judged": 0, "missed": 0, **tally.counts}
        yield f"{target.full_id}: " + ", ".join(f"{name} {count:,}" for name, count in counts.items())
        yield from (f"    {what}: {line}" for what, lines in tally.failures.items() for line in lines[:_SHOWN])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kernels", type=int, default=1000, help="drawn from each file for each target")
    parser.add_argument("--planted", type=int, default=200, help="hazards for each file and target")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("files", type=Path, nargs="+")
    args = parser.parse_args()
    tallies: dict[Target, Tally] = defaultdict(Tally)
    for path in args.files:
        measure(path, args.kernels, args.planted, args.seed, tallies)
    print(*report(tallies), sep="\n")


if __name__ == "__main__":
    main()
