"""What a counterexample to a step of a document is worth, given the doubts and a repair."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum

from ..model.derivation import Edit, Step
from ..model.doubt import Doubt, Ground, Leeway, Reach, leeway
from ..model.evidence import BEFORE, Candidate, Evidence
from ..repair.sites import SOLVED_COST, size
from ..terms.lowering import reachable
from ..terms.term import COMPARISONS, NAMED, ORDERINGS, Op, Term, bare, plain
from .edit_kinds import (
    MODELLED,
    TELLING_KINDS,
    changed_names,
    changed_parts,
    differs_by_signs_inside,
    dropped_terms,
    enclosing,
    equates_two_values,
    exchanges_a_name,
    exchanges_values,
    fixes_what_is_averaged,
    has_hidden_laws,
    is_differential_equation,
    is_lapse,
    is_one_symbol,
    leaves_a_law,
    only_adds_bars,
    permutes_indices,
    swaps_twins,
    works_out_a_derivative,
)
from .excuses import leans_on_a_distant_definition, may_be_a_law_of_its_own, may_excuse, may_lack_a_condition

_SMALLEST_TENTATIVE = 7  # nodes; a shorter equation is a premise too easily turned into an identity
_SMALLEST_BESIDE_UNREAD = 20  # nodes; on real papers, most shorter claims that one edit mends are right as they stand
_SMALLEST_SUSPECT, _SMALLEST_CALCULATION, _SMALLEST_UNPROVED = 11, 14, 32  # nodes

_MAY_BE_NO_CLAIM = frozenset({Ground.PREMISE, Ground.CASE})
_STRICT_AND_LAX = ({Op.LT, Op.LE}, {Op.GT, Op.GE})
_SLIGHT = frozenset({Ground.NAMED, Ground.PREMISE})
_NOT_READ = frozenset({Ground.UNREAD, Ground.REASON, Ground.NOTATION, Ground.CASE})
_MAY_VANISH = MODELLED | {Op.ENTROPY, Op.INFORMATION}
_POLYNOMIAL = frozenset({Op.NUMBER, Op.SYMBOL, Op.MUL, Op.DIV, Op.POW, Op.NEG, Op.PAREN})


class Weight(IntEnum):
    """What a counterexample is worth. The two in the middle rank a suspect among those of other rules."""

    NONE = 0
    POSSIBLE_SLIP = 55
    LIKELY_SLIP = 80
    REFUTATION = 100


def _only_undefined(step: Step, evidence: Evidence) -> bool:
    """Whether the counterexample is just a value outside a domain, which the text does not insist on."""
    return evidence.search.is_off_domain and step.general is not None and not step.general


def _leaves_a_range(step: Step, evidence: Evidence) -> bool:
    """Whether the counterexample makes up values of a function outside the range for which it is given."""
    unknown = tuple(
        each.subject.partition("#")[0] for each in step.doubts if each.ground is Ground.CASE and each.subject
    )
    return any(
        name.startswith(unknown) for name, _ in (evidence.counterexample.values if evidence.counterexample else ())
    )


def doubts(step: Step, evidence: Evidence) -> list[Doubt]:
    """Why the counterexample alone does not refute the step."""
    if evidence.impossible:  # it is no premise, though it may end an argument by contradiction
        kept = (Ground.MENTION, Ground.PREMISE) if step.restated else (Ground.MENTION,)  # n = 1, and then n > 1
        return [doubt for doubt in step.doubts if doubt.ground in kept]
    known = (*step.facts, *step.assumptions)
    ignored = [known[position].name for position in evidence.search.unconfirmed] if step.general is not None else []
    found = [*step.doubts, *(Doubt(Ground.EARLIER, f"the counterexample may not satisfy {name}") for name in ignored)]
    if step.abstraction:
        found.append(Doubt(Ground.NOTATION, f"no rule covers {step.abstraction}", Leeway(Reach.ANY)))
    if _leaves_a_range(step, evidence):
        found.append(Doubt(Ground.CASE, "the text gives no formula for some of its values", Leeway(Reach.ANY)))
    if _only_undefined(step, evidence):
        found.append(
            Doubt(Ground.CASE, "the right side is undefined at some values that the text may not mean to allow")
        )
    return found or [Doubt(Ground.PREMISE, "it may be a new premise")] * step.tentative


def ignored_definitions(step: Step, evidence: Evidence) -> list[int]:
    """Those that the counterexample had to leave out. One that an earlier step has shown is doubted like any result."""
    ignored = ((n, step.facts[n]) for n in evidence.search.unconfirmed if n < len(step.facts))
    return [n for n, fact in ignored if fact.statement.op is Op.DEFINE and not fact.lemma]


def weigh(
    step: Step,
    evidence: Evidence,
    repair: Candidate | None = None,
    first_line: bool = False,
    detour: bool = False,
    beside_a_proof: bool = False,
) -> Weight:
    """How far a slip explains the counterexample better than anything that the text may say or assume.

    `detour` says that the line after the step differs from the two around it, which are proved equal.
    `beside_a_proof` says that a link next to it is proved, which speaks for the reading of their line.
    """
    if any(doubt.ground is Ground.MISREAD for doubt in step.doubts):
        return Weight.NONE
    others = tuple(doubt for doubt in step.doubts if doubt.ground not in (Ground.MENTION, Ground.DISTANT))
    if others != step.doubts:
        weight = weigh(replace(step, doubts=others), evidence, repair, first_line, detour, beside_a_proof)
        if leans_on_a_distant_definition(step, repair):
            return min(weight, Weight.POSSIBLE_SLIP)
        mentions = (doubt for doubt in step.doubts if doubt.ground is Ground.MENTION)
        excuses = any(may_excuse(doubt, step, repair) for doubt in mentions)
        return min(weight, Weight.LIKELY_SLIP) if excuses else weight
    weight = _weight(step, evidence, repair, first_line, detour)
    if repair and weight is Weight.REFUTATION and not beside_a_proof and _may_be_chance(step, repair):
        weight = Weight.LIKELY_SLIP
    if step.abstraction or ignored_definitions(step, evidence) or (repair and may_be_a_law_of_its_own(step, repair)):
        weight = min(weight, Weight.LIKELY_SLIP)
    if weight in (Weight.NONE, Weight.REFUTATION) or not repair:
        return weight
    stands_alone = not (repair.neighbour or beside_a_proof)
    return Weight.NONE if _reads_as_a_law(step, repair) or (stands_alone and _is_far_fetched(step, repair)) else weight


def _is_far_fetched(step: Step, repair: Candidate) -> bool:
    """Whether the edit is of a kind that makes some identity of most true claims, if they lean on an unread fact."""
    assert step.claim is not None
    claim, edit = step.claim, repair.edit
    line = claim.args[repair.side]
    if repair.evidence.proof is None and size(claim) < _SMALLEST_UNPROVED and not is_calculation(step):
        return True
    if edit.kind == "conditioning" or equates_two_values(step, claim) or fixes_what_is_averaged(line, edit):
        return True
    if edit.kind in ("symbol", "operator") and _rewrites_a_model(step, line, edit):
        return True
    if _is_an_insertion(step, repair) and not (is_calculation(step) or step.restated):
        return True
    is_short = size(claim) < _SMALLEST_SUSPECT and len(claim.names) > 1
    return is_short and any(doubt.ground is Ground.UNREAD for doubt in step.doubts)


def _rewrites_a_model(step: Step, line: Term, edit: Edit) -> bool:
    """Whether it exchanges a mean, a density or the value of a function, of which the text may well say more."""
    parts = (part for path, new in edit.changes for part in (line.at(path), new))
    return bool(step.doubts) and any(has_hidden_laws(bare(part)) for part in parts)


def _is_an_insertion(step: Step, repair: Candidate) -> bool:
    assert step.claim is not None
    line = step.claim.args[repair.side]
    return repair.edit.kind == "factor" and size(repair.edit.apply(line)) > size(line)


def _may_be_chance(step: Step, repair: Candidate) -> bool:
    """An unread fact may leave a short claim one edit from an identity, and may supply any number."""
    unread = [doubt for doubt in step.doubts if doubt.ground is Ground.UNREAD]
    if step.claim is None:
        return False
    if not unread:
        return Op.APPLY in step.claim.ops and size(step.claim) < _SMALLEST_SUSPECT and _is_an_insertion(step, repair)
    if repair.neighbour:
        return size(step.claim.args[repair.side]) < _SMALLEST_TENTATIVE
    if size(step.claim) < _SMALLEST_BESIDE_UNREAD:
        return True
    changed = changed_names(step.claim.args[repair.side], repair.edit)
    is_apart = bool(changed) and changed.isdisjoint(leeway(unread).names)
    return not (is_apart or repair.edit.kind == "sign")


def _reads_as_a_law(step: Step, repair: Candidate) -> bool:
    """Whether it is a lone relation that gives a name a value, or speaks of unknown functions or probabilities."""
    lone = step.tentative or any(doubt.ground is Ground.PREMISE for doubt in step.doubts)
    if not (lone and step.claim) or step.claim.op not in COMPARISONS or works_out_a_derivative(step.claim):
        return False
    names_a_value = plain(step.claim.args[0]).op in (Op.SYMBOL, Op.INDEXED)
    is_algebra = size(step.claim) >= _SMALLEST_BESIDE_UNREAD and is_lapse(step.claim.args[repair.side], repair.edit)
    return names_a_value or not (is_algebra or step.claim.ops.isdisjoint((Op.APPLY, Op.PROBABILITY)))


def _weight(step: Step, evidence: Evidence, repair: Candidate | None, first_line: bool, detour: bool) -> Weight:
    claim, found = step.claim, doubts(step, evidence)
    if claim is None or evidence.counterexample is None:
        return Weight.NONE
    if not (evidence.proof or found):
        is_mended = repair is not None and repair.tight
        return Weight.REFUTATION if is_mended or not may_lack_a_condition(step, claim) else Weight.POSSIBLE_SLIP
    if repair is not None:
        is_explained = _assumption_explains(evidence, repair, first_line)
        return Weight.NONE if is_explained else _Repaired(step, claim, evidence, repair).weight()
    if evidence.proof:
        return Weight.NONE
    if detour and _is_a_line_of_working(step, claim, found):
        return Weight.LIKELY_SLIP
    return Weight.POSSIBLE_SLIP if _differs_unexplained(step, claim, found) else Weight.NONE


class _Repaired:
    """A step in doubt, with an edit that mends it. docs/method.md has the rules as a table."""

    def __init__(self, step: Step, claim: Term, evidence: Evidence, repair: Candidate) -> None:
        self.step, self.claim, self.evidence, self.repair = step, claim, evidence, repair
        self.found = doubts(step, evidence)
        self.grounds, self.open_to = {doubt.ground for doubt in self.found}, leeway(self.found)
        self.line, self.edit = claim.args[repair.side], repair.edit
        self.mended = self.edit.apply(self.line)
        self.lone = step.tentative or Ground.PREMISE in self.grounds
        self.gone = self.line.names - self.mended.names - claim.args[1 - repair.side].names

    def weight(self) -> Weight:
        if self._only_settles_a_range():
            return Weight.NONE
        if self._mends_two_steps():
            return Weight.REFUTATION
        if self.open_to.reach is Reach.ANY:
            return _possible_if(self._is_one_mark_from_an_identity())
        if self._drops_what_may_vanish() or not self.repair.tight or _only_undefined(self.step, self.evidence):
            return Weight.NONE
        if not self.open_to.names.isdisjoint(self.line.names ^ self.mended.names):
            return _possible_if(self._mistakes_a_symbol())
        if self._may_be_a_symmetry_or_a_law():
            return Weight.NONE
        if self.lone and not self._could_be_no_premise():
            same = self.claim.op is Op.EQ and self.claim.args[0].names == self.claim.args[1].names
            return _possible_if(same and size(self.claim) >= _SMALLEST_TENTATIVE)
        return Weight.NONE if self._may_give_a_name_its_value() else min(self._ceiling(), self._against_doubts())

    def _only_settles_a_range(self) -> bool:
        """The text may give the sign that bars stand for, and any range can be made empty."""
        repair = self.repair
        empties = repair.neighbour is not None and repair.vanishes and self.edit.kind not in TELLING_KINDS
        adds_bars = Ground.UNREAD in self.grounds and only_adds_bars(self.line, self.edit)
        return adds_bars or (empties and not self.grounds <= _SLIGHT)

    def _mends_two_steps(self) -> bool:
        """A range that was not read may be all that a bound lacks, and then dropping a term mends it too."""
        drastic = self.edit.kind == "phrase" or (self.edit.kind == "term" and self.claim.op in ORDERINGS)
        return self.repair.neighbour is not None and (not drastic or self.grounds <= _SLIGHT)

    def _is_one_mark_from_an_identity(self) -> bool:
        is_exact = self.repair.evidence.proof is not None and not self.repair.vanishes
        return is_exact and _is_slight(self.line, self.edit) and is_calculation(self.step)

    def _drops_what_may_vanish(self) -> bool:
        """The reason in words may be that such a mean or entropy is zero."""
        dropped = dropped_terms(self.claim) if Ground.REASON in self.grounds else ()
        return any(not _MAY_VANISH.isdisjoint(term.ops) for term in dropped)

    def _mistakes_a_symbol(self) -> bool:
        """A symbol on one side only is usually defined somewhere, unless it is the twin of one on the other side.

        Nor is it likely to be a second name for that one, if all that the text says of the step was read.
        """
        is_unaccounted = is_one_symbol(self.line, self.edit) and self.grounds.isdisjoint(_NOT_READ)
        return not self.lone and (swaps_twins(self.line, self.edit) or is_unaccounted)

    def _may_be_a_symmetry_or_a_law(self) -> bool:
        """The reason may be that two twins are equal. And the one thing that the text describes may obey H² = H."""
        if Ground.REASON in self.grounds and permutes_indices(self.line, self.edit):
            return True
        if self.gone and {Ground.PREMISE, Ground.REASON} <= self.grounds and swaps_twins(self.line, self.edit):
            return True
        algebraic = all(term.op is not Op.CALL or has_hidden_laws(term) for term in self.claim.walk())
        is_described = len(self.claim.names) == 1 and self.grounds >= _SLIGHT
        return is_described and algebraic and self.edit.kind not in TELLING_KINDS - {"operator"}

    def _could_be_no_premise(self) -> bool:
        """Whether a lone relation is meant as an identity, and not as an equation to solve or a quoted law."""
        step, claim, edit = self.step, self.claim, self.edit
        fitted = edit.cost >= SOLVED_COST and (step.tentative or len(claim.names) < 2)
        if edit.kind in ("conditioning", "relation", "phrase") and step.tentative:
            return False
        if fitted or (step.tentative and claim.names & self.open_to.names):
            return False
        if step.relation in (Op.IMPLIES, Op.IFF):
            solves = claim.args[0].names == claim.args[1].names and len(claim.args[1].names) > 1
            return (solves or size(claim.args[1]) >= _SMALLEST_TENTATIVE) and edit.kind != "term"
        fixes_number = any(not side.names for side in claim.args[:2])
        if fixes_number and step.tentative and claim.names and claim.ops <= {*_POLYNOMIAL, Op.ADD, Op.EQ}:
            return False  # a polynomial is set to a number to find its roots
        return size(claim) >= _SMALLEST_TENTATIVE and (edit.kind in TELLING_KINDS or not fixes_number)

    def _may_give_a_name_its_value(self) -> bool:
        """It may be an equation for the symbol that the edit removes, or that symbol may be short for a part."""
        line, edit = self.line, self.edit
        if self.step.tentative and Ground.PREMISE in self.grounds and edit.kind != "symbol" and self.gone:
            return True
        abbreviates = Ground.ONE_SIDED in self.grounds and (edit.kind == "phrase" or exchanges_a_name(line, edit))
        return abbreviates or exchanges_values(self.step, self.claim, self.repair.side, edit)

    def _ceiling(self) -> Weight:
        step, claim, repair = self.step, self.claim, self.repair
        proof, most = repair.evidence.proof, Weight.REFUTATION
        if not self.grounds <= _SLIGHT:
            most = _most_for(step, claim, repair, self.found)
            most = min(most, _most_beside_unknowns(step, claim, repair, self.lone))
        approximates = any(doubt.ground is Ground.CASE and doubt.leeway.names for doubt in self.found)
        if approximates and self.edit.kind != "sign" and size(self.mended) != size(self.line):
            return min(most, Weight.POSSIBLE_SLIP)  # the part may have been neglected
        if proof and not set(proof.used).isdisjoint(self.evidence.search.unconfirmed):
            return min(most, Weight.POSSIBLE_SLIP)  # it is mended by a fact that the counterexample may break
        return most

    def _against_doubts(self) -> Weight:
        line, edit = self.line, self.edit
        is_beyond = _is_beyond(self.found, self.step, line, edit)
        if edit.kind == "conditioning" and (not is_beyond or size(self.mended) > size(line)):
            return Weight.NONE  # dropping a condition is how a model says what is independent
        if is_beyond:
            return Weight.REFUTATION if self.repair.evidence.proof else Weight.LIKELY_SLIP
        if edit.kind == "term" and Ground.CASE in self.grounds:
            return Weight.NONE  # an approximation or a special case drops terms
        if {Ground.UNREAD, Ground.EARLIER} <= self.grounds and not is_lapse(line, edit):
            return Weight.NONE
        return Weight.POSSIBLE_SLIP if edit.kind == "term" or edit.cost >= SOLVED_COST else Weight.LIKELY_SLIP


def _possible_if(is_suspect: bool) -> Weight:
    return Weight.POSSIBLE_SLIP if is_suspect else Weight.NONE


def _is_a_line_of_working(step: Step, claim: Term, found: Sequence[Doubt]) -> bool:
    """Whether its right side is worked out from its left. A name or a constraint may stand between equals too."""
    if step.tentative or leeway(found).reach is Reach.ANY or any(doubt.ground is Ground.ONE_SIDED for doubt in found):
        return False
    before, after = claim.args[:2]
    known = reachable(before.names, [fact.statement for fact in step.facts])
    return size(after) >= _SMALLEST_TENTATIVE and after.names <= known and bool(after.names or not before.names)


def _differs_unexplained(step: Step, claim: Term, found: Sequence[Doubt]) -> bool:
    """Whether an equation has the same several symbols on both sides, and nothing points at a reason to differ."""
    if claim.op is not Op.EQ or claim.args[0].names != claim.args[1].names or len(claim.names) < 2 or step.tentative:
        return False
    grounds, open_to = {doubt.ground for doubt in found}, leeway(found)
    if grounds == {Ground.NAMED}:
        return not any(term.op in (Op.EXPECT, Op.VARIANCE) and term.args[1:] for term in claim.walk())  # conditioned
    elementary = not any(map(has_hidden_laws, claim.walk()))
    return elementary and grounds <= {*_SLIGHT, Ground.REASON} and not open_to.names and open_to.reach < Reach.ANY


def _most_beside_unknowns(step: Step, claim: Term, repair: Candidate, lone: bool) -> Weight:
    """What a repair can show at best, where the step may be what tells of a function, or of values given in words."""
    line, edit = claim.args[repair.side], repair.edit
    is_a_figure = claim.op in COMPARISONS and not all(side.names for side in claim.args[:2])
    if is_a_figure and edit.apply(line).names - line.names:
        return Weight.NONE
    is_given = any(doubt.ground is Ground.ONE_SIDED for doubt in step.doubts) and not repair.neighbour
    if is_a_figure and is_given and line.names and edit.kind != "sign":
        return Weight.POSSIBLE_SLIP  # it only makes symbols cancel, whose values the data may give
    if not any(doubt.ground is Ground.DESCRIBED and not doubt.subject for doubt in step.doubts):
        return Weight.REFUTATION
    if leaves_a_law(step, claim, repair.side, edit):
        return Weight.NONE if lone or is_a_figure else Weight.POSSIBLE_SLIP
    return Weight.POSSIBLE_SLIP if lone and is_differential_equation(step, claim) else Weight.REFUTATION


def _most_for(step: Step, claim: Term, repair: Candidate, found: Sequence[Doubt]) -> Weight:
    """What a repair can show at best, where part of the text was not understood."""
    line, edit, grounds = claim.args[repair.side], repair.edit, {doubt.ground for doubt in found}
    unread = not grounds.isdisjoint((Ground.UNREAD, Ground.EARLIER))
    is_chosen = {Ground.ONE_SIDED, Ground.REASON} <= grounds  # "optimising over η"
    if claim.op in ORDERINGS and edit.relation is not None and (unread or is_chosen):
        if {claim.op, edit.relation} in _STRICT_AND_LAX:
            return Weight.NONE  # any unread condition may rule out the case of equality
        if Ground.ONE_SIDED in grounds or any(plain(side).op is Op.SYMBOL for side in claim.args):
            return Weight.NONE  # a condition on a name that only one side has
        # One that the premises deny may be a condition under test.
        return Weight.POSSIBLE_SLIP if step.tentative or Ground.PREMISE in grounds else Weight.REFUTATION
    if claim.op is Op.IMPLIES and repair.side == BEFORE and edit.kind == "relation" and not repair.neighbour:
        return Weight.NONE  # anything follows from a line that the facts deny
    negates_line = edit.kind == "sign" and all(not path for path, _ in edit.changes)
    if negates_line and step.symbols and any(doubt.leeway.names for doubt in found if doubt.ground is Ground.REASON):
        return Weight.NONE  # as a skew matrix does
    conclusion = claim.args[1] if claim.op is Op.IMPLIES and Ground.ONE_SIDED in grounds else claim
    if conclusion.op in ORDERINGS and edit.relation is None:
        # A bound is meant to differ from an equation, by something whose sign the text may well give.
        return Weight.NONE if any(map(has_hidden_laws, claim.walk())) else Weight.POSSIBLE_SLIP
    of_a_law = edit.kind == "operator" and any(has_hidden_laws(line.at(path)) for path, _ in edit.changes)
    telling = edit.kind in TELLING_KINDS and not of_a_law
    one_sided = claim.args[0].names ^ claim.args[1].names if claim.op in COMPARISONS else frozenset()
    excused = unread or (Ground.REASON in grounds and edit.kind != "symbol")
    if excused and not telling and not one_sided.isdisjoint(line.names ^ edit.apply(line).names):
        mistaken = swaps_twins(line, edit) or grounds.isdisjoint(_NOT_READ)
        return Weight.POSSIBLE_SLIP if mistaken else Weight.NONE  # it may be 1, or 0, or the other
    zeroes = repair.vanishes and edit.kind not in ("sign", "order")
    if zeroes and (not telling or any(map(has_hidden_laws, line.walk()))):
        return Weight.NONE  # any factor can be made zero, and any range empty
    if edit.kind == "sign" and Ground.REASON in grounds and unread and differs_by_signs_inside(claim, line, edit):
        return Weight.NONE  # the reason may be a symmetry of a function, or of a law
    if telling:
        return Weight.REFUTATION
    around = (line.at(path[:depth]) for path, _ in edit.changes for depth in range(len(path) + 1))
    moved = edit.kind in ("power", "symbol", "subscript", "phrase", "function") and any(map(has_hidden_laws, around))
    murky = unread and any(map(has_hidden_laws, claim.walk()))
    return Weight.LIKELY_SLIP if moved or murky else Weight.REFUTATION


def is_calculation(step: Step) -> bool:
    """Whether it is a long link between the same symbols. No notation leaves one a sign from an identity."""
    claim, sweeping = step.claim, {doubt.ground for doubt in step.doubts if doubt.leeway.reach is Reach.ANY}
    if claim is None or claim.op is not Op.EQ or step.tentative or not sweeping.isdisjoint(_MAY_BE_NO_CLAIM):
        return False
    return claim.args[0].names == claim.args[1].names and size(claim) >= _SMALLEST_CALCULATION


def _is_slight(line: Term, edit: Edit) -> bool:
    """A sign, a number or a lost mark, outside every argument and index."""
    is_small = edit.kind in ("sign", "number", "constant", "power") and edit.cost < SOLVED_COST
    return is_small and len(edit.changes) == 1 and not any(term.op in NAMED for term in enclosing(line, edit))


def may_tell(open_to: Leeway, line: Term, edit: Edit) -> bool:
    """Whether `weigh` could give any weight to an edit that mends one step only. No other is worth trying."""
    if open_to.reach is Reach.ANY:
        return _is_slight(line, edit)
    untouched = open_to.names.isdisjoint(line.names ^ edit.apply(line).names)
    return untouched or swaps_twins(line, edit) or is_one_symbol(line, edit)


def _assumption_explains(evidence: Evidence, repair: Candidate, first_line: bool) -> bool:
    """Whether the natural assumptions that prove the step are a better account of it than the repair."""
    strong = [guess for guess in evidence.guesses if guess.kind not in ("positive", "nonzero")]
    if repair.neighbour is not None:
        return bool(evidence.guesses and not strong and (repair.evidence.guesses or not repair.tight))
    return bool(evidence.guesses) and (len(strong) < 2 or (first_line and repair.side == BEFORE))


def _is_beyond(found: Sequence[Doubt], step: Step, line: Term, edit: Edit) -> bool:
    """Whether the doubts cannot account for the edit."""
    parts, names = changed_parts(line, edit), changed_names(line, edit)
    open_to = leeway(found)
    fitted = edit.kind == "term" or (edit.cost >= SOLVED_COST and edit.kind != "number")
    if edit.kind in TELLING_KINDS and not (fitted and open_to.reach is Reach.TERM):
        return True
    # No reason makes a product of free numbers vanish, as one may make a mean vanish or a matrix symmetric.
    numbers = names.isdisjoint(step.symbols) and all(part.ops <= _POLYNOMIAL for part in parts)
    subjects = (doubt.subject for doubt in found if doubt.ground is not Ground.NAMED)
    free = names.isdisjoint(subjects) and (numbers or names <= (step.general or set()))
    covered = open_to.reach is Reach.TERM if fitted else any(doubt.ground is Ground.REASON for doubt in found)
    return names.isdisjoint(open_to.names) and (free or not covered)
