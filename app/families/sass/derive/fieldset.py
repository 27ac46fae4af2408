"""The fields and types of one variant, named as they are found."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from operator import or_

from ....isa.bits import Bits
from .cells import Cell
from .draft import DraftField
from .layout import TypeSpec
from .naming import name_atoms, name_choice, unique
from .region import Region
from .tokens import GUARD, HEAD, Token
from .word import REUSE, SCHEDULING, single_bits


class FieldSet:
    """Starts with the scheduling fields and the layout's operands."""

    def __init__(self, region: Region, scheduling: Sequence[DraftField]) -> None:
        self._region, self._layout = region, region.layout
        self.scheduling = scheduling
        self.all = list(scheduling)
        self.types: dict[str, TypeSpec] = {}
        self._atom_names = name_atoms(self._layout)
        self._operand_names: dict[str, str] = {}
        for index, atom in enumerate(self._layout.atoms):
            if atom.bits.width and all(own.bits != atom.bits for own in self.all):
                role = "guard" if self._layout.is_guard(index) else "operand"
                name = self._atom_names[atom.bits.mask]
                self.all.append(DraftField(name, role, atom.bits, self._atom_type(index, 0)))

    def at(self, mask: int) -> DraftField:
        return next(own for own in self.all if own.bits.mask & mask)

    def within(self, mask: int) -> list[DraftField]:
        return sorted((own for own in self.all if own.bits.mask & mask), key=lambda own: -own.bits.mask)

    def add_type(self, name: str, spec: TypeSpec) -> str:
        name = next((known for known, same in self.types.items() if same == spec), None) or unique(name, self.types)
        self.types[name] = spec
        return name

    def spell(self, token: Token | None) -> str:
        """The token in template notation."""
        if token is None or token.atom < 0:
            return token.text if token else ""
        atom = self._layout.atoms[token.atom]
        if atom.constant:
            return atom.constant
        own = self.at(atom.bits.mask)
        self._operand_names.setdefault(token.place, "const" if own.name == "bank" else own.name)
        type_name = self._atom_type(token.atom, token.spelling)
        return f"{{{own.name}}}" if type_name == own.type else f"{{{own.name}:{type_name}}}"

    def add_mode_fields(self, cells: list[Cell], restricted: int) -> None:
        """Bits that the same cells read make one field, named after the simplest of those cells."""
        free = self._region.modes & ~SCHEDULING
        reads = [cell.mask | (self._region.support(cell.shown, cell.group) if cell.shown else 0) for cell in cells]
        masks: dict[tuple[tuple[int, ...], int], int] = defaultdict(int)
        for bit in single_bits(free & (reduce(or_, reads) | restricted | REUSE.mask)):
            readers = tuple(index for index, mask in enumerate(reads) if mask & bit)
            group = next(group.mask for group in self._region.groups if group.mask & bit)
            if bit & REUSE.mask:
                # A reuse bit belongs to the operand that prints it, whatever else it has a say in.
                readers, group = tuple(index for index in readers if ".reuse" in cells[index].texts.values()), 0
            masks[readers, group] |= bit
        for (readers, _), mask in sorted(masks.items()):
            taken = [own.name for own in self.all]
            role = "control" if mask & REUSE.mask else "modifier"
            if readers:
                cell = min((cells[i] for i in readers), key=lambda c: (not c.mask & mask, c.mask.bit_count()))
                name = name_choice(
                    self._layout.mnemonic, cell.texts.values(), self._operand_names.get(cell.place, ""), taken
                )
                if role != "control" and cell.place != HEAD:
                    role = "guard" if cell.place == GUARD else "operand"
            else:
                name = unique("reuse" if role == "control" else "form", taken)
            self.all.append(DraftField(name, role, Bits.of_mask(mask)))

    def _atom_type(self, index: int, spelling: int) -> str:
        atom = self._layout.atoms[index]
        spec = atom.specs[spelling]
        if atom.kind == "F":
            return self.add_type(spec["layout"], spec)
        if atom.kind != "I":
            return self.add_type(atom.kind, spec)
        if spec.get("relative"):
            return self.add_type("target", spec)
        if atom.bits.width == 32 and self._atom_names[atom.bits.mask].startswith("imm"):
            return self.add_type("int" if spec.get("signed") else "uint", {**spec, "wraps": True})
        scale = f"_x{spec['scale']}" if "scale" in spec else ""
        return self.add_type(("signed" if spec.get("signed") else "unsigned") + scale, spec)
