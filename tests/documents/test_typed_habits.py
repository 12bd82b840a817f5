"""Marks and words that authors type in place of the proper ones, and statements that share a display."""

from itertools import permutations

import pytest
from documents.checked_text import claims, derivation, display, verdicts

from derivlint.derivations.documents import read
from derivlint.derivations.documents.sources import load

SAME = [
    (r"y = \frac{a}{b + c.}", r"y = \frac{a}{b + c}"),
    (r"y = e^{-x,}", r"y = e^{-x}"),
    ("<x y>=<x><y>", r"\langle x y \rangle = \langle x \rangle \langle y \rangle"),
    ("a < b >= c", r"a < b \ge c"),
    (r"y = \mid x \mid^2 + \mid\mid v \mid\mid", r"y = |x|^2 + \|v\|"),
    (r"y = \mathbb{E}[\mid X \mid \mid Z]", r"y = \mathbb{E}[|X| \mid Z]"),
    (r"y = x^2 \mid_0^1", r"y = x^2 |_0^1"),
    (r"y = D(p \mid\mid q)", r"y = D(p \| q)"),
    ("y = a.b = 2 . x", r"y = a \cdot b = 2 \cdot x"),
    ("y = x. z = 2", "y = x, z = 2"),
    (r"y = (x - 1)..(x - n)", r"y = (x - 1)\cdots(x - n)"),
    ("y == x", "y = x"),
    (r"-0,5x + 1,25 \cdot y \le 3", r"-0.5x + 1.25 \cdot y \le 3"),
    (r"x_1 = 0,1 \quad y = f(1,2x)", r"x_1 = 0, 1 \\ y = f(1, 2x)"),
    (r"^{A}p = {^{A}_{B}R} + ^{B}q", r"{}^{A}p = {}^{A}_{B}R + {}^{B}q"),
    (r"y &= a \quad z &= b \quad w &= c", "y = a, z = b, w = c"),
    (r"\chi^{a*} = x^{a*}", r"{\chi}^{a*} = x^{a*}"),
    (r"y = P(\forall i. x_i > 0)", r"y = P(\forall i, x_i > 0)"),
    (r"a < b \quad c > .5", r"a < b \\ c > 0.5"),
    ("y = --x = a - -b", "y = x = a + b"),
    (r"y &= a - \\ &- b", "y = a - b"),
    (r"y = \frac{<E>}{2} + c<x^2>", r"y = \frac{\langle E \rangle}{2} + c\langle x^2 \rangle"),
    (r"<x> = \bigintss_0^1 x \, dx", r"\langle x \rangle = \int_0^1 x \, dx"),
    (r"y = f\prime(x)", "y = f'(x)"),
    (r"y = (f(g(t)))'", r"y = \frac{d}{dt} (f(g(t)))"),
    (r"y = \mathop{\rm tr}\nolimits A + b", r"y = \operatorname{tr} A + b"),
    (r"y = \operatorname*{\arg\min}_x f(x)", r"y = \arg\min_x f(x)"),
    (r"y = \underset{n \to \infty}{lim} a_n", r"y = \lim_{n \to \infty} a_n"),
    (r"y = \operatorname{e}^{x} \qquad z = 2", r"y = \mathrm{e}^{x}, z = 2"),
    (r"y = n\_rows + 1", r"y = \text{n\_rows} + 1"),
    (r"y = \exp{-x}", r"y = \exp(-x)"),
    (r"y = 2\sum_k {a_k - b_k}", r"y = 2\sum_k (a_k - b_k)"),
    (r"y = 2\int_0^1 {x - b} \, dx", r"y = 2\int_0^1 x - b \, dx"),
    (r"y = \pmatrix{a & b \cr c & d}", r"y = \begin{pmatrix} a & b \\ c & d \end{pmatrix}"),
    (r"y = \begin{bNiceMatrix} 1 \over 2 & b \end{bNiceMatrix}", r"y = \begin{bmatrix} \frac12 & b \end{bmatrix}"),
    (r"y = [a \quad -b]", r"y = \begin{bmatrix} a & -b \end{bmatrix}"),
    (r"\eqalign{y &= a \cr &= b}", "y = a = b"),
    (r"y \underbrace{=}_{\text{by (3)}} a =_{\text{by (4)}} b", "y = a = b"),
    (r"y = a \numberthis \\ = b \IEEEyesnumber", "y = a = b"),
    (r"1) \ y = a \\ (ii) \quad z = b \hfill \blacktriangleleft", r"y = a \\ z = b"),
    (r"y = a \ \ \ and \ \ \ z = b \; a.s.", "y = a, z = b"),
    (r"y = a \quad \text{et} \quad z = b", "y = a, z = b"),
    (r"y = a \quad if \quad -1 < a", r"y = a \quad \text{if } -1 < a"),
    (r"y \le a \quad [\lambda]", r"y \le a"),
    (r"\forall x \in S : f(x) = 2x", r"\forall x \in S \quad f(x) = 2x"),
    (r"\forall x \quad f(x) = 2x", "f(x) = 2x"),
    (r"y = a = \\ -b = c", "y = a = -b = c"),
    (r"y &= a \\ \intertext{Clearly} \\ &\ge b", r"y = a \ge b"),
    (r"& y &= a \\ & z &= b", r"y = a \\ z = b"),
    (r"y = \tg x + \floor{x}", r"y = \tan x + \lfloor x \rfloor"),
    *(
        (f"y = {typed}", r"y = \begin{cases} 1 & \text{if } x > 0 \\ 0 & \text{otherwise} \end{cases}")
        for typed in (
            r"\cases{1 & if $x > 0$ \cr 0 & otherwise}",
            r"\begin{dcases*} 1 & if $x > 0$ \\ 0 & otherwise \end{dcases*}",
            r"\begin{cases} 1 & if \ x > 0 \\ 0 & else \end{cases}",
        )
    ),
]


