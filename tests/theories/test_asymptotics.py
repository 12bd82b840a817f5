import pytest
import sympy
from documents.checked_text import audit, last, verdicts, word
from sympy import O, oo

from derivlint import DerivationError, Worksheet
from derivlint.symbolic.checker.auditing import check

SMALL, LARGE = r"As $h \to 0$, ", r"As $n \to \infty$, "

# The lead, a step with a hole, what makes it true, and what makes it false.
EXPANSIONS = [
    (SMALL, r"\cos h = 1 - \frac{h^2}{2} + \frac{h^4}{@} + O(h^6)", "24", "12"),
    (SMALL, r"\cos h = 1 - \frac{h^2}{2} + O(h^@)", "4", "5"),
    (SMALL, r"\sin h = h + @(h^3)", "O", "o"),
    (SMALL, r"\frac{u(x+h) - u(x-h)}{2h} = u'(x) + \frac{h^2}{@} u'''(x) + O(h^3)", "6", "3"),
    (SMALL, r"\int_{-h}^{h} f(x+s) \, ds = 2h f(x) + \frac{h^3}{@} f''(x) + o(h^3)", "3", "6"),
    (SMALL, r"\sqrt{2 + h} = \sqrt{2} + \frac{h}{@\sqrt{2}} + O(h^2)", "2", "4"),
    (SMALL, r"h + O(h^2) = h + O(h^@)", "2", "3"),
    (SMALL, r"\frac{1}{1 + h + O(h^2)} = 1 @ h + O(h^2)", "-", "+"),
    (LARGE, r"n \log(1 + r/n) = r - \frac{r^2}{@n} + O(n^{-2})", "2", "3"),
    (LARGE, r"\frac1n + @(1) = o(1)", "o", "O"),
    ("", r"\sum_{i=1}^n i^2 = \frac{n^3}{@} + O(n^2)", "3", "2"),
    ("", r"\frac{e^x - 1}{x} = 1 + \frac{x}{2} + \frac{x^2}{@} + \frac{x^3}{24} + \cdots", "6", "3"),
    ("", r"1 + q + @q^2 + \dots = \frac{1}{1-q}", "", "2"),
    ("", r"f(x) = f(a) + f'(a)(x-a) + \frac{f''(a)}{@}(x-a)^2 + \cdots", "2", "4"),
]


@pytest.mark.parametrize(("lead", "step", "right", "wrong"), EXPANSIONS)
def test_an_expansion_is_proved_and_its_near_miss_refuted(lead, step, right, wrong):
    assert word(last(f"{lead}$${step.replace('@', right)}$$")) == "proved"
    assert word(last(f"{lead}$${step.replace('@', wrong)}$$")) == "refuted"


@pytest.mark.parametrize(
    "step",
    [
        r"3n^2 + 5n \log n = O(n^2)",
        r"(n+1)^2 = 3n + O(n^2)",
        r"8 \sqrt{3} \frac{d}{n} \le O(d/n)",
        r"e^x = 1 + x + \frac{x^2}{2!} + \cdots + \frac{x^n}{n!} + \cdots",
    ],
)
def test_a_bound_or_a_whole_series_is_proved(step):
    assert verdicts(f"$${step}$$") == "proved"


@pytest.mark.parametrize(
    "step",
    [
        "T(n) = 2T(n/2) + O(n)",
        "n^2 + n = O(n)",
        "kn = O(n)",
        "d/n = O(1/n)",
        r"n \log n = \tilde{O}(n)",
        "y = y_0 + O(h)",
    ],
)
def test_a_bound_whose_meaning_is_open_is_given(step):
    assert verdicts(f"$${step}$$") == "given"


@pytest.mark.parametrize(
    "text",
    [
        LARGE + r"$$\frac1n + o(1) = O(1/\log n)$$",
        LARGE + r"$$\sum_{i=1}^n O(1/n^2) = O(1/n^2)$$",
        SMALL + r"$$h + \frac{h^2}{O(1)} = h + O(h^2)$$",
        SMALL + r"$$h + h^2 \log h = h + O(h^2)$$",
        SMALL + r"$$|h| = h + O(h^2)$$",
        SMALL + r"$$f(x+h) = f(x) + O(h)$$",
        r"Let $y = 1/h$. " + SMALL + r"$$h + y h^2 \sin(1/h) = h + y h^3 + O(h^2)$$",
        r"Assume $y h = 1$. " + SMALL + r"$$h + y h^2 = h + y h^3 + O(h^2)$$",
    ],
)
def test_what_needs_more_than_the_text_says_is_not_proved(text):
    assert word(last(text)) != "proved"


def test_the_finding_shows_the_coefficient_and_mends_it():
    checked = audit(SMALL + r"$$\cos h = 1 - \frac{h^2}{2} + \frac{h^4}{12} + O(h^6)$$")
    found, repair = checked.steps[0].verdict.counterexample, checked.findings[0].repair.replacement
    assert (found.left, found.right, repair.old, repair.new) == ("1/24", "1/12", "12", "24")


def test_a_worksheet_takes_sympys_order_terms():
    x, sheet = sympy.Symbol("x", real=True), Worksheet()
    sheet.chain(sympy.exp(x), 1 + x + x**2 / 2 + O(x**3))
    sheet.chain(sympy.sin(x), x - x**3 / 3 + O(x**5))
    sheet.chain((x + 1) / (x - 1), 1 + 2 / x + O(x**-2, (x, oo)))
    assert [word(step) for step in check(sheet.derivation()).steps] == ["proved", "refuted", "proved"]
    with pytest.raises(DerivationError, match="one variable and one point"):
        sheet.chain(O(x), O(x, (x, oo)))
