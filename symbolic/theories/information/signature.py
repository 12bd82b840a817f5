"""Entropies are in nats. A differential one, marked by DIFFERENTIAL as its data, may be negative."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Piece, fenced
from ...terms.printing.tex import Printer
from ...terms.term import Op, Term

DIFFERENTIAL = "differential"


def _entropy(out: Printer, term: Term) -> Piece:
    return Piece("Hh"[term.data == DIFFERENTIAL] + fenced(out.given(term.args[0].args, term.args[1].args)))


def _information(out: Printer, term: Term) -> Piece:
    first, second, given = (part.args for part in term.args)
    return Piece("I" + fenced(f"{out.listed(first)}; {out.given(second, given)}"))


declare(
    Operator(Op.ENTROPY, tex=_entropy, sympy="JointEntropy"),
    Operator(Op.INFORMATION, tex=_information, sympy="SharedInformation"),
)
