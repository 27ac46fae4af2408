"""A dictionary from words to numbers that is asked a whole array at a time."""

import os
from itertools import count

import numpy as np

from .arrays import Growing, Indices, Words, differ

_EMPTY = 0
# A random multiplier, so that no input can be made to collide. Its high bits come from the golden ratio.
_MULTIPLIER = np.uint64(0x9E37 << 48 | int.from_bytes(os.urandom(6)) | 1)


class Numbering:
    """Numbers keys from 1. It is a hash table with open addressing, in which all the keys probe in step."""

    def __init__(self, parts: int) -> None:
        self._keys = Growing(np.uint64, parts, size=1)
        self._table = np.zeros(0, np.int32)

    def __len__(self) -> int:
        return len(self._keys) - 1

    def numbers_of(self, keys: Words) -> tuple[Indices, Indices]:
        """Each key's number, and the place of one example of each new key, in the order of their numbers."""
        if (needed := 3 * len(self._keys) + 2 * keys.shape[1]) > len(self._table):
            self._rebuild(needed)
        slots = self._home_slots(keys)
        numbers, new = self._numbers_at(slots, keys)
        examples = [new]
        waiting = differ(keys, self._keys.take(numbers)).nonzero()[0]
        for stride in count(1):
            if not len(waiting):
                break
            own_keys = keys.take(waiting, axis=1)
            slots[waiting] = own_slots = slots.take(waiting) + stride & len(self._table) - 1
            found, new = self._numbers_at(own_slots, own_keys)
            numbers[waiting] = found
            examples.append(waiting.take(new))
            waiting = waiting[differ(own_keys, self._keys.take(found))]
        return numbers, np.concatenate(examples)

    def _numbers_at(self, slots: Indices, keys: Words) -> tuple[Indices, Indices]:
        """What the slots hold, once each empty one has gone to one of its keys, and the places of those keys."""
        table = self._table
        numbers = table.take(slots).astype(np.intp)
        if len(new := (numbers == _EMPTY).nonzero()[0]):
            claimants, claimed = new, slots.take(new)
            table[claimed] = claimants
            new = claimants[table.take(claimed) == claimants]
            table[slots.take(new)] = np.arange(len(self._keys), len(self._keys) + len(new))
            self._keys.extend(keys.take(new, axis=1))
            numbers[claimants] = table.take(claimed)
        return numbers, new

    def _home_slots(self, keys: Words) -> Indices:
        mixed: Words = keys[0] * _MULTIPLIER
        for part in keys[1:]:
            mixed ^= mixed >> 32
            mixed += part
            mixed *= _MULTIPLIER
        mixed >>= 65 - len(self._table).bit_length()
        return mixed.view(np.intp)

    def _rebuild(self, size: int) -> None:
        self._table = table = np.zeros(1 << size.bit_length(), np.int32)
        # The last to be written wins a slot, and the oldest keys are the most frequent.
        numbers = np.arange(len(self), 0, -1)
        slots, stride = self._home_slots(self._keys.take(numbers)), 0
        while len(numbers):
            is_empty = table.take(slots) == _EMPTY
            table[slots[is_empty]] = numbers[is_empty]
            is_left = table.take(slots) != numbers
            numbers, slots = numbers[is_left], slots[is_left] + (stride := stride + 1) & len(table) - 1
