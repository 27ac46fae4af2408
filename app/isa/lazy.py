"""Making things once: an attribute or a pattern when it is first used, and an object for each set of arguments."""

import functools
import re
from typing import TYPE_CHECKING, TypeVar

Key = TypeVar("Key")
Made = TypeVar("Made")

lasting_caches: list[object] = []

if TYPE_CHECKING:
    from functools import cached_property as cached_property

    lazy_pattern = re.compile
else:

    class lazy_pattern:
        """For the patterns that read text, in modules that a listing imports only to print."""

        def __init__(self, text):
            self._text = text

        def __getattr__(self, name):
            return vars(self).setdefault(name, getattr(re.compile(self._text), name))

    class cached_property(functools.cached_property):
        """Without a lock, as Python 3.12 has it. Two threads may each work out the same value.

        Python 3.11's holds one lock for all instances of a class, so a long paste being decoded on one thread would
        stall every other request.
        """

        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))


class Shared(type):
    """A class whose equal arguments give the one object, so that comparing and hashing go by identity.

    Its objects never change and are freed only all at once, so they must come from definitions, not a user's input.
    """

    __call__ = functools.cache(type.__call__)


class Interned(dict[Key, Made]):
    """A module's table of the one object for each key. Unlike a plain dictionary, `codec/forgetting.py` empties it."""


def lasting(cached: Made) -> Made:
    """Marks a cached function that `codec/forgetting.py` leaves alone. Its results must hold nothing that is loaded."""
    lasting_caches.append(cached)
    return cached
