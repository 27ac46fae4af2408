"""Code to run, within the limits of one request, and what the panel that tries it shows.

The semantics are imported only by a request that runs something.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ...catalog.describe import commonest_first
from ...catalog.store import Catalog
from ...codec.instruction import Instruction, LineError
from ...isa.errors import UserError
from ...isa.target import find_target
from ...isa.waves import chosen_mode
from ...paste.blocks import Block
from .. import links
from ..turns import Weight, checkpoint
from . import lookup
from .code import assemble, read_code, settled
from .word import note_of

if TYPE_CHECKING:
    from ...semantics.trial import Result, Trial

MOST_RUN = 2000  # instructions
MOST_STEPPED = 200
VALUE_PREFIX = "set."
_MATRIX_COST = 100  # in plain instructions
_CELLS_IN_A_LINE = 4  # of a step that is not the chosen one: the last only tells that there are more
_WORD_PARAMETERS = ("arch", "wave", "hex", "address", "kind")


class Line(NamedTuple):
    """A step of a listing."""

    instructions: Sequence[Instruction]
    results: "list[Result]"


@dataclass
class Panel:
    query: dict[str, str]  # what names the code
    text: str | None = None  # the code, if the panel has a box for it
    problem: str = ""
    code: Sequence[Instruction] = ()


def code_to_run(asked: Mapping[str, Any], most: int) -> list[Instruction]:
    """From `text`, or else from `hex`."""
    arch, settings = asked.get("arch") or "", (asked.get("address"), asked.get("kind") or "")
    if asked.get("text"):
        results = assemble(arch, asked["text"], *settings, asked.get("wave"))
        if error := next((found for found in results if isinstance(found, LineError)), None):
            raise UserError(f"line {error.line}, column {error.column}: {error.error}")
        code = [found for found in results if isinstance(found, Instruction)]
    else:
        hexadecimal = asked.get("hex") or ""
        code = (
            settled(read_code(hexadecimal, arch, *settings, wave=asked.get("wave"))).instructions if hexadecimal else []
        )
    if not code:
        raise UserError("there is nothing to run: expected an instruction on each line")
    if len(code) > most:
        raise UserError(f"this is {len(code):,} instructions, and {most:,} can run here: use the command isaview run")
    if len({found.target for found in code}) > 1:
        raise UserError("this code is for several targets, and a run has one")
    return code


def weight_of_run(code: Sequence[Instruction], values: int = 0) -> Weight:
    """Working out a value for each lane costs about as much as an instruction."""
    costs = (_MATRIX_COST if note and note.category == "matrix" else 1 for note in map(note_of, code))
    return Weight.of(values + sum(costs), 16, 400)


def stepping_link(blocks: Sequence[Block]) -> str:
    """Where a listing runs, if it is one short run of code."""
    if len(blocks) != 1 or len((block := blocks[0]).instructions) > MOST_STEPPED:
        return ""
    if any(found.unknown_bits for found in block.instructions):
        return ""
    link = links.code(block.target, block.data, block.address, "/run", block.kind)
    return link if len(link) <= links.LONGEST else ""


def open_panel(catalog: Catalog, form: Mapping[str, str]) -> Panel:
    """Code in `hex` is fixed. Without that the panel has a box, which starts with an example of `mnemonic`."""
    if form.get("hex"):
        query = {name: form[name] for name in _WORD_PARAMETERS if form.get(name)}
        return Panel(query, code=code_to_run(query, MOST_STEPPED))
    target = find_target(arch := form.get("arch", ""), chosen_mode(form.get("wave"), arch))
    query = {name: form[name] for name in (*_WORD_PARAMETERS, "mnemonic") if form.get(name)}
    if "text" not in form and (name := form.get("mnemonic")):
        from ...semantics.examples import example_code

        variants = commonest_first(target.variants_of(lookup.mnemonic_named(catalog, target, name)))
        code = example_code(target, variants)
        return Panel(query, "\n".join(found.text for found in code if found.variant), code=code)
    panel = Panel(query, form.get("text", ""))
    try:
        panel.code = code_to_run({**query, "text": panel.text}, MOST_STEPPED)
    except UserError as error:
        panel.problem = str(error)
    return panel


def tried(panel: Panel, form: Mapping[str, str]) -> dict[str, Any]:
    """The context of `run/panel.html`."""
    from ...semantics.trial import Trial

    page: dict[str, Any] = {
        "panel": panel,
        "trial": None,
        "lines": [],
        "step": None,
        "remarks": {},
        "pictures": [],
        "bound": [],
    }
    typed = {name.removeprefix(VALUE_PREFIX): text for name, text in form.items() if name.startswith(VALUE_PREFIX)}
    try:
        page["trial"] = Trial(panel.code, typed, checkpoint) if panel.code else None
    except UserError as error:  # such as a program that lacks a clause
        panel.problem = str(error)
    if trial := page["trial"]:
        typed = {box.name: box.text for box in trial.boxes}
        page["edit_link"] = (
            links.with_query("/encode", **links.target_query(panel.code[0].target), text=panel.text)
            if panel.text
            else links.with_query("/decode", **panel.query)
        )
        page |= _steps(trial, form.get("step", "")) if trial.run else {}
        for note in trial.run.notes if trial.run else ():
            page["remarks"].setdefault((note.kind, note.message), []).append(note)
    values = {VALUE_PREFIX + name: text for name, text in typed.items()}
    code = {**panel.query, "mnemonic": None, "text": panel.text}
    page["link"] = links.with_query("/run", **code, **values, step=form.get("step"))
    return page


def _steps(trial: "Trial", asked: str) -> dict[str, Any]:
    """Steps count from 1. Anything else stands for the last."""
    from ...semantics.explained import explained
    from ...semantics.pictures.drawing import pictures_of

    assert trial.run
    if not (steps := trial.run.steps):  # an instruction that needs memory may still have a picture
        return {"pictures": pictures_of(trial.machine, trial.first, trial.values_before(0))}
    step = {str(number + 1): number for number in range(len(steps))}.get(asked, len(steps) - 1)
    lines = [
        Line(own.instructions, trial.results(number, None if number == step else _CELLS_IN_A_LINE))
        for number, own in enumerate(steps)
    ]
    machine, values, instructions = trial.machine, trial.values_before(step), lines[step].instructions
    bound: dict[str, tuple[dict[str, Any], list[dict[str, str]]]] = {}
    for definition, names, _ in trial.survey.rehearsals_of(instructions):
        bound.setdefault(definition.code, (explained(machine.definitions, definition), []))[1].append(names)
    return {
        "lines": lines,
        "step": step,
        "earlier": trial.results_before(step),
        "bound": list(bound.values()),
        "pictures": [picture for found in instructions for picture in pictures_of(machine, found, values)],
    }
