"""Writes TOML laid out for reading and for diffs, which a general writer does not do."""

import json
import re
from collections.abc import Mapping
from typing import Any

_BARE_KEY = re.compile(r"[\w-]+", re.ASCII)
_WIDTH = 120


def inline(value: object) -> str:
    """A value as TOML, on one line."""
    if not isinstance(value, Mapping):
        return json.dumps(value)
    pairs = (f"{key if _BARE_KEY.fullmatch(key) else json.dumps(key)} = {inline(item)}" for key, item in value.items())
    return f"{{ {', '.join(pairs)} }}"


def document_text(document: Mapping[str, Any]) -> str:
    """Leaves out what is empty at the top. Whatever does not fit on a line becomes a table, or a list of lines."""
    return _table("", {name: value for name, value in document.items() if value})


def _table(path: str, table: Mapping[str, Any]) -> str:
    """Each variant is a table, however short, since the order of variants counts."""
    lines, sections = [], []
    for key, value in table.items():
        line = f"{key} = {inline(value)}\n"
        if isinstance(value, Mapping) and (path in ("", "variants") or len(line) > _WIDTH):
            sections.append(_table(f"{path}.{key}".lstrip("."), value))
        elif isinstance(value, list) and len(line) > _WIDTH:
            lines.append(f"{key} = [\n{_list_lines(value)}]\n")
        else:
            lines.append(line)
    return (f"\n[{path}]\n" if path and lines else "") + "".join(lines + sections)


def _list_lines(items: list[str]) -> str:
    lines = [" "]
    for item in map(inline, items):
        if len(lines[-1]) + len(item) + 2 > _WIDTH:
            lines.append(" ")
        lines[-1] += f" {item},"
    return "".join(f"{line}\n" for line in lines)
