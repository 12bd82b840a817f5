import random
import re
import subprocess

import pytest
from report_samples import audit_of, document, hostile, long_formulas, paper
from test_printing import EXAMPLES

from derivlint.derivations import bfarl
from derivlint.report import breaking, formulas, html, latex
from derivlint.report.escaping import escaped
from derivlint.symbolic.checker.auditing import check
from derivlint.symbolic.model.derivation import Paragraph, Section
from derivlint.symbolic.terms.printing import glyphs

PAYLOADS = [
    r"\input{secret}\write18{touch owned}\immediate\openout1=owned",
    r"^^5cinput{secret} \csname input\endcsname{secret} \text{\input{secret}}",
    r"}\end{document}\catcode`\@=0 % # & ~ _ ^",
    "\n\n\\begin{input}secret\\end{input}\r\x00\x1b\udcff",
    "漢字 é ő Ж 😀 θ₁⁺ ≤ ℝ \u0301 [1cm]*",
]
COMMANDS = sorted(
    {*glyphs.GLYPHS, *glyphs.ACCENTS, *glyphs.FUNCTION_NAMES, *glyphs.MATH_FONTS, *glyphs.TEXT_FONTS}
    | {*glyphs.SPACES, *glyphs.FRACTIONS}
)


@pytest.fixture
def compiled(program, tmp_path):
    """Compiles a source without an error or an overfull line, and gives the names of the files that it read."""

    def run(source):
        (tmp_path / "test.tex").write_text(source, encoding="ascii")
        command = [program("pdflatex"), "-no-shell-escape", "-interaction=nonstopmode", "-recorder", "test.tex"]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=120)
        log = done.stdout.decode(errors="replace")
        assert done.returncode == 0, re.findall(r"^!.*(?:\n.*){4}", log, re.MULTILINE)[:3]
        assert not re.findall("Overfull.*", log)
        return (tmp_path / "test.fls").read_text(errors="replace")

    return run


def with_formulas(texts):
    return latex.render(audit_of([], sections=(Section("Formulas", tuple(Paragraph(f"${tex}$") for tex in texts)),)))


@pytest.mark.parametrize("audit", [paper(), document(), long_formulas(), audit_of([])], ids=range(4))
def test_the_report_compiles_within_the_margins(audit, compiled):
    assert "test.pdf" in compiled(latex.render(audit))


def test_the_papers_audit_is_typeset_with_its_slips_marked_in_its_own_notation(compiled):
    audit = check(bfarl.derivation())
    source = latex.render(audit)
    assert r"\mathbb{E}_{D_{x|l,a}}\dlwrong{\delta_{a}}" in source
    assert r"(1 - \dlright{\theta_{1}^{-}})" in source
    assert not re.search(r"<code>[^<]*\\", html.render(audit))
    compiled(source)


@pytest.mark.parametrize("payload", PAYLOADS)
def test_text_stays_text(payload, compiled, tmp_path):
    (tmp_path / "secret.tex").write_text("secret")
    source = latex.render(hostile(payload))
    assert not re.search(r"\\(input|write|immediate|openout|catcode)|\^\^", source)
    assert "secret" not in compiled(source)
    assert not list(tmp_path.glob("owned*"))


def test_every_permitted_command_and_every_kind_of_term_compiles(compiled):
    texts = [f"{command}{{x}}{{y}}" for command in COMMANDS] + [tex for _, tex, _ in EXAMPLES]
    source = with_formulas(texts)
    assert r"\texttt" not in source
    compiled(source)


def test_any_soup_of_tokens_compiles(compiled):
    rng = random.Random(0)
    structure = [*"{}{}^_'()[]|x1+=,&#%~é", r"\\", r"\left(", r"\right)", r"\sqrt", r"\underbrace", r"\big", r"\foo"]
    structure += [r"\begin{cases}", r"\end{cases}", r"\text{a}", r"\dlwrong", r"\binom", r"\overset", "{x}", "{y}"]
    soups = (
        " ".join(rng.choice(rng.choice([structure, structure, COMMANDS])) for _ in range(rng.randint(1, 8)))
        for _ in range(3000)
    )
    compiled(with_formulas(soups))


def test_any_unicode_compiles(compiled):
    codes = [*range(0x400), *range(0x2000, 0x2300), *range(0x1D400, 0x1D800, 7), 0xFB01, 0x10FFFF]
    compiled(latex.render(audit_of([], introduction=" ".join(chr(code) for code in codes if chr(code) != "$"))))


@pytest.mark.parametrize(
    "tex", [r"\boldsymbol{" * 9 + "x" + "}" * 9, "{" * 900 + "}" * 900, rf"\frac{{{'x' * 5000}}}2"]
)
def test_what_would_overwhelm_tex_is_refused(tex):
    with pytest.raises(formulas.MalformedError):
        formulas.parse(tex, escaped)


def test_the_report_ends_with_a_correction_that_compiles_in_a_plain_article(compiled):
    ending = latex.render(long_formulas()).rpartition(r"\section*")[2]
    displays = re.findall(r"\\begin{align\*}.*?\\end{align\*}", ending, re.DOTALL)
    assert ending.startswith("{The corrected derivation}")
    assert len(displays) == 2
    packages = r"\usepackage{amsmath,amssymb,graphicx}\allowdisplaybreaks"
    compiled(rf"\documentclass{{article}}{packages}\begin{{document}}{' '.join(displays)}\end{{document}}")


def test_breaking_a_formula_loses_nothing():
    tex = r"\sum_i a_i [b(x, y) - \frac{c}{d} \log(e + f)]^{2} + g \cdot h - (p + q)(r - s) \leq t"
    atoms = formulas.parse(tex, escaped)
    for limit in range(3, 25):
        rows = breaking.lines(breaking.broken(atoms, limit), limit)
        assert len(rows) > 1
        assert re.sub(r"\{\}| ", "", "".join(row.tex for row in rows)) == formulas.tex_of(atoms).replace(" ", "")


def test_mathematics_in_plain_text_is_typeset():
    assert escaped("γ̄ ≤ é") == r"$\bar{\gamma}$ $\le$ \'{e}"
