"""Increasing functions keep an order: logarithms, exponentials and roots."""

from __future__ import annotations

from collections.abc import Iterator

from ....prover.factoring import factors
from ....prover.polynomial import Atom, Poly, alone
from ....prover.rules import NEGATIVE, NONZERO, POSITIVE, RESTATEMENTS, SPELLINGS, ZERO, Signs, mirrored, tactic
from ....prover.search import establish
from ....prover.session import Session
from ....prover.signs import sign_of, sign_of_power, sign_of_product
from ....prover.writing import write
from ....terms.term import Term, call
from ...exponential.prove.powers import EXP, LOG, exponential, logarithm
from ...special.prove import ERF
from ...trigonometry.prove import ARCSIN, ARCTAN

_MAX_ATOMS = 6


@RESTATEMENTS.add()
def by_logarithms(session: Session, poly: Poly) -> Poly | None:
    """a - b has the sign of log a - log b."""
    if len(poly) != 2 or not any(atom.kind is EXP and atom.free for atom in poly.atoms):
        return None
    above, below = sorted((Poly({monomial: c}) for monomial, c in poly), key=lambda part: -next(iter(part))[1])
    if not (session.shows(above, POSITIVE) and session.shows(-below, POSITIVE)):
        return None
    return logarithm(session, above) - logarithm(session, below)


@RESTATEMENTS.add()
def by_exponentials(session: Session, poly: Poly) -> Poly | None:
    """A sum of logarithms has the sign of its exponential less one."""
    plain = [(atom, c) for monomial, c in poly if (atom := alone(monomial).atom) is not None and atom.kind is LOG]
    if not any(atom.free for atom, _ in plain) or sum(atom.kind is LOG for atom in poly.atoms) != len(plain):
        return None
    scale, primitive = poly.primitive()
    if max(abs(c) for c in primitive.terms.values()) > _MAX_ATOMS:
        return None
    scale = abs(plain[0][1]) if len({abs(c) for _, c in plain}) == 1 else abs(scale)
    return exponential(session, poly / scale) - 1


@RESTATEMENTS.add()
def by_one_argument(session: Session, poly: Poly) -> Poly | None:
    """f(a) - f(b) has the sign of a - b for an increasing f."""
    atoms = [alone(monomial).atom for monomial in poly.terms]
    if len(atoms) != 2 or atoms[0] is None or atoms[1] is None or atoms[0].kind is not atoms[1].kind:
        return None
    first, second = poly.terms.values()
    if atoms[0].kind not in (ARCSIN, ARCTAN, ERF) or abs(first) != abs(second):
        return None
    return atoms[0].args[0] * first + atoms[1].args[0] * second


@tactic("monotonicity", rank=110)
def restated(session: Session, residual: Poly, wanted: Signs) -> bool:
    if residual.shape or not residual.is_real or session.depth > 3:
        return False
    other = by_logarithms(session, residual) or (
        by_exponentials(session, residual) if len(residual) == 1 or not session.depth else None
    )
    return other is not None and establish(session, other, wanted)


@tactic("", rank=120)
def without_known_factors(session: Session, residual: Poly, wanted: Signs) -> bool:
    if residual.shape or not residual.is_real or wanted == ZERO:
        return False
    scale, powers = factors(session, residual)
    known, rest = sign_of(scale), []
    for factor, count in powers:
        signs = sign_of_power(session.sign(factor), count)
        if signs & NONZERO != NONZERO and (wanted & ZERO or not signs & ZERO):
            known = sign_of_product(known, signs)
        else:
            rest.append(factor)
    if len(rest) != 1 or len(powers) < 2 or dict(powers)[rest[0]].denominator != 1:
        return False
    if dict(powers)[rest[0]] % 2 == 0:
        return not known & ~wanted and establish(session, rest[0], NONZERO)
    return establish(session, rest[0], mirrored(wanted) if known & NEGATIVE else wanted)


@SPELLINGS.add()
def _gathered(session: Session, atoms: list[Atom], residual: Poly) -> Iterator[Term]:
    """The exponentials of each term as one, and the quotient of the arguments of the logarithms."""
    exponents = [Poly.sum(a.args[0] * e for a, e in monomial if a.kind is EXP) for monomial in residual.terms]
    logs = Poly({m: c for m, c in residual if (atom := alone(m).atom) is not None and atom.kind is LOG})
    return (call("exp", write(poly)) for poly in (*exponents, logs and logs.primitive()[1]) if poly)
