"""`derivlint:` comments and derivlint.toml."""

from pathlib import Path

import pytest
from documents.checked_text import audit, derivation, display, last, under, verdicts, word, words

from derivlint.derivations.documents import read
from derivlint.derivations.documents.sources import load
from derivlint.symbolic.checker.auditing import check

FALSE = r"(a+b)^2 = a^2 - 2ab + b^2"
VECTORS = "Let $x$ and $y$ be vectors."

# Keyword, argument, prose, claim, and its verdict with the directive, which it does not have without.
EFFECTS = [
    ("assume", "x > 0", "", r"|x| + x = 2x", "proved"),
    ("assume", "p + q = 1", "", r"p^2 + pq = p", "proved"),
    ("define", "s = a + b", "", r"s^2 - b^2 = a^2 + 2ab", "proved"),
    ("define", "f(t) = t^2", "", r"f(a+1) - f(a) = 2a + 1", "proved"),
    ("function", "a", "", r"a(b+c) = ab + ac", "needs-context"),
    ("scalar", "f", "", r"f(b+c) = f(b) + f(c)", "proved"),
    ("real", "x", "", r"|x| + x = 2x", "refuted"),
    ("integer", "k", "", r"\lfloor k \rfloor + k = 2k", "proved"),
    ("positive", "x, y", "", r"|xy| + xy = 2xy", "proved"),
    ("vector", "u : n", "", r"\operatorname{tr}(u u^T + I) = u^T u + n", "proved"),
    ("matrix", "A, B", "", r"(A+B)^2 = A^2 + 2AB + B^2", "refuted"),
    ("matrix", r"A : 3 \times 3", "", r"\det(2A) = 8 \det(A)", "proved"),
    ("symmetric", "A", VECTORS, r"x^T A y = y^T A x", "proved"),
    ("invertible", "A", VECTORS, r"Ax = Ay \Rightarrow x = y", "proved"),
    ("positive-definite", "A", VECTORS, r"x^T A x \geq 0", "proved"),
    ("random", "a", "", r"\mathbb{E}[aX] = a \mathbb{E}[X]", "refuted"),
    ("constant", "Y", "", r"\mathbb{E}[YX] = Y \mathbb{E}[X]", "proved"),
    ("independent", "X, Y", "", r"\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]", "proved"),
]


@pytest.fixture
def project(tmp_path, monkeypatch):
    """Checks a document beside the given settings."""
    monkeypatch.chdir(tmp_path)
    Path(".git").mkdir()

    def run(settings, text, name="paper.tex"):
        Path("derivlint.toml").write_text(settings, encoding="utf-8")
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")
        return check(read([load(Path(name))]))

    return run


@pytest.mark.parametrize(("keyword", "argument", "prose", "claim", "expected"), EFFECTS)
def test_a_comment_and_a_key_have_the_same_effect(project, keyword, argument, prose, claim, expected):
    text = f"{prose} Hence\n\n$$ {claim} $$\n"
    assert word(last(text)) != expected
    for checked in (
        audit(f"% derivlint: {keyword} {argument}\n{text}"),
        audit(f"<!-- derivlint: {keyword} {argument} -->\n\n{text}", "paper.md"),
        project(f"{keyword} = ['{argument}']", text),
    ):
        assert (word(checked.steps[-1]), checked.derivation.problems) == (expected, ())


@pytest.mark.parametrize("directive", ["x > 0", "assume $x > 0$", r"assume x \in (0, 1)", "assume 0 < y < x"])
def test_ways_to_state_a_range(directive):
    assert verdicts(f"% derivlint: {directive}\nHence \\[ |x| + x = 2x \\]") == "proved"


def test_a_directive_holds_from_its_place_to_the_end_of_its_section():
    claim = "Hence \\[ |x| + x = 2x \\]\n"
    text = f"\\section{{One}} {claim}% derivlint: assume x > 0\n{claim}\\section{{Two}} {claim}"
    assert verdicts(text) == "conditional proved conditional"


def test_a_directive_may_use_the_documents_macros():
    assert (
        verdicts("\\newcommand{\\w}{\\omega}\n% derivlint: assume \\w > 0\nSo \\[ |\\w| + \\w = 2\\w \\]") == "proved"
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"% derivlint: skip\n\\[ {FALSE} \\]\n\\[ {FALSE} \\]", "given refuted"),
        (f"\\[ {FALSE} \\] % derivlint: skip\n\\[ {FALSE} \\]", "given refuted"),
        ("% derivlint: skip\n\\[ a = \\mystery \\]", "given"),
        ("% derivlint: skip step 1.2\n" + display("2(a+b) &= 2a + 2b", "&= 2a - 2b"), "proved given"),
        ("% derivlint: skip step 1.1\n" + display("2(a+b) &= 2a + 2b", "&= 2a - 2b"), "given refuted"),
    ],
)
def test_skip(text, expected):
    checked = audit(text)
    assert (words(checked), checked.derivation.problems) == (expected, ())


def test_a_skipped_equation_is_no_premise():
    text = "% derivlint: skip\n" + display(FALSE) + r"By (1), \[ 3(a+b)^2 + 6ab = 3a^2 + 3b^2 \]"
    assert word(last(text)) != "proved"


