"""Doubts that the form of a step raises: a notation that may mean more, or something else, than its reading."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from ....symbolic.model.doubt import Doubt, Ground, Reach, doubt
from ....symbolic.terms.lowering import squared_symbol
from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.printing.pieces import script
from ....symbolic.terms.term import NAMED, ONE, ORDERINGS, REALS, ZERO, Op, Term, bare, plain, symbol
from ..context.premises import has_op
from ..context.scope import Scope
from ..formulas.letters import as_vectors, base_letter, is_capital
from ..formulas.moments import may_be_a_mean
from ..formulas.notation import Notation, Topic
from ..formulas.vocabulary import KRONECKER_DELTA
from ..prose.hints import EVERY_SYMBOL, Hint
from ..symbols.conventions import repeats_an_index
from ..symbols.elaboration import ElaboratedChain
from ..symbols.sorts import MOMENTS
from ..symbols.unification import is_unknown_size

_D = symbol("d")
_ENCLOSED = (Op.NUMBER, Op.MUL, Op.DIV)
_NUMBERED = re.compile(r"_\{[1-9]\}$")
_BINOMIAL = re.compile(r"(C|\\mathrm\{C\})_\{[#nNm]\}")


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
        yield unsure("the text names a setting whose objects need not be numbers", names)
    yield from (unsure(message, reach=Reach.ANY) for message in _other_meanings(scope, notation, claim))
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


def _other_meanings(scope: Scope, notation: Notation, claim: Term) -> Iterator[str]:
    """Habits of some field, any of which could account for whatever is wrong with the step as read."""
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
    if _may_have_an_operator(claim):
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


def _of_generic_constants(scope: Scope, notation: Notation, claim: Term) -> Iterator[Doubt]:
    constants = {name for name in claim.names if base_letter(name) in ("C", "c", "K") and not scope.definition(name)}
    said = notation.mentions(Topic.GENERIC_CONSTANTS)
    bound = claim.args[0 if claim.op in (Op.GE, Op.GT) else 1]
    divisors = (term.args[1].names for term in claim.walk() if term.op is Op.DIV)
    absorbs = bool((constants & _coefficients(bound)).difference(*divisors))
    if constants and (said or (absorbs and claim.op in ORDERINGS)):
        reach = Reach.ANY if absorbs else Reach.TERM
        yield doubt(Ground.NOTATION, "a constant may change its value from line to line", constants, reach)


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
    """Whether a capital stands in bars, beside an I or a power whose exponent may be its size."""
    inside = (term.names for term in claim.walk() if term.op is Op.CALL and term.data == "abs")
    capitals = {name for names in inside for name in names if is_capital(name)}
    has_a_size = any(term.op is Op.POW and term.args[1].names & set("dkmnp") for term in claim.walk())
    return bool(capitals) and (has_a_size or "I" in capitals)


def _may_have_an_operator(claim: Term) -> bool:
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


def _may_name_a_derivative(claim: Term) -> bool:
    """Whether a y′ or a yₓ stands beside a derivative in x of something with y in it."""
    written = {to_tex(term) for term in claim.walk() if term.op in NAMED}
    derivatives = (term.args for term in claim.walk() if term.op is Op.PARTIAL)
    return any(
        {f"{name}'", f"{name}_{script(to_tex(plain(variable)))}"} & (written - set(map(to_tex, body.walk())))
        for body, variable in derivatives
        for name in body.names
    )


def _has_two_products(chain: ElaboratedChain) -> bool:
    """As × and · after letters, or a * b beside ab. After a number, a sign only parts the factors."""
    pairs = [pair for side in chain.sides for pair in pairwise(lexeme.text for lexeme in side.lexemes)]
    signs = {sign for before, sign in pairs if before.isalpha()}
    is_juxtaposed = any(len(before + after) == 2 and (before + after).isalpha() for before, after in pairs)
    return {"\\times", "\\cdot"} <= signs or ("*" in signs and (is_juxtaposed or "\\cdot" in signs))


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
