"""The examples of `docs/r700.md`."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs" / "r700.md").read_text()


def test_the_programs_assemble_and_the_listing_is_what_prints(r700):
    listing, source = re.findall(r"```r700\n(.*?)```", MANUAL, re.DOTALL)
    assert not any(line.problems for line in r700.decode(r700.assemble(source)))
    printed = [line.place.prefix + line.text for line in r700.decode(r700.assemble(listing)) if line.place.prefix]
    assert printed == [line.partition("  ;")[0] for line in listing.splitlines()[:-1]]


def test_the_instructions_of_the_syntax_table_assemble(r700):
    rows = re.findall(r"^\| (?:Clause|Jump, loop|Export|Memory write|ALU|Texture|Vertex) \|(.*)", MANUAL, re.MULTILINE)
    texts = [text for row in rows for text in re.findall(r"`([^`]+)`", row) if " " in text]
    assert len(texts) > 10
    assert [error for text in texts for error in r700.errors(text)] == []
