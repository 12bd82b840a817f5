"""Terms that make no sense are left undecided, and break nothing."""

import pytest
from documents.checked_text import verdicts

PROSE = r"Let $A, B \in \mathbb{R}^{n \times n}$, $x \in \mathbb{R}^n$ and $z \in \mathbb{C}$."


@pytest.mark.parametrize(
    "term",
    ["(a, b) A", r"\max(A, B)", r"\frac{x}{A}", "x^A", r"\det(x)", r"\sin(x) A", r"\binom{A}{x}", r"\max(z, 1)", "A!"],
)
def test_an_ill_sorted_term_is_no_internal_error(term):
    found = verdicts(rf"{PROSE} Then \[ {term} = {term} + 0 = {term} + B \]").split()
    assert "internal-error" not in found and found[-1] != "proved"
