"""Carries out the directives that shape a source: symbols, conditions, repeats, macros and includes."""

import operator
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ..codec.diagnosis import EncodeError
from ..codec.instruction import LineError
from ..codec.registry import part_of, syntax_of
from ..codec.watch import Watch
from ..isa.errors import UserError
from ..isa.expressions import NAME
from ..isa.target import Target
from .dialect import Dialect
from .macros import Macro, read_arguments, read_parameters, substitute
from .statements import LABEL, STRING, Statement, pieces_in, uncommented_lines
from .symbol_table import Symbols, whole_expression

MOST_NESTED = 64
_LONGEST_ARGUMENT = 1 << 20
_LARGE = 20_000  # lines
_CHARACTERS_IN_A_LINE = 200  # a longer line counts as several against the limit
_HEAD = re.compile(rf"(?P<labels>(?:{LABEL})*)\s*+(?P<word>{NAME})?(?P<equals>\s*+=(?!=))?")
_PLAIN_START = re.compile(r"\s*+(?:[\[@]|([A-Za-z][\w.$]*+)(?!\s*+[:=]))")
_ASSIGNED = re.compile(rf"\s*+({NAME})\s*+[,=]")
_FUNCTION_CALL = re.compile(r"\w\(")
_FIRST_NAME = re.compile(rf"\s*+({NAME})\s*+,?")
_TWO_STRINGS = re.compile(rf"\s*+({STRING}|[^,]*?)\s*+,\s*+(.*?)\s*+")
_REPEATS = (".rept", ".rep", ".irp", ".irpc")
_AGAINST_ZERO = {
    "if": operator.ne,
    "elseif": operator.ne,
    "ifne": operator.ne,
    "ifeq": operator.eq,
    "ifgt": operator.gt,
    "ifge": operator.ge,
    "iflt": operator.lt,
    "ifle": operator.le,
}
_OTHER_CONDITIONS = ("ifdef", "ifndef", "ifnotdef", "ifb", "ifnb", "ifc", "ifnc", "ifeqs", "ifnes")
_CONDITIONS = {f".{name}" for name in (*_AGAINST_ZERO, *_OTHER_CONDITIONS)} - {".elseif"}
_OPENED_BY = {".endm": ".macro", ".endmacro": ".macro", ".endr": ".rept or .irp"}

Expanded: TypeAlias = Statement | LineError


class Environment(NamedTuple):
    """What a command line adds to a source. With no folders, no file is ever read."""

    include_folders: Sequence[Path] = ()
    symbols: Mapping[str, int] = {}
    gpu: str = ""  # the target as it was named, which may be an alias


NO_ENVIRONMENT = Environment()


class _Head(NamedTuple):
    labels_end: int
    word: str  # a directive's is in lower case
    written: str
    rest: str
    is_assignment: bool


@dataclass
class _Frame:
    """The statements of the text itself, of a macro's call, of a repeat or of an included file."""

    statements: Iterator[Statement]
    is_macro: bool = False
    open_conditions: list[Statement] = field(default_factory=list)
    on_end: Callable[[], None] = lambda: None


