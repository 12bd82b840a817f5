"""Differentials outside an integral: where u := x², du stands for 2x dx."""

from __future__ import annotations

from collections.abc import Sequence

from ....symbolic.terms.lowering import definitions, reachable
from ....symbolic.terms.term import Op, Term, node, symbol
from ..formulas.calculus import DIFFERENTIAL

_USUAL_CONSTANTS = frozenset("abckmn") | {"\\alpha", "\\beta", "\\lambda"}


def with_differentials(claim: Term, defined: Sequence[Term]) -> Term:
    """Each differential as a sum over the independent variables, or the claim as it is where those are not clear."""
    operands = {term.args[0] for term in claim.walk() if term.op is Op.APPLY and term.data == DIFFERENTIAL}
    if not operands:
        return claim
    symbols = {term.data for outer in (claim, *defined) for term in outer.walk() if term.op is Op.SYMBOL}
    independent = symbols - definitions(defined).keys() - (_USUAL_CONSTANTS - {operand.data for operand in operands})
    variables = {operand: sorted(reachable(operand.names, defined) & independent) for operand in operands}
    # Capitals are matrices or random processes, to which this rule does not apply. With x := 2, dx is not 0.
    if not all(names and all(name.islower() and "{" not in name for name in names) for names in variables.values()):
        return claim

    def expanded(term: Term) -> Term:
        if term.op is not Op.APPLY or term.data != DIFFERENTIAL:
            return term.map(expanded)
        (operand,) = term.args
        if operand.data in independent:
            return symbol(f"\\mathrm{{d}}{operand.data}")
        parts = [node(Op.PARTIAL, operand, symbol(v)) * symbol(f"\\mathrm{{d}}{v}") for v in variables[operand]]
        return Term(Op.PAREN, (node(Op.ADD, *parts) if len(parts) > 1 else parts[0],), "(", term.span)

    return expanded(claim)
