"""The notation of the tables of effects, on rules written for each case."""

import pytest
from isaview.asm.api import encode
from isaview.isa.effect_rules import EffectTable
from isaview.isa.effects import TargetEffects, idle_rules
from isaview.isa.errors import DataError
from isaview.isa.target import all_targets, find_target

FILES = '[files]\nR = "R{0..254}"\nP = "P{0..6}"\nvcc = "vcc_{lo,hi}"\n'
PLAIN = '{ unknown = "", flow = "next", operands = { "*" = "read", Rd = "write" } }'


@pytest.fixture
def effects_of(tmp_path):
    def work_out(text, *rules):
        path = tmp_path / "effects.toml"
        path.write_text(f"rules = [{', '.join(rules)}]\n{FILES}")
        target = find_target("sm90")
        [found] = encode(target, text)
        return TargetEffects(target, EffectTable([path]))[found.variant].of(found.word, found.context)

    return work_out


@pytest.mark.parametrize(
    ("rule", "reads", "writes"),
    [
        ("{}", "P1 R2", "R4"),
        ('{ operands = { Rd = "size:1,1,1,1,1,2,4" } }', "P1 R2", "R4 R5"),
        ('{ operands = { Rd = "size:1,1" } }', "P1 R2", None),
        ('{ when = "size=5", operands = { Rd = "update 2", Ra = "none" } }', "P1 R4 R5", "R4 R5"),
        ('{ when = "size=6", operands = { Rd = "4" } }', "P1 R2", "R4"),
        ('{ when = "absent=0", operands = { Rd = "4" } }', "P1 R2", "R4"),
        ('{ for = "LD*", except = "LDS", operands = { Rd = "4" } }', "P1 R2", "R4"),
        ('{ targets = "sm100", operands = { Rd = "4" } }', "P1 R2", "R4"),
        ('{ operands = { Ra = "?" } }', None, "R4"),
        ('{ operands = { Ra = "unknown" } }', None, None),
        ('{ unknown = "writes" }', "P1 R2", None),
        ('{ unnamed = { vcc = "read", P3 = "write" } }', "P1 R2 vcc_lo vcc_hi", "R4 P3"),
        ('{ unnamed = { P = "write only:size" } }', "P1 R2", "R4 P0 P2"),
    ],
)
def test_a_later_rule_replaces_what_it_states(effects_of, rule, reads, writes):
    found = effects_of("@P1 LDS.64 R4, [R2]", PLAIN, rule)
    assert (found.reads, found.writes) == tuple(names and tuple(names.split()) for names in (reads, writes))


def test_nothing_is_known_before_the_first_rule(effects_of):
    found = effects_of("MOV R1, R2", '{ for = "LDS", flow = "next", unknown = "" }')
    assert (found.reads, found.writes, found.flow) == (None, None, None)


@pytest.mark.parametrize(
    ("rule", "complaint"),
    [
        ('{ wen = "size=5" }', "'wen' is not part of a rule"),
        ('{ operands = { Rd = "wrote" } }', "'wrote' is neither a count"),
        ('{ operands = { Rd = "1,2" } }', "does not name the field"),
        ('{ operands = { Rd = "shape:1,2" } }', "there is no field 'shape'"),
        ('{ unnamed = { scc = "read" } }', "'scc' is no register"),
        ('{ flow = "branch" }', "'branch' is no flow"),
    ],
)
def test_a_faulty_rule_is_refused_with_its_place(effects_of, rule, complaint):
    with pytest.raises(DataError, match=f"effects.toml: rule 2: .*{complaint}"):
        effects_of("LDS R4, [R2]", PLAIN, rule)


@pytest.mark.parametrize("family", sorted({target.family for target in all_targets()}))
def test_every_rule_fits_some_variant(family):
    assert idle_rules([target for target in all_targets() if target.family == family]) == []
