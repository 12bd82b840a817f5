"""Infers which symbols are matrices and vectors, and of what size, from prose and from use."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ....symbolic.terms.operators import operator_of
from ....symbolic.terms.term import NAMED, ONE, WRAPPERS, Op, Term, bare, plain, symbol
from ..formulas.chains import Size
from ..formulas.names import base_letter, letter_of
from .unification import UNKNOWN_SIZE, MismatchError, Unification, all_names

_MOST_TRIALS = 60


def is_capital(name: str) -> bool:
    letter = base_letter(name).lstrip("\\")
    return letter[:1].isupper() and "mathrm" not in name[:12] and "mathcal" not in name[:12]


class Sizes(Unification):
    """The shapes of one stretch of text. A name with no entry is a scalar."""

    def __init__(self, inherited: Mapping[str, Size | None], about_matrices: bool = False) -> None:
        super().__init__()
        self._operands: set[str] = set()
        self._applied_to: set[str] = set()
        self._multiplied: set[str] = set()
        self._functions: frozenset[str] = frozenset()
        self._inherited = inherited
        """The shapes that earlier stretches settled; None is a scalar's."""
        self._about_matrices = about_matrices
        self.guessed: set[str] = set()
        """Taken for matrices only because they might be."""

    def settled(self) -> dict[str, Size | None]:
        return {name: self.shape(name) for name in self._shapes}

    def declare(self, name: str, kind: str, size: Size | None = None) -> None:
        if size is None and self.declared.get(name) and (kind == "scalar" or self.shape(name)):
            if kind == "square" and (known := self._shapes[name]):
                self.unify(*known)
            return
        self.declared[name] = kind
        self._shapes[name] = size or self._fresh(name, kind)
        self._long.update(size for size in self._shapes[name] or () if size != ONE)
        for length in size or ():
            self._shapes.update(dict.fromkeys(length.names))

    def _fresh(self, name: str, kind: str) -> Size | None:
        label = name.replace("#", "").replace("_{}", "").removesuffix("{}")
        rows, columns = (symbol(f"{UNKNOWN_SIZE}{word}}}({label})") for word in ("rows", "cols"))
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
        if any(self.shape(name) for term in group for name in all_names(term)):
            return True
        return any(self._options(name)[0] != "scalar" for name in self._open_names(group))

    def _open_names(self, group: Sequence[Term]) -> list[str]:
        found = (
            inner.data for term in group for inner in term.walk() if inner.op in NAMED and not self.is_identity(inner)
        )
        return [name for name in dict.fromkeys(found) if name not in self._shapes]

    def _note_matrices(self, term: Term) -> None:
        if operator_of(term).on_matrices:
            self._about_matrices = True
            for operand in map(bare, term.args):
                operand = bare(operand.args[2]) if operand.op is Op.DERIVATIVE else operand  # the x of ∇f(x)ᵀ
                if operand.op in NAMED and not self.is_identity(operand):
                    self._operands.add(operand.data)
        elif term.op is Op.POW and plain(term.args[1]) == -ONE:
            self._about_matrices |= sum(map(is_capital, term.args[0].names)) > 1
        elif (
            term.op in (Op.SYMBOL, Op.INDEXED)
            and term.data.startswith(("\\mathbf", "\\vec", "\\hat{\\mathbf"))
            and not self.is_identity(term)
        ):
            self._about_matrices = True
            if term.op is Op.SYMBOL:
                self._operands.add(term.data)

    def _note_scalars(self, term: Term) -> None:
        if term.op in (Op.RANGE, Op.INDEXED, Op.INTERVAL):
            self._scalars(term.args)
        elif term.op in (Op.DIV, Op.POW):
            self._scalars(term.args[1:])
        elif term.op is Op.CALL and operator_of(term).sort is None:
            self._scalars(term.args)

    def _scalars(self, terms: Iterable[Term]) -> None:
        for term in map(bare, terms):
            if term.op in NAMED and term.data not in self._operands and "\\mathbf" not in term.data:
                self._shapes.setdefault(term.data, None)
            elif term.op in (Op.ADD, Op.NEG, Op.POW, Op.MUL) and not any(t.op is Op.TRANSPOSE for t in term.walk()):
                self._scalars(term.args)

    def _options(self, name: str) -> list[str]:
        """The kinds that a name may have, the likeliest first."""
        if self._inherited.get(name):
            return ["inherited", "vector", "matrix", "scalar"]
        if name.startswith("\\vec") and name in self._operands:
            return ["vector"]
        if name in self._operands:
            return ["matrix", "vector"] if is_capital(name) else ["vector", "matrix"]
        if name in self._inherited:
            return ["scalar", "vector", "matrix"]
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
            for name in sorted(all_names(mismatch), key=is_capital):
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
            self.agree(Term(Op.TUPLE, tuple(group)), group)
        except MismatchError as error:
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
