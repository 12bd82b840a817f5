"""Facts for all values, named properties, and the subscripts of norms, from the source to the verdict."""

import pytest
from checked_text import claims, link, verdicts

VECTORS = r"Let $a, b \in \mathbb{R}^d$ and $\eta > 0$. Then "
BOUND = r"g(x) - g(y) \le 3 \|x - y\|^2"
USE = VECTORS + r"\[ g(a - \eta b) - g(a) \le 3 \eta^2 \|b\|^2 \]"
DESCENT = VECTORS + r"\[ f(a - b) \le f(a) - \langle \nabla f(a), b \rangle + \frac{L}{2} \|b\|^2 \]"


def last(text):
    return verdicts(text).split()[-1]


@pytest.mark.parametrize(
    "fact",
    [
        rf"Assume that for all $x, y \in \mathbb{{R}}^d$, \[ {BOUND}. \]",
        rf"Assume that ${BOUND}$ for all $x, y \in \mathbb{{R}}^d$.",
        rf"Assume that \[ {BOUND} \quad \forall x, y \in \mathbb{{R}}^d. \]",
        rf"For all $x, y \in \mathbb{{R}}^d$, we have ${BOUND}$.",
        rf"Assume that \[ {BOUND} \quad \text{{for all }} x, y \in \mathbb{{R}}^d. \]",
    ],
)
def test_a_fact_for_all_points_is_used_at_others(fact):
    assert last(f"{fact} {USE}") == "proved"


@pytest.mark.parametrize(
    "fact",
    [
        rf"Let $x, y \in \mathbb{{R}}^d$ be arbitrary. Assume that \[ {BOUND}. \]",
        rf"Assume that for some $x, y \in \mathbb{{R}}^d$, \[ {BOUND}. \]",
        rf"Assume that for all $x, y \in S$, \[ {BOUND}. \]",
        rf"Assume that for all unit vectors $x, y \in \mathbb{{R}}^d$, \[ {BOUND}. \]",
        rf"Assume that for all $x \in \mathbb{{R}}^d$ there is a $y$ such that \[ {BOUND}. \]",
        rf"Assume that for all $x, y \in \mathbb{{R}}^d$ with $\|x - y\| \le 1$, \[ {BOUND}. \]",
        rf"Assume that for all nearby $x, y \in \mathbb{{R}}^d$, \[ {BOUND}. \]",
        rf"We call $g$ tame if for all $x, y \in \mathbb{{R}}^d$, \[ {BOUND}. \]",
        rf"Assume that \[ {BOUND} \quad \forall x, y \in \mathbb{{R}}^d, \ \|x\| \le 1. \]",
        rf"Assume that \[ {BOUND} \quad \forall x, y \in \mathbb{{R}}^d \] that lie close together.",
    ],
)
def test_a_fact_for_some_points_is_not(fact):
    assert last(f"{fact} {USE}") != "proved"


def test_an_instance_meets_the_conditions():
    fact = r"Assume that for all $x > 0$, \[ g(x) \le x^2 + 1. \] Let $a$ be real. Then "
    assert last(fact + r"\[ g(e^a) + a \le e^{2a} + a + 1 \]") == "proved"
    assert last(fact + r"\[ g(a) + a \le a^2 + a + 1 \]") != "proved"


def test_a_bound_at_one_point_does_not_follow_a_gradient_to_another():
    text = r"Let $x, y \in \mathbb{R}^d$, and assume that $f(x) \le f(z)$. Then "
    assert last(text + r"\[ f(y) + \|\nabla f(x)\| \le f(z) + \|\nabla f(x)\| \]") != "proved"


@pytest.mark.parametrize(("first", "verdict"), [(2, True), (1, False)])
def test_an_earlier_bound_holds_for_the_terms_of_a_sum_in_its_range(first, verdict):
    text = r"Let $t \ge 2$. We find \[ t a_t \le t b_t \le c_t. \] Summing, "
    total = rf"\[ S = \sum_{{s={first}}}^T s a_s \le \sum_{{s={first}}}^T c_s \]"
    assert (last(text + total) == "proved") is verdict


@pytest.mark.parametrize(
    ("prose", "proved"),
    [
        (r"Assume that $f$ is $L$-smooth.", True),
        (r"Let $f: \mathbb{R}^d \to \mathbb{R}$ be convex and $L$-smooth.", True),
        (r"Suppose that $\nabla f$ is $L$-Lipschitz.", True),
        (r"Assume that $f$ is $L$-smooth, and let $L > 0$. \section{Analysis}", True),
        (r"Assume that $f$ is locally $L$-smooth.", False),
        (r"Assume that $f$ is $L$-smooth on $S$.", False),
        (r"Assume that $f$ is not $L$-smooth.", False),
        (r"Assume that $f$ is $L$-Lipschitz.", False),
        (r"Assume that $g$ is $L$-smooth.", False),
    ],
)
def test_smoothness_in_words(prose, proved):
    assert (last(f"{prose} {DESCENT}") == "proved") is proved


