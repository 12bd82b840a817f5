"""Letters that were read as factors, though a step shows them at work as operators."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise, product

from ....symbolic.terms.printing import to_text
from ....symbolic.terms.term import Op, Term, bare, plain
from ..formulas.letters import base_letter, is_capital
from ..symbols.sorts import Sorts

_MOST_TERMS = 200
_ORDERS = ("\\Omega", "\\Theta", "\\tilde{\\Omega}", "\\tilde{\\Theta}")
Monomial = tuple[Term, ...]


def may_have_an_operator(claim: Term) -> bool:
    """Whether a capital or δ never ends a product, and stands both before a bracket and, as in u Dv, inside one."""
    products = [term.args for term in claim.walk() if term.op is Op.MUL]
    pairs = [pair for factors in products for pair in pairwise(factors)]
    applied = {letter for letter, operand in pairs if letter.op is Op.SYMBOL and operand.op is Op.PAREN}
    inner = {letter for before, letter in pairs if before.names}
    return any(
        (is_capital(letter.data) or letter.data == "\\delta")
        and sum(first == letter for first, _ in pairs) == sum(term == letter for term in claim.walk())
        for letter in applied & inner
    )


def misreadings(claim: Term, sorts: Sorts) -> Iterator[str]:
    if (letter := _obeys_product_rule(claim)) and not sorts.shape(letter.data):
        yield f"{to_text(letter)} obeys the product rule, and so is no factor"
    if not any(map(sorts.shape, claim.names)):
        if _has_orders_of_growth(claim):
            yield "Ω(…) and Θ(…) may be orders of growth"
        if _anticommutes(claim):
            yield "its letters anticommute, and so are no numbers"


def _anticommutes(claim: Term) -> bool:
    """Whether it says ab = −ba, which nobody would of numbers."""
    left, right = (plain(side) for side in claim.args[:2])
    is_a_pair = claim.op is Op.EQ and left.op is Op.MUL and len(set(left.args)) == len(left.args) == 2
    return is_a_pair and right == -left.with_args(left.args[::-1]) and all(factor.names for factor in left.args)


def _has_orders_of_growth(claim: Term) -> bool:
    """Whether an Ω or a Θ only ever stands before a bracket."""
    pairs = [pair for term in claim.walk() if term.op is Op.MUL for pair in pairwise(term.args)]
    applied = Counter(letter for letter, operand in pairs if letter.data in _ORDERS and operand.op is Op.PAREN)
    return any(count == list(claim.walk()).count(letter) > 1 for letter, count in applied.items())


def _obeys_product_rule(claim: Term) -> Term | None:
    """The δ of δa b + a δb. It never ends a product, and two terms differ only in what it stands before."""
    lines = [_monomials(plain(side)) for side in claim.args[:2]]
    last = {monomial[-1] for line in lines for monomial in line if monomial}
    for line in lines:
        operands: dict[tuple[Term, frozenset[Term]], Term] = {}
        inner = {factor for monomial in line for factor in monomial[1:]} - last
        for monomial in line:
            for letter, operand in pairwise(monomial):
                if letter in inner and monomial.count(letter) == 1 and _may_be_a_derivation(letter):
                    if operands.setdefault((letter, frozenset(monomial)), operand) != operand:
                        return letter
    return None


def _may_be_a_derivation(term: Term) -> bool:
    letter = base_letter(term.data) if term.op in (Op.SYMBOL, Op.INDEXED) else ""
    return letter in ("d", "\\delta") or letter.lstrip("\\")[:1].isupper()


def _monomials(term: Term) -> list[Monomial]:
    """With the factors in their written order, and without signs and numbers."""
    term = bare(term)
    if term.op in (Op.ADD, Op.NEG):
        return [monomial for part in term.args for monomial in _monomials(part)]
    if term.op is Op.MUL:
        return [sum(choice, ()) for choice in islice(product(*map(_monomials, term.args)), _MOST_TERMS)]
    return [(term,) if term.names else ()]
