"""Settles what depends on types: |A| as a determinant, I as an identity, what is random."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ....symbolic.terms.sorts import Sort
from ....symbolic.terms.term import BINDERS, NAMED, ONE, Op, Term, bare, node, symbol
from ..formulas.chains import Chain, Side, enumerates
from ..formulas.cursor import DOTS
from ..formulas.names import base_letter, stem_of
from ..memory import Ledger, Table
from .shapes import Sizes, is_capital
from .unification import vector_of

MOMENTS = frozenset({Op.EXPECT, Op.VARIANCE, Op.COVARIANCE, Op.PROBABILITY})
_NOISE = ("\\epsilon", "\\varepsilon", "\\xi")
_EVENT_VALUES = (ONE.data - 1, ONE.data)
_NOT_VALUES = {
    **dict.fromkeys((Op.AND, Op.OR, Op.NOT, Op.FINITE), "sets"),
    **dict.fromkeys((Op.EQ, Op.NE, Op.LT, Op.LE, Op.GT, Op.GE, Op.MEMBER), "a relation used as a value"),
    Op.TUPLE: "lists",
}
_TAKES_ANYTHING = MOMENTS | {Op.DENSITY, Op.APPLY, Op.CASES}


@dataclass
class Types:
    sizes: Sizes
    random: Table[dict[str, bool]]
    """As declared, by stem and then by name."""
    events: set[str] = field(default_factory=set)
    complex: set[str] = field(default_factory=set)

    @classmethod
    def inherited(cls, ledger: Ledger) -> Types:
        return cls(Sizes.inherited(ledger), ledger.table("random names"))

    def hand_on(self, ledger: Ledger) -> None:
        self.sizes.hand_on(ledger)
        ledger.hand_on("random names", self.random)

    def is_random(self, name: str, unless_declared: bool = False) -> bool:
        return (self.random.get(stem_of(name)) or {}).get(name, unless_declared)

    def declare_random(self, name: str, random: bool) -> None:
        self.random[stem_of(name)] = (self.random.get(stem_of(name)) or {}) | {name: random}

    def symbols(self, terms: Sequence[Term], random: Iterable[str]) -> dict[str, Sort]:
        random = set(random)
        names = sorted({inner.data for term in terms for inner in term.walk() if inner.op in NAMED})
        found = {
            name: Sort(
                self.sizes.shape(name), name in random or name in self.events, _EVENT_VALUES * (name in self.events)
            )
            for name in names
        }
        return {name: kind for name, kind in found.items() if kind != Sort()}

    def random_names(self, terms: Sequence[Term], defined: Iterable[str] = ()) -> set[str]:
        """Under an expectation, a name is random unless the text or its use says that it is not."""
        inside: set[str] = set()
        outside: set[str] = set()
        alone: set[str] = set()
        for term in terms:
            _sort_names(term, False, inside, outside, alone)
        fixed = {
            name
            for term in terms
            for inner in term.walk()
            if inner.op in (Op.RANGE, Op.INDEXED)
            for arg in inner.args
            for name in arg.names
        }
        fixed |= {inner.args[0].data for term in terms for inner in term.walk() if inner.op in BINDERS}
        fixed |= {inner.data for term in terms for inner in term.walk() if inner.op is Op.APPLY}
        matrices = {name for name in inside if (shape := self.sizes.shape(name)) and shape[1] != ONE}
        presumed = alone | {
            name for name in inside if name not in outside or (is_capital(name) and name not in matrices)
        }
        if any(map(self.is_random, inside)):
            # The text has named its random variables.
            presumed = {name for name in presumed if name in alone or is_capital(name) or base_letter(name) in _NOISE}
        free = (inside | outside) - set(defined)
        if not any(self.is_random(name, name in presumed - fixed) for name in free):
            presumed = inside - matrices  # nobody takes the expectation of constants alone
        return {name for name in free if self.is_random(name, name in presumed - fixed)}


def _sort_names(term: Term, within: bool, inside: set[str], outside: set[str], alone: set[str]) -> None:
    if term.op in NAMED:
        (inside if within else outside).add(term.data)
    if term.op in MOMENTS:
        within = True
        alone.update(operand.data for operand in map(bare, term.args) if operand.op in (Op.SYMBOL, Op.INDEXED))
    for argument in term.args:
        _sort_names(argument, within, inside, outside, alone)


def same_shape_groups(chain: Chain) -> Iterable[list[Term]]:
    """Runs of sides that must have one shape."""
    group: list[Term] = []
    for position, side in enumerate(chain.sides):
        sign = chain.signs[position - 1] if position else "="
        if (
            side.term is not None
            and side.term.op is Op.DISTRIBUTION
            and sign == "\\sim"
            and group
            and group[-1].op is not Op.DISTRIBUTION
        ):
            yield [node(Op.DISTRIBUTED, group[-1], side.term)]
        if side.term is None or sign not in ("=", "\\coloneq", "\\approx", "\\le", "\\ge", "<", ">"):
            yield group
            group = []
        if side.term is not None and not (side.term.op is Op.TUPLE and not side.term.data) and sign != "\\in":
            group.append(side.term)
    yield group


def settle(chain: Chain, types: Types) -> None:
    """Rewrite the sides in place, now that the types are known."""
    sizes = types.sizes
    identities: dict[int, Term] = {}
    ill_shaped: list[Term] = []
    if any(sizes.shape(name) for name in chain.names) or any(_measures_identity(term) for term in chain.terms):
        for group in same_shape_groups(chain):
            if sizes.fits(group):
                identities |= sizes.identities
                continue
            for term in group:
                ill_shaped += [term] * (not sizes.fits([term]))
                identities |= sizes.identities
    other_arithmetic = "other-arithmetic" in chain.notation.flags
    for position, side in enumerate(chain.sides):
        if side.term is None:
            continue
        if any(side.term is term for term in ill_shaped):
            side.remarks.opaque = "matrices whose sizes, as read, do not fit"
        side.term = _typed(side.term, side, sizes, identities)
        types.events |= side.remarks.events
        is_set = position > 0 and (chain.signs[position - 1] in ("\\in", "\\notin") or enumerates(chain))
        if not is_set:
            _note_non_values(side.term, side, side.term.op is Op.TUPLE and not side.term.data)
        if not side.term.names.isdisjoint(types.complex):
            side.remarks.opaque = "variables that are neither real numbers nor real matrices"
        elif other_arithmetic and side.term.args:
            side.remarks.opaque = "the kind of arithmetic that this section speaks of"
    _find_antiderivatives(chain)


def _measures_identity(term: Term) -> bool:
    return any(inner.data in ("trace", "det") for inner in term.walk() if inner.op is Op.CALL)


def _typed(term: Term, side: Side, sizes: Sizes, identities: dict[int, Term]) -> Term:
    if id(term) in identities:
        return Term(Op.IDENTITY, (sizes.find(identities[id(term)]),), span=term.span)
    typed = term.map(lambda argument: _typed(argument, side, sizes, identities))
    if term.op is Op.TRANSPOSE and term.args[0].op is Op.TUPLE and DOTS not in term.args[0].args:
        return Term(Op.MATRIX, typed.args[0].args, 1, term.span)
    if term.op is Op.MATRIX and any(map(sizes.of, term.args)):
        side.remarks.opaque = "block matrices"
    if term.op is not Op.CALL or term.data not in ("abs", "norm2", "inner"):
        return typed
    shape = sizes.of(term.args[0].args[1] if term.data == "inner" else term.args[0])
    is_matrix = shape is not None and shape[1] != ONE
    if term.data == "inner":
        return (
            Term(Op.CALL, typed.args, "trace", term.span) if is_matrix else Term(Op.PAREN, typed.args, "(", term.span)
        )
    if term.data == "norm2" and is_matrix:
        side.remarks.opaque = "the spectral norm"
    function = "norm" if term.data == "norm2" else "det" if is_matrix else "norm" if shape else "abs"
    return Term(Op.CALL, typed.args, function, term.span)


def _note_non_values(term: Term, side: Side, is_list: bool = False) -> None:
    if term == DOTS and not is_list:
        side.remarks.opaque = "a `…` whose pattern is not plain"
    elif term.op in _NOT_VALUES and not is_list:
        side.remarks.opaque = _NOT_VALUES[term.op]
    elif term.op in _TAKES_ANYTHING or term.data == "indicator":
        if DOTS.data in term.names:
            side.remarks.opaque = "a `…` among arguments"
        if term.op is Op.APPLY and any(bare(argument).op is Op.DISTRIBUTION for argument in term.args):
            side.remarks.opaque = "functions of a distribution"
    elif not is_list:
        for argument in term.args[1:2] if term.op in BINDERS else term.args:
            _note_non_values(argument, side)


def _find_antiderivatives(chain: Chain) -> None:
    """∫ f dx is indefinite if x lives on outside it; otherwise it runs over all of x."""
    free = chain.names

    def convert(term: Term) -> Term:
        term = term.map(convert)
        if term.op is Op.INTEGRAL and term.args[2].op is Op.WHOLE and term.args[0].data in free:
            if not any(inner.op in (Op.DENSITY, Op.PDF) for inner in term.walk()):
                chain.indefinite = True
                return Term(Op.ANTIDERIVATIVE, (*term.args[:2], term.args[0]), span=term.span)
        return term

    if any(lexeme.text == "\\int" for side in chain.sides for lexeme in side.lexemes):
        for side in chain.sides:
            side.term = side.term and convert(side.term)


def with_entries(term: Term, wholes: frozenset[str], sizes: Sizes) -> Term:
    """Read y_i as an entry of y, where the vector y itself takes part."""
    if term.op is Op.DEFINE:
        return term.with_args((term.args[0], with_entries(term.args[1], wholes, sizes)))
    term = term.map(lambda argument: with_entries(argument, wholes, sizes))
    whole = _whole_of(term, wholes, sizes)
    return Term(Op.ENTRY, (symbol(whole), *term.args), span=term.span) if whole else term


def _whole_of(term: Term, wholes: frozenset[str], sizes: Sizes) -> str | None:
    name = vector_of(term.data) if term.op is Op.INDEXED and not sizes.shape(term.data) else None
    if name is None:
        return None
    for candidate in (
        name,
        f"\\mathbf{{{name}}}",
        f"\\vec{{{name}}}",
        *([name.upper(), f"\\mathbf{{{name.upper()}}}"] if len(term.args) == 2 and name == base_letter(name) else []),
    ):
        shape = sizes.shape(candidate) if candidate in wholes else None
        if shape and (shape[1] == ONE) == (len(term.args) == 1):
            return candidate
    return None
