"""Our own text, assembled again."""

from ..asm.api import encode
from ..codec.api import decode
from ..codec.instruction import Instruction, LineError
from ..codec.registry import family_of
from ..isa.target import Target


def assembled(target: Target, text: str) -> bytes | str:
    """The bytes, or the first error."""
    results = encode(target, text)
    errors = [f"line {result.line}: {result.error}" for result in results if isinstance(result, LineError)]
    return errors[0] if errors else b"".join(result.data for result in results if isinstance(result, Instruction))


def exact_changes(target: Target, data: bytes, kind: str | None = None) -> str | None:
    """What goes wrong when the exact listing of the bytes is assembled; None if it gives them back."""
    kind = family_of(target).program_kind if kind is None else kind
    result = assembled(target, "\n".join(line.exact for line in decode(target, data, kind=kind)))
    if result == data:
        return None
    return f"{data.hex()}{f' as {kind}' if kind else ''}: {result if isinstance(result, str) else 'other bytes'}"
