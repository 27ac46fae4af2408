"""What a request's text will cost, told before the work is done. A short text may stand for much code."""

import re
from collections.abc import Mapping

from fastapi.concurrency import run_in_threadpool

from ..isa.errors import UserError
from ..paste.embedded import holds_container
from ..paste.links import is_packed, unpack
from ..paste.reader import extract
from ..paste.reader.clean import clean_lines
from ..paste.reader.rows import is_repeat
from .turns import Turn, Weight

_CODE_PARAMETERS = ("hex", "text", "packed", "q", "a", "b", "old", "new")
_MOST_LIGHT_LINES = 12  # one bad line of assembly costs as much as a hundred words of hex
_FAR_ADDRESS = re.compile(r"ADDR\s*+\((?!\s*+\w{0,3}+\s*+(?:\)|$))", re.IGNORECASE)  # a program is padded up to it
_EXPANDING_DIRECTIVE = re.compile(r"\.(?:rep|irp|macro|fill|zero|space|skip|\w{0,4}align)", re.IGNORECASE)
_SHORTEST_FILE = 100  # characters
_SNIFFED_CHARACTERS = 2000


def weight_of_body(size: int) -> Weight:
    """Parsing a body can take thirty times its size."""
    return Weight.of(size, 16 << 10, 512 << 10)


async def take_turn_for(turn: Turn, parameters: Mapping[str, object]) -> None:
    """Waits for the turn that these parameters need, whether they prove to be hex or assembly."""
    texts = [text for name in _CODE_PARAMETERS if isinstance(text := parameters.get(name), str)]
    weight = max(map(_weight_as_written, texts), default=Weight.LIGHT)
    if weight == Weight.MEDIUM or (weight == Weight.LIGHT and any(_stands_for_more(t) or _is_file(t) for t in texts)):
        await turn.take(Weight.MEDIUM)
        weight = await run_in_threadpool(lambda: max(map(_weight_in_full, texts)))
    await turn.take(weight)


def _weight_as_written(text: str) -> Weight:
    weight = _weight_of_characters(len(text))
    if weight == Weight.HEAVY or _FAR_ADDRESS.search(text) or _EXPANDING_DIRECTIVE.search(text):
        return Weight.HEAVY
    return Weight.MEDIUM if sum(map(text.count, "\n\r;")) > _MOST_LIGHT_LINES else weight


def _weight_in_full(text: str) -> Weight:
    try:
        weight = _weight_as_written(text := unpack(text))
        if weight == Weight.HEAVY:
            return weight
        if not _stands_for_more(text):
            return Weight.HEAVY if _is_file(text) else weight
        paste = extract(text)
        size = sum(stretch.size for stretch in paste.stretches)
        return Weight.HEAVY if holds_container(paste) else _weight_of_characters(2 * size)
    except UserError:  # the route reports it
        return Weight.MEDIUM


def _stands_for_more(text: str) -> bool:
    return is_packed(text) or any(map(is_repeat, clean_lines(text)))


def _is_file(text: str) -> bool:
    """Whether the text starts to spell a container, which may unpack to much, however small it is."""
    try:
        return len(text) >= _SHORTEST_FILE and holds_container(extract(text[:_SNIFFED_CHARACTERS]))
    except UserError:
        return False


def _weight_of_characters(count: int) -> Weight:
    return Weight.of(count, 1000, 128 << 10)
