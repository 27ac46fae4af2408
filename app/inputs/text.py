"""Text that arrives as bytes."""

_SNIFFED_BYTES = 512


def as_text(data: bytes) -> str:
    """UTF-8, or the UTF-16 that Windows shells write. Only comments can hold what does not decode."""
    import json

    return data.decode(json.detect_encoding(data), errors="replace")


def looks_like_text(start: bytes) -> bool:
    """Whether a file that starts like this is a listing or a dump, not code."""
    text = "".join(as_text(start[:_SNIFFED_BYTES])[:-1].split())
    return len(text) >= 8 and text.isprintable() and sum(not letter.isascii() for letter in text) <= len(text) // 20
