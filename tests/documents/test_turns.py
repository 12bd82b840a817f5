"""What is said of one situation proves nothing in another, and outlasts words that do not turn from it."""

import pytest
from documents.checked_text import flags, last, premises, verdicts, word

MODULUS = r"\[ |x| + x = 2x \]"
SQUARE = r"\[ s^2 = a^2 + 2ab + b^2 \]"
BILL = r"\[ \sum_{i=1}^n w h_i = w \sum_{i=1}^n h_i \]"
PRODUCT = r"\[ E[XY] = E[X] E[Y] \]"
LAW = r"\[ x^2 + y = 3y \]"
SQUARE_RULE = r"\[ \frac{d}{dt} A(t)^2 = 2 A(t) \frac{dA(t)}{dt} \]"
MOMENTUM = r"\[ \frac{d}{dt} (m v(t)) = m \frac{d}{dt} v(t) \]"
NORMAL = r"Let $X \sim N(0, \tau)$."


@pytest.mark.parametrize(
    ("turned", "twin", "claim"),
    [
        ("The upper branch has $x > 0$. On the lower branch,", "The upper branch has $x > 0$. Then", MODULUS),
        ("A zorb has $x > 0$. Our sample glows. Thus", "A zorb has mass $x > 0$. Our sample glows. Thus", MODULUS),
        ("The tide is high, so $x > 0$. Later it ebbs, and", "The tide is high, so $x > 0$. Hence", MODULUS),
        ("Suppose $x > 0$. Then we stop. If it has a cycle,", "Suppose $x > 0$. If it has a cycle,", MODULUS),
        ("Suppose $x > 0$. This is easy. In the wet season,", "Suppose $x > 0$. This is easy. In step two,", MODULUS),
        ("Suppose $x > 0$. This is absurd. So", "Suppose $x > 0$. We argue by contradiction. So", MODULUS),
        ("Suppose $x > 0$. If this fails, we go on. Then", "Suppose $x > 0$. This is mild. Then", MODULUS),
        ("First let $x > 0$. All is clear. Now swap the roles. Then", "Let $x > 0$. Now expand. Then", MODULUS),
        ("Inside the horn $x > 0$. Outside it,", "Inside the horn $x > 0$. Hence", MODULUS),
        ("Assume $x > 0$. All is well. Without signs,", "Assume $x > 0$. All is well. Without expanding,", MODULUS),
        ("The wage $w$ varies between workers.", "The wage $w$ varies with time.", BILL),
        ("Others assume that $X$ and $Y$ are independent.", "We assume that $X$ and $Y$ are independent.", PRODUCT),
        ("Set $s = a + b$. For the rest, $s$ denotes the length of the arc.", "Set $s = a + b$.", SQUARE),
        ("Set $s = a + b$. We reuse the letter $s$ for time.", "Set $s = a + b$. We keep the letter $s$.", SQUARE),
        ("Each worker has her own wage $w$.", "Each worker has the same wage $w$.", BILL),
        ("The wage $w$ is redrawn for every worker.", "The wage $w$ is the same for every worker.", BILL),
        (
            "On the coarse grid, $s = a + b$. We bisect every cell. Then",
            "On the coarse grid, $s = a + b$. Then",
            SQUARE,
        ),
        (
            r"Inside the horn, \[ s = a + b \] The probe lies elsewhere. Thus",
            r"Inside the horn, \[ s = a + b \] Thus",
            SQUARE,
        ),
        ("Zorbs satisfy $x^2 = 2y$. Rounding destroys this relation. Thus", "Zorbs satisfy $x^2 = 2y$. Thus", LAW),
        ("Let $s = a + b$. From now on, $s$ includes the tax. Then", "Let $s = a + b$. The tax is low. Then", SQUARE),
        ("The load is $s = a + b$ as long as the rope holds. Then", "The load is $s = a + b$. Then", SQUARE),
        (
            r"Suppose $x > 0$, so that \[ |x| = x \] On the other half-line,",
            r"Suppose $x > 0$, so that \[ |x| = x \] So",
            MODULUS,
        ),
        (r"The loss is $f(u) = u^2$ for $|u| \le 1$. Thus", "The loss is $f(u) = u^2$. Thus", r"\[ f(3) = 9 \]"),
        ("The plant has a pole at $a > 0$.", "The plant has a pole.", r"\[ \int_0^\infty e^{at} dt = -1/a \]"),
        ("It would be handy if $AB = BA$. Then", "Let $AB = BA$. Then", r"\[ (AB)^2 = A^2 B^2 \]"),
        ("Let $A(t)$ be a curve of square matrices.", "Let $A(t)$ be a real function.", SQUARE_RULE),
        ("The mass of the cart, $m$, decreases with time.", "The mass of the cart, $m$, is constant.", MOMENTUM),
        (rf"We parametrise the law by its precision. {NORMAL}", NORMAL, r"\[ \operatorname{Var}(X) = \tau \]"),
        ("Division here is truncating.", "", r"\[ 2 (n/2) + 1 = n + 1 \]"),
        ("We use degrees for all angles.", "", r"\[ \frac{d}{dx} \sin x = \cos x \]"),
    ],
)
def test_no_proof_rests_on_what_the_text_has_left(turned, twin, claim):
    assert word(last(turned + claim)) != "proved"
    assert word(last(twin + claim)) == "proved"


