"""Enters in the symbol table what a stretch of text states or shows of each sort, and reads sorts off it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from ....symbolic.terms.sorts import Sort
from ....symbolic.terms.term import BINDERS, NAMED, ONE, ORDERINGS, Op, Term, bare, is_setting
from ..formulas.chains import Size
from ..formulas.letters import base_letter, is_capital
from ..sources.blocks import Formula
from .established import real_by_use, scalar_by_use, standing_alone
from .shapes import Sizes
from .table import CALLED_REAL, COMPLEX, EVENT, RANDOM, SHAPE, Mark, Standing, SymbolTable, Trait

MOMENTS = frozenset({Op.EXPECT, Op.VARIANCE, Op.COVARIANCE, Op.PROBABILITY, Op.ENTROPY, Op.INFORMATION})
_ARITHMETIC = ORDERINGS | {Op.ADD, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.CALL}
_NOISE = ("\\epsilon", "\\varepsilon", "\\xi")
_VALUE, _SCALAR, _REAL = (Trait[bool](f"{sort} by its use") for sort in ("no function", "scalar", "real"))
_EVENT_VALUES = (ONE.data - 1, ONE.data)


@dataclass(frozen=True)
class Sorts:
    table: SymbolTable
    sizes: Sizes
    """Solves for the shapes of this stretch."""
    is_apart: bool = False
    """Whether the sizes are those of one display alone."""

    @classmethod
    def after(cls, table: SymbolTable, about_matrices: bool) -> Sorts:
        """Starts from the shapes that earlier stretches stated or inferred."""
        latest = {name: table.latest(name, SHAPE, Standing.INFERRED) for name in table.records}
        settled = {name: known.value for name, known in latest.items() if known}
        return cls(table, Sizes(settled, about_matrices))

    def declare_shape(self, name: str, kind: str, size: Size | None, source: Formula) -> None:
        self.sizes.declare(name, kind, size)
        self.table.set([name], SHAPE, self.sizes.shape(name), Standing.STATED, source)

    def record_shapes(self) -> None:
        """Once all the constraints of the stretch are solved."""
        for name, shape in self.sizes.settled().items():
            stated = self.table.local(name, SHAPE)
            standing = Standing.DEFAULTED if name in self.sizes.guessed else Standing.INFERRED
            self.table.set([name], SHAPE, shape, *((stated.standing, stated.source) if stated else (standing, None)))

    def of_display(self, groups: Sequence[Sequence[Term]]) -> Sorts:
        shaped = [group for group in groups if any(map(self.sizes.shape, _names(group)))]
        if not any(map(self.sizes.misfit, shaped)):
            return self
        sizes = self.sizes.apart(shaped)
        if not (sizes or any(map(self.sizes.contradiction, shaped))):
            sizes = self.sizes.afresh(groups)
        return Sorts(self.table, sizes, is_apart=True) if sizes else self

    def shape(self, name: str) -> Size | None:
        if self.is_apart:
            return self.sizes.shape(name)
        known = self.table.local(name.rstrip("′"), SHAPE)
        return known.value if known else None

    def is_guessed_matrix(self, name: str) -> bool:
        if self.is_apart:
            return name in self.sizes.guessed
        known = self.table.local(name, SHAPE)
        return known is not None and known.value is not None and known.standing is Standing.DEFAULTED

    def note_uses(self, terms: Sequence[Term]) -> None:
        self.table.set(scalar_by_use(terms), _SCALAR, True, Standing.INFERRED)
        self.table.set(real_by_use(terms), _REAL, True, Standing.INFERRED)
        self.table.set(standing_alone(terms), _VALUE, True, Standing.INFERRED)

    def is_described(self, name: str) -> bool:
        """In words that gave no formula, here or in an earlier section."""
        known = self.table.records[name].marks.get(Mark.DESCRIBED) if name in self.table.records else None
        return known is not None and (known[0].open or not known[0].private)

    def is_value(self, name: str) -> bool:
        """Shown to be no function."""
        return self.is_scalar(name) or bool(self.shape(name) or self.table.local(name, _VALUE))

    def is_scalar(self, name: str) -> bool:
        """By more than default."""
        return self.is_real(name) or bool(self.table.local(name, _SCALAR))

    def is_real(self, name: str) -> bool:
        stated = self.table.latest(name, SHAPE, Standing.STATED)
        return (stated is not None and stated.value is None) or bool(self.table.local(name, _REAL))

    def is_called_real(self, term: Term) -> bool:
        return any((said := self.table.local(name, CALLED_REAL)) and said.value for name in term.names)

    def is_complex(self, name: str) -> bool:
        return bool(self.table.get(name.rstrip("′"), COMPLEX))

    def is_random(self, name: str, unless_declared: bool = False) -> bool:
        declared = self.table.get(name, RANDOM)
        return unless_declared if declared is None else declared

    def symbols(self, terms: Sequence[Term], random: Iterable[str]) -> dict[str, Sort]:
        random = set(random)
        names = sorted({inner.data for term in terms for inner in term.walk() if inner.op in NAMED})
        events = {name for name in names if self.table.local(name, EVENT)}
        random |= events
        events -= _operands(terms) if events else set()  # the M of P(M) may be a value
        found = {
            name: Sort(self.shape(name), name in random, _EVENT_VALUES * (name in events), self.is_complex(name))
            for name in names
        }
        return {name: kind for name, kind in found.items() if kind != Sort()}

    def random_names(self, terms: Sequence[Term], defined: Iterable[str] = ()) -> set[str]:
        """Under an expectation, a name is random unless the text or its use says that it is not."""
        inside: set[str] = set()
        outside: set[str] = set()
        alone: set[str] = set()
        for term in terms:
            _sort_names(term, False, inside, outside, alone)
        fixed = {
            name
            for term in terms
            for inner in term.walk()
            if inner.op in (Op.RANGE, Op.INDEXED)
            for arg in inner.args
            if inner.op is Op.RANGE or Op.POW not in arg.ops  # the Y² of ρ_{X,Y²} is a label, and counts nothing
            for name in arg.names
        }
        fixed |= {inner.args[0].data for term in terms for inner in term.walk() if inner.op in BINDERS}
        calls = (inner for term in terms for inner in term.walk() if inner.op is Op.APPLY)
        # A capital at a number is a potential outcome, or a process at some time.
        fixed |= {call.data for call in calls if not (call.args and is_capital(call.data)) or call.args[-1].names}
        matrices = {name for name in inside if (shape := self.shape(name)) and shape[1] != ONE}
        presumed = alone | {
            name for name in inside if name not in outside or (is_capital(name) and name not in matrices)
        }
        if any(map(self.is_random, inside)):
            # The text has named its random variables.
            presumed = {name for name in presumed if name in alone or is_capital(name) or base_letter(name) in _NOISE}
        free = (inside | outside) - set(defined)
        # Nobody takes the expectation of constants alone, but for the log p(x) = 𝔼_q[log p(x)] of a variational bound.
        has_densities = any(Op.DENSITY in term.ops for term in terms)
        telling = (name for name in free if has_densities or not is_setting(name))
        if not any(self.is_random(name, name in presumed - fixed) for name in telling):
            presumed = inside - matrices
        return {name for name in free if self.is_random(name, name in presumed - fixed)}


def _names(terms: Iterable[Term]) -> Iterator[str]:
    return (name for term in terms for name in term.names)


def _operands(terms: Iterable[Term]) -> set[str]:
    """The names that are computed with."""
    inside = (inner for term in terms for inner in term.walk() if inner.op in _ARITHMETIC)
    return {part.data for inner in inside for part in map(bare, inner.args) if part.op in NAMED}


def _sort_names(term: Term, within: bool, inside: set[str], outside: set[str], alone: set[str]) -> None:
    if term.op in NAMED:
        (inside if within else outside).add(term.data)
    if term.op in MOMENTS:
        within = True
        operands = (item for part in term.args for item in (part.args if part.op is Op.TUPLE else (part,)))
        alone.update(operand.data for operand in map(bare, operands) if operand.op in (Op.SYMBOL, Op.INDEXED))
    for argument in term.args:
        _sort_names(argument, within, inside, outside, alone)
