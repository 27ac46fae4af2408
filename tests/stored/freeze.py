"""Writes the listing of each SASS target that has none yet: `python tests/stored/freeze.py`."""

from pathlib import Path

from isaview.codec.api import decode
from isaview.isa.target import all_targets

for target in all_targets():
    listing = Path(__file__).parent / "format-1" / f"{target.id}.s"
    if target.family == "sass" and not listing.exists():
        code = b"".join(variant.example.to_bytes(16, "little") for variant in target.variants)
        listing.write_text("".join(f"{line.exact}\n" for line in decode(target, code)))
        listing.with_suffix(".bin").write_bytes(code)
