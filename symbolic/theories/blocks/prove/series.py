"""Finite sums of the powers of one matrix."""

from __future__ import annotations

from itertools import pairwise

from ....prover.polynomial import Atom, Poly
from ....prover.rules import NONNEGATIVE
from ....prover.session import Session
from ...matrices.prove.operations import POWER, matrix_power
from ...matrices.prove.words import CANCELLATIONS, Letters, is_square
from ...sums.prove.binders import SUM, is_proper


def _times_its_ratio(session: Session, total: Atom, ratio: Atom) -> Poly | None:
    """One more factor moves a geometric sum along by one term."""
    if total.kind is not SUM or not is_square(ratio) or total.data.name in ratio.free:
        return None
    domain, body = total.data.domain, total.args[0]
    if domain.low is None or domain.high is None or not any(atom.kind is POWER for atom in body.deep):
        return None
    if body != session.atom(POWER, ratio.poly, session.at(total.data)):
        return None
    if not (session.shows(domain.low, NONNEGATIVE) and is_proper(session, domain)):
        return None
    session.space.cite(SUM.field, "geometric series")
    first, beyond = (matrix_power(session, ratio.poly, exponent) for exponent in (domain.low, domain.high + 1))
    return total.poly - first + beyond


@CANCELLATIONS.add(rank=2)
def _geometric(session: Session, letters: Letters) -> tuple[int, int, Poly] | None:
    for at, pair in enumerate(pairwise(letters)):
        for total, ratio in (pair, pair[::-1]):
            if (value := _times_its_ratio(session, total, ratio)) is not None:
                return at, at + 2, value
    return None
