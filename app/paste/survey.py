"""Surveys a long paste without decoding each word: its texts come in bulk, and only words in doubt are looked into."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import compress, count, groupby
from operator import ne, not_

from ..codec.decoder import StreamDecoder
from ..codec.instruction import Instruction
from .pieces import BulkTexts, Finding, PastedBlock, Span


def findings_in_bulk(blocks: list[PastedBlock], texts_of: BulkTexts) -> Iterator[Finding]:
    for target, alike in groupby(blocks, lambda block: block.suits_bulk and block.target):
        if target:
            decoder = StreamDecoder(target)
            yield from (_look_into(span, decoder) for span in texts_of(target, alike))
        else:
            yield from (block.finding() for block in alike)


def _look_into(span: Span, decoder: StreamDecoder) -> Finding:
    block, data, addresses, texts = span
    bounds = [*addresses, addresses[0] + len(data)]

    def decode(row: int) -> Instruction:
        return decoder.decode(data[bounds[row] - bounds[0] : bounds[row + 1] - bounds[0]], bounds[row])

    doubtful = {row: decode(row) for row in compress(count(), map(not_, texts))}
    finding = Finding(block, len(addresses), [], [])
    if block.statement_count:
        from .pasted_assembly import conflict_with, says_the_same

        said = block.statements(range(bounds[0], bounds[-1]))
        is_aligned = said.addresses == addresses
        beside = texts if is_aligned else map(dict(zip(addresses, texts, strict=True)).get, said.addresses)
        for index in compress(count(), map(ne, said.texts, beside)):
            row = index if is_aligned else bisect_right(addresses, said.addresses[index]) - 1
            if not texts[row] or not says_the_same(block.target, said.texts[index], _without_remarks(texts[row])):
                instruction = doubtful[row] = doubtful.get(row) or decode(row)
                if conflict := conflict_with(instruction, said.texts[index], said.lines[index]):
                    finding.conflicts.append(conflict)
    finding.doubtful.extend(doubtful.values())
    return finding


def _without_remarks(text: str) -> str:
    return text.partition("  ;")[0].partition("  //")[0]
