"""Scripts, ranges, integrals, bars and numerals as papers have them, and notation that has no meaning."""

import pytest
from documents.checked_text import derivation, last, link, under, verdicts, word

# Prose, a true claim with a hole, what fills it, and a near miss.
EXACT = [
    ("", r"2{s}_{t} - {s}_{t} = HOLE", "s_t", "2s_t"),
    ("Let $A$ be a matrix.", r"[A^\top]_{ij} + 1 = [A]_{HOLE} + 1", "ji", "ij"),
    ("Let $x$ be real.", r"(x)_+ HOLE (-x)_+ = x", "-", "+"),
    ("", r"\sum_{k=0,1,2} (k+1) x^k = 1 + 2x + HOLE x^2", "3", "2"),
    ("", r"\sum_{k=1,\dots,n} 2k = n(n HOLE 1)", "+", "-"),
    ("", r"\sum_{1 \le i < j \le 3} x_i x_j = x_1 x_2 + x_1 x_3 HOLE x_2 x_3", "+", "-"),
    ("", r"\sum_{0 \le k < n} 2k = n(n HOLE 1)", "-", "+"),
    ("", r"\mathop{\sum_{k=1}^4}_{k \ne 1, 3} k = HOLE", "6", "9"),
    ("", r"2 Q^{t+} - Q^{t+} = HOLE Q^{t+}", "", "2"),
    ("", r"\left( a + b \over 2 \right) = \frac{a}{2} + \frac{b}{HOLE}", "2", "3"),
    ("Let $x^{(i)}$ and $y$ be vectors.", r"x^{(i)\top} y = HOLE y^\top x^{(i)}", "", "2"),
    ("", r"\sum_1^n (x_i + 1) = HOLE + \sum_1^n x_i", "n", "1"),
    ("", r"\int_1^2 x^2 \frac{dx}{x} = \frac{HOLE}{2}", "3", "5"),
    ("", r"\int_0^1 \frac{2x \, dx}{1 + x^2} = \ln HOLE", "2", "3"),
    ("", r"\int_1^2 x \, d\ln x = HOLE", "1", "2"),
    ("", r"\left. \frac{x^3}{3} \right|_0^2 = \frac{HOLE}{3}", "8", "4"),
    ("", r"x^2 \Big|^{3}_{1} = HOLE", "8", "10"),
    ("", r"\left. (x + a)^2 \right|_{x=1} = a^2 + HOLE a + 1", "2", "3"),
    ("", r"\frac{d}{dx} x^3 \bigg|_{x=a} = HOLE a^2", "3", "2"),
    ("", r"\frac{d}{dt}\Big|_{t=0} (a + t)^2 = HOLE a", "2", "3"),
    ("Let $V(a,b) = a^2 b$.", r"\frac{\partial V}{\partial a}(u,v) = HOLE uv", "2", "3"),
    ("Let $u$ be a vector and $A$ a matrix.", r"(Au)^{\prime} u = u^\top HOLE u", r"A^\top", r"2A^\top"),
    ("Let $w$, $w'$ and $x$ be vectors.", r"w^\top x - {w}'^\top x = (w HOLE w')^\top x", "-", "+"),
    ("Write $||A||$ for the determinant. Let $A, B$ be square matrices.", r"||AB|| = HOLE ||A||\,||B||", "", "2"),
    ("Let $s$ be a random variable with mean $0$.", r"\mathbb{E}_s[3s + 2] = HOLE", "2", "3"),
    ("", r"2\tfrac{1}{2} + 1\tfrac{3}{4} = HOLE\tfrac{1}{4}", "4", "3"),
    ("", r"1,\!200 + 7\,000 + 1,000,000 = 1{,}008{,}HOLE", "200", "300"),
    ("", r"0{,}125 \cdot 8 = HOLE", "1", "1000"),
    ("", r"1.5e-3 \cdot 2E3 = HOLE", "3", "30"),
    ("", r"\sum_{k=1}^3 \llbracket k > 1 \rrbracket = HOLE", "2", "3"),
]


@pytest.mark.parametrize(("prose", "claim", "right", "wrong"), EXACT)
def test_notation_with_an_exact_meaning(prose, claim, right, wrong):
    text = rf"{prose} Hence \[ {claim} \]"
    assert verdicts(text.replace("HOLE", right)) == "proved"
    assert verdicts(text.replace("HOLE", wrong)) == "refuted"


