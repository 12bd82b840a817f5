"""The places in a line where an edit can go, the material that it can bring in, and what theories add."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ..model.derivation import Edit
from ..terms.context import Context
from ..terms.sorts import shape_of
from ..terms.term import BINDERS, COMPARISONS, NAMED, ONE, PI, WRAPPERS, Op, Path, Term, node, plain

SOLVED_COST = 20
"""From this cost on, an edit was fitted to the residual, and so would be found for a premise too."""

_MOST_ATOMS = 16
_MOST_PHRASES = 12
LARGEST_PHRASE = 14
_NOT_VALUES = COMPARISONS | {
    *(Op.RANGE, Op.INTERVAL, Op.FINITE, Op.NAMED_SET, Op.WHOLE, Op.WITHOUT, Op.TUPLE, Op.SLOT, Op.DISTRIBUTION),
    *(Op.AND, Op.OR, Op.NOT, Op.MEMBER),
}
FACTOR_LIKE = NAMED | {Op.DENSITY, Op.PROBABILITY, Op.ENTRY}

Rewrite: TypeAlias = tuple[Term, str, int]
"""What to put at a site, the kind of slip that this mends, and its cost."""
SLIPS: list[Callable[[Site], Iterator[Rewrite]]] = []
LINE_SLIPS: list[Callable[[Term, Material], Iterator[Edit]]] = []
RESULT_SLIPS: list[Callable[[Term, Callable[[Term], Term]], Iterator[Edit]]] = []
"""From a claim, and a way to lower terms, edits of its right side that are worked out from its left."""
SIBLINGS: list[tuple[str, ...] | tuple[Op, ...]] = []
"""Groups of functions, or of operators, that are written for one another."""
FORGOTTEN: list[tuple[int, tuple[str, ...]]] = []
"""Functions that get lost or put in, after the cost of restoring one."""
COUNTING: set[str] = set()
"""Functions whose arguments are often off by one."""
SEALED: set[str] = set()
"""Functions that only their own theory may edit, as a general edit would loosen the claim until it held."""
AVERAGES: set[Op] = set()
"""Operators that are wrongly exchanged with a power, or spread over a product."""


def size(term: Term) -> int:
    return sum(inner.op not in WRAPPERS for inner in term.walk())


def joined(op: Op, parts: Sequence[Term]) -> Term:
    return parts[0] if len(parts) == 1 else node(op, *parts)


@dataclass(frozen=True)
class Material:
    """What an edit may bring into a line: the symbols and short phrases around it."""

    context: Context
    atoms: tuple[Term, ...]
    phrases: tuple[Term, ...]
    elsewhere: frozenset[Term]
    """The subterms of the line that this one is compared with."""

    @classmethod
    def around(cls, line: Term, other: Term, further: Sequence[Term], context: Context) -> Material:
        own, theirs = set(plain(line).walk()), list(plain(other).walk())
        written = {term.data for term in (*own, *theirs) if term.op in NAMED}
        nearby = [*theirs, *plain(line).walk(), *(inner for term in further for inner in plain(term).walk())]
        atoms = [
            t
            for t in nearby
            if t.op in FACTOR_LIKE or t == PI or (t.op is Op.POW and t.args[0].op in NAMED and t.args[1] == -ONE)
        ]
        atoms = [atom for atom in atoms if atom.op is not Op.INDEXED or all(arg.names <= written for arg in atom.args)]
        atoms += [
            length
            for atom in atoms
            if atom.op in NAMED
            for length in context.symbol(atom.data).shape or ()
            if length.op is Op.SYMBOL and "operatorname" not in length.data
        ]
        compound = (
            t for t in other.walk() if t.args and t.op not in _NOT_VALUES | WRAPPERS | {Op.NEG} and t is not other
        )
        phrases = [term for term in compound if plain(term) not in own and size(term) <= LARGEST_PHRASE]
        return cls(
            context,
            tuple(dict.fromkeys(atoms))[:_MOST_ATOMS],
            tuple(dict.fromkeys(phrases))[:_MOST_PHRASES],
            frozenset(theirs),
        )

    def is_matrix(self, term: Term) -> bool:
        return bool(self.context.symbols) and shape_of(term, self.context) is not None


@dataclass(frozen=True)
class Site:
    term: Term
    parent: Term | None
    position: int
    material: Material

    def under(self, *ops: Op) -> bool:
        return self.parent is not None and self.parent.op in ops

    @property
    def is_exponent(self) -> bool:
        return self.under(Op.POW) and self.position == 1

    @property
    def is_count(self) -> bool:
        """It is an index, a limit or an exponent, where an off-by-one slip can hide."""
        counted = self.parent is not None and self.parent.op is Op.CALL and self.parent.data in COUNTING
        return (
            self.is_exponent
            or counted
            or self.under(Op.RANGE, Op.INDEXED)
            or (self.under(Op.ENTRY) and self.position > 0)
        )

    @property
    def is_label(self) -> bool:
        """It says where or which, so it cannot take a factor or a power."""
        return self.under(Op.RANGE, Op.INDEXED, Op.SLOT, Op.FINITE, Op.IDENTITY, Op.WITHOUT) or (
            self.under(Op.ENTRY) and self.position > 0
        )

    @property
    def is_product(self) -> bool:
        """It is a whole product, or stands where one could."""
        return (
            not self.is_label
            and not self.under(Op.MUL)
            and self.term.op not in WRAPPERS | {Op.NEG, Op.ADD}
            and not (self.under(Op.POW, Op.TRANSPOSE) and self.position == 0)
        )

    def scalars(self) -> list[Term]:
        return [atom for atom in self.material.atoms if atom.op is Op.SYMBOL and not self.material.is_matrix(atom)]


def sites(term: Term, material: Material, path: Path = (), parent: Term | None = None) -> Iterator[tuple[Path, Site]]:
    if term.op is Op.CALL and term.data in SEALED:
        return
    if term.op not in _NOT_VALUES:
        yield path, Site(term, parent, path[-1] if path else 0, material)
    for position, argument in enumerate(term.args):
        names_a_space = term.op is Op.CALL and position > 0 and argument.op is Op.IDENTITY  # as in a basis state
        if not ((term.op in BINDERS and position == 0) or term.op is Op.IDENTITY or names_a_space):
            yield from sites(argument, material, (*path, position), term)


def difference(old: Term, new: Term) -> tuple[list[Term], list[Term]]:
    """The parts that an edit removes and adds."""
    lists = (Op.ADD, Op.MUL)
    if Op.NEG in (old.op, new.op) or (old.op not in lists and new.op not in lists):
        return [old], [new]
    op = new.op if new.op in lists and (old.op is new.op or old in new.args) else old.op
    gone, added = (list(term.args) if term.op is op else [term] for term in (old, new))
    for part in list(gone):
        if part in added:
            gone.remove(part)
            added.remove(part)
    return (gone, added) if gone or added else ([old], [new])


def related(first: str, second: str) -> bool:
    """Whether two names differ in just one of letter, accent, subscript and superscript."""
    parts = [_parts(first), _parts(second)]
    differences = [one != other for one, other in zip(*parts, strict=True)]
    return sum(differences) == 1 and (not differences[0] or any(parts[0][2:]))


def _parts(name: str) -> tuple[str, str, str, str]:
    stem, _, superscript = name.replace("'", "").partition("^")
    superscript += "'" * name.count("'")
    stem, _, subscript = stem.partition("_")
    dress, letter = re.findall(r"\\\w+(?=\{)", stem), re.sub(r"\\\w+\{|\}", "", stem)
    return letter, "".join(sorted(dress)), subscript, superscript
