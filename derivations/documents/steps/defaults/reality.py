"""That a symbol under a modulus or a conjugate is real."""

from collections.abc import Iterator, Mapping

from .....symbolic.model.derivation import Default
from .....symbolic.terms.lowering import reachable
from .....symbolic.terms.operators import operator_of
from .....symbolic.terms.sorts import Sort
from .....symbolic.terms.term import NAMED, REALS, Op, Term, bare, node, symbol
from ...symbols.established import real_by_use
from ...symbols.table import COMPLEX, SHAPE, Mark, Standing
from ..doubts import name_as_text
from .symbols import StepSymbols

_I = Term(Op.CONSTANT, data="i")
_TAKING_PARTS = ("conj", "adjoint", "re", "im")


def real(step: StepSymbols) -> Iterator[Default]:
    """Algebra holds for complex numbers too. It is the modulus and the conjugate that tell them apart."""
    moduli = [term for term in step.nodes if term.op is Op.CALL and term.data == "abs"]
    inside = {name for term in moduli for name in reachable(term.names, step.known)}
    inside = {name for name in inside if not step.sorts.is_real(name)}
    inside -= real_by_use(step.everything) if inside else set()
    worked_out = step.derived | (step.unexplained if moduli else set())
    # That the step itself orders a root of something, or takes its square root, does not show that it is real.
    alone = {name for name in worked_out & real_by_use([step.claim]) if not _is_settled(step, name)}
    bodies = {name: step.known[position].args[1] for name, position in step.defined.items()}
    marked = (term for term in step.nodes if term.op is Op.CALL and term.data in _TAKING_PARTS)
    conjugated = {name for term in marked for name in _coefficients(term.args[0], bodies)} & step.free
    conjugated -= real_by_use(step.everything) if conjugated else set()
    doubtful = {name for name, _ in step.values(inside | (alone - real_by_use(step.known) if alone else alone))}
    for name in sorted(doubtful | {name for name in conjugated if not step.sorts.is_real(name)}):
        if step.sort(name) == Sort() and step.sorts.table.get(name, COMPLEX) is None:
            statement = node(Op.MEMBER, step.uses(name)[0], REALS)
            yield Default("real", f"{name_as_text(name)} is real", statement, {name: Sort(is_complex=True)})


def _is_settled(step: StepSymbols, name: str) -> bool:
    table = step.sorts.table
    return table.is_marked(name, Mark.DISPLAYED) or table.latest(name, SHAPE, Standing.STATED) is not None


def imaginary_unit(step: StepSymbols) -> Iterator[Default]:
    """An i or a j that counts nothing, and that the text does not name, may be the one of x + iy."""
    moduli = any(term.op is Op.CALL and term.data == "abs" and term.names for term in step.nodes)
    for letter in (symbol(name) for name in "ij" if moduli and name in step.free - step.described):
        if not step.sorts.is_real(letter.data):
            statement = node(Op.MEMBER, letter, REALS)
            yield Default("unit", f"{letter.data} is real", statement, meanings=((letter, _I),))


def _coefficients(term: Term, defined: Mapping[str, Term]) -> Iterator[str]:
    """The names in a term that may well be complex. An angle is real, and so are the a and b of a + ib."""
    term = bare(term)
    if term.op in NAMED:
        inner = {name: body for name, body in defined.items() if name != term.data}
        yield from _coefficients(defined[term.data], inner) if term.data in defined else [term.data]
    elif term.op is Op.CALL and (
        not operator_of(term).takes_complex or operator_of(term).is_real or term.data == "ket"
    ):
        return
    elif term.op is not Op.ADD or not any(
        _I in (part.args[0] if part.op is Op.NEG else part).args for part in term.args
    ):
        for part in term.args[: {Op.POW: 1, Op.DIV: 1, Op.IDENTITY: 0}.get(term.op)]:
            yield from _coefficients(part, defined)
