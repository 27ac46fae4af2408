"""The address space that code lies in."""

from ..isa.errors import UserError

ADDRESS_SPACE = 1 << 64


def check_address(address: int) -> None:
    if not 0 <= address < ADDRESS_SPACE:
        raise UserError("the address is out of range: expected 0 to 0xffffffffffffffff")
