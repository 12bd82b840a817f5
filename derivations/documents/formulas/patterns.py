"""The general term of a sum or product that is written with dots."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import product
from math import factorial
from typing import NamedTuple

from ....symbolic.terms.term import INFINITY, ONE, ZERO, Op, Path, Term, fresh_name, node, number, substitute, symbol

_MOST_PLACES, _LONGEST_START = 4, 5
_STEPS = (0, 1, -1, 2, -2)
_CONSTANT = ""

Line = dict[str, Fraction]
"""A linear form: the coefficient of each symbol, and of `_CONSTANT`."""


class Run(NamedTuple):
    count_before: int
    """How many of the terms before the dots belong to it."""
    variable: Term
    body: Term
    domain: Term


def finite_run(leading: list[Term], last: Term) -> Run | None:
    """The terms have no brackets."""
    return _ending_in(leading, last) or _in_steps(leading, last)


def endless_run(leading: list[Term]) -> Run | None:
    """Two terms show the pattern if an index runs through them. Otherwise it takes three."""
    variable = _variable(*leading)
    for count, body in _progressions(leading, variable):
        indexed = any(part.op is Op.INDEXED and variable.data in part.names for part in body.walk())
        if count == len(leading) and count >= 3 - indexed:
            return Run(count, variable, body, node(Op.RANGE, ZERO, INFINITY))
    return None


def _variable(*terms: Term) -> Term:
    return symbol(fresh_name("k", frozenset[str]().union(*(term.names for term in terms))))


def _in_steps(leading: list[Term], last: Term) -> Run | None:
    """Each integer of the terms before the dots moves in equal steps, until it is that of the last term."""
    variable, goal = _variable(last, *leading), _canonical(last)
    for count, body in _progressions(leading, variable):
        stray = count < len(leading) and leading[-count - 1].names <= leading[-count].names
        if count < min(2, len(leading)) or (stray and count < _LONGEST_START):
            break  # the 2 + 4 of 1 + 2 + 4 + … is no even number
        forms = [form for part in body.walk() if (form := _linear(part)) and form.get(variable.data)]
        ends = [form for part in (*goal.walk(), ONE, ZERO) if (form := _linear(part)) is not None]
        for form, end in product(forms, ends):
            steps = _combined((1, end), (-1, form), (form[variable.data], {variable.data: Fraction(1)}))
            steps = _combined((1 / form[variable.data], steps))
            symbolic = [value for name, value in steps.items() if name != _CONSTANT]
            ahead = max(symbolic) > 0 if symbolic else steps.get(_CONSTANT, 0) > count
            if ahead and all(value.denominator == 1 for value in steps.values()):
                if _canonical(substitute(body, {variable.data: _written(steps)})) == goal:
                    return Run(count, variable, body, node(Op.RANGE, ZERO, _written(steps)))
    return None


def _progressions(leading: list[Term], variable: Term) -> Iterator[tuple[int, Term]]:
    """General terms that give the last few of `leading` from 0 on; those that give the most come first."""
    model = _with_powers(leading[-1])
    places = list(_places(model))
    if len(places) > _MOST_PLACES:
        return
    choices = sorted(product(_STEPS, repeat=len(places)), key=lambda steps: sum(map(abs, steps)))[1:]

    def general(steps: tuple[int, ...], back: int) -> Term:
        term = model
        for (path, form), step in zip(places, steps, strict=True):
            shift = {variable.data: Fraction(step), _CONSTANT: Fraction(-step * back)}
            term = term.replaced(path, _written(_combined((1, form), (1, shift))))
        return term

    def reach(steps: tuple[int, ...]) -> int:
        count = 1
        while count < min(len(leading), _LONGEST_START):
            if _canonical(substitute(general(steps, count), {variable.data: ZERO})) != _canonical(leading[-count - 1]):
                break
            count += 1
        return count

    for count, steps in sorted(((reach(steps), steps) for steps in choices), key=lambda pair: -pair[0]):
        if count > 1 or max(map(abs, steps)) == 1:
            yield count, _folded(general(steps, count - 1))


def _with_powers(term: Term) -> Term:
    """The γ of γ r₂ is γ¹."""
    if term.op is Op.MUL and _linear(term) is None:
        return term.map(lambda factor: factor**ONE if factor.op is Op.SYMBOL else factor)
    return term


def _places(term: Term, here: Path = (), counts: bool = False) -> Iterator[tuple[Path, Line]]:
    """The linear forms that may run: indices, exponents, and whatever else has a whole constant term."""
    form = _linear(term)
    if form is None:
        for position, arg in enumerate(term.args):
            yield from _places(arg, (*here, position), term.op is Op.INDEXED or (term.op is Op.POW and position == 1))
    elif (counts or _CONSTANT in form) and all(value.denominator == 1 for value in form.values()):
        yield here, form


def _combined(*parts: tuple[Fraction | int, Line]) -> Line:
    names = dict.fromkeys(name for _, form in parts for name in form)
    totals = {name: sum((scale * form.get(name, 0) for scale, form in parts), Fraction(0)) for name in names}
    return {name: Fraction(value) for name, value in totals.items() if value}


def _linear(term: Term) -> Line | None:
    if term.op in (Op.NUMBER, Op.SYMBOL):
        return {term.data: Fraction(1)} if term.op is Op.SYMBOL else _combined((term.data, {_CONSTANT: Fraction(1)}))
    if term.op not in (Op.ADD, Op.NEG, Op.MUL):
        return None
    forms = [form for arg in term.args if (form := _linear(arg)) is not None]
    if len(forms) < len(term.args):
        return None
    if term.op is not Op.MUL:
        return _combined(*((-1 if term.op is Op.NEG else 1, form) for form in forms))
    return _combined((term.args[0].data, forms[1])) if len(forms) == 2 and term.args[0].op is Op.NUMBER else None


def _written(form: Line) -> Term:
    parts = []
    for name, value in sorted(form.items(), key=lambda item: (item[1] < 0, item[0] == _CONSTANT, item[0])):
        size = number(abs(value))
        part = size if name == _CONSTANT else symbol(name) if size == ONE else size * symbol(name)
        parts.append(-part if value < 0 else part)
    return node(Op.ADD, *parts) if len(parts) > 1 else parts[0] if parts else ZERO


def _canonical(term: Term) -> Term:
    term = _folded(term.map(_canonical))
    return term if (form := _linear(term)) is None else _written(form)


def _ending_in(leading: list[Term], last: Term) -> Run | None:
    """The last term is the general one, at the end of a range that starts at a small number."""
    variable = _variable(last, *leading)
    for end in dict.fromkeys(term for term in last.walk() if term.op in (Op.SYMBOL, Op.ADD, Op.NUMBER)):
        for body in _generalisations(last, end, variable):
            for first in (1, 0, 2, 3, 4):
                count = _matched(leading, body, variable, first)
                if count and (count > 1 or (end.op is not Op.NUMBER or end.data > first)):
                    return Run(count, variable, body, node(Op.RANGE, number(first), end))
    return None


def _generalisations(last: Term, end: Term, variable: Term) -> list[Term]:
    places = [path for path, term in last.paths() if term == end]
    everywhere = last
    for path in places:
        everywhere = everywhere.replaced(path, variable)
    return [everywhere, *(last.replaced(path, variable) for path in places[:4] if len(places) > 1)]


def _matched(leading: list[Term], body: Term, variable: Term, first: int) -> int:
    """The longest tail of `leading` that the pattern gives from `first` on, if no odd number precedes it."""
    for count in range(min(len(leading), 6), 0, -1):
        expected = [_folded(substitute(body, {variable.data: number(first + n)})) for n in range(count)]
        if expected == [_folded(part) for part in leading[-count:]]:
            stray = count < len(leading) and leading[-count - 1].names <= expected[0].names
            return 0 if stray and (count == 1 or not expected[0].names) else count
    return 0


def _folded(term: Term) -> Term:
    """Do the arithmetic that an author does when writing out a first term: x¹, 1·x, 2·1 − 1."""
    term = term.map(_folded)
    values = [arg.data for arg in term.args if arg.op is Op.NUMBER]
    if len(values) == len(term.args) > 0:
        if term.op is Op.ADD:
            return number(sum(values))
        if term.op is Op.NEG:
            return number(-values[0])
        if term.op is Op.DIV and values[1]:
            return number(Fraction(values[0], values[1]))
        if term.data == "factorial" and values[0] in range(13):
            return number(factorial(int(values[0])))
        if term.op is Op.POW and values[1] in range(9) and abs(values[0]) < 100:
            return number(values[0] ** int(values[1]))
    if term.op is Op.POW and term.args[1] in (ZERO, ONE):
        return ONE if term.args[1] == ZERO else term.args[0]
    if term.op is Op.MUL:
        coefficient = Fraction(1)
        for value in values:
            coefficient *= value
        factors = [number(coefficient)] * (coefficient != 1) + [arg for arg in term.args if arg.op is not Op.NUMBER]
        return node(Op.MUL, *factors) if len(factors) > 1 else factors[0] if factors else ONE
    return term.args[0] if term.op is Op.DIV and term.args[1] == ONE else term
