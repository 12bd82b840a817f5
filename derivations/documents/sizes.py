"""Infers which symbols are matrices and vectors, and of what size, from prose and from use."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from ...symbolic.term import BINDERS, NAMED, ONE, WRAPPERS, ZERO, Op, Term, bare, number, plain, symbol
from .chains import Size
from .formulas.names import base_letter, letter_of

_UNKNOWN_SIZE = "\\operatorname{"
_MOST_TRIALS = 60
_ON_MATRICES = frozenset({"trace", "det", "norm", "norm2", "vec", "diag", "kron", "inner"})
_IDENTITY = re.compile(r"(I|\\math(bf|bb|rm)\{I\}|\\mathrm\{Id\})(_\{(\w|\d+|#|\\\w+)\})?")
_ANY: Size = (ZERO, ZERO)  # the shape of the number 0


class _MismatchError(Exception):
    def __init__(self, term: Term) -> None:
        self.term = term


def is_capital(name: str) -> bool:
    letter = base_letter(name).lstrip("\\")
    return letter[:1].isupper() and "mathrm" not in name[:12] and "mathcal" not in name[:12]


def is_unknown_size(size: Term) -> bool:
    return size.op is Op.SYMBOL and size.data.startswith(_UNKNOWN_SIZE)


def vector_of(table: str) -> str | None:
    """`y` for the table `y_{#}`, and `A` for `A_{#,#}`."""
    whole = re.sub(r"_\{#(,#)?\}", "", table, count=1)
    return None if "#" in whole or whole == table else whole


class Sizes:
    """The shapes of one stretch of text. A name with no entry is a scalar."""

    def __init__(self, earlier: Sizes | None = None, about_matrices: bool = False) -> None:
        self._shapes: dict[str, Size | None] = {}
        self._same: dict[Term, Term] = {}
        self._long: set[Term] = set()
        """Sizes that cannot be 1."""
        self._operands: set[str] = set()
        self._applied_to: set[str] = set()
        self._multiplied: set[str] = set()
        self._functions: frozenset[str] = frozenset()
        self._inherited = {} if earlier is None else earlier._inherited | earlier._settled()
        self._about_matrices = about_matrices
        self._occurrences = count()
        self.declared: dict[str, str] = {}
        self.guessed: set[str] = set()
        """Taken for matrices only because they might be."""
        self.identities: dict[int, Term] = {}

    def _settled(self) -> dict[str, Size | None]:
        return {name: self.shape(name) for name in self._shapes if name not in self.guessed}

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

    def declare(self, name: str, kind: str, size: Size | None = None) -> None:
        if size is None and self.declared.get(name) and (kind == "scalar" or self.shape(name)):
            if kind == "square" and (known := self._shapes[name]):
                self._unify(*known)
            return
        self.declared[name] = kind
        self._shapes[name] = size or self._fresh(name, kind)
        self._long.update(size for size in self._shapes[name] or () if size != ONE)
        for length in size or ():
            self._shapes.update(dict.fromkeys(length.names))

    def _fresh(self, name: str, kind: str) -> Size | None:
        label = name.replace("#", "").replace("_{}", "").removesuffix("{}")
        rows, columns = (symbol(f"{_UNKNOWN_SIZE}{word}}}({label})") for word in ("rows", "cols"))
        self._long |= {rows, columns}
        return {"scalar": None, "vector": (rows, ONE), "square": (rows, rows), "matrix": (rows, columns)}[kind]

    def infer(self, groups: Sequence[Sequence[Term]], scalars: Iterable[Term]) -> None:
        """Each group is a list of terms that have one shape."""
        nodes = [inner for group in groups for outer in group for inner in outer.walk()]
        for term in nodes:
            self._note_matrices(term)
        if not (self._about_matrices or any(self._shapes.values()) or any(self._inherited.values())):
            return
        self._scalars(scalars)
        for term in nodes:
            self._note_scalars(term)
        self._multiplied = _multiplied_together(
            nodes, self._operands | {name for name in self._shapes if self.shape(name)}
        )
        self._applied_to = _after_matrices(
            nodes, self._multiplied | self._operands | set(filter(self.shape, self._shapes))
        )
        self._functions = frozenset(term.data for term in nodes if term.op is Op.APPLY)
        # Groups that say much about few open names go first, so that later ones need no guessing.
        waiting = sorted(groups, key=lambda group: (not self._is_telling(group), len(self._open_names(group))))
        for _ in range(2):
            unsettled = []
            for group in waiting:
                if self._touches_matrix(group):
                    self._settle(group)
                else:
                    unsettled.append(group)
            waiting = unsettled

    def _is_telling(self, group: Sequence[Term]) -> bool:
        return any(inner.op is Op.TRANSPOSE for term in group for inner in term.walk())

    def _touches_matrix(self, group: Sequence[Term]) -> bool:
        if any(self.shape(name) for term in group for name in _all_names(term)):
            return True
        return any(self._options(name)[0] != "scalar" for name in self._open_names(group))

    def _open_names(self, group: Sequence[Term]) -> list[str]:
        found = (
            inner.data for term in group for inner in term.walk() if inner.op in NAMED and not self.is_identity(inner)
        )
        return [name for name in dict.fromkeys(found) if name not in self._shapes]

    def _note_matrices(self, term: Term) -> None:
        if term.op is Op.TRANSPOSE or (term.op is Op.CALL and term.data in _ON_MATRICES):
            self._about_matrices = True
            for operand in map(bare, term.args):
                if operand.op in NAMED and not self.is_identity(operand):
                    self._operands.add(operand.data)
        elif term.op is Op.POW and plain(term.args[1]) == -ONE:
            self._about_matrices |= sum(map(is_capital, term.args[0].names)) > 1
        elif term.op in (Op.SYMBOL, Op.INDEXED) and "\\mathbf" in term.data and not self.is_identity(term):
            self._about_matrices = True
            if term.op is Op.SYMBOL:
                self._operands.add(term.data)

    def _note_scalars(self, term: Term) -> None:
        if term.op in (Op.RANGE, Op.INDEXED, Op.INTERVAL):
            self._scalars(term.args)
        elif term.op in (Op.DIV, Op.POW):
            self._scalars(term.args[1:])
        elif term.op is Op.CALL and term.data not in _ON_MATRICES | {"abs"}:
            self._scalars(term.args)

    def _scalars(self, terms: Iterable[Term]) -> None:
        for term in map(bare, terms):
            if term.op in NAMED and term.data not in self._operands and "\\mathbf" not in term.data:
                self._shapes.setdefault(term.data, None)
            elif term.op in (Op.ADD, Op.NEG, Op.POW, Op.MUL) and not any(t.op is Op.TRANSPOSE for t in term.walk()):
                self._scalars(term.args)

    def _options(self, name: str) -> list[str]:
        """The kinds that a name may have, the likeliest first."""
        if name in self._operands:
            return ["matrix", "vector"] if is_capital(name) else ["vector", "matrix"]
        if name in self._inherited:
            return ["inherited", "scalar"] if self._inherited[name] else ["scalar", "vector", "matrix"]
        if is_capital(name) and name in self._multiplied and name not in self._functions:
            return ["matrix", "scalar", "vector"]
        if is_capital(name):
            return ["scalar", "matrix", "vector"]
        plain_name = base_letter(name) + name[len(letter_of(name)) :]
        relative = self.shape(plain_name)
        like_vector = (relative and relative[1] == ONE) or plain_name in self._operands or name in self._applied_to
        return ["vector", "scalar"] if like_vector else ["scalar", "vector", "matrix"]

    def _settle(self, group: Sequence[Term]) -> None:
        """Give the open names the likeliest kinds under which the group is well shaped."""
        if len(group) == 1 and bare(group[0]).op in NAMED:
            return  # a bare mention says nothing
        options = {name: self._options(name) for name in self._open_names(group)}
        likeliest = dict.fromkeys(options, 0)
        queue, seen = [likeliest], {tuple(likeliest.values())}
        for choice in queue:
            mismatch = self._try(group, {name: options[name][rank] for name, rank in choice.items()})
            if mismatch is None:
                return
            for name in sorted(_all_names(mismatch), key=is_capital):
                if name in choice and choice[name] + 1 < len(options[name]) and len(seen) < _MOST_TRIALS:
                    changed = choice | {name: choice[name] + 1}
                    if tuple(changed.values()) not in seen:
                        seen.add(tuple(changed.values()))
                        queue.append(changed)
        self._assign({name: kinds[0] for name, kinds in options.items() if kinds[0] != "scalar"})

    def _assign(self, kinds: dict[str, str]) -> None:
        for name, kind in kinds.items():
            self._shapes[name] = self._inherited[name] if kind == "inherited" else self._fresh(name, kind)
            if kind == "matrix" and name not in self._operands and self._options(name)[0] == "matrix":
                self.guessed.add(name)

    def _try(self, group: Sequence[Term], kinds: dict[str, str]) -> Term | None:
        known = len(self._same)
        self._assign(kinds)
        try:
            self._agree(Term(Op.TUPLE, tuple(group)), group)
        except _MismatchError as error:
            while len(self._same) > known:
                self._same.popitem()
            for name in kinds:
                del self._shapes[name]
            self.guessed -= set(kinds)
            return error.term
        return None

    def fits(self, group: Sequence[Term]) -> bool:
        """Whether the terms have one shape. If so, `identities` holds the size of each I in them."""
        self.identities = {}
        return self._try(group, {}) is None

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
            raise _MismatchError(term)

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
        except _MismatchError:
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
        return symbol(f"{_UNKNOWN_SIZE}size}}_{{{next(self._occurrences)}}}")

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
            raise _MismatchError(term)
        return self._normal(runs[0]) if runs else None

    def _call(self, term: Term) -> Size | None:
        if term.data not in _ON_MATRICES | {"abs"}:
            self._scalar(term, term.args)
            return None
        if term.data == "inner":
            self._agree(term, (term.args[0].args[0].args[0], term.args[0].args[1]))
            return None
        shapes = [self._definite(argument) for argument in term.args]
        if shapes[0] is None:
            if term.data != "abs" and not any(self.shape(name) for name in term.names):
                raise _MismatchError(term)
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
                if shape is None and not any(self.shape(name) for name in _all_names(term)) and args[0].names:
                    raise _MismatchError(term)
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
                    raise _MismatchError(term)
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


def _multiplied_together(nodes: Iterable[Term], matrices: set[str]) -> set[str]:
    """The capitals whose order in some product would matter if they were matrices."""
    found: set[str] = set()
    for term in nodes:
        if term.op is Op.MUL or (term.op is Op.POW and bare(term.args[0]).op not in NAMED):
            names = {name for name in _arithmetic_names(term) if is_capital(name) or name in matrices}
            if names.isdisjoint(matrices):
                names = {
                    name for name in names if name.count("#") < 2 and not any(other.count("#") > 1 for other in names)
                }
            found |= names if len(names) > 1 else set()
    return found


def _after_matrices(nodes: Iterable[Term], matrices: set[str]) -> set[str]:
    """Scalars are written first, so the last factor of a product such as Xβ is likely a vector."""
    products = (term.args for term in nodes if term.op is Op.MUL and term.args[-1].op in (Op.SYMBOL, Op.INDEXED))
    return {
        factors[-1].data
        for factors in products
        if any(is_capital(name) and name in matrices for name in _arithmetic_names(factors[-2]))
    }


def _arithmetic_names(term: Term) -> Iterator[str]:
    if term.op in NAMED:
        yield term.data
    elif term.op in WRAPPERS | {Op.ADD, Op.MUL, Op.NEG, Op.TRANSPOSE, Op.POW, Op.DIV}:
        for part in term.args[: 1 if term.op in (Op.POW, Op.DIV) else None]:
            yield from _arithmetic_names(part)


def _all_names(term: Term) -> list[str]:
    return list(dict.fromkeys(inner.data for inner in term.walk() if inner.op in NAMED))
