"""What files record about their functions. The answers are the vendors' tools': see `metadata/build.sh`."""

import io
import random
import re
import struct
from pathlib import Path

import pytest
from isaview.codec.api import decode
from isaview.objects.binary import Binary
from isaview.objects.elf import Elf
from isaview.objects.metadata.annotations import annotate
from isaview.objects.metadata.model import Metadata
from isaview.objects.walk import scan
from isaview.objects.window import Window

FOLDER = Path(__file__).parent / "metadata"
PARTS = [name for name in vars(Metadata) if not name.startswith("_")]


def functions(name, address=0):
    data = name if isinstance(name, bytes) else (FOLDER / name).read_bytes()
    return {code.function: code for code in Binary(io.BytesIO(data), address=address).select()}


def annotations(code, metadata=None):
    instructions = list(decode(code.target, code.window.read(), code.address, code.kind))
    return annotate(code.target, metadata or code.metadata, instructions)


def names(code, metadata=None):
    return {name for found in annotations(code, metadata).names.values() for name in found}


@pytest.mark.parametrize("name", ["linked", "unlinked"])
def test_lines_jump_tables_and_relocations_are_nvdisasms(name):
    codes, listing = functions(f"{name}.cubin"), (FOLDER / f"{name}.sass").read_text()
    tables = 0
    for section in listing.split(".section .text.")[1:]:
        code = codes[section.partition(",")[0]]
        metadata, texts, chain = code.metadata, annotations(code).texts, []
        labels = {label: int(at, 16) for label, at in re.findall(r"(?s)\n(\.L_x_\d+):(?=.*?/\*(\w+)\*/)", section)}
        for before, at, text in re.findall(r"(?s)(.*?)/\*(\w{4})\*/ (.*?) ?;", section):
            chain = [(file, int(line)) for file, line in re.findall(r'File "(.*?)", line (\d+)', before)] or chain
            assert [line[:2] for line in metadata.line_at(int(at, 16)).chain] == chain
            if cases := re.search(r'BRANCH_TARGETS (.*)"', text):
                assert metadata.jump_tables[int(at, 16)] == tuple(labels[label] for label in cases[1].split(","))
                tables += 1
            elif name == "unlinked" and re.search(r"32@|`\([^.]", text) and "@srel" not in text:
                assert texts[int(at, 16)] == text
        assert not metadata.problems
    assert tables == 4


def test_a_cubins_resources_are_cuobjdumps():
    metadata = functions("linked.cubin", address=0x1000)["pick"].metadata
    assert metadata.summary == {"registers": 24, "stack": 32, "shared": 1280}
    assert [metadata.resources[key] for key in ("constant", "barriers", "max_threads")] == [561, 1, 128]
    assert [(p.offset, p.size) for p in metadata.parameters] == [(0, 8), (8, 4), (16, 16), (32, 1)]
    assert [subroutine[:2] for subroutine in metadata.subroutines] == [("$pick$_Z5twicef", 0x15D0)]
    assert min(metadata.jump_tables) == 0x11A0


def test_an_unlinked_callers_stack_is_not_known():
    codes = functions("unlinked.cubin")
    assert codes["pick"].metadata.summary["stack"] is None


def test_constants_are_named():
    code = functions("linked.cubin")["pick"]
    assert names(code) >= {"parameter 0", "parameter 2, bytes 8 to 15", "address of counter", "scale, bytes 4 to 7"}
    assert names(code, Metadata()) >= {"parameters + 0x8", "stack pointer"}


def test_launch_sizes_are_named_on_every_sm():
    with (FOLDER / "launch.fatbin").open("rb") as stream:
        codes = list(Binary(stream).select())
        assert len(codes) == 60
        for code in codes:
            size = code.function.replace("ntid_", "blockDim.").replace("nctaid_", "gridDim.")
            expected = {size, "stack pointer", "parameter 0"}
            expected |= set() if code.target.id == "sm75" else {"global memory descriptor"}
            assert {name.partition(",")[0] for name in names(code)} == expected


