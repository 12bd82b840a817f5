"""Habits of some field, any of which could account for whatever is wrong with a step as read."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ....symbolic.terms.lowering import squared_symbol
from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.printing.pieces import script
from ....symbolic.terms.term import NAMED, ONE, ZERO, Op, Term, bare, plain, symbol
from ..context.scope import Scope
from ..formulas.letters import as_vectors, base_letter, is_capital
from ..formulas.moments import may_be_a_mean
from ..formulas.notation import Notation
from ..formulas.vocabulary import KRONECKER_DELTA
from ..symbols.conventions import repeats_an_index
from .operators import may_have_an_operator

_D = symbol("d")
_ENCLOSED = (Op.NUMBER, Op.MUL, Op.DIV)
_BINOMIAL = re.compile(r"(C|\\mathrm\{C\})_\{[#nNm]\}")


def other_meanings(scope: Scope, notation: Notation, claim: Term) -> Iterator[str]:
    nodes = list(claim.walk())
    if any(term.op is Op.PROBABILITY and any(map(_is_number_in_a_set, term.walk())) for term in nodes):
        yield "a set in a probability may be random"
    if "modular" in notation.flags and not claim.names and claim.ops.isdisjoint((Op.CALL, Op.SUM, Op.CONSTANT)):
        yield "the numbers may be residues"
    if any(
        term.op is Op.APPLY and base_letter(term.data) == "\\delta" and not scope.definition(term.data)
        for term in nodes
    ):
        yield "δ may be Dirac's, which is no function"
    if any(map(KRONECKER_DELTA.fullmatch, claim.names)) and repeats_an_index(claim):
        yield "an index that is repeated beside δ may be summed over"
    if any(term.op is Op.POW and _BINOMIAL.fullmatch(str(term.args[0].data)) for term in nodes):
        yield "a C with two scripts may be a binomial coefficient"
    rounded = {name for term in nodes if term.op is Op.CALL and term.data in ("floor", "ceil") for name in term.names}
    if any(name in "kmnN" and not scope.about(name) for name in rounded):
        yield "a count under a floor is an integer, though the text does not say so"
    if any(not scope.definition(name) and may_be_a_mean(name, notation) for name in claim.names & {"E", "\\mathbf{E}"}):
        yield "E may be the sign of a mean"
    if any(side.op is Op.PAREN and not side.names and side.args[0].op in _ENCLOSED for side in claim.args[:2]):
        yield "brackets around all of a side may mean a size, an integer part, a cycle or a Legendre symbol"
    if _has_differentials(claim, is_mentioned=scope.mentioned_since("d")) and not scope.about("d"):
        yield "d may be the sign of a differential"
    if _may_have_a_conjugate(claim):
        yield "a bar or a star beside a modulus may be the conjugate"
    if _may_have_a_length(claim):
        yield "the plain letter of a vector may be its length"
    if _may_have_a_determinant(claim):
        yield "bars around a capital may be a determinant"
    if may_have_an_operator(claim):
        yield "a letter that only stands before others may be an operator"
    if _may_name_a_derivative(claim):
        yield "a prime or a subscript may mark a derivative"
    if claim.op is Op.EQ and _only_ends_sums(claim):
        yield "a capital that is only ever added may be a set, or a constant that absorbs its multiples"
    if _stands_before_figures(nodes):
        yield "a letter before numbers in brackets may be a function"
    if _has_numbered_superscripts(nodes):
        yield "a superscript 0 or 1 may be a label"
    if claim.op is Op.EQ and _puts_in_numbers(plain(claim.args[0]), plain(claim.args[1]), scope):
        yield "it may put in values that the text gives"


def _has_differentials(claim: Term, is_mentioned: bool) -> bool:
    """Whether a d stands on both sides, and only ever before another factor.

    A d that the text mentions may be a dimension, but that would lead its product, and not stand in it as in x dx.
    """
    products = [term.args for term in claim.walk() if term.op is Op.MUL]
    count = sum(factors[:-1].count(_D) for factors in products)
    if not all("d" in side.names for side in claim.args[:2]) or count != sum(term == _D for term in claim.walk()):
        return False
    ends = sum(factors[-2] == _D and (squared_symbol(factors[-1]) or factors[-1]).op in NAMED for factors in products)
    inner = sum(left.names != frozenset() and right == _D for factors in products for left, right in pairwise(factors))
    return inner > 1 or (ends == count and not is_mentioned)


def _may_have_a_conjugate(claim: Term) -> bool:
    """In |x - x*| the star marks an optimum."""
    inside = {name for term in claim.walk() if term.op is Op.CALL and term.data == "abs" for name in term.names}
    return any({f"\\bar{{{name}}}", f"{name}^{{*}}"} & (claim.names - inside) for name in inside)


def _may_have_a_length(claim: Term) -> bool:
    """Whether the plain letter of a vector is squared or divided by, as the vector could not be."""
    parts = (bare(term.args[term.op is Op.DIV]) for term in claim.walk() if term.op in (Op.POW, Op.DIV))
    return any(part.op is Op.SYMBOL and not claim.names.isdisjoint(as_vectors(part.data)) for part in parts)


def _may_have_a_determinant(claim: Term) -> bool:
    """Whether a capital stands in bars, beside an I or a factor whose exponent may be its size."""
    inside = (term.names for term in claim.walk() if term.op is Op.CALL and term.data == "abs")
    capitals = {name for names in inside for name in names if is_capital(name)}
    powers = (term.args for term in claim.walk() if term.op is Op.POW)
    has_a_size = any(capitals.isdisjoint(base.names) and exponent.names & set("dkmnp") for base, exponent in powers)
    return bool(capitals) and (has_a_size or "I" in capitals)


def _may_name_a_derivative(claim: Term) -> bool:
    """Whether a y′ or a yₓ stands beside a derivative in x of something with y in it."""
    written = {to_tex(term) for term in claim.walk() if term.op in NAMED}
    derivatives = (term.args for term in claim.walk() if term.op is Op.PARTIAL)
    return any(
        {f"{name}'", f"{name}_{script(to_tex(plain(variable)))}"} & (written - set(map(to_tex, body.walk())))
        for body, variable in derivatives
        for name in body.names
    )


def _only_ends_sums(claim: Term) -> bool:
    """Whether a capital on both sides is only ever added last, as the W of the cosets v + W."""
    nodes = list(claim.walk())
    last = Counter(
        term.args[-1] for term in nodes if term.op is Op.ADD and not any(map(is_capital, term.args[0].names))
    )
    shared = claim.args[0].names & claim.args[1].names
    capitals = (term for term in last if term.op is Op.SYMBOL and is_capital(term.data) and term.data in shared)
    return any(2 < last[term] == nodes.count(term) for term in capitals)


def _stands_before_figures(nodes: Sequence[Term]) -> bool:
    """Whether a symbol is only ever used as in p(2) and p(4)."""
    pairs = (pair for term in nodes if term.op is Op.MUL for pair in pairwise(term.args))
    calls = [(name, at) for name, at in pairs if name.op is Op.SYMBOL and at.op is Op.PAREN and not at.names]
    counts = Counter(name for name, at in calls if plain(at).op in (Op.NUMBER, Op.NEG))
    return any(1 < count == nodes.count(name) for name, count in counts.items())


def _has_numbered_superscripts(nodes: Sequence[Term]) -> bool:
    """Whether a name is raised to 0 and to 1, and to nothing else, as no series would have it."""
    exponents = defaultdict[str, set[Term]](set)
    for base, exponent in (term.args for term in nodes if term.op is Op.POW and term.args[0].op in NAMED):
        exponents[base.data].add(exponent)
    return {ZERO, ONE} in exponents.values()


def _puts_in_numbers(left: Term, right: Term, scope: Scope) -> bool:
    """Whether the right side is the left one with figures for its symbols, some of which have no definition."""

    def fits(formula: Term, figures: Term) -> bool:
        same_form = (formula.op, formula.data, len(formula.args)) == (figures.op, figures.data, len(figures.args))
        return formula.op in NAMED or (same_form and all(map(fits, formula.args, figures.args)))

    return len(left.names) > 1 and not right.names and not all(map(scope.definition, left.names)) and fits(left, right)


def _is_number_in_a_set(term: Term) -> bool:
    return term.op is Op.MEMBER and not term.args[0].names