PARTIAL = [
    ("", r"2\beta(z)_j - \beta(z)_j = \beta(z)_HOLE", "j", "k"),
    ("", r"3\prescript{B}{}{v} - {}^{B}v = 2\,{}^{HOLE}v", "B", "A"),
    ("", r"(a \pm b)^2 = a^2 HOLE 2ab + b^2", r"\pm", r"\mp"),
    ("", r"(a \pm b)(a \mp b) = a^2 HOLE b^2", "-", r"\pm"),
    ("", r"f \circ g + f \circ g = 2(HOLE)", r"f \circ g", r"g \circ f"),
    ("Let $u, v, w$ be vectors.", r"2(u \oslash v + w) = 2(u \oslash v) + HOLE w", "2", "3"),
    ("", r"(A + B)^\dagger + (B + A)^\dagger = HOLE", r"2(A + B)^\dagger", "2(A + B)"),
    ("", r"(A \oslash B) C + 1 = 1 + HOLE", r"(A \oslash B) C", r"C (A \oslash B)"),
    ("", r"XZ|a,b\rangle + 1 = 1 + HOLE|a,b\rangle", "XZ", "ZX"),
    ("", r"|0\rangle\langle 0| + |1\rangle\langle 1| = |1\rangle\langle 1| + |0\rangle\langle HOLE|", "0", "00"),
    ("", r"2\langle a|H|b\rangle = \langle a|H|b\rangle + \langle HOLE\rangle", "a|H|b", "b|H|a"),
    ("", r"2\overrightarrow{AB} = \overrightarrow{AB} + \overrightarrow{HOLE}", "AB", "BA"),
    ("", r"2\angle ABC = \angle ABC + \angle HOLE", "ABC", "BAC"),
    ("", r"2\overline{x^2} = \overline{x^2} + HOLE", r"\overline{x^2}", r"\bar{x}^2"),
    ("", r"d(xy) = x \, dy HOLE", r"+ y \, dx", ""),
    ("Let $u, v$ be vectors.", r"2(u \oplus v) + u = u + HOLE(u \oplus v)", "2", "3"),
    ("", r"\sin 30^\circ = \frac{1}{HOLE}", "2", "3"),
    ("", r"(1, 2) + 2(a, b) = (1 + 2a, HOLE)", "2 + 2b", "2 + b"),
    ("", r"\sum_{i : x_i > 0} 2 x_i = 2 \sum_{i : x_i HOLE 0} x_i", ">", "<"),
    ("", r"\sum_{j \in N(i)} a x_j = a \sum_{j \in N(HOLE)} x_j", "i", "k"),
    ("", r"\sum_{(i,j) \in E} (x_i + x_j) = \sum_{(i,j) \in E} x_i + \sum_{(i,j) \in E} x_HOLE", "j", "i"),
    ("", r"\int_a^b (f + g) = \int_a^b f + HOLE", r"\int_a^b g", r"g \int_a^b 1"),
    ("", r"\iint_D 2 f(x, y) \, dx \, dy = 2 \iint_HOLE f(x, y) \, dx \, dy", "D", "E"),
    ("", r"\int_{|x| < r} 2 f(x) \, dx = 2 \int_{|x| HOLE r} f(x) \, dx", "<", ">"),
    ("", r"(\sum_{k | n} k)(\sum_{k | m} 2) = 2 (\sum_{k | HOLE} 1) \sum_{k | n} k", "m", "n"),
    (
        "",
        r"2 (\sum_{k | n} k)(\sum_{k | m} 1) = 2 HOLE",
        r"(\sum_{k | m} 1) \sum_{k | n} k",
        r"(\sum_{k | n} 1) \sum_{k | m} k",
    ),
    ("", r"2(Rx)^\vee = (Rx)^\vee + (Rx)^HOLE", r"\vee", r"\wedge"),
    ("", r"2[a]_b^+ = [a]_b^+ + [a]_HOLE^+", "b", "c"),
    ("", r"\int_0^1 2uv = HOLE", r"2\int_0^1 uv", r"2u \int_0^1 v"),
    ("", r"\int 2 g(x) \, \mu(dx) = 2 \int g(x) \, HOLE(dx)", r"\mu", r"\nu"),
    ("", r"\int_0^1 2x \, dF(x) = HOLE", r"2 \int_0^1 x \, dF(x)", "1"),
    ("", r"\int 2 f \, d\mu = HOLE", r"2 \int f \, d\mu", r"2 f \int d\mu"),
    ("Let $u = x^3 + 4x$.", r"du = (3x^2 + HOLE) dx", "4", "5"),
    ("Let $t > 0$ and $v = \\ln t$.", r"dt = HOLE \, dv", "t", "v"),
    ("", r"\mathrm{d}(xy) = x \, \mathrm{d}y HOLE", r"+ y \, \mathrm{d}x", ""),
    ("", r"(a + b)^2 = a^2 + b^2 HOLE + (c \bmod 2) - (c \bmod 2)", "+ 2ab", ""),
]


