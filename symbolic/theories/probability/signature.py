"""Moments, densities, and statements about distributions."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Level, Piece, fenced, holes, named, script
from ...terms.printing.tex import Fenced, Printer
from ...terms.sorts import SCALAR, Inference, Shape
from ...terms.term import PI, TRUE, Op, Term, bare, call, node

_FAMILIES = {
    "normal": r"\mathcal{N}",
    "gamma": r"\mathrm{Gam}",
    "exponential": r"\mathrm{Exp}",
    "chi-squared": r"\chi^2",
    "beta": r"\mathrm{Beta}",
    "uniform": r"\mathcal{U}",
    "bernoulli": r"\mathrm{Bern}",
    "binomial": r"\mathrm{Bin}",
    "poisson": r"\mathrm{Poiss}",
    "matrix-normal": r"\mathcal{MN}",
}


def _second_moment(infer: Inference, term: Term) -> Shape:
    first, second = (infer.definite(term.args[position]) or SCALAR for position in (0, term.op is Op.COVARIANCE))
    return first[0], second[0]


def _value_and_law(infer: Inference, term: Term) -> None:
    value, law = term.args
    if law.data not in ("normal", "matrix-normal"):
        return infer.check(term.args)
    shape = infer.resolved(infer.agree(term, (value, law.args[0]))) or SCALAR
    for length, covariance in zip(shape, law.args[1:], strict=False):
        infer.require(term, ((length, size) for size in infer.definite(covariance) or SCALAR))
    return None


def _law(out: Printer, term: Term) -> Piece:
    variable, value, event, *conditions = term.args
    subject = [value] if event == TRUE else [value, event]
    return Piece(f"p_{script(out.tex(variable))}" + fenced(out.given(subject, conditions)))


def _density(out: Printer, term: Term) -> Piece:
    return Piece(named(term.data).tex + fenced(out.given(term.args[0].args, term.args[1].args)))


def _slot(out: Printer, term: Term) -> Piece:
    value = out.tex(term.args[0])
    label = named(term.data, tuple(map(out.small, term.args[1:]))).tex
    return Piece(value if label in value else f"{label} = {value}", Level.RELATION)


def _distribution(out: Printer, term: Term) -> Piece:
    return Piece(_FAMILIES[term.data] + fenced(out.listed(term.args)))


def _pdf(out: Printer, term: Term) -> Piece:
    value, distribution = term.args[0], bare(term.args[1])
    inside = f"{out.tex(value)}; {out.listed(distribution.args)}"
    return Piece(_FAMILIES.get(distribution.data, "p") + fenced(inside))


def _independent(out: Printer, term: Term) -> Piece:
    conditions, *groups = term.args
    tex = r" \perp ".join(map(out.tex, groups))
    return Piece(rf"{tex} \mid {out.listed(conditions.args)}" if conditions.args else tex, Level.RELATION)


def _independent_family(out: Printer, term: Term) -> Piece:
    cell = named(term.data, tuple("ijkl"[: holes(term.data)]))
    return Piece(rf"\text{{the }} {cell.tex} \text{{ are {'i.i.d.' if term.args else 'independent'}}}")


declare(
    Operator(Op.EXPECT, linear=0, tex=Fenced("[", "]", r"\mathbb{E}"), sympy="Expectation"),
    Operator(Op.PROBABILITY, tex=Fenced(head="P"), sympy="Probability"),
    Operator(
        Op.COVARIANCE, sort=_second_moment, tex=Fenced(head=r"\operatorname{Cov}", subjects=2), sympy="Covariance"
    ),
    Operator(
        Op.VARIANCE,
        sort=_second_moment,
        definition=lambda body, *conditions: node(Op.COVARIANCE, body, body, *conditions),
        tex=Fenced(head=r"\operatorname{Var}"),
        sympy="Variance",
    ),
    Operator(Op.LAW, tex=_law, sympy="Law"),
    Operator(Op.DENSITY, tex=_density),
    Operator(Op.SLOT, tex=_slot),
    Operator(Op.DISTRIBUTION, tex=_distribution),
    Operator(Op.PDF, sort=_value_and_law, tex=_pdf),
    Operator(Op.DISTRIBUTED, sort=_value_and_law),
    Operator("normalcdf", definition=lambda x: (1 + call("erf", x / call("sqrt", 2))) / 2, tex=r"\Phi"),
    Operator("normalpdf", definition=lambda x: call("exp", -(x**2) / 2) / call("sqrt", 2 * PI), tex=r"\phi"),
    Operator(Op.INDEPENDENT, tex=_independent),
    Operator(Op.INDEPENDENT_FAMILY, tex=_independent_family),
)