@pytest.mark.parametrize(("typed", "proper"), SAME)
def test_a_habit_reads_as_the_proper_notation(typed, proper):
    assert not any(step.unread or step.atoms for step in derivation(display(typed)).steps)
    assert claims(display(typed)) == claims(display(proper))


@pytest.mark.parametrize(
    ("typed", "proper"),
    [
        (r"y = 2 \; at", "y = 2 a t"),
        (r"by \; x = c", "b y x = c"),
        (r"y = v + \; at \; + 1", "y = v + a t + 1"),
        (
            r"y = \begin{pmatrix} at & by \\ as & or \end{pmatrix}",
            r"y = \begin{pmatrix} a t & b y \\ a s & o r \end{pmatrix}",
        ),
    ],
)
def test_letters_that_happen_to_spell_a_word_stay_factors(typed, proper):
    assert claims(display(typed)) == claims(display(proper))


@pytest.mark.parametrize(
    ("interval", "is_open"), [("]0, 1[", True), ("]0; 1]", True), ("[0, 1[", False), ("[0; 1]", False)]
)
def test_an_outward_bracket_leaves_its_end_out(interval, is_open):
    assert verdicts(rf"Let $x \in {interval}$. Then \[ x + x \ge x \]") == "proved"
    assert (verdicts(rf"Let $x \in {interval}$. Then \[ x + x > x \]") == "proved") == is_open


@pytest.mark.parametrize(("typed", "sign"), [("<<", r"\ll"), (">>", r"\gg"), (r"\uparrow", r"\to")])
def test_a_sign_that_is_typed_otherwise(typed, sign):
    assert [step.sign for step in derivation(rf"\[ x {typed} y \]").steps] == [sign]


@pytest.mark.parametrize(
    ("claim", "right", "wrong"),
    [
        (r"A : B + A : B = HOLE + HOLE", "A : B", "B : A"),
        ("X(t-) + X(t-) = 2X(HOLE)", "t-", "t"),
        (r"T\indices{^i_j} + T\indices{^i_j} = 2T\indices{HOLE}", "^i_j", "_j^i"),
        (r"\overset{(1)}{g} + \overset{(1)}{g} = 2\overset{(HOLE)}{g}", "1", "2"),
        (r"S^\parallel + S^\parallel + a = a + 2S^HOLE", r"\parallel", r"\perp"),
    ],
)
def test_notation_of_which_little_is_known(claim, right, wrong):
    assert verdicts(rf"Hence \[ y = {claim.replace('HOLE', right)} \]").endswith(" proved")
    assert verdicts(rf"Hence \[ y = {claim.replace('HOLE', wrong)} \]").split()[-1] in ("unsupported", "needs-context")


@pytest.mark.parametrize(
    "formula",
    [
        r"\exists c \in (0, 1): (c + 1)^2 = c^2 + 2",
        r"\exists! c > 0 \\ (c + 1)^2 = c^2 + 2",
        r"(\forall a > 0)(\exists c > 0) \quad 1 = 1 \not\Rightarrow (c + 1)^2 = c^2 + 2",
        r"y = (c + 1)^2 \le_{st} c^2 + 2c + 1",
        r"y = (c + 1)^2 \mathrel{\hat{=}} c^2 + 2",
        r"y = \sum'_k 2a_k = 2\sum_k a_k",
        r"y = \tilde{\nabla} f = \nabla f",
        r"y = \nabla_\perp f = \nabla' f",
        r"y = P(1|+) = P(- \mid 1)",
        r"y = x + c.c. = x + c^2",
        r"y = \begin{cases} 1 & \text{si } x > 0 \\ 1 & \text{sinon} \end{cases} = 2",
    ],
)
def test_what_is_no_plain_claim_is_neither_proved_nor_refuted(formula):
    assert verdicts("Hence " + display(formula)).split()[-1] == "unsupported"


