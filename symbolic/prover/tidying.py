"""A normal form as a reader would write it."""

from __future__ import annotations

from itertools import count

from ..terms.term import BINDERS, ONE, Op, Term, UnsupportedError, call, number, substitute, symbol
from .factoring import factors
from .hooks import Hook
from .polynomial import Exponent, Poly, exponent_of, magnitude
from .session import Session
from .writing import joined, write
from .zero import is_zero

RESPELLINGS: Hook[[Session, Term], Term] = Hook()
_INDICES, _REALS = "ijklm", "tusvw"


def tidy(session: Session, term: Term) -> Term:
    poly = session.normal(term)
    if is_zero(session, poly):
        return number(0)
    forms = [write(poly)] if poly.shape else [write(poly), _factored(session, poly)]
    return _readable(session, min(reversed(forms), key=lambda form: sum(1 for _ in form.walk())), term.names)


def _factored(session: Session, poly: Poly) -> Term:
    scale, powers = factors(session, poly)
    above: list[Term] = []
    below: list[Term] = []
    for factor, exponent in sorted(powers, key=lambda power: len(power[0])):
        # 1 - p reads better than p - 1.
        if exponent.denominator == 1 and factor.offset < 0 and all(c > 0 for monomial, c in factor if monomial):
            if scale < 0 and exponent % 2:
                factor, scale = -factor, -scale
        (above if exponent > 0 else below).append(_raised(write(factor), magnitude(exponent)))
    size = magnitude(exponent_of(scale))
    for parts, whole in ((above, size.numerator), (below, size.denominator)):
        if whole != 1:
            parts.insert(0, number(whole))
    product = joined(Op.MUL, above, ONE) / joined(Op.MUL, below, ONE) if below else joined(Op.MUL, above, ONE)
    return -product if scale < 0 else product


def _raised(base: Term, exponent: Exponent) -> Term:
    return base if exponent == 1 else call("sqrt", base) if 2 * exponent == 1 else base**exponent


def _readable(session: Session, term: Term, taken: frozenset[str]) -> Term:
    """Respell what the normal form has disguised, and name the bound variables."""
    if (plainer := RESPELLINGS.first(session, term)) is not None:
        return _readable(session, plainer, taken)
    if term.op is Op.CALL and term.data.startswith("§"):
        raise UnsupportedError("a function of the prover's own has no tidy form")
    term = term.map(lambda arg: _readable(session, arg, taken))
    if term.op not in BINDERS:
        return term
    variable, body, where = term.args
    if where.op is Op.INTERVAL:
        where = Term(Op.INTERVAL, where.args, "[]")
    letters = _INDICES if term.op in (Op.SUM, Op.PRODUCT) else _REALS
    used = taken | {part.data for part in term.walk() if part.op is Op.SYMBOL}
    names = (letter + "′" * primes for primes in count() for letter in letters)
    name = symbol(
        next(name for name in names if name not in used and name.rstrip("′") not in session.space.context.symbols)
    )
    return term.with_args((name, substitute(body, {variable.data: name}), where))
