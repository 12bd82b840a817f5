"""What the way in which a stretch of text writes a name suggests about its shape."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, product

from ....symbolic.terms.operators import operator_of
from ....symbolic.terms.term import BINDERS, NAMED, ONE, WRAPPERS, E, Op, Term, bare, plain
from ..formulas.letters import is_capital
from .unification import may_count

_INDEXING = (Op.RANGE, Op.INDEXED, Op.INTERVAL)
_BOLD = ("\\mathbf", "\\vec", "\\hat{\\mathbf")


class Usage:
    def __init__(self, nodes: Sequence[Term], scalars: Iterable[Term], is_identity: Callable[[Term], bool]) -> None:
        self._is_identity = is_identity
        self.about_matrices = False
        self.operands: set[str] = set()
        """Names that are transposed, measured, or set in bold."""
        for term in nodes:
            self._note_matrices(term)
        self.bold = {term.data for term in nodes if term.op in NAMED and term.data.startswith(_BOLD)}
        self.indices = set(self._plain(arg for term in nodes if term.op in _INDEXING for arg in term.args))
        self.numbers = self.indices | set(self._plain([*scalars, *(arg for term in nodes for arg in _numbers(term))]))
        """Names that stand where only a number can: in an index, an exponent, a denominator or a comparison."""
        self.arguments = set(self._plain(arg for term in nodes for arg in _arguments(term)))
        """Names that stand where a number is usual, though a matrix is possible."""
        self.functions = {term.data for term in nodes if term.op is Op.APPLY}
        self.variables = {term.args[0].data for term in nodes if term.op in BINDERS}
        self.variables.update(bare(term.args[1]).data for term in nodes if term.op is Op.PARTIAL)
        self.two_faced = self.functions & {term.data for term in nodes if term.op in (Op.SYMBOL, Op.INDEXED)}
        """Written with and without arguments. That f has a norm does not make f(x) a vector."""
        transposed = {name for term in nodes if term.op is Op.TRANSPOSE for name in term.names}
        leading = (bare(factor) for term in nodes if term.op is Op.MUL for factor in term.args[:-1])
        self.rows = {factor.data for factor in leading if factor.op in NAMED} - transposed
        """Names that stand before another factor and are never transposed, as the π of πP."""
        calls = [term for term in nodes if term.op is Op.APPLY]
        self.unary = self.functions - {term.data for term in calls if len(term.args) != term.data.count("#") + 1}
        self.applied_to = defaultdict[str, set[str]](set)
        for term in calls:
            self.applied_to[term.data].update(*(argument.names for argument in term.args[-1:]))
        powers = [term for term in nodes if may_count(term)]
        counted = Counter(term.args[0].data for term in powers)
        self.counted = {term.args[0].data for term in powers if term.args[1].names}
        """Names with a superscript that may be a power, or count iterates."""
        uses = Counter(term.data for term in nodes if term.op in NAMED) if powers else counted
        self.always_counted = {name for name in self.counted if uses[name] == counted[name]}

    def _note_matrices(self, term: Term) -> None:
        if operator_of(term).on_matrices:
            self.about_matrices = True
            for operand in map(bare, term.args):
                operand = _shape_giver(operand)
                if operand.op in NAMED and not self._is_identity(operand):
                    self.operands.add(operand.data)
        elif term.op is Op.ENTRY and term.args[0].data == "[" and bare(term.args[0]).op is Op.SYMBOL:
            self.about_matrices = True
            self.operands.add(bare(term.args[0]).data)
        elif term.op is Op.MATRIX:
            self.about_matrices = True
        elif term.op is Op.ADD and self._is_identity(term.args[0]):  # I − KH
            self.about_matrices |= any(map(is_capital, term.names - term.args[0].names)) and Op.MUL in term.ops
        elif term.op is Op.POW and plain(term.args[1]) == -ONE:
            self.about_matrices |= sum(map(is_capital, term.args[0].names)) > 1
        elif term.op in (Op.SYMBOL, Op.INDEXED) and term.data.startswith(_BOLD) and not self._is_identity(term):
            self.about_matrices = True
            if term.op is Op.SYMBOL:
                self.operands.add(term.data)

    def _plain(self, terms: Iterable[Term]) -> Iterator[str]:
        for term in map(bare, terms):
            if term.op in NAMED and term.data not in self.operands and "\\mathbf" not in term.data:
                yield term.data
            elif term.op in (Op.ADD, Op.NEG, Op.POW, Op.MUL) and Op.TRANSPOSE not in term.ops:
                yield from self._plain(term.args)


def _shape_giver(term: Term) -> Term:
    """The x of ∇f(x), but the v of v′(t)."""
    inner = term
    while inner.op in (Op.DERIVATIVE, Op.PARTIAL):
        inner = bare(inner.args[inner.op is Op.DERIVATIVE])
    is_a_rate = inner is not term and bare(term.args[-1]).data == "t"
    if inner.op in NAMED and (is_a_rate or inner.data.startswith(_BOLD)):
        return inner
    return bare(term.args[2]) if term.op is Op.DERIVATIVE else term


def _numbers(term: Term) -> Sequence[Term]:
    return term.args[1:] if term.op is Op.DIV or (term.op is Op.POW and term.args[0] != E) else ()


def _arguments(term: Term) -> Sequence[Term]:
    if term.op is Op.MATRIX:
        return [entry for entry in term.args if not any(map(is_capital, entry.names))]
    if term.op is Op.POW:
        return term.args[1:]
    return term.args if term.op is Op.CALL and operator_of(term).sort is None else ()


def multiplied_together(nodes: Iterable[Term], matrices: set[str]) -> set[str]:
    """The capitals whose order in some product would matter if they were matrices."""
    found: set[str] = set()
    for term in nodes:
        if term.op is Op.MUL or (term.op is Op.POW and bare(term.args[0]).op not in NAMED):
            names = {name for name in _arithmetic_names(term) if is_capital(name) or name in matrices}
            if names.isdisjoint(matrices):
                names = {
                    name for name in names if name.count("#") < 2 and not any(other.count("#") > 1 for other in names)
                }
            found |= names if len(names) > 1 else set()
    return found


def reads_alike_as_numbers(terms: Sequence[Term], shaped: set[str]) -> bool:
    """Whether nothing in the terms hangs on the order or the shape of these names, so that numbers can stand in."""
    orders: set[tuple[str, str]] = set()
    for term in (inner for outer in terms for inner in outer.walk() if not inner.names.isdisjoint(shaped)):
        if operator_of(term).on_matrices or term.op in (Op.MATRIX, Op.ENTRY, Op.PARTIAL, Op.DERIVATIVE, Op.PRODUCT):
            return False
        if term.op is Op.CALL and any(map(is_capital, term.names & shaped)):
            return False
        if term.op in (Op.POW, Op.CALL, Op.VARIANCE, Op.COVARIANCE) and len(term.names & shaped) > 1:
            return False
        for first, second in combinations(term.args, 2) if term.op is Op.MUL else ():
            orders.update(product(first.names & shaped, second.names & shaped))
    return not any(pair[::-1] in orders for pair in orders if len(set(pair)) > 1)


def after_matrices(nodes: Iterable[Term], matrices: set[str]) -> set[str]:
    """Scalars are written first, so the last factor of a product such as Xβ is likely a vector."""
    products = (term.args for term in nodes if term.op is Op.MUL and term.args[-1].op in (Op.SYMBOL, Op.INDEXED))
    return {
        factors[-1].data
        for factors in products
        if any(is_capital(name) and name in matrices for name in _arithmetic_names(factors[-2]))
    }


def _arithmetic_names(term: Term) -> Iterator[str]:
    if term.op in NAMED:
        yield term.data
    elif term.op in WRAPPERS | {Op.ADD, Op.MUL, Op.NEG, Op.TRANSPOSE, Op.POW, Op.DIV}:
        for part in term.args[: 1 if term.op in (Op.POW, Op.DIV) else None]:
            yield from _arithmetic_names(part)
