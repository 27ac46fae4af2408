"""The notes' loader, and that the notes cover every target."""

import tomllib

import pytest
from isaview.asm.api import encode
from isaview.codec.instruction import Instruction
from isaview.isa.errors import DataError
from isaview.isa.evidence import evidence_for
from isaview.isa.fields import Role
from isaview.isa.notes import FAMILIES, Notes, cited_note, equivalents, jobs, notes_for, notes_of
from isaview.isa.target import all_targets, find_target

each_target = pytest.mark.parametrize("target", all_targets(), ids=lambda target: target.id)
DEFAULTS = '[defaults]\ncertainty = "documented"\ncategory = "compare"\n'


def load(*texts, manual=()):
    return Notes(((f"file{number}.toml", tomllib.loads(text)) for number, text in enumerate(texts)), manual)


def test_a_pattern_builds_a_note_from_parts_in_any_file():
    notes = load(
        DEFAULTS
        + """
        [instructions.v_cmp_ne]
        title = "Its own"
        description = "Wins."
        [patterns."v_cmp{x}_{test}"]
        title = "{test}{x}"
        description = "a {test.sign} b, in {braces}."
        aliases = ["cmp {test.key}", "{x}"]
        """,
        """
        [parts]
        x = { "" = "", x = " to EXEC" }
        test = { lt = { text = "less", sign = "<" }, ne = { text = "unequal", sign = "!=" } }
        """,
    )
    note = notes.instruction("v_cmp_lt")
    assert (note.title, note.description, note.aliases) == ("Less", "A < b, in {braces}.", ("cmp lt",))
    assert notes.instruction("v_cmpx_ne").title == "Unequal to EXEC"
    assert notes.instruction("v_cmp_ne").title == "Its own"
    assert notes.instruction("v_cmp_lt_f32") is None


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (DEFAULTS + '[instructions.A]\ntitle = "T"', "A: .*description"),
        (DEFAULTS + '[instructions.A]\ntitle = "T"\ndescription = "D"\ncategory = "odd"', "unknown category"),
        ('[instruction.A]\ntitle = "T"', "unknown tables"),
        ('[terms]\nX = "Again."', "explained twice"),
        ('phrases = { one = "1" }\nterms = { Y = "$two" }', "no phrase 'two'"),
    ],
)
def test_a_faulty_file_is_named(text, complaint):
    with pytest.raises(DataError, match=f"file1.toml: .*{complaint}"):
        load('[terms]\nX = "Once."', text)


@pytest.mark.parametrize(
    ("term", "mnemonic", "words"),
    [
        (".RZ", "FADD", ["toward zero"]),
        ("RZ", "FADD", ["reads as zero"]),
        (".FTZ.RZ", "FADD", ["Flush to zero", "toward zero"]),
        (".STRONG.GPU", "LDG", ["Coherent", "this GPU"]),
        (".L", "SHF", ["left"]),
        (".L", "QSPC", ["Local"]),
        ("SR_TID.X", "S2R", ["threadIdx.x"]),
        (".64x128x16", "HGMMA", ["Shape"]),
    ],
)
def test_a_term_is_explained_for_its_instruction(term, mnemonic, words):
    line = notes_for("sass").term(term, mnemonic)
    assert all(word in line for word in words)


def test_a_name_is_explained_only_in_its_role_and_where_it_holds():
    notes = load(
        """
        terms = { B0 = "A barrier." }
        modifiers = { E = "Wide.", W = "Wraps.", "A B" = { B0 = "A byte." }, C = { W = "" } }
        fields = { DATA = "Stored." }
        """
    )
    assert (notes.term("B0", "A"), notes.term(".B0", "A"), notes.term(".B0", "C")) == ("A barrier.", "A byte.", None)
    assert (notes.term("E"), notes.term(".E.W", "A"), notes.term(".E.W", "C")) == (None, "Wide. Wraps.", "Wide.")
    assert (notes.term(".B0", "A", "B"), notes.term(".B0", "A", "C")) == ("A byte.", None)
    assert (notes.field("DATA", "A", Role.OPERAND), notes.field("DATA", "A", Role.UNUSED)) == ("Stored.", None)


@pytest.mark.parametrize(
    ("manual", "description", "line"),
    [
        ((), "Waits for a. Ends.", "Old."),
        (("m2", "new"), "Waits for b. More on b. Ends.", "New."),
        (("m3", "new"), "Waits for b. More on b. Ends.", "Newest."),
    ],
)
def test_prose_follows_the_manual(manual, description, line):
    notes = load(
        DEFAULTS + '[instructions.A]\ntitle = "T"\ndescription = "Waits for $counter. $more Ends."',
        """
        phrases = { counter = "a", "counter@new" = "b", more = "", "more@new" = "More on $counter." }
        terms = { x = "Old.", "x@other new" = "New.", "x@m3" = "Newest." }
        """,
        manual=manual,
    )
    assert (notes.instruction("A").description, notes.term("x")) == (description, line)