def test_a_code_objects_note_and_relocations():
    codes = functions("unlinked.o")
    metadata = codes["pick"].metadata
    assert metadata.summary == {"vgprs": 5, "agprs": 0, "sgprs": 39, "lds": 256, "scratch": 28}
    assert metadata.parameters[2][1:5] == (16, 16, "p", "Pair")
    assert set(codes["twice"].metadata.summary.values()) == {None}
    assert annotations(codes["pick"]).texts[0x18C] == "s_add_u32 s0, s0, twice@rel32@lo+4"
    assert names(codes["pick"]) >= {"parameter 0 (out)", "workgroup id y", "work-item id x"}


def test_an_overwritten_kernarg_pointer_names_nothing():
    code = functions("unlinked.o")["copy"]
    # s_load_dword s4, s[0:1], 0x0; s_mov_b32 s0, 0; s_cbranch_scc0 back to the load; s_endpgm
    for branch, expected in (("fcff84bf", {}), ("000080bf", {0: ("parameter 0 (out), low half",)})):
        instructions = list(decode(code.target, bytes.fromhex(f"000102c000000000 800080be {branch} 000081bf")))
        assert annotate(code.target, code.metadata, instructions).names == expected


@pytest.mark.parametrize("name", ["unlinked.o", "linked.co"])
def test_amd_inlining(name):
    lines = functions(name)["pick"].metadata.lines
    deepest = max((line.chain for _, line in lines if line), key=len)
    assert [(line.file, line.line) for line in deepest] == [("/src/pick.cl", number) for number in (3, 4, 11, 6)]
    assert [line.function for line in deepest[:2]] == ["inner", "outer"]


@pytest.mark.parametrize(("name", "size"), [("wave32.o", 32), ("wave64.o", 64), ("linked.co", 64)])
def test_wave_sizes_and_descriptors(name, size):
    with (FOLDER / name).open("rb") as stream:
        [(_, module)] = scan(stream)
        found = {f.name: f.reader(f.window, f.address) for f in module.functions()}
        assert {metadata.wave_size for metadata in found.values()} == {size}
        descriptor = found["pick"].descriptor
    assert descriptor.values["GROUP_SEGMENT_FIXED_SIZE"] == 256
    assert descriptor.vgprs == 8
    assert sum(field.bits.mask << 8 * word.offset for word in descriptor.words for field in word.fields) == 2**512 - 1


def test_a_shaders_variables():
    def block(kind, data):
        return struct.pack(">4s7I", b"BLK{", 32, 1, 0, kind, len(data), 0, 0) + data

    header = bytearray(0x134)  # GX2VertexShader, with one uniform, and attributes that lie past the end
    struct.pack_into(">I", header, 0, 0x104)
    struct.pack_into(">II", header, 0xE4, 1, 0xD0600134)
    struct.pack_into(">II", header, 0x104, 3, 0xD0600140)
    header += struct.pack(">4Ii", 0xCA700148, 29, 1, 0, -1) + b"mvp\0"
    start = struct.pack(">4s7I", b"Gfx2", 32, 7, 1, 2, 0, 0, 0)
    code = functions(start + block(3, header) + block(5, bytes(8)) + block(1, b""))["vertex_shader_0"]
    assert code.metadata.summary == {"registers": 4, "stack": 1}
    assert [variable[:2] for variable in code.metadata.shader.uniforms] == [("mvp", "mat4")]
    assert "the table of attributes" in code.metadata.problems[0]
    multiply = list(decode(code.target, struct.pack("<II", 0x81A04801, 0x60000090), 0, "alu"))  # R1.z * C2.w
    assert annotate(code.target, code.metadata, multiply).names == {0: ("mvp[2].w",)}


@pytest.mark.parametrize("name", ["unlinked.cubin", "unlinked.o", "linked.co"])
def test_damaged_tables_give_messages(name):
    whole, chance, messages = (FOLDER / name).read_bytes(), random.Random(1), 0
    sections = Elf(Window.of_unpacked(whole)).sections()
    tables = [
        s.header for s in sections if re.match(r"\.(debug|note|rel|nv\.info|nv\.call)", s.name) and s.header.sh_size
    ]
    for _ in range(60):
        data, table = bytearray(whole), chance.choice(tables)
        for _ in range(4):
            data[table.sh_offset + chance.randrange(table.sh_size)] = chance.randrange(256)
        metadata = functions(bytes(data))["pick"].metadata
        for part in PARTS:
            getattr(metadata, part)
        messages += bool(metadata.problems)
    assert messages
