"""`cached_property` without a lock, as Python 3.12 has it.

Python 3.11's holds one lock for all instances of a class, so a long paste being decoded on one thread would stall
every other request. Without it, two threads may each work out the same value.
"""

import functools
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from functools import cached_property as cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            return vars(instance).setdefault(self.attrname, self.func(instance))
