"""Removes what terminals, browsers and editors add to text, and spells escaped strings as plain bytes."""

import re
import unicodedata

_COLOURS_AND_INVISIBLES = re.compile(r"\x1b\[[0-9;]*+[A-Za-z]|[\ufeff\u200b-\u200f\u2060\u00ad]")
_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
_ENTITY = re.compile(r"&(?:nbsp|gt|lt|amp|quot|#\d{2,3}|#x[0-9a-f]{2});", re.IGNORECASE)
_HEX_ESCAPE = re.compile(r"\\x([0-9a-f]{2})", re.IGNORECASE)
_STRING = re.compile(r"""[bB]?(?:"((?:[^"\\]|\\.)*+)"|'((?:[^'\\]|\\.)*+)'|["'].*)""")
_STRING_BYTE = re.compile(r"\\[xX]([0-9a-fA-F]{2})|\\([0-3]?[0-7]{1,2})|\\(.)|(.)")
_LETTER_ESCAPES = {"a": 7, "b": 8, "t": 9, "n": 10, "v": 11, "f": 12, "r": 13}
_BEFORE_ITALICS = re.compile("_0x")
_ITALICS = re.compile(r"(?<!\w)_{1,2}+(0x[0-9a-fA-F]++)_{1,2}+(?!\w)")
_MARKDOWN_ESCAPE = re.compile(r"\\(?=[*_\[\]|])")
_LINE_WITH_BACKSLASH = re.compile(r"^[^\\\n]*+\\.*+", re.MULTILINE)
_ESCAPED_BREAK = re.compile(r"(?:\\r)?\\n")
_H = "[0-9a-fA-F]"
_DUMP = re.compile(rf"[-+<!\s>]*+(?:0[xX])?{_H}{{4,16}}:?((?:\s{{1,2}}(?:{_H}{{2}}){{1,64}}+(?=\s|$)){{1,64}}+)")
_SHOWN = bytes(byte if 32 <= byte < 127 else ord(".") for byte in range(256))
_FULL_ROW_BYTES = 16


def clean_lines(text: str) -> list[str]:
    return clean_text(text).split("\n")


def clean_text(text: str) -> str:
    """Its lines end in a plain line feed. Each step first looks for one character, which is many times quicker."""
    if "\x1b" in text or not text.isascii():
        text = _COLOURS_AND_INVISIBLES.sub("", text)
    if "&" in text:
        text = _ENTITY.sub(_unescaped, text)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_QUOTES)
    if _BEFORE_ITALICS.search(text):
        text = _ITALICS.sub(r"\1", text)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    text = text.replace("\u2028", "\n").replace("\u2029", "\n")
    if "\\" not in text:
        return text
    # A backslash among a dump's characters is no escape.
    text = _LINE_WITH_BACKSLASH.sub(lambda line: without_gutter(line[0])[0], text)
    if _HEX_ESCAPE.search(text):
        return "\n".join(map(_spell_escapes, text.split("\n")))
    # A listing copied out of JSON, a log or Markdown's source, with its escapes still in it.
    return _ESCAPED_BREAK.sub("\n", _MARKDOWN_ESCAPE.sub("", text)).replace("\\t", "\t")


def shown_beside(written: bytes) -> str:
    """The characters that a hex dump shows for these bytes."""
    return written.translate(_SHOWN).decode()


def without_gutter(line: str) -> tuple[str, str | None]:
    """Drop the characters that a hex dump shows beside its bytes. They also prove the byte order."""
    dump = _DUMP.match(line)
    if not dump:
        return line, None
    groups, end = dump[1].split(), dump.end()
    written = bytes.fromhex("".join(groups))
    loosely = None
    # The characters can start like more hex, so the cut moves back until they are those of the bytes before it.
    while len(gutter := _unframed(line[end:])) <= len(written):
        shown = shown_beside(written).strip()
        is_last = end == dump.end()
        stands_apart = line[end:].startswith("  ") or len(written) == _FULL_ROW_BYTES
        if (is_last or stands_apart) and sorted(gutter.replace(" ", "")) == sorted(shown.replace(" ", "")):
            return line[:end], "bytes" if gutter == shown and shown.strip(".") else None
        if is_last and ".." in gutter:  # as after a change of letter case, or where a tool shows other characters
            loosely = line[:end], "bytes" if gutter.upper() == shown.upper() and shown.strip(".") else None
        group = groups.pop()
        written, end = written[: -len(group) // 2], len(line[: end - len(group)].rstrip())
    return loosely or (line, None)


def _unframed(gutter: str) -> str:
    gutter = gutter.strip()
    return gutter[1:-1].strip() if gutter[:1] + gutter[-1:] in ("||", "><") and len(gutter) > 1 else gutter


def _unescaped(entity: re.Match[str]) -> str:
    import html

    return html.unescape(entity[0].lower())


def _spell_escapes(line: str) -> str:
    if not _HEX_ESCAPE.search(line):
        return line
    return _HEX_ESCAPE.sub(r" 0x\1", _STRING.sub(_spell_string, line))


def _spell_string(string: re.Match[str]) -> str:
    body = string[1] or string[2] or ""
    if not _HEX_ESCAPE.search(body):
        return string[0]
    return "[" + " ".join(f"0x{_byte(*found):02x}" for found in _STRING_BYTE.findall(body)) + "]"


def _byte(hexadecimal: str, octal: str, escaped: str, plain: str) -> int:
    if hexadecimal or octal:
        return int(hexadecimal, 16) if hexadecimal else int(octal, 8)
    return _LETTER_ESCAPES.get(escaped) or ord(escaped or plain)
