"""Ranges bind counterexamples and formulas; premises that empty a step, or that fail themselves, prove nothing."""

from fractions import Fraction

import pytest
from documents.checked_text import audit, last, word

SQUARE = r"Let $f(x) = x^2$ for $x \ge 0$. Then"
RECURRENCE = r"For $n \ge 1$ the terms satisfy \[ c_{n+1} = (n + 2) c_n \] Hence"


def verdict(text):
    return word(last(text))


@pytest.mark.parametrize("prose", [SQUARE, r"Define \[ f(x) = x^2 \quad \text{for } x \ge 0 \] Then"])
@pytest.mark.parametrize(
    ("claim", "proved"),
    [
        ("f(3) + f(2) = 13", True),
        ("f(x) + 2x + 1 = (x+1)^2", True),
        (r"\frac{d}{dx} f(x) = 2x", True),
        (r"\int_0^1 f(x) \, dx = \frac13", True),
        ("f(-3) + f(2) = 13", False),
        ("f(x) + f(-x) = 2x^2", False),
        (r"\int_{-1}^1 f(x) \, dx = \frac23", False),
    ],
)
def test_a_formula_holds_on_its_range_only(prose, claim, proved):
    found = verdict(rf"{prose} \[ {claim} \]")
    assert found != "refuted"
    assert (found == "proved") == proved


@pytest.mark.parametrize(("claim", "expected"), [("f(3) = 9", "needs-context"), (r"4f(\frac12) = 1", "proved")])
def test_an_interval_beside_a_formula_is_its_range(claim, expected):
    assert verdict(rf"On $[0,1)$, define \[ f(x) = x^2 \] Hence \[ 1 + {claim} + 1 \]") == expected


def test_a_slip_within_the_range_is_refuted():
    assert verdict(rf"{SQUARE} \[ f(3) + f(2) = 14 \]") == "refuted"


@pytest.mark.parametrize(("claim", "proved"), [("a_1 + a_2 = 5", True), ("a_0 + a_2 = 4", False)])
def test_a_table_is_given_from_its_first_index(claim, proved):
    assert (verdict(rf"Let $a_k = k^2$ for $k \ge 1$. Then \[ {claim} \]") == "proved") == proved


@pytest.mark.parametrize(
    ("claim", "expected"),
    [("2c_3 = 24 c_1", "proved"), ("2c_{n+2} = 2(n+3)(n+2) c_n", "proved"), ("2c_3 = 22 c_1", "refuted")],
)
def test_instances_of_a_recurrence(claim, expected):
    assert verdict(rf"{RECURRENCE} \[ {claim} \]") == expected


def test_a_recurrence_has_no_instance_before_its_start():
    assert verdict(rf"{RECURRENCE} \[ 2c_1 = 4 c_0 \]") != "proved"


@pytest.mark.parametrize(("second", "proved"), [(r"c_{n+1} = 2c_n", True), (r"c_{n+1} = 3c_n", False)])
def test_a_recurrence_in_two_forms(second, proved):
    text = rf"The terms satisfy \[ c_{{n+1}} - 2c_n = 0 \quad \text{{or}} \quad {second} \] Then \[ 3c_2 = 6c_1 \]"
    assert (verdict(text) == "proved") == proved


@pytest.mark.parametrize(
    ("earlier", "later", "claim"),
    [
        ("Let $x < 0$.", "", r"\sqrt{x^2} + x = 2x"),
        ("Let $x < -3$.", "Suppose $x > -5$.", r"|x| + 2 = 1 - x"),
    ],
)
def test_a_counterexample_keeps_the_range_of_an_earlier_section(earlier, later, claim):
    entry = last(rf"\section{{One}} {earlier} \section{{Two}} {later} Then \[ {claim} \]")
    assert word(entry) == "refuted"
    [(_, value)] = entry.verdict.counterexample.values
    assert value.startswith("-") and (not later or -5 < Fraction(value) < -3)


def test_counting_with_a_symbol_does_not_end_its_earlier_range():
    text = r"\section{One} Let $n \ge 4$. \section{Two} Then \[ \sum_{i=1}^n n \ge 4n \]"
    assert verdict(text) == "conditional"


def test_a_later_range_replaces_an_earlier_one():
    assert verdict(r"\section{One} Let $x > 0$. \section{Two} Suppose $x < 0$. Then \[ |x| + x = 2x \]") == "refuted"


FAR = "The frame is stiff. The cable is long."


@pytest.mark.parametrize(
    ("prose", "claim", "expected"),
    [
        ("Let $m = 0$. Then", "(x - m)^2 = x^2 + m^2", "needs-context"),
        (f"Let $m = 0$. {FAR} Then", "(x - m)^2 = x^2 + 2mx + m^2", "refuted"),
        (f"Let $m = 0$. {FAR} Then", "(x - m)^2 = x^2", "proved"),
        ("If $m = 0$, then", "(x - m)^2 = x^2 + m^2", "proved"),
        ("Let $m = 2$. Then", "m(x + 1) = mx + 2", "proved"),
        (rf"Let $m = 2$. Then \[ 2m = 4 \] {FAR} Then", "m(x + 1) = mx + 2", "conditional"),
        (rf"Let $m = 2$. Then \[ 2m = 4 \] {FAR} Then", "m^2 = 2m", "proved"),
    ],
)
def test_a_value_does_not_empty_a_step_that_keeps_its_symbol(prose, claim, expected):
    assert verdict(rf"{prose} \[ {claim} \]") == expected


@pytest.mark.parametrize(("premise", "proved"), [("2x = x", False), ("x + y = y", False), ("xy = 0", True)])
def test_a_premise_that_forces_a_kept_symbol_to_zero_proves_nothing(premise, proved):
    found = verdict(rf"Assume ${premise}$. Then \[ (x + y)^2 = x^2 + y^2 \]")
    assert found == ("proved" if proved else "unsupported")


def test_two_of_a_kind_are_equal_in_their_section_only():
    text = r"\section{One} Let $x_1 = x_2$. BETWEEN Then \[ a x_1 + b x_2 + x_1 x_2 = (a + b) x_1 + x_1 x_2 \]"
    assert verdict(text.replace("BETWEEN", "")) == "proved"
    assert verdict(text.replace("BETWEEN", r"\section{Two}")) not in ("proved", "conditional")


def test_an_earlier_section_does_not_offer_the_step_itself():
    text = r"\section{One} Assume $p^2 + q^2 = pq + 1$. \section{Two} Hence \[ p^2 + q^2 = pq + 1 \]"
    assert verdict(text) in ("needs-context", "given")


def test_a_claim_that_fails_as_an_identity_is_no_premise():
    text = r"Since the noise is white, we get \[ (a+b)^2 = a^2 + b^2 \] Hence \[ (a+b)^2 - b^2 = a^2 \]"
    checked = audit(text + r"Hence \[ 3(a+b)^2 - 3b^2 = 3a^2 \]")
    assert len(checked.steps) == 3
    assert all(word(entry) != "proved" for entry in checked.steps)
