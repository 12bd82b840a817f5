"""Integrals, derivatives and limits."""

from ...terms.operators import Operator, declare
from ...terms.printing.pieces import Level, Piece, holes, named, open_ended, script
from ...terms.printing.tex import Printer
from ...terms.sorts import Inference, Shape
from ...terms.term import ZERO, Op, Term


def _slope(infer: Inference, term: Term) -> Shape:
    """A gradient has the shape of its variable, and a Jacobian has one row for each entry of the body."""
    body, point = term.args[-2:]
    shape, across = infer.definite(body), infer.definite(term.args[0] if point == ZERO else point)
    return (shape[0], across[0]) if shape and across else shape or across


def _integral(out: Printer, term: Term) -> Piece:
    variable, body, domain = term.args
    if term.op is Op.ANTIDERIVATIVE or domain.op is Op.WHOLE:
        limits = ""
    elif domain.op is Op.INTERVAL:
        limits = f"_{script(out.small(domain.args[0]))}^{script(out.small(domain.args[1]))}"
    else:
        limits = "_" + script(out.tex(domain))
    return open_ended(rf"\int{limits} {out.tex(body, Level.SIGNED)} \, d{out.tex(variable)}")


def _derivative(out: Printer, term: Term) -> Piece:
    variable, body, point = term.args
    if body.op is Op.APPLY and body.args == (variable,) and not holes(body.data):
        return Piece(named(body.data + "′").tex + out.arguments([point]))
    return _evaluated(out, open_ended(rf"\frac{{d}}{{d{out.tex(variable)}}} {out.tex(body, Level.PRODUCT)}"), term)


def _evaluated(out: Printer, piece: Piece, binder: Term) -> Piece:
    variable, _, point = binder.args
    if point == variable:
        return piece
    return open_ended(rf"\left. {piece.tex} \right|_{{{out.tex(variable)}={out.small(point)}}}")


def _partial(out: Printer, term: Term) -> Piece:
    body, target = term.args
    head = rf"\frac{{\partial}}{{\partial {out.tex(target, Level.SCRIPTED)}}}"
    return open_ended(f"{head} {out.tex(body, Level.PRODUCT)}")


def _limit(out: Printer, term: Term) -> Piece:
    variable, body, point = term.args
    target = f"{out.tex(point, Level.ATOM)}^{term.data}" if term.data else out.small(point)
    return open_ended(rf"\lim_{{{out.tex(variable)} \to {target}}} {out.tex(body, Level.PRODUCT)}")


declare(
    Operator(Op.INTEGRAL, binds=True, linear=1, tex=_integral),
    Operator(Op.ANTIDERIVATIVE, binds=True, linear=1, tex=lambda out, t: _evaluated(out, _integral(out, t), t)),
    Operator(Op.DERIVATIVE, binds=True, linear=1, sort=_slope, tex=_derivative),
    Operator(Op.PARTIAL, linear=0, sort=_slope, tex=_partial),
    Operator(Op.LIMIT, binds=True, linear=1, tex=_limit),
)
