"""Right steps that fail as read, each with a twin whose failure nothing in the text could explain."""

import pytest
from documents.checked_text import flags

UNREAD = "Suppose that $Z$ and $a$ behave as in the last lemma."
SERIES = r"\[ s = \alpha \sum_{t=0}^n w_t (1 + v_t) = \alpha \sum_{t=@}^n w_t (1 + v_t) \]"
ROWS = r"\[ \begin{split} &\lambda = 1 \\ &c = 0 \\ &\lambda = -1 \end{split} \]"


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (
            r"\[ y = \frac{1}{\sin x} - \frac{1}{x} \le \frac{2 (\pi - 2)}{\pi} x \]",
            r"Let $x > 0$. \[ y = \frac{1}{\sin x} - \frac{1}{x} \le \frac{2 (\pi - 2)}{\pi} x \]",
        ),
        (
            r"\[ T = c^2 T^{-3} M^4 L = (c^2 M^4 L)^{1/4} \]",
            r"\[ T = c^2 T^{-3} M^4 L = (c^2 M^4 L T)^{1/4} \]",
        ),
        (
            rf"{UNREAD} \[ p = P(Z > (\log K - a) / b) = P(Z < (a - \log K) / b) \]",
            rf"{UNREAD} \[ p = P(Z > (\log K - a) / b) = 1 + P(Z \le (\log K - a) / b) \]",
        ),
        ("Because the walk starts elsewhere, " + SERIES.replace("@", "1"), SERIES.replace("@", "1")),
        (r"\[ y = \sum_{n=M}^1 a_n = \sum_{n=1}^M a_n \]", r"\[ y = \sum_{n=M}^1 a_n = -\sum_{n=1}^M a_n \]"),
        (rf"{ROWS} Now \[ y = \lambda^2 + 1 = 5 \]", r"Let $\lambda = -1$. Now \[ y = \lambda^2 + 1 = 5 \]"),
    ],
)
def test_only_the_twin_is_refuted(right, wrong):
    assert "refuted" not in flags(right)
    assert flags(wrong).endswith("refuted")


def test_none_of_several_listed_values_proves_a_later_step():
    later = r"Now \[ y = \lambda^2 - 1 = \lambda + 1 \]"
    assert not flags(f"{ROWS} {later}").endswith("proved")
    assert flags(r"\[ \lambda = 1 \] Next \[ \lambda = 3 \] Now \[ y = 2 \lambda = 6 \]") == "given given given proved"


def test_an_indexed_sigma_in_a_normal_law_is_a_standard_deviation():
    text = r"Let $X \sim \mathcal{N}(\mu_1, \sigma_1)$. \[ v = \operatorname{Var}(X) = @ \]"
    assert flags(text.replace("@", r"\sigma_1^2")).endswith("proved")
    assert flags(text.replace("@", r"2 \sigma_1^2")).endswith("refuted")
