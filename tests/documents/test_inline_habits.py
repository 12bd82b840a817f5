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
