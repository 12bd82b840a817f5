"""The special functions. `betainc(x, a, b)` and `gammainc(s, x)` are the lower, unregularised integrals."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Level, Piece
from ...terms.printing.tex import Printer
from ...terms.term import ONE, ZERO, Op, Term, node


def _nonzero(x: Term) -> list[Term]:
    return [node(Op.NE, x, ZERO)]


def _factorial(out: Printer, term: Term) -> Piece:
    return Piece(out.tex(term.args[0], Level.ATOM) + "!", Level.SCRIPTED)


def _binomial(out: Printer, term: Term) -> Piece:
    return Piece(rf"\binom{{{out.tex(term.args[0])}}}{{{out.tex(term.args[1])}}}")


declare(
    Operator("gamma", domain=_nonzero, tex=r"\Gamma", sympy="gamma"),
    Operator("digamma", domain=_nonzero, tex=r"\psi", sympy="digamma"),
    Operator("factorial", domain=lambda n: [node(Op.NE, n, -ONE)], tex=_factorial, sympy="factorial"),
    Operator(
        "binomial", 2, domain=lambda n, k: [node(Op.NE, n, -ONE)] * bool(k.names), tex=_binomial, sympy="binomial"
    ),
    Operator("beta", 2, tex=r"\mathrm{B}"),
    Operator("betainc", 3, tex=r"\mathrm{B}"),
    Operator("gammainc", 2, tex=r"\gamma", sympy="lowergamma"),
    Operator("erf", spellings="erf", sympy="erf"),
)
