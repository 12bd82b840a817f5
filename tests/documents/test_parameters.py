"""A function depends on the parameter in its subscript."""

import pytest
from documents.checked_text import audit, flags, verdicts

D = r"\frac{\partial}{\partial \theta}"
ERROR = r"\sum_{i=1}^n (y_i - f_\theta(x_i))"


@pytest.mark.parametrize(
    ("left", "right", "wrong"),
    [
        (
            r"\nabla_\theta \log p_\theta(x)",
            r"\frac{\nabla_\theta p_\theta(x)}{p_\theta(x)}",
            r"\nabla_\theta p_\theta(x)",
        ),
        (rf"{D} f_\theta(x)^2", rf"2 f_\theta(x) {D} f_\theta(x)", rf"2 {D} f_\theta(x)"),
        (rf"{D} {ERROR}^2", rf"-2 {ERROR} {D} f_\theta(x_i)", rf"2 {ERROR} {D} f_\theta(x_i)"),
    ],
)
def test_the_derivative_in_a_subscript_is_not_zero(left, right, wrong):
    assert verdicts(rf"\[ {left} = {right} \]") == "proved"
    assert flags(rf"\[ {left} = {wrong} \]") in ("refuted", "suspect")


def test_one_entry_of_the_parameter_is_not_taken_for_another_variable():
    assert verdicts(r"\[ \frac{\partial}{\partial \theta_j} f_\theta(x) = 0 \]") == "unsupported"


@pytest.mark.parametrize("name", [r"A_\theta", r"\mu_\theta"])
def test_a_symbol_is_not_taken_to_be_constant_in_its_subscript(name):
    assert verdicts(rf"\[ {D} (\theta {name}) = {name} \]") == "unsupported"


def test_the_mean_of_a_variable_is_constant_in_it():
    assert verdicts(r"\[ \frac{\partial}{\partial x} (x - \mu_x)^2 = 2 (x - \mu_x) \]") == "proved"


def test_a_repair_spells_the_function_as_the_author_does():
    [finding] = audit(rf"\[ {D} f_\theta(x)^2 = 2 {D} f_\theta(x) \]").findings
    assert finding.repair.replacement.new == r"2 f_\theta(x)"


def test_derivatives_that_are_all_zero_as_read_prove_nothing():
    rows = (
        r"\frac{\partial \dot V}{\partial n} = \frac{\partial \dot A}{\partial n} - \frac{\partial \dot B}{\partial n}"
    )
    assert verdicts(rf"Hence \[ J = {rows} \]") == "given unsupported"
    assert verdicts(
        r"Hence \[ J = \frac{\partial}{\partial y} (f(x) + y) = \frac{\partial f(x)}{\partial y} + 1 \]"
    ) == ("given proved")


@pytest.mark.parametrize(
    "text",
    [
        r"Let $m$ be the median of $x_1, \dots, x_n$. Then \[ \frac{\partial}{\partial x_1} (x_1 - m) = 1 \]",
        r"The data $x$ are drawn from the model $p_\theta$. Then"
        r"\[ \nabla_\theta \mathbb{E}[f_\theta(x)] = \mathbb{E}[\nabla_\theta f_\theta(x)] \]",
    ],
)
def test_a_dependence_that_the_text_gives_in_words_is_not_ignored(text):
    assert verdicts(text) in ("unsupported", "conditional")
