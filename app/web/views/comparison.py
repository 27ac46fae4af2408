"""Two words side by side."""

from ...codec.edit import Draft
from ...isa.errors import UserError
from ...isa.target import find_target
from .code import assembled, draft_named, guess_target, lone_draft
from .intent import intent_of


def read_pair(form: dict[str, str]) -> list[Draft | UserError | None]:
    """Each of `a` and `b` is hex or assembly. With no target given, the first decides it for both."""
    settings = {name: form.get(name, "") for name in ("arch", "address", "kind")}
    sides: list[Draft | UserError | None] = []
    for name in "ab":
        try:
            sides.append(draft := _read_side(form[name], settings) if form.get(name, "").strip() else None)
            settings |= {"arch": draft.target.id, "kind": draft.kind} if draft else {}
        except UserError as error:
            sides.append(UserError(str(error)))  # its traceback would keep all that was decoded
    return sides


def _read_side(text: str, settings: dict[str, str]) -> Draft:
    is_one_name = len(text.split()) == 1 and not any(map(str.isdigit, text)) and len(text.strip()) != 8
    target = find_target(settings["arch"]) if settings["arch"] else guess_target(text)
    if not target or not (is_one_name or intent_of(text).page != "decode"):
        return draft_named({**settings, "hex": text})
    result = assembled(target, text, settings["address"], settings["kind"])
    if result.errors:
        raise UserError(f"column {result.errors[0][0].column}: {result.errors[0][0].error}")
    if draft := lone_draft(result.instructions):
        return draft
    raise UserError(f"expected one instruction, but this is {len(result.instructions)}")
