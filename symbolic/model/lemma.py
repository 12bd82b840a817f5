"""A lemma as data. Each theory adds its own to `LEMMAS` in its `lemmas.py`."""

from collections.abc import Mapping
from typing import NamedTuple

from ..terms.sorts import REAL, Sort
from ..terms.term import Op, Term, call, node, symbol


class Lemma(NamedTuple):
    """The statement holds for all values of the variables that meet the conditions, and at which it is defined."""

    name: str
    statement: Term
    variables: Mapping[str, Sort]
    triggers: list[Term]
    """Patterns. Each variable takes its values from the matches of those that hold it."""
    conditions: tuple[Term, ...] = ()
    sizes: tuple[str, ...] = ()
    """The names in the variables' shapes that stand for any size."""
    as_written: bool = False
    """Whether to match terms that the normal form takes apart too, such as exp(a + b), and not only its atoms."""


LEMMAS: list[Lemma] = []


def same_sign(first: Term, second: Term) -> Term:
    return node(Op.EQ, call("sign", first), call("sign", second))


def increasing(function: str) -> Lemma:
    """That a function of one real number is strictly increasing on its domain."""
    x, y = symbol("x"), symbol("y")
    values = [call(function, x), call(function, y)]
    return Lemma(f"monotonicity of {function}", same_sign(values[0] - values[1], x - y), {"x": REAL, "y": REAL}, values)
