"""A cubin, fatbin, code object or shader file that was pasted as an array or a hex dump."""

from io import BytesIO
from typing import TYPE_CHECKING

from ..isa.errors import UserError
from ..isa.target import find_target
from .reader import Message, Paste, Stretch, Word

if TYPE_CHECKING:
    from ..objects.binary import Code

_SMALLEST_FILE = 64  # a few words that start like a file are still words
_SNIFFED_BYTES = 16 << 10
_UNPACKED_PER_CODE_BYTE = 16
_FILE_ORDERS = ("numbers", "bytes", "words32")


def open_containers(
    paste: Paste, arch: str | None, address: int, kind: str, max_code: int, mode: str
) -> "tuple[Paste, list[Code]] | None":
    """The code in a paste's containers, as a paste and as `disasm` finds it. None if it holds no container."""
    orders = [_order_of_file(stretch) for stretch in paste.stretches]
    if not any(orders):
        return None
    from ..objects.binary import Binary

    target = find_target(arch) if arch else None
    stretches, functions, messages = [], [], list(paste.messages)
    size, most_unpacked = 0, _UNPACKED_PER_CODE_BYTE * max_code // sum(map(bool, orders))
    for stretch, order in zip(paste.stretches, orders, strict=True):
        line = stretch.words[0].line
        if not order:
            messages.append(Message("these numbers lie outside the pasted file, and were not taken as code", line))
            continue
        if not all(word.readable for word in stretch.words):
            raise UserError(str(next(message for message in paste.messages if message.is_error)))
        binary = Binary(
            BytesIO(stretch.data(order)), target, address, kind, machine=arch, most_unpacked=most_unpacked, mode=mode
        )
        try:
            for code in binary.select():
                if (size := size + code.window.size) > max_code:
                    raise UserError(f"it holds more than {max_code >> 10:,} KiB of code: open the binary instead")
                if code.window.size:
                    functions.append(code)
                    told = "" if code.is_mode_assumed else code.target.mode
                    whole = Word(code.window.read(), line)
                    stretches.append(Stretch(code.target.id, code.function, code.address, [whole], stretch.side, told))
        except UserError as error:
            messages.append(Message(f"the numbers are a binary file; {error}", line, is_error=True))
            continue
        messages += map(Message, binary.skipped_lines())
        messages += (Message(reason, is_error=True) for reason in binary.damage)
    if not stretches:
        raise UserError(
            next((str(message) for message in messages if message.is_error), "the pasted file holds no code")
        )
    return Paste(stretches, 1, "file", "bytes", [], messages, is_own=True), functions


def holds_container(paste: Paste) -> bool:
    return any(map(_order_of_file, paste.stretches))


def _order_of_file(stretch: Stretch) -> str | None:
    """The order in which the numbers spell a container."""
    if stretch.words[0].assembly or stretch.size < _SMALLEST_FILE:
        return None
    from ..objects.magic import is_container

    start = stretch.head(_SNIFFED_BYTES)
    return next((order for order in _FILE_ORDERS if is_container(BytesIO(start.data(order)))), None)
