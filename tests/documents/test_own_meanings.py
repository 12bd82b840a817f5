"""Words and formulas that take a letter's usual meaning away, each with a twin that leaves it."""

import pytest
from checked_text import flags, last, word

PRODUCT = r"Then \[ (D+x)(D-x) = D^2 - x^2 \]"


@pytest.mark.parametrize(
    ("text", "other", "usual"),
    [
        (r"Let $z$ be @ integer. Then \[ |z|^2 = z^2 \]", "a Gaussian", "an even"),
        (r"Let $n$ be @ integer. Then \[ \sin(\pi n) = 0 \]", "an algebraic", "the largest"),
        (r"@ receives \[ \ln(we) = \ln w + 1 \]", "The worker chooses effort $e$ and", "The worker"),
        (r"Let $\Gamma(n)$ be the @. Then \[ \Gamma(n+1) = n\Gamma(n) \]", "number of graphs", "gamma function"),
        (r"The density $\rho$ @. Its mass is \[ \int_0^L \rho\,dx = \rho L \]", "of the rod grows fast", "is constant"),
        (f"Let $D = @$. {PRODUCT}", "d/dx", "a/b"),
        (f"Let $D = @$. {PRODUCT}", r"\frac{d}{dx}", r"\frac{dy}{dx}"),
        (rf"Let \[ D = @ \] {PRODUCT}", r"\partial_x + a", r"\partial_x y + a"),
    ],
)
def test_a_proof_needs_the_usual_meaning(text, other, usual):
    assert flags(text.replace("@", other)).split()[-1] not in ("proved", "refuted")
    assert flags(text.replace("@", usual)).split()[-1] == "proved"


@pytest.mark.parametrize("operator", [r"d/dx\,", r"\mathrm{d}/\mathrm{d}x\,", r"\partial/\partial x\,"])
def test_a_derivative_with_a_slash_acts_on_what_follows(operator):
    assert flags(rf"\[ {operator} x^3 = 3x^2 \]") == "proved"
    assert flags(rf"\[ {operator} x^3 = 2x^2 \]") == "refuted"


def test_a_power_of_a_divisor_is_no_upper_index():
    text = r"The superscript denotes the frame. \[ y = \frac{x^3 + x}{x} = x^2 + 1 \]"
    assert flags(text).split()[-1] == "proved"
    assert flags(r"The superscript denotes the frame. \[ y = x^3 + x = x (x^2 + 1) \]").split()[-1] != "proved"


WAVES = r"The amplitudes are complex numbers. \[ s = \sum_{i=1}^n a_i \] \[ w = e^{i \theta} \]"


def test_a_letter_that_counts_elsewhere_is_the_imaginary_unit_where_it_labels_nothing():
    assert flags(rf"{WAVES} \[ y = (1 + i)(1 - i) = 2 \]").endswith("proved")
    assert flags(rf"{WAVES} \[ y = (1 + i)(1 - i) = 3 \]").endswith("refuted")
    assert not flags(rf"{WAVES} \[ y_i = (1 + i)(1 - i) = 2 \]").endswith("proved")
    assert not flags(r"\[ s = \sum_{i=1}^n a_i \] \[ y = (1 + i)(1 - i) = 2 \]").endswith("proved")


def test_the_second_of_several_numbered_quantities_is_no_identity():
    text = r"Let $A$ be a $2 \times 2$ matrix. \[ B = @ + I_2 A = @ + A \]"
    assert flags(text.replace("@", "A^2")).endswith("proved")
    assert not flags(text.replace("@", "I_1 A")).endswith("proved")


def test_a_size_that_is_given_further_on_makes_no_suspect():
    total, sizes = r"\[ s = X + Y \]", r"Let $X \in \mathbb{R}^{N \times d}$ and $Y \in \mathbb{R}^{N \times q}$."
    assert flags(f"{sizes} {total}") == "suspect"
    assert flags(f"{total} That ends the first exercise. {sizes}") == "given"


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (r"Let $A$ be an event and $c > 0$. \[ p = c - \Pr(A) = c - @ + \Pr(A^c) \]", "1", "2"),
        (r"\[ y = e^{-(s - a)T} = e^{-sT} e^{@aT} \]", "", "-"),
        (r"\[ y = \sum_{i=1}^n x_i^2 = @ \mathbf{x}^T \mathbf{x} \]", "", "2"),
    ],
)
def test_a_mark_is_read_by_what_it_stands_on(text, right, wrong):
    assert flags(text.replace("@", right)).endswith("proved")
    assert not flags(text.replace("@", wrong)).endswith("proved")


def test_a_sum_over_some_entries_is_not_one_over_all():
    assert not flags(r"\[ y = \sum_{i=2}^n x_i^2 = \mathbf{x}^T \mathbf{x} \]").endswith("proved")
    text = r"Let $\mathbf{x} \in \mathbb{R}^d$. \[ y = \sum_{i=1}^n x_i^2 = \mathbf{x}^T \mathbf{x} \]"
    assert not flags(text).endswith("proved")


def test_a_letter_that_only_stands_before_brackets_may_be_a_function():
    text = r"\[ v = \mathrm{Var}(K(\frac{X-x}{h})) = E[K^2(\frac{X-x}{h})] @ E[K(\frac{X-x}{h})]^2 \]"
    assert not flags(text.replace("@", "-")).endswith(("refuted", "suspect"))
    assert flags(r"\[ v = 2 \lambda(x + y) = \lambda(2x + y) \]").endswith("refuted")


def test_a_letter_that_is_computed_with_is_no_event():
    law = r"\[ P(M) = P(\max_k x_k = M) \] "
    assert word(last(law + r"\[ r = \frac{M^2}{N} = \frac{M}{N} \]")) != "proved"
    assert word(last(law + r"\[ r = \frac{M^2}{N} = M \frac{M}{N} \]")) == "proved"
    assert word(last(r"\[ r = P(A \cup B) = P(A) + P(B) - P(A \cap B) \]")) == "proved"


def test_a_letter_that_is_summed_over_is_no_event():
    events = r"\[ P(U) = P(U|W) P(W) + P(U|\neg W) P(\neg W) \] "
    assert word(last(events + r"\[ r = \sum_{U} P(U) P(U) = \sum_{U} P(U) \]")) == "unsupported"
    assert word(last(events + r"\[ r = \sum_{i} 2 P(A_i) = 2 \sum_{i} P(A_i) \]")) == "proved"
