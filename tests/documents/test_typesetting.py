"""What only changes the look of a formula, and what stands beside it."""

import pytest
from documents.checked_text import claims, derivation, display, last, verdicts, word


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        (r"\rule[-8pt]{0pt}{20pt} a \mathstrut + \vphantom{\int} b", "a + b"),
        (r"a \penalty-100 + b \postdisplaypenalty=10000", "a + b"),
        (r"a \mkern-2mu b \mskip 3mu plus 1mu c \kern.1em \hspace{1pt} x", "abcx"),
        (r"a + b \hskip\fontdimen3\font", "a + b"),
        (r"\makebox[3cm][l]{$a + b$}", "a + b"),
        (r"\raisebox{1pt}[0pt]{\scalebox{0.9}{$a$}} + \smash[b]{b}", "a + b"),
        (r"\mathmakebox[2em][r]{a} \index{sum!of two} \mathbin{+} \mathclap{b}", "a + b"),
        (r"a {\color{red} + b} \textcolor[rgb]{1,0,0}{{} - c}", "a + b - c"),
        (r"\MoveEqLeft[3] \cramped{a^2} + \cancelto{0}{b}", "a^2 + b"),
        (r"{s}_t + {\bf x}_t + {{y}}^*", r"s_t + \mathbf{x}_t + y^*"),
        (r"\textbf{y} + \mbox{\boldmath $\mu$} + \bm{\upalpha}", r"\mathbf{y} + \mathbf{\mu} + \mathbf{\alpha}"),
        (r"\mathbf{C^{-1}P + \alpha}", r"\mathbf{C}^{-1}\mathbf{P} + \mathbf{\alpha}"),
        (r"\mathbf{Ax}", r"\mathbf{A}\mathbf{x}"),
        (r"{\rm tr}(A{^\top})", r"\operatorname{tr}(A^\top)"),
        (r"\sum_{x \in \cal X} x", r"\sum_{x \in \mathcal{X}} x"),
        (r"x^{*2} + y^{\prime 2} + z^{\phantom{2}}", "{x^*}^2 + y'^2 + z"),
        (r"\|v\|^2_2 + \left|\left| u \right|\right|", r"\|v\|_2^2 + \|u\|"),
        (r"\lVert v \lVert + \bigl| a |", r"\|v\| + |a|"),
        (r"\mathbb{E}[X \big\lvert Y] + \mathbb{E}[\left. X \right| Z]", r"\mathbb{E}[X|Y] + \mathbb{E}[X|Z]"),
        (r"{dy \over dx} + {n \choose k}", r"\frac{dy}{dx} + \binom{n}{k}"),
        (r"\genfrac{(}{)}{0pt}{}{n}{k} + \genfrac{}{}{}{1}{a}{b}", r"\binom{n}{k} + \frac{a}{b}"),
        (r"\nicefrac[\textit]{a}{b} + \cfrac[l]{\splitfrac{a}{+ b}}{c}", r"\frac{a}{b} + \frac{a + b}{c}"),
        (r"x^{{}^{1}{\mskip-5mu/\mskip-3mu}_{2}}", r"x^{\frac{1}{2}}"),
        (
            r"\overset{n}{\underset{i=1}{\sum}} \underset{(1 \times 1)}{x_i}",
            r"\sum_{i=1}^n \underbrace{x_i}_{(1 \times 1)}",
        ),
        (r"\smashoperator[r]{\sum_{\substack{i = 1 \\ i \ne j}}^n} x_i", r"\sum_{i = 1, i \ne j}^n x_i"),
        (r"\begin{pmatrix} a & & b \\ c & & x. \end{pmatrix}", r"\begin{pmatrix} a & b \\ c & x \end{pmatrix}"),
        (
            r"\left\{ \begin{aligned} a, & \text{ if $x > 0$} \\ b, & \text{ otherwise} \end{aligned} \right.",
            r"\begin{cases} a & x > 0 \\ b & \text{else} \end{cases}",
        ),
    ],
)
def test_the_look_of_a_formula_does_not_change_its_reading(typed, plain):
    template = r"\[ \begin{aligned} SIDE &= 0 \end{aligned} \]" if "aligned" not in typed else r"\[ w = SIDE \]"
    (step,) = derivation(template.replace("SIDE", typed)).steps
    assert not (step.atoms or step.unread)
    assert claims(template.replace("SIDE", typed)) == claims(template.replace("SIDE", plain))


