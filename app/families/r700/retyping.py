"""Replaces one instruction by new text, within its group."""

from ...asm.statements import Statement
from ...codec.diagnosis import EncodeError
from ...codec.encoder import encode_one
from ...isa.bits import overwrite
from ...isa.types.base import Context
from .groups import HABITS, place_literals, pool_bytes, read_operation
from .kinds import read_as
from .lines import END, Line
from .ports import BANK_SWIZZLE, Reads
from .source import Member, split_number
from .types.control import Select
from .words import (
    ALU,
    END_OF_PROGRAM,
    LAST,
    MOST_LITERALS,
    SLOT_SIZE,
    clause_kind,
    count_bits,
    dwords,
    flow_of,
    literal_channels,
    literal_size,
)


def retype(line: Line, text: str) -> bytes:
    _, statement = split_number(1, text)
    try:
        if not line.kind:
            raise EncodeError(0, "these bytes are data, not an instruction")
        return _retype_in_group(line, statement) if line.kind == ALU and line.group else _retype_alone(line, statement)
    except EncodeError as error:
        raise EncodeError(statement.column + error.offset, error.message) from None


def _retype_alone(line: Line, statement: Statement) -> bytes:
    base = line.word
    for field in line.variant.fields if line.variant else ():
        if isinstance(field.type, Select):  # a swizzle that is left out means xyzw, not what was there
            base = field.bits.replace(base, field.default)
    encoding = encode_one(line.target, statement.text, Context(), line.kind, base)
    if line.variant and clause_kind(flow_of(line.variant)) == clause_kind(flow_of(encoding.variant)) != "":
        where = encoding.variant.by_name["ADDR"].bits.mask | count_bits(encoding.variant).mask
        encoding.word = overwrite(encoding.word, where & encoding.open_bits, line.word)  # it keeps its clause
    if line.hides_end:  # its text never showed the bit, so new text does not drop it
        if END not in encoding.variant.by_name:
            raise EncodeError(0, f"this instruction ends the program, and {encoding.variant.mnemonic} cannot")
        encoding.word |= END_OF_PROGRAM
    return encoding.data


def _retype_in_group(line: Line, statement: Statement) -> bytes:
    """The other instructions keep their literals; this one's take the channels that are left."""
    members = [(peer.variant, peer.word) for peer in line.group]
    index = next(index for index, peer in enumerate(line.group) if peer is line)
    old_pool = dwords(line.bundle[1][SLOT_SIZE * len(members) :])
    operation = read_operation(line.target, Member(statement, line.place.slot), base=line.word)
    kept = literal_channels([*members[:index], *members[index + 1 :]])
    if operation.names_literals:
        kept |= literal_channels([(operation.variant, operation.word)])
    pool: list[int | None] = [None] * MOST_LITERALS
    for channel in kept & set(range(len(old_pool))):
        pool[channel] = old_pool[channel]
    operation.numbers = [
        (source, number._replace(channel=old_pool.index(number.value)) if number.value in old_pool else number)
        for source, number in operation.numbers
    ]
    members[index] = (operation.variant, place_literals(operation, pool, HABITS[0]))
    if not operation.names_swizzle and (legal := [(variant, word) for variant, word in members if variant]) == members:
        chosen = Reads(legal).choose([member == index for member in range(len(legal))])
        members[index] = (operation.variant, BANK_SWIZZLE.replace(legal[index][1], chosen[index] if chosen else 0))
    size = literal_size(members) if old_pool or any(value is not None for value in pool) else 0
    if size:  # literals follow only a group that ends
        members[-1] = (members[-1][0], members[-1][1] | LAST)
    for channel, value in enumerate(old_pool):
        pool[channel] = value if pool[channel] is None else pool[channel]
    data = b"".join(word.to_bytes(SLOT_SIZE, "little") for _, word in members) + pool_bytes(pool, size)
    if not any(peer.is_broken for peer in line.group):
        for changed in read_as(line.target, data, 0, ALU):
            for problem in changed.problems:
                if problem.severity == "error":
                    raise EncodeError(0, problem.message)
    return data
