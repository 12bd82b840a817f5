"""A function that has only a declaration is read, proved, evaluated, printed and taken from SymPy."""

import pytest
import sympy as sp
from documents.checked_text import claims, last, verdicts

from derivlint import assert_proved
from derivlint.symbolic.terms.printing import to_tex
from derivlint.symbolic.terms.term import call, symbol
from derivlint.symbolic.worksheet.convert import Converter

ARCOTH = r"\operatorname{arcoth}"
SPLIT = r"\frac{1}{2} \log(x + 1) - \frac{1}{2} \log(x - 1)"


@pytest.mark.parametrize("spelling", [ARCOTH, r"\arcoth", r"\mathrm{arccoth}", r"\operatorname{acoth}"])
def test_each_spelling_is_read(spelling):
    assert claims(rf"\[ {spelling}(x) + 0 = {spelling} x \]") == ["arcoth(x)+0=arcoth(x)"]


@pytest.mark.parametrize(
    ("prose", "left", "right", "wrong"),
    [
        ("", rf"\frac{{d}}{{dx}} {ARCOTH}(x)", r"\frac{1}{1 - x^2}", r"\frac{1}{1 + x^2}"),
        ("Let $x > 1$.", rf"\coth({ARCOTH}(x))", "x", "-x"),
        ("Let $x > 1$.", rf"{ARCOTH}(x)", r"\operatorname{artanh}(1/x)", r"\operatorname{artanh}(-1/x)"),
        ("", rf"{ARCOTH}(3)", r"\frac{\log 2}{2}", r"\log 2"),
        ("", r"\frac{d}{dx} \operatorname{arsinh}(x)", r"\frac{1}{\sqrt{x^2 + 1}}", r"\frac{1}{x^2 + 1}"),
        ("Let $x > 1$.", r"\cosh(\operatorname{arcosh} x)", "x", "-x"),
        ("", r"1 - \tanh^2 x", r"\operatorname{sech}^2 x", r"\operatorname{csch}^2 x"),
    ],
)
def test_a_true_step_is_proved_and_its_slip_refuted(prose, left, right, wrong):
    assert verdicts(rf"{prose} Then \[ {left} = {right} \]") == "proved"
    assert verdicts(rf"{prose} Then \[ y = {left} = {wrong} \]") == "given refuted"


def test_the_logarithm_splits_on_one_branch_only():
    assert verdicts(rf"Let $x > 1$. Then \[ {ARCOTH}(x) = {SPLIT} \]") == "proved"
    assert verdicts(rf"Let $x < -1$. Then \[ {ARCOTH}(x) = {SPLIT} \]") != "proved"


def test_there_is_no_value_between_the_branches():
    assert verdicts(rf"\[ {ARCOTH}(1/2) = \operatorname{{artanh}}(1/2) \]") != "proved"


def test_a_counterexample_shows_the_value():
    assert str(last(rf"\[ {ARCOTH}(3) = \log 2 \]").verdict.counterexample.left).startswith("[0.34657")


def test_it_is_printed_by_name():
    assert to_tex(call("arcoth", symbol("x"))) == ARCOTH + "(x)"


def test_it_comes_from_sympy():
    x = sp.Symbol("x", positive=True)
    assert Converter()(sp.acoth(x)) == call("arcoth", symbol("x"))
    assert_proved(sp.acoth(x + 1), sp.log(1 + 2 / x) / 2)
