"""A decimal point in the wrong place, and a result that was worked out or copied wrongly."""

from collections.abc import Callable, Iterator
from fractions import Fraction

from ...model.derivation import Edit
from ...repair.sites import RESULT_SLIPS, SLIPS, Rewrite, Site
from ...terms.term import ONE, ZERO, Op, Term, UnsupportedError, number
from .figures import last_place, mantissa
from .prove import enclosure

_DIGITS = 30


def _moved_point(site: Site) -> Iterator[Rewrite]:
    if site.term.op is Op.NUMBER and site.term.data.denominator > 1 and not site.is_label:
        yield from ((number(site.term.data * shift), "number", 13) for shift in (10, Fraction(1, 10)))


def _recomputed(claim: Term, lower: Callable[[Term], Term]) -> Iterator[Edit]:
    """The figure that the left side gives, to as many places and at least as many digits."""
    if claim.op is not Op.ROUNDED or (path := mantissa(claim.args[1])) is None or claim.args[3] == ZERO:
        return
    left, right = claim.args[:2]
    try:
        ratio = enclosure(lower(left / right.replaced(path, ONE)), {})
    except UnsupportedError:
        return
    value, printed = Fraction(ratio.mid().str(_DIGITS, radius=False)), right.at(path).data
    place = last_place(printed)
    if place is None or not Fraction(1, 10**_DIGITS) < value < 10**_DIGITS:
        return
    least = 10 ** (min(len(str(printed // place)), 3) - 1)
    while value / place < least:
        place /= 10
    for finer in (place, place / 10, place / 100):  # the figure may have ended in zeros
        yield Edit(((path, number(round(value / finer) * finer)),), "number", 9)


SLIPS.append(_moved_point)
RESULT_SLIPS.append(_recomputed)
