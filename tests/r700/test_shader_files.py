"""`encode` writes a `.gsh` from header lines and code, and an exact listing gives one back."""

import random
import struct

import isaview
import pytest
from isaview.cli.main import main
from isaview.objects import gsh
from isaview.objects.metadata.gx2 import LAYOUTS, ROW_FORMATS, FileLayout, Header, members_in

VERTEX = """; $MODE = "UniformRegister"
; $ATTRIB_VARS[0].name = "position"
; $attrib_vars[1].name= "tint; or colour"
; $ATTRIB_VARS[1].type = "Float3"  ; an older spelling
; $NUM_SPI_VS_OUT_ID = 1
; $SPI_VS_OUT_ID[0].SEMANTIC_0 = 0
00 CALL_FS NO_BARRIER
01 EXP_DONE: POS0, R1
02 EXP_DONE: PARAM0, R2 NO_BARRIER
END_OF_PROGRAM"""
PIXEL = """; $NUM_SPI_PS_INPUT_CNTL = 1
; $SPI_PS_INPUT_CNTL[0].DEFAULT_VAL = 1
00 ALU: KCACHE0(CB1:0-15)
  0 x: MOV R4.x, KC0[0].y
01 EXP_DONE: PIX0, R4.xxx1
END_OF_PROGRAM
"""


@pytest.fixture
def encode(tmp_path, capfd):
    def run(text, name="out.gsh"):
        path = tmp_path / name
        path.unlink(missing_ok=True)
        status = main(["encode", "--arch", "r700", "--output", str(path), text])
        assert path.exists() == (status == 0)
        return path.read_bytes() if status == 0 else capfd.readouterr().err

    return run


def blocks_of(data):
    offset, blocks = 32, {}
    while offset < len(data):
        magic, kind, size = struct.unpack_from(">4s12xII", data, offset)
        assert magic == b"BLK{"
        blocks[kind], offset = data[offset + 32 : offset + 32 + size], offset + 32 + size
    return blocks


