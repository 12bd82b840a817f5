"""A remainder of the wrong kind or order, and a Taylor coefficient that lacks its factorial."""

from collections.abc import Iterator
from math import factorial

from ...model.derivation import Edit
from ...repair.sites import LINE_SLIPS, SEALED, Material
from ...terms.term import Op, Term, call, number
from .signature import BIG_O, ELLIPSIS, LITTLE_O, REMAINDERS, is_remainder, remainders

_CONFUSED = [pair for n in range(3, 8) for pair in ((n, factorial(n)), (factorial(n), n))]


def _lost_factorial(line: Term, material: Material) -> Iterator[Edit]:
    """xⁿ/n for xⁿ/n!, or the other way round."""
    for path, term in line.paths() if remainders(line) else ():
        for old, new in _CONFUSED if term.op is Op.DIV else ():
            if term.args[1] == number(old):
                yield Edit((((*path, 1), number(new)),), "number", 11)


def _too_small(line: Term, material: Material) -> Iterator[Edit]:
    """A larger remainder hides many a wrong coefficient too, so these come after the edits of coefficients."""
    for path, term in line.paths():
        if not is_remainder(term) or term.data == ELLIPSIS:
            continue
        if term.data == LITTLE_O:
            yield Edit(((path, call(BIG_O, *term.args)),), "function", 15)
        for inner, part in term.paths(path):
            if part.op is Op.POW:
                base, exponent = part.args
                place = (*inner, 1, 0) if exponent.op is Op.NEG else (*inner, 1)
                if (order := line.at(place)).op is Op.NUMBER and order.data >= 2:
                    change = (inner, base) if exponent == number(2) else (place, number(order.data - 1))
                    yield Edit((change,), "power", 15)


LINE_SLIPS += (_lost_factorial, _too_small)
SEALED.update(REMAINDERS)