def test_the_definition_of_a_property_has_models():
    fact = r"Assume that for all $x, y \in \mathbb{R}^d$, \[ \|\nabla f(y) - \nabla f(x)\| \le L \|x - y\|. \]"
    assert last(f"{fact} {DESCENT}") == "proved"
    assert last(f"{fact} {DESCENT}".replace(r"+ \frac{L}", r"- \frac{L}")) == "refuted"


def test_a_convention_changes_the_bars_without_a_subscript():
    step = r"Let $A$ be an $n \times n$ matrix. Then \[ \|A\|^2 = \operatorname{tr}(A^\top A) \]"
    assert last(step) == "proved"
    assert last(rf"Here $\|\cdot\|$ denotes the spectral norm. {step}") != "proved"
    other = r"Here $\|\cdot\|$ denotes some norm. Let $x, y \in \mathbb{R}^n$. Then "
    assert last(other + r"\[ \|x + y\| \le \|x\| + \|y\| \]") == "proved"
    assert last(other + r"\[ \|x\| = \|x\|_2 \]") != "proved"


def test_a_count_of_entries_is_no_norm():
    assert last(r"Let $x \in \mathbb{R}^n$. Then \[ \|2x\|_0 = 2\|x\|_0 \]") != "proved"


def test_only_an_index_takes_whole_values_under_a_maximum():
    [claim] = claims(r"\[ \max_{1 \le i \le n} a_i \le \sup_{0 < t \le 1} g(t) \]")
    assert "{1,…,n}" in claim and "(0,1]" in claim


@pytest.mark.parametrize(("cap", "proved"), [(r"\le 1/L", True), (r"\le -L", False), ("< 0", False)])
def test_a_step_size_stays_positive_under_a_cap(cap, proved):
    text = rf"We use the step size $\eta > 0$ in \[ w_{{t+1}} = w_t - \eta g_t. \] Let $\eta {cap}$. Then "
    assert (last(text + r"\[ \eta (a^2 + 1) \ge \eta a^2 \]") == "proved") is proved


def test_a_function_keeps_its_name_beside_a_decorated_letter():
    text = r"Let \[ f(x, y) = x y. \] \section{Next} Let $f^* > 0$. Then \[ f(2, 2) + f(1, 1) + f^* = 5 + f^* \]"
    assert last(text) == "proved"


def test_a_remark_on_one_norm_is_no_convention():
    text = r"The $\|x_i\|$ are bounded for all $i$. Let $a, b \in \mathbb{R}^d$. Then "
    assert last(text + r"\[ \|a + b\| \le \|a\| + \|b\| \]") == "proved"


def test_the_space_after_a_noun_gives_the_size():
    text = r"Let $x$ and $y$ be vectors in $\mathbb{R}^n$. Then "
    assert last(text + r"\[ \|x - y\|_1 \le \sqrt{n} \|x - y\|_2 \]") == "proved"


SUM_OF_EQUAL_TERMS = r"\sum_{j=1}^n (v_j + u_j) = n c"


@pytest.mark.parametrize(
    "fact",
    [
        r"c = v_j + u_j \quad \text{for all } j",
        r"c = v_j + u_j \quad \text{for all } j \in S",
        r"v_j + u_j = c, \quad j = 1, \dots, n",
        r"v_j + u_j = c, \quad j = 1, \dots, n - 1",
        r"v_j + u_j = c, \quad j \in S",
    ],
)
def test_a_sum_of_values_that_may_be_common_is_left_open(fact):
    assert link(SUM_OF_EQUAL_TERMS, rf"We have \[ {fact} . \]") == "needs-context"
    assert link(SUM_OF_EQUAL_TERMS + "^2", rf"We have \[ {fact} . \]") != "proved"


@pytest.mark.parametrize(
    ("naming", "claim"),
    [
        ("Let $c = v_j + u_j$.", SUM_OF_EQUAL_TERMS),
        ("For each $j$, let $c = v_j + u_j$.", SUM_OF_EQUAL_TERMS),
        (r"We have \[ v_j + u_j = c \] for all $j$.", "v_1 + u_1 = c"),
    ],
)
def test_a_name_without_the_index_of_its_formula_may_be_a_common_value(naming, claim):
    assert link(claim, naming) == "needs-context"
