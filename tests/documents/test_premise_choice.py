"""Which of the statements in force are put before the engines."""

import pytest
from documents.checked_text import derivation, display, last, word

RATES = r"\section{Model} Let $r_k \in (0,1)$ and $q_k = 1 - r_k$. \section{Bounds} "
ROOT = display(r"z = \sqrt{q_k^2} = 1 - r_k")


def test_an_index_in_common_makes_no_fact_relevant():
    text = r"Assume $u_{t+1} = 2 u_t$, $v_{t+1} = v_t + c$ and $w_t > 0$. Then" + display(r"z = 3 u_{t+1} = 6 u_t")
    names = {name for fact in derivation(text).steps[-1].facts for name in fact.statement.names}
    assert names == {"u_{#}", "t", "z"}


def test_a_bound_on_an_index_is_still_taken():
    assert word(last(r"Let $t \ge 1$." + display(r"z = |t - 1| u_t = (t - 1) u_t"))) == "proved"


def test_a_range_lasts_with_a_definition_that_was_built_on_it():
    assert word(last(RATES + ROOT)) == "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"\section{Model} Let $q_k = 1 - r_k$. Now suppose that $r_k \in (0,1)$. \section{Bounds} " + ROOT,
        r"\section{A} Let $r_k \in (0,1)$. \section{B} Let $q_k = 1 - r_k$. \section{C} " + ROOT,
        r"\section{A} Let $x > 0$ and $g(x) = x^2$. \section{B} " + display(r"z = \sqrt{g(x)} = x"),
        RATES + display(r"z = \sqrt{r_k^2} = r_k"),
    ],
)
def test_no_other_range_outlasts_its_section(text):
    assert word(last(text)) != "proved"