@pytest.mark.parametrize(
    ("arch", "mnemonic", "said", "not_said"),
    [
        ("vega", "v_cmpx_lt_f32", "also to EXEC", "only to EXEC"),
        ("gfx1030", "v_cmpx_lt_f32", "only to EXEC", "also to EXEC"),
        ("vega", "v_add_f16", "becomes zero", "kept"),
        ("gfx1010", "v_add_f16", "kept", "becomes zero"),
        ("gfx942", "v_cvt_f32_fp8", "bias 8", "448"),
        ("gfx950", "v_cvt_f32_fp8", "bias 7", "240"),
        ("gfx1100", "ds_max_f32", "signalling one is stored", "either kind"),
        ("gfx1200", "ds_max_num_f32", "either kind", "signalling"),
        ("gfx90a", "ds_cmpst_b32", "compare with comes first", "new value comes first"),
        ("gfx1100", "ds_cmpstore_b32", "new value comes first", "compare with comes first"),
        ("gfx1100", "global_store_b32", "`vscnt`", "`vmcnt`"),
        ("gfx1200", "global_store_b32", "`storecnt`", "`vscnt`"),
        ("gfx1100", "ds_bpermute_b32", "modulo 32", "modulo 64"),
    ],
)
def test_each_generation_is_told_what_holds_for_it(arch, mnemonic, said, not_said):
    description = notes_of(find_target(arch)).instruction(mnemonic).description
    assert said in description
    assert not_said not in description


def test_a_renamed_instruction_shares_its_note_and_its_jobs():
    notes = notes_of(find_target("gfx1100"))
    assert notes.instruction("v_clz_i32_u32") is notes.instruction("v_ffbh_u32")
    assert [job.name for job in equivalents("amdgpu", "global_load_b32")] == ["Load from global memory"]


@pytest.mark.parametrize(
    ("arch", "mnemonic", "certainty", "cited"),
    [
        ("vega", "v_add_f32", "documented", '"Vega" Instruction Set Architecture (January 2020), section 12.7.'),
        ("gfx942", "ds_read_b32", "documented", 'MI300" Instruction Set Architecture (August 2025), section 12.12.'),
        ("gfx942", "s_atc_probe", "documented", 'has no entry for it; see AMD\'s "AMD Instinct MI200"'),
        ("gfx1200", "v_add_f64", "documented", '"RDNA4" Instruction Set Architecture (April 2025), section 16.7.'),
        ("gfx1030", "image_sample_cd_g16", "inferred", ""),
        ("r700", "SAMPLE_C_L", "documented", "section 9.4."),
        ("r700", "TEX_ACK", "inferred", ""),
    ],
)
def test_a_note_cites_the_manual_of_its_target(arch, mnemonic, certainty, cited):
    note = cited_note(find_target(arch), mnemonic)
    assert (note.certainty, bool(note.source)) == (certainty, bool(cited))
    assert cited in note.source


@each_target
def test_nothing_is_documented_without_a_citation_or_inferred_by_oversight(target):
    for mnemonic in target.mnemonics:
        note, stated = cited_note(target, mnemonic), notes_of(target).instruction(mnemonic).certainty
        assert bool(note.source) == (note.certainty == "documented") == (not stated), mnemonic


@each_target
def test_every_format_has_a_line(target):
    assert [name for name in target.formats if not notes_of(target).format(name)] == []


@each_target
def test_every_instruction_has_a_title_a_category_and_a_description(target):
    notes = {mnemonic: notes_of(target).instruction(mnemonic) for mnemonic in target.mnemonics}
    assert [name for name, note in notes.items() if not (note and note.title and note.description)] == []


@each_target
def test_every_operand_has_a_line(target):
    named = {(field.name, v.mnemonic) for v in target.variants for field in v.fields if field.role is Role.OPERAND}
    assert {name for name, mnemonic in named if not notes_of(target).field(name, mnemonic)} == set()


def test_a_sass_meaning_is_called_observed_only_with_evidence():
    observed = {name for name, note in notes_for("sass").instructions.items() if note.certainty == "observed"}
    assert observed == {name for t in all_targets() if t.family == "sass" for name in evidence_for(t.id)}


def test_equivalents_name_real_instructions_of_several_families():
    real = {(target.family, mnemonic) for target in all_targets() for mnemonic in target.mnemonics}
    named = {(family, name) for job in jobs() for family, names in job.mnemonics.items() for name in names}
    assert named - real == set()
    assert all(len(job.mnemonics) + len(job.none) > 1 for job in jobs())
    assert all(set(job.none) <= set(FAMILIES) - job.mnemonics.keys() for job in jobs())


@pytest.mark.parametrize("family", FAMILIES)
def test_the_primers_examples_encode(family):
    examples = [example for section in notes_for(family).primer for example in section.examples]
    assert examples
    for example in examples:
        results = list(encode(find_target(example.arch), example.text))
        assert results
        assert all(isinstance(result, Instruction) and not result.has_error for result in results), example.text
