"""Edits that no list can foresee: a number, factor or term solved for from the residual."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import islice

from ..model.derivation import Edit
from ..terms.term import ONE, Op, Path, Term, node, number
from .sites import SOLVED_COST, size

_MOST_PLACES = 6
_LARGEST_TERM = 7
_LARGEST_FACTOR = 5
_IN_A_FACTOR = frozenset({Op.NUMBER, Op.SYMBOL, Op.MUL, Op.DIV, Op.POW, Op.CONSTANT, Op.CALL})
Simplify = Callable[[Term], Term | None]


def solved_edits(line: Term, target: Term, simplify: Simplify) -> Iterator[Edit]:
    """Edits that might make `line` equal `target`; each still has to be proved."""
    missing = simplify(target - line)
    if missing is None:
        return
    if not line.names and target.names:
        return  # whatever is added to a number is the other side
    parts = line.args if line.op is Op.ADD else (line,)
    # A term or factor that cancels part of the line would only copy the other side.
    cancels = not missing.names <= target.names or (not missing.names and not all(part.names for part in parts))
    ratios = (simplify(missing / part) for part in parts[:_MOST_PLACES] if part.names and part.names == missing.names)
    cancels = cancels or any(ratio is not None and not ratio.names for ratio in ratios)
    if size(missing) <= _LARGEST_TERM and not missing.ops & {Op.ADD, Op.APPLY} and not cancels:
        kind = "term" if missing.names else "offset"
        yield Edit((((), node(Op.ADD, *parts, missing)),), kind, SOLVED_COST + size(missing) // 2)
    for position, part in enumerate(parts[:_MOST_PLACES]):
        path: Path = (position,) if line.op is Op.ADD else ()
        factor = simplify((part + missing) / part) if part.names else None
        if factor is None or size(factor) > _LARGEST_FACTOR or _rational(factor) in (0, 1, -1):
            continue
        has_number = part.op is Op.MUL and part.args[0].op is Op.NUMBER
        if has_number and _rational(factor) is not None:
            continue  # that number is solved for below
        if factor.ops <= _IN_A_FACTOR and factor.names <= target.names - part.names:
            if part.op is Op.NEG:
                path, part = (*path, 0), part.args[0]
            scaled = node(Op.MUL, factor, *(part.args if part.op is Op.MUL else (part,)))
            yield Edit(((path, scaled),), "factor" if factor.names else "constant", SOLVED_COST + 1 + size(factor) // 2)
    yield from _lost_numbers(line, missing, simplify)
    numbers = ((path, term) for path, term in line.paths() if term.op is Op.NUMBER and _is_coefficient(line, path))
    # In a long sum, a term that the other side has too is not the wrong one.
    shared = set(parts).intersection(target.args) if len(parts) > _MOST_PLACES else set()
    unshared = (pair for pair in numbers if line.at(pair[0][:1]) not in shared)
    for path, term in islice(unshared, _MOST_PLACES):
        below = bool(path) and _in_denominator(line, path)
        value = _solved_number(line, path, term.data, below, missing, simplify)
        if value is not None and value > 0 and (value.denominator == 1 or not below):
            decimal = term.data.denominator > 1 and 10**6 % value.denominator == 0
            typed = number(value) if decimal or value.denominator == 1 else node(Op.DIV, *value.as_integer_ratio())
            yield Edit(((path, typed),), "number", 16 + 4 * (value.denominator > 1))


def _lost_numbers(line: Term, missing: Term, simplify: Simplify) -> Iterator[Edit]:
    """A term inside a bracket that lacks its whole number."""
    inner = ((path, term) for path, term in line.paths() if len(path) > 1 and line.at(path[:-1]).op is Op.ADD)
    terms = (((*path, 0), term.args[0]) if term.op is Op.NEG else (path, term) for path, term in inner)
    bare = (
        (path, factors)
        for path, term in terms
        if term.names and term.names <= missing.names and _is_coefficient(line, path)
        if (factors := term.args if term.op is Op.MUL else (term,))[0].op is not Op.NUMBER
    )
    for path, factors in islice(bare, _MOST_PLACES):
        counted = line.replaced(path, node(Op.MUL, ONE, *factors))
        value = _solved_number(counted, (*path, 0), Fraction(1), False, missing, simplify)
        if value is not None and value.denominator == 1 and value > 2:
            yield Edit(((path, node(Op.MUL, value, *factors)),), "constant", 17)


def _is_coefficient(line: Term, path: Path) -> bool:
    return all(
        line.at(path[:depth]).op in (Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.PAREN, Op.PART, Op.SUM)
        for depth in range(len(path))
    )


def _in_denominator(line: Term, path: Path) -> bool:
    return sum(line.at(path[:depth]).op is Op.DIV and path[depth] == 1 for depth in range(len(path))) % 2 == 1


def _solved_number(
    line: Term, path: Path, old: Fraction, below: bool, missing: Term, simplify: Simplify
) -> Fraction | None:
    """Take the line to be linear in the number, or in its reciprocal."""
    if old == 0:
        return None
    doubled = line.replaced(path, number(old / 2 if below else old * 2))
    ratio = _rational(simplify(missing / (doubled - line)))
    if ratio is None or ratio == -1:
        return None
    return old / (1 + ratio) if below else old * (1 + ratio)


def _rational(term: Term | None) -> Fraction | None:
    if term is None or term.op not in (Op.NUMBER, Op.NEG, Op.DIV):
        return None
    if term.op is Op.NUMBER:
        return Fraction(term.data)
    first, second = _rational(term.args[0]), _rational(term.args[1] if term.op is Op.DIV else ONE)
    if first is None or not second:
        return None
    return -first if term.op is Op.NEG else first / second
