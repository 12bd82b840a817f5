"""Distributions that are named in words: "Poisson with mean λ", "uniform on [a, b]"."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ....symbolic.terms.term import ONE, ZERO, Op, Term, plain
from ..formulas.chains import Chain

# The whole phrase must match, so that "log-normal" and "approximately normal" name no law.
_PHRASE = re.compile(
    r"(?:(?:an?|two|independent|i\.i\.d\.?|iid),? )*(?P<law>standard normal|standard gaussian|[a-z]+?)"
    r"(?:(?:ly)? distributed)?(?: random)?(?: variables?)?"
)
_VALUE = r"⟦(\d+)⟧"
_PARAMETERS = {
    "normal": rf"with mean {_VALUE} and variance {_VALUE}",
    "exponential": rf"with rate(?: parameter)? {_VALUE}",
    "poisson": rf"with (?:mean|rate|parameter|intensity) {_VALUE}",
    "bernoulli": rf"with (?:success probability|probability|parameter|mean) {_VALUE}",
    "binomial": rf"with parameters {_VALUE} and {_VALUE}",
    "gamma": rf"with shape {_VALUE} and rate {_VALUE}",
    "uniform": rf"(?:on|over)(?: the interval)? {_VALUE}",
}
_CONDITIONAL = re.compile(r"^[^.;]*\b(given|conditional\w*|under|if|when|truncated|restricted)\b")


def law_in_words(phrase: str, rest: str, formulas: Sequence[Sequence[Chain]]) -> Term | None:
    """`rest` is the sentence after the phrase."""
    named = _PHRASE.fullmatch(phrase.strip())
    if named is None or _CONDITIONAL.match(rest):
        return None
    family = named["law"].replace("gaussian", "normal")
    if family == "standard normal":
        return Term(Op.DISTRIBUTION, (ZERO, ONE), "normal")
    stated = re.match(_PARAMETERS[family], rest.lstrip(", ")) if family in _PARAMETERS else None
    if stated is None:
        return None
    parameters = [value for slot in stated.groups() if (value := _parameter(formulas[int(slot)])) is not None]
    if len(parameters) < len(stated.groups()):
        return None
    if family == "uniform":
        return Term(Op.DISTRIBUTION, parameters[0].args, family) if _is_interval(parameters[0]) else None
    return Term(Op.DISTRIBUTION, tuple(parameters), family)


def _parameter(chains: Sequence[Chain]) -> Term | None:
    """The λ of `λ` or `λ > 0`."""
    if len(chains) != 1 or not chains[0].read or len(chains[0].terms) > 2:
        return None
    first = plain(chains[0].terms[0])
    return first if first.names or not chains[0].signs else None


def _is_interval(term: Term) -> bool:
    return term.op in (Op.INTERVAL, Op.TUPLE) and len(term.args) == 2 and bool(term.data)
