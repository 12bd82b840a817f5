"""Normal forms under one set of premises and solved equations."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from functools import cached_property
from typing import Any, TypeVar

from ..terms.sorts import Sort
from ..terms.term import Term, UnsupportedError, substitute
from .facts import Facts
from .hooks import Hook
from .polynomial import Atom, ExhaustedError, Poly
from .rules import CARTESIAN, COARSE_READERS, READERS, AtomKind, Signs, head_of
from .signs import Order
from .workspace import Domain, Premise, Trail, Variable, Workspace
from .writing import write
from .zero import same_value

_Result = TypeVar("_Result")


class Session:
    def __init__(
        self, space: Workspace, premises: Iterable[Premise] = (), solved: Mapping[Atom, Premise] | None = None
    ) -> None:
        self.space = space
        space.sessions.append(self)
        self.premises = list(premises)
        self.solved = solved or {}
        """Atoms that an equation has eliminated, each with the term that replaces it."""
        self.memo: dict[Hashable, tuple[Any, Trail]] = {}
        self.totals: dict[Atom, None] = {}
        """The sums and integrals met so far, through which later ones are expressed if they can be."""
        self.convergent: set[Hashable] = set()
        """The infinite sums and integrals that are written, and so exist."""
        self.truths: list[tuple[Poly, Callable[[Session], Signs]]] = []
        """Signs that were plain before a term was multiplied out, each worked out when first needed."""
        self.averages: dict[Poly, tuple[Any, Poly, Trail]] = {}
        """The written sums, integrals and expectations that were multiplied out: their measures and bodies."""
        self.depth = 0
        """How many tactics are at work."""
        self.coarse = False
        """Whether terms that cost much to multiply out, such as norms, are kept whole."""
        self._replacing: set[Atom] = set()

    def assuming(self, *premises: Premise) -> Session:
        return self._child([*premises, *self.premises], self.solved)

    def coarsened(self) -> Session:
        child = self._child(self.premises, self.solved)
        child.coarse, child.truths, child.averages = True, [], {}
        return child

    def learn(self, premise: Premise) -> None:
        """Take in one more premise. Normal forms already worked out stay true, but do not profit from it."""
        self.facts.add(premise)
        self.premises.append(premise)
        self.memo = {key: known for key, known in self.memo.items() if isinstance(key, Term)}
        self.order.forget()

    def solving(self, atom: Atom, value: Premise) -> Session:
        child = self._child(self.premises, {**self.solved, atom: value})
        # What does not depend on all that the atom does keeps its normal form.
        names = frozenset() if atom.random and atom.args else atom.free - self.space.variables.keys()
        child.memo = {
            key: known for key, known in self.memo.items() if isinstance(key, Term) and not names <= known[0].free
        }
        child.totals.update((total, None) for total in self.totals if not names <= total.free)
        return child

    def _child(self, premises: list[Premise], solved: Mapping[Atom, Premise]) -> Session:
        self.space.meter.spend(20 + len(premises))
        child = Session(self.space, premises, solved)
        child.depth, child.convergent, child.truths = self.depth, set(self.convergent), list(self.truths)
        child.averages, child.coarse = dict(self.averages), self.coarse
        child.totals = {atom: None for atom in self.totals if atom in solved}
        return child

    @cached_property
    def facts(self) -> Facts:
        return Facts(self)

    @cached_property
    def order(self) -> Order:
        return Order(self)

    def remember(self, key: Hashable, compute: Callable[..., _Result], *args: Any) -> _Result:
        known = self.memo.get(key)
        if known is None:
            known = self.memo[key] = self.space.traced(compute, *args)
        self.space.used |= known[1]
        result: _Result = known[0]
        return result

    def decide(self, key: Hashable, compute: Callable[..., bool], *args: Any) -> bool:
        """Remember the answer to a question that may come up while it is worked on. There it is False."""
        if key not in self.memo:
            self.memo[key] = (False, 0)
            try:
                self.memo[key] = self.space.traced(compute, *args)
            except ExhaustedError:
                self.memo.pop(key, None)  # a later try may have the budget for it
                raise
        return self.remember(key, bool)

    def attempt(self, compute: Callable[..., _Result], *args: Any) -> _Result | None:
        """Try something that may be unsupported. Only a result other than None or False leaves a trail."""
        space = self.space
        space.meter.spend(2)
        before, space.used, result = space.used, 0, None
        try:
            result = compute(*args)
        except UnsupportedError:
            return None
        finally:
            space.used = before if result is None or result is False else before | space.used
        return result

    def by_first(self, hook: Hook[..., _Result], *args: Any) -> _Result | None:
        """Attempt the rules of a hook in turn."""
        for _, rule, name in hook.rules:
            if (result := self.attempt(rule, self, *args)) is not None:
                self.space.cite(hook.field, name, when=name)
                return result
        return None

    def normal(self, term: Term) -> Poly:
        return self.remember(term, self._read, term)

    def _read(self, term: Term) -> Poly:
        self.space.meter.spend(4)
        if (head := head_of(term)) not in READERS:
            raise UnsupportedError(f"no rule for {head}")
        self.space.met.setdefault(head, {})[term] = None
        whole = COARSE_READERS.get(head) if self.coarse else None
        value = whole(self, term) if whole else None
        return READERS[head][0](self, term) if value is None else value

    def scalar(self, term: Term) -> Poly:
        poly = self.normal(term)
        if poly.shape:
            raise UnsupportedError("a matrix where a scalar belongs")
        return poly

    def cartesian(self, poly: Poly) -> Poly:
        return poly if poly.is_real or (split := CARTESIAN.first(self, poly)) is None else split

    def real(self, term: Term) -> Poly:
        poly = self.cartesian(self.scalar(term))
        if not poly.is_real:
            raise UnsupportedError("a value that may not be real")
        return poly

    def intern(self, kind: AtomKind, *args: Poly, data: Any = None) -> Atom:
        """The one atom with arguments equal to these."""
        space, key = self.space, (kind, data, args)
        if (atom := space.atoms.get(key)) is not None:
            return atom
        family = space.families.setdefault((kind, data), [])
        if kind.solvable and args and (twin := self._twin(family, args)) is not None:
            return twin
        space.meter.spend(6)
        space.count += 1
        atom = Atom(space.count)
        atom.kind, atom.data, atom.args, atom.meter = kind, data, args, space.meter
        atom.free = frozenset[str]().union(*(arg.free for arg in args))
        atom.random, atom.is_real = any(arg.random for arg in args), all(arg.is_real for arg in args)
        kind.prepare(self, atom)
        space.atoms[key] = atom
        family.append(atom)
        return atom

    def _twin(self, family: list[Atom], args: tuple[Poly, ...]) -> Atom | None:
        for other in list(family):
            if len(other.args) == len(args) and self.attempt(
                all, map(same_value, [self] * len(args), args, other.args)
            ):
                return other
        return None

    def atom(self, kind: AtomKind, *args: Poly, data: Any = None) -> Poly:
        return self.resolved(self.intern(kind, *args, data=data))

    def resolved(self, atom: Atom) -> Poly:
        """The atom, or what the solved equations make of it."""
        value = self.solved.get(atom)
        if value is None or atom in self._replacing:
            return atom.poly
        self._replacing.add(atom)
        try:
            self.space.used |= value.trail
            return self.normal(value.statement)
        finally:
            self._replacing.discard(atom)

    def substituted(self, poly: Poly, name: str, value: Poly | Term) -> Poly:
        """The caller answers for the result being defined."""
        if name not in poly.free:
            return poly
        self.space.meter.spend(10 * len(poly))
        values = {name: write(value) if isinstance(value, Poly) else value}
        return Poly.sum(
            rest * self.normal(substitute(write(Poly.product(monomial)), values)) if monomial else rest
            for monomial, rest in poly.split(lambda atom: name in atom.free).items()
        )

    def variable(self, domain: Domain, avoid: Iterable[str], declared: Sort | None = None) -> Variable:
        """A variable to bind. What is assumed of one term of a sum must not reach the terms of another."""
        assumed = frozenset[str]().union(*(premise.scope for premise in self.premises if premise.scope))
        return self.space.variable(domain, assumed.union(avoid), declared)

    def at(self, variable: Variable) -> Poly:
        return self.normal(variable.term)

    def sign(self, poly: Poly) -> Signs:
        """The signs that cheap reasoning cannot rule out."""
        return self.order.sign(poly)

    def shows(self, poly: Poly, wanted: Signs) -> bool:
        return bool(self.attempt(lambda: not self.order.sign(poly) & ~wanted))

    def is_integer(self, poly: Poly) -> bool:
        return bool(self.attempt(self.facts.is_integer, poly))

    def grant(self, poly: Poly, signs: Callable[[Session], Signs]) -> None:
        """Keep a sign that is about to be lost from sight. It rests on the current trail."""
        trail = self.space.used

        def traced(session: Session) -> Signs:
            session.space.used |= trail
            return signs(session)

        if len(poly) > 1 and not poly.shape and poly.is_real:
            self.truths.append((poly, traced))

    def want(self, condition: Term) -> None:
        """Ask for another attempt with a side condition without which the claim is not defined."""
        if not self.space.scope(condition.names):
            self.space.wanted[condition] = None
