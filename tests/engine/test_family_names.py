"""Code outside `app/families/` names no family, target or mnemonic, so a new family needs no edit there.

Prose for people may name GPUs: comments, sentences and the text of pages. Examples may name instructions too.
The readers of containers, in `app/objects/`, use the vendors' names for their formats' constants and GPUs.
"""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import jinja2
import pytest
from isaview.isa.target import all_targets
from jinja2 import nodes

ROOT = Path(__file__).parents[2]
OTHER_NAMES = r"gcn|[rc]dna\d?|terascale|r[67]00|gfx\d\w*|sm\d+[af]?|nv(?:disasm|cc)|cuobjdump|amd(?:gcn|hsa)"
EXAMPLE_KEYWORDS = {"examples", "metavar"}
SENTENCE = re.compile(r"[^\\]*\b[A-Za-z]+,? [a-z]+,? [^\\]*|[^\\]* [a-z]+,? [A-Za-z]+\b[^\\]*")
SQL_MATCH = re.compile(r"\bMATCH :")  # SQLite's operator, and by chance a mnemonic
JS_COMMENT = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`[^`]*`)|/\*.*?\*/|(?<!\\)//[^\n]*""", re.DOTALL)


@cache
def family_names() -> re.Pattern[str]:
    about = ((t.family, t.generation, t.vendor, t.id, *t.aliases) for t in all_targets())
    names = sorted({re.escape(name.lower()) for names in about for name in names if name})
    return re.compile(rf"(?<![a-z0-9])(?:{'|'.join(names)}|{OTHER_NAMES}|(?:gfx|sm_?\??)(?=\\d|$))(?![a-z0-9])")


@cache
def mnemonics() -> set[str]:
    return {mnemonic for target in all_targets() for mnemonic in target.mnemonics} - {"export"}  # also a command


def names_in(code: str) -> list[str]:
    """`isSassWord` and `_SASS_WORD` both have one."""
    return family_names().findall(re.sub(r"(?<=[a-z])(?=[A-Z])|\\[bs]", " ", code).lower())


def in_string(text: str, may_name_gpus: bool) -> list[str]:
    words = re.findall(r"\w+", re.sub(r"\\\w", " ", SQL_MATCH.sub("", text)))
    return [word for word in words if word in mnemonics()] + ([] if may_name_gpus else names_in(text))


def is_acted_on(parent: ast.AST) -> bool:
    """A list of names that is split or searched can look like a sentence."""
    is_split = isinstance(parent, ast.Attribute) and parent.attr == "split"
    is_pattern = isinstance(parent, ast.Call) and ast.unparse(parent.func).startswith("re.")
    return is_split or is_pattern or isinstance(parent, ast.Compare)


def in_python(source: str, reads_containers: bool = False) -> Iterator[tuple[int, str]]:
    def visit(node: ast.AST, parent: ast.AST) -> Iterator[tuple[int, str]]:
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or (isinstance(node, ast.keyword) and node.arg in EXAMPLE_KEYWORDS):
            return
        if isinstance(node, ast.Constant):
            text = node.value if isinstance(node.value, str) else ""
            is_prose = bool(SENTENCE.fullmatch(text)) and not is_acted_on(parent)
            is_vendors = reads_containers and not (isinstance(parent, ast.Compare) and text in ids())
            found = in_string(text, is_prose or is_vendors)
        else:
            identifiers = [value for _, value in ast.iter_fields(node) if isinstance(value, str)]
            found = [] if reads_containers else names_in(" ".join(identifiers))
        yield from ((getattr(node, "lineno", 0), name) for name in found)
        for child in ast.iter_child_nodes(node):
            yield from visit(child, node)

    tree = ast.parse(source)
    return visit(tree, tree)


def in_template(source: str) -> Iterator[tuple[int, str]]:
    def visit(node: nodes.Node) -> Iterator[tuple[int, str]]:
        if isinstance(node, nodes.For) and getattr(node.target, "name", "") == "example":
            return
        if isinstance(node, nodes.Const) and isinstance(node.value, str):
            found = in_string(node.value, bool(SENTENCE.fullmatch(node.value)))
        elif isinstance(node, nodes.TemplateData):
            found = names_in(" ".join(re.findall(r'\b(?:class|id|href|data-[\w-]+)="[^"]*', node.data)))
        else:
            found = names_in(" ".join(value for _, value in node.iter_fields() if isinstance(value, str)))
        yield from ((node.lineno, name) for name in found)
        for child in node.iter_child_nodes():
            yield from visit(child)

    return visit(jinja2.Environment().parse(source))


def in_script(source: str) -> Iterator[tuple[int, str]]:
    code = JS_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), source)
    for number, line in enumerate(code.split("\n"), 1):
        strings = " ".join(found[1] or "" for found in JS_COMMENT.finditer(line))
        yield from ((number, name) for name in names_in(line) + in_string(strings, may_name_gpus=True))


def ids() -> set[str]:
    return {name for target in all_targets() for name in (target.id, target.family)}


def in_file(path: Path) -> Iterator[tuple[int, str]]:
    source = path.read_text(encoding="utf-8")
    if path.suffix == ".py":
        return in_python(source, reads_containers=path.is_relative_to(ROOT / "app/objects"))
    return in_script(source) if path.suffix == ".js" else in_template(source)


@pytest.mark.parametrize("pattern", ["app/**/*.py", "templates/**/*.html", "templates/**/*.svg", "static/*.js"])
def test_generic_code_names_no_family(pattern):
    paths = [path for path in ROOT.glob(pattern) if not path.is_relative_to(ROOT / "app/families")]
    assert paths
    found = [f"{path.relative_to(ROOT)}:{line}: {name}" for path in paths for line, name in in_file(path)]
    assert not found, "\n".join(["move this into a part of its family:", *found])


@pytest.mark.parametrize(
    ("check", "source", "name"),
    [
        (in_python, 'if target.family == "sass": pass', "sass"),
        (in_python, 'if target.id in ("sm90", other): pass', "sm90"),
        (in_python, 'COSTS = {"r700": 10}', "r700"),
        (in_python, "def frame_gfx9(data): pass", "gfx9"),
        (in_python, "class AmdWord: pass", "amd"),
        (in_python, "from ..families.amdgpu import framing", "amdgpu"),
        (in_python, 'NAMES = "one of the vega names".split()', "vega"),
        (in_python, r'TARGET = re.compile(r"\bgfx\d+")', "gfx"),
        (in_python, 'is_end = word.mnemonic == "s_endpgm"', "s_endpgm"),
        (in_python, r'END = re.compile(r"\bEXIT\b")', "EXIT"),
        (lambda source: in_python(source, reads_containers=True), 'if target.family == "sass": pass', "sass"),
        (in_template, '{% if target.family == "amdgpu" %}{% endif %}', "amdgpu"),
        (in_template, '<p class="sass">', "sass"),
        (in_script, 'if (arch === "vega") stop(); // not for SM90', "vega"),
        (in_script, 'const isEnd = text.startsWith("EXIT");', "EXIT"),
    ],
)
def test_a_planted_name_is_found(check, source, name):
    assert list(check(source)) == [(1, name)]


def test_prose_and_examples_may_name_gpus():
    source = '"""SASS has BRA."""\nadd(help="the target, such as sm90", examples=["vega", "EXIT"])  # R700'
    assert list(in_python(source)) == []
