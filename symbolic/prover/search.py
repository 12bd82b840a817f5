"""The order in which a comparison is attacked: normal form, equations, tactics, cases."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from ..terms.term import Op, Term, UnsupportedError
from .consistency import is_impossible
from .equations import eliminations, equations
from .factoring import BASE
from .polynomial import Poly
from .rules import ANY, NONZERO, POSITIVE, TACTICS, ZERO, Signs
from .session import Session
from .sets import evident
from .workspace import Effort, Premise
from .writing import write
from .zero import is_zero

BY_TACTICS = ("tactics",)
"""A label: solving equations was not enough."""
_MAX_ELIMINATIONS, _DEPTHS = 14, (1, 2, 5)
_BUDGETS = (90_000, 36_000)
"""For an inequality and for an equation, once the normal form has failed. Proofs found need far less."""
_MAX_UNROLLED = 4
_STEP_BUDGET = 12_000


def compare(session: Session, left: Term, right: Term, wanted: Signs) -> bool:
    """Whether `left - right` is shown to have one of the wanted signs."""
    return bool(session.attempt(_Goal(left, right, wanted).settle, session))


def establish(session: Session, poly: Poly, wanted: Signs) -> bool:
    """`compare` for a tactic's subgoal."""
    if session.attempt(is_plain, session, poly, wanted):
        return True
    session.depth += 1
    try:
        return compare(session, write(poly), write(Poly({})), wanted)
    finally:
        session.depth -= 1


def is_plain(session: Session, residual: Poly, wanted: Signs) -> bool:
    if wanted & ZERO and is_zero(session, residual):
        return True
    if wanted == ZERO and len(residual) > 4:
        return False
    return wanted != ANY and session.shows(residual, wanted)


class _Goal:
    def __init__(self, left: Term, right: Term, wanted: Signs) -> None:
        self.left, self.right, self.wanted = left, right, wanted

    def residual(self, session: Session) -> Poly:
        left, right = session.normal(self.left), session.normal(self.right)
        if left and right and left.shape != right.shape:
            raise UnsupportedError("the two sides differ in shape")
        if self.wanted != ZERO and (left.shape or right.shape):
            raise UnsupportedError("an order between matrices")
        return left - right if self.wanted == ZERO else session.cartesian(left - right)

    def is_plain(self, session: Session) -> bool:
        return is_plain(session, self.residual(session), self.wanted)

    def settle(self, session: Session) -> bool:
        if session.attempt(self.is_plain, session):
            return True
        if session.space.effort is Effort.NORMAL_FORM:
            return False
        return bool(session.space.limited(_BUDGETS[self.wanted == ZERO], self._search, session))

    def _search(self, session: Session) -> bool:
        reduced = session
        for reduced in self._reductions(session):
            if reduced.attempt(self.is_plain, reduced):
                return True
        if session.space.effort is Effort.EQUATIONS or session.space.traced(self._is_hopeless, reduced)[0]:
            return False
        session.space.note(BY_TACTICS)
        grew = session.space.traced(lambda: len(self.residual(reduced)) > len(self.residual(session)))[0]
        return self._deepen(session, reduced) if grew else self._deepen(reduced, session)

    def _deepen(self, session: Session, other: Session) -> bool:
        space = session.space
        if session.depth > space.depth:
            space.cut_short = True
            return False
        if session.depth:
            return self._explore(session, other)
        # Short proofs first, so that one tactic's deep search does not use up the budget of the next.
        outer = space.depth, space.cut_short
        try:
            for space.depth in _DEPTHS:
                space.cut_short = False
                if (found := self._explore(session, other)) or not space.cut_short:
                    break
            return found
        finally:
            space.depth, space.cut_short = outer

    def _explore(self, *stages: Session) -> bool:
        methods = [self._by_tactics, self._by_cases]
        powers = (atom for atom in self.residual(stages[0]).atoms if atom.kind.is_power)
        if self.wanted != ZERO and not all(stages[0].shows(atom.poly, POSITIVE) for atom in powers):
            # No tactic gets far with a power whose base may be zero.
            methods.reverse()
        return any(stage.attempt(method, stage) for method in methods for stage in dict.fromkeys(stages))

    def _is_hopeless(self, session: Session) -> bool:
        """A rational function of plain symbols that is not zero stays so, unless an equation or a case says more."""
        residual = self.residual(session)
        if self.wanted != ZERO or session.facts.has(Op.OR):
            return False
        plain = all(atom.kind is BASE or (not atom.args and not atom.shape) for atom in residual.deep)
        whole = all(isinstance(e, int) for monomial in residual.terms for _, e in monomial)
        return (
            plain and whole and all(known.poly.free.isdisjoint(residual.free) for known in equations(session, residual))
        )

    def _reductions(self, session: Session) -> Iterator[Session]:
        space = session.space
        for _ in range(_MAX_ELIMINATIONS):
            residual = space.traced(self.residual, session)[0]
            options = eliminations(session, residual)
            while (smaller := space.traced(next, options, None)[0]) is not None:
                if space.traced(space.limited, _STEP_BUDGET, smaller.attempt, self.residual, smaller)[0] is not None:
                    break
            if smaller is None:
                return
            session = smaller
            yield session
            # A recurrence can be unrolled for ever.
            cells = Counter(atom.data for atom in session.solved if atom.kind.name == "" and atom.args)
            if any(count >= _MAX_UNROLLED for data, count in cells.items() if isinstance(data, str)):
                return

    def _by_tactics(self, session: Session) -> bool:
        residual = self.residual(session)
        # Only real numbers have an order, so no tactic needs to ask.
        if self.wanted not in (ZERO, NONZERO) and not residual.is_real:
            return False
        for _, rule, name in TACTICS.rules:
            if session.space.limited(
                session.space.meter.left // 2, session.attempt, rule, session, residual, self.wanted
            ):
                session.space.note(name)
                return True
        return False

    def _by_cases(self, session: Session) -> bool:
        cases = _cases(session, self.residual(session), self.wanted)
        session.space.note("cases")
        for case in cases:
            branch = session.assuming(Premise(case, 0, session.space.scope(case.names)))
            branch.depth += 1
            if not (branch.attempt(self.is_plain, branch) or is_impossible(session, case) or self.settle(branch)):
                return False
        return bool(cases)


def _cases(session: Session, residual: Poly, wanted: Signs) -> list[Term]:
    """Exhaustive cases that simplify the residual."""
    space, tried = session.space, {premise.statement for premise in session.premises}
    scope = space.scope(residual.free)
    # A case about a random variable would be taken to hold inside its expectations too.
    averaged = any(kind.is_mean for kind, _ in space.families)

    def usable(cases: list[Term]) -> bool:
        names = frozenset[str]().union(*(case.names for case in cases))
        if not cases or tried.intersection(cases) or not space.scope(names) <= scope:
            return False
        return not (averaged and any(space.declared(name).random for name in names))

    for premise in session.facts.about(Op.OR, write(residual)):
        if not premise.statement.names.isdisjoint(residual.free) and usable(cases := list(premise.statement.args)):
            if not any(space.traced(evident, session, case)[0] for case in cases):
                space.used |= premise.trail
                return cases
    for atom in sorted(residual.deep):
        # An identity between powers extends to a zero base by continuity.
        if (wanted != ZERO or not atom.kind.is_power) and usable(cases := list(atom.kind.cases(session, atom))):
            return cases
    return []
