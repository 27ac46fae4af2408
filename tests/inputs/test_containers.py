import contextlib
import io
import os
import re
import shutil
import struct
import subprocess
import zlib
from itertools import groupby
from pathlib import Path

import pycxxfilt
import pytest
import zstandard
from hypothesis import given
from hypothesis import strategies as st
from isaview.objects.binary import Binary, reopen
from isaview.objects.magic import is_container
from isaview.objects.names import Demangler, _may_explode, demangled
from isaview.objects.parts import Module, Skipped
from isaview.objects.walk import functions, scan
from isaview.objects.window import DamagedError

BINARIES = Path(__file__).parent / "binaries"
CUBIN = (BINARIES / "kernels.cubin").read_bytes()
CODE_OBJECT = (BINARIES / "kernels.hsaco").read_bytes()
ZSTD_FATBIN = (BINARIES / "zstd.fatbin").read_bytes()
ROCRAND = Path("/usr/lib/x86_64-linux-gnu/librocrand.so.1")


def sample(name):
    return (BINARIES / name).read_bytes()


def listed(data):
    """The symbol and size of each function, as a command or an upload gets them."""
    codes = list(Binary(stream := io.BytesIO(data)).select())
    for _, module in groupby(codes, lambda code: code.source):
        for index, code in enumerate(module):
            assert reopen(stream, code.source, index).window.read() == code.window.read()
    return [(code.function, code.window.size) for code in codes]


def parts_of(data):
    return [part for _, part in scan(io.BytesIO(data))]


def code_of(data, machine):
    modules = [part for part in parts_of(data) if isinstance(part, Module) and part.machine == machine]
    return {function.name: function.code for module in modules for function in module.functions()}


def cuobjdump_code():
    listing = (BINARIES / "kernels.sass").read_text()
    return {
        body.split()[0]: b"".join(bytes.fromhex(half)[::-1] for half in re.findall(r"/\* 0x(\w+) \*/", body))
        for body in listing.split("Function : ")[1:]
    }


def bundle(*entries):
    offset = 32 + sum(24 + len(name) for name, _ in entries)
    table = b""
    for name, payload in entries:
        table += struct.pack("<QQQ", offset, len(payload), len(name)) + name
        offset += len(payload)
    return b"__CLANG_OFFLOAD_BUNDLE__" + struct.pack("<Q", len(entries)) + table + b"".join(p for _, p in entries)


BUNDLE = bundle((b"host-x86_64-unknown-linux", b""), (b"hipv4-amdgcn-amd-amdhsa--gfx900:xnack-", CODE_OBJECT))


def compressed_bundle(version, method, data=BUNDLE, claimed=None):
    packed = zstandard.compress(data) if method else zlib.compress(data)
    plain = claimed or len(data)
    sizes = {
        1: struct.pack("<I", plain % 2**32),
        2: struct.pack("<II", 24 + len(packed), plain % 2**32),
        3: struct.pack("<QQ", 32 + len(packed), plain),
    }
    return b"CCOB" + struct.pack("<HH", version, method) + sizes[version] + bytes(8) + packed


def gsh(*blocks, version=(7, 1)):
    body = b"".join(struct.pack(">4s7I", b"BLK{", 32, 1, 0, kind, len(data), 0, 0) + data for kind, data in blocks)
    return struct.pack(">4s7I", b"Gfx2", 32, *version, 2, 0, 0, 0) + body


def archive(*members):
    headed = (b"%-48s%-10d`\n%s%s" % (b"a.o/", len(m), m, b"\n" * (len(m) % 2)) for m in members)
    return b"!<arch>\n" + b"".join(headed)


def dll(fatbin):
    headers = b"MZ" + bytes(58) + struct.pack("<I4sHH16x", 64, b"PE\0\0", 0x8664, 1)
    return headers + struct.pack("<8s8xII16x", b".nv_fatb", len(fatbin), 128) + fatbin


@pytest.mark.parametrize("name", ["kernels.cubin", "plain.fatbin", "lz4.fatbin", "zstd.fatbin", "host.obj"])
def test_every_packing_gives_what_cuobjdump_lists(name):
    assert code_of((BINARIES / name).read_bytes(), "sm_90") == cuobjdump_code()


def test_static_libraries_and_dlls_are_opened():
    library = archive(b"odd", (BINARIES / "host.obj").read_bytes())
    assert code_of(library, "sm_90") == code_of(dll(ZSTD_FATBIN), "sm_90") == cuobjdump_code()


def test_the_older_cubin_abi_keeps_the_sm_in_the_low_byte():
    old = bytearray(CUBIN)
    old[8], old[48:52] = 7, struct.pack("<I", 0x5A055A)
    assert code_of(bytes(old), "sm_90") == cuobjdump_code()


