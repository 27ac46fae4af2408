"""`isaview disasm`, as a script would use it."""

import re
from pathlib import Path

import pytest
from isaview.objects.walk import functions

INPUTS = Path(__file__).parents[1] / "inputs"
BINARIES, PASTES = INPUTS / "binaries", INPUTS / "pastes"
CUBIN, CODE_OBJECT = BINARIES / "kernels.cubin", BINARIES / "kernels.hsaco"
R700_PROGRAM = bytes.fromhex(
    next(row for row in (PASTES / "EXPECTED.tsv").read_text().splitlines() if row.startswith("r700")).split()[-1]
)


def without_space(text):
    return "".join(text.split())


@pytest.mark.parametrize("name", ["kernels.cubin", "lz4.fatbin", "host.obj"])
def test_disasm_agrees_with_cuobjdump(isaview, name):
    expected = [
        (body.split()[0], int(address, 16), without_space(text))
        for body in (BINARIES / "kernels.sass").read_text().split("Function : ")[1:]
        for address, text in re.findall(r"/\*(\w{4})\*/(.*);", body)
    ]
    outcome = isaview("disasm", "--json", "--arch", "sm90", BINARIES / name)
    assert [(o["function"], o["address"], without_space(o["text"])) for o in outcome.objects] == expected
    assert outcome.status == 0


def test_disasm_gives_file_offsets_and_names_what_it_skipped(isaview):
    outcome = isaview("disasm", "--json", BINARIES / "plain.fatbin")
    data = (BINARIES / "plain.fatbin").read_bytes()
    assert all(data[o["file_offset"] :].startswith(bytes.fromhex(o["bytes"])) for o in outcome.objects)
    assert {found["arch"] for found in outcome.objects} == {"sm86", "sm90", "sm100"}
    assert outcome.err == "skipped PTX: not machine code\n"


@pytest.mark.parametrize(("wanted", "names"), [("fill", ["fill"]), ("SCALE<float>", ["_Z5scaleIfEvPT_i"])])
def test_functions_are_chosen_by_symbol_or_demangled_name(isaview, wanted, names):
    assert [o["function"] for o in isaview("disasm", "--list", "--json", "--function", wanted, CUBIN).objects] == names


def test_a_cut_off_file_lists_what_is_whole(isaview):
    data = (BINARIES / "plain.fatbin").read_bytes()
    outcome = isaview("disasm", "--list", "-", stdin=data[:-2000])
    assert (outcome.status, outcome.out.count("sm90")) == (1, 2)
    assert "error: cut off or damaged" in outcome.err
    outcome = isaview("disasm", "--list", "--json", "-", stdin=CUBIN.read_bytes()[:5000])
    assert (outcome.status, [found["function"] for found in outcome.objects]) == (1, ["fill"])
    assert re.search(r"cut off .* not listed: .*_Z5scaleIfEvPT_i", outcome.err)
    assert isaview("disasm", "-", stdin=CUBIN.read_bytes()[:1000]).status == 2


def test_names_cannot_steer_the_terminal_or_add_lines(isaview):
    data = CODE_OBJECT.read_bytes().replace(b"count_down", b"\x1b[2J\ns_nop")
    out = isaview("disasm", "--exact", "-", stdin=data).out
    assert "// Function: \\x1b[2J\\ns_nop\n" in out


@pytest.mark.parametrize(("path", "arch"), [(CUBIN, "sm90"), (CODE_OBJECT, "vega")])
def test_exact_and_plain_listings_lead_back_to_the_code(isaview, tmp_path, path, arch):
    code = b"".join(function.code for _, function in functions(path))
    exact = isaview("disasm", "--exact", path).out
    assert isaview("encode", "--arch", arch, "--output", tmp_path / "code", stdin=exact).status == 0
    assert (tmp_path / "code").read_bytes() == code
    pasted = isaview("decode", "--json", stdin=isaview("disasm", path).out).objects
    listed = isaview("disasm", "--json", path).objects
    assert pasted == [{key: value for key, value in o.items() if key not in ("machine", "file_offset")} for o in listed]


def test_an_r700_program_round_trips_through_both_listings(isaview, tmp_path):
    exact = isaview("disasm", "--arch", "r700", "--exact", "-", stdin=R700_PROGRAM).out
    assert isaview("encode", "--arch", "r700", "--output", tmp_path / "code", stdin=exact).status == 0
    assert (tmp_path / "code").read_bytes() == R700_PROGRAM
    plain = isaview("disasm", "--arch", "r700", "-", stdin=R700_PROGRAM).out
    assert "END_OF_PROGRAM" in plain
    assert isaview("decode", stdin=plain).out == plain


