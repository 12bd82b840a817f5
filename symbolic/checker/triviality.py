"""Proofs that hold for the wrong reason: a guess, a side condition or a premise has taken the content out of a step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from ..model.derivation import Edit
from ..model.evidence import Guess, Proof, ProofBudget
from ..terms.lowering import reachable
from ..terms.printing import to_tex, to_text
from ..terms.term import COMPARISONS, NAMED, ORDERINGS, WRAPPERS, ZERO, Op, Path, Term, bare, plain, symbol
from .question import Question

_FEW_NAMES, _MOST_DOUBLINGS = 3, 6
_ARITHMETIC = WRAPPERS | {Op.EQ, Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.TRANSPOSE}
_DERIVATIVES = (Op.PARTIAL, Op.DERIVATIVE)


def is_degenerate(question: Question, guesses: Sequence[Guess]) -> bool:
    """Whether a guess is the claim itself, or the guesses only make it hold by wiping out its content."""
    left, right = question.claim.args[:2]
    if question.claim.op in (Op.LE, Op.GE) and Op.CALL in left.ops & right.ops:
        # An inequality that points the wrong way holds in its case of equality.
        if replace(question, claim=Term(Op.EQ, (left, right))).assuming(*(g.statement for g in guesses)).prove():
            return True
    if (
        len(guesses) == 1
        and question.claim.op in COMPARISONS
        and Op.CALL not in question.claim.ops
        and len(question.claim.names) == 1
    ):
        return (
            replace(question, claim=guesses[0].statement).assuming(question.claim).prove() is not None
            or guesses[0].kind == "symmetric"
        )
    if not (left.names and right.names) or all(guess.kind != "independent" for guess in guesses):
        return False
    follows = question.claim.op in (Op.IMPLIES, Op.IFF)
    emptied = question.conclusion_alone() if follows else replace(question, claim=Term(Op.EQ, (left, left - left)))
    return emptied.assuming(*(guess.statement for guess in guesses)).prove() is not None


def may_narrow(question: Question, condition: Term) -> bool:
    """Whether a side condition bounds symbols whose range the text has stated. Nonzero divisors go without saying."""
    if question.claim.op not in COMPARISONS or not condition.names:
        return False
    if condition.op not in ORDERINGS:
        return _narrows_an_index(question, condition)
    ranges = (fact for fact in question.facts if fact.op in COMPARISONS - {Op.EQ} or Op.INTERVAL in fact.ops)
    stated = {name for fact in ranges if len(fact.names) == 1 for name in fact.names}
    limits = {name for term in question.claim.walk() if term.op is Op.RANGE for name in term.names}
    if not limits.isdisjoint(condition.names):
        return len(condition.names) == 1 and condition.names <= stated
    plain_symbols = condition.ops.isdisjoint((Op.APPLY, Op.INDEXED, Op.DENSITY))
    return plain_symbols and condition.names <= stated.union(question.general or (), question.restricted)


def _narrows_an_index(question: Question, condition: Term) -> bool:
    """Whether it says which cell a derivative is taken in, of an index that the text has placed itself."""
    if condition.op is not Op.NE and not (condition.op is Op.MEMBER and condition.args[1].op is Op.RANGE):
        return False
    targets = (plain(term.args[1]) for term in question.claim.walk() if term.op is Op.PARTIAL)
    indices = {name for target in targets for index in target.args for name in index.names}
    placing = (fact for fact in question.facts if fact.op in COMPARISONS or Op.RANGE in fact.ops)
    return any(condition.args[0].names & indices & side.names for fact in placing for side in fact.args[:1])


def why_trivial(question: Question, proof: Proof) -> str:
    """Empty, unless the reading has left the step nothing to say."""
    if _is_all_constant(question):
        return "the variable of its constant occurs on neither side"
    if zero := _forced_to_zero(question, proof):
        return f"its premises force {to_text(zero)} to be zero"
    if (derivative := _empty_derivative(question)) and not _holds_with_dependence(question, derivative):
        return f"{to_text(derivative)} is zero as read: the dependence is not written"
    for fact in (question.facts[at] for at in proof.used if at < len(question.facts)):
        if derivative := _empty_in_premise(question, fact):
            return f"{to_text(derivative)} in a premise is zero as read: the dependence is not written"
    if question.claim.op in COMPARISONS and (carried := _carried_zero(question)):
        return f"{to_text(carried)} is zero as read: the dependence is not written"
    return ""


def has_an_empty_definition(question: Question) -> bool:
    """Whether a name is defined through a derivative that is zero as read."""
    derivative = _empty_derivative(question)
    return derivative is not None and derivative not in question.claim.walk()


def _is_all_constant(question: Question) -> bool:
    """Any two sides are equal up to a constant, if neither has the variable that it is to be free of."""
    claim = question.claim
    if claim.op not in (Op.OFFSET, Op.PROPORTIONAL):
        return False
    names = reachable(claim.args[0].names | claim.args[1].names, question.facts)
    return all(names.isdisjoint(variable.names) for variable in claim.args[2:])


def _forced_to_zero(question: Question, proof: Proof) -> Term | None:
    """A symbol that both sides keep, beside others, and that the proof's equations leave no value but zero.

    The author would have dropped it, so one of those equations is a slip or was misread. Where the text sets the symbol
    to zero outright, the reader has already judged whether that counts.
    """
    claim, stated = question.claim, set(proof.used) - question.lemmas  # an earlier claim stands or falls by itself
    used = [fact for position, fact in enumerate(question.facts) if position in stated]
    if claim.op not in COMPARISONS or len(claim.names) < 2:
        return None
    equations = tuple(fact for fact in used if fact.op is Op.EQ and len(fact.names) <= _FEW_NAMES)
    for name in sorted(claim.args[0].names & claim.args[1].names):
        variable = symbol(name)
        about = [fact for fact in equations if variable in fact.walk()]
        if about and not any(plain(fact).args == (variable, ZERO) for fact in about):
            if Question(Term(Op.EQ, (variable, ZERO)), question.symbols, equations).prove(quick=True):
                return variable
    return None


def left_without_effect(question: Question, proof: Proof) -> str | None:
    """A name on which the new line depends, but which the proof's equations and definitions would let it double."""
    claim, used = question.claim, [question.facts[at] for at in proof.used if at < len(question.facts)]
    ranges = [fact for fact in used if not _is_equation(fact)]
    if claim.op not in (Op.EQ, Op.IMPLIES, Op.IFF) or not claim.args[0].names or ranges == used:
        return None
    before, after = claim.args
    # Where the text sets a symbol to zero outright, the reader has already judged whether that counts.
    zeros = {plain(fact).args[0].data for fact in used if fact.op is Op.EQ and plain(fact).args[1] == ZERO}
    for name, doubled in islice((pair for pair in _doublings(after) if pair[0] not in zeros), _MOST_DOUBLINGS):
        if _is_proved(question, (before, doubled), used) and not _is_proved(question, (after, doubled), ranges):
            return None if _is_proved(question, (before, after), ranges) else name
    return None


