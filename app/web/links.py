"""The paths of pages, without the site's prefix. A link holds its whole state and no row ids."""

import re
from urllib.parse import quote, quote_plus

from ..catalog.words import Word, kind_of
from ..editing.edit import Draft
from ..isa.target import Target
from ..isa.waves import WAVES as WAVES
from ..isa.waves import wave_of
from ..paste.reader import spell_bytes

LONGEST = 7800  # proxies allow 8 KB in a request line or a header, and those also hold the origin and the prefix
_NEEDS_NO_QUOTING = re.compile(r"[\w.:-]*", re.ASCII).fullmatch


def with_query(path: str, /, **query: object) -> str:
    given = [f"{_quoted(name)}={_quoted(str(value))}" for name, value in query.items() if value not in (None, "")]
    return f"{path}?{'&'.join(given)}" if given else path


def _quoted(text: str) -> str:
    return text if _NEEDS_NO_QUOTING(text) else quote_plus(text, safe=":")


def _path(*parts: str) -> str:
    return "/" + "/".join(quote(part, safe="") for part in parts if part)


def isa(arch: str, mnemonic: str = "", key: str = "") -> str:
    return _path("isa", arch, mnemonic, key)


def format_page(arch: str, name: str) -> str:
    return _path("formats", arch, name)


def table(arch: str, slug: str = "") -> str:
    return _path("tables", arch, slug)


def changes(arch: str, other: str, mnemonic: str = "") -> str:
    return _path("compare", arch, other, mnemonic)


def spell_address(address: int) -> str:
    return f"{address:#x}" if address else ""


def target_query(target: Target) -> dict[str, str]:
    return {"arch": target.id, "wave": str(wave_of(target) or "")}


def draft_query(draft: Draft) -> dict[str, str]:
    is_whole = len(draft.instruction.data) == len(draft.data)
    return {
        **target_query(draft.target),
        "hex": spell_bytes(draft.data),
        "address": spell_address(draft.address),
        "kind": draft.kind,
        "at": "" if is_whole else f"{draft.address + draft.offset:#x}",
    }


def word(shown: Word, path: str = "/decode", kind: str = "") -> str:
    """The workbench for these bytes; `/word` gives its grid as a fragment, and `/grid.svg` as a drawing."""
    address, data = shown.bundle
    at = "" if data == shown.data else f"{shown.address:#x}"
    return code(shown.target, data, address, path, kind_of(shown) if shown.mnemonic else kind, at)


def code(target: Target, data: bytes, address: int, path: str = "/decode", kind: str = "", at: str = "") -> str:
    query = {"hex": spell_bytes(data), "address": spell_address(address), "kind": kind, "at": at}
    return with_query(path, **target_query(target), **query)


def comparison(a: Draft, b: Draft | None = None) -> str:
    """Each word carries its own address. The second's is left out where it is the first's."""

    def spell(draft: Draft, implied: int) -> str:
        return f"address={draft.address:#x} " * (draft.address != implied) + spell_bytes(draft.data)

    return with_query(
        "/compare",
        **target_query(a.target),
        a=spell(a, 0),
        b=b and spell(b, a.address),
        kind=a.kind,
        at=f"{a.address + a.offset:#x}" if a.members[1:] else "",
    )
