"""A defining sign and a stray full stop inside an inline formula count, whatever the words around them."""

import pytest
from documents.checked_text import link

DOUBLED = "2 s = 2 a + 2 b"


@pytest.mark.parametrize(
    "sentence",
    [
        "The total, @, will be calculated below.",
        "@ denotes the all $1$'s sum, while $u$ denotes the unit.",
        "One keeps track of the load by computing @ twice.",
    ],
)
def test_a_defining_sign_defines_a_new_name_in_a_clause_that_is_not_understood(sentence):
    assert link(DOUBLED, sentence.replace("@", "$s := a + b$") + " Then") == "proved"


@pytest.mark.parametrize(
    "sentence",
    [
        "One could also track @ instead.",
        "If the load is split, one tracks @ twice. In any other run,",
        "One tracks @ twice if the load is split.",
        r"\[ s = c \] One keeps track of the load by computing @ twice.",
    ],
)
def test_a_defining_sign_gives_no_fact_under_a_hedge_or_a_condition_or_of_an_old_name(sentence):
    assert link(DOUBLED, sentence.replace("@", "$s := a + b$") + " Then") != "proved"


@pytest.mark.parametrize(
    "text",
    [
        "It fails unless $y > 0$. Let $x > 0$ be small.",
        "Let $x > 0$. Whether that is sharp is not known.",
        "Let $x > 0$, and fix $y$.",
        "We do not assume $x > 0$. Let $y > 0$.",
    ],
)
def test_punctuation_counts_on_either_side_of_the_dollar_sign(text):
    inside = text.replace("$.", ".$").replace("$,", ",$")
    assert link("|x| + y = x + y", f"{inside} Then") == link("|x| + y = x + y", f"{text} Then")


def test_a_full_stop_inside_a_formula_ends_what_its_sentence_hedges():
    assert link("|x| + y = x + y", "We doubt whether $y > 0.$ The rate $x > 0$ is small. Then") == "proved"


def test_capitals_that_the_prose_only_writes_together_may_be_one_name():
    costs = "Let $MC$ be marginal cost and $AC$ average cost. Then"
    assert link(r"\frac{MC}{AC} = \frac{M}{A}", costs) == "conditional"
    assert link("2 (MC - AC) = 2 MC - 2 AC", costs) == "proved"
    assert link(r"\frac{MC}{AC} = \frac{M}{A}", "Let $M$, $A$ and $C$ be real, and take $MC$. Then") == "proved"


def test_letters_in_a_bracket_that_equals_one_quantity_need_not_commute():
    squares = "(x + p)(x - p) = x^2 - p^2"
    assert link(squares, r"Let $[x, p] = i \hbar$. Then") == "conditional"
    assert link(squares, r"We have \[ [x, p] = i \hbar. \] Then") == "conditional"
    assert link(squares, "Let $[x, p] = [1, 2]$. Then") == "proved"
