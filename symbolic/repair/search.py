"""Filters the edits of a broken step by evaluation, proves the survivors, and ranks them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import islice
from operator import itemgetter

from ..checker import engines
from ..checker.edit_kinds import works_out_a_derivative
from ..checker.guesses import natural
from ..checker.question import Question
from ..checker.relevance import repeated, strays, within
from ..checker.stages import examine
from ..checker.trials import equations_in
from ..checker.weighing import may_tell
from ..model.derivation import Edit
from ..model.doubt import Leeway
from ..model.evidence import AFTER, BEFORE, Candidate, Evidence, ProofBudget
from ..model.work import Allowance
from ..terms.context import Context
from ..terms.lowering import Lowering, definitions, reachable
from ..terms.term import COMPARISONS, ORDERINGS, Op, Term, plain
from .edits import edits, relation_edits
from .emptiness import Emptiness
from .likeness import Likeness, PricedEdit, likeliest_first
from .residuals import condition_for, residual_of
from .sites import RESULT_SLIPS, Material, size
from .solving import solved_edits

_MOST_EDITS = 2500
_MOST_EDITS_WITH_FINITE_VARIABLES = 150  # each evaluation sums over a whole joint table
_WORK = 80_000  # edits times nodes
_MOST_PROOFS = 12
_PROOFS_PER_DEAD_END = 6  # where one true edit is beyond the prover, so are most others
_MOST_CANDIDATES = 4
_MOST_LONE_NAMES_OF_NO_LINK, _MOST_LONE_NAMES, _MOST_LONE_NAMES_AROUND_A_LINE = 1, 2, 4
_MOST_DOUBTFUL_EDITS, _DOUBTFUL_WORK = 700, 40_000
_DOUBTFUL_WORK_WITH_PROOFS = 120_000
_SOLVING_SHARE = 4
_UNLIKELY_SHARE = 4  # an inference or a lone relation that ignores facts of the text is seldom mended
_RISING, _FALLING = frozenset({Op.LT, Op.LE}), frozenset({Op.GT, Op.GE})
_FOLLOWS = (Op.IMPLIES, Op.IFF)
_UNPROVED, _CONVINCING_POINTS = 30, 5
_FIRST_LINE, _GIVEN_LINE, _LOOSE, _STRAY, _MENDS_BOTH = 10, 6, 9, -8, -100


@dataclass(frozen=True)
class Neighbour:
    question: Question | None
    """None where the step is given or was not read."""
    broken: bool = False
    proved: bool = False


@dataclass(frozen=True)
class BrokenStep:
    """A step with a counterexample, and the steps that share its two lines."""

    question: Question
    editable: tuple[bool, bool]
    previous: Neighbour | None = None
    following: tuple[Neighbour, ...] = ()
    ignored: frozenset[int] = frozenset()
    """Positions of the facts that the counterexample did not satisfy."""
    open_to: Leeway | None = None
    """Set where the text may explain the difference, so that only a repair would make it a finding."""
    restated: bool = False
    """The two sides are meant to say the same thing, so they may well be identical."""

    @property
    def doubtful(self) -> bool:
        return self.open_to is not None

    @property
    def may_follow(self) -> bool:
        """A bound may rest on any ignored fact. On real papers, no edit of such a bound has shown a slip."""
        return bool(self.ignored) and self.question.claim.op in ORDERINGS


@dataclass(frozen=True)
class Proposal:
    candidates: tuple[Candidate, ...] = ()
    residual: Term | None = None
    """Of the first step that the best candidate mends."""
    bridged: bool | None = None
    """Whether the step and the broken one after it hold when taken as one."""
    unless: Term | None = None
    """A condition with which the step is proved as it stands."""


def edited(question: Question, side: int, edit: Edit) -> Question:
    claim = question.claim
    line = claim.args[side]
    if edit.relation is None:
        claim = claim.replaced((side,), edit.apply(line))
    elif claim.op in _FOLLOWS:
        claim = claim.replaced((side,), Term(edit.relation, line.args))
    else:
        claim = Term(edit.relation, claim.args)
    return replace(question, claim=claim, readings=())


def search(broken: BrokenStep) -> Proposal:
    question = broken.question
    candidates = _Search(broken).run() if _worth_searching(broken) else []
    if candidates and candidates[0].side == AFTER and candidates[0].neighbour is None:
        candidates[0] = replace(candidates[0], follow_ups=tuple(_follow_ups(broken, candidates[0])))
    bridged = None if candidates else _bridged(broken)
    if broken.doubtful and not (candidates or bridged):
        return Proposal()
    if candidates and candidates[0].mends_step_before and broken.previous and broken.previous.question:
        question = broken.previous.question
    residual = residual_of(question)
    return Proposal(
        tuple(candidates), residual, bridged, condition_for(question, residual) if broken.doubtful else None
    )


def _worth_searching(broken: BrokenStep) -> bool:
    """No edit mends a step whose sides speak of different things, least of all a bound or a lone relation."""
    question, claim = broken.question, broken.question.claim
    if not broken.doubtful:
        return True
    if broken.may_follow:
        return False
    defined = definitions(question.facts)
    left, right = (reachable(side.names, question.facts).difference(defined) for side in claim.args[:2])
    cancelling = repeated(claim) if claim.op is Op.EQ else set()
    lone = min(len((left ^ right) - cancelling), len((claim.args[0].names ^ claim.args[1].names) - cancelling))
    around = any(other and other.broken for other in (broken.previous, *broken.following[:1]))
    untied = question.lone_names()
    is_no_link = not around and (question.tentative or claim.op in ORDERINGS)
    if is_no_link and min(lone, len(untied)) > _MOST_LONE_NAMES_OF_NO_LINK:
        return broken.restated or works_out_a_derivative(claim)
    if claim.op in _FOLLOWS or not (broken.ignored or untied):
        return True
    return lone <= (_MOST_LONE_NAMES_AROUND_A_LINE if around else _MOST_LONE_NAMES)


def _edit_budget(question: Question, lowered: Term) -> int:
    """How many edits to try: fewer where each evaluation is costly. No clock is read, so results repeat."""
    if question.finite and not question.open_world:
        return _MOST_EDITS_WITH_FINITE_VARIABLES
    costly = any(term.op is Op.INTEGRAL and term.args[2].op is not Op.WHOLE for term in lowered.walk())
    return min(_MOST_EDITS, _WORK // (len(set(lowered.walk())) * (3 if costly else 1)))


class _Search:
    def __init__(self, broken: BrokenStep, only_kind: str = "") -> None:
        self.broken, self.question, self.only_kind = broken, broken.question, only_kind
        if broken.doubtful:
            self.question = replace(self.question, budget=ProofBudget.MODEST)
        is_unlikely = broken.ignored and (self.question.tentative or self.question.claim.op is not Op.EQ)
        self.share = _UNLIKELY_SHARE if is_unlikely else 1
        offered = self.question.assuming(*self.question.assumptions)
        self.lower = Lowering(offered.symbols, offered.facts)
        claim = self.lower(self.question.claim)
        # The mended step may need a fact that the counterexample left out; another may have been met only by luck.
        needed = within(self.question.claim, offered.facts, broken.ignored) if broken.doubtful else set()
        equations = equations_in(offered) if offered.open_world else ()
        *hopeful, safest = dict.fromkeys((broken.ignored - needed, broken.ignored, broken.ignored.union(equations)))
        filters = (self._filter(claim, ignored) for ignored in hopeful)
        working = next((each for each in filters if each[1].admits(claim) is not None), None)
        self.context, self.probe = working or self._filter(claim, safest)
        self.emptiness = Emptiness(self.question, self._holds, broken.doubtful, broken.restated)
        self.proofs_left = _MOST_PROOFS
        self._renew(self.share)
        self.seen = {self.lower(self.question.claim)}
        self.neighbours = (broken.previous, broken.following[0] if broken.following else None)
        self.strays = _strays(self.question)
        self.strays_beside = [_strays(each.question) if each and each.question else set() for each in self.neighbours]

    def _filter(self, claim: Term, ignored: frozenset[int]) -> tuple[Context, engines.Probe]:
        context = self.lower.context(ignored)
        if claim.op in _FOLLOWS and self.question.general is not None:
            # The mended step may still cancel a factor, so the filter's worlds must not make it zero.
            guesses = natural(claim, context, self.question.general)
            context = context.with_facts(*(guess.statement for guess in guesses if guess.kind == "nonzero"))
        return context, engines.Probe(claim, context)

    def run(self) -> list[Candidate]:
        if self.broken.doubtful and self.broken.ignored and self.probe.admits(self.lower(self.question.claim)):
            return []  # it fails only where its own equations do, and any edit that changes nothing would mend it
        sides = [side for side in (AFTER, BEFORE) if self._may_edit(side)]
        listed = [(side, edit) for side in sides for edit in self._edits(side)]
        if self.question.claim.op in COMPARISONS:
            listed += [(AFTER, edit) for edit in relation_edits(self.question.claim.op)]
        if AFTER in sides:
            listed += [(AFTER, edit) for rule in RESULT_SLIPS for edit in rule(self.question.claim, self.lower)]
        found = self._best(listed)
        solvable = self.question.claim.op is Op.EQ and (self.question.open_world or not self.question.finite)
        solvable &= not (self.broken.doubtful and self.strays) and self.proofs_left > 0
        if solvable and not any((c.edit.cost < 20 and c.side == AFTER) or c.neighbour for c in found):
            self._renew(_SOLVING_SHARE * self.share)  # the few that are worked out deserve a try of their own
            lines, simplify = self.question.claim.args, cache(self._simplify)
            found += self._best(
                [(side, edit) for side in sides for edit in solved_edits(lines[side], lines[1 - side], simplify)]
            )
        return sorted(found, key=lambda candidate: (candidate.score, self._tie_break(candidate)))[:_MOST_CANDIDATES]

    def _renew(self, share: int) -> None:
        self.allowance = Allowance(_DOUBTFUL_WORK_WITH_PROOFS // share)
        self.last_evaluation = self.probe.spent + _DOUBTFUL_WORK // share

    def _is_spent(self) -> bool:
        is_over = self.probe.spent > self.last_evaluation or self.allowance.is_spent
        return self.proofs_left <= 0 or (self.broken.doubtful and is_over)

    def _simplify(self, term: Term) -> Term | None:
        budget = ProofBudget.QUICK if self.broken.doubtful else ProofBudget.FULL
        return engines.simplified(self.lower(term), self.context, budget)

    def _tie_break(self, candidate: Candidate) -> tuple[int, list[int]]:
        """The smaller change first, and then the later one: a slip is seldom at the start."""
        line, paths = self.question.claim.args[candidate.side], [path for path, _ in candidate.edit.changes]
        return sum(size(line.at(path)) for path in paths), [-position for path in paths[:1] for position in path]

    def _may_edit(self, side: int) -> bool:
        previous = self.broken.previous
        return self.broken.editable[side] and not (side == BEFORE and previous and previous.proved)

    def _edits(self, side: int) -> list[Edit]:
        lines, neighbour = self.question.claim.args, self.neighbours[side]
        further = [neighbour.question.claim] if neighbour and neighbour.question else []
        further += [
            fact
            for fact in self.question.facts
            if fact.op is Op.DEFINE and fact.args[0].data in self.question.claim.names
        ]
        written = [plain(line) for line in lines[:2]]  # the name of a whole line would mend it in a circle
        defined = (fact.args for fact in self.question.facts if fact.op is Op.DEFINE)
        further += [head for head, body in defined if not head.args and plain(body) not in written]
        return edits(lines[side], Material.around(lines[side], lines[1 - side], further, self.context))

    def _price(self, side: int, edit: Edit) -> int:
        previous = self.broken.previous
        beside = [neighbour.question.claim.op for neighbour in self.neighbours if neighbour and neighbour.question]
        if (edit.relation and edit.relation in _RISING and not _FALLING.isdisjoint(beside)) or (
            edit.relation in _FALLING and not _RISING.isdisjoint(beside)
        ):
            return edit.cost + _LOOSE  # a chain that both rises and falls says nothing
        if side == AFTER or (previous and previous.broken):
            return edit.cost
        return edit.cost + (_FIRST_LINE if previous is None else _GIVEN_LINE)

    def _best(self, listed: list[tuple[int, Edit]]) -> list[Candidate]:
        priced = [
            (self._price(side, edit) + self._stray(side, edit), side, edit)
            for side, edit in listed
            if self.only_kind in ("", edit.kind) and self._may_settle(side, edit)
        ]
        priced.sort(key=itemgetter(0))
        worthwhile: Iterator[PricedEdit] = (each for each in priced if self._is_worth_trying(*each[1:]))
        if self.broken.doubtful:  # any other search has the budget for all
            worthwhile = likeliest_first(worthwhile, cache(self._likeness))
        limit = _edit_budget(self.question, self.lower(self.question.claim))
        limit = min(limit, _MOST_DOUBTFUL_EDITS) if self.broken.doubtful else limit
        found: list[Candidate] = []
        for price, side, edit in islice(worthwhile, limit):
            could_mend_both = self._could_mend_both(side, edit)
            if self._is_spent():
                break
            if found and price + _MENDS_BOTH * could_mend_both > min(candidate.score for candidate in found):
                continue
            if candidate := self._try(side, edit, price, could_mend_both):
                found.append(candidate)
        return found

    def _likeness(self, side: int) -> Likeness:
        lines, neighbour = self.question.claim.args, self.neighbours[side]
        beyond = [neighbour.question.claim.args[side]] if neighbour and neighbour.question else []
        return Likeness(lines[side], lines[1 - side], beyond)

    def _may_settle(self, side: int, edit: Edit) -> bool:
        """An edit that neither removes nor writes a stray name leaves it astray."""
        if not (self.broken.doubtful and self.strays):
            return True
        line = self.question.claim.args[side]
        return not self.strays.difference(*(new.names | line.at(path).names for path, new in edit.changes))

    def _is_worth_trying(self, side: int, edit: Edit) -> bool:
        claim, open_to = self.question.claim, self.broken.open_to
        if open_to is None:
            return True
        if not _settles(self.strays, claim, side, edit):
            return False
        return may_tell(open_to, claim.args[side], edit) or self._could_mend_both(side, edit)

    def _could_mend_both(self, side: int, edit: Edit) -> bool:
        other = self.neighbours[side]
        if not (other and other.broken and other.question) or (
            edit.relation and self.question.claim.op not in _FOLLOWS
        ):
            return False
        line, claim = self.question.claim.args[side], other.question.claim
        return edit.fits(line, claim.args[1 - side]) and _settles(self.strays_beside[side], claim, 1 - side, edit)

    def _stray(self, side: int, edit: Edit) -> int:
        """A symbol that occurs nowhere else is likelier to be the slip."""
        if (
            edit.kind not in ("symbol", "phrase")
            or not self.question.open_world
            or (side == BEFORE and self.broken.restated)
        ):
            return 0
        line, other = self.question.claim.args[side], self.question.claim.args[1 - side]
        gone = line.names - edit.apply(line).names - other.names
        neighbour = self.neighbours[side]
        beyond = neighbour.question.claim.args[side].names if neighbour and neighbour.question else frozenset()
        if any(all(name not in fact.names for fact in self.question.facts) for name in gone - beyond):
            return _STRAY
        return _STRAY // 4 if gone - beyond else 0

    def _try(self, side: int, edit: Edit, price: int, could_mend_both: bool) -> Candidate | None:
        mended = edited(self.question, side, edit)
        lowered = self.lower(mended.claim)
        if lowered in self.seen or not self._admits(side, lowered):
            return None
        self.seen.add(lowered)
        tight = (edit.relation is not None and self.question.claim.op is not Op.EQ) or self._is_tight(mended)
        if self.broken.doubtful and not tight:
            return None  # any inequality can be loosened until it holds
        if self.emptiness.is_empty(mended, edit):
            return None
        evidence, vanishes = examine(mended), self.emptiness.vanishes
        self.proofs_left -= 1 if evidence.proof or evidence.search.counterexample else _PROOFS_PER_DEAD_END
        if self.broken.doubtful and mended.claim.op is Op.EQ and _agrees(evidence):
            return Candidate(
                side, edit, price + _UNPROVED, evidence, vanishes=vanishes(self.question.claim.args[1 - side])
            )
        if not _stands(evidence) or any(guess.kind not in ("nonzero", "positive") for guess in evidence.guesses):
            return None
        price += _LOOSE * (not tight and edit.relation is None) + 2 * bool(evidence.guesses)
        neighbour = self.neighbours[side]
        if could_mend_both and neighbour and neighbour.question:
            other = examine(replace(edited(neighbour.question, 1 - side, edit), budget=mended.budget))
            if _stands(other):
                zero = mended.claim.op in COMPARISONS and vanishes(mended.claim.args[side])
                return Candidate(side, edit, price + _MENDS_BOTH, evidence, other, tight, vanishes=zero)
        zero = mended.claim.op is Op.EQ and vanishes(self.question.claim.args[1 - side])
        return Candidate(side, edit, price, evidence, tight=tight, vanishes=zero)

    def _admits(self, side: int, claim: Term) -> bool:
        """An edited hypothesis must follow from the conclusion too: strengthening it proves nothing."""
        if side == BEFORE and claim.op in _FOLLOWS and not self._converse.admits(Term(Op.IMPLIES, claim.args[::-1])):
            return False
        return bool(self.probe.admits(claim))

    @cached_property
    def _converse(self) -> engines.Probe:
        return engines.Probe(Term(Op.IMPLIES, self.lower(self.question.claim).args[::-1]), self.context)

    def _is_tight(self, mended: Question) -> bool:
        claim = mended.claim
        if claim.op is Op.IMPLIES and claim.args[1].op is not Op.EQ:
            return self._holds(Term(Op.IFF, claim.args))
        loose = claim.op in COMPARISONS - {Op.EQ}
        return not loose or self._holds(Term(Op.EQ, claim.args))

    def _holds(self, claim: Term) -> bool:
        return bool(self.probe.admits(self.lower(claim)))


def _strays(question: Question) -> set[str]:
    return strays(question.claim, (*question.facts, *question.assumptions)) if question.open_world else set()


def _settles(names: set[str], claim: Term, side: int, edit: Edit) -> bool:
    """Whether the edit leaves each of these names on both sides, or on neither."""
    return not names or names.isdisjoint(edit.apply(claim.args[side]).names ^ claim.args[1 - side].names)


def _agrees(evidence: Evidence) -> bool:
    search = evidence.search
    return evidence.proof is None and search.counterexample is None and search.points >= _CONVINCING_POINTS


def _stands(evidence: Evidence) -> bool:
    complete = not (evidence.needs or evidence.guesses or evidence.presumed) or evidence.without is not None
    return evidence.proof is not None and evidence.search.counterexample is None and complete


def _follow_ups(broken: BrokenStep, candidate: Candidate) -> Iterator[Edit]:
    """Carry the repair through the later lines that copied the slip."""
    edit, line = candidate.edit, broken.question.claim.args[candidate.side]
    for neighbour in broken.following:
        if (
            neighbour.question is None
            or not neighbour.proved
            or not edit.fits(line, neighbour.question.claim.args[BEFORE])
            or (edit.relation and neighbour.question.claim.op not in _FOLLOWS)
        ):
            return
        question = edited(neighbour.question, BEFORE, edit)
        if question.prove():
            return
        found = _Search(BrokenStep(question, (False, True), ignored=question.lemmas), only_kind=edit.kind).run()
        found = found or _Search(BrokenStep(question, (False, True), ignored=question.lemmas)).run()
        if not found or not found[0].tight:
            return
        edit, line = found[0].edit, question.claim.args[AFTER]
        yield edit


def _bridged(broken: BrokenStep) -> bool | None:
    following = broken.following[0] if broken.following else None
    claim = broken.question.claim
    if (
        following is None
        or following.question is None
        or not following.broken
        or following.question.claim.op is not claim.op
    ):
        return None
    whole = replace(broken.question, claim=claim.replaced((1,), following.question.claim.args[1]), readings=())
    if broken.doubtful and (broken.may_follow or broken.question.tentative or _strays(whole)):
        return None
    symbols = {**following.question.symbols, **broken.question.symbols}
    evidence = examine(
        replace(whole, symbols=symbols, budget=ProofBudget.MODEST if broken.doubtful else ProofBudget.FULL)
    )
    return True if evidence.proof else False if evidence.counterexample else None
