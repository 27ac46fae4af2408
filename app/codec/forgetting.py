"""Takes a long-running process back to where it had loaded no definition.

What is worked out for a variant lies in hundreds of caches that refer to each other, so no part can be freed alone.
They are found by their type, at the top level of our modules and classes. Targets stay the same objects.
"""

import sys
from collections.abc import Iterator
from functools import cache

from ..isa.lazy import Interned, lasting_caches
from ..isa.target import all_targets
from .memo import Bounded, Memo

_PACKAGE = __name__.partition(".")[0]
_CACHED_FUNCTION = type(cache(id))


def forget_definitions() -> None:
    """Variants compare by identity, so no work that holds one may be under way, on any thread."""
    for found in list(_top_level_objects()):
        if isinstance(found, Interned | Bounded | Memo):
            found.clear()
        elif isinstance(found, _CACHED_FUNCTION) and found not in lasting_caches:
            found.cache_clear()
    for target in all_targets():
        target.unload()


def _top_level_objects() -> Iterator[object]:
    for name, module in list(sys.modules.items()):
        for found in vars(module).values() if name.partition(".")[0] == _PACKAGE else ():
            yield found
            if isinstance(found, type) and found.__module__ == name:
                yield from (getattr(member, "__func__", member) for member in vars(found).values())
