"""One claim from start to finish: its premises, its side conditions, and the account of its proof."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence, Set
from typing import NamedTuple

from ..model.evidence import Proof, ProofBudget
from ..terms.context import Context
from ..terms.term import BINDERS, COMPARISONS, INTEGERS, ONE, Op, Term, node
from .claims import holds
from .consistency import contradiction_in, with_samples
from .domains import Condition, Domains, Role
from .hooks import Hook
from .ideal import COMBINATION
from .polynomial import ExhaustedError
from .rules import READERS, head_of
from .search import BY_TACTICS
from .session import Session
from .sets import evident
from .workspace import Continuity, Effort, Law, Premise, Trail, Workspace, joint
from .writing import subterms

DEFINED: Hook[[Session, Term, Term], bool] = Hook()
"""Ways to show that a condition of a claim's right side follows from its left side being defined."""
CHECKING_BUDGET = 60_000
_MAX_RETRIES = 3
_JUMPS = ("sign", "floor", "ceil", "indicator")


class Side(NamedTuple):
    """A label: the proof rests on this side condition."""

    statement: Term


def _parts_of_kind(kinds: Set[Op], term: Term) -> list[Term]:
    return [] if kinds.isdisjoint(term.ops) else [part for part in subterms([term]) if part.op in kinds]


def _is_equation(fact: Term) -> bool:
    if fact.op is Op.FORALL:
        return _is_equation(fact.args[1])
    return fact.op is Op.EQ or (fact.op is Op.AND and any(map(_is_equation, fact.args)))


def relevant(claim: Term, facts: Sequence[Term]) -> list[int]:
    """The facts that are connected to the claim by shared names."""

    def names(term: Term) -> set[object]:
        return {*term.names, *((Op.DENSITY, part.data) for part in _parts_of_kind({Op.DENSITY}, term))}

    reached, pending = names(claim), dict(enumerate(map(names, facts)))
    while found := [position for position, own in pending.items() if not own or not reached.isdisjoint(own)]:
        for position in found:
            reached |= pending.pop(position)
    return [position for position in range(len(facts)) if position not in pending]


def sizes(context: Context, terms: Sequence[Term]) -> list[Term]:
    """The sizes of the matrices that occur."""
    if not any(kind.shape for kind in context.symbols.values()) and all(Op.IDENTITY not in t.ops for t in terms):
        return []
    parts = [part for term in terms for part in subterms([term])]
    names = dict.fromkeys(part.data for part in parts if isinstance(part.data, str))
    found = [size for name in names for size in context.symbol(name).shape or ()]
    found += [part.args[0] for part in parts if part.op is Op.IDENTITY]
    return [size for size in dict.fromkeys(found) if size.names]


def size_premises(context: Context, terms: Sequence[Term]) -> list[Premise]:
    return [Premise(f) for n in sizes(context, terms) for f in (node(Op.MEMBER, n, INTEGERS), node(Op.GE, n, ONE))]


