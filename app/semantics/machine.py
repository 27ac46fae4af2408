"""What a family adds to a run: its lanes and registers, and how a word's fields become a definition's operands."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, NamedTuple

from ..codec.family import FamilyPart
from ..codec.instruction import Instruction
from ..isa.effects import effects_for
from ..isa.lazy import cached_property
from ..isa.model import Variant
from .definitions import Definition, Definitions, definitions_for
from .formats import exact_arithmetic
from .library import scope_functions
from .operands import CannotRunError, Scope
from .registers import Registers, Value


class Call(NamedTuple):
    """A definition, bound to one word."""

    definition: Definition
    scope: Scope
    names: Mapping[str, Any]  # its operands and modifiers
    lanes: Iterable[int]  # those that carry it out. Code for the whole wave runs once, as lane 0


class Machine(FamilyPart):
    module = "machine"
    uniform_files: ClassVar[tuple[str, ...]] = ()  # the register files that the lanes share
    bit_files: ClassVar[tuple[str, ...]] = ()  # those whose registers are one bit

    @property
    def lanes(self) -> int:
        return 1  # of a family that runs nothing

    def bind(self, instruction: Instruction, registers: Registers) -> Iterable[Call]:
        """Raises `CannotRunError`, also for a modifier that nothing here accounts for."""
        raise CannotRunError(f"{self.target.name} has no definitions to run")

    def definitions_of(self, variant: Variant) -> Sequence[Definition]:
        """What a page shows, in the order in which it applies."""
        found = self.definitions.find(self.target, variant.key, variant.mnemonic)
        return [found] if found else []

    def example_text(self, variant: Variant) -> str:
        """Code for a page to try, where the variant's example would show little or could not run alone."""
        texts = ((found.options or {}).get("example", "") for found in self.definitions_of(variant))
        return next(filter(None, texts), "").replace("{mnemonic}", variant.mnemonic)

    def bundles(self, code: Iterable[Instruction]) -> Iterator[Sequence[Instruction]]:
        """The instructions that run together, each reading what was there before any of them."""
        return ([instruction] for instruction in code)

    def has_ended(self, instruction: Instruction, registers: Registers) -> bool:
        """Whether this is a return or an exit that leaves no lane running. It is asked before `bind`."""
        return instruction.flow in ("return", "exit") and not instruction.effects.conditional

    def initial_values(self) -> Mapping[str, Value]:
        """Of the registers that do not start as 0."""
        return {}

    def registers_named(self, name: str) -> Sequence[str]:
        """What a user's name stands for, lowest first: one register or constant, or a run such as `vcc`."""
        single = self._by_folded_name.get(name.lower())
        whole = next((names for file, names in self.files.items() if file.lower() == name.lower()), ())
        return [single[1]] if single else whole if len(whole) == 2 else ()

    def is_uniform(self, name: str) -> bool:
        """Constants are."""
        found = self._by_folded_name.get(name.lower())
        return not found or found[0] in self.uniform_files

    def width_of(self, name: str) -> int:
        found = self._by_folded_name.get(name.lower())
        return 1 if found and found[0] in self.bit_files else 32

    @cached_property
    def definitions(self) -> Definitions:
        return definitions_for(self.target)

    @cached_property
    def files(self) -> Mapping[str, Sequence[str]]:
        return effects_for(self.target).table.files

    @cached_property
    def _by_folded_name(self) -> dict[str, tuple[str, str]]:
        return {name.lower(): (file, name) for file, names in self.files.items() for name in names}

    def execute(self, call: Call) -> None:
        definition, scope, names, lanes = call
        namespace = self.definitions.namespace(definition, {**scope_functions(scope), **names})
        with exact_arithmetic(scope.rounding).copy():
            for lane in lanes:
                scope.lane, scope.nans, namespace["lane"] = lane, [], lane
                exec(definition.compiled, namespace)
