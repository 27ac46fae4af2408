"""Where each lane's value comes from: one that is stored as it was loaded, or an operand that is another lane's."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from ..taps import Access, Place, tapped
from .subject import Picture, Subject


class Arrival(NamedTuple):
    """What one lane gets."""

    source: int | None  # the lane that it comes from
    register: str = ""
    otherwise: str = ""  # the value, if no lane gave it. Empty if the lane got nothing


@dataclass(frozen=True)
class LaneMoves(Picture):
    template = "lanes.html"
    sources: list[str]  # registers
    destination: str
    arrivals: list[Arrival]  # by lane


class _Carried(int):
    """A loaded value that knows its place. Any arithmetic on it gives a plain integer."""

    origin: Place


def pictures(subject: Subject) -> Iterator[LaneMoves]:
    machine, call = subject.machine, subject.call()
    stored: dict[str, dict[int, Arrival]] = {}  # by register or operand, and lane
    loaded: dict[str, dict[int, Arrival]] = {}

    def notice(access: Access) -> _Carried | None:
        if access.is_store:
            name = access.writes[-1][0] if access.writes else ""
            if not (name and machine.is_uniform(name)):
                origin = access.value.origin if isinstance(access.value, _Carried) else None
                stored.setdefault(name or access.operand, {})[access.lane] = _arrival(origin, access.value)
            return None
        origin = next((place for place in access.reads[::-1] if not machine.is_uniform(place[0])), None)
        if access.lane == call.scope.lane:
            loaded.setdefault(access.operand, {})[access.lane] = _arrival(origin, access.value)
        if not origin or type(access.value) is not int:
            return None
        carried = _Carried(access.value)
        carried.origin = origin
        return carried

    machine.execute(tapped(call, notice))
    moves = (
        _moving(stored) or _moving(loaded) or {name: loaded[name] for name in _always_drawn(subject) & loaded.keys()}
    )
    for name, arrivals in moves.items():
        sources = list(dict.fromkeys(found.register for found in arrivals.values() if found.register))
        by_lane = [arrivals.get(lane, Arrival(None)) for lane in range(machine.lanes)]
        yield LaneMoves(
            f"Which lane of {' or '.join(sources) or 'none'} each lane's {name} comes from", sources, name, by_lane
        )


def _always_drawn(subject: Subject) -> set[str]:
    """The `options.sources` of a definition that asks for this picture, which then shows also that nothing moves."""
    assert subject.instruction.variant
    options = (found.options or {} for found in subject.machine.definitions_of(subject.instruction.variant))
    return {name for own in options if own.get("picture") == "lanes" for name in own["sources"].split()}


def _arrival(origin: Place | None, value: object) -> Arrival:
    return Arrival(origin[1], origin[0]) if origin else Arrival(None, "", "0" if value == 0 else "c")


def _moving(found: Mapping[str, dict[int, Arrival]]) -> dict[str, dict[int, Arrival]]:
    return {
        name: arrivals
        for name, arrivals in found.items()
        if any(arrival.source not in (None, lane) for lane, arrival in arrivals.items())
    }