def test_a_fatbin_names_its_gpus_and_what_is_not_machine_code():
    parts = parts_of(ZSTD_FATBIN)
    assert [part.machine for part in parts if isinstance(part, Module)] == ["sm_86", "sm_90", "sm_100"]
    assert Skipped("PTX", "not machine code") in parts


def test_file_offsets_point_at_the_code_unless_it_is_compressed():
    data = (BINARIES / "host.obj").read_bytes()
    for _, function in functions(BINARIES / "host.obj"):
        assert data[function.window.file_offset :].startswith(function.code)
    assert {function.window.file_offset for _, function in functions(BINARIES / "lz4.fatbin")} == {None}


def test_amd_functions_leave_out_the_padding_between_them():
    found = [(f.name, f.address, len(f.code), f.labels) for _, f in functions(BINARIES / "kernels.hsaco")]
    assert found == [("count_down", 0, 28, {8: "again"}), ("_Z4copyPi", 256, 8, {})]


@pytest.mark.parametrize(("version", "method"), [(1, 0), (1, 1), (2, 0), (2, 1), (3, 1)])
def test_compressed_bundles_of_every_version(version, method):
    expected = code_of(CODE_OBJECT, "gfx900")
    assert code_of(compressed_bundle(version, method), "gfx900") == code_of(BUNDLE, "gfx900") == expected != {}


def test_an_origin_leads_back_to_its_part():
    first = compressed_bundle(3, 1)
    stream = io.BytesIO(first + bytes(5000) + BUNDLE)
    [_, (origin, _)] = scan(stream)
    assert origin == len(first) + 5000
    assert [part.title for _, part in scan(stream, origin)] == ["code object, xnack-"]


def test_a_shader_file_holds_several_programs():
    data = gsh((3, b"hh"), (5, b"vertex.."), (7, b"pixel0.."), (7, b"pixel1.."), (1, b""))
    expected = {"vertex_shader_0": b"vertex..", "pixel_shader_0": b"pixel0..", "pixel_shader_1": b"pixel1.."}
    assert code_of(data, "latte") == expected


def test_a_cut_off_file_keeps_its_whole_parts_and_says_what_is_missing():
    *whole, damage = parts_of(ZSTD_FATBIN[:-100])
    assert whole[0].functions()
    assert damage.damaged
    assert re.fullmatch(r"cut off or damaged: the fatbin entry .* needs [\d,]+ bytes .*", damage.why)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (compressed_bundle(3, 1, claimed=5 << 40), "the limit is 1 GiB"),
        (compressed_bundle(3, 1, claimed=900 << 20), "200 times the file's size"),
        (compressed_bundle(3, 1, claimed=len(BUNDLE) + 1), "does not unpack to"),
        (BUNDLE[:24] + struct.pack("<Q", 1 << 60), "damaged bundle header"),
        (b"\x7fELF\x09\x01" + bytes(60), "damaged ELF header"),
        (gsh((5, bytes(64)))[:-1], "a block of type 5 needs 64 bytes"),
    ],
    ids=["terabytes", "bomb", "wrong size", "entry count", "class", "shader"],
)
def test_false_headers_are_refused(data, message):
    assert message in parts_of(data)[-1].why


SAMPLES = [CUBIN, CODE_OBJECT, ZSTD_FATBIN, BUNDLE, compressed_bundle(2, 1), gsh((5, bytes(16))), dll(ZSTD_FATBIN)]
SAMPLES += [sample(name) for name in ("concat.fatbin", "windows.obj", "symbols.co", "mixed.o")]
SAMPLES += [CUBIN[:5000], sample("symbols.co")[:-9], compressed_bundle(1, 1), archive(CODE_OBJECT)]


@given(st.sampled_from(range(len(SAMPLES))), st.lists(st.tuples(st.integers(-700, 200), st.integers(0, 255))))
def test_damage_is_only_ever_reported(sample, changes):
    data = bytearray(SAMPLES[sample])
    for offset, value in changes:
        data[offset % len(data)] = value
    for part in parts_of(bytes(data)):
        with contextlib.suppress(DamagedError):
            for function in part.functions() if isinstance(part, Module) else ():
                assert len(function.code) == function.window.size


def test_raw_code_is_no_container():
    assert is_container(io.BytesIO(CUBIN))
    assert not is_container(io.BytesIO(b"MZ" + bytes(126)))
    assert not is_container(io.BytesIO(b""))


def test_demangling_leaves_other_names_alone():
    assert [demangled(name) for name in ("_Z4copyPi", "fill", "_Z")] == ["copy(int*)", "fill", "_Z"]


