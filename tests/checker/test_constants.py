"""Claims up to a constant."""

from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.checker.stages import examine
from derivlint.symbolic.terms.term import Op, node, symbol

a, b, x = map(symbol, "abx")


def test_a_constant_whose_variable_is_on_neither_side_proves_nothing():
    assert examine(Question(node(Op.OFFSET, a + x, b + x, x), {}, general=frozenset())).proof
    assert not examine(Question(node(Op.OFFSET, a, b, x), {}, general=frozenset())).proof