@pytest.mark.parametrize(
    "tail",
    [
        r"&& \text{expand}",
        "&& (i)",
        "~~~(3)",
        r"\qquad (ii)",
        r"\;\; (\text{binomial})",
        r"& \text{(by the binomial theorem)}",
        "& (a)",
        "&& a b",
        r"\quad \mbox{[expand]}",
    ],
)
def test_an_annotation_is_no_factor_and_no_repair_touches_it(tail):
    assert verdicts(display(f"(a+b)^2 &= a^2 + 2ab + b^2 {tail}")) == "proved"
    entry = last(display(f"(a+b)^2 &= a^2 - 2ab + b^2 {tail}"))
    assert word(entry) == "refuted"
    assert entry.step.after.term.names == {"a", "b"}


@pytest.mark.parametrize("claim", [r"2ab = 2a \quad b", r"2a = 2a \qquad b", r"2(a \quad b) = 2ab"])
def test_what_follows_a_wide_space_is_neither_multiplied_nor_dropped(claim):
    assert verdicts(rf"Hence \[ {claim} \]") == "unread"


def test_a_wide_space_may_pad_an_expression():
    assert verdicts(display(r"2(a+b) \quad &= \quad 2a \quad + \quad 2", r"&\qquad b")) == "proved"


@pytest.mark.parametrize(("term", "expected"), [("c", "given proved"), ("2c", "given refuted")])
def test_a_row_ends_at_intertext(term, expected):
    rows = ("s &= (a+b)^2", r"&\quad + c \intertext{Multiply out.} s &= a^2 + 2ab", rf"&\quad + b^2 + {term}")
    assert verdicts(display(*rows)) == expected


def test_a_sum_continues_across_intertext():
    assert verdicts(display(r"(a+b)^2 &= a^2 + 2ab \shortintertext{and the last term} &\quad + b^2")) == "proved"


def test_a_display_that_starts_with_a_sign_continues_the_one_just_before():
    text = r"\[ (a+b)^2 = (a+b)(a+b) \] \[ = a^2 + 2ab + b^2 \]"
    assert verdicts(text) == "proved proved"
    assert verdicts(text.replace("2ab", "3ab")) == "proved refuted"
    assert verdicts(text.replace(r"\] \[", r"\] Its first factor is \[")) == "proved unread"


def test_the_brace_of_a_system_is_no_bracket():
    rows = r"2(a+b) &= 2a + 2b \\ (x+y)^2 &= x^2 + 2xy + y^2"
    assert verdicts(rf"\[ \left\{{ \begin{{aligned}} {rows} \end{{aligned}} \right. \]") == "proved proved"


@pytest.mark.parametrize("sign", [r"\xlongequal{\text{expand}}", r"\mathrel{=}", "{=}"])
def test_other_spellings_of_a_sign(sign):
    assert verdicts(rf"\[ (a+b)^2 {sign} a^2 + 2ab + b^2 \]") == "proved"


def test_a_struck_sign_is_not_the_sign():
    assert verdicts(r"Hence \[ x^2 + 1 \not\ge 0 \]") == "unsupported"


def test_a_tag_in_words_is_a_reason():
    text = display(r"D &= c + \frac{\eta}{2} \|\nabla f(x)\|^2", r"&\le c + \frac{\eta L^2}{2} \tag{Lipschitz}")
    assert verdicts("Let $x$ be a vector." + text) == "given needs-context"


@pytest.mark.parametrize("name", [r"\text{\textnormal{tr}}", r"\mbox{\textrm{tr}}", r"\mathrm{\text{tr}}"])
def test_a_name_in_two_fonts_is_the_name(name):
    assert claims(rf"\[ s = {name}(A B) \]") == claims(r"\[ s = \operatorname{tr}(A B) \]")