def test_many_names_at_once_come_out_as_one_by_one_around_a_symbol_that_explodes():
    exploding = "_Z1f1AIiE" + "".join(f"S_IS{a}_S{a}_E" for a in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")
    symbols = [f"_Z{len(str(n)) + 1}f{n}PKi" + "S0_" * 20 for n in range(150)]
    names = [f"f{n}({', '.join(['int const*'] * 21)})" for n in range(150)]
    found = Demangler().each([*symbols[:70], exploding, "fill", *symbols[70:]])
    assert list(found) == [*names[:70], exploding, "fill", *names[70:]]


def test_names_are_demangled_without_fork(monkeypatch):
    monkeypatch.delattr(os, "fork")
    types, references = "abcdefghijklmnopqrstuvwxyz", ["", *"0123456789ABCDEFGHIJKLMNO"]
    symbol = "_Z1f" + "".join(f"1{name}" for name in types) + "".join(f"S{number}_" for number in references)
    assert _may_explode(symbol)
    assert Demangler()(symbol) == f"f({', '.join(types * 2)})"


@pytest.mark.parametrize("width", [2, 3, 10, 30])
def test_a_name_that_is_demangled_in_this_process_is_of_bounded_length(width):
    symbol, lengths = "_Z1f1AIiE", []
    for number in "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ":
        if _may_explode(symbol := f"{symbol}S_I{f'S{number}_' * width}E"):
            break
        lengths.append(len(pycxxfilt.demangle(symbol)))
    assert 1000 < max(lengths) < 8 << 20


SYMBOLS = [("real", 8), ("local", 4), ("unsized", 8), ("last", 4)]


@pytest.mark.parametrize("name", ["symbols.o", "symbols.co", "offload.bin", "windows.obj"])
def test_code_goes_to_the_symbol_that_has_it_and_padding_to_none(name):
    assert listed(sample(name)) == SYMBOLS


def big_coff(name, contents):
    header = bytes.fromhex("0000ffff 0200 6486 00000000 c7a1bad1eebaa94baf20faf66aa4dcb8") + bytes(16)
    table = struct.pack("<III8s8xII16x", 1, 96 + len(contents), 0, b"/4", len(contents), 96)
    return header + table + contents + struct.pack("<I", len(name) + 5) + name + b"\0"


def test_big_coff_objects_and_bsd_archives_are_opened():
    member = b"a long name.obj\0" + big_coff(b".hip_fatbin", BUNDLE)
    library = b"!<arch>\n%-48s%-10d`\n%s" % (b"#1/16", len(member), member)
    assert listed(library) == listed(archive(archive(CODE_OBJECT))) == listed(CODE_OBJECT)


def test_members_that_are_not_read_are_named():
    reasons = [part.why for part in parts_of(archive(b"BC\xc0\xde....", b"\0\0\xff\xff\0\0\x64\x86", b"notes"))]
    assert [reason.split()[1] for reason in reasons] == ["bitcode,", "import", "ELF"]


def test_a_thin_archive_opens_no_file_unless_it_is_given_a_folder():
    names = f"{BINARIES / 'kernels.cubin'}/\n".encode().ljust(1000, b"\n")
    thin = b"!<thin>\n%-48s%-10d`\n%s%-48s%-10d`\n" % (b"//", len(names), names, b"/0", len(CUBIN))
    assert ["thin archive" in part.why for part in parts_of(thin)] == [True]
    assert [part.machine for _, part in scan(io.BytesIO(thin), folder=BINARIES)] == ["sm_90"]


@pytest.mark.parametrize(
    ("name", "machines"),
    [("accelerated.cubin", ["sm_90a"]), ("family.cubin", ["sm_100f"]), ("concat.fatbin", ["sm_90", "sm_90a"])],
)
def test_feature_suffixes_are_kept(name, machines):
    assert [part.machine for part in parts_of(sample(name))] == machines
    assert [symbol for symbol, _ in listed(sample(name))] == ["separate"] * len(machines)


def test_relocatable_code_is_listed_unless_it_has_a_linked_form():
    whole = sorted(symbol for symbol, _ in listed(sample("mixed.o")))
    assert {"fill", "separate"} <= set(whole)
    assert len(whole) == len(set(whole))
    assert sorted(symbol for symbol, _ in listed(sample("mixed.o")[:-10])) == whole


@pytest.mark.parametrize("method", [0, 1])
def test_a_first_version_bundle_ends_where_its_data_does(method):
    one = compressed_bundle(1, method)
    assert listed(one + one + bytes(99) + one) == listed(CODE_OBJECT) * 3


def test_textures_of_version_6_0_are_no_shaders():
    assert parts_of(gsh((10, bytes(156)), (11, bytes(64)), version=(6, 0))) == [Skipped("texture", "not machine code")]


def amd_object(flags, *sections):
    """After the null section and the names, each of these: its type, flags, link and contents."""
    body, table = b"", bytes(64)
    for kind, section_flags, link, contents in [(3, 0, 0, b"\0k\0"), *sections]:
        table += struct.pack("<4xIQ8xQQI20x", kind, section_flags, 64 + len(body), len(contents), link)
        body += contents
    header = struct.pack(
        "<16sHHI16xQI6xHHH", b"\x7fELF\2\1\1", 1, 224, 1, 64 + len(body), flags, 64, len(sections) + 2, 1
    )
    return header + body + table


@pytest.mark.parametrize(
    ("kind", "note", "machine"),
    [
        (3, struct.pack("<HHIII", 4, 7, 9, 0, 7) + b"AMD\0AMDGPU\0\0", "gfx906"),
        (3, struct.pack("<HHIII", 4, 7, 8, 0, 3) + b"AMD\0AMDGPU\0\0", "gfx803"),
        (11, b"amdgcn-amd-amdhsa--gfx900+xnack\0", "gfx900"),
    ],
)
def test_a_version_2_code_object_names_its_gpu_in_a_note(kind, note, machine):
    notes = struct.pack("<III4s", 4, len(note), kind, b"AMD") + note
    assert [part.machine for part in parts_of(amd_object(1, (7, 0, 0, notes)))] == [machine]


def test_a_symbols_section_may_be_in_the_extended_table():
    symbols = bytes(24) + struct.pack("<IBxHQQ", 1, 0x12, 0xFFFF, 0, 4)
    sections = (1, 6, 0, bytes.fromhex("000081bf")), (2, 0, 1, symbols), (18, 0, 3, struct.pack("<II", 0, 2))
    assert listed(amd_object(0x2C, *sections)) == [("k", 4)]


def whole_code(data):
    parts, found, damage = parts_of(data), set(), False
    for part in parts:
        functions, message = part.whole_functions() if isinstance(part, Module) else ([], part.damaged)
        found |= {(part.machine, f.name, f.address, f.code) for f in functions if not f.name.startswith(".text+")}
        damage |= bool(message)
    return found, damage


@pytest.mark.parametrize(
    "name",
    [
        *("kernels.cubin", "family.cubin", "printing.cubin", "kernels.hsaco", "symbols.co"),
        *("host.obj", "plain.fatbin", "windows.obj"),
    ],
)
def test_a_cut_never_invents_code_and_a_late_one_loses_none(name):
    data = sample(name)
    whole, _ = whole_code(data)
    for size in range(len(data) - 1, 64, -len(data) // 60):
        found, damage = whole_code(data[:size])
        assert damage
        assert found <= whole
    assert whole_code(data[:-400] if name.endswith("cubin") else data[:-10])[0] == whole


def test_a_library_that_is_cut_inside_a_compressed_bundle_keeps_its_start():
    data = compressed_bundle(3, 0, bundle((b"a", CODE_OBJECT), (b"b", CUBIN)))
    assert listed(data[: len(data) // 2])[:2] == listed(CODE_OBJECT)


def test_rocrand_has_the_functions_and_words_that_llvm_finds(tmp_path):
    if not (ROCRAND.exists() and shutil.which("llvm-objdump-22")):
        pytest.skip("needs librocrand1 and llvm-22")
    (tmp_path / "lib.so").symlink_to(ROCRAND)
    subprocess.run(["llvm-objdump-22", "--offloading", "lib.so"], cwd=tmp_path, check=True, capture_output=True)
    [code_object] = tmp_path.glob("*gfx900*")
    listing = subprocess.check_output(["llvm-objdump-22", "-d", code_object], text=True)
    expected = {}
    for name, body in re.findall(r"^\w{16} <(\S+)>:\n((?:\t.*\n)+)", listing, re.MULTILINE):
        words = " ".join(re.findall(r"// \w{12}:((?: \w{8})+)", body.removesuffix(": 00000000\n"))).split()
        expected[name] = b"".join(bytes.fromhex(word)[::-1] for word in words)
    assert {function.name: function.code for _, function in functions(ROCRAND, ["gfx900"])} == expected


def test_a_caller_can_lower_the_limit_on_unpacking():
    [(_, refusal)] = scan(io.BytesIO(compressed_bundle(3, 1)), most_unpacked=500)
    assert "the limit of 500 bytes" in refusal.why
