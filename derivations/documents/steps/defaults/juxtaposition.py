"""What is read as a product of numbers, and may be one name or another kind of product. See `defaults`."""

from collections.abc import Iterator, Mapping, Sequence, Set
from itertools import pairwise
from string import ascii_uppercase

from .....symbolic.model.derivation import Default
from .....symbolic.terms.printing import to_text
from .....symbolic.terms.sorts import Sort
from .....symbolic.terms.term import NAMED, Op, Term, node, symbol
from ...formulas.chains import Side
from ...formulas.letters import is_capital
from ..doubts import name_as_text
from .symbols import StepSymbols

DELTA = symbol("\\delta")


def variations(statements: Sequence[Term], symbols: Mapping[str, Sort]) -> Iterator[Default]:
    """A δ that only stands before a letter may be part of that name."""
    uses = [term for outer in statements for term in outer.walk() if DELTA in term.args]
    joined = {term: _with_variations(term) for term in uses if term.op is Op.MUL}
    if joined and all(term in joined and DELTA not in joined[term].args for term in uses):
        names = {name for term, other in joined.items() for name in other.names - term.names}
        sorts = {name: symbols.get(name.removeprefix(f"{DELTA.data} "), Sort()) for name in names}
        words = f"{name_as_text(min(names))} is a product, not a variation"
        yield Default("variation", words, node(Op.EQ, *next(iter(joined.items()))), sorts, tuple(joined.items()))


def run_together(step: StepSymbols) -> Iterator[Default]:
    """AB may be one name: where the prose writes it by itself and never its B, and in AB · CD."""
    products = {term: _runs(term) for term in step.claim.walk() if term.op is Op.MUL}
    runs = [run for parts in products.values() for run in parts if len(run) > 1]
    if runs and not step.symbols and (_is_named(step, runs) or _are_signed(step, products, runs)):
        joined = {term: node(Op.MUL, *map(_as_one_name, parts)) for term, parts in products.items()}
        statement = node(Op.EQ, _as_one_name(runs[0]), node(Op.MUL, *runs[0]))
        words = f"{to_text(statement.args[0])} is a product, not one name"
        yield Default("product", words, statement, meanings=tuple(joined.items()))


def _is_named(step: StepSymbols, runs: Sequence[list[Term]]) -> bool:
    alone = {term for spoken in step.leads for chain in spoken.chains for term in chain.terms}
    known = step.described | step.defined.keys() | {term.data for term in alone}
    return any(node(Op.MUL, *run) in alone and any(letter.data not in known for letter in run) for run in runs)


def _are_signed(step: StepSymbols, products: Mapping[Term, list[list[Term]]], runs: Sequence[list[Term]]) -> bool:
    """The author has a sign for products, and no capital stands alone."""
    letters = [term for term in step.claim.walk() if term.op is Op.SYMBOL and is_capital(term.data)]
    spaced = any(lexeme.text in ("\\cdot", "\\times") for side in step.sides for lexeme in side.lexemes)
    if not spaced or any(step.sorts.is_scalar(letter.data) for letter in letters):
        return False
    signed = any(len(parts) > 1 and all(len(run) > 1 for run in parts) for parts in products.values())
    nested = any(all(part in products for part in term.args) for term in products)
    return (signed or nested) and all(any(letter is member for run in runs for member in run) for letter in letters)


def signed_products(claim: Term, sides: Sequence[Side], unsure: Set[str]) -> Iterator[Default]:
    """No author turns r × p round, or brackets u · v inside a product, if the letters are numbers."""
    signs = {x.start: x.text for side in sides for x in side.lexemes if x.text in ("\\cdot", "\\times")}

    def sign_of(term: Term) -> str:
        if term.op is not Op.MUL or len(term.args) != 2 or any(part.data not in unsure for part in term.args):
            return ""
        first, second = (part.span or (0, 0) for part in term.args)
        return next((text for place, text in signs.items() if first[1] <= place < second[0]), "")

    nodes = list(claim.walk()) if signs and unsure else []
    crossed = {term for term in nodes if sign_of(term) == "\\times"}
    factors = (part for term in nodes if term.op is Op.MUL for part in term.args if part.op is Op.PAREN)
    telling = [term for term in nodes if term in crossed and term.with_args(term.args[::-1]) in crossed - {term}]
    telling += (part.args[0] for part in factors if sign_of(part.args[0]))
    if telling:
        meanings = {term: node(Op.APPLY, *term.args, data="\\operatorname{times}") for term in telling}
        first, second = map(to_text, telling[0].args)
        statement = node(Op.EQ, meanings[telling[0]], telling[0])
        yield Default("times", f"{first} and {second} are multiplied as numbers", statement, {}, (*meanings.items(),))


def _with_variations(product: Term) -> Term:
    def varied(factor: Term) -> Term | None:
        if factor.op in (Op.TRANSPOSE, Op.POW):
            base = varied(factor.args[0])
            return base and factor.replaced((0,), base)
        return Term(factor.op, factor.args, f"{DELTA.data} {factor.data}") if factor.op in NAMED else None

    factors: list[Term] = []
    for factor in product.args:
        if factors[-1:] == [DELTA] and (one := varied(factor)):
            factors[-1] = one
        else:
            factors.append(factor)
    return product.with_args(tuple(factors)) if len(factors) > 1 else factors[0]


def _runs(product: Term) -> list[list[Term]]:
    """The factors, with capitals that touch in the source taken together."""
    runs = [[product.args[0]]]
    for before, factor in pairwise(product.args):
        capitals = all(term.op is Op.SYMBOL and term.data in set(ascii_uppercase) for term in (before, factor))
        if capitals and before.span and factor.span and before.span[1] == factor.span[0]:
            runs[-1].append(factor)
        else:
            runs.append([factor])
    return runs


def _as_one_name(run: Sequence[Term]) -> Term:
    return run[0] if len(run) == 1 else symbol("".join(letter.data for letter in run))
