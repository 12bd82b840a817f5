"""The rules that need no proof: for each, slips that it finds and near misses that it leaves alone."""

import pytest
from checked_text import derivation, display, under


def found(text, rule):
    return [suspect for suspect in derivation(text).suspects if suspect.rule == rule]


@pytest.mark.parametrize(
    ("formula", "caret", "message"),
    [
        (r"y = 2^{-n(H + \epsilon}", "(", "this `(` is never closed"),
        (r"y = \left( f(a, b \right) + c", r"\left(", "this `(` is never closed"),
        (r"y = f(x)s) + 1", ")", "this `)` closes no bracket"),
        (r"y = E[(a + b] + c", "]", "this `]` closes a `(`"),
        (r"y = a + + b", "+", "`+` and `+` stand in a row"),
        (r"y = f(a - + b)", "+", "`-` and `+` stand in a row"),
        (r"y = a \cdot + b", "+", r"`\cdot` and `+` stand in a row"),
        (r"y = = a + b", "=", "nothing stands on the right"),
        (r"a + b \le .", r"\le", "nothing stands on the right"),
    ],
)
def test_malformed(formula, caret, message):
    (suspect,) = found(rf"\[ {formula} \]", "malformed")
    assert (under(suspect.place), suspect.message[: len(message)]) == (caret, message)


@pytest.mark.parametrize(
    "formula",
    [
        r"x \in (0, 1]",
        r"A = [0, 1) \cup [2, 3)",
        r"x \in ]0, 1]",
        r"x \in [0, 1[",
        r"y = \left. x^2 \right]_0^1",
        r"a) \quad y = x",
        r"y = x \quad (\text{by symmetry)}",
        r"y = \left[ \begin{array}{c} a \\ b \end{array} \right.",
        r"y &= \left( a + b \right. \\ & \left. + c \right)",
        r"y &= a + \\ & + b",
        r"y &= a = \\ &= b",
        r"y = a + -b \cdot -c",
        r"y = M^{(0), -+-+} + x^+ + z_- + w",
        r"y = \phi(2 \cdot + 1)",
        r"y = a + \phantom{b} + c",
        r"y == x",
        r"y << x",
        r"y =",
        r"= y",
    ],
)
def test_well_formed(formula):
    assert not found(display(formula), "malformed")


def test_a_bracket_may_close_in_the_display_that_touches_it():
    assert not found("\\[ y = (a + b \\]\n\\[ + c) \\]", "malformed")
    assert len(found("\\[ y = (a + b \\] but \\[ z = c) \\]", "malformed")) == 2


def test_a_suspect_names_the_steps_on_both_sides_of_its_line():
    (suspect,) = found(display("y &= a", "&= (b", "&= c", "&= d"), "malformed")
    assert (suspect.steps, suspect.place.line) == (("1.2", "1.3"), 3)
