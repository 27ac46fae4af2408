"""SASS's scheduling bits."""

from ...isa.bits import Bits

STALL, YIELD, WRITE_BARRIER, READ_BARRIER, WAIT = map(Bits.parse, ("108:105", "109", "112:110", "115:113", "121:116"))
NO_BARRIER = 7
REUSE = 0b1111 << 122
BARRIERS = WRITE_BARRIER.mask | READ_BARRIER.mask | WAIT.mask
