"""Checks that the shapes in a term fit, and learns from that which sizes are equal."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count
from math import prod
from typing import NamedTuple

from ....symbolic.terms.sorts import ANY, Inference, Shape
from ....symbolic.terms.term import NAMED, ONE, ZERO, Op, Term, number, plain, symbol
from ..formulas.chains import Size
from ..formulas.cursor import DOTS, is_unsorted

UNKNOWN_SIZE = "\\operatorname{"
_IDENTITY = re.compile(r"(I|\\math(bf|bb|rm)\{I\}|\\mathrm\{Id\})(_\{(?![01]\})(\w|\d+|#|\\\w+)\})?")
ONES = re.compile(r"\\(?:mathbf|vec)\{1\}(?:_\{([#nmdpNKT])\})?")
_TWO = number(2)
_PLAIN = frozenset({Op.NUMBER, Op.PAREN, Op.ADD, Op.NEG})
_COUNTING = {Op.SYMBOL, Op.NUMBER, Op.ADD, Op.NEG}
_POINTWISE = NAMED | {Op.MUL, Op.DIV, Op.POW, Op.TRANSPOSE}
_COUNTER = re.compile(r"[i-nst]|\\ell|\\tau")


class Misfit(NamedTuple):
    term: Term
    """The innermost term that is ill shaped; a TUPLE of the sides, if each is well shaped on its own."""
    sizes: Size | None
    """The two sizes that would have to be equal, if that is the fault."""


class _MisfitError(Exception):
    pass


def is_unknown_size(size: Term) -> bool:
    return size.op is Op.SYMBOL and size.data.startswith(UNKNOWN_SIZE)


def _folded(size: Term) -> Term:
    """A sum or product of sizes, as a number where it is one."""
    parts = [part for part in size.args if size.op is Op.ADD or part != ONE] or [ONE]
    if all(part.op is Op.NUMBER for part in parts):
        return number((sum if size.op is Op.ADD else prod)(part.data for part in parts))
    return parts[0] if len(parts) == 1 else size.with_args(tuple(parts))


@lru_cache(4096)
def vector_of(table: str) -> str | None:
    """`y` for the table `y_{#}`, and `A` for `A_{#,#}`."""
    whole = re.sub(r"_\{#(,#)?\}", "", table, count=1)
    return None if "#" in whole or whole == table else whole


def may_count(term: Term) -> bool:
    """Whether it is a power that could be one of a sequence, such as xᵏ⁺¹."""
    if term.op is not Op.POW or term.args[0].op not in (Op.SYMBOL, Op.INDEXED) or "^" in term.args[0].data:
        return False
    step = plain(term.args[1])
    counts = step.ops <= _COUNTING and all(map(_COUNTER.fullmatch, step.names)) and step.op is not Op.NEG
    return counts and bool(step.names or step in (ZERO, ONE))


def _is_label(term: Term) -> bool:
    if term.op is not Op.POW or term.args[0].op not in (Op.SYMBOL, Op.INDEXED) or "^" in term.args[0].data:
        return False
    return plain(term.args[1]).op is Op.SYMBOL and term.args[1].names.isdisjoint("THp")


def all_names(term: Term) -> list[str]:
    return list(dict.fromkeys(inner.data for inner in term.walk() if inner.op in NAMED))


@lru_cache(4096)
def _is_ordinary(name: str) -> bool:
    return not (_IDENTITY.fullmatch(name) or ONES.fullmatch(name) or is_unsorted(name))


class Unification(Inference):
    """Shapes by name, where one with no entry is a scalar, and the sizes found to be equal."""

    checks = True

    def __init__(self) -> None:
        super().__init__(lambda name: self.resolved(self._shapes.get(name.rstrip("′"))))
        self._shapes: dict[str, Size | None] = {}
        self._same: dict[Term, Term] = {}
        self._long: set[Term] = set()
        """Sizes that cannot be 1."""
        self._worked_out: set[Term] = set()
        """The sizes of block matrices and Kronecker products."""
        self._occurrences = count()
        self._clash: Size | None = None
        self._versions: dict[tuple[str, Size], str] = {}
        self.declared: dict[str, str] = {}
        self.identities: dict[int, Term] = {}

    def find(self, size: Term) -> Term:
        while same := self._same.get(size):
            size = same
        if size.op not in (Op.ADD, Op.MUL):
            return size
        found = _folded(size.map(self.find))
        self._worked_out.update([found] * (size in self._worked_out))
        return found

    def is_identity(self, term: Term) -> bool:
        return term.op in (Op.SYMBOL, Op.INDEXED) and self.is_identity_name(term.data)

    def is_identity_name(self, name: str) -> bool:
        return bool(_IDENTITY.fullmatch(name)) and self.declared.get(name) != "scalar"

    def unify(self, one: Term, other: Term) -> bool:
        one, other = self.find(one), self.find(other)
        self._clash = None
        if one == other:
            return True
        if self._firmness(one) > self._firmness(other):
            one, other = other, one
        if is_unknown_size(one) and one.data in other.names:
            self._clash = one, other
            return False
        if (
            not is_unknown_size(one)
            and ONE not in (one, other)
            and any(size.args for size in self._worked_out & {one, other})
        ):
            # The engines compare such sizes as polynomials. Here they only tell which unknown parts are equal.
            alike = one.op is other.op and len(one.args) == len(other.args)
            for pair in zip(one.args, other.args, strict=True) if alike else ():
                self.unify(*pair)
            return True
        if not is_unknown_size(one) or (other == ONE and one in self._long):
            self._clash = one, other
            return False
        self._same[one] = other
        return True

    def _firmness(self, size: Term) -> tuple[bool, bool, bool]:
        """Of two equal sizes, the firmer one names both."""
        return not is_unknown_size(size), size in self._long, "{size}" not in str(size.data)

    def resolved(self, shape: Shape) -> Shape:
        shape = shape and super().resolved(shape)
        return shape and super().resolved((self.find(shape[0]), self.find(shape[1])))

    def mismatch(self, term: Term) -> None:
        raise _MisfitError(Misfit(term, self._clash))

    def operand(self, term: Term) -> Shape:
        shape = super().operand(term)
        if shape is None and term.args[0].names and not any(map(self.shape, all_names(term))):
            raise _MisfitError(Misfit(term, None))
        return shape

    @contextmanager
    def _on_trial(self) -> Iterator[None]:
        """What is learned inside is forgotten."""
        known, identities = len(self._same), dict(self.identities)
        with suppress(_MisfitError):
            yield
        self.identities = identities
        while len(self._same) > known:
            self._same.popitem()

    def of(self, term: Term) -> Size | None:
        """The shape of a term; None for a scalar, and for what is ill shaped."""
        with self._on_trial():
            return self.definite(term)
        return None

    def misfit(self, group: Sequence[Term], keep: bool = False) -> Misfit | None:
        """Why the terms do not have one shape. If they do, `keep` keeps the sizes that this makes equal."""
        with self._on_trial():
            try:
                self.agree(Term(Op.TUPLE, tuple(group)), group)
            except _MisfitError as error:
                misfit: Misfit = error.args[0]
                return misfit
            learned = (dict(self._same), dict(self.identities)) if keep else None
        # The trial is not repeated: it has worked sizes out, so a second one could end otherwise.
        if learned:
            self._same, self.identities = learned
        return None

    def may_be_iterated(self, name: str, shape: Size) -> bool:
        return ONE in shape

    def is_labelled(self, name: str) -> bool:
        """Whether any letter above it is a label, as the r of a bold xʳ is."""
        return False

    def is_entrywise(self, name: str) -> bool:
        return False

    def entrywise(self, term: Term) -> Term | None:
        """Such a function gets a name of its own for each shape of its argument."""
        if term.op is not Op.APPLY or not self.is_entrywise(term.data) or not (shape := self.of(term.args[-1])):
            return None
        name = self._versions.setdefault((term.data, shape), term.data + "{}" * (len(self._versions) + 2))
        self._shapes[name] = shape
        return Term(Op.APPLY, term.args, name, term.span)

    def iterate(self, term: Term) -> Term | None:
        """A vector has no powers, so xᵏ is the k-th of a sequence. x², xᵀ and xᴴ may mean other things."""
        if not (may_count(term) or (_is_label(term) and self.is_labelled(term.args[0].data))):
            return None
        base, step = term.args[0], plain(term.args[1])
        shape = self.shape(base.data)
        if shape is None or not self.may_be_iterated(base.data, shape):
            return None
        self._shapes[name := base.data + "^{#}"] = shape
        return Term(Op.INDEXED, (*base.args, step), name, term.span)

    def is_squared_length(self, term: Term) -> bool:
        """As the v² of a bold v is."""
        if term.op is not Op.POW or term.args[1] != _TWO or not any(map(self.is_labelled, term.args[0].names)):
            return False
        shape = self.of(term.args[0])
        return shape is not None and shape[1] == ONE

    def visit(self, term: Term) -> Shape:
        if term.op is Op.SYMBOL and _is_ordinary(term.data):
            return self.shape(term.data)
        if term.op in _PLAIN:
            return super().visit(term)
        if self.is_identity(term):
            return self._identity(term)
        if self.iterate(term):
            return self.visit(term.args[0])
        if self.is_squared_length(term):
            return None
        if term.op is Op.APPLY and self.is_entrywise(term.data):
            self.check(term.args[:-1])
            return self.definite(term.args[-1])
        if term.op is Op.PARTIAL and any(
            self.iterate(inner) and inner.args[0].data in term.args[1].names for inner in term.args[0].walk()
        ):
            raise _MisfitError(Misfit(term, None))  # in ∇ₓf(xᵏ), the iterate is the point
        listed = term.args[0] if term.op is Op.TRANSPOSE else term
        if (term.op is Op.MATRIX or (listed is not term and listed.op is Op.TUPLE)) and DOTS in listed.args:
            return self._unknown(), self._unknown()  # dots stand for any number of rows and columns
        if term.op in _POINTWISE and any(map(is_unsorted, [term.data] if term.op in NAMED else term.names)):
            self.check(term.args)
            return ANY
        shape = super().visit(term)
        if term.op in (Op.MUL, Op.DIV, Op.SYMBOL, Op.INDEXED) and any(map(ONES.fullmatch, term.names)):
            self._count_ones(term)
        if term.op is Op.CALL and term.data in ("normed", "pairing") and plain(term.args[-1]).names:
            operand, weight = self.of(term.args[0]), self.of(plain(term.args[-1]))
            if operand and weight and operand[1] == ONE and weight[0] == weight[1]:
                self.unify(weight[0], operand[0])
        if term.op is Op.SUM and term.args[2].op is Op.RANGE and term.args[2].args[0] == ONE:
            for length in self._lengths_indexed_by(*term.args[:2]):
                self.unify(length, plain(term.args[2].args[1]))
        return shape

    def _count_ones(self, term: Term) -> None:
        """The n of 𝟏ₙ, and of 𝟏𝟏ᵀ/n, is the length of the vector."""
        for ones in (inner for inner in term.walk() if inner.op in NAMED and ONES.fullmatch(inner.data)):
            label = (ONES.fullmatch(ones.data) or ["", ""])[1]
            divisors = [plain(part.args[1]) for part in (term, *term.args) if part.op is Op.DIV]
            counts = list(ones.args) or ([symbol(label)] if label else [d for d in divisors if d.data in ("n", "N")])
            if counts and (shape := self.shape(ones.data)) and shape[1] == ONE:
                self.unify(shape[0], counts[0])

    def computed(self, size: Term) -> Term:
        self._worked_out.add(size)
        return self.find(size)

    def _unknown(self) -> Term:
        return symbol(f"{UNKNOWN_SIZE}size}}_{{{next(self._occurrences)}}}")

    def _identity(self, term: Term) -> Size:
        label = (_IDENTITY.fullmatch(term.data) or [""] * 5)[4]
        if label:
            size = plain(term.args[0]) if term.args else number(int(label)) if label.isdigit() else symbol(label)
        else:
            size = self._unknown()
        self.identities[id(term)] = size
        return size, size

    def _lengths_indexed_by(self, index: Term, body: Term) -> Iterator[Term]:
        for inner in body.walk():
            whole = vector_of(inner.data) if inner.op is Op.INDEXED and not self.shape(inner.data) else None
            shape = self.shape(whole) if whole else self.definite(inner.args[0]) if inner.op is Op.ENTRY else None
            indices = inner.args[inner.op is Op.ENTRY :]
            if shape and (len(indices) == 2) == (shape[1] != ONE):
                yield from (length for length, used in zip(shape, indices, strict=False) if used == index)
