"""The functions of a file that the user asked for, and an account of everything else in it."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from ..codec.addresses import ADDRESS_SPACE
from ..codec.api import check_request
from ..codec.registry import family_of
from ..isa.errors import UserError
from ..isa.lazy import cached_property
from ..isa.target import Target
from ..isa.waves import mode_of_wave
from .file_type import Content, FileType, identify
from .machines import known_targets, target_for
from .names import demangled
from .parts import Function, Module, Part, Skipped, enumerated
from .walk import scan
from .window import Window

if TYPE_CHECKING:
    from .metadata.model import Metadata

_MOST_DAMAGE_REPORTS = 20


class Source(NamedTuple):
    """Which module of a file some code comes from, and how to get back to it."""

    machine: str
    title: str
    origin: int
    """Where a scan must start to reach it."""
    ordinal: int
    """How many modules come before it from there."""

    def __str__(self) -> str:
        return f"{self.machine} ({self.title})"


@dataclass(eq=False, repr=False)
class Code:
    """A function of a container, or a whole file of raw code. It is read only when it is listed."""

    target: Target
    address: int
    window: Window
    function: str | None = None
    labels: dict[int, str] = field(default_factory=dict)
    source: Source | None = None
    kind: str = ""
    image: Window | None = None
    """The ELF file that holds the function."""
    read_metadata: "Callable[[], Metadata] | None" = None
    is_mode_assumed: bool = False
    """Its target has modes, such as wave sizes, and nothing said which."""

    @cached_property
    def metadata(self) -> "Metadata":
        """What its file records about it. Each part is read when it is first used."""
        from .metadata.model import Metadata

        return self.read_metadata() if self.read_metadata else Metadata()

    def file_offset(self, address: int) -> int | None:
        start = self.window.file_offset
        return None if start is None else start + address - self.address


class Binary:
    """Walks a file once. `skipped` and `damage` are complete when the walk is.

    `machine` is the target as the user spelled it: where the file has code for exactly that GPU (`sm_90a`), only that
    is chosen. With `raw`, the file is read as code whatever it seems to be. `folder` lets a thin archive's members be
    read from there; without it, no other file is ever opened. `mode` overrides the wave size that the file records.
    """

    def __init__(
        self,
        stream: BinaryIO,
        target: Target | None = None,
        address: int = 0,
        kind: str = "",
        *,
        machine: str | None = None,
        raw: bool = False,
        folder: Path | None = None,
        most_unpacked: int | None = None,
        mode: str = "",
    ) -> None:
        self._stream, self._target, self._address, self._kind = stream, target, address, kind
        self._mode = mode or (target.mode if target and target is not target.usual else "")
        self._machine = re.sub(r"^sm(?=\d+[af]$)", "sm_", machine.strip().lower().partition(":")[0]) if machine else ""
        self._folder, self._most_unpacked = folder, most_unpacked
        self._type = FileType(Content.UNKNOWN) if raw else identify(stream)
        self.is_container = self._type.content is Content.CONTAINER
        self.skipped: Counter[tuple[str, str]] = Counter()
        self.damage: list[str] = []
        self._machines: dict[str, None] = {}
        self._has_functions = False

    def select(self, name: str | None = None) -> Iterator[Code]:
        """The functions of exactly this name if there are any, or else those whose name contains it."""
        if not self.is_container:
            if name:
                raise UserError("raw code has no functions to choose from")
            yield self._raw_code()
            return
        exact = (
            name is not None
            and name != ""
            and any(self._afresh()._functions(lambda symbol: _is_named(symbol, name, exact=True)))
        )
        found = False
        for code in self._functions(lambda symbol: not name or _is_named(symbol, name, exact)):
            found = True
            yield code
        if not found:
            raise UserError(self._why_empty(name))

    def skipped_lines(self) -> list[str]:
        by_reason: dict[str, list[str]] = {}
        for (what, why), count in self.skipped.items():
            by_reason.setdefault(why, []).append(f"{what} ({count} parts)" if count > 1 else what)
        return [f"skipped {enumerated(parts)}: {why}" for why, parts in by_reason.items()]

    def _raw_code(self) -> Code:
        window = Window.of_file(self._stream)
        if not window.size:
            raise UserError("the file is empty")
        if self._type.content is Content.FOREIGN:
            raise UserError(self._type.refusal)
        if self._type.content is Content.TEXT:
            raise UserError(
                "the file looks like text; a listing or hex goes to `isaview decode < FILE`. "
                "If it is raw code after all, list it with `isaview disasm --raw --arch A FILE`"
            )
        if self._target is None:
            raise UserError(
                "this is no cubin, fatbin, code object, bundle, host binary or .gsh file; "
                f"for raw code, choose its target (--arch): {known_targets()}"
            )
        target = self._target.in_mode(self._mode) if self._mode else self._target
        is_assumed = bool(target.modes) and not self._mode
        return self._checked(Code(target, self._address, window, kind=self._kind, is_mode_assumed=is_assumed))

    def _afresh(self) -> "Binary":
        return Binary(
            self._stream, self._target, machine=self._machine, folder=self._folder, most_unpacked=self._most_unpacked
        )

    def _scan(self) -> Iterator[tuple[int, Part]]:
        return scan(self._stream, 0, self._folder, self._most_unpacked)

    @cached_property
    def _holds_machine(self) -> bool:
        if not self._machine.startswith(("sm_", "gfx")):
            return False
        parts = self._scan()
        return any(isinstance(part, Module) and part.machine == self._machine for _, part in parts)

    def _modules(self) -> Iterator[tuple[Module, Target, Source]]:
        counts: Counter[int] = Counter()
        for origin, part in self._scan():
            if isinstance(part, Skipped):
                self._skip(part)
                continue
            source = Source(part.machine, part.title, origin, counts[origin])
            counts[origin] += 1
            self._machines[part.machine] = None
            target = target_for(part.machine)
            if target is None:
                self.skipped[part.machine, "not a supported target"] += 1
            elif (self._target and self._target.usual is not target) or (
                part.machine != self._machine and self._holds_machine
            ):
                self.skipped[part.machine, "not chosen"] += 1
            else:
                yield part, target, source

    def _functions(self, is_wanted: Callable[[str], bool]) -> Iterator[Code]:
        """A function goes by the first of its names that is wanted."""
        for module, target, source in self._modules():
            functions, damage = module.whole_functions()
            mode = self._mode or (mode_of_wave(module.wave_size()) if target.modes else "")
            if damage:
                self._skip(Skipped.damage(f"{module.machine} {module.title}: {damage}"))
            for function in functions:
                self._has_functions |= not function.left_out
                names = [name for name in (function.name, *function.aliases) if is_wanted(name)]
                if names and not function.left_out:
                    name = names.pop(0)
                    named = function if name == function.name else function._replace(name=name)
                    yield self._checked(_code(target, named, source, self._address, self._kind, mode))
                for name in names:
                    self.skipped[name, function.left_out or "another name for a function that is listed"] += 1

    def _checked(self, code: Code) -> Code:
        check_request(code.target, code.address, code.kind)
        if code.address + code.window.size > ADDRESS_SPACE:
            raise UserError(f"code at {code.address:#x} would run past the end of the address space")
        return code

    def _skip(self, part: Skipped) -> None:
        if not part.damaged:
            self.skipped[part.what, part.why] += 1
        elif len(self.damage) < _MOST_DAMAGE_REPORTS:
            self.damage.append(part.why)
        elif len(self.damage) == _MOST_DAMAGE_REPORTS:
            self.damage.append("more parts are damaged")

    def _why_empty(self, name: str | None) -> str:
        if name and self._has_functions:
            return "; ".join([f"no function's name contains {name!r}", *self.skipped_lines(), *self.damage[:1]])
        if self.damage:
            return "; ".join(self.damage[:2])
        held = ", ".join(self._machines)
        if self._target and held and self._target.usual not in map(target_for, self._machines):
            return f"the file has no code for {self._target.id}; it holds {held}"
        if held and not any(map(target_for, self._machines)):
            return f"the file holds code for {held}, which is not supported; the targets are {known_targets()}"
        return "; ".join(["the file holds no GPU machine code", *self.skipped_lines()])


def reopen(stream: BinaryIO, source: Source, index: int) -> Code:
    """The function at `index` of a module that an earlier walk found."""
    parts = (part for origin, part in scan(stream, source.origin) if origin == source.origin)
    module = next(islice((part for part in parts if isinstance(part, Module)), source.ordinal, None))
    target = target_for(module.machine)
    assert target, "the earlier walk lists only supported modules"
    return _code(target, [function for function in module.whole_functions()[0] if not function.left_out][index], source)


def matches(symbol: str, wanted: str) -> bool:
    return wanted.lower() in symbol.lower() or wanted.lower() in demangled(symbol).lower()


def _is_named(symbol: str, name: str, exact: bool) -> bool:
    return name in (symbol, demangled(symbol)) if exact else matches(symbol, name)


def _code(target: Target, function: Function, source: Source, shift: int = 0, kind: str = "", mode: str = "") -> Code:
    labels = {address + shift: name for address, name in function.labels.items()}
    kind = kind or family_of(target).program_kind
    address, window = function.address + shift, function.window
    read_metadata = function.reader and partial(function.reader, window, address)
    code = Code(target, address, window, function.name, labels, source, kind, function.image, read_metadata)
    if target.modes:
        mode = mode or mode_of_wave(code.metadata.wave_size)
        code.target, code.is_mode_assumed = target.in_mode(mode), not mode
    return code
