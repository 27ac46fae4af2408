"""NVIDIA's relocatable code in a file that has linked code too. What is there in both forms is listed once."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from .elf import Elf
from .parts import Function, IncompleteError, Module, Part, Skipped, base_machine

_TWIN = "its linked form is in the file too"


class LinkedCode:
    def __init__(self, parts: Iterable[Part], is_complete: bool) -> None:
        """`is_complete`: everything was linked, so a function with no linked form is one that the linker dropped."""
        self._is_complete = is_complete
        self._modules: dict[str, list[Module]] = defaultdict(list)
        self._names: dict[str, set[str]] = {}
        for part in parts:
            if isinstance(part, Module):
                self._modules[base_machine(part.machine)].append(part)

    def rest_of(self, part: Part, title: str = "") -> Part:
        """A part in which relocatable functions with a linked form are left out. `title` goes before its own."""
        if isinstance(part, Skipped) or not part.machine.startswith("sm_"):
            return part
        if self._is_complete and base_machine(part.machine) in self._modules:
            return Skipped("relocatable code", _TWIN)
        return Module(part.machine, title + part.title, partial(self._functions, part))

    def _functions(self, module: Module) -> list[Function]:
        functions, damage = module.whole_functions()
        if _are_relocatable(functions):
            names = self._linked_names(base_machine(module.machine))
            functions = [f._replace(left_out=_TWIN) if f.name in names else f for f in functions]
        if damage:
            raise IncompleteError(damage, functions)
        return functions

    def _linked_names(self, machine: str) -> set[str]:
        if machine not in self._names:
            modules = (module.whole_functions()[0] for module in self._modules.get(machine, ()))
            self._names[machine] = {f.name for module in modules if not _are_relocatable(module) for f in module}
        return self._names[machine]


def _are_relocatable(functions: list[Function]) -> bool:
    """Those of one cubin."""
    return any(function.image and Elf(function.image).header.e_type == "ET_REL" for function in functions[:1])
