"""What each named property says, as formulas in two points. The statement is `HAS(function, constant)`."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from itertools import permutations
from typing import NamedTuple, TypeAlias

from ...terms.lowering import Lowering
from ...terms.term import ONE, ZERO, Op, Term, call, node, symbol

_VARIABLE = symbol("§point")


class Function(NamedTuple):
    """Of one argument, after any indices. `subject` is its name as a symbol or a cell."""

    subject: Term

    def __call__(self, point: Term) -> Term:
        return node(Op.APPLY, *self.subject.args, point, data=self.subject.data)

    def gradient(self, point: Term) -> Term:
        return node(Op.DERIVATIVE, _VARIABLE, self(_VARIABLE), point)

    def tangent(self, x: Term, y: Term) -> Term:
        """At x, evaluated at y."""
        return self(x) + node(Op.TRANSPOSE, self.gradient(x)) * (y - x)


Law: TypeAlias = Callable[[Function, Term, Term, Term], Term]
"""From the function, the constant and two points."""


def _at_most(small: Term, large: Term) -> Term:
    return node(Op.LE, small, large)


def _above_quadratic(f: Function, c: Term, x: Term, y: Term) -> Term:
    return _at_most(f.tangent(x, y) + c / 2 * call("norm", y - x) ** 2, f(y))


def _below_quadratic(f: Function, c: Term, x: Term, y: Term) -> Term:
    return _at_most(f(y), f.tangent(x, y) + c / 2 * call("norm", y - x) ** 2)


def _lipschitz(f: Function, c: Term, x: Term, y: Term) -> Term:
    return _at_most(call("norm", f(x) - f(y)), c * call("norm", x - y))


def _lipschitz_gradient(f: Function, c: Term, x: Term, y: Term) -> Term:
    return _at_most(call("norm", f.gradient(x) - f.gradient(y)), c * call("norm", x - y))


def _in_order(f: Function, x: Term, y: Term, low: Term, high: Term) -> Term:
    return node(Op.IMPLIES, _at_most(x, y), _at_most(f(low), f(high)))


LAWS: dict[str, list[Law]] = {
    "convex": [lambda f, _, x, y: _at_most(f.tangent(x, y), f(y))],
    "concave": [lambda f, _, x, y: _at_most(f(y), f.tangent(x, y))],
    "strongly-convex": [_above_quadratic],
    "semiconcave": [_below_quadratic],
    "smooth": [_lipschitz_gradient, _below_quadratic, lambda f, c, x, y: _above_quadratic(f, -c, x, y)],
    "Lipschitz": [_lipschitz, lambda f, c, x, _: _at_most(call("norm", f.gradient(x)), c)],
    "increasing": [lambda f, _, x, y: _in_order(f, x, y, x, y), lambda f, _, x, y: _at_most(ZERO, f.gradient(x))],
    "decreasing": [lambda f, _, x, y: _in_order(f, x, y, y, x), lambda f, _, x, y: _at_most(f.gradient(x), ZERO)],
    "bounded-below": [lambda f, c, x, _: _at_most(c, f(x))],
    "bounded-above": [lambda f, c, x, _: _at_most(f(x), c)],
    "projection": [
        lambda f, _, x, y: _at_most(call("norm", f(x) - f(y)) ** 2, node(Op.TRANSPOSE, f(x) - f(y)) * (x - y)),
        lambda f, _, x, y: _lipschitz(f, ONE, x, y),
    ],
    "least-at": [lambda f, c, x, _: _at_most(f(c), f(x))],
    "greatest-at": [lambda f, c, x, _: _at_most(f(x), f(c))],
}
"""The first law of each but a projection defines it, for a function that has a gradient."""
WITHOUT_CONSTANT = ("convex", "concave", "increasing", "decreasing", "projection")


def is_property(statement: Term) -> bool:
    return statement.op is Op.HAS and statement.data in LAWS


def recognised(statement: Term, variables: Sequence[str]) -> Term | None:
    """The property that an inequality defines, if it holds for all values of the variables."""
    statement = Lowering({}, ())(statement)
    applied = {part.data for part in statement.walk() if part.op is Op.APPLY and len(part.args) == 1}
    constants = [symbol(name) for name in statement.names - applied - set(variables)]
    if statement.op not in (Op.LE, Op.GE) or len(applied) != 1 or len(constants) > 1 or not 0 < len(variables) < 3:
        return None
    function, wanted = Function(symbol(applied.pop())), _outline(statement)
    for name, (law, *_) in LAWS.items():
        fits = (name in WITHOUT_CONSTANT) != bool(constants) and name != "projection"
        for points in permutations(map(symbol, variables)) if fits else ():
            found = law(function, constants[0] if constants else ONE, points[0], points[-1])
            if found.op is Op.LE and found.names == statement.names and _outline(found) == wanted:
                return node(Op.HAS, function.subject, *constants, data=name)
    return None


def _outline(inequality: Term) -> Hashable:
    small, large = inequality.args if inequality.op is Op.LE else inequality.args[::-1]
    return _summed(small - large)


def _summed(term: Term) -> frozenset[tuple[Hashable, Fraction]]:
    """A sum of products, whatever their order. Transposes are left out, as only inner products occur."""
    total: dict[Hashable, Fraction] = {}
    for coefficient, factors in _expanded(term):
        key = frozenset(Counter(factors).items())
        total[key] = total.get(key, Fraction(0)) + coefficient
    return frozenset((key, coefficient) for key, coefficient in total.items() if coefficient)


def _expanded(term: Term) -> Iterator[tuple[Fraction, tuple[Hashable, ...]]]:
    args = term.args
    if term.op is Op.NUMBER:
        yield term.data, ()
    elif term.op in (Op.ADD, Op.TRANSPOSE):
        yield from (part for arg in args for part in _expanded(arg))
    elif term.op is Op.NEG or (term.op is Op.DIV and args[1].op is Op.NUMBER and args[1].data):
        yield from ((c / (args[1].data if args[1:] else -1), factors) for c, factors in _expanded(args[0]))
    elif term.op is Op.MUL and 1 < len(args) < 5:
        rest = list(_expanded(args[1] if len(args) == 2 else term.with_args(args[1:])))
        yield from ((c * d, first + second) for c, first in _expanded(args[0]) for d, second in rest)
    elif term.op is Op.CALL and term.data in ("norm", "abs"):
        yield Fraction(1), (frozenset({_summed(args[0]), _summed(-args[0])}),)
    elif term.op is Op.DERIVATIVE and args[1].op is Op.APPLY and args[1].args == args[:1]:
        yield Fraction(1), (("gradient", args[1].data, args[2]),)
    elif term.op is Op.POW:
        yield Fraction(1), ((_summed(args[0]), args[1]),)
    else:
        yield Fraction(1), (term,)
