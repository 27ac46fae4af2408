"""Jinja, without the features that no template uses and every page would pay for."""

from collections.abc import MutableMapping
from importlib.resources import files
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, nodes
from jinja2.compiler import CodeGenerator, Frame


class _DirectCalls(CodeGenerator):
    def visit_Call(self, node: nodes.Call, frame: Frame, forward_caller: bool = False) -> None:
        """Jinja asks at each call whether the function wants the context. None of ours does."""
        self.visit(node.node, frame)
        self.write("(*()")  # a signature puts a comma before each argument
        self.signature(node, frame, {"caller": "caller"} if forward_caller else None)
        self.write(")")


class Templates(Environment):
    code_generator_class = _DirectCalls

    def __init__(self) -> None:
        super().__init__(
            loader=FileSystemLoader(str(files("isaview.templates"))),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
            optimized=False,  # folding constants would take a third of the time to compile
        )

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """No template has globals of its own, and Jinja's chain of them makes every `import` slow."""
        return self.globals
