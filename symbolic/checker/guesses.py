"""The natural assumptions that an author may have left unstated."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from ..model.evidence import Guess
from ..terms.context import Context
from ..terms.printing import to_text
from ..terms.term import BINDERS, INTEGERS, ONE, ORDERINGS, PI, REALS, ZERO, E, Op, Term, node, symbol

_SIGN_SENSITIVE = frozenset({"log", "sqrt", "abs", "root", "sign", "gamma", "beta", "max", "min"})
_PROBABILISTIC = frozenset({Op.EXPECT, Op.COVARIANCE, Op.PROBABILITY})
_COUNTS = frozenset("dkmnKNT")
_TOLERANCES = frozenset({"\\epsilon", "\\varepsilon", "\\delta"})
_UNIT_INTERVAL = node(Op.INTERVAL, ZERO, ONE, data="()")
_SMALLEST_CLAIM = 5  # nodes; below this, an assumption would be the claim itself


def natural(claim: Term, context: Context, general: frozenset[str]) -> list[Guess]:
    """Assumptions that authors commonly take for granted, the mildest first."""
    nodes = list(dict.fromkeys(claim.walk()))
    if len(nodes) < _SMALLEST_CLAIM and claim.op is not Op.EQ:
        return []
    atoms = [atom for atom in _atoms(claim, nodes) if atom.data not in general]
    scalars = [atom for atom in atoms if context.symbol(atom.data).shape is None]
    guesses: list[Guess] = []
    if claim.op in (Op.IMPLIES, Op.IFF):
        factors = [arg for term in nodes if term.op is Op.MUL for arg in term.args if arg.op is Op.ADD]
        cancelled = [term for term in factors if term.names <= {atom.data for atom in scalars}]
        guesses += [_compared("nonzero", Op.NE, term) for term in (*scalars, *cancelled)]
    elif Op.LIMIT in claim.ops:  # a limit is apt to jump where a parameter vanishes
        guesses += [_compared("nonzero", Op.NE, atom) for atom in scalars]
    if any(map(_depends_on_signs, nodes)):
        guesses += [_compared("positive", Op.GT, atom) for atom in scalars]
        shares = [atom for atom in scalars if atom.op is Op.SYMBOL and ONE - atom in nodes]
        guesses += [
            Guess("share", f"0 < {to_text(atom)} < 1", node(Op.MEMBER, atom, _UNIT_INTERVAL)) for atom in shares
        ]
    guesses += _positive_bases(claim, general)
    if claim.op in ORDERINGS:
        guesses += _usual_sizes(scalars)
    guesses += (_positive_function(value) for value in _logged_values(nodes) if value.data not in general)
    whole = {name for term in nodes if _needs_integers(term) for name in term.args[-1].names}
    guesses += [
        Guess("integer", f"{to_text(atom)} is an integer", node(Op.MEMBER, atom, INTEGERS))
        for atom in scalars
        if atom.op is Op.SYMBOL and atom.data in whole
    ]
    for atom in atoms:
        shape = context.symbol(atom.data).shape
        if shape and shape[0] == shape[1] and len(nodes) >= _SMALLEST_CLAIM:
            for kind in ("symmetric", "invertible"):
                guesses.append(Guess(kind, f"{to_text(atom)} is {kind}", _for_all(atom, node(Op.HAS, atom, data=kind))))
    if any(term.op in _PROBABILISTIC for term in nodes):
        guesses += _independence([atom for atom in atoms if context.symbol(atom.data).random])
    return [
        guess
        for guess in dict.fromkeys(guesses)
        if guess.statement not in context.facts and not _is_belied(guess, claim)
    ]


def _is_belied(guess: Guess, claim: Term) -> bool:
    """An author who arrives at Cov(X, Y) or at Aᵀ does not take X, Y as independent or A as symmetric."""
    telling = {"independent": Op.COVARIANCE, "symmetric": Op.TRANSPOSE}.get(guess.kind)
    arrived = claim.args[1].args[-1] if claim.op in (Op.IMPLIES, Op.IFF) and claim.args[1].args else claim.args[1]
    return any(
        term.op is telling and term.names == guess.statement.names and all(part.op is Op.SYMBOL for part in term.args)
        for term in arrived.walk()
    )


def _atoms(claim: Term, nodes: list[Term]) -> Iterator[Term]:
    """Free symbols, and one general cell of each table."""
    yield from (term for term in nodes if term.op is Op.INDEXED and term.names == {term.data})
    nodes = [term for term in nodes if term.op is not Op.INDEXED or term.names != {term.data}]
    indices = {name for term in nodes if term.op is Op.INDEXED for arg in term.args for name in arg.names}
    limits = {name for term in nodes if term.op is Op.RANGE for name in term.names}
    bound = {term.args[0].data for term in nodes if term.op in BINDERS and term.op is not Op.DERIVATIVE}
    seen = indices | limits | (bound - claim.names)
    for term in nodes:
        if term.op in (Op.SYMBOL, Op.INDEXED) and term.data in claim.names and term.data not in seen:
            seen.add(term.data)
            yield term.with_args(tuple(symbol("ijklmn"[position % 6]) for position in range(len(term.args))))


def _logged_values(nodes: list[Term]) -> Iterator[Term]:
    """The values of unknown functions that stand alone under a logarithm or a root, or in a real power."""
    for term in nodes:
        is_power = term.op is Op.POW and bool(term.args[1].names)
        if (is_power or (term.op is Op.CALL and term.data in ("log", "sqrt"))) and term.args[0].op is Op.APPLY:
            yield term.args[0]


def _positive_function(value: Term) -> Guess:
    arguments = [symbol(f"u_{{{position}}}" if value.args[1:] else "u") for position in range(1, len(value.args) + 1)]
    statement = node(Op.GT, value.with_args(tuple(arguments)), ZERO)
    name = to_text(statement)
    for argument in arguments:
        statement = node(Op.FORALL, argument, statement, REALS)
    return Guess("positive", name, statement)


def real_bases(claim: Term) -> Iterator[Term]:
    """What is raised to an exponent that is no plain number."""
    return (term.args[0] for term in claim.walk() if term.op is Op.POW and term.args[1].names)


def _positive_bases(claim: Term, general: frozenset[str]) -> list[Guess]:
    """Of those that are sums, such as 1 − p."""
    sums, free = (base for base in real_bases(claim) if base.op is Op.ADD), claim.names - general
    return [_compared("positive", Op.GT, base) for base in sums if base.names and base.names <= free]


def _usual_sizes(scalars: list[Term]) -> Iterator[Guess]:
    """A bound is meant for a count of at least one, and for a tolerance below one."""
    for atom in (atom for atom in scalars if atom.op is Op.SYMBOL):
        if atom.data in _COUNTS:
            yield Guess("positive", f"{to_text(atom)} ≥ 1", node(Op.GE, atom, ONE))
        elif atom.data in _TOLERANCES:
            yield Guess("positive", f"{to_text(atom)} < 1", node(Op.GT, ONE, atom))


def _depends_on_signs(term: Term) -> bool:
    if term.op is Op.POW:
        return term.args[1].op is not Op.NUMBER or term.args[1].data.denominator != 1
    return term.op in ORDERINGS or term.op is Op.INTEGRAL or (term.op is Op.CALL and term.data in _SIGN_SENSITIVE)


def _needs_integers(term: Term) -> bool:
    periodic = term.op is Op.CALL and (
        term.data in ("floor", "ceil") or (term.data in ("sin", "cos", "exp") and PI in term.walk() and _turns(term))
    )
    return periodic or (term.op is Op.POW and (term.args[0].op is Op.NEG or (term.args[0] == E and _turns(term))))


def _turns(term: Term) -> bool:
    return term.data in ("sin", "cos") or any(part.op is Op.CONSTANT and part.data == "i" for part in term.walk())


def _compared(kind: str, relation: Op, term: Term) -> Guess:
    statement = node(relation, term, ZERO)
    return Guess(kind, to_text(statement), _for_all(term, statement))


def _for_all(atom: Term, statement: Term) -> Term:
    for index in atom.args if atom.op is Op.INDEXED and len(atom.names) > 1 else ():
        statement = node(Op.FORALL, index, statement, INTEGERS)
    return statement


def _independence(variables: list[Term]) -> Iterator[Guess]:
    for table in (variable for variable in variables if variable.op is Op.INDEXED):
        statement = node(Op.INDEPENDENT_FAMILY, data=table.data)
        yield Guess("independent", f"the {to_text(table)} are independent", statement)
    for first, second in combinations((variable for variable in variables if variable.op is Op.SYMBOL), 2):
        statement = node(Op.INDEPENDENT, node(Op.TUPLE), node(Op.TUPLE, first), node(Op.TUPLE, second))
        yield Guess("independent", f"{to_text(first)} and {to_text(second)} are independent", statement)