@pytest.mark.parametrize(("prose", "claim", "right", "wrong"), PARTIAL)
def test_notation_of_which_only_some_properties_are_known(prose, claim, right, wrong):
    text = rf"{prose} Hence \[ {claim} \]"
    assert verdicts(text.replace("HOLE", right)) == "proved"
    assert verdicts(text.replace("HOLE", wrong)) == "unsupported"


@pytest.mark.parametrize(
    ("claim", "right", "wrong"),
    [
        (r"\sum_{a \in A} 2 x_a = HOLE", r"2 \sum_{a \in A} x_a", r"2 x_a \sum_{a \in A} 1"),
        (r"\sum_{m_1=1}^n 2 x_{m_1} = HOLE", r"2 \sum_{m_1=1}^n x_{m_1}", "2 n x_{m_1}"),
        (r"\sum_{t=1}^n 2 x_{1:t} = HOLE", r"2 \sum_{t=1}^n x_{1:t}", "2 n x_{1:t}"),
        (r"\sum_{x_t, x_{t+1}} p(y, x_t, x_{t+1}) + \sum_{x_t} p(y \mid x_t) p(x_t) = HOLE", "2 p(y)", "2 p(x_t)"),
        (r"\int_0^t 2 X_s \, ds = HOLE", r"2 \int_0^t X_s \, ds", "2 t X_s"),
        (r"2 \dim V + \dim W = \dim W + HOLE", r"2 \dim V", r"\dim 2V"),
        (r"2 \cdot dx/dt = HOLE", r"2 \frac{dx}{dt}", r"\frac{dx}{dt}"),
        (r"2 \cdot 1_n = 1_n + HOLE", "1_n", "1"),
        (r"\mathbf{A}(0) + \mathbf{A} = \mathbf{A} HOLE", r"+ \mathbf{A}(0)", r"+ \mathbf{0}"),
    ],
)
def test_what_runs_or_is_applied_is_no_constant_factor(claim, right, wrong):
    assert verdicts(rf"Hence \[ {claim.replace('HOLE', right)} \]") == "proved"
    assert verdicts(rf"Hence \[ {claim.replace('HOLE', wrong)} \]") != "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"|A \cap B| + |A \setminus B| = |A|",
        r"\bigcup_{n=1}^\infty A_n = \bigcup_{n \ge 1} A_n",
        r"2 \limsup_{n} (a + b) = 2a \limsup_n 1",
        r"2 \sup \{ f(x) : x \in S \} = \max_{x, y \in C,\ x \ne y} g(x, y)",
        r"2 \lim_{(n, m) \to \infty} x = 2x",
        r"2 \sum_{x_1} f(x) = 2 f(x) \sum_{x_1} 1",
        r"2 f|_{x = 0} = 2f",
        r"2 \int u \, dv = 2uv - 2 \int v \, du",
        r"2 \nabla \cdot F = \partial \Omega",
        r"2x = \begin{cases} 2x & \text{with probability } p \\ 0 & \text{otherwise} \end{cases}",
        r"7 \cdot 2 = 4 \pmod{10}",
        r"2 \frac{d}{dt} |\psi\rangle = \frac{d}{dt} |\psi\rangle",
    ],
)
def test_what_is_parsed_but_has_no_rule_is_neither_proved_nor_refuted(claim):
    assert verdicts(rf"Hence \[ {claim} \]") == "unsupported"


def test_a_modulus_at_the_end_speaks_for_the_whole_chain():
    assert verdicts(r"Hence \[ 7 \cdot 2 = 24 = 4 \quad (\text{mod } 10) \]") == "unsupported unsupported"


def test_a_subscript_that_the_text_makes_part_of_the_sign_for_a_mean():
    prose = r"Let $g$ be a random vector with mean $m$, and write $\mathbb{E}_t$ for the expectation over $g$. Then "
    claim = r"\[ \mathbb{E}_t\|g\|^2 = \mathbb{E}_t\|g - m\|^2 + \|m\|^2 \]"
    assert verdicts(prose + claim) == "proved"
    assert verdicts(prose + claim.replace("+", "-")) == "refuted"
    assert verdicts(prose.replace("over $g$", "given the past") + claim) != "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"\odd{x} + (a+b)^2 = a^2 + 2ab + b^2 + \odd{x}",
        r"2 \odd + 3 \odd = 5 \odd",
        r"2(\odd[x + 1] + c) = 2c + 2\odd[x + 1]",
        r"\sum_{i=1}^n (\odd_i + 1) = n + \sum_{i=1}^n \odd_i",
        r"\mathbb{E}[\odd X] + 2(a + 1) = 2a + 2 + \mathbb{E}[\odd X]",
    ],
)
def test_the_rest_of_a_step_with_an_atom_is_proved(claim):
    entry = last(rf"\[ {claim} \]")
    assert word(entry) == "proved"
    assert any("opaque atom" in note and r"\odd" in note for note in entry.step.notes)


