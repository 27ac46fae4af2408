"""What an input will cost, told before the work is done. A short text may stand for much code."""

from ..codec.families import family_of
from ..inputs.paste import extract
from ..inputs.paste.clean import clean_lines
from ..inputs.paste.links import unpack
from ..inputs.paste.rows import is_repeat
from ..isa.target import Target
from .load import Weight, weigh


def weigh_paste(text: str) -> None:
    _weigh_text(len(text))
    text = unpack(text)
    if _weigh_text(len(text)) < Weight.HEAVY and any(map(is_repeat, clean_lines(text))):
        weigh(Weight.MEDIUM)
        weigh_code(sum(stretch.size for stretch in extract(text).stretches))


def weigh_assembly(target: Target, text: str) -> None:
    _weigh_text(len(text))
    if not family_of(target).is_sequential:  # one address in a program can ask for a mebibyte of padding
        weigh(Weight.MEDIUM)


def weigh_code(size: int) -> None:
    _weigh_text(2 * size)


def _weigh_text(characters: int) -> Weight:
    weigh(weight := Weight.of(characters, 1000, 128 << 10))
    return weight
