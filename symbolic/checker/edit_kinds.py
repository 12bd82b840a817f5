"""What an edit does to its line. The policy says what each of these is worth."""

from ..model.derivation import Edit, Step
from ..repair.sites import difference, related
from ..terms.lowering import definitions
from ..terms.operators import operator_of
from ..terms.printing import to_tex
from ..terms.term import COMPARISONS, NAMED, Op, Term, bare, plain

# Hardly any unread fact could make a line right that one of these edits makes provable.
TELLING_KINDS = frozenset({"sign", "number", "constant", "offset", "operator", "index", "relation"})
MODELLED = frozenset({Op.APPLY, Op.EXPECT, Op.PROBABILITY, Op.COVARIANCE, Op.VARIANCE, Op.DENSITY, Op.EXTREMUM})
_LAPSE_COST = 14


def changed_parts(line: Term, edit: Edit) -> list[Term]:
    return [part for path, new in edit.changes for side in difference(line.at(path), new) for part in side]


def changed_names(line: Term, edit: Edit) -> frozenset[str]:
    return frozenset[str]().union(*(part.names for part in changed_parts(line, edit)))


def enclosing(line: Term, edit: Edit) -> list[Term]:
    """The parts of the line that a change lies inside."""
    return [line.at(path[:depth]) for path, _ in edit.changes for depth in range(len(path))]


def has_hidden_laws(term: Term) -> bool:
    """Whether its values may be tied by a property that papers leave to words, such as independence or invariance."""
    return term.op in MODELLED or (term.op is Op.CALL and operator_of(term).on_matrices)


def swaps_twins(line: Term, edit: Edit) -> bool:
    pairs = ((line.at(path), new) for path, new in edit.changes)
    return all({old.op, new.op} <= {Op.SYMBOL, Op.INDEXED} and related(old.data, new.data) for old, new in pairs)


def is_one_symbol(line: Term, edit: Edit) -> bool:
    """Whether the edit exchanges one symbol for another throughout the line."""
    mended = edit.apply(line).names
    return edit.kind == "symbol" and len(line.names - mended) == 1 and bool(mended - line.names)


def exchanges_a_name(line: Term, edit: Edit) -> bool:
    """Whether it writes a symbol for an expression, or the other way round."""
    pairs = ((bare(line.at(path)), bare(new)) for path, new in edit.changes)
    return edit.kind == "symbol" and any(
        sum(part.op in (Op.SYMBOL, Op.INDEXED) for part in pair) == 1 for pair in pairs
    )


def exchanges_values(step: Step, claim: Term, side: int, edit: Edit) -> bool:
    """Whether all that the step does to an unknown function is to put one value for another, as a symmetry allows."""
    line, other = claim.args[side], claim.args[1 - side]
    mended = _values(step, edit.apply(line)) | _values(step, other)
    functions = {value.data for value in mended}
    return len(mended) == len(functions) and any(value.data in functions for value in _values(step, line) - mended)


def equates_two_values(step: Step, claim: Term) -> bool:
    """Whether each side is just a value of an unknown function. Any two become equal by an edit of the arguments."""
    return claim.op is Op.EQ and all(plain(side) in _values(step, side) for side in claim.args)


def fixes_what_is_averaged(line: Term, edit: Edit) -> bool:
    """Whether it turns E[X] into E[μ]. That X has the mean μ is the likelier account."""
    return is_one_symbol(line, edit) and any(path and line.at(path[:-1]).op is Op.EXPECT for path, _ in edit.changes)


def permutes_indices(line: Term, edit: Edit) -> bool:
    """Whether it turns K₂₁ into K₁₂, as a symmetry would."""
    pairs = [(plain(line.at(path)), plain(new)) for path, new in edit.changes]
    return bool(pairs) and all(
        old.op is new.op in (Op.SYMBOL, Op.INDEXED) and sorted(to_tex(old)) == sorted(to_tex(new)) for old, new in pairs
    )


def dropped_terms(claim: Term) -> set[Term]:
    """The terms that an equation leaves out, if that is all it does."""
    before, after = ({*side.args} if side.op is Op.ADD else {side} for side in map(plain, claim.args[:2]))
    return before - after if claim.op is Op.EQ and after < before else set()


def differs_by_signs_inside(claim: Term, line: Term, edit: Edit) -> bool:
    """Whether the edit lies in a function's argument, or in a mean that the other side has too but for signs."""
    means = [{_unsigned(term) for term in side.walk() if term.op is Op.EXPECT} for side in claim.args[:2]]
    return any(term.op is Op.APPLY or _unsigned(term) in means[0] & means[1] for term in enclosing(line, edit))


def _unsigned(term: Term) -> Term:
    term = bare(term)
    return _unsigned(term.args[0]) if term.op is Op.NEG else term.map(_unsigned)


def leaves_a_law(step: Step, claim: Term, side: int, edit: Edit) -> bool:
    """Whether the mended step still says something of an unknown function, and is no mere algebra on its values."""
    if claim.op not in COMPARISONS:
        return False
    lines = edit.apply(claim.args[side]), claim.args[1 - side]
    mended, other = ({value.names for value in _values(step, line)} for line in lines)
    return mended != other


def is_differential_equation(step: Step, claim: Term) -> bool:
    """Whether the two sides have different derivatives of unknown functions."""
    left, right = (
        {term for term in plain(line).walk() if term.op in (Op.PARTIAL, Op.DERIVATIVE) and _values(step, term)}
        for line in claim.args[:2]
    )
    return left != right and not works_out_a_derivative(claim)


def works_out_a_derivative(claim: Term) -> bool:
    """Whether its left side is the derivative of a compound, such as a quotient, and the right has no such thing."""
    left, right = (plain(line) for line in claim.args[:2])
    return _is_derivative_of_compound(left) and not any(map(_is_derivative_of_compound, right.walk()))


def _is_derivative_of_compound(term: Term) -> bool:
    if term.op not in (Op.PARTIAL, Op.DERIVATIVE):
        return False
    body = term.args[0 if term.op is Op.PARTIAL else 1]
    return body.op not in (*NAMED, Op.APPLY, Op.DENSITY, Op.PARTIAL, Op.DERIVATIVE)


def _values(step: Step, line: Term) -> set[Term]:
    """Those of functions without a formula."""
    defined = definitions([fact.statement for fact in step.facts])
    return {term for term in plain(line).walk() if term.op is Op.APPLY and term.data not in defined}


def only_adds_bars(line: Term, edit: Edit) -> bool:
    return all(
        new.op is Op.CALL and new.data == "abs" and plain(new.args[0]) == plain(line.at(path))
        for path, new in edit.changes
    ) and bool(edit.changes)


def is_lapse(line: Term, edit: Edit) -> bool:
    """Whether the edit restores a mark that is easily lost. An unread property would sooner move or cancel a factor."""
    return (edit.kind in ("power", "transpose", "subscript") and edit.cost <= _LAPSE_COST) or swaps_twins(line, edit)