def test_what_was_said_in_passing_stays_on_offer():
    entry = last("The upper branch has $x > 1$. On the lower branch, we get" + r"\[ |x - 1| + x = 2x - 1 \]")
    assert word(entry) == "conditional"
    assert [fact.name for fact in entry.verdict.needs] == ["x > 1, from “The upper branch has …”"]


def test_an_offer_does_not_leave_its_example():
    example = r"\begin{example} The upper branch has $x > 1$. On the lower branch all is calm. \end{example}"
    assert "branch" not in str(last(example + r"Then \[ |x - 1| + x = 2x - 1 \]").step.assumptions)


def test_otherwise_supposes_the_contrary():
    start = r"Suppose first that $x \ge 0$. Then" + MODULUS + "Otherwise,"
    assert premises(last(start + r"\[ |x| + x = 0 \]")) == ["x < 0"]
    assert flags(start + r"\[ |x| - x = 0 \]") == "proved suspect"


@pytest.mark.parametrize(
    "start",
    [
        r"Suppose first that $x \ge 0$ and $n$ is even. Then all is well.",
        r"Suppose first that $x \ge 0$. If $n$ is even, we stop.",
        r"Suppose first that $0 \le x \le 1$. Then all is well.",
        r"Suppose $x \ge 0$. Then the set is empty.",
    ],
)
def test_the_contrary_of_more_than_one_condition_is_not_known(start):
    assert word(last(start + r" Otherwise, \[ |x| + x = 0 \]")) != "proved"


def test_otherwise_may_give_a_name_another_value():
    assert "refuted" not in flags(r"On weekdays \[ y = a + b \] Otherwise, \[ y = a - b \]")


@pytest.mark.parametrize(("marker", "lasts"), [("Case 2.", False), ("Case (ii):", False), ("Case 1.2.", True)])
def test_a_numbered_case_ends_the_one_before(marker, lasts):
    text = rf"Case 1. Suppose $x \ge y$. Then \[ z = \max(x, y) = x \] {marker} Suppose $u > 0$. Now "
    assert verdicts(text + r"\[ w = |x - y| = x - y \]").endswith("proved") == lasts


@pytest.mark.parametrize(("lead", "is_premise"), [("Assume that", True), ("Others have claimed that", False)])
def test_what_others_claim_is_no_premise(lead, is_premise):
    assert verdicts(rf"{lead} \[ a b = u v \] Then \[ z = 2 a b = 2 u v \]").endswith("proved") == is_premise


def test_a_pi_that_is_written_for_a_probability_is_no_constant():
    assert not verdicts(r"We write $\pi$ for the prior. Then \[ z = \pi^2 > \pi \]").endswith("proved")
