"""An instruction's text as a listing shows it, with its registers marked so that they can be followed."""

import re
from collections.abc import Iterable
from functools import lru_cache

from markupsafe import escape

from ...codec.instruction import Instruction
from ...codec.tokens import Token
from ...editing.explain import explain_token
from ...isa.fields import Field
from ...isa.operands import Operand

_NAME = re.compile(r"[a-z]+(?:_lo|_hi)?")


def text_markup(
    instruction: Instruction, branch_url: str | None, relocated: str | None, explains: bool, follows: bool
) -> str:
    """Where the text gives a branch as an offset, its link follows the text."""
    operands: dict[tuple[Field, ...], list[Operand]] = {}
    for operand in instruction.operands if follows else ():
        if operand.names:
            operands.setdefault(operand.fields, []).append(operand)
    unnamed = operands.pop((), [])
    spelled = f"{instruction.branch_target or 0:#x}" if branch_url else ""
    pieces = []
    for token in _with_symbols(instruction.tokens, relocated) if relocated else instruction.tokens:
        if branch_url and token.text == spelled:
            pieces.append(branch_link(branch_url, spelled))
            branch_url = None
        elif token.fields and token.text:
            meaning = explain_token(instruction, token) if explains else ""
            pieces.append(_span(token.text, token.fields[0].role, meaning, tuple(operands.get(token.fields, ()))))
        else:
            pieces.append(_fixed_text(token.text, tuple(unnamed)))
    if branch_url:
        pieces.append(f"  {branch_link(branch_url, f'→ {spelled}')}")
    return "".join(pieces).strip()


def _with_symbols(tokens: list[Token], relocated: str) -> list[Token]:
    """The tokens that a text with its relocations applied starts and ends with, around one for the rest."""
    head, tail = list[Token](), list[Token]()
    for token in tokens:
        if not relocated.startswith(token.text):
            break
        head.append(token)
        relocated = relocated.removeprefix(token.text)
    for token in reversed(tokens[len(head) + 1 :]):
        if not relocated.endswith(token.text):
            break
        tail.insert(0, token)
        relocated = relocated.removesuffix(token.text)
    return [*head, Token(relocated), *tail]


def branch_link(url: str, text: str) -> str:
    return f'<a class="branch" href="{escape(url)}">{escape(text)}</a>'


@lru_cache(maxsize=1 << 13)
def _span(text: str, role: str, meaning: str, operands: tuple[Operand, ...]) -> str:
    before, own, after = text.partition(text.strip(" ,") or text)
    title = f' title="{escape(meaning.replace("`", ""))}"' if meaning else ""
    return f'{before}<span class="{role}"{title}{_registers(operands)}>{escape(own)}</span>{after}'


@lru_cache(maxsize=1 << 10)
def _fixed_text(text: str, unnamed: tuple[Operand, ...]) -> str:
    """Text that no field gives may still spell a register, such as `vcc`."""

    def marked(found: re.Match[str]) -> str:
        meant = [operand for operand in unnamed if found[0] in (operand.file, *(operand.names or ()))]
        return f"<span{_registers(meant)}>{found[0]}</span>" if meant else found[0]

    return _NAME.sub(marked, str(escape(text)))


def _registers(operands: Iterable[Operand]) -> str:
    """An operand whose use is not known may be read and written."""
    names, reads, writes = dict[str, None](), False, False
    for operand in operands:
        names |= dict.fromkeys(operand.names or ())
        reads, writes = reads or operand.read is not False, writes or operand.written is not False
    return f' data-r="{",".join(names)}" data-use="{"r" * reads}{"w" * writes}"' if reads or writes else ""
