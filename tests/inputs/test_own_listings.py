"""Whatever isaview lists can be pasted back, as it is or quoted."""

from pathlib import Path
from random import Random

import pytest
from isaview.cli.main import main
from isaview.isa.target import find_target
from isaview.paste.choose import read_paste

BINARIES = Path(__file__).parent / "binaries"
SEEDS = 12


def code_for(arch, random):
    """Examples, some with flipped bits, random scheduling or a cut-off end, so that notes and errors are listed."""
    target, pieces = find_target(arch), []
    for _ in range(random.choice([1, 2, 5, 30])):
        variant = random.choice(target.variants_of(random.choice(sorted(target.mnemonics))))
        size, word = variant.size_of(variant.example), variant.example
        for _ in range(random.choice([0, 0, 1, 8])):
            word ^= 1 << random.randrange(8 * size)
        if target.family == "sass" and random.random() < 0.7:
            word ^= random.getrandbits(21) << 105
        pieces.append(word.to_bytes(size, "little"))
    return (
        b"".join(pieces)
        + bytes(random.choice([0, 0, 0, 64]))
        + random.randbytes(random.choice([0, 0, random.randrange(16)]))
    )


def printed(capfd, *arguments):
    main([str(argument) for argument in arguments])
    return capfd.readouterr().out


def placed(listing, arch):
    result = read_paste(listing, arch)
    assert result.notes == [], listing
    return sorted(byte for block in result.best.blocks for byte in enumerate(block.data, block.address))


def quoted(listing):
    return "".join(f"> {line}" for line in listing.splitlines(keepends=True))


@pytest.mark.parametrize("command", ["decode", "disasm"])
def test_a_listing_gives_its_bytes_back(capfd, tmp_path, command, any_target):
    arch = any_target.id
    for seed in range(SEEDS):
        random = Random(f"{command} {arch} {seed}")
        code = code_for(arch, random)
        address = 0 if arch == "r700" else random.choice([0, 0x100, 0x7FFF12345600])
        (tmp_path / "code").write_bytes(code)
        source = f"bytes:{code.hex()}" if command == "decode" else tmp_path / "code"
        kind = ["--kind", random.choice(["program", "cf", "alu", "fetch"])] if arch == "r700" else []
        listing = printed(capfd, command, "--arch", arch, "--address", hex(address), *kind, source)
        assert placed(listing, arch) == placed(quoted(listing), arch) == list(enumerate(code, address)), listing


@pytest.mark.parametrize(
    ("arch", "text"),
    [
        ("sm90", "[B0-2--5:R1:W2:Y:S15] @!P0 MOV R1, 0x3f800000\nBRA 0x0"),
        ("vega", "v_mov_b32 v0, 0x12345678\n.long 0xffffffff\ns_endpgm"),
        ("r700", "00 EXP_DONE: PIX0, R0\nEND_OF_PROGRAM"),
    ],
)
def test_what_encode_prints_gives_its_bytes_back(capfd, tmp_path, arch, text):
    printed(capfd, "encode", "--arch", arch, "--output", tmp_path / "code", text)
    listing = printed(capfd, "encode", "--arch", arch, text)
    assert placed(listing, arch) == list(enumerate((tmp_path / "code").read_bytes()))


def test_a_demangled_name_is_neither_code_nor_a_mention():
    listing = (
        "// Function: _Z1fILm18446744073709551615EEvv\n// void sm_86::f<18446744073709551615ul, 12345678>()\n"
        "0000:  bf810000  s_endpgm\n"
    )
    result = read_paste(listing, "vega")
    assert [(block.function, block.data.hex()) for block in result.best.blocks] == [
        ("_Z1fILm18446744073709551615EEvv", "000081bf")
    ]
    assert result.notes == []


@pytest.mark.parametrize("name", ["kernels.cubin", "kernels.hsaco"])
def test_the_listing_of_a_file_lists_the_same_lines_again(capfd, name):
    def instructions(listing):
        return [line for line in listing.splitlines() if line and not line.startswith("//")]

    listing = printed(capfd, "disasm", BINARIES / name)
    assert instructions(printed(capfd, "decode", listing)) == instructions(listing)
