"""The sorts that go with bras, kets and commutators: which names are states, and which are operators."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from ....symbolic.terms.term import NAMED, WRAPPERS, ZERO, Op, Term, bare, symbol
from ..formulas.chains import Chain
from ..formulas.conjugates import has_commutators
from ..formulas.letters import is_capital, letter_of
from ..formulas.notation import Notation
from ..formulas.states import is_state
from .sorts import Sorts

_OPERATOR = re.compile(r"\\hat\{|\\rho|\\sigma_\{[xyz#123+-]\}|\\sigma\^\{[+-]\}")
_PASSING_ON = WRAPPERS | {Op.NEG, Op.DIV, Op.POW}
_ARITHMETIC = _PASSING_ON | {Op.ADD, Op.MUL, Op.NUMBER, Op.CONSTANT, Op.SYMBOL, Op.INDEXED}


def declare_states(chains: Sequence[Chain], sorts: Sorts, notation: Notation) -> None:
    """Kets are columns. Beside them, what is written like an operator is one: as a number it would commute."""
    if not (has_commutators(notation) or any(is_state(name) for chain in chains for name in chain.names)):
        return
    sizes, operators = sorts.sizes, set[str]()
    for name in dict.fromkeys(
        part.data for c in chains for term in c.terms for part in term.walk() if part.op in NAMED
    ):
        looks_like_one = name in notation.daggered or _OPERATOR.match(name)
        if is_state(name):
            sizes.declare(name, "vector")
        elif sizes.declared.get(name) == "square":
            operators.add(name)
        elif name in sizes.declared or sizes.is_identity_name(name):
            continue
        elif name in notation.operators or (looks_like_one and has_commutators(notation)):
            sizes.declare(name, "square")
            operators.add(name)
        elif letter_of(name) == "E" and any(_is_eigenvalue(name, chain) for chain in chains):
            sizes.declare(name, "scalar")
    for chain in (chain for chain in chains if not operators.isdisjoint(chain.names)):
        equated = set(chain.signs) == {"="} and any(_is_operator(term, operators) for term in chain.terms)
        for side in chain.sides:
            side.term = side.term and _with_identities(side.term, operators, equated)


def _is_eigenvalue(name: str, chain: Chain) -> bool:
    """As the energy in H|ψ⟩ = E|ψ⟩ is."""
    products = [term.args for term in chain.terms if term.op is Op.MUL and len(term.args) == 2]
    return len(products) == 2 and products[0][1] == products[1][1] and products[1][0].data == name


def _is_operator(term: Term, operators: Collection[str]) -> bool:
    if term.op is Op.CALL:
        return term.data.endswith("commutator") or (term.data == "adjoint" and _is_operator(term.args[0], operators))
    if term.op in (Op.ADD, Op.MUL):
        has_state = any(map(is_state, term.names)) or any(part.data == "ket" for part in term.walk())
        return not has_state and any(_is_operator(part, operators) for part in term.args)
    return _is_operator(term.args[0], operators) if term.op in _PASSING_ON else term.data in operators


def _with_identities(term: Term, operators: Collection[str], beside_one: bool) -> Term:
    """Among operators, the 1 of [a, a†] = 1 and the ½ of a†a + ½ are multiples of the identity."""
    plain_names = all(name not in operators and not is_capital(name) and not is_state(name) for name in term.names)
    if beside_one and plain_names and term.ops <= _ARITHMETIC and bare(term) != ZERO and not _has_bold(term):
        factor = Term(Op.PAREN, (term,), "(") if term.op is Op.ADD else term
        return Term(Op.MUL, (factor, symbol("I")), span=term.span)
    among = term.op is Op.ADD and _is_operator(term, operators)
    return term.map(lambda part: _with_identities(part, operators, among))


def _has_bold(term: Term) -> bool:
    return any("\\math" in name for name in term.names)
