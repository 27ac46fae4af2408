"""AMD GFX9: words of one or two dwords."""

from .base import Family


class Gfx9(Family):
    unit = printed_word_size = size_of_bad_line = 4
    longest = 8


FAMILY = Gfx9()
