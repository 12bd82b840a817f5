"""Checks that the shapes in a term fit, and learns from that which sizes are equal."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import count

from ....symbolic.terms.term import BINDERS, NAMED, ONE, WRAPPERS, ZERO, Op, Term, number, plain, symbol
from ..formulas.chains import Size

UNKNOWN_SIZE = "\\operatorname{"
ON_MATRICES = frozenset({"trace", "det", "norm", "norm2", "vec", "diag", "kron", "inner"})
_IDENTITY = re.compile(r"(I|\\math(bf|bb|rm)\{I\}|\\mathrm\{Id\})(_\{(\w|\d+|#|\\\w+)\})?")
_ANY: Size = (ZERO, ZERO)  # the shape of the number 0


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


class Fitting:
    """Shapes by name, where one with no entry is a scalar, and the sizes found to be equal."""

    def __init__(self) -> None:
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

    def shape(self, name: str) -> Size | None:
        known = self._shapes.get(name.rstrip("′"))
        resolved = known and (self.find(known[0]), self.find(known[1]))
        return None if resolved == (ONE, ONE) else resolved

    def is_identity(self, term: Term) -> bool:
        return (
            term.op in (Op.SYMBOL, Op.INDEXED)
            and bool(_IDENTITY.fullmatch(term.data))
            and self.declared.get(term.data) != "scalar"
        )

    def _unify(self, one: Term, other: Term) -> bool:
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

    def _agree(self, whole: Term, parts: Iterable[Term]) -> Size | None:
        shapes = [shape for shape in map(self._of, parts) if shape is not _ANY]
        for shape in shapes[1:]:
            self._require(whole, *zip(shapes[0] or (ONE, ONE), shape or (ONE, ONE), strict=True))
        return self._normal(shapes[0]) if shapes else _ANY

    def _require(self, term: Term, *pairs: tuple[Term, Term]) -> None:
        if not all(self._unify(*pair) for pair in pairs):
            raise MismatchError(term)

    def _normal(self, shape: Size | None) -> Size | None:
        if shape is None or shape is _ANY:
            return shape
        resolved = self.find(shape[0]), self.find(shape[1])
        return None if resolved == (ONE, ONE) else resolved

    def of(self, term: Term) -> Size | None:
        """The shape of a term; None for a scalar, and for what is ill shaped."""
        known = len(self._same)
        identities = dict(self.identities)
        try:
            return self._definite(term)
        except MismatchError:
            return None
        finally:
            self.identities = identities
            while len(self._same) > known:
                self._same.popitem()

    def _definite(self, term: Term) -> Size | None:
        shape = self._of(term)
        return None if shape is _ANY else self._normal(shape)

    def _scalar(self, whole: Term, parts: Iterable[Term]) -> None:
        for part in parts:
            self._require(whole, *((size, ONE) for size in self._definite(part) or ()))

    def _square(self, whole: Term, part: Term) -> Size | None:
        shape = self._definite(part)
        if shape:
            self._require(whole, shape)
        return shape

    def _of(self, term: Term) -> Size | None:
        op, args = term.op, term.args
        if term == ZERO:
            return _ANY
        if self.is_identity(term):
            return self._identity(term)
        if op in NAMED:
            for argument in args:
                self._of(argument)
            return self.shape(term.data)
        if op in WRAPPERS or op in (Op.NEG, Op.EXPECT):
            return self._of(args[0])
        if op in (Op.ADD, Op.EQ):
            return self._agree(term, args)
        if op is Op.MUL:
            return self._product(term)
        if op is Op.CALL:
            return self._call(term)
        if op in BINDERS or op is Op.PARTIAL:
            return self._operator(term)
        return self._other(term)

    def _some_size(self) -> Term:
        return symbol(f"{UNKNOWN_SIZE}size}}_{{{next(self._occurrences)}}}")

    def _identity(self, term: Term) -> Size:
        label = (_IDENTITY.fullmatch(term.data) or [""] * 5)[4]
        if label:
            size = plain(term.args[0]) if term.args else number(int(label)) if label.isdigit() else symbol(label)
        else:
            size = self._some_size()
        self.identities[id(term)] = size
        return size, size

    def _product(self, term: Term) -> Size | None:
        runs: list[Size] = []
        for rows, columns in filter(None, map(self._definite, term.args)):
            if runs and self._unify(runs[-1][1], rows):
                rows = runs.pop()[0]
            if self._normal((rows, columns)):
                runs.append((rows, columns))
        if len(runs) > 1:
            raise MismatchError(term)
        return self._normal(runs[0]) if runs else None

    def _call(self, term: Term) -> Size | None:
        if term.data not in ON_MATRICES | {"abs"}:
            self._scalar(term, term.args)
            return None
        if term.data == "inner":
            self._agree(term, (term.args[0].args[0].args[0], term.args[0].args[1]))
            return None
        shapes = [self._definite(argument) for argument in term.args]
        if shapes[0] is None:
            if term.data != "abs" and not any(self.shape(name) for name in term.names):
                raise MismatchError(term)
            return None
        rows, columns = shapes[0]
        if term.data in ("trace", "det") or (term.data == "abs" and columns != ONE):
            self._require(term, (rows, columns))
        if term.data == "diag":
            return (rows, rows) if columns == ONE else (rows, ONE)
        if term.data in ("vec", "kron"):
            return self._some_size(), ONE if term.data == "vec" else self._some_size()
        return None

    def _operator(self, term: Term) -> Size | None:
        variable, body = reversed(term.args) if term.op is Op.PARTIAL else term.args[:2]
        shape = self._definite(body)
        if term.op in (Op.PARTIAL, Op.DERIVATIVE):
            across = self._definite(variable if term.op is Op.PARTIAL else term.args[2])
            return (shape[0], across[0]) if shape and across else shape or across
        if term.op is Op.SUM and term.args[2].op is Op.RANGE and term.args[2].args[0] == ONE:
            for length in self._lengths_indexed_by(variable, body):
                self._unify(length, plain(term.args[2].args[1]))
        return None if term.op is Op.EXTREMUM else shape

    def _lengths_indexed_by(self, index: Term, body: Term) -> Iterator[Term]:
        for inner in body.walk():
            whole = vector_of(inner.data) if inner.op is Op.INDEXED and not self.shape(inner.data) else None
            shape = self.shape(whole) if whole else self._definite(inner.args[0]) if inner.op is Op.ENTRY else None
            indices = inner.args[inner.op is Op.ENTRY :]
            if shape and (len(indices) == 2) == (shape[1] != ONE):
                yield from (length for length, used in zip(shape, indices, strict=False) if used == index)

    def _other(self, term: Term) -> Size | None:
        args = term.args
        match term.op:
            case Op.TRANSPOSE:
                shape = self._definite(args[0])
                if shape is None and not any(self.shape(name) for name in all_names(term)) and args[0].names:
                    raise MismatchError(term)
                return shape and (shape[1], shape[0])
            case Op.DIV:
                self._scalar(term, args[1:])
                return self._of(args[0])
            case Op.POW:
                self._scalar(term, args[1:])
                return self._square(term, args[0])
            case Op.MATRIX:
                return number(len(args) // term.data), number(term.data)
            case Op.TUPLE if term.data:
                return ONE, self._some_size()
            case Op.COVARIANCE | Op.VARIANCE:
                first, second = (self._definite(arg) or (ONE, ONE) for arg in (args[0], args[term.op is Op.COVARIANCE]))
                return self._normal((first[0], second[0]))
            case Op.PDF | Op.DISTRIBUTED if args[1].data in ("normal", "matrix-normal"):
                self._normal_law(term)
            case Op.ENTRY:
                shape = self._definite(args[0])
                if shape is None or (shape[1] == ONE) != (len(args) == 2):
                    raise MismatchError(term)
            case Op.CASES:
                return self._agree(term, args[::2])
            case _:
                for argument in args:
                    self._of(argument)
        return None

    def _normal_law(self, term: Term) -> None:
        value, (mean, *covariances) = term.args[0], term.args[1].args
        shape = self._agree(term, (value, mean))
        for length, covariance in zip((ONE, ONE) if shape in (None, _ANY) else shape or (), covariances, strict=False):
            self._require(term, *((length, size) for size in self._definite(covariance) or (ONE,)))
