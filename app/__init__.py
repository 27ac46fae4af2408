"""A viewer and encoding explorer for GPU machine code."""

from typing import TYPE_CHECKING

__all__ = ["Instruction", "LineError", "UserError", "decode", "diff", "encode", "open", "patch", "run"]

if TYPE_CHECKING:
    from .api import Instruction, LineError, UserError, decode, diff, encode, open, patch, run
else:

    def __getattr__(name: str) -> object:
        """`api.py` is imported on first use, since every command passes through this file and none needs that."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from . import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
