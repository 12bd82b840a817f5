"""What all attempts at one claim share: atoms, bound variables, the budget and the trail of what was used."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from enum import IntEnum, auto
from functools import reduce
from operator import or_
from typing import Any, NamedTuple, TypeAlias, TypeVar

from ..terms.context import Context
from ..terms.sorts import Sort
from ..terms.term import TRUE, Op, Term, symbol
from .polynomial import Atom, ExhaustedError, Meter, Poly
from .rules import AtomKind
from .writing import write

Trail: TypeAlias = int
"""A set of labels, one bit each: positions of facts, side conditions, and names of methods."""

_Result = TypeVar("_Result")


class Domain(NamedTuple):
    """A set with its bounds in normal form; None is an infinite bound."""

    op: Op
    data: Any = None
    low: Poly | None = None
    high: Poly | None = None
    term: Term = Term(Op.NAMED_SET, data="R")

    @property
    def free(self) -> frozenset[str]:
        return self.term.names


class Variable(NamedTuple):
    """A bound variable. Its name stands for this domain only, so what holds of it holds in any scope."""

    name: str
    domain: Domain
    declared: Sort
    free: frozenset[str]
    """Its own name, and whatever its domain depends on."""

    @property
    def term(self) -> Term:
        return symbol(self.name)


class Premise(NamedTuple):
    statement: Term
    trail: Trail = 0
    scope: frozenset[str] = frozenset()
    """The bound variables that it was derived for. Their domains may be empty, so it holds only where they occur."""


class Effort(IntEnum):
    """After which stage a comparison is given up."""

    NORMAL_FORM = auto()
    EQUATIONS = auto()
    TACTICS = auto()


class Law(NamedTuple):
    """A label: a law of a field was used, or rules of it with no name. A lemma has no field."""

    field: str
    name: str


class Continuity(NamedTuple):
    """A label: a power or product was expanded as if this base were not zero."""

    names: frozenset[str]


class Workspace:
    def __init__(self, context: Context, budget: int) -> None:
        self.context = context
        self.meter = Meter(budget)
        self.atoms: dict[tuple[AtomKind, Any, tuple[Poly, ...]], Atom] = {}
        self.families: dict[tuple[AtomKind, Any], list[Atom]] = {}
        self.sessions: list[object] = []
        self.count = 0
        self.variables: dict[str, Variable] = {}
        self.cache: dict[Hashable, Any] = {}
        """For results that rest on no fact."""
        self.claim = TRUE
        self.written: frozenset[Term] = frozenset()
        """The sums, integrals and derivatives in the claim, which may be assumed to exist."""
        self.wanted: dict[Term, None] = {}
        """Side conditions that turned out to be needed for those to exist."""
        self.met: dict[Op | str, dict[Term, None]] = {}
        """The terms that were read, by their heads. Lemmas are worth trying at them."""
        self.effort = Effort.TACTICS
        self.depth, self.cut_short = 2, False
        """How deeply tactics may be nested just now, and whether that has stopped one."""
        self.used: Trail = 0
        self._bits: dict[Hashable, Trail] = {}
        self._levels: dict[tuple[Term, Sort], list[Variable]] = {}

    def discard(self) -> None:
        """Atoms and sessions are full of cycles, which cost the collector far more than this does."""
        for owner in (*self.atoms.values(), *self.sessions, self):
            vars(owner).clear()

    def bit(self, label: Hashable) -> Trail:
        return self._bits.get(label) or self._bits.setdefault(label, 1 << len(self._bits))

    def note(self, label: Hashable) -> None:
        self.used |= self.bit(label)

    def cite(self, field: str, law: str = "", when: object = True) -> None:
        if when:
            self.note(Law(field, law))

    def labels(self, trail: Trail) -> list[Any]:
        return [label for label, bit in self._bits.items() if trail & bit]

    def traced(self, compute: Callable[..., _Result], *args: Any) -> tuple[_Result, Trail]:
        """A result and what it rests on, which is left off the current trail."""
        before, self.used = self.used, 0
        try:
            return compute(*args), self.used
        finally:
            self.used = before

    def limited(self, budget: int, compute: Callable[..., _Result], *args: Any) -> _Result | None:
        """None if the computation needs more than its share of the budget."""
        reserve = max(self.meter.left - budget, 0)
        self.meter.left -= reserve
        try:
            return compute(*args)
        except ExhaustedError:
            if not reserve:
                raise
            return None
        finally:
            self.meter.left = max(self.meter.left, 0) + reserve

    def within(self, effort: Effort, compute: Callable[..., _Result], *args: Any) -> _Result:
        before, self.effort = self.effort, effort
        try:
            return compute(*args)
        finally:
            self.effort = before

    def declared(self, name: str) -> Sort:
        variable = self.variables.get(name.rstrip("′"))
        return variable.declared if variable else self.context.symbol(name)

    def scoped_context(self, names: Iterable[str]) -> Context:
        """The context, with declarations for the bound variables among some names."""
        return Context({**self.context.symbols, **{name: self.declared(name) for name in self.scope(names)}})

    def closure(self, names: Iterable[str]) -> frozenset[str]:
        """The names, with those that the domains of the bound ones depend on."""
        names = frozenset(names)
        return names.union(*[variable.free for name, variable in self.variables.items() if name in names])

    def scope(self, names: Iterable[str]) -> frozenset[str]:
        return self.closure(names).intersection(self.variables) if self.variables else frozenset()

    def variable(self, domain: Domain, avoid: Iterable[str], declared: Sort | None = None) -> Variable:
        """The first variable of this domain that is not among the names to avoid."""
        declared = Sort(declared.shape, is_complex=declared.is_complex) if declared else Sort()
        levels, taken = self._levels.setdefault((domain.term, declared), []), self.closure(avoid)
        for variable in levels:
            if variable.name not in taken:
                return variable
        name = f"§{len(self.variables)}"
        self.variables[name] = Variable(name, domain, declared, self.closure(domain.free) | {name})
        levels.append(self.variables[name])
        return levels[-1]


def compared(op: Op, poly: Poly) -> Term:
    """The statement that compares a polynomial with zero."""
    return Term(op, (write(poly), write(Poly({}))))


def joint(trails: Iterable[Trail]) -> Trail:
    return reduce(or_, trails, 0)
