"""R700 code as source text, with symbols and macros."""

from ...asm.dialect import Dialect


class R700Dialect(Dialect):
    fixed_text = r"[A-Za-z]\w*+\s*+:(?:\s*+\d++\s*+-\s*+\d++)?|[*/]\s*+[24]\b(?=\s+[R_])"  # x:, CB0:0-15, MUL*2
    indexed_files = "R"
