"""The two sides of a diff, each a paste or an upload, and the link that holds them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BytesIO

from ...analysis.diff import FunctionDiff
from ...analysis.diff_lines import Ignored
from ...listing.diffing import Diff, Input, diff_inputs
from ...listing.functions import Opener
from ...listing.source.api import named_target
from ...objects.changes import changed_file
from ...paste.links import unpack
from ..edits import changes_of
from ..turns import checkpoint
from ..uploads import Uploads
from .code import MAX_CODE_BYTES, MAX_STATEMENTS, guess_target
from .intent import intent_of

SIDES = ("old", "new")
SETTINGS = ("arch", "function", "ignore_registers", "ignore_control")
_SAMPLED_BYTES = 2000


def is_given(form: Mapping[str, str], side: str) -> bool:
    return bool(form.get(side, "").strip() or form.get(f"{side}_file"))


@contextmanager
def open_diff(uploads: Uploads, form: Mapping[str, str]) -> Iterator[Diff]:
    """A side is the text `old`, or the upload whose token is `old_file`, with its edits."""
    with ExitStack() as streams:

        def opened(side: str) -> Input:
            if not (token := form.get(f"{side}_file")):
                return Input(side, BytesIO(unpack(form.get(side, "")).encode(errors="replace")))
            upload = uploads.find(token)
            return Input(
                upload.name, changed_file(streams.enter_context(upload.path.open("rb")), changes_of(upload.edits))
            )

        old, new = map(opened, SIDES)
        ignored = Ignored(bool(form.get("ignore_registers")), bool(form.get("ignore_control")))
        arch = form.get("arch") or _target_of_assembly(old, new)
        opener = partial(
            Opener, arch, checkpoint=checkpoint, most_text_code=MAX_CODE_BYTES, most_generated=MAX_STATEMENTS
        )
        yield diff_inputs(old, new, form.get("function"), ignored, opener)


def _target_of_assembly(*sides: Input) -> str | None:
    """Where both sides are assembly that names no GPU: the one that the encode page would take."""
    starts = [side.stream.read(_SAMPLED_BYTES).decode(errors="replace").rsplit("\n", 1)[0] for side in sides]
    if any("\0" in text or named_target(text) or intent_of(text).page == "decode" for text in starts):
        return None
    return target.id if (target := guess_target("\n".join(starts))) else None


def figure_names(diffs: Iterable[FunctionDiff]) -> list[str]:
    """The columns of a table: the figures that some function has, other than 0. Size stands for instructions."""
    names = (name for diff in diffs for name, pair in diff.figures.items() if any(pair) and name != "instructions")
    return list(dict.fromkeys(names))
