"""The values of conjugates, of real and imaginary parts, and of basis states."""

from collections.abc import Callable

from ...refuter import symbols
from ...refuter.complexes import conjugate, parts
from ...refuter.failures import UndefinedError
from ...refuter.hooks import CALLS, Rule
from ...refuter.matrices import build, entrywise
from ...refuter.numbers import ONE, ZERO, Value
from ...refuter.ranges import Ranges, note_use
from ...refuter.scalars import integer
from ...refuter.scope import Scope
from ...terms.term import Op, Term


def _of_entries(function: Callable[[Value], Value]) -> Rule:
    return lambda term, scope: entrywise(function, *scope.quantities(term.args))


def _ket(term: Term, scope: Scope) -> Value:
    label, size = integer(scope.value(term.args[0]), "the label of a state"), symbols.size(term.args[1].args[0], scope)
    if not 0 <= label < size:
        raise UndefinedError("a state is outside its space")
    return build(size, 1, lambda row, _: ONE if row == label else ZERO)


@note_use.register
def _note_ket(ranges: Ranges, term: Term) -> None:
    if term.op is Op.CALL and term.data == "ket":
        label, [size] = term.args[0], term.args[1].args
        ranges.note_whole((label,))
        if label.op is Op.NUMBER:
            ranges.note_comparison(size, Op.GT, label)


CALLS |= {
    "conj": _of_entries(conjugate),
    "re": _of_entries(lambda value: parts(value)[0]),
    "im": _of_entries(lambda value: parts(value)[1]),
    "ket": _ket,
}
