"""Settings that came with a link's code. They describe that code, and must not be forced on the next paste."""

from collections.abc import Mapping
from urllib.parse import parse_qsl, urlsplit
from zlib import crc32

from ..links import with_query

_SETTINGS = ("arch", "wave", "address", "kind")


def inherited_settings(form: Mapping[str, str], link: str, is_unpacked: bool) -> str:
    """For a form that shows a link's code, as it is spelled or unpacked: the settings, and the code they came with."""
    if not is_unpacked and with_query("", hex=form["hex"])[1:] not in urlsplit(link).query.split("&"):
        return ""
    return with_query("", **{name: form.get(name) for name in _SETTINGS}, code=_checksum(form))[1:]


def without_inherited(form: Mapping[str, str]) -> dict[str, str]:
    """Once the code is another, only the settings that the visitor has changed stay."""
    inherited = dict(parse_qsl(form.get("inherited", "")))
    is_same_code = inherited.get("code") == _checksum(form)
    stale = () if is_same_code else [name for name in _SETTINGS if form.get(name) == inherited.get(name)]
    return {name: value for name, value in form.items() if name not in ("inherited", *stale)}


def _checksum(form: Mapping[str, str]) -> str:
    return str(crc32(form.get("hex", "").strip().encode(errors="replace")))
