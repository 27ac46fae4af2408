"""An instruction's latencies and barriers, in words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ...analysis.timing_notes import Delay, TimingDescriber, TimingNotes
from ...isa.bits import overwrite
from ...isa.fields import Role
from ...isa.model import Variant
from .dependences import Kind
from .latencies import latencies_of
from .timing import Port, Unit, port_names_of

_OPERATION = 0x1FF
_FILES = {"R": "Register", "P": "Predicate", "UR": "Uniform register", "UP": "Uniform predicate"}
_HALVES = {"wide_low": "low half", "low64": "low half", "wide_high": "high half", "high64": "high half"}


class SassTimingDescriber(TimingDescriber):
    def describe(self, variants: Sequence[Variant]) -> TimingNotes | None:
        latencies, mnemonic = latencies_of(self.target), variants[0].mnemonic
        remarks, results = dict[str, None](), dict[tuple[str, str], str]()
        # The forms of one operation, such as those with a constant, are timed alike.
        operations: dict[int, Variant] = {}
        for variant in sorted(variants, key=lambda own: (own.seen, own.confirmed), reverse=True):
            operations.setdefault(variant.match & _OPERATION, variant)
        for variant in operations.values():
            timing = latencies.timing[variant]
            for bits in self._kinds_of_word(variant):
                if unit := timing.units[bits & timing.mask]:
                    reads, writes = timing.all_ports(bits)
                    remarks.update(dict.fromkeys(self._remarks(unit, reads, writes)))
                    for port in writes if unit.is_timed else ():
                        results.setdefault((port.file, port.name), unit.name)
        has_several = len(set(results.values())) > 1
        delays = [
            delay
            for (file, port), unit in results.items()
            for delay in self._delays(file, port, mnemonic, port_names_of(self.target)[unit] * has_several)
        ]
        if results and not delays:
            remarks["No compiled code shows its latency."] = None
        if not remarks and not delays:
            return None
        method = latencies.method if delays else "From the barriers in compiled code."
        return TimingNotes(remarks=list(remarks), delays=delays, method=f"{method} Not measured on a GPU.")

    def _kinds_of_word(self, variant: Variant) -> list[int]:
        """Its example, and that with each modifier that a rule asks for."""
        terms = (
            term for condition, _ in latencies_of(self.target).timing[variant].rules.rules for term in condition.terms
        )
        modifiers = ((term.field.bits, min(term.values)) for term in terms if term.field.role is Role.MODIFIER)
        return [
            variant.example,
            *(overwrite(variant.example, bits.mask, bits.deposit(value)) for bits, value in modifiers),
        ]

    def _remarks(self, unit: Unit, reads: Sequence[Port], writes: Sequence[Port]) -> Iterator[str]:
        if unit.is_grouped:
            yield "Its accumulators and source registers are in use until `WARPGROUP.DEPBAR` has waited for its group."
            return
        if unit.results and writes:
            if unit.is_timed:
                yield "On some GPUs the result comes at no fixed time, so it needs a write barrier as well as a stall."
            else:
                yield "Its result comes at no fixed time, so the first to use it must wait on its write barrier."
        if any(unit.holds & latencies_of(self.target).space.files[port.file] for port in reads):
            yield "It reads its sources late, so the first to overwrite one must wait on its read or write barrier."

    def _delays(self, file: str, port: str, mnemonic: str, kind: str) -> Iterator[Delay]:
        """Forms that have the same figures share their rows."""
        names, forms = (
            port_names_of(self.target),
            defaultdict[tuple[bool, tuple[tuple[int, str], ...]], list[str]](list),
        )
        for first, row in latencies_of(self.target).rows(Kind.READ, file).items():
            name, _, form = first.partition(":")
            if name == port and form.partition(".")[0] in ("", mnemonic):
                figures = {**dict.fromkeys(row.seen, False), **dict.fromkeys(row.exact, True)}
                shown = [
                    (row.seen[reader], reader) for reader, is_exact in figures.items() if is_exact or not row.exact
                ]
                forms[bool(row.exact), tuple(sorted(shown))] += [form] * (form not in ("", mnemonic))
        for (is_exact, cells), own in forms.items():
            result = ", ".join(
                filter(None, [_FILES[file], _HALVES.get(port), kind and f"as {kind}", *(f"`{form}`" for form in own)])
            )
            for cycles in dict.fromkeys(cycles for cycles, _ in cells):
                readers = "; ".join(names[reader] for figure, reader in cells if figure == cycles)
                yield Delay(result=result, cycles=f"{'' if is_exact else 'at most '}{cycles}", readers=readers)
