"""Checks that the shapes in a term fit, and learns from that which sizes are equal."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import count

from ....symbolic.terms.sorts import Inference, Shape
from ....symbolic.terms.term import NAMED, ONE, Op, Term, number, plain, symbol
from ..formulas.chains import Size

UNKNOWN_SIZE = "\\operatorname{"
_IDENTITY = re.compile(r"(I|\\math(bf|bb|rm)\{I\}|\\mathrm\{Id\})(_\{(\w|\d+|#|\\\w+)\})?")


class MismatchError(Exception):
    def __init__(self, term: Term) -> None:
        self.term = term


def is_unknown_size(size: Term) -> bool:
    return size.op is Op.SYMBOL and size.data.startswith(UNKNOWN_SIZE)


def vector_of(table: str) -> str | None:
    """`y` for the table `y_{#}`, and `A` for `A_{#,#}`."""
    whole = re.sub(r"_\{#(,#)?\}", "", table, count=1)
    return None if "#" in whole or whole == table else whole


def all_names(term: Term) -> list[str]:
    return list(dict.fromkeys(inner.data for inner in term.walk() if inner.op in NAMED))


class Unification(Inference):
    """Shapes by name, where one with no entry is a scalar, and the sizes found to be equal."""

    checks = True

    def __init__(self) -> None:
        super().__init__(lambda name: self.resolved(self._shapes.get(name.rstrip("′"))))
        self._shapes: dict[str, Size | None] = {}
        self._same: dict[Term, Term] = {}
        self._long: set[Term] = set()
        """Sizes that cannot be 1."""
        self._occurrences = count()
        self.declared: dict[str, str] = {}
        self.identities: dict[int, Term] = {}

    def find(self, size: Term) -> Term:
        while size in self._same:
            size = self._same[size]
        return size

    def is_identity(self, term: Term) -> bool:
        return (
            term.op in (Op.SYMBOL, Op.INDEXED)
            and bool(_IDENTITY.fullmatch(term.data))
            and self.declared.get(term.data) != "scalar"
        )

    def unify(self, one: Term, other: Term) -> bool:
        one, other = self.find(one), self.find(other)
        if one == other:
            return True
        if self._firmness(one) > self._firmness(other):
            one, other = other, one
        if not is_unknown_size(one) or (other == ONE and one in self._long):
            return False
        self._same[one] = other
        return True

    def _firmness(self, size: Term) -> tuple[bool, bool, bool]:
        """Of two equal sizes, the firmer one names both."""
        return not is_unknown_size(size), size in self._long, "{size}" not in str(size.data)

    def resolved(self, shape: Shape) -> Shape:
        shape = super().resolved(shape)
        return shape and super().resolved((self.find(shape[0]), self.find(shape[1])))

    def mismatch(self, term: Term) -> None:
        raise MismatchError(term)

    def operand(self, term: Term) -> Shape:
        shape = super().operand(term)
        if shape is None and term.args[0].names and not any(map(self.shape, all_names(term))):
            self.mismatch(term)
        return shape

    def of(self, term: Term) -> Size | None:
        """The shape of a term; None for a scalar, and for what is ill shaped."""
        known = len(self._same)
        identities = dict(self.identities)
        try:
            return self.definite(term)
        except MismatchError:
            return None
        finally:
            self.identities = identities
            while len(self._same) > known:
                self._same.popitem()

    def visit(self, term: Term) -> Shape:
        if self.is_identity(term):
            return self._identity(term)
        shape = super().visit(term)
        if term.op is Op.SUM and term.args[2].op is Op.RANGE and term.args[2].args[0] == ONE:
            for length in self._lengths_indexed_by(*term.args[:2]):
                self.unify(length, plain(term.args[2].args[1]))
        return shape

    def computed(self, size: Term) -> Term:
        return symbol(f"{UNKNOWN_SIZE}size}}_{{{next(self._occurrences)}}}")

    def _identity(self, term: Term) -> Size:
        label = (_IDENTITY.fullmatch(term.data) or [""] * 5)[4]
        if label:
            size = plain(term.args[0]) if term.args else number(int(label)) if label.isdigit() else symbol(label)
        else:
            size = self.computed(term)
        self.identities[id(term)] = size
        return size, size

    def _lengths_indexed_by(self, index: Term, body: Term) -> Iterator[Term]:
        for inner in body.walk():
            whole = vector_of(inner.data) if inner.op is Op.INDEXED and not self.shape(inner.data) else None
            shape = self.shape(whole) if whole else self.definite(inner.args[0]) if inner.op is Op.ENTRY else None
            indices = inner.args[inner.op is Op.ENTRY :]
            if shape and (len(indices) == 2) == (shape[1] != ONE):
                yield from (length for length, used in zip(shape, indices, strict=False) if used == index)