def test_a_row_of_its_own_after_a_claim_of_existence_is_checked():
    assert verdicts("Hence " + display(r"\exists c: c > 0", "(a + 1)^2 = a^2 + 2a + 1")).split()[-1] == "proved"


@pytest.mark.parametrize(("end", "start"), [("+", ""), ("+", "+"), ("", "+")])
def test_a_sum_goes_on_in_the_next_display(end, start):
    text = rf"Hence \[ (a + b)^2 = a^2 {end} \] \[ {start} HOLEab + \] \[ b^2 = (b + a)^2 \]"
    assert verdicts(text.replace("HOLE", "2")) == "proved proved"
    assert "proved" not in verdicts(text.replace("HOLE", "3"))


def test_the_options_of_a_diagram_are_no_signs():
    steps = derivation(r"\[ U = \Qcircuit @C=1em @R=1em { & \gate{a = b} & \qw \\ & \qw } \]").steps
    assert [len(step.atoms) for step in steps] == [1]


def test_symbols_that_all_depend_on_each_other_are_read_quickly():
    rows = [rf"\frac{{d{top}}}{{d{bottom}}} = 1" for top, bottom in permutations("pqrstuvwxyz", 2)]
    assert not any(step.unread for step in derivation(display(*rows)).steps)


@pytest.mark.parametrize(
    ("preamble", "typed", "proper"),
    [
        (
            r"\usepackage{diffcoeff}",
            r"\diff[2]{f}{x} + \diffp{g}{x,y}",
            r"\frac{d^2 f}{dx^2} + \frac{\partial^2 g}{\partial x \partial y}",
        ),
        (r"\usepackage{diffcoeff}", r"\diff*{(x^2)}{x} + \int x \dl x", r"\frac{d}{dx}(x^2) + \int x \, dx"),
        (r"\usepackage{diffcoeff}", r"\diff{x^2}{x}[x=1]", r"\left. \frac{d x^2}{dx} \right|_{x=1}"),
        (r"\usepackage{derivative}", r"\pdif{x} f(x)", r"\partial_x f(x)"),
        (r"\usepackage{tensor}", r"\tensor{T}{^i_j}", r"T\indices{^i_j}"),
        (r"\documentclass{iopart}\begin{document}", r"\case{1}{2} \rme^{x}", r"\frac12 e^x"),
        (r"\def\d{\ifnum\lastnodetype>0\,\fi\mathrm{d}}", r"\int x \d x", r"\int x \, dx"),
        (r"\def\v#1{\ifthenelse{\equal{#1}{a}\or\equal{#1}{b}}{\hat #1}{\bar #1}}", r"\v b + \v c", r"\hat b + \bar c"),
        (r"\def\v#1{\ifthenelse{\not\(\equal{#1}{a}\OR\equal{#1}{b}\)\AND 1<2}{2}{3}}", r"\v b + \v c", "3 + 2"),
        (
            r"\expandafter\def\csname my\string\x\endcsname{z}",
            r"\csname my\detokenize\expandafter{\string\x}\endcsname",
            "z",
        ),
    ],
)
def test_packages_and_tests_inside_macros(preamble, typed, proper):
    assert claims(rf"{preamble} \[ y = {typed} \]") == claims(rf"\[ y = {proper} \]")


def test_an_included_file_inherits_the_at_sign_as_a_letter_and_an_added_search_path(tmp_path):
    (tmp_path / "setup").mkdir()
    (tmp_path / "setup" / "macros.tex").write_text(r"\def\my@half{\frac12} \def\my@one{1} \def\half{\my@half}")
    main = tmp_path / "main.tex"
    main.write_text(r"\makeatletter \g@addto@macro\input@path{{setup/}} \input{macros} \makeatother \[ y = \half \]")
    (step,) = read([load(str(main))]).steps
    assert step.claim == derivation(r"\[ y = \frac12 \]").steps[0].claim


@pytest.mark.parametrize("side", [r"\frac{\partial L}{\partial c", r"\sum_{i \underset{x}} x"])
def test_a_broken_argument_is_unread_and_no_internal_error(side):
    found = derivation(rf"\[ y = {side} \]")
    assert not any("internal" in problem.message for problem in found.problems)
    assert all(step.unread for step in found.steps)
