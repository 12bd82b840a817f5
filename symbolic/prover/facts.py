"""The premises, sorted by what they can be used for, and instances of the general ones."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice, product
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from ..terms.context import Context
from ..terms.sorts import shape_of
from ..terms.term import COMPARISONS, INTEGERS, ONE, REALS, Op, Term, node, number, substitute, symbol
from .hooks import Hook
from .polynomial import Atom, Poly
from .sets import contains, is_infinite, membership
from .workspace import Premise
from .writing import write

if TYPE_CHECKING:
    from .session import Session

CONSEQUENCES: Hook[[Term, Context], Iterable[Term]] = Hook()
"""What else a premise says."""
OPPOSITE = {Op.EQ: Op.NE, Op.NE: Op.EQ, Op.LT: Op.GE, Op.GE: Op.LT, Op.GT: Op.LE, Op.LE: Op.GT}
STATEMENTS = COMPARISONS | {Op.AND, Op.OR, Op.NOT, Op.MEMBER}
_CELLS = (Op.INDEXED, Op.APPLY, Op.SLOT, Op.ENTRY)
_NEVER_EMPTY = (INTEGERS, REALS)
_MAX_INSTANCES = 12


Places: TypeAlias = tuple[tuple[object, int, str, Term | None], ...]
"""Where variables stand as an index or argument: of what, at which position, which one, and shifted by what."""


class General(NamedTuple):
    """A premise for all values of some variables, the outermost first."""

    variables: tuple[tuple[str, Term], ...]
    premise: Premise
    places: Places


def _head(cell: Term) -> object:
    return (cell.op, cell.args[0]) if cell.op is Op.ENTRY else (cell.op, cell.data)


def cells(term: Term) -> Iterator[tuple[object, int, Term]]:
    """Every index and argument of a table, function, density or vector."""
    for cell in term.walk():
        if cell.op in _CELLS:
            for position, arg in enumerate(cell.args):
                yield _head(cell), position, arg
        elif cell.op is Op.DERIVATIVE and cell.args[1].op in (Op.APPLY, Op.DERIVATIVE) and cell.args[0] != cell.args[2]:
            yield from cells(substitute(cell.args[1], {cell.args[0].data: cell.args[2]}))


def _shift(index: Term, name: str) -> Term | None:
    others = tuple(arg for arg in index.args if arg != symbol(name))
    shift = Term(Op.ADD, others)
    return shift if index.op is Op.ADD and name not in shift.names else None


def negation(statement: Term) -> Term:
    if statement.op in OPPOSITE:
        return Term(OPPOSITE[statement.op], statement.args)
    if statement.op in (Op.AND, Op.OR):
        return Term(Op.OR if statement.op is Op.AND else Op.AND, tuple(map(negation, statement.args)))
    return statement.args[0] if statement.op is Op.NOT else node(Op.NOT, statement)


@lru_cache(maxsize=1024)
def _weight(statement: Term) -> int:
    costly = sum(part.op in (Op.CALL, Op.POW, Op.SUM, Op.DIV) for part in islice(statement.walk(), 200))
    return 2 * costly + (statement.op is Op.NE)


class Facts:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.space = session.space
        self.plain: dict[Op, list[Premise]] = {}
        self.general: dict[Op, list[General]] = {}
        self.comparisons: list[Premise] = []
        """The inequalities, the simplest first, as these help to normalise the others."""
        self._instantiated: set[Term] = set()
        self._brought_in: set[int] = set()
        """The atoms that first arose in an instance."""
        for premise in session.premises:
            self.add(premise)
        self.comparisons.sort(key=lambda premise: _weight(premise.statement))

    def add(self, premise: Premise) -> None:
        key = ("parts", premise.statement)
        if key not in self.space.cache:
            self.space.cache[key] = [
                (variables, part, self._places(variables, part)) for variables, part in self._parts(premise.statement)
            ]
        for variables, statement, places in self.space.cache[key]:
            part = Premise(statement, premise.trail, premise.scope)
            op = Op.GE if statement.op in COMPARISONS and statement.op is not Op.EQ else statement.op
            if variables:
                self.general.setdefault(op, []).append(General(variables, part, places))
            else:
                (self.comparisons if op is Op.GE else self.plain.setdefault(op, [])).append(part)

    def _places(self, variables: tuple[tuple[str, Term], ...], part: Term) -> Places:
        names = [name for name, _ in variables]
        found = cells(part) if names else ()
        places = ((head, at, name, _shift(arg, name)) for head, at, arg in found for name in names if name in arg.names)
        return tuple(dict.fromkeys(places))

    def _parts(self, statement: Term) -> Iterator[tuple[tuple[tuple[str, Term], ...], Term]]:
        if statement.op is Op.FORALL:
            variable, body, where = statement.args
            for inner, part in self._parts(body):
                is_inhabited = body.op is Op.DISTRIBUTED or where in _NEVER_EMPTY
                if variable.data not in part.names and not inner and is_inhabited:
                    yield inner, part
                elif variable.data not in dict(inner):
                    yield ((variable.data, where), *inner), part
                    if part.op is Op.EQ and not inner and self._may_differentiate(variable, where):
                        for _ in range(2):
                            part = part.map(lambda side: node(Op.DERIVATIVE, variable, side, variable))
                            yield ((variable.data, where),), part
            return
        if statement.op is not Op.AND:
            yield (), statement
        for consequence in self._consequences(statement):
            yield from self._parts(consequence)

    def _may_differentiate(self, variable: Term, where: Term) -> bool:
        is_open = where == REALS or (where.op is Op.INTERVAL and where.data == "()")
        wanted = any(binder.op is Op.DERIVATIVE for binder in self.space.written)
        return is_open and wanted and not self.space.declared(variable.data).shape

    def _consequences(self, statement: Term) -> Iterable[Term]:
        op, args, context = statement.op, statement.args, self.space.context
        if op is Op.AND:
            return args
        if op is Op.NOT and (opposite := negation(args[0])).op is not Op.NOT:
            return [opposite]
        if op is Op.MEMBER and not shape_of(args[0], context):
            return [*(membership(*args) or ()), *_extent(*args)]
        if op is Op.EQ and args[0].op is args[1].op is Op.TUPLE and len(args[0].args) == len(args[1].args):
            return [node(Op.EQ, *pair) for pair in zip(args[0].args, args[1].args, strict=True)]
        return CONSEQUENCES.all(statement, context)

    def has(self, *ops: Op) -> bool:
        return any(op in self.plain or op in self.general for op in ops)

    def about(self, op: Op, term: Term) -> Iterator[Premise]:
        """The premises of one form, with the instances of general ones at the cells in a term."""
        scope = self.space.scope(term.names)
        yield from (premise for premise in self.plain.get(op, ()) if premise.scope <= scope)
        for general in self.general.get(op, ()):
            yield from self.instances(general, term)

    def comparisons_about(self, atom: Atom) -> Iterator[Premise]:
        variable = self.space.variables.get(atom.data) if isinstance(atom.data, str) else None
        found = []
        if variable and not atom.shape and variable.domain.op is not Op.FINITE:
            inside = membership(variable.term, variable.domain.term) or ()
            found += [Premise(part, 0, self.space.scope([variable.name])) for part in inside if part.op in COMPARISONS]
        for general in self.general.get(Op.GE, ()) if atom.free else ():
            if len(general.places) > 1 and atom in self._brought_in:
                continue  # a relation between cells would be unrolled without end
            if variable or not general.premise.statement.names.isdisjoint(atom.free) or general.places:
                found += self.instances(general, atom.term)
        for premise in found:
            if premise.statement not in self._instantiated:
                self._instantiated.add(premise.statement)
                count = self.space.count
                try:
                    yield premise
                    self._brought_in.update(range(count + 1, self.space.count + 1))
                except GeneratorExit:
                    self._instantiated.discard(premise.statement)
                    raise

    def instances(self, general: General, term: Term) -> Iterator[Premise]:
        """Instances at the indices and arguments in a term, or else at the bound variables in it."""
        found: dict[str, list[Term]] = {name: [] for name, _ in general.variables}
        for head, position, arg in cells(term) if general.places else ():
            for place in general.places:
                if place[:2] == (head, position):
                    found[place[2]].append(arg if place[3] is None else arg - place[3])
        candidates = {name: self._likeliest_first(values) for name, values in found.items()}
        if general.places and not any(candidates.values()):
            return
        for name, values in candidates.items():
            if not values:
                values.update(dict.fromkeys(map(symbol, sorted(self.space.scope(term.names)))))
                if name in term.names:
                    values[symbol(name)] = None
        for chosen in islice(product(*candidates.values()), _MAX_INSTANCES):
            if premise := self.instance(general, chosen):
                yield premise

    def _likeliest_first(self, values: list[Term]) -> dict[Term, None]:
        """A value that several cells ask for, as both of x_{t+1} - x_t do for a recurrence at t."""
        groups: dict[object, dict[Term, None]] = {}
        for value in dict.fromkeys(values):
            normal = self.space.traced(self.session.attempt, self.session.normal, value)[0] if value.args else None
            key = value if normal is None else write(normal)
            groups.setdefault(key, {})[value] = None
        ranked = sorted(groups.values(), key=len, reverse=True)
        return dict.fromkeys(min(group, key=lambda value: len(value.args)) for group in ranked)

    def instance(self, general: General, values: tuple[Term, ...]) -> Premise | None:
        admitted, trail = self.space.traced(self.session.attempt, self._admits, general, values)
        if not admitted:
            return None
        chosen = {name: value for (name, _), value in zip(general.variables, values, strict=True)}
        scope = general.premise.scope.union(*(self.space.scope(value.names) for value in values))
        return Premise(substitute(general.premise.statement, chosen), general.premise.trail | trail, scope)

    def _admits(self, general: General, values: tuple[Term, ...]) -> bool:
        session, chosen = self.session, dict[str, Term]()
        for (name, where), value in zip(general.variables, values, strict=True):
            poly, shape = session.normal(value), self.space.declared(name).shape
            if bool(poly.shape) != bool(shape) or (poly.random and self._is_averaged(general)):
                return False
            # A fact about every cell of a table holds at whatever indexes it.
            every_cell = where == INTEGERS and self._is_index(general, name)
            if not every_cell and not contains(session, substitute(where, chosen), poly):
                return False
            chosen[name] = value
        return True

    def _is_averaged(self, general: General) -> bool:
        averages = (Op.EXPECT, Op.PROBABILITY, Op.COVARIANCE, Op.DISTRIBUTED, Op.INDEPENDENT)
        return any(part.op in averages for part in general.premise.statement.walk())

    def _is_index(self, general: General, name: str) -> bool:
        variable = symbol(name)
        return any(
            part.op in (Op.INDEXED, Op.ENTRY) and variable in part.args for part in general.premise.statement.walk()
        )

    def states(self, statement: Term) -> bool:
        for premise in self.about(statement.op, statement):
            if premise.statement == statement:
                self.space.used |= premise.trail
                return True
        return False

    def is_stated_nonzero(self, matrix: Term) -> bool:
        stated = [premise.trail for premise in self.comparisons if premise.statement == node(Op.NE, matrix, 0)]
        self.space.used |= stated[0] if stated else 0
        return bool(stated)

    def is_integer(self, poly: Poly) -> bool:
        if self._stated_integer(poly - int(poly.offset.floor())):
            return True
        return all(
            coefficient.q == 1 and all(isinstance(e, int) and e > 0 and self._integer_atom(a) for a, e in monomial)
            for monomial, coefficient in poly
        )

    def _integer_atom(self, atom: Atom) -> bool:
        return atom.kind.is_integer(self.session, atom) or self._stated_integer(atom.poly)

    def _stated_integer(self, poly: Poly) -> bool:
        if not poly.free or not self.has(Op.MEMBER):
            return False
        return self.session.decide(("integer", poly), self._find_integer, poly)

    def _find_integer(self, poly: Poly) -> bool:
        for statement, trail, _ in self.about(Op.MEMBER, write(poly)):
            element, where = statement.args
            if where == INTEGERS and (self.session.solved or not element.names.isdisjoint(poly.free)):
                known, reasons = self.space.traced(self.session.attempt, self.session.scalar, element)
                if known is not None and any(rest.integer is not None for rest in (known - poly, known + poly)):
                    self.space.used |= trail | reasons
                    return True
        return False


def _extent(element: Term, where: Term) -> Iterator[Term]:
    """What being in a finite set of numbers, or in a range of two, says besides."""
    if where.op is Op.FINITE and where.args and all(value.op is Op.NUMBER for value in where.args):
        values = [value.data for value in where.args]
        yield node(Op.GE, element, number(min(values)))
        yield node(Op.LE, element, number(max(values)))
        if all(value.denominator == 1 for value in values):
            yield node(Op.MEMBER, element, INTEGERS)
    elif where.op is Op.RANGE and where.args == (number(0), ONE):
        yield node(Op.OR, *(node(Op.EQ, element, value) for value in where.args))
    if where.op is Op.RANGE:
        yield from (node(Op.MEMBER, end, INTEGERS) for end in where.args if end.names and not is_infinite(end))
