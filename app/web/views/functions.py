"""The views that templates call for themselves, because any page may show a word."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from ...catalog.words import error_mask
from ...codec.registry import family_of
from ...editing.explain import explain_control
from ...isa import target as targets
from ...isa.target import Target, all_targets
from . import availability, diff, grid, highlight, recorded, running, tables, word


@lru_cache(maxsize=4096)
def remembered(macro: Callable[..., Markup], *arguments: Hashable) -> Markup:
    """Calls a macro once for each set of arguments. Most rows of most words have been drawn before."""
    return macro(*arguments)


def remembered_each(macro: Callable[..., Markup], items: Iterable[Hashable], *arguments: Hashable) -> Markup:
    return Markup("".join([remembered(macro, item, *arguments) for item in items]))


def name_targets(named: Iterable[Target]) -> str:
    return _named(frozenset(named))


_named = lru_cache(maxsize=256)(targets.name_targets)


def all_kinds() -> list[str]:
    return list(dict.fromkeys(kind for target in all_targets() for kind in family_of(target).kinds))


def default_pair() -> list[str]:
    return [target.id for target in all_targets()[:2]]


VIEW_FUNCTIONS: dict[str, Any] = {
    function.__name__: function
    for function in (
        all_kinds,
        availability.by_generation,
        default_pair,
        diff.figure_names,
        explain_control,
        error_mask,
        family_of,
        grid.grid_of,
        highlight.highlighted,
        name_targets,
        recorded.all_resources,
        recorded.chief_resources,
        recorded.descriptor_grids,
        recorded.title_of,
        remembered,
        remembered_each,
        running.stepping_link,
        tables.split_pattern,
        word.bit_numbers,
        word.register_runs,
        word.roles_in,
        word.span_tags,
        word.printed_values,
        word.raw_text,
        word.control_spans,
        word.copies,
        word.field_rows,
        word.fields_changed,
        word.hex_spans,
        word.note_of,
        word.text_spans,
    )
}
