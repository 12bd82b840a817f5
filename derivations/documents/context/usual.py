"""What a name means where the text uses it without defining it. A definition in the text takes precedence."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace

from ....symbolic.terms.printing import to_text
from ....symbolic.terms.term import NAMED, ONE, ZERO, Op, Term, call, node, plain, symbol
from ..formulas.letters import letter_of
from ..formulas.notation import Notation, Topic
from ..formulas.vocabulary import KRONECKER_DELTA
from ..symbols.elaboration import ElaboratedChain
from ..symbols.table import Mark
from .assertions import entry_for
from .scope import Scope

_WORD = re.compile(r"\\mathrm\{(\w+)\}")
_FUNCTIONS: dict[str, Callable[[Term], Term]] = {
    "relu": lambda x: call("max", x, ZERO),
    "sigmoid": lambda x: 1 / (1 + call("exp", -x)),
    "logit": lambda p: call("log", p / (1 - p)),
    "softplus": lambda x: call("log", 1 + call("exp", x)),
    "erfc": lambda x: 1 - call("erf", x),
}


def adopt_usual_meanings(scope: Scope, chain: ElaboratedChain) -> None:
    head = plain(chain.sides[0].term or ZERO)
    for name in sorted(chain.names):
        defining = head.op in NAMED and head.data == name and not scope.symbols.is_marked(name, Mark.DISPLAYED)
        if not (defining or scope.definition(name)) and (usual := _usual_meaning(name, scope, chain)):
            entry = entry_for(scope, usual[0], f"{to_text(usual[0].args[0])} {usual[1]}")
            scope.keep(replace(entry, conventional=True))


def _usual_meaning(name: str, scope: Scope, chain: ElaboratedChain) -> tuple[Term, str] | None:
    """An equation for the name, and the same in words."""
    if (delta := KRONECKER_DELTA.fullmatch(name)) and (
        chain.notation.mentions(Topic.KRONECKER)
        or not (chain.sorts.is_described(name) or "own-delta" in chain.notation.flags)
    ):
        fresh = [symbol(letter) for letter in "ijk" if letter not in delta.groups()][: name.count("#")]
        running = iter(fresh)
        first, second = (next(running) if index == "#" else symbol(index) for index in delta.groups())
        cell = node(Op.INDEXED, *fresh, data=name) if fresh else symbol(name)
        return node(Op.EQ, cell, call("indicator", node(Op.EQ, first, second))), "is the Kronecker delta"
    if (word := _WORD.fullmatch(name)) and (function := _FUNCTIONS.get(word[1].lower())):
        uses = [term for side in chain.terms for term in side.walk() if term.data == name]
        if all(len(use.args) == 1 and not chain.sorts.sizes.of(use.args[0]) for use in uses):
            x = symbol("x")
            return node(Op.EQ, node(Op.APPLY, x, data=name), function(x)), "has its usual meaning"
    body = sample_mean(name, chain.notation) if scope.speaks_of_means else None
    return None if body is None else (node(Op.EQ, symbol(name), body), "is the sample mean")


def sample_mean(name: str, notation: Notation) -> Term | None:
    """The usual meaning of ȳ, where the section sums y_i over one range."""
    letter = name[5:-1]
    if name != f"\\bar{{{letter}}}" or letter_of(name) != name:
        return None
    index = symbol("i")
    cell = node(Op.INDEXED, index, data=f"{letter}_{{#}}")
    domain = notation.range_of_table(cell)
    return ONE / domain.args[1] * node(Op.SUM, index, cell, domain) if domain else None
