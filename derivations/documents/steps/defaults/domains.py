"""That a formula holds for every argument, an extremum runs over all values, and a sum's limits are integers."""

from collections.abc import Iterator

from .....symbolic.model.derivation import Default
from .....symbolic.terms.printing import to_text
from .....symbolic.terms.term import INTEGERS, Op, Term, call, node, plain
from .....symbolic.theories.sums.signature import looks_whole
from ...symbols.table import Mark
from .symbols import StepSymbols


def within_its_range(step: StepSymbols) -> Iterator[Default]:
    """A formula that may be meant for some arguments only need not give the value at a particular one."""
    table = step.sorts.table
    values = (plain(term) for term in step.claim.walk() if term.op in (Op.APPLY, Op.INDEXED) and term.args)
    for value in dict.fromkeys(value for value in values if value.names == {value.data}):
        is_restricted = value.data in step.defined and table.is_marked(value.data, Mark.RESTRICTED)
        if is_restricted or table.is_marked(value.data, Mark.IN_PART):
            other = Term(value.op, value.args, f"\\tilde{{{value.data}}}")
            words, sorts = f"the formula gives {to_text(value)}", {other.data: step.sort(value.data)}
            meanings = tuple((term, other) for term in step.claim.walk() if plain(term) == value)
            yield Default("in range", words, node(Op.EQ, value, other), sorts, meanings)


def unconstrained(step: StepSymbols) -> Iterator[Default]:
    """A minimum over "the step size" may run over fewer values than one over a bare letter."""
    for term in step.nodes:
        if term.op is Op.EXTREMUM and term.args[2].op is Op.WHOLE and step.sorts.is_described(term.args[0].data):
            within = Term(Op.NAMED_SET, data=f"\\mathcal{{S}}_{{{term.args[0].data}}}")
            alike = [each for each in step.nodes if each.op is Op.EXTREMUM and each.args[::2] == term.args[::2]]
            if term is alike[0]:
                words = f"{to_text(term.args[0])} ranges over all values"
                meanings = tuple((each, each.replaced((2,), within)) for each in alike)
                yield Default("unconstrained", words, node(Op.EQ, *meanings[0]), meanings=meanings)


def whole_limits(step: StepSymbols) -> Iterator[Default]:
    """A sum up to n/2, or up to a real x, stops at the integer below."""
    for where in dict.fromkeys(term for term in step.nodes if term.op is Op.RANGE):
        for position, (limit, rounding) in enumerate(zip(where.args, ("ceil", "floor"), strict=True)):
            if step.sorts.is_called_real(limit) or not looks_whole(limit):
                meaning = where, where.replaced((position,), call(rounding, limit))
                words = f"{to_text(limit)} is an integer"
                yield Default("integer", words, node(Op.MEMBER, limit, INTEGERS), meanings=(meaning,))
