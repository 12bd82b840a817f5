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


@pytest.mark.parametrize(
    ("given", "same", "other", "claim"),
    [
        (r"Under $H_0$, \[ m = 0. \]", "Under $H_0$,", "Under $H_1$,", "n m^2 = 0"),
        (r"On $E$, \[ a \le b. \]", "On this event,", "On $E^c$,", r"2 a \le 2 b"),
        (r"If the constraint is slack, then \[ u = v. \]", "Hence", "Otherwise,", "u - v = 0"),
        (r"Without friction, \[ W = K. \]", "Hence", "With friction,", "W - K = 0"),
        (r"Ignoring taxes, \[ y = w. \]", "Hence", "Once taxes are included,", "y - w = 0"),
        (r"A point is feasible if \[ a \le b. \]", "That is,", "At an infeasible point,", r"2 a \le 2 b"),
        (r"Suppose that \[ a > b. \]", "Then", "Then the orbit is unbounded, which is absurd. So", "2 a > 2 b"),
        (r"At infinite width \[ K_t = K_0. \]", "Hence", "Our networks are narrow. The drift is", "K_t - K_0 = 0"),
    ],
)
def test_a_displayed_condition_ends_where_the_text_turns(given, same, other, claim):
    assert link(claim, f"{given} {same}") == "proved"
    assert link(claim, f"{given} {other}") != "proved"


def test_a_bound_that_is_drawn_from_a_reason_outlasts_a_remark():
    assert link(r"2 a \le 2 b", r"By convexity, \[ a \le b. \] The constant is sharp. On the other hand,") == "proved"


def test_a_condition_that_has_ended_can_still_be_cited():
    given = r"A point is feasible if \begin{equation} a \le b. \label{f} \end{equation} Most points are not."
    assert link(r"2 a \le 2 b", f"{given} We have") == "conditional"
    assert link(r"2 a \le 2 b", rf"{given} By \eqref{{f}},") == "proved"


@pytest.mark.parametrize(("words", "value"), [(r"For $i \ne j$,", "0"), ("Most entries are", "c")])
def test_a_formula_for_some_cells_does_not_give_the_diagonal(words, value):
    trace = rf"\sum_{{i=1}}^n A_{{ii}} = n \cdot {value}"
    assert link(trace, rf"{words} \[ A_{{ij}} = {value}. \] So") != "proved"
    assert link(trace, rf"For all $i$ and $j$, \[ A_{{ij}} = {value}. \] So") == "proved"


@pytest.mark.parametrize("field", [r"\mathrm{GF}(2)", r"\mathbb{F}_2", r"\mathbb{Z}/2\mathbb{Z}"])
def test_a_finite_field_beside_a_display_keeps_its_sum_from_being_refuted(field):
    assert link("3 \\cdot 5 = 1", f"In ${field}$,") != "refuted"
    assert link("3 \\cdot 5 = 1", r"In $\mathbb{R}$,") == "refuted"


def test_a_false_claim_is_no_premise_for_having_been_put_on_offer():
    given = r"Without friction, \begin{equation} (a + b)^2 = a^2 + b^2. \label{f} \end{equation} Real wheels slip."
    assert link("2 (a + b)^2 = 2 a^2 + 2 b^2", rf"{given} By \eqref{{f}},") != "proved"


def test_a_displayed_table_gives_its_cells_after_such_words():
    assert link("2 Q_2 = 2 u B_2", r"The sums in the model are \[ Q_j = u B_j. \] So") == "proved"
