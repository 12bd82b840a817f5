"""The expression tree that every other part reads. Building a term never simplifies it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from enum import StrEnum, auto
from fractions import Fraction
from functools import lru_cache
from operator import is_
from typing import Any, TypeAlias

Span: TypeAlias = tuple[int, int]
Path: TypeAlias = tuple[int, ...]
Operand: TypeAlias = "Term | int | Fraction"


class Op(StrEnum):
    """Each comment gives `data; args`. Names are TeX, with `#` where an index goes."""

    NUMBER = auto()  # Fraction;
    CONSTANT = auto()  # "pi" | "e" | "i" | "inf";
    UNIT = auto()  # its symbol, such as "kW";
    SYMBOL = auto()  # name;
    INDEXED = auto()  # name such as "x_{#}"; indices. A table with an arbitrary value in each cell
    APPLY = auto()  # name; arguments. An arbitrary function, smooth where it is differentiated
    CALL = auto()  # a key of operators.FUNCTIONS; arguments
    ADD = auto()  # ; terms
    NEG = auto()  # ; term
    MUL = auto()  # ; factors, in order
    DIV = auto()  # ; numerator, scalar denominator
    POW = auto()  # ; base, exponent. A matrix to the power -1 is its inverse
    CASES = auto()  # ; value, condition, value, condition, ... The first that holds counts

    # Binders: args[0] is the bound SYMBOL, and args[1] is its whole scope.
    SUM = auto()  # ; variable, body, set
    PRODUCT = auto()  # ; variable, body, set
    INTEGRAL = auto()  # ; variable, body, set. Over an INTERVAL it is oriented
    ANTIDERIVATIVE = auto()  # ; variable, body, point. Fixed only up to a constant
    DERIVATIVE = auto()  # ; variable, body, point. A gradient has the shape of its variable
    LIMIT = auto()  # "" | "+" | "-"; variable, body, point
    EXTREMUM = auto()  # "max" | "min" | "sup" | "inf" | "argmax" | "argmin"; variable, body, set
    FORALL = auto()  # ; variable, statement, set

    PARTIAL = auto()  # ; body, target. The engines see only an INDEXED or ENTRY target

    RANGE = auto()  # ; first, last. The integers between them; empty if last < first
    INTERVAL = auto()  # "[]" | "()" | "[)" | "(]"; lower, upper
    FINITE = auto()  # ; distinct elements
    NAMED_SET = auto()  # "R" | "Z", or the name of an arbitrary set;
    WHOLE = auto()  # label; every value of the variable with that SLOT label or random SYMBOL name
    WITHOUT = auto()  # ; set, element
    SUCH = auto()  # ; variable, condition, set. A binder: the elements that meet the condition

    TRANSPOSE = auto()  # ; matrix
    IDENTITY = auto()  # ; size
    MATRIX = auto()  # number of columns; entries or blocks, row by row
    ENTRY = auto()  # ; vector, index  or  matrix, row, column. Indices count from 1

    # A condition is a statement (an event) or a random term (condition on its value).
    EXPECT = auto()  # ; body, conditions...
    PROBABILITY = auto()  # ; event, conditions...
    COVARIANCE = auto()  # ; first, second, conditions... For columns, E[(u - Eu)(v - Ev)ᵀ]
    VARIANCE = auto()  # ; body, conditions... Lowered to COVARIANCE
    LAW = auto()  # ; random SYMBOL X, value, event, conditions... Density of (X = value and event)
    DENSITY = auto()  # name; TUPLE of SLOTs, TUPLE of SLOTs given. One joint law for each name
    SLOT = auto()  # label; value, indices of the label...
    ENTROPY = auto()  # None | "differential"; TUPLE of random terms, TUPLE of conditions. It is not random
    INFORMATION = auto()  # the same, with two TUPLEs of random terms
    DISTRIBUTION = auto()  # a key of distributions.FAMILIES; parameters
    PDF = auto()  # ; value, DISTRIBUTION
    TUPLE = auto()  # ; items

    EQ = auto()  # ; left, right. The number 0 equals a zero matrix of any shape
    NE = auto()
    LT = auto()
    LE = auto()
    GT = auto()
    GE = auto()
    PRECEQ = auto()  # ; left, right. In the semidefinite order
    SUCCEQ = auto()
    PROPORTIONAL = auto()  # ; left, right, variables... The ratio is nonzero and free of them
    OFFSET = auto()  # ; left, right, variables... The difference is free of them
    # ; left, right, radius, slack, TUPLEs of a rounded number with its radius and slack. See theories/numbers
    ROUNDED = auto()
    ASYMPTOTIC = auto()  # ; left, right, then variable and point if the limit is known. The sides have remainders
    AND = auto()  # ; statements. With none, true
    OR = auto()  # ; statements. With none, false
    NOT = auto()
    IMPLIES = auto()
    IFF = auto()
    MEMBER = auto()  # ; element, set
    HAS = auto()  # a property such as "symmetric", "unitary" or "positive-semidefinite"; matrix
    # Or a key of properties.laws.LAWS; the function's name as a SYMBOL or INDEXED, and any constant
    DISTRIBUTED = auto()  # ; random term, DISTRIBUTION
    INDEPENDENT = auto()  # ; TUPLE given, groups... Mutually; a group is a TUPLE of random terms
    INDEPENDENT_FAMILY = auto()  # name; the cells of a random table, mutually. Perhaps one whose law all have
    DEFINE = auto()  # ; SYMBOL, or APPLY or INDEXED of distinct SYMBOLs; body. Unfolded by lowering

    # Presentation, removed by lowering.
    PAREN = auto()  # ; content
    PART = auto()  # name; content
    MARK = auto()  # ; content to highlight


BINDERS: set[Op] = set()  # filled by `operators.declare`
NAMED = frozenset({Op.SYMBOL, Op.INDEXED, Op.APPLY})
ORDERINGS = frozenset({Op.LT, Op.LE, Op.GT, Op.GE})
OPPOSITE_ORDERING = {Op.LT: Op.GE, Op.LE: Op.GT, Op.GT: Op.LE, Op.GE: Op.LT}
COMPARISONS = ORDERINGS | {Op.EQ, Op.NE}
SEMIDEFINITE = frozenset({Op.PRECEQ, Op.SUCCEQ})
WRAPPERS = frozenset({Op.PAREN, Op.PART, Op.MARK})


class UnsupportedError(Exception):
    """The term has a meaning, but this part of the checker has no rule for it."""


@lru_cache(4096)
def _shared(items: frozenset[Any]) -> frozenset[Any]:
    """One copy of each common set, since every node keeps two."""
    return items


@lru_cache(4096, typed=True)
def _only(item: str) -> frozenset[Any]:
    return frozenset((item,))


_NO_NAMES = frozenset[str]()


class Term:
    """An immutable node. `span` locates it in its source and takes no part in equality."""

    __slots__ = ("_hash", "_names", "_ops", "_plain", "args", "data", "op", "span")

    def __init__(self, op: Op, args: tuple[Term, ...] = (), data: Any = None, span: Span | None = None) -> None:
        self.op = op
        self.args = args
        self.data = data
        self.span = span
        self._hash = hash((op, args, data))
        self._names: frozenset[str] | None = None
        self._ops: frozenset[Op] | None = None
        self._plain: Term | None = None

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return self is other or (
            isinstance(other, Term)
            and self._hash == other._hash
            and self.op is other.op
            and (self.data is other.data or self.data == other.data)
            and self.args == other.args
        )

    def __reduce__(self) -> tuple[type[Term], tuple[Any, ...]]:
        # String hashes differ between processes, so the cached one must not travel.
        return Term, (self.op, self.args, self.data, self.span)

    def __repr__(self) -> str:
        if self.op in (Op.NUMBER, Op.SYMBOL):
            return str(self.data)
        head = self.op.value if self.data is None else f"{self.op.value}:{self.data}"
        return f"{head}({', '.join(map(repr, self.args))})"

    def __add__(self, other: Operand) -> Term:
        return node(Op.ADD, self, other)

    def __radd__(self, other: Operand) -> Term:
        return node(Op.ADD, other, self)

    def __sub__(self, other: Operand) -> Term:
        return self + node(Op.NEG, other)

    def __rsub__(self, other: Operand) -> Term:
        return node(Op.ADD, other, -self)

    def __neg__(self) -> Term:
        return node(Op.NEG, self)

    def __mul__(self, other: Operand) -> Term:
        return node(Op.MUL, self, other)

    def __rmul__(self, other: Operand) -> Term:
        return node(Op.MUL, other, self)

    def __truediv__(self, other: Operand) -> Term:
        return node(Op.DIV, self, other)

    def __rtruediv__(self, other: Operand) -> Term:
        return node(Op.DIV, other, self)

    def __pow__(self, other: Operand) -> Term:
        return node(Op.POW, self, other)

    def __rpow__(self, other: Operand) -> Term:
        return node(Op.POW, other, self)

    @property
    def names(self) -> frozenset[str]:
        """The free symbols, tables and unknown functions."""
        if self._names is None:
            if not self.args and self.op is not Op.INDEPENDENT_FAMILY:
                self._names = _only(self.data) if self.op in NAMED else _NO_NAMES
                return self._names
            inner = [arg.names for arg in self.args]
            if self.op in BINDERS:
                inner[:2] = [inner[1] - inner[0]]
            own = (self.data,) if self.op in NAMED or self.op is Op.INDEPENDENT_FAMILY else ()
            self._names = _shared(frozenset(own).union(*inner))
        return self._names

    @property
    def ops(self) -> frozenset[Op]:
        """The kinds of node in the term."""
        if self._ops is None:
            own = _only(self.op)
            self._ops = _shared(own.union(*[arg.ops for arg in self.args])) if self.args else own
        return self._ops

    def with_args(self, args: tuple[Term, ...]) -> Term:
        same = len(args) == len(self.args) and all(map(is_, args, self.args))
        return self if same else Term(self.op, args, self.data, self.span)

    def map(self, change: Callable[[Term], Term]) -> Term:
        if not (args := self.args):
            return self
        changed = [change(arg) for arg in args]
        return self if all(map(is_, changed, args)) else Term(self.op, tuple(changed), self.data, self.span)

    def walk(self) -> Iterator[Term]:
        """Every node, parents first."""
        stack = [self]
        while stack:
            term = stack.pop()
            yield term
            if term.args:
                stack += term.args[::-1]

    def paths(self, here: Path = ()) -> Iterator[tuple[Path, Term]]:
        yield here, self
        for position, arg in enumerate(self.args):
            yield from arg.paths((*here, position))

    def at(self, path: Path) -> Term:
        return self.args[path[0]].at(path[1:]) if path else self

    def replaced(self, path: Path, new: Term) -> Term:
        if not path:
            return new
        args, first = self.args, path[0]
        if (inner := args[first].replaced(path[1:], new)) is args[first]:
            return self
        return Term(self.op, (*args[:first], inner, *args[first + 1 :]), self.data, self.span)


@lru_cache(256)
def number(value: int | Fraction) -> Term:
    return Term(Op.NUMBER, data=Fraction(value))


def symbol(name: str) -> Term:
    return Term(Op.SYMBOL, data=name)


def node(op: Op, *args: Operand, data: Any = None) -> Term:
    return Term(op, tuple([arg if isinstance(arg, Term) else number(arg) for arg in args]), data)


def call(name: str, *args: Operand) -> Term:
    return node(Op.CALL, *args, data=name)


ZERO, ONE = number(0), number(1)
PI, E, INFINITY = (Term(Op.CONSTANT, data=name) for name in ("pi", "e", "inf"))
REALS, INTEGERS = (Term(Op.NAMED_SET, data=name) for name in "RZ")
TRUE, FALSE = Term(Op.AND), Term(Op.OR)


def fresh_name(name: str, taken: frozenset[str] | set[str]) -> str:
    """A primed copy of `name`; it shares the declaration of `name` (see `Context.symbol`)."""
    while name in taken:
        name += "′"
    return name


def substitute(term: Term, values: Mapping[str, Term]) -> Term:
    """Replace free symbols, renaming a bound variable that would capture a replacement."""
    if term.names.isdisjoint(values):
        return term
    if term.op is Op.SYMBOL:
        return values[term.data]
    if term.op not in BINDERS:
        return term.map(lambda arg: substitute(arg, values))
    variable, body, *rest = term.args
    inner = {name: value for name, value in values.items() if name != variable.data and name in body.names}
    incoming = frozenset[str]().union(*(value.names for value in inner.values()))
    if variable.data in incoming:
        renamed = symbol(fresh_name(variable.data, incoming | body.names))
        inner[variable.data], variable = renamed, renamed
    return term.with_args((variable, substitute(body, inner), *(substitute(arg, values) for arg in rest)))


def unquantified(fact: Term) -> Term:
    fact = plain(fact)
    return unquantified(fact.args[1]) if fact.op is Op.FORALL else fact


def bare(term: Term) -> Term:
    """The term without its outermost brackets and labels."""
    while term.op in WRAPPERS:
        term = term.args[0]
    return term


def plain(term: Term) -> Term:
    """The term without any brackets or labels."""
    if WRAPPERS.isdisjoint(term.ops):
        return term
    if term._plain is None:
        term._plain = bare(term).map(plain)
    return term._plain


def setting_of(condition: Term) -> str:
    """The π of 𝔼_π, which is held as the condition `[π] = 1`. Empty for any other."""
    name = condition.args[0].data if condition.op is Op.EQ and condition.args[0].op in NAMED else ""
    return name[1:-1] if is_setting(name) else ""


def is_setting(name: str) -> bool:
    return name.startswith("[")


def without_sizes(term: Term) -> Term:
    """The size of an identity is not written, so it is none of the names that the author has used."""
    if Op.IDENTITY not in term.ops:
        return term
    return Term(Op.IDENTITY) if term.op is Op.IDENTITY else term.map(without_sizes)
