"""Every entropy and mutual information as a sum of joint entropies, and Shannon's inequalities between those."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from ...prover.facts import STATEMENTS
from ...prover.polynomial import NIL, UNIT, Atom, Poly
from ...prover.rules import ANY, ESTIMATES, NONNEGATIVE, AtomKind, Differential, Estimate, Signs, reads
from ...prover.session import Session
from ...prover.writing import write
from ...terms.term import ONE, Op, Term, UnsupportedError, node, symbol
from ..algebra.prove import CELL
from ..piecewise.prove import indicator
from ..probability.prove.independence import family_trail
from ..probability.prove.runs import Run, joined
from ..probability.slices import is_slice, table_name
from .signature import DIFFERENTIAL

FIELD = "entropy"
Variables: TypeAlias = frozenset[Poly]
_MOST_VARIABLES, _MOST_PAIRED = 5, 8


class Entropy(AtomKind):
    """The arguments are the indicator of the event that is conditioned on, and the variables."""

    name = "entropy"
    is_mean = is_unknown = True
    continuous = False

    def write(self, atom: Atom) -> Term:
        event, *variables = atom.args
        given = () if event == UNIT else (node(Op.EQ, write(event), ONE),)
        return node(Op.ENTROPY, node(Op.TUPLE, *map(write, variables)), node(Op.TUPLE, *given), data=atom.data)

    def prepare(self, session: Session, atom: Atom) -> None:
        atom.random = False

    def sign(self, session: Session, atom: Atom) -> Signs:
        return ANY if atom.data == DIFFERENTIAL else NONNEGATIVE

    def differential(self, session: Session, atom: Atom, d: Differential) -> Poly:
        raise UnsupportedError("the derivative of an entropy")


ENTROPY = Entropy()


class _Joint(NamedTuple):
    """The joint entropies of one kind under one event."""

    session: Session
    kind: str | None
    event: Poly

    def __call__(self, variables: Iterable[Poly]) -> Poly:
        session, members = self.session, _with_runs_joined(self.session, variables)
        if not all(member.random for member in members):
            raise UnsupportedError("the entropy of something that is not random")
        if self.event == UNIT and (parts := session.attempt(self._by_independence, members)) is not None:
            session.space.cite(FIELD, "independence")
            return parts
        return session.atom(ENTROPY, self.event, *_ordered(members), data=self.kind) if members else NIL

    def _by_independence(self, members: Variables) -> Poly | None:
        session = self.session
        if not session.facts.has(Op.INDEPENDENT, Op.INDEPENDENT_FAMILY):
            return None
        for premise in session.facts.about(Op.INDEPENDENT, node(Op.TUPLE, *map(write, _ordered(members)))):
            given, *groups = (frozenset(map(session.normal, part.args)) for part in premise.statement.args)
            parts = [part for group in groups if (part := group & members - given)]
            if len(parts) > 1 and given.union(*parts) == members and sum(map(len, parts)) == len(members - given):
                session.space.used |= premise.trail
                return Poly.sum(self(given | part) for part in parts) - self(given) * (len(parts) - 1)
        atom = next(iter(members)).atom if len(members) == 1 else None
        if atom is not None and atom.kind is CELL and is_slice(atom.data):
            first = session.normal(node(Op.INDEXED, write(atom.args[0]), data=table_name(atom.data))).atom
            if first is not None and (trail := family_trail(session, first)) is not None:
                session.space.used |= trail
                index = symbol("§cell")
                cell = node(Op.TUPLE, node(Op.INDEXED, index, data=first.data))
                each = node(Op.ENTROPY, cell, node(Op.TUPLE), data=self.kind)
                return session.normal(node(Op.SUM, index, each, node(Op.RANGE, *map(write, atom.args))))
        return None


def _with_runs_joined(session: Session, variables: Iterable[Poly]) -> Variables:
    runs = {
        variable: Run.of(atom.data, atom.args) if (atom := variable.atom) and atom.kind is CELL else None
        for variable in _ordered(variables)
    }
    cells = map(session.normal, joined([run for run in runs.values() if run]))
    return frozenset(variable for variable, run in runs.items() if not run).union(cells)


def _under(session: Session, term: Term) -> tuple[_Joint, list[Variables]]:
    """The entropies under the term's events, and its groups of variables, of which the last is given."""
    event = indicator(session, node(Op.AND, *(part for part in term.args[-1].args if part.op in STATEMENTS)))
    groups = [
        frozenset(session.normal(part) for part in group.args if part.op not in STATEMENTS) for group in term.args
    ]
    return _Joint(session, term.data, event), groups


@reads(FIELD, Op.ENTROPY)
def _entropy(session: Session, term: Term) -> Poly:
    joint, (own, given) = _under(session, term)
    session.space.cite(FIELD, "chain rule for entropy", given)
    value = joint(own | given) - joint(given)
    if term.data != DIFFERENTIAL:
        session.grant(value, lambda _: NONNEGATIVE)
    return value


@reads(FIELD, Op.INFORMATION)
def _information(session: Session, term: Term) -> Poly:
    joint, (first, second, given) = _under(session, term)
    if term.data == DIFFERENTIAL and not first.isdisjoint(second):
        raise UnsupportedError("the information of a continuous variable about itself")
    session.space.cite(FIELD, "mutual information through entropies")
    value = joint(first | given) + joint(second | given) - joint(first | second | given) - joint(given)
    session.grant(value, lambda _: NONNEGATIVE)
    return value


@ESTIMATES.add("Shannon's inequalities")
def _shannon(session: Session, atoms: list[Atom], residual: Poly) -> Iterator[Estimate]:
    families: dict[_Joint, list[Variables]] = {}
    for atom in atoms:
        if atom.kind is ENTROPY:
            families.setdefault(_Joint(session, atom.data, atom.args[0]), []).append(frozenset(atom.args[1:]))
    for joint, sets in families.items():
        every = frozenset[Poly]().union(*sets)
        discrete = joint.kind != DIFFERENTIAL
        sliced = any(is_slice(name) for variable in every for name in variable.free)
        complete = len(every) <= _MOST_VARIABLES and not sliced
        # Slices may overlap unseen, which only a discrete entropy can bear.
        some = combinations(sets[:_MOST_PAIRED] if discrete or not sliced else (), 2)
        for one, other in _elemental(_ordered(every)) if complete else some:
            yield joint(one) + joint(other) - joint(one | other) - joint(one & other), NONNEGATIVE
            if discrete and (one | other == every or not complete):
                yield from ((joint(one | other) - joint(part), NONNEGATIVE) for part in (one, other))


def _ordered(variables: Iterable[Poly]) -> list[Poly]:
    return sorted(variables, key=lambda variable: sorted(variable.terms.items()))


def _elemental(variables: Sequence[Poly]) -> Iterator[tuple[Variables, Variables]]:
    """The pairs of sets that differ in one member each. All other cases follow from these."""
    for first, second in combinations(variables, 2):
        others = [variable for variable in variables if variable not in (first, second)]
        for size in range(len(others) + 1):
            yield from ((frozenset((first, *rest)), frozenset((second, *rest))) for rest in combinations(others, size))
