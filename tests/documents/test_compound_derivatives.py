"""Derivatives in a rate or in a compound, which are variables only by custom."""

import pytest
from documents.checked_text import link

LAGRANGIAN = r"Let $L = \frac12 m (\dot r^2 + r^2 \dot\theta^2) - V(r)$. Then"


@pytest.mark.parametrize(
    ("before", "true", "false"),
    [
        (
            "",
            r"\frac{\partial}{\partial q} (q \dot q^2 + q^2) = \dot q^2 + 2 q",
            r"\frac{\partial}{\partial q} (q \dot q^2 + q^2) = 2 q",
        ),
        (
            LAGRANGIAN,
            r"\frac{d}{dt} \frac{\partial L}{\partial \dot\theta} = m r^2 \ddot\theta + 2 m r \dot r \dot\theta",
            r"\frac{d}{dt} \frac{\partial L}{\partial \dot\theta} = m r^2 \ddot\theta",
        ),
        (
            "",
            r"\frac{d}{dt} (x^T P x) = \dot{x}^T P x + x^T P \dot{x}",
            r"\frac{d}{dt} (x^T P x) = \dot{x}^T P x - x^T P \dot{x}",
        ),
        (
            "",
            r"\frac{d}{dt} (\mathbf{x} \times \dot{\mathbf{x}}) = \mathbf{x} \times \ddot{\mathbf{x}}",
            r"\frac{d}{dt} (\mathbf{x} \times \dot{\mathbf{x}}) = \ddot{\mathbf{x}} \times \mathbf{x}",
        ),
        ("", "x + K (y - H x) = (I - K H) x + K y", "x + K (y - H x) = (I - H K) x + K y"),
    ],
)
def test_a_rate_is_a_quantity_of_its_own_with_the_shape_of_its_function(before, true, false):
    assert link(true, before) == "proved"
    assert link(false, before) != "proved"


@pytest.mark.parametrize(
    ("derivative", "true", "false"),
    [
        (r"\frac{\partial}{\partial (1/T)} (T + 1/T)", "1 - T^2", "1"),
        (r"\frac{\partial}{\partial (1/T)} \frac{E}{T}", "E", "0"),
        (r"\frac{\partial}{\partial \sigma_k^2} (\log\sigma_k + \sigma_k^2)", r"\frac{1}{2 \sigma_k^2} + 1", "1"),
        (r"\frac{\partial}{\partial S_k^{-1}} (\log\det S_k + x^T S_k^{-1} x)", "-S_k^T + x x^T", "x x^T"),
        (r"\frac{d}{d(\cos\theta)} (\sin^2\theta + \cos\theta)", r"1 - 2 \cos\theta", "1"),
        (r"\frac{\partial}{\partial S^{-1}} (\log\det S + x^T S^{-1} x)", "-S^T + x x^T", "x x^T"),
        (r"\frac{\partial}{\partial (x y)} (x y)^2", "2 x y", "2 y"),
    ],
)
def test_a_derivative_in_a_compound_moves_its_parts_too(derivative, true, false):
    assert link(f"{derivative} = {true}") == "proved"
    assert link(f"{derivative} = {false}") != "proved"


def test_a_compound_of_several_symbols_does_not_say_what_is_held_fixed():
    assert link(r"\frac{\partial}{\partial (x y)} (x y + x) = 1") == "unsupported"