@pytest.mark.parametrize(
    ("directive", "message"),
    [
        ("postive x", "unknown directive `postive`"),
        ("assume x", "states no relation"),
        (r"assume x > \mystery", r"\mystery"),
        ("define", "needs a symbol"),
        ("matrix", "needs a symbol"),
        ("positive 3", "needs a symbol"),
        ("skip", "skips nothing"),
        ("skip step 9.9", "skips nothing"),
    ],
)
def test_a_faulty_directive_is_reported_at_its_line(directive, message):
    checked = audit(f"\\[ 2(a+b) = 2a + 2b \\]\n\n% derivlint: {directive}\n")
    (problem,) = checked.derivation.problems
    assert message in problem.message
    assert (problem.place.line, problem.fatal, words(checked)) == (3, False, "proved")


# Files written for format version 1 must keep their meaning. Never edit this one.
VERSION_1 = r"""
version = 1
assume = ['0 < p < 1', 'p + q = 1']
define = ['s = a + b']
function = ['h']
scalar = ['f']
real = ['t']
integer = ['k']
positive = ['\sigma']
vector = ['x, y : n']
matrix = ['B : n \times n']
symmetric = ['A']
invertible = ['C']
positive-definite = ['S']
random = ['X, Y']
constant = ['K']
independent = ['X, Y']
skip = ['eq:rough']
"""


def test_a_version_1_file_keeps_its_meaning(project):
    expected = {
        r"|p| p + pq = p": "proved",
        r"s^2 - b^2 = a^2 + 2ab": "proved",
        r"f(a+b) = f(a) + f(b)": "proved",
        r"|t| + t = 2t": "refuted",
        r"\lfloor k \rfloor + k = 2k": "proved",
        r"\sqrt{\sigma^2} + 1 = \sigma + 1": "proved",
        r"x^T A y = y^T A x": "proved",
        r"\operatorname{tr}(B + I) = \operatorname{tr}(B) + n": "proved",
        r"x^T S x \geq 0": "proved",
        r"\mathbb{E}[KXY] = K \mathbb{E}[X] \mathbb{E}[Y]": "proved",
        FALSE + r" \label{eq:rough}": "given",
    }
    checked = project(VERSION_1, "".join(f"\\section{{S}} Hence \\[ {claim} \\]\n" for claim in expected))
    assert checked.derivation.problems == ()
    assert dict(zip(expected, map(word, checked.steps), strict=True)) == expected


@pytest.mark.parametrize(
    ("target", "expected"),
    [("eq:a", "given given"), ("1", "given given"), ("1.2", "proved given"), ("2", "proved refuted")],
)
def test_settings_skip_by_label_number_or_step(project, target, expected):
    text = display(r"2(a+b) = 2a + 2b = 2a - 2b \label{eq:a}", environment="equation")
    assert words(project(f"skip = ['{target}']", text)) == expected


def test_the_nearest_settings_within_the_repository_count(project):
    text = r"Hence \[ |x| + x = 2x \]"
    assert words(project("positive = 'x'", text, "part/paper.tex")) == "proved"
    Path("part/.git").mkdir()
    assert words(project("positive = 'x'", text, "part/paper.tex")) == "conditional"
    Path("part/derivlint.toml").write_text("real = 'x'")
    assert words(project("positive = 'x'", text, "part/paper.tex")) == "refuted"


def test_settings_survive_a_mention_in_the_prose(project):
    assert words(project("positive = 'x'", r"Let $x$ be the width. Hence \[ |x| + x = 2x \]")) == "proved"


@pytest.mark.parametrize(
    ("settings", "message", "line"),
    [
        ("version = 2", "version 2 is not known", None),
        ("version = true", "version", None),
        ("assume = [", "cannot read the settings", None),
        ("version = 1\npostive = ['x']", "unknown key `postive`", 2),
        ("\n\npositive = 3", "list of strings", 3),
        ('positive = ["\\theta"]', "single quotes", 1),
        ("[matrix]\nA = 2", "list of strings", 1),
    ],
)
def test_faulty_settings_are_fatal(project, settings, message, line):
    (problem,) = project(settings, r"\[ 2(a+b) = 2a + 2b \]").derivation.problems
    assert message in problem.message
    assert (problem.file, problem.fatal) == ("derivlint.toml", True)
    assert line is None or problem.place.line == line


def test_a_formula_in_the_settings_is_reported_at_its_line(project):
    (problem,) = project("version = 1\n\nassume = ['x > \\mystery']", r"\[ 2(a+b) = 2a + 2b \]").derivation.problems
    assert (problem.file, problem.place.line) == ("derivlint.toml", 3)


def test_a_caret_points_into_the_directive():
    (problem,) = derivation("% derivlint: assume x > \\mystery\n").problems
    assert under(problem.place) == r"\mystery"


def test_one_document_says_nothing_to_another(tmp_path):
    (tmp_path / "one.tex").write_text("% derivlint: assume x > 0\nHence \\[ |x| + x = 2x \\]")
    (tmp_path / "two.tex").write_text("\nHence \\[ |x| + x = 2x \\]")
    checked = check(read([load(tmp_path / "one.tex"), load(tmp_path / "two.tex")]))
    assert [(entry.step.id, word(entry)) for entry in checked.steps] == [
        ("one:L2.1", "proved"),
        ("two:L2.1", "conditional"),
    ]
