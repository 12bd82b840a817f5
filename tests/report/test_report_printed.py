import pytest

from derivlint.report import printed
from derivlint.symbolic.model.audit import Repair
from derivlint.symbolic.model.derivation import Line, Replacement
from derivlint.symbolic.terms.term import Op, node, plain, symbol

delta, gamma, x_hat, x, y = map(symbol, (r"\delta_{a}", r"\gamma", r"\hat{x}", "x", "y"))


def repair(tex, before, after):
    return Repair("symbol", Line("L", plain(before), tex), Replacement("", ""), before, after, ())


def mark(term):
    return node(Op.MARK, term)


def doubled(tex):
    return repair(tex, delta * (x + mark(delta) * y), delta * (x + y))


def test_the_right_one_of_two_occurrences_is_dropped_from_the_printed_line():
    found = doubled(r"\delta_a [x + \delta_{a} y]")
    assert printed.highlighted(found) == (r"\delta_a [x + \dlwrong{\delta_{a}} y]", r"\delta_a [x +  y]")
    assert printed.mended(found).split() == [r"\delta_a", "[x", "+", "y]"]


def test_a_name_is_exchanged_in_the_printed_line():
    found = repair(r"[\hat x - x + 1] y", (x_hat - mark(x) + 1) * y, (x_hat - mark(gamma) + 1) * y)
    assert printed.highlighted(found)[1] == r"[\hat x - \dlright{\gamma} + 1] y"


@pytest.mark.parametrize(
    "tex", ["", r"\delta_a z", r"[x + \delta_a y] \delta_a", r"\delta_a [x + \delta_a^2 y]", r"\delta_a [\delta_{ay}]"]
)
def test_in_doubt_the_term_itself_is_shown(tex):
    assert printed.mended(doubled(tex)) == r"\delta_a (x + y)"
