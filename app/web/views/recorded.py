"""What a file records about a function, as its page and the list of functions show it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ...isa.fields import Role
from ...objects.metadata.descriptor import Descriptor, DescriptorWord
from ...objects.metadata.model import Metadata
from .grid import Grid, grid_of_fields

_ACRONYM = re.compile(r"\b(?:[vas]gpr|lds)", re.IGNORECASE)
_IN_BYTES = ("stack", "shared", "frame", "local", "constant", "lds", "scratch", "kernarg")
_DESCRIPTOR_ROW_BITS = 32


class Resource(NamedTuple):
    title: str
    value: str
    unit: str = ""


def title_of(resource: str) -> str:
    return _ACRONYM.sub(lambda found: found[0].upper(), resource.replace("_", " ").capitalize())


def resource_of(name: str, value: int | None, metadata: Metadata) -> Resource:
    """A shader's stack has entries, not bytes."""
    if value is None:
        return Resource(title_of(name), "not recorded")
    return Resource(
        title_of(name),
        f"{value:,}",
        "bytes" * bool(value and name.startswith(_IN_BYTES) and metadata.is_kernel is not None),
    )


def chief_resources(metadata: Metadata) -> list[Resource]:
    return [resource_of(name, value, metadata) for name, value in metadata.summary.items() if value is not None]


def all_resources(metadata: Metadata) -> list[Resource]:
    """Empty if there are only the chief ones."""
    if metadata.resources.keys() <= metadata.summary.keys():
        return []
    bounds = {name: " \N{MULTIPLICATION SIGN} ".join(map(str, sizes)) for name, sizes in metadata.launch_bounds.items()}
    counts = (resource_of(name, value, metadata) for name, value in metadata.resources.items() if name not in bounds)
    return [*counts, *(Resource(title_of(name), text) for name, text in bounds.items())]


def descriptor_grids(descriptor: Descriptor) -> Iterator[tuple[DescriptorWord, Grid | None, int]]:
    """Each word with its grid and its reserved bits that are set. A word that is all reserved, and 0, has no grid."""
    for word in descriptor.words:
        reserved = sum(field.bits.mask for field in word.fields if field.role is Role.UNUSED)
        is_blank = not word.value and reserved.bit_count() == 8 * word.size
        grid = None if is_blank else grid_of_fields(word.fields, word.value, word.size, _DESCRIPTOR_ROW_BITS)
        yield word, grid, word.value & reserved
