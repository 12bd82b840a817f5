"""The zero test, and the test that a formula is defined."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .polynomial import Poly, divided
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


def is_defined(session: Session, poly: Poly, name: str) -> bool:
    """Whether the parts that depend on a variable are shown to have a value."""
    for monomial in poly.terms:
        for atom, exponent in monomial:
            if name not in atom.free:
                continue
            needed = list(atom.kind.singularities(atom))
            inner = atom.base
            if exponent < 0:
                needed.append((inner, NONZERO))
            if exponent.denominator != 1:
                needed.append((inner, NONNEGATIVE))
            if not all(session.shows(*condition) for condition in needed):
                return False
            if not all(is_defined(session, arg, name) for arg in atom.args):
                return False
    return True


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
