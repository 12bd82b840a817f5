"""A formula that is given for one event, object or region proves nothing of another."""

import pytest
from documents.checked_text import link

LIKELY = r"With probability at least $1 - \delta$, \[ a \le b. \]"
OPTIMAL = r"At the optimum the condition gives \[ x = b/2. \]"
GROUND = r"The energy of the ground state is \[ E = w/2. \]"
INSIDE = r"The field inside the conductor is \[ E = w/2. \]"


@pytest.mark.parametrize(
    ("given", "same", "other", "claim"),
    [
        (LIKELY, "On this event we obtain", "On the complementary event we obtain", r"2 a \le 2 b"),
        (LIKELY, "Hence", "Otherwise,", r"2 a \le 2 b"),
        (OPTIMAL, "The gradient is", "Away from the optimum the gradient is", "2 x - b = 0"),
        (GROUND, "The ground state has", "The first excited state has", "2 E = w"),
        (GROUND, "The state has", "The excited state has", "2 E = w"),
        (INSIDE, "The flux inside the conductor is", "The flux outside the conductor is", "2 E = w"),
    ],
)
def test_a_formula_is_only_on_offer_in_another_situation(given, same, other, claim):
    assert link(claim, f"{given} {same}") == "proved"
    assert link(claim, f"{given} {other}") == "conditional"


def test_two_parts_of_the_working_are_no_rival_situations():
    assert link("2 E = w", r"The value of the upper bound is \[ E = w/2. \] The lower bound has") == "proved"


def test_words_that_may_name_a_region_put_a_particular_value_in_question():
    assert link("2 f(3) = 12", r"The density on the unit interval is \[ f(x) = 2 x. \] So") == "conditional"
    assert link("2 f(3) = 12", r"The cost of the firm is \[ f(x) = 2 x. \] So") == "proved"
    assert link("2 f(y) = 4 y", r"The density on the unit interval is \[ f(x) = 2 x. \] So") == "proved"


@pytest.mark.parametrize(
    ("cell", "indices", "claim"),
    [
        ("m_k = 0", "$k$", "m_2 + c = c"),
        ("R_{ij} = 1", "$i$ and $j$", "R_{12} + c = 1 + c"),
        ("A_{ij} = 0", "$i$ and $j$", r"\sum_{i=1}^n A_{ii} + c = c"),
    ],
)
def test_one_number_fills_a_table_only_if_the_text_says_so(cell, indices, claim):
    assert link(claim, rf"Some of them are \[ {cell}. \] So") == "needs-context"
    assert link(claim, f"Assume ${cell}$ for all {indices}. So") == "proved"


def test_a_series_converges_only_conditionally_in_a_symbol_that_unread_words_tell_of():
    series = r"\sum_{k=0}^\infty \rho^k = \frac{1}{1 - \rho}"
    assert link(series, r"The process is explosive, with coefficient $\rho$ larger than one. Then") == "conditional"
    assert link(series, "We have") == "proved"


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        ("In a mixed equilibrium the keeper is indifferent between the sides. Thus", "3p + (1-p) = p + 2(1-p)"),
        ("Near the origin the cubic term is the smaller one. There", r"|x|^3 \le x^2"),
    ],
)
def test_a_relation_that_follows_on_words_of_a_situation_is_not_refuted(words, claim):
    assert link(claim, words) != "refuted"
    assert link(claim, "Thus") == "refuted"
