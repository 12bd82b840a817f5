"""SymPy's functions and predicates, in terms of those that the engines know."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial, reduce
from typing import Any

import sympy
from sympy.matrices.expressions import KroneckerProduct

from ..model.derivation import DerivationError
from ..terms.operators import FUNCTIONS, OPS
from ..terms.term import INTEGERS, ONE, REALS, TRUE, ZERO, Op, Term, call, node
from . import analysis, notation


def _class(name: str) -> Any:
    return getattr(notation, name, None) or getattr(sympy, name)


def _log(argument: Term, base: Term | None = None) -> Term:
    return call("log", argument) if base is None else call("log", argument) / call("log", base)


def _polygamma(order: Term, argument: Term) -> Term:
    if order != ZERO:
        raise DerivationError("polygamma is supported only of order 0; write a Derivative of digamma")
    return call("digamma", argument)


def _incomplete_beta(a: Term, b: Term, lower: Term, upper: Term) -> Term:
    whole = call("betainc", upper, a, b)
    return whole if lower == ZERO else whole - call("betainc", lower, a, b)


def _heaviside(x: Term, at_zero: Term = ONE / 2) -> Term:
    return node(Op.CASES, ZERO, node(Op.LT, x, ZERO), at_zero, node(Op.EQ, x, ZERO), ONE, TRUE)


def _all_of(*statements: Term) -> Term:
    """SymPy sorts these; `x ≤ b` and `a ≤ x` are put back in the order that prints as `a ≤ x ≤ b`."""
    is_reversed = len(statements) == 2 and statements[1].args[1:] == statements[0].args[:1]
    return node(Op.AND, *(reversed(statements) if is_reversed else statements))


def _equivalent(first: Term, *others: Term) -> Term:
    pairs = [node(Op.IFF, first, other) for other in others]
    return pairs[0] if len(pairs) == 1 else node(Op.AND, *pairs)


def _kronecker_product(first: Term, *others: Term) -> Term:
    return call("kron", first, _kronecker_product(*others)) if others else first


def _kronecker_delta(first: Term, second: Term, *_range: Term) -> Term:
    return call("indicator", node(Op.EQ, first, second))


def _member(element: Term, domain: Term) -> Term:
    # The members of a FINITE must be distinct, which symbols need not be.
    if domain.op is Op.FINITE and any(member.op is not Op.NUMBER for member in domain.args):
        return node(Op.OR, *(node(Op.EQ, element, member) for member in domain.args))
    return node(Op.MEMBER, element, domain)


BUILDERS: Mapping[Any, Callable[..., Term]] = {
    **{_class(each.sympy): partial(call, name) for name, each in FUNCTIONS.items() if each.sympy},
    **{_class(each.sympy): partial(node, op) for op, each in OPS.items() if each.sympy},
    **analysis.BUILDERS,
    sympy.log: _log,
    sympy.beta: lambda a, b=None: call("beta", a, b or a),
    sympy.polygamma: _polygamma,
    sympy.betainc: _incomplete_beta,
    sympy.erfc: lambda x: 1 - call("erf", x),
    sympy.loggamma: lambda x: _log(call("gamma", x)),
    sympy.uppergamma: lambda s, x: call("gamma", s) - call("gammainc", s, x),
    sympy.Heaviside: _heaviside,
    sympy.KroneckerDelta: _kronecker_delta,
    sympy.And: _all_of,
    sympy.Equivalent: _equivalent,
    sympy.Contains: _member,
    sympy.UnevaluatedExpr: lambda content: content,
    sympy.Inverse: lambda matrix, *_: matrix**-1,
    sympy.MatPow: lambda matrix, exponent: matrix**exponent,
    sympy.ZeroMatrix: lambda *_: ZERO,
    sympy.HadamardProduct: lambda *factors: reduce(partial(call, "hadamard"), factors),
    KroneckerProduct: _kronecker_product,
}
"""By exact class, how to build a term from the converted arguments."""

_SIGN_PREDICATES = {"positive": Op.GT, "nonnegative": Op.GE, "negative": Op.LT, "nonpositive": Op.LE, "nonzero": Op.NE}
_MATRIX_PREDICATES = ("symmetric", "invertible", "positive_definite", "orthogonal", "diagonal", "hermitian", "unitary")


def predicate(name: str, subject: Term) -> Term:
    """`Q.name(subject)` as a statement."""
    if name in _SIGN_PREDICATES:
        return node(_SIGN_PREDICATES[name], subject, ZERO)
    if name in _MATRIX_PREDICATES:
        return node(Op.HAS, subject, data=name.replace("_", "-"))
    if name in ("integer", "real"):
        return node(Op.MEMBER, subject, INTEGERS if name == "integer" else REALS)
    raise DerivationError(f"Q.{name} is not supported")
