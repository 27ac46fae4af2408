"""The descriptions are laid out for reading and for diffs, so only their values go through a common writer."""

import json
import re
from collections.abc import Mapping

_BARE_KEY = re.compile(r"[\w-]+", re.ASCII)


def inline(value: object) -> str:
    """A value as TOML, on one line."""
    if not isinstance(value, Mapping):
        return json.dumps(value)
    pairs = (f"{key if _BARE_KEY.fullmatch(key) else json.dumps(key)} = {inline(item)}" for key, item in value.items())
    return f"{{ {', '.join(pairs)} }}"
