"""Turns a learned region into a variant: fields, tables, a template and constraints."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import reduce
from itertools import groupby
from operator import or_

from ...isa.bits import Bits, overwrite
from ...isa.types.base import Context, Source
from .columns import Column, find_columns
from .draft import Draft, DraftField
from .layout import TypeSpec
from .logic import Cube, all_points, cover, independent_parts, project, support
from .naming import name_atoms, name_choice, unique
from .region import Region
from .tokens import GUARD, HEAD, Token
from .word import BODY, CONTROL, OPCODE, REUSE, SCHEDULING, single_bits

_LISTED_ROWS = 32  # larger tables over several fields are written as patterns
_PUNCTUATION = re.compile(r"[-~!|]|\.\w+")


@dataclass
class Cell:
    """A piece of the template: `texts` by the bits of `mask`, printed only at the points of `shown`."""

    place: str
    group: int
    mask: int
    texts: dict[int, str]
    shown: dict[int, bool] = field(default_factory=dict)  # by the group's value; empty for always
    by_operands: bool = False  # the text itself depends on operand values, so no table can hold it


def describe(region: Region, scheduling: Sequence[DraftField]) -> Draft:
    return _Describer(region, scheduling).draft()


class _Describer:
    def __init__(self, region: Region, scheduling: Sequence[DraftField]) -> None:
        self._region, self._layout = region, region.layout
        self._legal = {group.mask: sorted(group.legal()) for group in region.groups}
        self._classes = {classes.bits.mask: classes for classes in region.classes}
        self._types: dict[str, TypeSpec] = {}
        self._scheduling = scheduling
        self._fields: list[DraftField] = list(scheduling)
        self._vanishing = (0, 0)  # the mask and the values of fields that print nothing at their default
        self._atom_names = name_atoms(self._layout)
        self._operand_names: dict[str, str] = {}

    def draft(self) -> Draft:
        region = self._region
        self._add_atom_fields()
        columns = find_columns(region)
        cells = self._merge_tables([self._cell(column) for column in columns])
        varying = reduce(or_, (value ^ values[0] for values in self._legal.values() for value in values))
        fixed = region.modes & BODY & ~varying
        restricted = self._restricted_bits() & ~fixed
        self._add_mode_fields(cells, restricted)
        if fixed:
            self._fields.append(DraftField("fixed", "fixed", Bits.of_mask(fixed)))
        syntax = self._template(cells)
        legal = self._constraints(cells, restricted)
        own = self._fields[len(self._scheduling) :]
        unprinted = BODY & ~sum(own_field.bits.mask for own_field in own)
        example = self._example() & ~unprinted
        ordinary = self._layout.field_mask & ~self._vanishing[0]
        default = overwrite(example & ~ordinary & ~CONTROL, *self._vanishing)
        opcode = OPCODE.extract(region.base)
        modifiers = [
            t.text[1:] for c in columns if not c.mask and (t := c.prints[0]) and t.place == HEAD and t.text[0] == "."
        ]
        return Draft(
            self._layout.mnemonic, opcode, own, self._types, syntax, legal, self._signature(columns), modifiers,
            OPCODE.mask | fixed, unprinted, default, example,
        )  # fmt: skip

    # Cells

    def _spell(self, token: Token | None) -> str:
        if token is None or token.atom < 0:
            return token.text if token else ""
        atom = self._layout.atoms[token.atom]
        if atom.constant:
            return atom.constant
        own = self._field_at(atom.bits.mask)
        self._operand_names.setdefault(token.place, "const" if own.name == "bank" else own.name)
        type_name = self._atom_type(token.atom, token.spelling)
        return f"{{{own.name}}}" if type_name == own.type else f"{{{own.name}:{type_name}}}"

    def _variables(self, mask: int) -> list[int]:
        return [variable for variable, _ in self._region.variables(mask)]

    def _cell(self, column: Column) -> Cell:
        texts = {value: self._spell(token) for value, token in column.prints.items()}
        mask = support(texts, self._variables(column.mask))
        if not mask & self._layout.field_mask:
            return Cell(column.place, column.mask, mask, project(texts, mask) or {})
        # Mostly an operand's value only decides whether the column prints at all.
        modes = self._region.modes
        table = project({value: text for value, text in texts.items() if text}, modes)
        is_atom = any(token and token.atom >= 0 for token in column.prints.values())
        if table is not None and len(set(table.values())) == 1 and (is_atom or not self._is_optional(texts)):
            text = next(iter(table.values()))
            return Cell(column.place, column.mask, 0, {0: text}, {value: bool(own) for value, own in texts.items()})
        ordinary = {v & modes: t for v, t in texts.items() if not (v ^ self._region.base) & column.mask & ~modes}
        if not is_atom and all(text in ("", ordinary[value & modes]) for value, text in texts.items()):
            mask = support(ordinary, self._variables(column.mask & modes))
            shown = {value: bool(text) for value, text in texts.items() if ordinary[value & modes]}
            return Cell(column.place, column.mask, mask, project(ordinary, mask) or {}, shown)
        return Cell(column.place, column.mask, mask, texts, by_operands=True)

    def _is_optional(self, texts: Mapping[int, str]) -> bool:
        """Whether it prints for some modifiers and not for others, while the operands are ordinary."""
        fields = reduce(or_, texts) & self._layout.field_mask
        return len({text for value, text in texts.items() if not (value ^ self._region.base) & fields}) > 1

    def _merge_tables(self, cells: list[Cell]) -> list[Cell]:
        """Joins neighbours that the same bits choose, such as .STRONG and .GPU."""
        merged = cells[:1]
        for cell in cells[1:]:
            last = merged[-1]
            is_plain = not (last.by_operands or cell.by_operands) and last.shown == cell.shown
            if is_plain and last.place == cell.place and self._share_a_field(last.mask, cell.mask):
                mask = last.mask | cell.mask
                points = {value & mask for value in self._legal[cell.group]}
                texts = {point: last.texts[point & last.mask] + cell.texts[point & cell.mask] for point in points}
                merged[-1] = Cell(cell.place, cell.group, mask, texts, cell.shown)
            else:
                merged.append(cell)
        return merged

    @staticmethod
    def _share_a_field(one: int, other: int) -> bool:
        return (
            bool(one & other)
            and (one | other in (one, other) or (one | other).bit_count() <= 5)
            and not (one ^ other) & CONTROL
        )

    # Fields and types

    def _field_at(self, mask: int) -> DraftField:
        return next(own for own in self._fields if own.bits.mask & mask)

    def _fields_in(self, mask: int) -> list[DraftField]:
        return sorted((own for own in self._fields if own.bits.mask & mask), key=lambda own: -own.bits.mask)

    def _add_type(self, name: str, spec: TypeSpec) -> str:
        name = next((known for known, same in self._types.items() if same == spec), None) or unique(name, self._types)
        self._types[name] = spec
        return name

    def _atom_type(self, index: int, spelling: int) -> str:
        atom = self._layout.atoms[index]
        spec = atom.specs[spelling]
        if atom.kind == "F":
            return self._add_type(spec["layout"], spec)
        if atom.kind != "I":
            return self._add_type(atom.kind, spec)
        if spec.get("relative"):
            return self._add_type("target", spec)
        if atom.bits.width == 32 and self._atom_names[atom.bits.mask].startswith("imm"):
            return self._add_type("int" if spec.get("signed") else "uint", {**spec, "wraps": True})
        scale = f"_x{spec['scale']}" if "scale" in spec else ""
        return self._add_type(("signed" if spec.get("signed") else "unsigned") + scale, spec)

    def _add_atom_fields(self) -> None:
        for index, atom in enumerate(self._layout.atoms):
            if atom.bits.width and all(own.bits != atom.bits for own in self._fields):
                role = "guard" if index == 0 and self._layout.gaps[0].startswith("@") else "operand"
                self._fields.append(
                    DraftField(self._atom_names[atom.bits.mask], role, atom.bits, self._atom_type(index, 0))
                )

    def _restricted_bits(self) -> int:
        """The unknowns whose value can make a word illegal."""
        return sum(
            support({value: reading is not None for value, reading in group.table.items()}, self._variables(group.mask))
            for group in self._region.groups
        )

    def _add_mode_fields(self, cells: list[Cell], restricted: int) -> None:
        """Bits that the same cells read make one field, named after the simplest of those cells."""
        free = self._region.modes & ~SCHEDULING
        reads = [cell.mask | (support(cell.shown, self._variables(cell.group)) if cell.shown else 0) for cell in cells]
        masks: dict[tuple[tuple[int, ...], int], int] = defaultdict(int)
        for bit in single_bits(free & (reduce(or_, reads) | restricted | REUSE.mask)):
            readers = tuple(index for index, mask in enumerate(reads) if mask & bit)
            group = next(mask for mask in self._legal if mask & bit)
            if bit & REUSE.mask:
                # A reuse bit belongs to the operand that prints it, whatever else it has a say in.
                readers, group = tuple(index for index in readers if ".reuse" in cells[index].texts.values()), 0
            masks[readers, group] |= bit
        for (readers, _), mask in sorted(masks.items()):
            taken = [own.name for own in self._fields]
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
            self._fields.append(DraftField(name, role, Bits.of_mask(mask)))

    def _table(self, fields: Sequence[DraftField], texts: Mapping[int, str]) -> TypeSpec:
        bits = Bits.join(own.bits for own in fields)
        by_value = dict(sorted((bits.extract(point), text) for point, text in texts.items()))
        if len(fields) == 1 and list(by_value) == list(range(len(by_value))):
            return {"values": list(by_value.values())}
        if len(fields) == 1 or (len(by_value) <= _LISTED_ROWS and not bits.mask & CONTROL):
            return {"rows": {f"{value:0{bits.width}b}": text for value, text in by_value.items()}}
        rows = {
            pattern: text
            for text in dict.fromkeys(by_value.values())
            for pattern in self._patterns(bits, {point for point, own in texts.items() if own == text})
        }
        return {"rows": dict(sorted(rows.items()))}

    def _patterns(self, bits: Bits, points: set[int]) -> list[str]:
        domains = dict(self._region.variables(bits.mask))
        patterns = []
        for cube in cover(points, all_points(domains.values()) - points, domains):
            options = [self._bit_patterns(variable, values) for variable, values in cube.items()]
            for care, value in reduce(lambda a, b: [(c | d, v | w) for c, v in a for d, w in b], options, [(0, 0)]):
                patterns.append("".join(str(value >> bit & 1) if care >> bit & 1 else "x" for bit in bits.positions))
        return sorted(patterns)

    def _bit_patterns(self, variable: int, values: frozenset[int]) -> list[tuple[int, int]]:
        """(care, value) pairs that match just those values of a variable."""
        if variable not in self._classes:
            return [(variable, value) for value in values]
        bits = self._classes[variable].bits
        listed, negated = self._members(variable, values)
        if not negated:
            return [(variable, bits.deposit(value)) for value in listed]
        prefixes = {(shift, value >> shift) for value in listed for shift in range(bits.width)}
        others = sorted({(shift, prefix ^ 1) for shift, prefix in prefixes} - prefixes)
        return [(bits.deposit(-1 << shift), bits.deposit(prefix << shift)) for shift, prefix in others]

    def _members(self, variable: int, leaders: frozenset[int]) -> tuple[list[int], bool]:
        """The values in those classes; or, negated, the values not in them."""
        classes = self._classes[variable]
        negated = classes.bits.deposit(classes.ordinary) in leaders
        listed = [
            value for value, leader in classes.leader.items() if (classes.bits.deposit(leader) in leaders) != negated
        ]
        return sorted(listed), negated

    # The template

    def _template(self, cells: list[Cell]) -> str:
        pieces: list[str] = []
        index = 0
        while index < len(cells):
            cell, end = cells[index], index + 1
            if cell.by_operands:
                pieces.append(self._alternatives(cell))
            elif cell.shown:
                end, shown = self._run_under_one_condition(cells, index)
                pieces.append(self._optional(cells[index:end], shown))
            else:
                pieces.append(self._lookup(cell))
            index = end
        return "".join(pieces).replace(self._layout.mnemonic, "{mnemonic}", 1).rstrip()

    def _run_under_one_condition(self, cells: list[Cell], start: int) -> tuple[int, dict[int, bool]]:
        end, shown = start + 1, dict(cells[start].shown)
        for index, cell in enumerate(cells[end:], end):
            if cell.group != cells[start].group or cell.by_operands or not (cell.mask or cell.shown):
                break
            needs = cell.shown or {value: True for value in self._legal[cell.group] if cell.texts[value & cell.mask]}
            if any(shown.get(value, wanted) != wanted for value, wanted in needs.items()):
                break
            shown.update(needs)
            end = index + 1 if cell.shown else end
        return end, shown

    def _lookup(self, cell: Cell) -> str:
        if not cell.mask:
            return cell.texts[0]
        fields = self._fields_in(cell.mask)
        whole = sum(own.bits.mask for own in fields)
        spec = self._table(fields, {value & whole: cell.texts[value & cell.mask] for value in self._legal[cell.group]})
        fields_by_purpose = sorted(fields, key=lambda own: own in self._scheduling)
        type_name = self._add_type(
            re.sub(r"^(U?[RP][a-z]\d?|const|imm\d?)_|\d+$", "", fields_by_purpose[0].name) or "table", spec
        )
        if len(fields) == 1 and fields[0].type in ("", type_name):
            fields[0].type = type_name
            return f"{{{fields[0].name}}}"
        return f"{{{','.join(own.name for own in fields)}:{type_name}}}"

    def _optional(self, cells: list[Cell], shown: dict[int, bool]) -> str:
        body = "".join(map(self._lookup, cells))
        printed = [own for own in self._fields if re.search(rf"[{{,]{own.name}[}},:]", body)]
        mask = sum(own.bits.mask for own in printed)
        hidden = {value & mask for value, is_shown in shown.items() if not is_shown}
        if (
            len(hidden) == 1
            and project(shown, mask) is not None
            and not mask & CONTROL
            and self._is_one_value(*hidden, mask)
        ):
            known, values = self._vanishing
            if not (values ^ min(hidden)) & known & mask:
                self._vanishing = known | mask, values | min(hidden)
                return f"<{body}>"
        return f"<{self._condition(shown, cells[0].group)}?{body}>"

    def _is_one_value(self, point: int, mask: int) -> bool:
        inside = [classes for variable, classes in self._classes.items() if variable & mask]
        return all(len(classes.members(classes.bits.extract(point))) == 1 for classes in inside)

    def _alternatives(self, cell: Cell) -> str:
        branches, left = [], dict(cell.texts)
        for text in sorted(set(left.values()) - {""}):
            condition = self._condition({value: own == text for value, own in left.items()}, cell.group)
            branches.append(f"{condition}?{text}" if condition else text)
            left = {value: own for value, own in left.items() if own != text}
        return f"<{';'.join(branches)}>"

    def _condition(self, holds: Mapping[int, bool], group: int) -> str:
        fields = self._fields_in(support(holds, self._variables(group)))
        table = project(holds, sum(own.bits.mask for own in fields)) or {}
        domains = {
            own.bits.mask: sorted(all_points(values for _, values in self._region.variables(own.bits.mask)))
            for own in fields
        }
        cubes = cover({p for p in table if table[p]}, {p for p in table if not table[p]}, domains)
        return "|".join(self._terms(cube) for cube in cubes)

    def _terms(self, cube: Cube) -> str:
        terms = []
        for variable, values in cube.items():
            own = self._field_at(variable)
            if variable in self._classes:
                listed, negated = self._members(variable, values)
            else:
                listed, negated = sorted(map(own.bits.extract, values)), False
            terms.append(f"{own.name}{'!' * negated}={','.join(str(v) if v < 256 else hex(v) for v in listed)}")
        return "&".join(terms)

    # Constraints, the signature and an example

    def _constraints(self, cells: list[Cell], restricted: int) -> list[str]:
        """One for each set of fields whose illegal values no printed table already leaves undefined."""
        tables = [cell for cell in cells if cell.mask and not cell.shown and not cell.by_operands]
        constraints = []
        for group, values in self._legal.items():
            masks = [own.bits.mask for own in self._fields_in(group & restricted)]
            # Barrier bits are unknowns of their own, so their field spans several groups.
            if not masks or masks[0] & ~group:
                continue
            for part in independent_parts({value & sum(masks) for value in values}, masks):
                points = {value & part for value in values}
                everything = all_points(domain for _, domain in self._region.variables(part))
                inside = [cell for cell in tables if not cell.mask & ~part]
                if points != {p for p in everything if all(p & cell.mask in cell.texts for cell in inside)}:
                    constraints.append(self._allow(self._fields_in(part), points))
        for own in self._scheduling:
            groups = [values for group, values in self._legal.items() if group & own.bits.mask]
            if len(groups) > 1 and own.bits.mask & restricted:
                constraints.append(self._allow([own], {point & own.bits.mask for point in all_points(groups)}))
        return constraints

    def _allow(self, fields: Sequence[DraftField], points: set[int]) -> str:
        bits = Bits.join(own.bits for own in fields)
        name = "schedule" if bits.mask & CONTROL else "legal"
        type_name = self._add_type(name, {"allow": " ".join(self._patterns(bits, points))})
        return f"{','.join(own.name for own in fields)}:{type_name}"

    def _signature(self, columns: list[Column]) -> list[str]:
        base = self._region.readings[self._region.base]
        assert base
        operands = []
        for place, grouped in groupby(columns, key=lambda column: column.place):
            if place in (GUARD, HEAD):
                continue
            own = list(grouped)
            if place.startswith("word"):
                words = [
                    token.text for column in own for token in column.prints.values() if token and token.text != ", "
                ]
                text = _word_kind(words)
            else:
                shown = (t.text or self._layout.atoms[t.atom].brief for t in base.tokens if t.place == place)
                text = "".join(piece for piece in shown if piece != ", " and not _PUNCTUATION.fullmatch(piece))
            operands.append(text + "?" * all(None in column.prints.values() for column in own if _is_core(column)))
        return operands

    def _example(self) -> int:
        """The plainest spelling, with small registers that differ."""
        region, word = self._region, self._region.base
        for group in region.groups:
            readings = {v: r for v, r in group.legal().items() if not (v ^ region.base) & group.mask & ~region.modes}
            if not group.mask & CONTROL:
                word = overwrite(word, group.mask, min(readings, key=lambda v: (len(readings[v].tokens), v)))
        count: Counter[str] = Counter()
        for atom in self._layout.atoms:
            if atom.bits.width:
                count[atom.kind] += 1
                value = {"R": 4 * count["R"], "UR": 4 * count["UR"], "I": min(0x10, 1 << atom.bits.width >> 2)}.get(
                    atom.kind, count[atom.kind] - 1
                )
                if atom.kind == "F":
                    value = next(iter(atom.types[0].parse(_ONE, 0))).value
                if self._field_at(atom.bits.mask).role == "guard":
                    value, count[atom.kind] = -1, 0
                if region.contains(changed := atom.bits.replace(word, value)):
                    word = changed
        return word


def _is_core(column: Column) -> bool:
    """Whether it prints the operand itself, and not a sign, a comma or a suffix."""
    return any(
        token and (token.atom >= 0 or token.text[0].isalnum() or token.text[0] in "[{")
        for token in column.prints.values()
    )


def _word_kind(spellings: list[str]) -> str:
    """`SR` for SR_TID.X and its like: the commonest first run of letters."""
    stems = Counter(next(iter(re.findall(r"[A-Za-z]+", text)), "SET") for text in set(spellings))
    stem = min(stems, key=lambda name: (-stems[name], len(name), name))
    return stem if stems[stem] > 1 or len(stems) == 1 else "E"


_ONE = Source("1", Context())
