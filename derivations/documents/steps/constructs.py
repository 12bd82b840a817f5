"""Doubts that the form of a step raises: a notation that may mean more, or something else, than its reading."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from ....symbolic.model.doubt import Doubt, Ground, Reach, doubt
from ....symbolic.terms.term import NAMED, ORDERINGS, REALS, Op, Term, bare, plain
from ..context.premises import has_op
from ..context.scope import Scope
from ..context.witnesses import possible_constants
from ..formulas.notation import Notation, Topic
from ..prose.hints import EVERY_SYMBOL, Hint
from ..symbols.elaboration import ElaboratedChain
from ..symbols.sorts import MOMENTS
from ..symbols.unification import is_unknown_size
from .operators import misreadings
from .other_meanings import other_meanings

_NUMBERED = re.compile(r"_\{[1-9]\}$")


def doubts_from_constructs(
    scope: Scope, chain: ElaboratedChain, claim: Term, names: set[str], with_models: Sequence[Term]
) -> Iterator[Doubt]:
    nodes, notation, unsure = list(claim.walk()), chain.notation, partial(doubt, Ground.NOTATION)
    if any(term.op is Op.APPLY and not scope.definition(term.data) and term not in with_models for term in nodes):
        yield doubt(Ground.DESCRIBED, "a function may have properties that were not read")
    meanings = ((term, scope.definition(term.data)) for term in nodes if term.op in NAMED)
    if any(entry and len(plain(entry.fact.statement.args[0]).args) != len(term.args) for term, entry in meanings):
        yield unsure("a name is used with other arguments than it was defined with", reach=Reach.ANY)
    if scope.symbols.is_hinted(EVERY_SYMBOL, Hint.CLASSIFIED, lasting=False):
        yield unsure(
            "the text names a setting whose objects need not be numbers", names, Reach.TERM if names else Reach.ANY
        )
    yield from (unsure(message, reach=Reach.ANY) for message in other_meanings(scope, notation, claim))
    yield from (doubt(Ground.MISREAD, message, (), Reach.ANY) for message in misreadings(claim, chain.sorts))
    if _has_two_products(chain) and not any(map(chain.sorts.shape, claim.names)):
        yield unsure("its signs may mean two kinds of product", reach=Reach.ANY)
    if Op.SUM in claim.ops and notation.mentions(Topic.PREPARED_DATA):
        yield doubt(Ground.UNREAD, "the text says that the data were centred or scaled")
    yield from _of_generic_constants(scope, notation, claim)
    if has_op(claim, [Op.DENSITY]):
        modelled = (has_op(claim, MOMENTS) or notation.mentions(Topic.INDEPENDENCE)) and _conditions_differ(claim)
        ground = Ground.UNREAD if modelled else Ground.DESCRIBED
        yield doubt(ground, "the model may make some variables independent", names if modelled else ())
    for term in nodes:
        ranged = term.op in (Op.INTEGRAL, Op.SUM, Op.PRODUCT)
        if ranged and term.args[2].op in (Op.WHOLE, Op.NAMED_SET) and term.args[2] != REALS:
            counts = names & set("nNmMTK")  # any of them may be the number of terms
            yield unsure(
                "a range is not written", counts, Reach.TERM if term.ops & {Op.DENSITY, Op.INDEXED} else Reach.ANY
            )
    derivatives = (term for term in nodes if term.op is Op.PARTIAL)
    if any(scope.reach(term.args[0].names).isdisjoint(term.args[1].names) for term in derivatives):
        yield unsure("a symbol may depend on the variable of a derivative", reach=Reach.ANY)
    wholes = (_NUMBERED.sub("", name) for name in claim.names if not chain.sorts.shape(name))
    if any(whole in claim.names and chain.sorts.shape(whole) for whole in wholes):
        yield unsure("a numbered letter may be an entry of the vector beside it", reach=Reach.ANY)
    sizes = [size for name in names for size in chain.sorts.shape(name) or ()]
    powers = (term for term in nodes if term.op is Op.POW and term.args[1].names)
    counted = any(term.data == "ones" and is_unknown_size(term.args[0].args[0]) for term in nodes if term.op is Op.CALL)
    if counted or (any(map(is_unknown_size, sizes)) and any(powers) and any(map(_shows_a_size, nodes))):
        yield unsure("the size of a matrix is not stated", reach=Reach.ANY)


def _of_generic_constants(scope: Scope, notation: Notation, claim: Term) -> Iterator[Doubt]:
    constants = possible_constants(scope, claim.names)
    said = notation.mentions(Topic.GENERIC_CONSTANTS)
    bound = claim.args[0 if claim.op in (Op.GE, Op.GT) else 1]
    divisors = (term.args[1].names for term in claim.walk() if term.op is Op.DIV)
    absorbs = bool((constants & _coefficients(bound)).difference(*divisors))
    if constants and (said or (absorbs and claim.op in ORDERINGS)):
        reach = Reach.ANY if absorbs else Reach.TERM
        yield doubt(Ground.NOTATION, "a constant may change its value from line to line", constants, reach)


def _has_two_products(chain: ElaboratedChain) -> bool:
    """As × and · after letters, or a * b beside ab. After a number, a sign only parts the factors."""
    pairs = [pair for side in chain.sides for pair in pairwise(lexeme.text for lexeme in side.lexemes)]
    signs = {sign for before, sign in pairs if before.isalpha()}
    is_juxtaposed = any(len(before + after) == 2 and (before + after).isalpha() for before, after in pairs)
    return {"\\times", "\\cdot"} <= signs or ("*" in signs and (is_juxtaposed or "\\cdot" in signs))


def _shows_a_size(term: Term) -> bool:
    """Whether the size of a matrix can come out of it as an exponent, as in det(cA) or a Gaussian integral."""
    return term.op in (Op.PDF, Op.DENSITY, Op.INTEGRAL) or (term.op is Op.CALL and term.data in ("det", "norm"))


def _coefficients(side: Term) -> set[str]:
    """The symbols that stand first in a term of a sum, as C does in C h²."""
    side = bare(side)
    if side.op is Op.ADD:
        return set[str]().union(*map(_coefficients, side.args))
    if side.op in (Op.MUL, Op.DIV):
        return _coefficients(side.args[0])
    return {side.data} if side.op is Op.SYMBOL else set()


def _conditions_differ(claim: Term) -> bool:
    left, right = ({term for term in plain(side).walk() if term.op is Op.DENSITY} for side in claim.args[:2])
    return left != right