class Attempt:
    def __init__(self, claim: Term, context: Context, budget: int = ProofBudget.FULL) -> None:
        self.claim, self.facts, self._budget = claim, context.facts, budget
        self.space = Workspace(context, budget)
        self.space.claim = claim
        self.space.written = frozenset(_parts_of_kind(BINDERS, claim))
        self.domains = Domains(context)
        self.positions = relevant(node(Op.TUPLE, claim, *sizes(context, [claim])), self.facts)
        self.plain = [position for position in self.positions if not _is_equation(self.facts[position])]
        self.implicit = size_premises(context, [claim, *(self.facts[position] for position in self.positions)])
        self.assumed: list[Condition] = []
        self.obligations: list[Term] = []
        self._sort_conditions(claim)

    def _sort_conditions(self, claim: Term) -> None:
        if claim.op is Op.AND:
            for part in claim.args:
                self._sort_conditions(part)
            return
        two_sided = claim.op in (*COMPARISONS, Op.IMPLIES, Op.OFFSET, Op.PROPORTIONAL)
        left = self.domains.of(claim.args[0] if two_sided else claim)
        self.assumed += left
        for condition in self.domains.of(claim.args[1]) if two_sided else ():
            if condition.role is not Role.REAL:
                self.assumed.append(condition)
            elif condition not in left:
                needed = condition.statement
                self.obligations.append(node(Op.IMPLIES, claim.args[0], needed) if claim.op is Op.IMPLIES else needed)

    def run(self) -> Proof | None:
        for _ in range(_MAX_RETRIES):
            wanted = len(self.space.wanted)
            try:
                trail = self._search()
            except ExhaustedError:
                trail = None
            if trail is not None or len(self.space.wanted) == wanted:
                return None if trail is None else self._account(trail)
            self.assumed += [Condition(new, Role.ASSUMED, new) for new in list(self.space.wanted)[wanted:]]
            self.space.meter.left = max(self.space.meter.left, self._budget // 2)
        return None

    def session(self) -> Session:
        """The ranges and side conditions, without the equations."""
        return self._session(self.plain)

    def _stated(self, positions: Sequence[int]) -> list[Premise]:
        return [Premise(self.facts[position], self.space.bit(position)) for position in positions]

    def _conditions(self) -> Iterator[Premise]:
        for statement, role, usable in dict.fromkeys(self.assumed):
            if usable is not None and role is not Role.TACIT:
                yield Premise(usable, 0 if role is Role.IMPLICIT else self.space.bit(Side(statement)))

    def _side_conditions(self) -> tuple[dict[Term, None], dict[Side, Trail]]:
        """Those that are news, and what each of the others follows from."""
        self.space.meter.left = CHECKING_BUDGET
        known = Session(self.space, [*self._stated(self.plain), *self.implicit])
        news: dict[Term, None] = {}
        implied: dict[Side, Trail] = {}
        for statement, role, usable in (each for each in dict.fromkeys(self.assumed) if each.role is not Role.TACIT):
            trail = 0
            if role is not Role.IMPLICIT:
                follows, trail = self.space.traced(evident, known, statement)
                if follows and statement not in news:
                    implied.setdefault(Side(statement), trail)
                    continue
                news[statement], trail = None, self.space.bit(Side(statement))
            if usable is not None:
                known.learn(Premise(usable, trail))
        return news, implied

    def _session(self, positions: Sequence[int]) -> Session:
        premises = [*self._stated(positions), *self.implicit, *self._conditions()]
        for position in positions:
            # An equation that holds is defined.
            found = self.domains.of(self.facts[position])
            usable = [c.usable for c in found if c.usable is not None and c.role is not Role.TACIT]
            premises += [Premise(statement, self.space.bit(position)) for statement in usable]
        return Session(self.space, dict.fromkeys(premises))

    def _search(self) -> Trail | None:
        if len(self.plain) < len(self.positions):
            if (trail := self.space.within(Effort.NORMAL_FORM, self._prove, self.plain)) is not None:
                return trail
        trail = self._prove(self.positions)
        return None if trail is None else self._trimmed(trail)

    def _prove(self, positions: Sequence[int]) -> Trail | None:
        session = self._session(positions)
        proved, trail = self.space.traced(self._holds, session)
        return trail if proved and self._extends_to_zero(trail) else None

    def _holds(self, session: Session) -> bool:
        return holds(session, self.claim) and self.space.within(Effort.TACTICS, self._is_defined, session)

    def _is_defined(self, session: Session) -> bool:
        return all(DEFINED.first(session, need, self.claim) or holds(session, need) for need in self.obligations)

    def _trimmed(self, trail: Trail) -> Trail:
        """Drop the equations that the proof can do without."""
        effort = Effort.TACTICS if trail & self.space.bit(BY_TACTICS) else Effort.EQUATIONS
        doubtful = [at for at in self._positions_in(trail) if at not in self.plain or self._gives_a_law(at)]
        if effort is Effort.EQUATIONS and len(doubtful) == 1 and doubtful[0] not in self.plain:
            return trail
        for position in reversed(doubtful):
            if position in (used := self._positions_in(trail)):
                self.space.meter.left = max(self.space.meter.left, CHECKING_BUDGET)
                others = [other for other in self.positions if other != position and other in (*used, *self.plain)]
                shorter = self.space.limited(CHECKING_BUDGET // 6, self.space.within, effort, self._prove, others)
                trail = trail if shorter is None else shorter
        return trail

    def _gives_a_law(self, position: int) -> bool:
        return Op.DISTRIBUTED in self.facts[position].ops

    def _positions_in(self, trail: Trail) -> list[int]:
        return sorted(label for label in self.space.labels(trail) if isinstance(label, int))

    def _extends_to_zero(self, trail: Trail) -> bool:
        """Whether what was shown for nonzero bases of powers holds at zero too, by continuity."""
        labels = self.space.labels(trail)
        bases = frozenset[str]().union(*(label.names for label in labels if isinstance(label, Continuity)))
        if not bases:
            return True
        if COMBINATION in labels:
            return False
        parts = list(subterms([self.claim]))
        if self.claim.op in (Op.IMPLIES, Op.IFF, Op.NE):
            return False
        jumps = (part for part in parts if part.op is Op.CASES or (part.op is Op.CALL and part.data in _JUMPS))
        return all(bases.isdisjoint(_tested(jump)) for jump in jumps)

    def _account(self, trail: Trail) -> Proof | None:
        labels = self.space.labels(trail)
        reported, implied = self._side_conditions()
        used = self._positions_in(trail | joint(implied.get(label, 0) for label in labels))
        if self._is_vacuous(used, reported, joint(map(self.space.bit, implied))):
            return None
        if Role.TACIT in labels:
            reported.update((condition.statement, None) for condition in self.assumed if condition.role is Role.TACIT)
        return Proof(_method(self.claim, labels), tuple(used), tuple(reported))

    def _is_vacuous(self, used: Sequence[int], reported: Iterable[Term], implied: Trail) -> bool:
        self.space.meter.left = CHECKING_BUDGET
        # A side condition must also be compatible with the ranges that the proof did not need.
        names = frozenset[str]().union(*(condition.names for condition in reported))
        session = self._session(sorted({*used, *(at for at in self.plain if self.facts[at].names & names)}))
        session = Session(self.space, (premise for premise in session.premises if not premise.trail & implied))
        if self.claim.op in (Op.IMPLIES, Op.IFF):
            session = session.assuming(Premise(self.claim.args[0]))
        return bool(session.premises) and contradiction_in(with_samples(session, generic=True)) is not None


def _tested(jump: Term) -> frozenset[str]:
    tests = jump.args[1::2] if jump.op is Op.CASES else jump.args
    return frozenset[str]().union(*(test.names for test in tests))


def _method(claim: Term, labels: list[object]) -> str:
    """The claim's fields in which no law is named; the laws and lemmas, in the order of their use; the tactics."""
    fields = [Law(READERS[head][1], "") for head in map(head_of, subterms([claim])) if head in READERS]
    laws = [*fields, *(label for label in labels if isinstance(label, Law))]
    told = {law.field for law in laws if law.name}
    names = [law.name or law.field for law in laws if law.name or law.field not in told]
    tactics = [label for label in labels if isinstance(label, str)]
    return ", ".join(filter(None, dict.fromkeys(names + tactics))) or "algebra"
