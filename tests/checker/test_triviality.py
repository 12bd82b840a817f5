"""A proof does not count where it holds only because something was taken for zero or for constant."""

import pytest
from documents.checked_text import display, flags, last, word

MEAN = r"m = c + b \frac{p - a}{1 - a}"


@pytest.mark.parametrize(
    ("facts", "claim"),
    [
        (f"$p = a$ and ${MEAN}$", r"m = c + b (p - a) (1 - a)"),
        (f"$2p = 2a$ and ${MEAN}$", r"m = c + b (p - a) (1 - a)"),
        (
            r"$\frac{t_k}{y_k} = 0$ for all $k$",
            r"\sum_{k=1}^K \frac{t_k}{y_k} (d + y_k) = \sum_{k=1}^K \frac{t_k}{y_k} (d - y_k)",
        ),
    ],
)
def test_premises_that_wipe_out_a_symbol_of_the_new_line_prove_nothing(facts, claim):
    entry = last(f"Assume {facts}." + display(f"z = {claim}"))
    assert word(entry) == "unsupported"
    assert "without effect" in entry.verdict.detail


@pytest.mark.parametrize(
    ("facts", "claim"),
    [
        (f"$2{MEAN}$", r"2 m (1 - a) = c (1 - a) + b (p - a)"),
        (r"$u + v = 0$", r"c + b (u + v) = c"),
        (r"$u + v = 1$", r"c = c (u + v)"),
        (r"$u + v = w$", r"u + v = w + b - b"),
        (r"$u + v = 0$", r"0 = b (u + v)"),
    ],
)
def test_a_premise_may_remove_a_symbol_or_bring_one_in(facts, claim):
    assert word(last(f"Assume {facts}." + display(f"z = {claim}"))) == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        r"\arg\max_\theta (A + B) = \arg\max_\theta (A - B)",
        r"\max_\theta (A + B) = A + B",
        r"\lim_{n \to \infty} (S + R) = S + R",
    ],
)
def test_a_formula_may_depend_on_a_variable_that_it_does_not_show(claim):
    assert word(last(display(f"z = {claim}"))) == "needs-context"


@pytest.mark.parametrize(
    "text",
    [
        display(r"z = \lim_{n \to \infty} c = c"),
        display(r"z = \max_\theta (A + B) = \max_\theta (B + A)"),
        display(r"z = \max_\theta (f(\theta) + B) = \max_\theta f(\theta) + B"),
        r"Let $S = 1 + \frac{1}{n}$." + display(r"z = \lim_{n \to \infty} (S + R) = 1 + R"),
    ],
)
def test_a_constant_beside_the_variable_is_still_one(text):
    assert word(last(text)) == "proved"


def test_a_name_for_such_a_maximum_is_not_its_formula():
    assert word(last(r"Let $C = \max_q (A - B)$." + display("z = C + B = A"))) == "needs-context"


def test_a_defined_table_may_hold_the_variables_of_a_derivative():
    text = r"Let $y_k = P(C_k \mid x)$." + display(
        r"z = \frac{\partial}{\partial y_j} \sum_{k=1}^K t_k \log y_k = HOLE"
    )
    assert word(last(text.replace("HOLE", r"\frac{t_j}{y_j}"))) == "proved"
    assert word(last(text.replace("HOLE", "0"))) != "proved"


def test_a_value_at_a_shifted_index_is_no_law_for_every_index():
    claim = display(r"z = h_{t+1} + c = c")
    assert word(last(r"Assume $h_{t-1} = 0$." + claim)) != "proved"
    assert word(last(r"Assume $h_t = 0$ for all $t$." + claim)) == "proved"


def test_a_stale_value_does_not_pass_a_rearranged_equation():
    text = r"Let $s = 0$." + display(
        r"A s^2 + 2 A + B s + C s + C = s + 2 \implies A s^2 + (B + HOLE) s + 2 A + C = s + 2"
    )
    assert word(last(text.replace("HOLE", "c"))) != "proved"
    assert word(last(text.replace("HOLE", "C"))) == "proved"


