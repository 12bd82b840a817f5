"""What else than a slip may account for a counterexample. `weighing` says how much each of these takes from it."""

from __future__ import annotations

from ..model.derivation import Step
from ..model.doubt import Doubt, Ground, Reach
from ..model.evidence import Candidate
from ..repair.sites import SOLVED_COST
from ..terms.lowering import definitions, reachable
from ..terms.term import ORDERINGS, Op, Term
from .edit_kinds import TELLING_KINDS, changed_names, enclosing, has_hidden_laws, only_adds_bars, swaps_twins

_OF_A_SETTING = frozenset({Op.APPLY, Op.PROBABILITY, Op.DENSITY, Op.EXTREMUM})


def leans_on_a_distant_definition(step: Step, repair: Candidate | None) -> bool:
    """It does not, if an edit mends the step without one. A sign hardly goes wrong through a letter's old meaning."""
    names = {doubt.subject for doubt in step.doubts if doubt.ground is Ground.DISTANT}
    if repair is None or repair.evidence.proof is None:
        return bool(names)
    if step.claim and not names.isdisjoint(changed_names(step.claim.args[repair.side], repair.edit)):
        return repair.edit.kind not in TELLING_KINDS
    used = (step.facts[n].statement for n in repair.evidence.proof.used if n < len(step.facts))
    return repair.edit.kind != "sign" and any(fact.op is Op.DEFINE and fact.args[0].data in names for fact in used)


def may_excuse(mention: Doubt, step: Step, repair: Candidate | None) -> bool:
    """A law of one symbol, such as ε² = 0, would hardly turn a sign, shift an index or spoil two steps alike."""
    if not mention.subject or repair is None or step.claim is None:
        return True
    line, edit = step.claim.args[repair.side], repair.edit
    is_fitted = edit.kind in ("term", "phrase") or edit.cost >= SOLVED_COST or only_adds_bars(line, edit)
    is_fitted |= len(edit.changes) > 1 and edit.kind != "sign"
    is_fitted |= edit.kind == "offset" and all(len(path) < 2 for path, _ in edit.changes)  # as ab − ba = 1 gives
    is_alone = step.claim.names == {mention.subject} and edit.kind != "sign"  # as in φ² = φ + 1
    is_told_of = mention.leeway.reach is Reach.TERM and (is_alone or edit.kind in ("power", "factor"))
    is_there = any(mention.subject in line.at(path[:-1]).names | new.names for path, new in edit.changes)
    return (is_fitted or is_told_of) and is_there and not repair.neighbour


def may_lack_a_condition(step: Step, claim: Term) -> bool:
    """Whether a claim that no edit mends is likelier to lean on its setting than to be wrong throughout.

    It is not, if it is plain algebra between the same symbols, or if the text has said what each symbol may be.
    A range does not say that a formula is set to a number to be solved, or what ties two entries of a sequence.
    """
    if step.general is None:
        return False
    statements = [fact.statement for fact in step.facts]
    defined = definitions(statements)
    left, right = (reachable(side.names, statements).difference(defined) for side in claim.args[:2])
    is_unknown = any(term.op in _OF_A_SETTING and term.data not in defined for term in claim.walk())
    escaped = {term.args[0].data for term in claim.walk() if term.op in (Op.SUM, Op.PRODUCT)}
    if claim.op is Op.EQ and (_relates_entries(claim) or not (left and right)):
        return not left | right <= step.general | escaped
    if claim.op not in ORDERINGS and left ^ right <= escaped and not is_unknown:
        return False
    stated = (fact.statement for fact in (*step.facts, *step.assumptions) if not fact.lemma)
    sized = (name for name, sort in step.symbols.items() if sort.shape)
    return not left | right <= step.general.union(sized, *(fact.names for fact in stated if fact.op is not Op.DEFINE))


def _relates_entries(claim: Term) -> bool:
    entries = {term for term in claim.walk() if term.op is Op.INDEXED and term.names <= claim.names}
    return len({term.data for term in entries}) < len(entries)


def may_be_a_law_of_its_own(step: Step, repair: Candidate) -> bool:
    """Whether the edit does what a fact about one part would: a symmetry of a law, a vanishing term, a second name."""
    assert step.claim is not None
    line, edit = step.claim.args[repair.side], repair.edit
    around = enclosing(line, edit)
    grounds = {doubt.ground for doubt in step.doubts}
    if Ground.UNREAD in grounds and any(term.op is Op.PROBABILITY for term in around):
        return True
    if Ground.REASON in grounds and edit.kind == "offset" and any(term.op is Op.RANGE for term in around):
        return True  # the first or last term may be zero
    if {Ground.PREMISE, Ground.REASON} <= grounds and edit.kind in ("subscript", "offset") and not repair.neighbour:
        return True  # the reason may be that the sequence is constant
    if not (grounds & {Ground.UNREAD, Ground.NOTATION} and any(map(has_hidden_laws, step.claim.walk()))):
        return False
    return repair.vanishes or (edit.kind == "symbol" and not swaps_twins(line, edit))
