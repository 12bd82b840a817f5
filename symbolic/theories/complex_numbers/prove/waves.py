"""Powers of complex numbers, and sums of roots of unity."""

from __future__ import annotations

from ....prover.factoring import integer_power, reciprocal
from ....prover.polynomial import NIL, Atom, Poly, alone
from ....prover.rules import NONNEGATIVE, NONZERO, AtomKind, Differential
from ....prover.session import Session
from ....prover.sets import evident
from ....prover.writing import write
from ....terms.term import ZERO, E, Op, Term, UnsupportedError, node
from ...algebra.prove import imaginary_unit, pi
from ...exponential.prove.exponents import OTHER_POWERS, note_if_zero
from ...exponential.prove.powers import exponential
from ...sums.prove.binders import SUM, Over
from ...trigonometry.prove import COS, Wave, cosine, sine
from .conjugates import FIELD


class WholePower(AtomKind):
    """A complex number to the power of a monomial that is an integer."""

    solvable = False

    def write(self, atom: Atom) -> Term:
        return write(atom.args[0]) ** write(atom.args[1])

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        base, exponent = atom.args
        if d(exponent):
            raise UnsupportedError("a derivative in the exponent of a complex number")
        return exponent * atom.poly * reciprocal(session, base) * d(base)


WHOLE_POWER = WholePower()


@OTHER_POWERS.add(rank=1)
def _whole_power(session: Session, base: Term, exponent: Term) -> Poly | None:
    value = session.scalar(base)
    if value.is_real or (count := session.scalar(exponent)).value is not None:
        return None
    if not all(c.q == 1 and session.is_integer(alone(monomial)) for monomial, c in count):
        return None
    if (angle := _logarithm(session, base, value)) is not None:
        session.space.cite(FIELD, "de Moivre's formula")
        return exponential(session, angle * count)
    note_if_zero(session, value)
    powers = ((session.intern(WHOLE_POWER, value, alone(monomial)), int(c.p)) for monomial, c in count if monomial)
    return Poly.product(powers) * integer_power(session, value, int(count.offset.p))


def _logarithm(session: Session, base: Term, value: Poly) -> Poly | None:
    """One logarithm of a number that is written as an exponential, or that lies on the unit circle."""
    if (base.op is Op.POW and base.args[0] == E) or (base.op is Op.CALL and base.data == "exp"):
        return session.scalar(base.args[-1])
    i = imaginary_unit(session)
    angles = [pi(session) / 2, *(atom.args[0] for atom in value.atoms if atom.kind is COS)]
    turns = (i * angle * side for angle in angles for side in (1, -1))
    return next((turn for turn in turns if exponential(session, turn) == value), None)


@SUM.evaluations.add("a sum over roots of unity")
def _whole_turns(session: Session, over: Over, body: Poly) -> Poly | None:
    """Sines and cosines at equal steps add up to zero over whole turns, unless each step is one."""
    wave, domain = body.atom, over.variable.domain
    if wave is None or not isinstance(wave.kind, Wave) or domain.op is not Op.RANGE:
        return None
    line = wave.args[0].linear_in(session.at(over.variable).atoms[0])
    if line is None or domain.low is None or domain.high is None:
        return None
    (step, start), count, turn = line, domain.high - domain.low + 1, 2 * pi(session)
    if not session.is_integer(turns := step * count * reciprocal(session, turn)):
        return None
    if not session.shows(count, NONNEGATIVE):
        return None
    if session.shows(sine(session, step / 2), NONZERO):
        return NIL
    if not all(evident(session, node(Op.GT, write(count + turns * side), ZERO)) for side in (1, -1)):
        return None
    # Fewer turns than terms: the steps are whole turns only if they are zero.
    still = session.normal(node(Op.CALL, node(Op.EQ, write(turns), ZERO), data="indicator"))
    return count * still * (cosine if wave.kind is COS else sine)(session, start)
