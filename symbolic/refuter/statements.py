"""The truth of statements: comparisons, connectives and membership."""

from flint import acb, arb

from ..terms.term import COMPARISONS, INTEGERS, REALS, Op, Term, UnsupportedError
from . import matrices
from .comparisons import Truth, compare, every, negation, some, truth_of
from .complexes import Complex, parts
from .failures import InexactError, ShapeError
from .hooks import RULES
from .numbers import ZERO, Value, is_integer
from .scalars import Extension
from .scope import Scope
from .sets import elements, is_finite

STATEMENTS = COMPARISONS | {Op.AND, Op.OR, Op.NOT, Op.IMPLIES, Op.IFF, Op.MEMBER, Op.HAS, Op.FORALL}


def truth(statement: Term, scope: Scope) -> Truth:
    result = scope.value(statement)
    if type(result) is not Truth:
        raise ShapeError("a quantity stands where a statement should")
    return result


def decide(statement: Term, scope: Scope) -> bool:
    if (result := truth(statement, scope)) is Truth.CLOSE:
        raise InexactError("a condition is too close to call")
    return result is Truth.HOLDS


def _comparison(term: Term, scope: Scope) -> Truth:
    return compare(term.op, scope.value(term.args[0]), scope.value(term.args[1]))


def _implication(term: Term, scope: Scope) -> Truth:
    antecedent = truth(term.args[0], scope)
    return Truth.HOLDS if antecedent is Truth.FAILS else max(negation(antecedent), truth(term.args[1], scope))


def _is_whole(value: Value) -> Truth:
    if isinstance(value, Extension):
        return truth_of(value.is_whole())
    return Truth.CLOSE if type(value) is arb and value.contains_integer() else truth_of(is_integer(value))


def belongs(value: Value, within: Term, scope: Scope) -> Truth:
    if within == REALS:
        imaginary = (parts(entry)[1] for entry in matrices.entries(value) if type(entry) in (Complex, acb))
        return every(compare(Op.EQ, part, ZERO) for part in imaginary)
    if within.op is Op.WHOLE and not (is_integer(value) and within.data in scope.world.problem.summed_over):
        return Truth.HOLDS
    if within.op is Op.WITHOUT:
        return min(belongs(value, within.args[0], scope), compare(Op.NE, value, scope.value(within.args[1])))
    if within == INTEGERS:
        return every(map(_is_whole, matrices.entries(value)))
    if within.op not in (Op.RANGE, Op.INTERVAL):
        return some(compare(Op.EQ, value, element) for element in elements(within, scope))
    opening, closing = within.data or "[]"
    lower, upper = scope.values(within.args)
    return every(
        every(
            (
                _is_whole(entry) if within.op is Op.RANGE else Truth.HOLDS,
                compare(Op.GE if opening == "[" else Op.GT, entry, lower),
                compare(Op.LE if closing == "]" else Op.LT, entry, upper),
            )
        )
        for entry in matrices.entries(value)
    )


def _for_all(term: Term, scope: Scope) -> Truth:
    variable, statement, within = term.args
    if within.op is Op.NAMED_SET and within in (REALS, INTEGERS):
        raise UnsupportedError("a statement about all numbers")
    return every(truth(statement, scope.bind(variable.data, value)) for value in elements(within, scope))


def _meeting(term: Term, scope: Scope) -> list[Value]:
    variable, condition, within = term.args
    if within.op is not Op.RANGE or not is_finite(within):
        raise UnsupportedError("a set that is given by a condition")
    return matrices.Elements(
        value for value in elements(within, scope) if decide(condition, scope.bind(variable.data, value))
    )


RULES |= {
    Op.SUCH: _meeting,
    **dict.fromkeys(COMPARISONS, _comparison),
    Op.AND: lambda term, scope: every(truth(arg, scope) for arg in term.args),
    Op.OR: lambda term, scope: some(truth(arg, scope) for arg in term.args),
    Op.NOT: lambda term, scope: negation(truth(term.args[0], scope)),
    Op.IMPLIES: _implication,
    Op.IFF: lambda term, scope: Truth(truth(term.args[0], scope) * truth(term.args[1], scope)),
    Op.MEMBER: lambda term, scope: belongs(scope.value(term.args[0]), term.args[1], scope),
    Op.FORALL: _for_all,
}
