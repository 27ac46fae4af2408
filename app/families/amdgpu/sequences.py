"""The two hazards that depend on a whole run of instructions, and so are no row of the table."""

from collections.abc import Iterator

from ...analysis.hazards import Hazard
from ...analysis.registers import UNKNOWN
from .classified import Classified
from .wait_states import Mended, advice, nops

_FORWARDING_FIX = ("s_waitcnt_depctr 0xfff",)
_MOST_AROUND_EXEC, _MOST_BEFORE_USE = 2, 4  # vector instructions
_DRAINING = frozenset(("vmem", "lds", "export", "va_vdst"))


def replayed_clauses(code: Classified) -> Iterator[Mended]:
    """With XNACK, a run of memory instructions is issued again after a page fault, so it must keep its sources.

    The source is the manuals' section on scalar loads, and for vector memory LLVM's soft clauses.
    """
    if not code.function.metadata.has_xnack:
        return
    units = ("smem",) if code.function.target.modes else ("smem", "vmem")
    for unit in units:
        clause, reads, writes = list[int](), 0, 0
        for line, step in enumerate(code.steps):
            if unit not in code.kinds[line].classes:
                if clause:
                    clause, reads, writes = [], 0, 0
                continue
            reads |= step.reads
            if writes and (lost := reads & (writes | step.writes) & ~UNKNOWN):
                cause = next(
                    (own for own in clause if (code.steps[own].reads | code.steps[own].writes) & lost), clause[0]
                )
                message = (
                    f"this is in one clause with {code.place(cause)}, and the clause overwrites its source "
                    f"{code.names(lost)}, which XNACK needs to replay it"
                )
                yield Mended(Hazard(line, cause, "xnack-clause", message, advice(nops(1))), nops(1))
                clause, reads, writes = [], step.reads, 0
            clause.append(line)
            writes |= step.writes & ~UNKNOWN


def partial_forwarding(code: Classified) -> Iterator[Mended]:
    """On GFX11 in wave64, two fresh results from either side of a change of EXEC cannot be read together.

    The source is LLVM's VALUPartialForwardingHazard.
    """
    function, steps, kinds = code.function, code.steps, code.kinds
    if not function.target.id.startswith("gfx11") or function.target.mode != "wave64":
        return
    vectors, mask = function.registers.files["v"], function.registers.files["exec"]
    found: dict[int, Mended] = {}
    for first, step in enumerate(steps):
        if "valu" not in kinds[first].classes or not step.writes & vectors:
            continue
        function.checkpoint()
        # A line; what is left of the first result; whether EXEC has changed; the later result; vector lines since.
        pending, seen = [(line, step.writes & vectors, False, 0, 0) for line in code.onward[first]], set()
        while pending:
            line, early, has_changed, late, count = state = pending.pop()
            own, classes = steps[line], kinds[line].classes
            if state in seen or line in found or not early or not _DRAINING.isdisjoint(classes):
                continue
            seen.add(state)
            states = [(early, has_changed or bool("salu" in classes and own.writes & mask), late, count)]
            if "valu" in classes:
                if own.reads & early and own.reads & late:
                    message = (
                        f"this reads {code.names(own.reads & early)}, which {code.place(first)} wrote just before EXEC "
                        f"changed, with {code.names(own.reads & late)} from just after "
                        "(LLVM's VALUPartialForwardingHazard)"
                    )
                    found[line] = Mended(
                        Hazard(line, first, "forwarding", message, advice(_FORWARDING_FIX)), _FORWARDING_FIX
                    )
                    continue
                early &= ~own.writes
                is_in_reach = count < (_MOST_BEFORE_USE if late else _MOST_AROUND_EXEC)
                states = [(early, has_changed, late & ~own.writes, count + 1)] * is_in_reach
                states += [(early, True, own.writes & vectors, 0)] * (
                    has_changed and not late and bool(own.writes & vectors)
                )
            pending += [(to, *rest) for to in code.onward[line] for rest in states]
    yield from found.values()
