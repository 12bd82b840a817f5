"""The values of moduli, signs, floors, maxima, indicators and cases."""

from collections.abc import Callable
from functools import partial

from flint import arb, fmpq

from ...refuter.failures import InexactError, UndefinedError
from ...refuter.functions import Primitive
from ...refuter.hooks import BRANCHING, CALLS, FUNCTIONS, RULES
from ...refuter.numbers import HALF, ONE, ZERO, Value, tidy
from ...refuter.scalars import Extension, sign
from ...refuter.scope import Scope
from ...refuter.statements import decide
from ...terms.term import Op, Term


def by_sign(name: str, value: Value) -> Value:
    """`abs` or `sign`, wherever the sign is constant."""
    return value * sign(value) if name == "abs" else fmpq(sign(value))


def _rounded(name: str, value: Value) -> Value:
    if type(result := tidy(getattr(value, name)())) is arb:
        raise InexactError(f"the {name} of a value too close to an integer")
    return fmpq(result)


def _stepwise(name: str, method: str, at: Callable[[Value], Value]) -> Primitive:
    def on_path(ball: Value, analytic: bool) -> Value:
        return getattr(ball, method)(analytic=analytic)

    return Primitive(name, enclosure=at, exact=at, on_path=on_path, takes_complex=name == "abs")


modulus = _stepwise("abs", "real_abs", abs)


def maximum(*values: Value) -> Value:
    best = values[0]
    for value in values[1:]:
        if isinstance(gap := value - best, Extension):
            best = best + (gap + modulus(gap)) * HALF
        elif type(gap) is arb and gap.contains(0):
            best = best + gap.max(0) if isinstance(best, Extension) else arb(best).max(arb(value))
        elif sign(gap) > 0:
            best = value
    return best


def minimum(*values: Value) -> Value:
    return -maximum(*(-value for value in values))


def _cases(term: Term, scope: Scope) -> Value:
    for value, condition in zip(term.args[::2], term.args[1::2], strict=True):
        if decide(condition, scope):
            return scope.value(value)
    raise UndefinedError("none of the cases applies")


RULES[Op.CASES] = _cases
CALLS["indicator"] = lambda term, scope: ONE if decide(term.args[0], scope) else ZERO
FUNCTIONS |= {"abs": modulus, "max": maximum, "min": minimum}
FUNCTIONS["sign"] = _stepwise("sign", "real_sgn", partial(by_sign, "sign"))
FUNCTIONS |= {name: _stepwise(name, f"real_{name}", partial(_rounded, name)) for name in ("floor", "ceil")}
BRANCHING |= {"abs", "sign", "floor", "ceil", "indicator", "max", "min"}
