"""Bounds on transcendental functions of one variable, from the sign of a derivative."""

from __future__ import annotations

from ....prover.polynomial import NIL, UNIT, Atom, Poly
from ....prover.rules import NONNEGATIVE, NONPOSITIVE, Signs, mirrored, tactic
from ....prover.search import establish
from ....prover.session import Session
from ....prover.sets import between
from ....prover.workspace import Premise, compared
from ....prover.zero import is_continuous, is_defined, is_zero
from ....terms.term import Op
from ...algebra.prove import SYMBOL
from ...calculus.prove.derivatives import derivative
from ...sums.prove.averages import Average

_MAX_DEPTH, _MAX_VARIABLES = 2, 3
_TRANSCENDENTAL = ("exp", "log", "sin", "cos", "arctan", "arcsin", "erf")


@tactic("the sign of a derivative", rank=130)
def from_a_zero(session: Session, residual: Poly, wanted: Signs) -> bool:
    """A function that vanishes at a point, and moves the right way from there."""
    if wanted not in (NONNEGATIVE, NONPOSITIVE) or session.depth > _MAX_DEPTH or residual.shape or residual.random:
        return False
    if not residual.is_real or any(isinstance(atom.kind, Average) for atom in residual.deep):
        return False
    names = frozenset[str]().union(*(atom.free for atom in residual.deep if atom.kind.name in _TRANSCENDENTAL))
    variables = [
        atom for atom in sorted(residual.deep) if atom.kind is SYMBOL and atom.data in names and not atom.shape
    ]
    for variable in variables if len(variables) <= _MAX_VARIABLES else ():
        for start in (NIL, UNIT, *(other.poly for other in variables if other is not variable)):
            value = session.attempt(session.substituted, residual, variable.data, start)
            if value is not None and is_zero(session, value):
                if all(session.attempt(_moves, session, residual, variable, start, side, wanted) for side in (1, -1)):
                    return True
                break
    return False


def _moves(session: Session, residual: Poly, variable: Atom, start: Poly, side: int, wanted: Signs) -> bool:
    """Whether the residual has the wanted sign if the variable lies on one side of the start."""
    gap = (variable.poly - start) * side
    if session.shows(gap, NONPOSITIVE):
        return True
    session = session.assuming(Premise(compared(Op.GT, gap), 0, session.space.scope(gap.free)))
    low, high = (start, variable.poly)[::side]
    closed, inside = (session.variable(between(Op.INTERVAL, low, high, ends), residual.free) for ends in ("[]", "()"))
    if not is_continuous(session, session.substituted(residual, variable.data, closed.term), closed.name):
        return False
    slope = derivative(session, session.substituted(residual, variable.data, inside.term), inside.name)
    return is_defined(session, slope, inside.name) and establish(
        session, slope, wanted if side > 0 else mirrored(wanted)
    )
