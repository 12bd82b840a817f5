"""Distributions that are named in words: "Poisson with mean λ", "uniform on [a, b]"."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ....symbolic.terms.term import ONE, ZERO, Op, Term

# For each parameter of a law, in order, the words that may introduce it.
_PARAMETERS = {
    "normal": (("mean",), ("variance",)),
    "exponential": (("rate", "rate parameter"),),
    "poisson": (("mean", "rate", "parameter", "intensity"),),
    "bernoulli": (("success probability", "probability", "parameter", "mean"),),
    "binomial": (("parameters",),),
    "gamma": (("shape",), ("rate",)),
    "uniform": (("on", "over"),),
}
LAWS = frozenset({*_PARAMETERS, "standard-normal"})


def law_in_words(family: str, attributes: Mapping[str, Sequence[Term]]) -> Term | None:
    """The law, if the attributes are its parameters and nothing else."""
    if family == "standard-normal":
        plain = all(name in ("mean", "variance") for name in attributes)
        return Term(Op.DISTRIBUTION, (ZERO, ONE), "normal") if plain else None
    stated = [name for names in _PARAMETERS[family] for name in names if name in attributes]
    if not len(stated) == len(attributes) == len(_PARAMETERS[family]):
        return None
    values = tuple(value for name in stated for value in attributes[name])
    if len(values) != (2 if family == "binomial" else len(stated)):
        return None
    if family == "uniform":
        return Term(Op.DISTRIBUTION, values[0].args, family) if _is_interval(values[0]) else None
    return Term(Op.DISTRIBUTION, values, family)


def _is_interval(term: Term) -> bool:
    return term.op in (Op.INTERVAL, Op.TUPLE) and len(term.args) == 2 and bool(term.data)