class Expander:
    """Its user takes a line from `lines` and has it expanded. A line that opens a block takes more from `lines`.

    Statements are given one at a time, so a condition can depend on the labels that came before it.
    `on_large` is called once, when nested expansions have grown large.
    """

    def __init__(
        self,
        target: Target,
        lines: Iterable[str],
        symbols: Symbols,
        watch: Watch,
        environment: Environment,
        on_large: Callable[[], object] | None = None,
    ) -> None:
        self._on_large = on_large
        self.lines = enumerate(lines, 1)
        self.definitions = 0  # of macros, so far
        self._macros: dict[str, Macro] = {}
        self._symbols, self._watch, self._folders = symbols, watch, environment.include_folders
        self._syntax, self._dialect = syntax_of(target), part_of(Dialect, target)
        self._undeclared = set(self._dialect.undeclared_symbols)
        self._rest_of_line: deque[Statement] = deque()
        self._frames = [_Frame(self._own_statements())]
        self._is_alternate, self._calls = False, 0
        self._directives: dict[str, Callable[[Statement, _Head], None]] = {
            **dict.fromkeys(_CONDITIONS, self._if),
            **dict.fromkeys((".else", ".elseif", ".endif"), self._end_branch),
            **dict.fromkeys((".set", ".equ", ".equiv"), self._set),
            **dict.fromkeys(_REPEATS, self._repeat),
            **dict.fromkeys(_OPENED_BY, self._unopened),
            **dict.fromkeys((".err", ".error", ".abort"), self._error),
            **dict.fromkeys((".altmacro", ".noaltmacro"), self._choose_mode),
            **dict.fromkeys(self._dialect.blocks, self._pass_over),
            ".macro": self._define,
            ".purgem": self._purge,
            ".exitm": self._exit,
            ".include": self._include,
            ".end": self._end,
        }

    @property
    def is_expanding(self) -> bool:
        """Whether the last statement came from a macro, a repeat or an included file."""
        return len(self._frames) > 1

    def everything(self) -> Iterator[Expanded]:
        for number, line in self.lines:
            yield from self.expand(number, line)
        yield from self.unclosed()

    def only_instruction(self, line: str) -> str:
        """The stripped text of an instruction that needs no expanding, if that is all that the line holds."""
        found = _PLAIN_START.match(line)
        if not found or found[1] in self._macros:
            return ""
        text, _, rest = line.partition(self._syntax.separator or "\n")
        return "" if rest.strip() else text.strip()

    def expand(self, number: int, line: str) -> Iterator[Expanded]:
        """The statements that are left to assemble, with their labels still on them."""
        frames, rest_of_line = self._frames, self._rest_of_line
        rest_of_line += pieces_in(number, line, self._syntax.separator)
        while rest_of_line or len(frames) > 1:
            if not (statement := next(frames[-1].statements, None)):
                yield from self.unclosed()
                frames.pop().on_end()
                continue
            head = _head_of(statement.text)
            act = self._call if head.written in self._macros else self._directives.get(head.word)
            if not (act := self._set if head.is_assignment else act):
                yield statement
                continue
            if head.word in self._dialect.blocks_with_data:
                yield statement
            elif head.labels_end:
                yield statement.up_to(head.labels_end)
            try:
                self._watch.checkpoint()
                act(statement, head)
            except EncodeError as error:
                yield statement.error(error.message, max(head.labels_end, statement.indent))

    def unclosed(self) -> Iterator[LineError]:
        for opening in self._frames[-1].open_conditions:
            yield opening.error("this has no .endif", opening.indent)

    def _own_statements(self) -> Iterator[Statement]:
        while True:
            while self._rest_of_line:
                yield self._rest_of_line.popleft()
            if not (line := next(self.lines, None)):
                return
            self._rest_of_line += pieces_in(*line, self._syntax.separator)

    def _number(self, text: str) -> int:
        return self._symbols.number(self._symbols.bind(whole_expression(text)))

    def _set(self, statement: Statement, head: _Head) -> None:
        name, text = head.written, head.rest
        if not head.is_assignment:
            if not (assigned := _ASSIGNED.match(text)):
                raise EncodeError(0, f"expected a name, a comma and a value after {head.word}")
            name, text = assigned[1], text[assigned.end() :]
        if name == ".":
            raise EncodeError(0, "setting the address with = is not supported: use .org")
        if head.word == ".equiv" and self._symbols.defines(name):
            raise EncodeError(0, f"{name} is already defined")
        self._undeclared.discard(name)
        if not _FUNCTION_CALL.search(text):  # compilers count registers with max() and the like, for metadata alone
            self._symbols.assign(name, whole_expression(text))

    def _if(self, statement: Statement, head: _Head) -> None:
        """Passes over the branches that do not hold. One whose condition is bad ends the whole block."""
        opening = statement
        try:
            while head.word != ".else" and not self._holds(head):
                _, head = self._block(opening, _CONDITIONS, (".endif", ".else", ".elseif"), ".endif")
                if head.word == ".endif":
                    return
        except EncodeError:
            self._block(opening, _CONDITIONS, (".endif",), ".endif")
            raise
        self._frames[-1].open_conditions.append(opening)

    def _holds(self, head: _Head) -> bool:
        name, text = head.word[1:], head.rest
        if name in _AGAINST_ZERO:
            return bool(_AGAINST_ZERO[name](self._number(text), 0))
        if name.endswith("def"):
            return (self._symbols.defines(text.strip()) and text.strip() not in self._undeclared) == (name == "ifdef")
        if name in ("ifb", "ifnb"):
            return bool(text.strip()) == (name == "ifnb")
        if not (pair := _TWO_STRINGS.fullmatch(text)):
            raise EncodeError(0, f"expected two strings and a comma after {head.word}")
        return (pair[1] == pair[2]) == (name in ("ifc", "ifeqs"))

    def _end_branch(self, statement: Statement, head: _Head) -> None:
        if not self._frames[-1].open_conditions:
            raise EncodeError(0, f"{head.word} has no .if before it")
        opening = self._frames[-1].open_conditions.pop()
        if head.word != ".endif":
            self._block(opening, _CONDITIONS, (".endif",), ".endif")

    def _block(
        self, opening: Statement, openers: Iterable[str], closers: Sequence[str], last: str = ""
    ) -> tuple[list[Statement], _Head]:
        """Takes the statements up to one of `closers`. Inner blocks start with `openers` and end with `last`."""
        body, depth = list[Statement](), 0
        for statement in self._frames[-1].statements:
            head = _head_of(statement.text)
            if not depth and head.word in closers:
                return [*body, statement.up_to(head.labels_end)] if head.labels_end else body, head
            depth += (head.word in openers) - (head.word in ((last,) if last else closers))
            body.append(statement)
        raise EncodeError(0, f"this has no {closers[0]}")

    def _define(self, statement: Statement, head: _Head) -> None:
        body, _ = self._block(statement, (".macro",), (".endm", ".endmacro"))
        if not (name := _FIRST_NAME.match(head.rest)):
            raise EncodeError(0, "expected the macro's name")
        if name[1] in self._macros:
            raise EncodeError(0, f"the macro {name[1]} is defined twice")
        self.definitions += 1
        self._macros[name[1]] = Macro(name[1], list(read_parameters(head.rest[name.end() :].rstrip())), body)

    def _purge(self, statement: Statement, head: _Head) -> None:
        if not self._macros.pop(head.rest.strip(), None):
            raise EncodeError(0, f"{head.rest.strip()[:40]} is not a macro")

    def _call(self, statement: Statement, head: _Head) -> None:
        macro = self._macros[head.written]
        values = macro.bind(head.rest, self._number if self._is_alternate else None)
        values |= {"@": str(self._calls), "+": str(macro.calls)}
        self._calls, macro.calls = self._calls + 1, macro.calls + 1
        body = (statement.standing_for(line, f"the macro {macro.name}") for line in macro.body)
        self._enter(statement, macro.body, 1, self._filled(body, values))

    def _repeat(self, statement: Statement, head: _Head) -> None:
        body, _ = self._block(statement, _REPEATS, (".endr",))
        passes: Iterable[dict[str, str]]
        if head.word in (".rept", ".rep"):
            if (count := self._number(head.rest)) < 0:
                raise EncodeError(0, f"the count is {count}")
            passes = ({} for _ in range(count if body else 0))
        elif name := _FIRST_NAME.match(head.rest):
            text = head.rest[name.end() :].strip()
            items = list(text.strip('"')) if head.word == ".irpc" else list(read_arguments(text, None))
            passes, count = ({name[1]: item, "@": str(self._calls)} for item in items or [""]), len(items)
        else:
            raise EncodeError(0, f"expected a name and its values after {head.word}")
        filled = (self._filled(body, {**values, "+": str(index)}) for index, values in enumerate(passes))
        self._enter(statement, body, count, chain.from_iterable(filled))

    def _enter(
        self, statement: Statement, body: Sequence[Statement], times: int, statements: Iterator[Statement]
    ) -> None:
        """`statements` are those of `body`, so many times over, with the arguments put in."""
        self._push(statement, times * len(body), statements, is_macro=True)

    def _filled(self, body: Iterable[Statement], values: Mapping[str, str]) -> Iterator[Statement]:
        is_alternate, separator = self._is_alternate, self._syntax.separator
        longest = max(map(len, values.values()))
        for statement in body:
            text = statement.text
            if len(text) > _CHARACTERS_IN_A_LINE or longest > _CHARACTERS_IN_A_LINE:
                uses = len(text) // 2 if is_alternate else text.count("\\")
                self._watch.generate((len(text) + uses * longest) // _CHARACTERS_IN_A_LINE, statement.error)
                if longest > _LONGEST_ARGUMENT:
                    self._watch.stop(
                        statement.error(f"stopped here: an argument has over {_LONGEST_ARGUMENT:,} characters")
                    )
            if (text := substitute(text, values, is_alternate)) == statement.text:
                yield statement
            else:
                yield from (statement.reading(piece.text) for piece in pieces_in(0, text, separator))

    def _push(self, statement: Statement, size: int, statements: Iterator[Statement], is_macro: bool = False) -> None:
        if len(self._frames) > MOST_NESTED:
            self._watch.stop(statement.error(f"macros, repeats and includes nest more than {MOST_NESTED} deep here"))
        self._watch.generate(size + 1, statement.error)
        self._frames.append(_Frame(statements, is_macro))
        if self._watch.generated > _LARGE and len(self._frames) > 2 and (on_large := self._on_large):
            self._on_large = None
            on_large()

    def _exit(self, statement: Statement, head: _Head) -> None:
        if not self._frames[-1].is_macro:
            raise EncodeError(0, ".exitm is outside a macro")
        self._frames.pop().on_end()

    def _include(self, statement: Statement, head: _Head) -> None:
        name = head.rest.strip().strip('"')
        try:
            path = next((folder / name for folder in self._folders if (folder / name).is_file()), None)
            text = path.read_text("utf-8", errors="replace") if path else None
        except (OSError, ValueError) as error:
            raise UserError(f"cannot read {name[:200]}: {error}") from error
        if text is None:
            advice = "give its folder with `isaview encode --include`, or paste its text here"
            self._watch.stop(statement.error(f".include cannot find {name[:200]}: {advice}", statement.indent))
        lines = enumerate(uncommented_lines(text, self._syntax.comment_marks), 1)
        pieces = [piece for line in lines for piece in pieces_in(*line, self._syntax.separator)]
        self._push(statement, len(pieces), (statement.standing_for(piece, name) for piece in pieces))

    def _pass_over(self, statement: Statement, head: _Head) -> None:
        self._block(statement, (), (self._dialect.blocks[head.word],))

    def _choose_mode(self, statement: Statement, head: _Head) -> None:
        self._is_alternate = head.word == ".altmacro"

    def _end(self, statement: Statement, head: _Head) -> None:
        del self._frames[1:]
        self._frames[0].open_conditions.clear()
        deque(self._frames[0].statements, maxlen=0)

    def _error(self, statement: Statement, head: _Head) -> None:
        raise EncodeError(0, f"the source reports an error: {head.rest.strip()[:200] or head.word}")

    def _unopened(self, statement: Statement, head: _Head) -> None:
        raise EncodeError(0, f"{head.word} has no {_OPENED_BY[head.word]} before it")


@lru_cache(maxsize=8192)
def _head_of(text: str) -> _Head:
    found = _HEAD.match(text)
    assert found
    word = found["word"] or ""
    return _Head(found.end("labels"), word.lower(), word, text[found.end() :], bool(word and found["equals"]))
