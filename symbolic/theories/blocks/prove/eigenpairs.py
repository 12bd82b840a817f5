"""What a stated eigenpair says of the powers of its matrix."""

from __future__ import annotations

from itertools import zip_longest

from ....prover.equations import equations
from ....prover.factoring import reciprocal
from ....prover.polynomial import Poly
from ....prover.rules import NONZERO, ZERO, Signs, tactic
from ....prover.search import establish
from ....prover.session import Session
from ....prover.writing import write
from ....terms.term import Op, Term
from ...matrices.prove.operations import POWER
from ...matrices.prove.words import grouped, letters_in


def _applied(term: Term, power: Term, vector: Term, value: Term) -> Term:
    """With the value in place of the power, wherever that stands before the vector."""
    term = term.map(lambda part: _applied(part, power, vector, value))
    if term.op is not Op.MUL:
        return term
    pairs = zip_longest(term.args, term.args[1:])
    return term.with_args(tuple(value if pair == (power, vector) else pair[0] for pair in pairs))


@tactic("an eigenpair of a power", rank=35)
def by_eigenpairs(session: Session, residual: Poly, wanted: Signs) -> bool:
    powers = [letter for letter in letters_in(residual) if letter.kind is POWER and session.is_integer(letter.args[1])]
    for equation in equations(session, residual) if powers and wanted == ZERO else ():
        terms = sorted(grouped(equation.poly), key=lambda term: len(term[1])) if equation.poly.shape else []
        if len(terms) != 2 or len(terms[0][1]) != 1 or not session.shows(terms[1][0], NONZERO):
            continue
        (shift, [vector]), (scale, letters) = terms
        for power in (power for power in powers if letters == (power.args[0].atom, vector)):
            value = write(-shift * reciprocal(session, scale)) ** write(power.args[1])
            simpler = session.normal(_applied(write(residual), power.term, vector.term, value))
            if simpler != residual and equation.scope <= residual.free and establish(session, simpler, wanted):
                session.space.used |= equation.trail
                return True
    return False
