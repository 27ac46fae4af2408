"""Making things once: an attribute when it is first read, and an object for each set of arguments."""

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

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

    Its objects are never changed or freed, so they must come from definitions, not from a user's input.
    """

    __call__ = functools.cache(type.__call__)
