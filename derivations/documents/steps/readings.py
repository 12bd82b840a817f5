"""What else a claim may mean. A counterexample counts only if it fails under each of these too."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from ....symbolic.model.derivation import Reading
from ....symbolic.model.doubt import Doubt, Ground, doubt
from ....symbolic.terms.sorts import Sort
from ....symbolic.terms.term import NAMED, ONE, PI, E, Op, Term, call, node, plain, substitute, symbol
from ..formulas.chains import without_constant
from ..formulas.cursor import UNBRACKETED
from ..formulas.letters import base_letter, is_capital
from ..formulas.notation import Topic
from ..formulas.series import SUM_TAIL
from ..symbols.conventions import TRIGONOMETRIC
from ..symbols.elaboration import ElaboratedChain
from ..symbols.sorts import Sorts
from ..symbols.unification import is_unknown_size
from .doubts import name_as_text
from .passage import Passage

if TYPE_CHECKING:
    from .claims import Claim

_MOST_READINGS = 5
_I = Term(Op.CONSTANT, data="i")


def of_notation(passage: Passage, claim: Claim, variables: tuple[Term, ...]) -> Iterator[Reading]:
    chain, position = claim.chain, claim.position
    choices = {
        key: other for side in chain.sides[position : position + 2] for key, (_, other) in side.remarks.choices.items()
    }
    # Who goes from Σ (xᵢ − μ) to Σ xᵢ − μ has more likely lost a factor than spared the brackets.
    if (tail := choices.pop(SUM_TAIL, None)) and SUM_TAIL in chain.sides[position].remarks.choices:
        choices[SUM_TAIL] = tail
    follows = claim.relation in (Op.IMPLIES, Op.IFF)
    for key, note in list(choices.items())[:_MOST_READINGS]:
        other = passage.flipped(chain, key)
        if link := other.link(position):
            left, right = (without_constant(side, other) for side in link)
            if follows:
                left, right = claim.before.term, claim.after.term.with_args((left, right))
            other_claim = Term(claim.relation, (claim.before.term if claim.restated else left, right, *variables))
            # Many authors spare the brackets around an operand, and none introduces e or i.
            is_free = key not in other_claim.names and all(key not in each.only_named for each in passage.display.leads)
            is_usual = key in UNBRACKETED or (is_free and _looks_like_a_constant(key, chain))
            yield Reading(note, other_claim, {}, conventional=is_usual)
    link = chain.link(position)
    if claim.restated and link and not passage.rests_on:
        yield Reading(
            "the left side taken by itself", Term(claim.relation, (link[0], claim.after.term, *variables)), {}, True
        )
    sides = claim.before.term, claim.after.term
    if not follows and any(_is_gradient(inner, passage) for side in sides for inner in side.walk()):
        yield Reading(
            "gradients in the numerator layout",
            Term(claim.relation, tuple(_transposed(side, passage) for side in sides)),
            {},
            True,
        )


def _looks_like_a_constant(letter: str, chain: ElaboratedChain) -> bool:
    """An i that is a plain number, or an e under a logarithm. The e(0) of an error is neither."""
    nodes = [inner for side in chain.terms for inner in side.walk()]
    uses = [inner for inner in nodes if inner.op in NAMED and inner.data.removesuffix("{}") == letter]
    if chain.sorts.shape(letter) or any(use.op is not Op.SYMBOL for use in uses):
        return False
    is_logged = any(inner.op is Op.CALL and inner.data == "log" and "e" in inner.names for inner in nodes)
    return letter == "i" or (letter == "e" and is_logged)


def _is_gradient(term: Term, passage: Passage) -> bool:
    return term.op in (Op.PARTIAL, Op.DERIVATIVE) and passage.display.sorts.sizes.of(term.args[-1]) is not None


def _transposed(term: Term, passage: Passage) -> Term:
    term = term.map(lambda argument: _transposed(argument, passage))
    return node(Op.TRANSPOSE, term) if _is_gradient(term, passage) else term


def of_habits(chain: ElaboratedChain, claim: Term) -> Iterator[Reading]:
    """Equations that are not meant to the letter."""
    if claim.op is not Op.EQ:
        return
    left, right = claim.args
    if (in_degrees := _in_degrees(claim)) != claim:
        yield Reading("the angles in degrees", in_degrees, {})
    if symbol("I") in claim.walk() and "I" not in left.names & right.names:
        yield Reading("$I$ as the identity", substitute(claim, {"I": ONE}), {})
    if symbol("\\pi") in claim.walk():
        yield Reading("$\\pi$ as the constant", substitute(claim, {"\\pi": PI}), {})
    if not claim.names and plain(left).op is Op.DIV and plain(right).op is Op.NUMBER:
        yield Reading("the result in per cent", node(Op.EQ, 100 * left, right), {})
    exponents = (inner.args[-1] for inner in right.walk() if inner.data == "exp" or inner.args[:1] == (E,))
    if _I not in left.walk() and any(_I in exponent.walk() for exponent in exponents):
        yield Reading("the real part understood", node(Op.EQ, left, call("re", right)), {})
    if integral := next((side for side in map(plain, chain.terms) if side.op is Op.ANTIDERIVATIVE), None):
        yield Reading("a constant of integration left out", node(Op.OFFSET, left, right, integral.args[0]), {})


def of_laws(chain: ElaboratedChain, claim: Term, known: Sequence[Term]) -> Iterator[Reading]:
    """Only λ is a rate by custom."""
    laws = (term for fact in known for term in fact.walk() if term.op is Op.DISTRIBUTION)
    last = (plain(law.args[-1]) for law in laws if law.data in ("exponential", "gamma"))
    rates = {term.data: 1 / term for term in last if term.op is Op.SYMBOL and base_letter(term.data) != "\\lambda"}
    if not (claim.names.isdisjoint(rates) or chain.notation.mentions(Topic.RATE_PARAMETER)):
        yield Reading(f"{', '.join(map(name_as_text, rates))} as a scale", substitute(claim, rates), {})


def _in_degrees(term: Term) -> Term:
    term = term.map(_in_degrees)
    is_direct = term.op is Op.CALL and term.data in TRIGONOMETRIC and not term.data.startswith("arc")
    return call(term.data, term.args[0] * PI / 180) if is_direct and plain(term.args[0]).op is Op.NUMBER else term


def of_sorts(claim: Term, symbols: dict[str, Sort], sorts: Sorts) -> Iterator[Reading]:
    if guessed := sorted(filter(sorts.is_guessed_matrix, symbols)):
        scalars = symbols | {name: replace(symbols[name], shape=None) for name in guessed}
        kind = "scalars" if len(guessed) > 1 else "a scalar"
        yield Reading(f"{', '.join(map(name_as_text, guessed))} as {kind}", claim, scalars)
    yield from _sized_readings(claim, symbols)
    yield from _length_readings(claim, symbols)
    yield from _constant_readings(claim, symbols, sorts)


def doubts_from_guessed_shapes(symbols: dict[str, Sort], sorts: Sorts) -> Iterator[Doubt]:
    """The λ of XᵀX + λ is a multiple of the identity, though nothing says so."""
    small = (name for name in sorted(symbols) if sorts.is_guessed_matrix(name) and not is_capital(name))
    if stretched := [name for name in small if ONE not in (symbols[name].shape or (ONE,))]:
        message = f"{name_as_text(stretched[0])} is taken for a matrix only to make the sizes fit"
        yield doubt(Ground.NOTATION, message, stretched)


def _constant_readings(term: Term, symbols: dict[str, Sort], sorts: Sorts) -> list[Reading]:
    """Beside a capital X, the b of Var(aX + b) is random only for want of a word on it."""
    random = {name for name in term.names if symbols.get(name, Sort()).random}
    small = sorted(name for name in random if len(name) == 1 and name.islower() and not sorts.is_random(name))
    if not (small and any(map(is_capital, random))):
        return []
    constants = symbols | {name: replace(symbols[name], random=False) for name in small}
    return [Reading(f"{', '.join(small)} as not random", term, constants)]


def _sized_readings(term: Term, symbols: dict[str, Sort]) -> list[Reading]:
    """Where no size is stated, the n of (2π)ⁿ is the size of the matrices."""
    unknown = {size for kind in symbols.values() for size in kind.shape or () if is_unknown_size(size)}
    squares = {kind.shape[0] for kind in symbols.values() if kind.shape and kind.shape[0] == kind.shape[1]} & unknown
    exponents = {name for inner in term.walk() if inner.op is Op.POW for name in inner.args[1].names} & set("ndpkmDN")
    stated = {name for kind in symbols.values() for size in kind.shape or () for name in size.names}
    if len(squares) != 1 or len(exponents - stated) != 1:
        return []
    letter = symbol(min(exponents - stated))
    return [_with_size(term, symbols, squares.pop(), letter, "the size of the matrices")]


def _length_readings(term: Term, symbols: dict[str, Sort]) -> list[Reading]:
    """Where no length is stated, a sum from 1 to n over the entries of a vector takes them all."""
    ends = {
        (shape[0], plain(total.args[2]))
        for total in term.walk()
        if total.op in (Op.SUM, Op.PRODUCT)
        for entry in total.args[1].walk()
        if entry.op is Op.ENTRY and entry.args[1:] == total.args[:1]
        if (shape := symbols.get(entry.args[0].data, Sort()).shape) and is_unknown_size(shape[0])
    }
    ranges = {where for _, where in ends}
    if len({size for size, _ in ends}) != 1 or len(ranges) != 1:
        return []
    size, where = ends.pop()
    is_whole = where.op is Op.RANGE and where.args[0] == ONE and where.args[1].op is Op.SYMBOL
    return [_with_size(term, symbols, size, where.args[1], "the length of the vectors")] if is_whole else []


def _with_size(term: Term, symbols: dict[str, Sort], unknown: Term, letter: Term, role: str) -> Reading:
    size = {unknown.data: letter}
    sized = {
        name: replace(kind, shape=kind.shape and (substitute(kind.shape[0], size), substitute(kind.shape[1], size)))
        for name, kind in symbols.items()
    }
    return Reading(f"${letter.data}$ as {role}", substitute(term, size), sized, conventional=True)