@pytest.mark.parametrize("between", ["", "\n", "\r\n\r\n"])
def test_two_sources_make_one_file(encode, between):
    data = encode(VERTEX + between + PIXEL)
    blocks = blocks_of(data)
    assert (data[:20], list(blocks)) == (b"Gfx2" + struct.pack(">4I", 32, 7, 1, 2), [3, 5, 6, 7, 1])
    assert (blocks[5], blocks[7]) == (encode(VERTEX, "bare.bin"), encode(PIXEL, "bare.bin"))
    # The offsets are those of GX2VertexShader and GX2PixelShader in wut's gx2/shaders.h.
    vertex, pixel = (struct.unpack_from(f">{count}I", blocks[kind]) for kind, count in ((3, 85), (6, 58)))
    assert (vertex[0], vertex[3], vertex[4]) == (0x103, 1, 0xFFFFFF00)
    assert vertex[15:20] == (0xFFFFFFFC, 2, 0, 1, 0xFF)
    assert (vertex[0xD0 // 4], vertex[0x104 // 4], vertex[0x108 // 4]) == (len(blocks[5]), 2, 0xD0600134)
    assert vertex[0x134 // 4 :] == (0xCA700154, 11, 0, 0, 0xCA700160, 10, 0, 1)
    assert blocks[3][0x154:0x170] == b"position\0\0\0\0tint; or colour\0"
    assert (pixel[:6], pixel[0xAC // 4]) == ((5, 2, 0x14000001, 0, 1, 0x100), 1)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("; $NUM_SPI_PS_INPUT_CTL = 1\n" + PIXEL, "line 1, column 3: a pixel shader has no NUM_SPI_PS_INPUT_CTL: did"),
        ("; $SQ_PGM_RESOURCES_PS.NUM_GPRS = 2\n" + PIXEL, "the program uses 5 registers"),
        ("; $SPI_PS_INPUT_CNTL[32].SEMANTIC = 1\n" + PIXEL, "an index from 0 to 31"),
        ("; $SPI_PS_INPUT_CNTL[0].DEFAULT_VAL = 4\n" + PIXEL, "does not fit in 2 bits"),
        ('; $SAMPLER_VARS[0].type = "flat"\n' + PIXEL, "expected one of sampler1D"),
        ("; $MODE\n" + PIXEL, "expected $NAME = value"),
        (VERTEX + "\n" + PIXEL.replace("MOV", "MOVE"), "line 14,"),
        ("00 NOP\nEND_OF_PROGRAM", "not plainly one vertex shader"),
        ("// Function: compute_shader_0\n" + PIXEL, "cannot write the header of a compute shader"),
    ],
)
def test_a_bad_source_writes_nothing(encode, text, reason):
    assert reason in encode(text)


def random_header(chance, stage, sizes):
    members = members_in(" ".join(LAYOUTS[stage]))
    dwords = {name: [chance.getrandbits(32) * chance.randrange(2) for _ in range(n)] for name, n in members.items()}
    name = lambda: "".join(chance.choices('ab[0]"\\;é\n/*', k=chance.randrange(9)))  # noqa: E731
    rows = {
        "uniform_blocks": lambda: (name(), 3, 64),
        "uniforms": lambda: (name(), chance.randrange(45), 1, chance.randrange(-1, 99), chance.randrange(-1, 2)),
        "initial_values": lambda: (0.1, -0.0, float("inf"), 1e-40, 4),
        "loops": lambda: (1, 0xFFFFFFFF),
        "samplers": lambda: (name(), chance.randrange(12), 2),
        "attributes": lambda: (name(), 9, 0, chance.randrange(-1, 8)),
    }
    tables = {table: [rows[table]() for _ in range(chance.randrange(3))] for table in ROW_FORMATS if table in members}
    return Header(stage, dwords | {key: [size] for key, size in sizes.items()}, tables, chance.choice([1, 4])).packed()


@pytest.mark.parametrize("seed", range(8))
def test_a_file_survives_its_exact_listing(encode, tmp_path, capfd, seed):
    chance, code = random.Random(seed), encode(PIXEL, "bare.bin")
    size = {"size": len(code)}
    shaders = [(stage, random_header(chance, stage, size), code) for stage in ("vertex", "vertex", "pixel")]
    shaders += [("geometry", random_header(chance, "geometry", size | {"copy_size": len(code)}), code)]
    layout = FileLayout((7, 1, 2, seed % 2, 0, 0), (0,) * 30 if seed % 3 else (), [1, 0x100, 0x200][seed % 3])
    (tmp_path / "in.gsh").write_bytes(data := gsh.packed([*shaders, ("geometry_copy", None, code)], layout))
    assert main(["disasm", "--exact", str(tmp_path / "in.gsh")]) == 0
    assert encode(capfd.readouterr().out) == data


@pytest.mark.parametrize("between", ["\n", "\n.org 0\n", "\n.set unused, 1\n"])
def test_each_shader_of_a_source_is_analysed_alone(tmp_path, between):
    (path := tmp_path / "both.s").write_text(
        f"// code for latte\n{VERTEX}{between}// Function: pixel_shader_0\n{PIXEL}"
    )
    vertex, pixel = isaview.open(path)
    assert (vertex.counts.instructions, pixel.counts.instructions, pixel.name) == (3, 3, "pixel_shader_0")
    assert main(["check", str(path)]) == 0


def test_a_message_about_a_later_shader_counts_lines_from_the_top(encode):
    text = f"{VERTEX}\n{PIXEL}.org 0x100\n.long 1, 2\n"
    other = text.splitlines().index("  0 x: MOV R4.x, KC0[0].y") + 1
    assert f"this overlaps line {other}," in encode(text.replace("00 ALU:", "00 ALU: ADDR(32)"))


def test_a_cut_off_program_keeps_its_register_count(encode, tmp_path, capfd):
    data = encode(VERTEX)
    code = blocks_of(data)[5]
    last = struct.pack("<II", 0x00014000, 0x141F0688)  # a burst of 16 registers, and no END_OF_PROGRAM
    (path := tmp_path / "cut.gsh").write_bytes(data := data.replace(code, code[:16] + last))
    main(["disasm", "--exact", str(path)])
    assert encode(capfd.readouterr().out) == data
