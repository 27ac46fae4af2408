"""A whole function as text to edit, and what putting an edited text back would do."""

from collections.abc import Sequence

from ...analysis.diff import FunctionDiff
from ...analysis.diff_lines import Ignored
from ...codec.instruction import LineError
from ...codec.watch import Watch
from ...isa.errors import UserError
from ...isa.lazy import cached_property
from ...listing.patching import COMPRESSED, BadTextError, RefusedEditError
from ...listing.rewrite.api import Rewrite, rewrite_function, why_not_rewritable
from ...listing.risks import Risk
from ...listing.writer import list_with_labels
from ..edits import Edit
from ..turns import checkpoint
from .code import MAX_ERRORS, MAX_STATEMENTS
from .files import MAX_ANALYSED_LINES, OpenFunction

MAX_TEXT_CHARACTERS = 4 << 20


def why_not_editable(function: OpenFunction) -> str | None:
    if len(function.lines) > MAX_ANALYSED_LINES:
        return f"this function has more than {MAX_ANALYSED_LINES:,} lines; `isaview patch` takes it"
    return why_not_rewritable(function.code) or (COMPRESSED if function.code.window.file_offset is None else None)


def source_of(function: OpenFunction) -> str:
    if reason := why_not_editable(function):
        raise UserError(reason)
    return b"".join(listed.text for listed in list_with_labels([function.code])).decode()


def checked_length(text: str) -> str:
    if len(text) > MAX_TEXT_CHARACTERS:
        raise UserError(
            f"the text is longer than the limit of {MAX_TEXT_CHARACTERS >> 20} MiB; `isaview patch` takes it"
        )
    return text


def rewritten(function: OpenFunction, text: str) -> Rewrite:
    if reason := why_not_editable(function):
        raise UserError(reason)
    return rewrite_function(function.code, checked_length(text), Watch(MAX_ERRORS, checkpoint, MAX_STATEMENTS))


def edit_of(function: OpenFunction, rewrite: Rewrite, force: bool) -> Edit:
    return Edit.of(
        rewrite.accepted(force),
        function=function.number,
        path=str(function.number),
        title=function.short_title,
        span=(),
        place="The whole function",
        old=f"{len(rewrite.old):,} lines",
        new=f"{len(rewrite.new):,} lines",
        risks=list(map(str, rewrite.risks[:MAX_ERRORS])),
    )


class Review:
    """Valid while the function is open."""

    def __init__(self, function: OpenFunction, text: str) -> None:
        self.rewrite: Rewrite | None = None
        self.errors: Sequence[LineError] = ()
        self.refusal = ""
        """Why the text cannot be written at all, though it assembles."""
        try:
            self.rewrite = rewritten(function, text)
        except BadTextError as error:
            self.errors = error.errors
        except RefusedEditError as error:
            self.refusal = str(error)

    @property
    def risks(self) -> list[Risk]:
        return self.rewrite.risks if self.rewrite else []

    @property
    def notes(self) -> list[str]:
        return self.rewrite.notes if self.rewrite else []

    @cached_property
    def findings(self) -> list[Risk]:
        """What `check` finds besides, which is in no edit's way."""
        return list(self.rewrite.other_findings()) if self.rewrite else []

    @cached_property
    def diff(self) -> FunctionDiff | None:
        return FunctionDiff(self.rewrite.old, self.rewrite.new, Ignored(False, False)) if self.rewrite else None
