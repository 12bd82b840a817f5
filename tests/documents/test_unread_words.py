"""Words that were not understood take a proof or a refutation away, each beside a twin that keeps its verdict."""

import pytest
from checked_text import audit, flags, last, verdicts, word


def lone(prose, formula, after=""):
    return flags(rf"{prose} \[ {formula} \] {after}").split()[-1]


def link(prose, formula):
    return lone(prose, f"Z = {formula}")


@pytest.mark.parametrize(
    ("other", "ordinary", "law"),
    [
        (r"Let $a$ and $b$ be ordinals.", "Let $a$ and $b$ be real numbers.", "a + b = b + a"),
        (r"Let $k$ be an infinite cardinal.", "Let $k$ be the sample size.", "k + 1 > k"),
        ("Let $a$, $b$ and $c$ be octonions.", "Let $a, b, c > 0$ be gains.", "(ab)c = a(bc)"),
        ("Indices use integer division. So", "By division,", "2 (n/2) = n"),
        ("Write $+$ for union and $-$ for difference. So", "So", "(A + B) - B = A"),
        ("A sum denotes the maximum. So", "The sum is", "a + a = 2a"),
    ],
)
def test_a_bare_law_is_conditional_on_ordinary_arithmetic(other, ordinary, law):
    entry = last(rf"{other} \[ {law} \]")
    assert word(entry) == "conditional"
    assert [fact.name for fact in entry.verdict.needs] == ["arithmetic is that of the real numbers"]
    assert lone(ordinary, law) == "proved"


def test_a_calculation_is_no_bare_law():
    assert lone("Let $k$ be a damping.", "(k + a)^2 = k^2 + 2ka + a^2") == "proved"
    assert link("Let $k$ be a damping.", "k + k = 2k") == "proved"


@pytest.mark.parametrize(
    ("misleading", "plain", "formula"),
    [
        ("Let $A$ and $B$ be matrices of the same size.", "Let $A, B > 0$.", r"\exp(A+B) = \exp(A)\exp(B)"),
        (r"Suppose that the inequality $x \le y$ fails.", r"Suppose that $x \le y$.", r"2x \le x + y"),
        (r"One of the inequalities $x \le y$ and $y \le x$ holds.", r"Let $x \le y$.", r"\min(x, y) = x"),
        ("The gain used to satisfy $g < 1$.", "The gain is chosen to satisfy $g < 1$.", "1 + g < 2"),
        (r"Suppose that the bound $t \le 1$ fails.", r"Suppose that $t \le 1$.", r"2t \le t + 1"),
        ("Unlike others, which take $x > 0$, we allow all.", "We take $x > 0$.", "|x| = x"),
        ("Let $r$ be a turn of the square and $s$ a reflection.", "Let $r, s > 0$.", "(rs)^2 = r^2 s^2"),
        ("The impedance $z$ has a reactive part.", "Let $z$ be real.", r"|z| = \sqrt{z^2}"),
        ("Some authors normalise so that $h = 1$.", "Let $h = 1$.", "h w = w"),
        ("Let $y > 0$. Replace $y$ by its negative.", "Let $y > 0$. Multiply $y$ by two.", "|y| = y"),
        ("Let $f(x) = x^2$. We keep the name $f$ for the new loss.", "Let $f(x) = x^2$.", "f(t) = t^2"),
        (r"Let $y \in \{0, 1\}$. After smoothing, $y$ lies between these.", r"Let $y \in \{0, 1\}$.", "y^2 = y"),
        ("Let $t = 1$. The law changed in spring. After the reform,", "Let $t = 1$. Then", "t + c = 1 + c"),
        (r"Let $R$ be a ring and $a, b \in R$.", r"Let $a, b \in R$.", "(a+b)(a-b) = a^2 - b^2"),
        (r"Let $|\cdot|$ be the $2$-adic absolute value.", r"Let $|\cdot|$ be the absolute value.", "|2x| = 2|x|"),
        (
            r"Let $\|\cdot\|$ be the weighted Euclidean norm, and $x \in \mathbb{R}^n$.",
            r"Let $\|\cdot\|$ be the usual Euclidean norm, and $x \in \mathbb{R}^n$.",
            r"\|x\|^2 = x^\top x",
        ),
        (r"Denote by $\pi$ the prior.", r"Denote by $\pi$ the area of the unit disc.", r"1 + \cos\pi = 0"),
        ("In the model below, $i$ is the interest rate.", "Here $i$ is the imaginary unit.", "i^2 R = -R"),
        ("We get $P$ and $Q$ by counting transitions.", "Let $P, Q > 0$.", "PQ - QP = 0"),
        ("Let $c$ remove a fermion and let $d$ add one.", "Let $c, d > 0$.", "cd + dc = 2cd"),
        ("Write $D$ for differentiation in $x$.", "Let $D > 0$.", "(D-x)(D+x) = D^2 - x^2"),
        ("The rate $r$ is reset by the bank twice.", "Let $r$ be the rate.", r"\int_0^T r \, ds = rT"),
        (
            r"The air thins out with $z$, and $\rho$ denotes its density.",
            r"Let $z$ be the height and $\rho$ the density.",
            r"\int_0^H \rho \, dz = \rho H",
        ),
        ("Let $y = x^2$ along the curve.", "Let $y > 0$.", r"\frac{d}{dx}(x + y) = 1"),
        ("At integer points, the price is $f(x) = 2x$.", "The price of the good is $f(x) = 2x$.", "f(1/2) = 1"),
        ("The terms with odd index are $a_k = k^2$.", "The terms are $a_k = k^2$.", "a_2 + a_4 = 20"),
        ("It has density $f(x) = e^{-x}$ on its support.", "It has density $f(x) = e^{-x}$.", "f(-y) = e^y"),
        ("We write $x^2$ and $x^4$ for two coordinates.", "Let $x > 0$.", "(x^2)^2 = x^4"),
        (
            "The matrices $A$ and $B$ are symmetric and upper triangular, respectively.",
            "The matrices $A$ and $B$ are symmetric.",
            r"(AB)^\top = BA",
        ),
    ],
)
def test_no_proof_beside_words_that_may_deny_it(misleading, plain, formula):
    assert link(misleading, formula) != "proved"
    assert link(plain, formula) == "proved"


