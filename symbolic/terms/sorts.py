"""Sorts, and the one inference that gives a term its shape from the sort rules of its operators."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, TypeAlias

from .operators import operator_of
from .term import NAMED, ONE, ZERO, Op, Term

if TYPE_CHECKING:
    from .context import Context

Shape: TypeAlias = tuple[Term, Term] | None
SCALAR, ANY = (ONE, ONE), (ZERO, ZERO)  # the number 0 has any shape


@dataclass(frozen=True)
class Sort:
    """The sort of a symbol, of each cell of a table, or of a function's values.

    An undeclared name is a real constant. Ranges and properties are facts, not sorts, so that a
    verdict can cite them.
    """

    shape: tuple[Term, Term] | None = None
    """Rows and columns; a vector is a column. Sizes are integers from 1 up."""
    random: bool = False
    values: tuple[Fraction, ...] = ()
    """All values of a finite random variable."""
    is_complex: bool = False


REAL = Sort()


def shape_of(term: Term, context: Context) -> Shape:
    """Rows and columns, or None for a scalar. A 1×1 result, such as xᵀy, is a scalar."""
    return Inference(lambda name: context.symbol(name).shape).definite(term)


def is_well_sorted(term: Term, context: Context) -> bool:
    """Whether all sizes fit as they are written."""
    inference = _Checking(lambda name: context.symbol(name).shape)
    inference.visit(term)
    return inference.fits


def may_be_complex(term: Term, context: Context) -> bool:
    if term.op in NAMED and context.symbol(term.data).is_complex:
        return True
    if term.op is Op.CONSTANT:
        return bool(term.data == "i")
    return not operator_of(term).is_real and any(may_be_complex(arg, context) for arg in term.args)


class Inference:
    """Takes sizes as known and terms as well sorted. A subclass that `checks` can solve for sizes instead."""

    checks = False

    def __init__(self, shape: Callable[[str], Shape]) -> None:
        self.shape = shape

    def visit(self, term: Term) -> Shape:
        """The shape, which may be ANY."""
        if term.op in NAMED:
            self.check(term.args)
            return self.shape(term.data)
        if term == ZERO:
            return ANY
        operator = operator_of(term)
        if operator.sort:
            return operator.sort(self, term)
        if operator.linear is not None:
            return self.visit(term.args[operator.linear])
        if term.op is Op.CALL:
            self.scalars(term, term.args)
        else:
            self.check(term.args)
        return None

    def definite(self, term: Term) -> Shape:
        return self.resolved(self.visit(term))

    def resolved(self, shape: Shape) -> Shape:
        return None if shape is ANY or shape == SCALAR else shape

    def unify(self, one: Term, other: Term) -> bool:
        return one == other

    def computed(self, size: Term) -> Term:
        """A size that is worked out from others, such as a product."""
        return size

    def mismatch(self, term: Term) -> None:
        """The term is ill sorted."""

    def operand(self, term: Term) -> Shape:
        """The shape of the first argument of an operator that is written only of matrices."""
        return self.definite(term.args[0])

    def check(self, terms: Iterable[Term]) -> None:
        for term in terms if self.checks else ():
            self.visit(term)

    def require(self, term: Term, pairs: Iterable[tuple[Term, Term]]) -> None:
        if self.checks and not all(self.unify(*pair) for pair in pairs):
            self.mismatch(term)

    def scalars(self, term: Term, parts: Iterable[Term]) -> None:
        self.require(term, ((size, ONE) for part in parts for size in self.definite(part) or ()))

    def agree(self, term: Term, parts: Iterable[Term]) -> Shape:
        """The one shape of all the parts."""
        if not self.checks:
            return next(filter(None, map(self.definite, parts)), None)
        shapes = [shape or SCALAR for shape in map(self.visit, parts) if shape is not ANY]
        self.require(term, (pair for shape in shapes[1:] for pair in zip(shapes[0], shape, strict=True)))
        return self.resolved(shapes[0]) if shapes else ANY


class _Checking(Inference):
    checks = True
    fits = True

    def mismatch(self, term: Term) -> None:
        self.fits = False
