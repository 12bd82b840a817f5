"""The θ of f_θ(x) is part of its name, until a step differentiates in θ: then f_θ(x) is read as f_θ(θ, x)."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence

from ....symbolic.terms.lowering import quantities, reachable, squared_symbol
from ....symbolic.terms.term import NAMED, REALS, Op, Term, plain, symbol
from ..formulas.letters import letter_of

# Without an argument, others may as well be constants, as the μ_θ and Σ_θ of a prior are.
_FUNCTION_LETTERS = frozenset("ZLJEfghpqu") | {"\\mathcal{L}", "\\ell", "\\pi"}
_LAW_LETTERS = frozenset({"p", "q", "P", "Q", "\\pi"})


def _partials(terms: Iterable[Term]) -> Iterator[Term]:
    return (inner for outer in terms if Op.PARTIAL in outer.ops for inner in outer.walk() if inner.op is Op.PARTIAL)


def _derivatives(terms: Iterable[Term]) -> Iterator[tuple[Term, Term]]:
    """The body and the variable of each."""
    for term in _partials(terms):
        target = squared_symbol(term.args[1]) or plain(term.args[1])
        if target.op in NAMED:
            yield term.args[0], target


def differentiated(terms: Iterable[Term]) -> set[str]:
    """With θ_j, the whole of θ counts too."""
    return {name for _, target in _derivatives(terms) for name in (target.data, letter_of(target.data))}


def _subscripts(name: str) -> list[str]:
    """And the labels in its superscript."""
    match = re.fullmatch(r"'*(?:_\{(.*?)\})?(?:\^\{(.*?)\})?(?:\{\}.*)?", name[len(letter_of(name)) :])
    return [label for script in match.groups() if script for label in script.split(",")] if match else []


def with_parameters(term: Term, parameters: Collection[str], defined: Collection[str]) -> Term:
    if not parameters:
        return term
    term = term.map(lambda argument: with_parameters(argument, parameters, defined))
    is_function = term.op in (Op.APPLY, Op.DENSITY) or (
        term.op is Op.SYMBOL and letter_of(term.data) in _FUNCTION_LETTERS
    )
    if not is_function or term.data in defined or term.data in parameters:
        return term
    written = (
        {argument.data for argument in term.walk() if argument.op is Op.SYMBOL} if _names_its_variable(term) else ()
    )
    added = [name for name in _subscripts(term.data) if name in parameters and name not in written]
    if not added:
        return term
    if term.op is not Op.DENSITY:
        return Term(Op.APPLY, (*map(symbol, added), *term.args), term.data, term.span)
    outcomes, given = term.args
    slots = (Term(Op.SLOT, (symbol(name),), name) for name in added)
    return term.with_args((outcomes, given.with_args((*slots, *given.args))))


def for_all_parameters(fact: Term, written: Term) -> Term:
    """A factorisation of p_θ into other densities of θ holds for every θ, so that it can be differentiated."""
    if fact.op is Op.EQ and fact.args[0].op is Op.DENSITY and Op.DENSITY in fact.args[1].ops:
        for name in sorted(fact.args[0].names & fact.args[1].names - written.names):
            fact = Term(Op.FORALL, (symbol(name), fact, REALS))
    return fact


def _names_its_variable(term: Term) -> bool:
    """In p_x(x) and f_x(2x) the subscript says whose density it is. Not so in f_θ(g_θ(x))."""
    return not any(inner.op is Op.APPLY and _subscripts(inner.data) for part in term.args for inner in part.walk())


def without_parameters(term: Term) -> Term:
    """One node as it was written."""
    if term.op not in (Op.APPLY, Op.DENSITY):
        return term
    own = _subscripts(term.data)
    if term.op is Op.DENSITY:
        given = term.args[1]
        return term.with_args((term.args[0], given.with_args(tuple(s for s in given.args if s.data not in own))))
    kept = tuple(argument for argument in term.args if argument.op is not Op.SYMBOL or argument.data not in own)
    return term.with_args(kept) if kept else Term(Op.SYMBOL, data=term.data, span=term.span)


def as_written(term: Term, written: Iterable[Term]) -> Term:
    """The term without the parameters that the functions do not have in `written`."""
    known = {_signature(inner) for outer in written for inner in outer.walk() if inner.op in (Op.APPLY, Op.DENSITY)}

    def stripped(part: Term) -> Term:
        part = part.map(stripped)
        return without_parameters(part) if part.op in (Op.APPLY, Op.DENSITY) and _signature(part) not in known else part

    return stripped(term)


def _signature(function: Term) -> tuple[str, int]:
    return function.data, len(function.args[1].args if function.op is Op.DENSITY else function.args)


def _may_vary_with(name: str, variable: str) -> bool:
    """μ_x and σ_x are the moments of x, but μ_φ may be the output of a network."""
    is_moment = letter_of(name) in ("\\mu", "\\sigma", "\\Sigma") and variable.isalpha()
    return variable in _subscripts(name) and not is_moment


def _takes_whole(call: Term, definitions: Mapping[str, Term]) -> bool:
    """A formula that is written in the parts of its argument says how it depends on each. Others do not."""
    body = definitions.get(call.data)
    return body is None or Op.INDEXED not in body.ops


def _is_a_rate_of_more(term: Term, function: Term) -> bool:
    """As d(q²)/dt is, for q(t)."""
    if term.op is not Op.PARTIAL or function.op is not Op.APPLY or plain(term.args[1]) not in function.args:
        return False
    inner = plain(term.args[0])
    return inner.op not in (Op.APPLY, Op.PARTIAL) and function in inner.walk()


def _leaves_a_part(body: Term, target: Term) -> bool:
    """As xy + x does, in xy. What is held fixed is then not known."""
    if body == target or len(parts := quantities(target)) < 2:
        return False
    return body in parts or any(_leaves_a_part(part, target) for part in body.args)


def misread_derivative(term: Term, terms: Collection[Term], described_with: Callable[[str], frozenset[str]]) -> str:
    """Why a derivative in one of the terms would wrongly come out as if something were constant."""
    if term.ops.isdisjoint((Op.PARTIAL, Op.DERIVATIVE)):
        return ""
    definitions = {term.args[0].data: term.args[1] for term in terms if term.op is Op.DEFINE}
    if any(_leaves_a_part(*map(plain, part.args)) for part in _partials([term])):
        return "a derivative in a compound, of something that has its parts elsewhere too"
    for body, target in _derivatives([term]):
        if any(_is_a_rate_of_more(part, target) for part in body.walk()):
            return "a derivative in a function, of the rate of something that holds it"
        whole = letter_of(target.data)
        names = reachable(body.names, list(terms))
        if any(name.startswith("[") and re.search(rf"[_{{,[]{re.escape(whole)}(?![A-Za-z])", name) for name in names):
            return "a derivative in a parameter of a distribution that is not known"
        nodes = [
            inner for part in (body, *(definitions[n] for n in names & definitions.keys())) for inner in part.walk()
        ]
        symbols = {inner.data for inner in nodes if inner.op is Op.SYMBOL} - definitions.keys()
        if any(_may_vary_with(name, target.data) for name in symbols):
            return "a derivative in the subscript of a symbol that may depend on it"
        related = {other for name in symbols - {target.data} for other in described_with(name)}
        if target.op is Op.INDEXED and any(letter_of(other) == whole for other in related):
            return "a derivative in one of the quantities from which the text says that another is made"
        laws = (other for other in related if letter_of(other) in _LAW_LETTERS)
        if Op.EXPECT in body.ops and any(target.data in _subscripts(law) for law in laws):
            return "a derivative in a parameter of a distribution that is not known"
        calls = (inner for inner in nodes if inner.op in (Op.APPLY, Op.DENSITY) and _takes_whole(inner, definitions))
        if whole != target.data and any(whole in inner.names and target.data not in inner.names for inner in calls):
            return "a derivative in one part of an argument whose size is not stated"
    return ""


def hidden_dependence(terms: Sequence[Term], described_with: Callable[[str], frozenset[str]]) -> str:
    """Why a claim, given before its facts, would wrongly come out as if something were constant."""
    claim, *facts = terms
    for term in (claim, *(fact for fact in facts if fact.op is Op.DEFINE)):
        if why := misread_derivative(term, terms, described_with):
            return why
    if any(_is_tied_in_a_limit(claim, fact) for fact in facts if Op.LIMIT in claim.ops):
        return "a limit in a letter that an equation ties to others"
    if any(_has_a_stated_rate(claim, fact, facts) for fact in facts if fact.op is Op.EQ):
        return "a quantity whose dependence is not written"
    left, right = (_vanishing(side, list(terms)) for side in claim.args[:2])
    # Nobody works on with derivatives that are plainly zero.
    return "a derivative of a quantity whose dependence is not written" if left and right - left else ""


def _is_tied_in_a_limit(claim: Term, fact: Term) -> bool:
    """As h is by nh = 1, and p by λ := np, where λ stands beside the limit."""
    if fact.op not in (Op.EQ, Op.DEFINE) or not fact.ops.isdisjoint((Op.INDEXED, Op.APPLY, Op.LIMIT)):
        return False
    named = {side.data for side in map(plain, fact.args) if side.op is Op.SYMBOL}
    limits = (term.args for term in claim.walk() if term.op is Op.LIMIT)
    return any(
        named <= claim.names - body.names and variable.data in fact.names and len(fact.names & body.names) > 1
        for variable, body, _ in limits
    )


def _has_a_stated_rate(claim: Term, fact: Term, known: list[Term]) -> bool:
    """As y has by dy/dx = 1, in a claim that would hold it fixed as x varies."""
    rate = plain(fact.args[0])
    if rate.op is not Op.PARTIAL or rate.args[0].op is not Op.SYMBOL or not _vanishing(rate, known):
        return False
    varying = (term for term in claim.walk() if term.op in (Op.PARTIAL, Op.INTEGRAL))
    pairs = (term.args if term.op is Op.PARTIAL else term.args[1::-1] for term in varying)
    return any(rate.args[0].data in body.names and plain(variable) == rate.args[1] for body, variable in pairs)


def _vanishing(side: Term, known: list[Term]) -> set[Term]:
    """What is differentiated in a variable that it does not hold, as read."""
    return {
        plain(body)
        for body, target in _derivatives([side])
        if body.names and reachable(body.names, known).isdisjoint((target.data, letter_of(target.data)))
    }