@pytest.mark.parametrize(
    "claim",
    [
        r"\odd{x} + (a+b)^2 = a^2 + 3ab + b^2 + \odd{x}",
        r"2\odd{x} = \odd{x} + \odd{y}",
        r"\odd{a}{+b} + c = \odd{a} + b + c",
        r"\odd x y + 1 = \odd y x + 1",
        r"a \odd + b \odd = (a + b) \odd",
        r"a + b \odd c = b \odd c + a",
        r"(\odd) (A) = (A) (\odd)",
        r"(\odd + 1) x y = (\odd + 1) y x",
        r"(\odd)^\top + 1 = \odd + 1",
        r"\sum_{i=1}^n \odd = n (\odd)",
        r"\sum_{i=1}^n \odd_i = \sum_{j=1}^n \odd_i",
        r"\int_0^1 (\odd) \, dx = \odd",
        r"\frac{d}{dx} (\odd + x) = 1",
        r"\mathbb{E}[\odd + 1] = \odd + 1",
        r"\lim_{x \to 0} (\odd + x) = \odd",
        r"\odd + x \propto x + \odd",
    ],
)
@pytest.mark.parametrize("lead", ["", "Hence"])
def test_an_atom_has_no_properties_and_refutes_nothing(lead, claim):
    entry = last(rf"{lead} \[ {claim} \]")
    assert word(entry) == "unread"
    assert under(entry.step.caret) == r"\odd"


def test_a_definition_with_an_atom_is_given_but_gives_no_fact():
    text = r"Define \[ f(x) = x + \odd \] Hence \[ f(2) - f(1) = 1 \]"
    assert verdicts(text).split()[0] == "given"
    assert word(last(text)) not in ("proved", "refuted")
    assert [atom.name for atom in derivation(text).steps[0].atoms] == [r"{\odd}"]


def test_an_undefined_command_with_a_customary_meaning():
    text = r"Let $X$ be a random variable. Then \[ \E[2X + 1] = 2\E[X] + 1 \]"
    entry = last(text)
    assert word(entry) == "proved"
    assert any("customary" in note for note in entry.step.notes)
    assert verdicts(text.replace("+ 1 ", "+ 2 ")) != "proved"
    assert not any("customary" in note for note in last(r"\def\E{\mathbb{E}}" + text).step.notes)
    assert verdicts(r"Hence \[ 2\E^x = \E^x \]") == "unread"


def test_a_quantity_named_by_a_word_keeps_its_value():
    text = r"The width is $d_{\text{in}} = 8$, so \[ 2 d_{\text{in}} = 16 \] and then \[ 3 d_{\text{in}}^2 = 192 \]"
    assert verdicts(text) == "proved proved"
    assert word(last(text.replace("192", "190"))) != "proved"


@pytest.mark.parametrize(
    ("built", "subscripted"),
    [
        (r"\sup \{ f(x) : x \in S \}", r"\sup_{x \in S} f(x)"),
        (r"\inf \left\{ f(x) + 1 \,\middle|\, x \in S \right\}", r"\inf_{x \in S} (f(x) + 1)"),
        (r"\max \{ |x_i| \mid i = 1, \dots, n \}", r"\max_{1 \le i \le n} |x_i|"),
        (r"\min \{ a + b : a \in A, b \in B \}", r"\min_{a \in A} a + \min_{b \in B} b"),
    ],
)
def test_an_extremum_of_a_built_set_is_one_over_its_conditions(built, subscripted):
    assert link(f"2 {built} = 2 ({subscripted})") == "proved"
    assert link(f"2 {built} = 3 ({subscripted})") != "proved"


@pytest.mark.parametrize("built", [r"\sup \{ f(y) : x \le y \}", r"\inf \{ t \ge 0 : F(t) \ge p \}", r"\max \{ a : \}"])
def test_a_built_set_whose_variable_is_not_plain_has_no_rule(built):
    assert link(f"{built} = f(y)") == "unsupported"


def test_a_step_that_is_left_open_says_why_though_nothing_was_doubted():
    verdict = last(r"\[ r = \max_{1 \le i \le n} x_i \le \sum_{i=1}^n x_i \]").verdict
    assert verdict.detail.endswith("it may need a condition that its setting implies")