@pytest.mark.parametrize("factor", ["", "3"])
def test_a_chain_rule_is_not_proved_as_zero_equals_zero(factor):
    rule = rf"\frac{{d p(t)^0}}{{d t}} \cdot c = {factor} c^2 \frac{{d p(t)^0}}{{d t}}"
    entry = last(display(f"z = {rule}"))
    assert word(entry) == "unsupported"
    assert "zero as read" in entry.verdict.detail


def test_a_derivative_of_a_formula_may_vanish_in_the_new_line():
    claim = r"z = \frac{d}{dx} (x^2 + 2c) = \frac{d}{dx} x^2 + \frac{d}{dx} (2c)"
    assert word(last(display(claim))) == "proved"


def test_a_condition_on_a_derivative_is_no_identity():
    assert word(last(r"Hence" + display(r"z = \frac{\partial f(a, b)}{\partial x_k} = 0"))) != "proved"
    assert word(last(r"Let $f(a, b) = a b$." + display(r"z = \frac{\partial f(a, b)}{\partial x_k} = 0"))) == "proved"


@pytest.mark.parametrize("body", [r"\int_0^c f(t) \, dt", r"c \, q_f(0)", r"c \sum_{i=1}^n f_i"])
def test_a_parameter_that_no_argument_can_replace_makes_no_definition(body):
    text = f"Let $J(f, c) = {body}$." + display(f"z = J(HOLE, c) = {body}")
    assert word(last(text.replace("HOLE", "g"))) != "proved"
    assert word(last(text.replace("HOLE", "f"))) == "proved"


@pytest.mark.parametrize(
    ("claim", "expected"),
    [("T^{ab} = T^{ba}", "unsupported"), ("T^{ab} = -T^{ba}", "unsupported"), ("T^{ab} + T^{ab} = 2 T^{ab}", "proved")],
)
def test_letters_that_change_places_in_a_superscript_are_indices(claim, expected):
    assert word(last(display(f"z = {claim}"))) == expected


@pytest.mark.parametrize(
    "claim",
    [
        r"\frac{d}{dt} \left( \frac{1}{2} m v^2 + V \right) = 0",
        r"\frac{d}{dt} \int_\Omega u^2 dx = 0",
        r"\frac{d}{dt} \|x - y\|^2 = -\frac{d}{dt} \|x - y\|^2",
        r"\frac{\partial \ln Z}{\partial \ln \beta} = \frac{\partial \ln Z}{\partial \beta}",
        r"\frac{\partial \ln Z}{\partial \beta} + \frac{\partial}{\partial \beta} \beta^2 = 2 \beta",
    ],
)
def test_a_conservation_law_is_not_proved_because_no_dependence_is_written(claim):
    entry = last(display(f"z = {claim}"))
    assert (word(entry), "zero as read" in entry.verdict.detail) == ("unsupported", True)


@pytest.mark.parametrize(
    "claim",
    [
        r"\frac{d}{dx} x^2 + \frac{d}{dx} (a + 2c) = 2x",
        r"\frac{d}{dt} (u + v) + \frac{d}{dt} (u + v) = 2 \frac{d}{dt} (u + v)",
        r"\frac{\partial \ln Z}{\partial \beta} = \frac{1}{Z} \frac{\partial Z}{\partial \beta}",
    ],
)
def test_a_constant_term_may_vanish_and_a_rule_holds_whatever_the_dependence(claim):
    assert word(last(display(f"z = {claim}"))) == "proved"


def test_a_step_is_tried_without_a_definition_that_is_zero_as_read():
    text = r"Let $K = \frac{\partial \log Z}{\partial \beta}$." + display(r"z = s m + (b - s (K - m)) = b + HOLE")
    assert word(last(text.replace("HOLE", "s (2m - K)"))) == "proved"
    assert flags(text.replace("HOLE", "2 s (m - K)")).endswith("suspect")


def test_a_law_that_makes_every_norm_zero_proves_nothing_of_them():
    law = r"Let $q \in (0, 1)$. Thus, \[ \|u_k - v\| = q^{k - m} \|u_{m+1} - v\| \] We get "
    assert word(last(law + r"\[ \|u_k - v\| = e^{-c} \|u_{m+1} - v\| \]")) != "proved"
    assert word(last(r"Let $\|u\| = 2 \|v\|$. We get \[ r = \|u\|^2 = 4 \|v\|^2 \]")) == "proved"