def _is_zero(question: Question, term: Term, definitions: list[Term]) -> bool:
    return _is_proved(replace(question, claim=Term(Op.EQ)), (term, ZERO), definitions)


def _empty_derivative(question: Question) -> Term | None:
    """A derivative that is zero as read, which nobody would write of an unknown, or with no other beside it."""
    claim, definitions = question.claim, [fact for fact in question.facts if fact.op is Op.DEFINE]
    lines = (claim, *(fact.args[1] for fact in definitions if fact.args[0].data in claim.names))
    found = dict.fromkeys(term for line in lines for term in line.walk() if term.op in _DERIVATIVES)
    defined = {fact.args[0].data for fact in definitions}
    are_all_blind = all(_is_blind(term) and defined.isdisjoint(term.names) for term in found)
    for term in islice((term for term in found if are_all_blind or _is_unknown(term, defined)), _MOST_DOUBLINGS):
        if _is_zero(question, term, definitions):
            return term
    return None


def _empty_in_premise(question: Question, fact: Term) -> Term | None:
    """A derivative that the claim lacks. An equation such as ∂ₜu(0) = g would make g zero through it."""
    if fact.op is not Op.EQ or fact.ops.isdisjoint(_DERIVATIVES) or ZERO in map(bare, fact.args):
        return None
    derivative = _empty_derivative(replace(question, claim=fact))
    side = next((bare(side) for side in fact.args if bare(side).op in _DERIVATIVES), None)
    definitions = [each for each in question.facts if each.op is Op.DEFINE]
    derivative = derivative or (side if side and _is_zero(question, side, definitions) else None)
    return derivative if derivative and plain(derivative) not in plain(question.claim).walk() else None


