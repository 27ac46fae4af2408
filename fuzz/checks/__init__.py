"""What must hold for any input. Each check takes raw bytes, and raises only when it has found a fault."""

from collections.abc import Callable

from .code import flow, run
from .files import attributes, line_tables, writers
from .parsers import assembly, containers, pastes, r700, search
from .sources import macros

CHECKS: dict[str, Callable[[bytes], None]] = {
    check.__name__: check
    for check in (assembly, macros, pastes, containers, line_tables, attributes, writers, r700, flow, run, search)
}
