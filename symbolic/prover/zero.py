"""The zero test, and the test that a formula is defined."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .polynomial import Atom, Exponent, Poly, divided
from .rules import NONNEGATIVE, NONZERO

if TYPE_CHECKING:
    from .session import Session

_PASSES, MAX_PASSES = 3, 12


def is_zero(session: Session, poly: Poly) -> bool:
    if len(poly) < 2:
        return not poly
    return session.remember(("zero", poly), lambda: bool(session.attempt(_vanishes, session, poly)))


def _vanishes(session: Session, poly: Poly) -> bool:
    for _ in range(_PASSES):
        before = poly
        if any(atom.kind.has_identities for atom in poly.atoms):
            poly = numerator(poly)
        for kind in dict.fromkeys(atom.kind for atom in poly.atoms):
            poly = kind.reconcile(session, poly)
        if not poly or poly == before:
            break
    return not poly


def same_value(session: Session, first: Poly, second: Poly) -> bool:
    """Equality of two arguments. Only denominators and a few functions can disguise it."""
    if first == second:
        return True
    if first.free != second.free or first.shape != second.shape:
        return False
    disguised = any(atom.kind.has_identities for atom in (*first.atoms, *second.atoms))
    return disguised and is_zero(session, first - second)


def _is_regular(session: Session, atom: Atom, exponent: Exponent) -> bool:
    needed = [*atom.kind.singularities(atom), *[(atom.base, NONZERO)] * (exponent < 0)]
    needed += [(atom.base, NONNEGATIVE)] * (exponent.denominator != 1)
    return all(session.shows(*condition) for condition in needed)


def is_defined(session: Session, poly: Poly, name: str) -> bool:
    """Whether the parts that depend on a variable are shown to have a value."""
    powers = ((atom, exponent) for monomial in poly.terms for atom, exponent in monomial if name in atom.free)
    return all(_is_regular(session, a, e) and all(is_defined(session, arg, name) for arg in a.args) for a, e in powers)


def has_value(session: Session, poly: Poly) -> bool:
    """Whether it is defined, given that the sums and integrals exist and that each atom's arguments have values."""
    powers = (power for monomial in poly.terms for power in monomial)
    return all((atom.kind.is_total and e > 0) or _is_regular(session, atom, e) for atom, e in powers)


def is_continuous(session: Session, poly: Poly, name: str) -> bool:
    return all(atom.kind.continuous for atom in poly.deep if name in atom.free) and is_defined(session, poly, name)


def numerator(poly: Poly) -> Poly:
    """The polynomial times its denominators."""
    for _ in range(MAX_PASSES):
        below = {atom: e for monomial in poly.terms for atom, e in monomial if e < 0}
        if not below:
            break
        # The newest denominator may hold older ones, so it goes first.
        newest = max(below)
        poly = divided(poly, {newest: min(e for monomial in poly.terms for a, e in monomial if a is newest)})
    return poly