@pytest.mark.parametrize(
    ("data", "message"),
    [(b"\x1f\x8b\x08\x00" + bytes(12), "this is a gzip file"), (b"s_endpgm", "looks like text")],
)
def test_other_files_are_listed_as_code_only_on_request(isaview, data, message):
    refused = isaview("disasm", "--arch", "vega", "-", stdin=data)
    assert (refused.status, refused.out) == (2, "")
    assert message in refused.err
    listed = isaview("disasm", "--arch", "vega", "--raw", "--json", "-", stdin=data)
    assert "".join(found["bytes"] for found in listed.objects) == data.hex()


def listed(isaview, *arguments, key="function", **options):
    return [found[key] for found in isaview("disasm", "--list", "--json", *arguments, **options).objects]


@pytest.mark.parametrize(
    ("arch", "machines"),
    [("sm90", ["sm_90", "sm_90a"]), ("sm_90", ["sm_90"]), ("SM_90a", ["sm_90a"]), ("sm90a", ["sm_90a"])],
)
def test_a_vendors_name_chooses_among_a_targets_code(isaview, arch, machines):
    assert listed(isaview, "--arch", arch, BINARIES / "concat.fatbin", key="machine") == machines


def test_every_output_tells_sm_90a_from_sm_90(isaview):
    path = BINARIES / "concat.fatbin"
    assert [line.split()[0] for line in isaview("disasm", "--list", path).out.splitlines()] == ["sm_90", "sm_90a"]
    assert re.findall(r"code for (\w+)", isaview("disasm", path).out) == ["sm_90", "sm_90a"]
    objects = isaview("disasm", "--json", path).objects
    assert {(found["arch"], found["machine"]) for found in objects} == {("sm90", "sm_90"), ("sm90", "sm_90a")}
    assert listed(isaview, "--arch", "sm_90", BINARIES / "accelerated.cubin", key="machine") == ["sm_90a"]


def test_symbols_with_no_code_of_their_own_are_named(isaview):
    outcome = isaview("disasm", BINARIES / "symbols.o")
    assert outcome.status == 0
    assert outcome.err == "skipped twin: another name for a function that is listed\nskipped empty: an empty function\n"
    assert listed(isaview, "--function", "twin", BINARIES / "symbols.o", key="size") == [8]


def test_a_thin_archives_members_are_read_from_beside_it(isaview, tmp_path):
    (tmp_path / "objects").mkdir()
    (tmp_path / "objects/k.o").write_bytes(CODE_OBJECT.read_bytes())
    names = b"objects/k.o/\ngone.o/\n\n"
    header = b"%-48s%-10d`\n"
    thin = b"!<thin>\n" + header % (b"//", len(names)) + names + header % (b"/0", 1) + header % (b"/13", 1)
    (tmp_path / "thin.a").write_bytes(thin)
    outcome = isaview("disasm", "--list", "--json", tmp_path / "thin.a")
    assert [(o["function"], o["file_offset"]) for o in outcome.objects] == [("count_down", None), ("_Z4copyPi", None)]
    assert (outcome.status, "gone.o is missing" in outcome.err) == (1, True)
    assert "member objects/k.o, member gone.o: a thin archive" in isaview("disasm", "-", stdin=thin).err


@pytest.mark.parametrize(
    ("number", "arch", "mixed"),
    [(0x51, "vega", "v_mad_mix"), (0x2E, "gfx906", "v_fma_mix"), (0x5F, "gfx942", "v_fma_mix")],
)
def test_gfx9_generic_gfx904_and_gfx9_4_generic_are_read_as_their_relatives(isaview, number, arch, mixed):
    data = bytearray(CODE_OBJECT.read_bytes().replace(bytes.fromhex("070085d2"), bytes.fromhex("0700a0d3")))
    data[48] = number
    outcome = isaview("disasm", "--json", "-", stdin=bytes(data))
    assert {found["arch"] for found in outcome.objects} == {arch}
    assert outcome.objects[2]["mnemonic"] == f"{mixed}_f32"


def test_patch_chooses_between_sm_90_and_sm_90a(isaview, tmp_path):
    members = (path.read_bytes() for path in (CUBIN, BINARIES / "accelerated.cubin"))
    both, out = tmp_path / "both.a", tmp_path / "out.a"
    both.write_bytes(b"!<arch>\n" + b"".join(b"%-48s%-10d`\n%s" % (b"k.cubin/", len(m), m) for m in members))
    arguments = "--address", "0", "--output", out, both, "NOP"
    assert "sm_90a" in isaview("patch", "--arch", "sm90", *arguments).err
    assert isaview("patch", "--arch", "sm_90a", *arguments).status == 0
    starts = [(o["machine"], o["mnemonic"]) for o in isaview("disasm", "--json", out).objects if not o["address"]]
    assert starts == [("sm_90", "LDC"), ("sm_90", "LDC"), ("sm_90a", "NOP")]