def test_a_formula_for_some_arguments_still_serves_at_its_letter():
    assert link("At integer points, the price is $f(x) = 2x$.", "f(x) + f(x) = 4x") == "proved"
    assert link("At integer points, the price is $f(x) = 2x$.", "f(y) + f(y) = 4y") != "proved"


SQUARE = "(a+b)^2 = a^2 + b^2"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Prove or give a counterexample: for all real $a$ and $b$,", ""),
        ("Decide whether this holds for all real $a$ and $b$:", ""),
        ("The null hypothesis reads", ""),
        ("We test the restriction", ""),
        ("Throughout, the ground field has two elements. We have", ""),
        ("We look for all pairs with", ""),
        ("Every year a few students write", "in the exam."),
        ("The next derivation is incorrect. We have", ""),
        ("Cross terms are negligible. We have", ""),
    ],
)
def test_a_relation_that_may_only_be_mentioned_is_not_refuted(before, after):
    assert lone(before, SQUARE, after) != "refuted"


def test_it_is_a_suspect_instead():
    assert lone("Prove or refute:", SQUARE) == "suspect"
    assert lone("We have", SQUARE, "as we saw.") == "refuted"


def test_an_absurdity_that_ends_an_argument_is_not_refuted():
    assert (
        lone("Let $n$ be the largest integer. Since it has a successor,", r"n + 1 \le n", "a contradiction.") == "given"
    )


@pytest.mark.parametrize(
    ("prose", "by_a_law", "slip"),
    [
        ("Let $h$ be an infinitesimal.", "(a+h)^2 = a^2 + 2ah", "(a+h)^2 = a^2 - 2ah + h^2"),
        (
            "Applying the matrix $P$ twice changes nothing. Hence",
            "I - 2P + P^2 = I - P",
            "(I - P)^2 = I + 2P + P^2",
        ),
        (
            "Write $c$ and $s$ for the cosine and sine.",
            "(c^2 - s^2)(c^2 + s^2) = c^2 - s^2",
            "(c - s)^2 = c^2 + 2cs + s^2",
        ),
        ("Service at $m$ outpaces arrivals at $l$. The slack is", "|l - m| = m - l", "(l - m)^2 = l^2 + 2lm + m^2"),
    ],
)
def test_a_symbol_may_obey_a_law_of_its_own_but_that_turns_no_sign(prose, by_a_law, slip):
    assert link(prose, by_a_law) != "refuted"
    assert link(prose, slip) == "refuted"


def test_a_symbol_with_a_bound_is_a_number_whatever_else_is_said_of_it():
    formula = r"\log_2(mS) / m = \frac{\log_2 m + \log_2 S}{m} = \frac{\ln m + \ln S}{m} \cdot \ln 2"
    assert lone(r"A link with ratio $S > 0$ is shared by $m$ users, where $m \ge 1$. Each gets", formula) == "refuted"


def test_an_eigenvalue_equation_of_a_defined_operator_is_not_refuted():
    assert flags(r"Let $U = G H$. Then \[ U v = (-1)^2 v = v \]") == "needs-context proved"
    assert flags(r"Let $U = 3 - 1$. Then \[ U v = (-1)^2 v = v \]") == "refuted proved"


def test_a_conclusion_in_words_may_be_the_reason():
    formula = r"u^2 v^2 + v^2 w^2 + w^2 u^2 = w^{-2} + u^{-2} + v^{-2}"
    assert link("Rubber keeps its volume, so the stretches multiply to one. The invariant is", formula) != "refuted"
    assert link("The invariant is", formula) == "refuted"


def test_the_name_of_a_chain_is_no_repair_of_its_last_line():
    checked = audit(r"\[ Q = u c + v c = (u + v) c = c \]")
    assert "Q" not in [finding.repair.replacement.new for finding in checked.findings if finding.repair]


@pytest.mark.parametrize("setting", ["In a bubble,", "In a bubble", "Under high inflation"])
def test_a_setting_needs_no_comma_to_leave_the_subject_in_doubt(setting):
    series = r" The value is \[ \sum_{k=0}^\infty q^k = \frac{1}{1-q} . \]"
    assert verdicts(f"{setting} the growth factor $q$ exceeds one.{series}") == "conditional"
    assert verdicts(f"{setting} the market exceeds its limit.{series}") == "proved"
