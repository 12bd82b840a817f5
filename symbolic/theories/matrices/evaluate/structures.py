"""Matrices that have a property by construction, and the facts that ask for one."""

from fractions import Fraction
from functools import lru_cache
from itertools import product

from flint import fmpq, fmpq_mat

from ....refuter import matrices
from ....refuter.cells import ANY, POSITIVE, Cell, Sketch
from ....refuter.complexes import conjugate, from_parts, parts
from ....refuter.numbers import ONE, ZERO, Value
from ....refuter.ranges import Ranges, note_fact, note_use
from ....refuter.scalars import divide
from ....refuter.scope import Scope
from ....refuter.symbols import drawn_matrix
from ....terms.term import NAMED, SEMIDEFINITE, Op, Term, call, node, number

PROJECTION = "projection"
_HALF = number(Fraction(1, 2))
SYMMETRIC = frozenset({"symmetric", "positive-definite", "positive-semidefinite"})
_HERMITIAN = SYMMETRIC ^ {"symmetric", "hermitian"}
_OF_REALS = {"hermitian": "symmetric", "unitary": "orthogonal"}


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


def _complex_square(properties: set[str], size: int, sketch: Sketch) -> Value:
    """A real matrix with the properties, in a basis that is turned by a complex unitary matrix."""
    real = _square({_OF_REALS.get(name, name) for name in properties}, size, sketch)
    if real is None or properties & {"orthogonal", "symmetric"}:
        return None if real is None else matrices.Matrix(matrices.Shape(size, size), real.entries())
    slopes = [from_parts(ONE, sketch.draw(ANY)) for _ in range(size)]
    phases = matrices.build(size, size, lambda i, j: divide(slopes[i], conjugate(slopes[i])) if i == j else ZERO)
    factors = [phases, matrices.Matrix(matrices.Shape(size, size), real.entries())]
    turns_freely = "unitary" in properties and not properties & _HERMITIAN
    return matrices.multiply(factors if turns_freely else [*factors, matrices.entrywise(conjugate, phases)])


def _complex(cell: Cell, size: matrices.Shape, properties: set[str], scope: Scope) -> Value:
    world, (rows, columns) = scope.world, size
    is_hermitian = rows == columns and not properties.isdisjoint(_HERMITIAN)
    is_mirrored = is_hermitian or (rows == columns and "symmetric" in properties)

    def parts_at(i: int, j: int) -> list[Cell]:
        return [cell._replace(part=(*cell.part, part, rows, columns, i, j)) for part in ("re", "im")]

    if properties and parts_at(0, 0)[0] not in world.sketch.values:
        if (square := _complex_square(properties, max(size), world.sketch)) is not None:
            for i, j in product(range(rows), range(columns)):
                world.sketch.values.update(zip(parts_at(i, j), parts(matrices.rows_of(square)[i][j]), strict=True))
    rigid = not properties.isdisjoint(("orthogonal", "unitary", PROJECTION))

    def entry(i: int, j: int) -> Value:
        if is_mirrored and j < i:
            return conjugate(entry(j, i)) if is_hermitian else entry(j, i)
        free = not rigid and ("diagonal" not in properties or i == j)
        real, imaginary = parts_at(i, j)
        other = ZERO if is_hermitian and i == j else world.cell(imaginary, solvable=free)
        return from_parts(world.cell(real, solvable=free), other)

    return matrices.build(rows, columns, entry)


@lru_cache(1024)
def _entry_cells(cell: Cell, size: matrices.Shape, is_symmetric: bool) -> tuple[Cell, ...]:
    places = product(range(size.rows), range(size.columns))
    return tuple(cell._replace(part=(*cell.part, *size, *(sorted(at) if is_symmetric else at))) for at in places)


@drawn_matrix.register
def _drawn(cell: Cell, size: matrices.Shape, scope: Scope) -> Value:
    world, (rows, columns) = scope.world, size
    properties = {name for hints in world.problem.ranges.of(cell.name, cell.at) for name in hints.properties}
    if world.problem.context.symbol(cell.name).is_complex:
        return _complex(cell, size, properties, scope)
    properties = {_OF_REALS.get(name, name) for name in properties}

    cells = _entry_cells(cell, size, rows == columns and not properties.isdisjoint(SYMMETRIC))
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
        for name, mirror in zip(("symmetric", "hermitian"), _mirrors(left), strict=True):
            if right == mirror:
                _note_property(ranges, left, name)
        square = left.op is Op.POW and left.args[1] == number(2)
        factors = left.args[:1] * 2 if square else left.args if left.op is Op.MUL else ()
        if factors == (right, right):
            _note_property(ranges, right, PROJECTION)
        for first, second in (factors, factors[::-1]) if len(factors) == 2 else ():
            if first in _mirrors(second) and right.op is Op.IDENTITY:
                _note_property(ranges, second, ("orthogonal", "unitary")[_mirrors(second).index(first)])


def _mirrors(term: Term) -> tuple[Term, Term]:
    return node(Op.TRANSPOSE, term), node(Op.TRANSPOSE, call("conj", term))


@note_use.register
def _note_needs(ranges: Ranges, term: Term) -> None:
    for side in term.args if term.op in SEMIDEFINITE else ():
        _note_property(ranges, side, "hermitian")  # only such matrices are put in that order
    if term.op is Op.POW and ranges.has_matrix(term.args[0]) and _HALF in (term.args[1], *term.args[1].args):
        _note_property(ranges, term.args[0], "positive-definite")


def _note_property(ranges: Ranges, term: Term, name: str) -> None:
    if term.op in NAMED:
        if ranges.context.symbol(term.data).shape:
            ranges.about(term).properties.add(name)
        elif name == "positive-definite":
            ranges.about(term).bounds.append((Op.GT, number(0)))
    elif term.op in (Op.ADD, Op.NEG) and name in _HERMITIAN:
        for part in term.args:
            _note_property(ranges, part, "hermitian")
    elif term.op in (Op.POW, Op.DIV, Op.TRANSPOSE):
        _note_property(ranges, term.args[0], name)
    elif term.op is Op.MUL and sum(map(ranges.has_matrix, term.args)) == 1:
        for factor in term.args:
            _note_property(ranges, factor, name)
