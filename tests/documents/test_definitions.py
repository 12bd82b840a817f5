"""Definitions and premises, as opposed to claims."""

import pytest
from documents.checked_text import equation, flags, last, premises, verdicts, word


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (r"\[ s = a + b \]", "definition"),
        (r"\[ s := a + b \]", "definition"),
        (r"\[ s \triangleq a + b \]", "definition"),
        (r"\[ a + b =: s \]", "definition"),
        (r"\[ f(x) = x^2 + 1 \]", "definition"),
        (r"Suppose that \[ a + b = 1 \]", "premise"),
        (r"The weights satisfy \[ a^2 + b^2 \le c \]", "premise"),
        (r"\[ X \sim \mathcal{N}(0, 1) \]", "premise"),
        (r"\[ e^x \approx 1 + x \]", "approximation"),
    ],
)
def test_what_is_no_claim_is_given(text, kind):
    entry = last(text)
    assert (word(entry), entry.verdict.detail) == ("given", kind)


def test_a_chain_may_begin_with_a_definition():
    assert verdicts(r"\[ s = (a+b)^2 = a^2 + 2ab + b^2 \]") == "given proved"
    assert verdicts(r"\[ s = (a+b)^2 = a^2 - 2ab + b^2 \]") == "given refuted"


@pytest.mark.parametrize(
    "definition",
    [
        r"Define \[ s = a + b . \] Then",
        r"Let $s = a + b$. Then",
        r"With $s := a + b$ we get",
        r"\[ a + b =: s . \] Hence",
    ],
)
def test_a_definition_is_unfolded(definition):
    assert word(last(definition + r"\[ s^2 - b^2 = a^2 + 2ab \]")) == "proved"
    assert word(last(definition + r"\[ s^2 - b^2 = a^2 - 2ab \]")) == "refuted"


def test_a_definition_may_follow_its_use():
    assert verdicts(r"We get \[ s^2 - b^2 = a^2 + 2ab , \] where $s = a + b$.") == "proved"
    assert verdicts(r"We get \[ s^2 - b^2 = a^2 - 2ab , \] where $s = a + b$.") == "refuted"


def test_a_name_that_is_given_again_is_a_claim():
    text = r"Define \[ L = (a+b)^2 - b^2 . \] Hence \[ L = a^2 + 2ab \]"
    assert verdicts(text) == "given proved"
    assert verdicts(text.replace("+ 2ab", "- 2ab")) == "given refuted"


def test_a_proof_names_the_premises_that_it_used_and_no_others():
    text = "Assume" + equation("p + q = 1", "sum") + "Assume" + equation("p + r = 2", "other")
    entry = last(text + r"Then \[ p^2 + pq = p \]")
    assert (word(entry), premises(entry)) == ("proved", ["(1)"])
    assert word(last(text + r"Then \[ p^2 - pq = p \]")) == "refuted"


def test_an_update_is_no_equation():
    assert word(last(r"\[ x \leftarrow x - \eta g \] Hence \[ \eta g = 0 \]")) != "proved"


@pytest.mark.parametrize(
    ("model", "step", "verdict"),
    [
        ("y = b x + e", r"(y - bx)^2 = -2x(y - bx)", "proved"),
        ("y = b x + e", r"(y - bx)^2 + x = x", "needs-context"),
        (
            r"y_i = b x_i + \varepsilon_i",
            r"\sum_{i=1}^n (y_i - b x_i)^2 = -2 \sum_{i=1}^n x_i (y_i - b x_i)",
            "proved",
        ),
        ("z = b x + c", r"(z^2 + b^2) = 2zx + 2b", "proved"),
        ("z = b + c", r"(z^2 + b^2) = 2z + 2b", "proved"),
    ],
)
def test_data_stay_fixed_under_a_derivative_and_abbreviations_do_not(model, step, verdict):
    assert flags(rf"Let ${model}$. Then \[ \frac{{\partial}}{{\partial b}} {step} \]") == verdict


def test_a_density_stated_for_each_index_binds_every_factor_of_a_product():
    stated = r"Let $\lambda > 0$. Suppose that \[ p(y_i | \lambda) = \lambda e^{-\lambda y_i} \] Then "
    product = r"\[ \prod_{i=1}^n p(y_i | \lambda) = \prod_{i=1}^n \lambda e^{-\lambda y_i} \]"
    assert verdicts(stated + product) == "given proved"


def test_a_parameter_on_both_sides_makes_no_update():
    assert word(last(r"We define \[ g(x) := a x \] Then \[ 2 g(x) = g(x) + g(x) = 2 a x \]")) == "proved"


def test_a_dotted_sign_defines_a_name_and_rounds_anything_else():
    claim = r"\[ s^2 - a^2 = b (2a + b) \]"
    assert word(last(r"Write $s \doteq a + b$. Then" + claim)) == "proved"
    assert word(last(r"\[ s \doteq a + b \] Then" + claim)) == "proved"
    assert word(last(r"Write $2s \doteq 2a + 2b$. Then" + claim)) != "proved"
    assert word(last(r"Here $r \doteq 0.5$. Then \[ 2 r + x = 1 + x \]")) != "proved"


@pytest.mark.parametrize("value", [r"2^{-n R}", r"c \exp(-n R)", r"b_n"])
def test_a_dotted_sign_before_an_exponential_or_a_name_may_only_equate_exponents(value):
    assert word(last(rf"We have $a_n \doteq {value}$. Then \[ a_n - {value} + x = x \]")) != "proved"


def test_a_parameter_that_only_names_a_variable_defines_no_function():
    claim = r"\[ z = r(s, u) + 1 = r(s, v) + 1 \]"
    assert word(last(r"Let $p$ be a probability. Let $r(s, a) = \log p(a = b \mid s)$." + claim)) != "proved"
    assert word(last(r"Let $r(s, a) = a - a + \log s$." + claim)) == "proved"


@pytest.mark.parametrize(("index", "is_proved"), [("i", True), ("j", False)])
def test_a_premise_whose_sum_misses_its_index_is_not_used(index, is_proved):
    total = rf"\sum_{{{index}=1}}^n a_i^2"
    assert (word(last(rf"Assume that $c > {total}$. \[ z = 2 c > 2 {total} \]")) == "proved") is is_proved