def _carried_zero(question: Question) -> Term | None:
    """A derivative of a compound, or a variance, that the new line still writes out though it is zero as read."""
    definitions = [fact for fact in question.facts if fact.op is Op.DEFINE]
    defined = {fact.args[0].data for fact in definitions}

    def hides_a_dependence(term: Term) -> bool:
        if term.op in _DERIVATIVES:
            is_unknown = not term.ops.isdisjoint((Op.DENSITY, Op.APPLY)) or not defined.isdisjoint(term.names)
            return is_unknown and not _is_unknown(term, defined)
        return term.op in (Op.VARIANCE, Op.COVARIANCE) and not defined.isdisjoint(term.names)

    written = dict.fromkeys(filter(hides_a_dependence, question.claim.args[1].walk()))
    zeros = [term for term in islice(written, _MOST_DOUBLINGS) if _is_zero(question, term, definitions)]

    def as_unknowns(term: Term) -> Term:
        variables = dict.fromkeys(part for part in term.walk() if part.op is Op.SYMBOL) if term in zeros else ()
        return Term(Op.APPLY, tuple(variables), f"§{zeros.index(term)}") if term in zeros else term.map(as_unknowns)

    # A step that only moves it about holds whatever it is.
    before, after = map(as_unknowns, question.claim.args[:2]) if zeros else (ZERO, ZERO)
    return zeros[0] if zeros and not _is_proved(question, (before, after), question.facts) else None


def _holds_with_dependence(question: Question, derivative: Term) -> bool:
    """Whether the step is proved too where the unknown does depend on the variable, as a step by linearity is."""
    inner, variable = _differentiated(derivative), plain(derivative.args[derivative.op is Op.PARTIAL])
    names = {inner.data} if inner.op in NAMED else inner.names

    def dependent(term: Term) -> Term:
        term = term.map(dependent)
        return Term(Op.APPLY, (*term.args, variable), term.data) if term.op in NAMED and term.data in names else term

    if not variable.names.isdisjoint(names):
        return False
    facts = tuple(map(dependent, question.facts))
    wider = Question(dependent(question.claim), question.symbols, facts, budget=ProofBudget.QUICK)
    return wider.prove() is not None and _empty_derivative(wider) is None


def _differentiated(term: Term) -> Term:
    """What stands under the derivatives, powers and functions such as log. Of uv, it is v."""
    term = bare(term)
    if term.op is Op.MUL and all(factor.op is Op.SYMBOL for factor in term.args):
        return term.args[-1]
    is_around = term.op in (*_DERIVATIVES, Op.POW, Op.CALL) and term.args
    return _differentiated(term.args[term.op is Op.DERIVATIVE]) if is_around else term


def _is_blind(derivative: Term) -> bool:
    """Whether it is of some symbols, but its variable is not among them."""
    body, variable = derivative.args if derivative.op is Op.PARTIAL else derivative.args[1::-1]
    variable = plain(variable)
    own = {variable.data} if variable.op is Op.INDEXED else variable.args[0].names if variable.op is Op.ENTRY else None
    return bool(body.names) and body.names.isdisjoint(own or variable.names)


def _is_unknown(derivative: Term, defined: set[str]) -> bool:
    inner = _differentiated(derivative)
    return inner.op in NAMED and inner.data not in defined


def _is_proved(question: Question, lines: tuple[Term, Term], facts: Sequence[Term]) -> bool:
    claim = Term(question.claim.op, lines)
    return Question(claim, question.symbols, tuple(facts), budget=ProofBudget.QUICK).prove() is not None


def _is_equation(fact: Term) -> bool:
    return _is_equation(fact.args[1]) if fact.op is Op.FORALL else plain(fact).op in (Op.EQ, Op.DEFINE)


def _doublings(line: Term) -> Iterator[tuple[str, Term]]:
    """The line with one name or norm doubled, for each that is a term or a factor in it, and no index or argument."""

    def places(term: Term, here: Path) -> Iterator[tuple[str, Path]]:
        if term.op in NAMED:
            yield from [(term.data, here)] * (term.data in line.names)
        elif term.op is Op.CALL and term.data in ("norm", "euclidean"):
            yield to_tex(term), here
        elif term.op in _ARITHMETIC or (term.op is Op.CALL and term.data == "sqrt"):
            for position, part in enumerate(term.args[: 1 if term.op is Op.POW else None]):
                yield from places(part, (*here, position))
        elif term.op in (Op.SUM, Op.INTEGRAL):
            yield from places(term.args[1], (*here, 1))

    found = list(places(line, ()))
    for name in sorted({name for name, _ in found}):
        changes = tuple((path, 2 * line.at(path)) for other, path in found if other == name)
        yield name, Edit(changes, "constant").apply(line)
