"""Matrices that have a property by construction, and the facts that ask for one."""

from fractions import Fraction

from flint import fmpq, fmpq_mat

from ....refuter import matrices
from ....refuter.cells import ANY, POSITIVE, Cell, Sketch
from ....refuter.numbers import ONE, ZERO, Value
from ....refuter.ranges import Ranges, note_fact, note_use
from ....refuter.scope import Scope
from ....refuter.symbols import drawn_matrix
from ....terms.term import NAMED, Op, Term, node, number

PROJECTION = "projection"
_HALF = number(Fraction(1, 2))
SYMMETRIC = frozenset({"symmetric", "positive-definite", "positive-semidefinite"})


def _diagonal(entries: list[fmpq]) -> fmpq_mat:
    return fmpq_mat([[entry if i == j else ZERO for j in range(len(entries))] for i, entry in enumerate(entries)])


def _triangular(size: int, sketch: Sketch) -> fmpq_mat:
    """Lower triangular with ones on the diagonal, and so invertible."""
    return fmpq_mat([[sketch.draw(ANY) if j < i else fmpq(i == j) for j in range(size)] for i in range(size)])


def _rotation(size: int, sketch: Sketch) -> fmpq_mat:
    """The Cayley transform of a skew matrix: orthogonal, with rational entries."""
    lower, unit = _triangular(size, sketch), _diagonal([ONE] * size)
    skew = lower - lower.transpose()
    return (unit - skew) * (unit + skew).inv()


def _square(properties: set[str], size: int, sketch: Sketch) -> fmpq_mat | None:
    if PROJECTION in properties:
        basis = _rotation(size, sketch) if properties & SYMMETRIC else _triangular(size, sketch)
        return basis * _diagonal([ONE] * (size - 1) + [ZERO]) * basis.inv()
    if "orthogonal" in properties:
        mirror = _diagonal([ONE] * (size - 1) + [sketch.random.choice((ONE, -ONE))])
        return mirror if properties & {"diagonal", *SYMMETRIC} else _rotation(size, sketch) * mirror
    definite = bool(properties & {"positive-definite", "positive-semidefinite"})
    pivots = [sketch.draw(POSITIVE if definite else ANY) for _ in range(size)]
    if properties == {"positive-semidefinite"} and sketch.style.edges:
        pivots[-1] = ZERO
    if "diagonal" in properties:
        return _diagonal(pivots)
    if definite:
        lower = _triangular(size, sketch)
        return lower * _diagonal(pivots) * lower.transpose()
    return None


@drawn_matrix.register
def _drawn(cell: Cell, size: matrices.Shape, scope: Scope) -> Value:
    world, (rows, columns) = scope.world, size
    properties = {name for hints in world.problem.ranges.of(cell.name, cell.at) for name in hints.properties}

    def entry(i: int, j: int) -> Cell:
        mirrored = rows == columns and j < i and not properties.isdisjoint(SYMMETRIC)
        return cell._replace(part=(*cell.part, rows, columns, *((j, i) if mirrored else (i, j))))

    cells = [entry(i, j) for i in range(rows) for j in range(columns)]
    if properties and any(cell not in world.sketch.values for cell in cells):
        if (square := _square(properties, max(size), world.sketch)) is not None:
            world.sketch.values.update((cell, square[divmod(place, columns)]) for place, cell in enumerate(cells))
    rigid = "orthogonal" in properties or PROJECTION in properties
    free = [not rigid and ("diagonal" not in properties or cell.part[-1] == cell.part[-2]) for cell in cells]
    values = [world.cell(cell, solvable=solvable) for cell, solvable in zip(cells, free, strict=True)]
    return matrices.Matrix(size, values)


@note_fact.register
def _note_structure(ranges: Ranges, fact: Term) -> None:
    if fact.op is Op.HAS:
        _note_property(ranges, fact.args[0], fact.data)
    for left, right in (fact.args, fact.args[::-1]) if fact.op is Op.EQ else ():
        if right == node(Op.TRANSPOSE, left):
            _note_property(ranges, left, "symmetric")
        square = left.op is Op.POW and left.args[1] == number(2)
        factors = left.args[:1] * 2 if square else left.args if left.op is Op.MUL else ()
        if factors == (right, right):
            _note_property(ranges, right, PROJECTION)
        for first, second in (factors, factors[::-1]) if len(factors) == 2 else ():
            if first == node(Op.TRANSPOSE, second) and right.op is Op.IDENTITY:
                _note_property(ranges, second, "orthogonal")


@note_use.register
def _note_root(ranges: Ranges, term: Term) -> None:
    if term.op is Op.POW and ranges.has_matrix(term.args[0]) and _HALF in (term.args[1], *term.args[1].args):
        _note_property(ranges, term.args[0], "positive-definite")


def _note_property(ranges: Ranges, term: Term, name: str) -> None:
    if term.op in NAMED:
        if ranges.context.symbol(term.data).shape:
            ranges.about(term).properties.add(name)
        elif name == "positive-definite":
            ranges.about(term).bounds.append((Op.GT, number(0)))
    elif term.op in (Op.POW, Op.DIV, Op.TRANSPOSE):
        _note_property(ranges, term.args[0], name)
    elif term.op is Op.MUL and sum(map(ranges.has_matrix, term.args)) == 1:
        for factor in term.args:
            _note_property(ranges, factor, name)
