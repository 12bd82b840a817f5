"""Edits that make a step true only by taking all content out of it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from ..checker.question import Question
from ..model.derivation import Edit
from ..terms.term import ONE, ZERO, Op, Term, plain
from .sites import size

_SMALLEST_RESTATEMENT = 5  # nodes


@dataclass(frozen=True)
class Emptiness:
    question: Question
    holds: Callable[[Term], bool]
    """Whether a claim is seen to hold in the worlds of the search."""
    doubtful: bool
    restated: bool

    def is_empty(self, mended: Question, edit: Edit) -> bool:
        claim, written = mended.claim, self.question.claim
        left, right = (_flattened(side) for side in claim.args[:2])
        if _cancellations(claim) > _cancellations(written):
            return True
        if self.doubtful and any(count(claim) > count(written) for count in (_idle_sums, _empty_ranges)):
            return True
        if edit.kind == "factor" and _is_a_multiple(claim) and not _is_a_multiple(written):
            return True  # it copies the other side, beside something that may be 1
        if left == right:
            whole = edit.kind == "phrase" or any(not path and edit.kind == "symbol" for path, _ in edit.changes)
            changed = size(left) if whole else max(len(edit.changes), abs(size(claim) - size(written)))
            return not (self.restated and size(left) >= _SMALLEST_RESTATEMENT and 3 * changed <= size(left))
        if claim.op in (Op.IMPLIES, Op.IFF):
            # After an identity, a row is a claim of its own, and may well be one too.
            after_identity = mended.tentative and replace(mended.conclusion_alone(), claim=claim.args[0]).prove()
            return not after_identity and mended.conclusion_alone().prove() is not None
        is_zero = claim.op is Op.EQ and ZERO not in (left, right) and self.vanishes(claim.args[0])
        return is_zero and not any(map(self.vanishes, written.args))

    def vanishes(self, line: Term) -> bool:
        return self.holds(Term(Op.EQ, (line, ZERO)))


def _is_a_multiple(claim: Term) -> bool:
    """Whether one side is a factor of the other."""
    left, right = map(_flattened, claim.args[:2])
    return any(one.op is Op.MUL and other in one.args for one, other in ((left, right), (right, left)) if other.names)


def _cancellations(term: Term) -> int:
    """How often the term has x − x or x / x."""
    nodes = plain(term).walk()
    return sum(
        (inner.op is Op.DIV and inner.args[0] == inner.args[1])
        or (inner.op is Op.ADD and any(-part in inner.args for part in inner.args))
        for inner in nodes
    )


def _idle_sums(term: Term) -> int:
    """How many sums have terms with an index, but not with theirs."""
    sums = (inner for inner in term.walk() if inner.op is Op.SUM and Op.INDEXED in inner.args[1].ops)
    return sum(inner.args[0].data not in inner.args[1].names for inner in sums)


def _empty_ranges(term: Term) -> int:
    """How many run from i + 1 to i, or from i to i − 1."""
    ends = (map(_flattened, inner.args[:2]) for inner in term.walk() if inner.op is Op.RANGE)
    return sum(low == _flattened(high + ONE) or high == _flattened(low - ONE) for low, high in ends)


def _flattened(term: Term) -> Term:
    term = plain(term).map(_flattened)
    if term.op in (Op.ADD, Op.MUL):
        return Term(
            term.op, tuple(inner for part in term.args for inner in (part.args if part.op is term.op else (part,)))
        )
    return term
