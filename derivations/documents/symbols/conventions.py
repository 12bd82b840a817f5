"""Keeps the conventions that a document states, and sets apart the sides that use a notation which they redefine."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable

from ....symbolic.terms.term import BINDERS, Op, Term
from ..formulas.chains import Side
from ..prose.conventions import Construct, Convention
from .elaboration import Elaborated, ElaboratedChain
from .norms import by_convention

TRIGONOMETRIC = frozenset({"sin", "cos", "tan", "cot", "sec", "csc", "arcsin", "arccos", "arctan"})


def _has_mark(*marks: str) -> Callable[[Side, Term], bool]:
    return lambda side, _: any(lexeme.text in marks for lexeme in side.lexemes)


def repeats_an_index(term: Term, bound: frozenset[str] = frozenset()) -> bool:
    if term.op in BINDERS:
        bound |= {term.args[0].data}
    cells = [part for part in (term.args if term.op is Op.MUL else [term]) if part.op is Op.INDEXED]
    counts = Counter(index.data for cell in cells for index in cell.args if index.op is Op.SYMBOL)
    repeated = any(count > 1 and index not in bound for index, count in counts.items())
    return repeated or any(repeats_an_index(part, bound) for part in term.args)


def _is_analytic(term: Term) -> bool:
    """No arithmetic but that of the real and complex numbers has these."""
    function = term.op is Op.CALL and term.data in ("exp", "sqrt", "sin", "cos")
    return function or term.op in (Op.INTEGRAL, Op.EXPECT) or (term.op is Op.CONSTANT and term.data != "inf")


def _may_be_coarse(side: Side, term: Term) -> bool:
    """A figure such as 8 or 4.45 may be rounded further than its digits show. Others are judged by those digits."""
    place = side.remarks.decimals.get(term.data) if term.op is Op.NUMBER else None
    return term.op is Op.NUMBER and (place is None or term.data % (5 * place) == 0)


_USES: dict[Construct, Callable[[Side, Term], bool]] = {
    Construct.LOGARITHM: _has_mark("\\log", "log"),
    Construct.DIVISION: lambda _, term: Op.DIV in term.ops,
    Construct.SUPERSCRIPT: lambda _, term: any(part.op is Op.POW and part.args[1].names for part in term.walk()),
    Construct.NORM: lambda _, term: any(part.op is Op.CALL and part.data == "norm" for part in term.walk()),
    Construct.MODULUS: _has_mark("|", "\\lvert"),
    Construct.INNER_PRODUCT: lambda side, _: {"\\langle", ","} <= {lexeme.text for lexeme in side.lexemes},
    Construct.SQUARE_BRACKETS: lambda _, term: any(part.op is Op.PAREN and part.data == "[" for part in term.walk()),
    Construct.ANGLE: lambda _, term: any(part.op is Op.CALL and part.data in TRIGONOMETRIC for part in term.walk()),
    Construct.REPEATED_INDEX: lambda _, term: repeats_an_index(term),
    Construct.ARITHMETIC: lambda _, term: bool(term.args) and not any(map(_is_analytic, term.walk())),
    Construct.FIGURES: _may_be_coarse,
}


class Conventions:
    """Each holds until the text states another for the same notation. Rounding holds for one display."""

    def __init__(self) -> None:
        self._described: set[Construct] = set()
        self._passing: set[Construct] = set()
        self._base: Term | None = None
        self._has_base = False
        self._norm = ""

    def state(self, conventions: Iterable[Convention], throughout: bool) -> None:
        for convention in conventions:
            if convention.passing and not throughout:
                self._passing.add(convention.construct)
                continue
            (self._described.discard if convention.usual else self._described.add)(convention.construct)
            if convention.construct is Construct.LOGARITHM:
                self._base, self._has_base = convention.base, True
            elif convention.construct is Construct.NORM:
                self._norm = convention.norm

    def end_passage(self) -> None:
        self._described.discard(Construct.FIGURES)

    def end_section(self) -> None:
        self._passing.clear()

    def apply(self, chain: ElaboratedChain) -> None:
        for side in chain.sides if self._norm else ():
            if side.term and (term := by_convention(side.term, self._norm, chain.sorts.sizes)) != side.term:
                side.term = Elaborated(term)
                if self._norm == "normed":
                    side.remarks.vague[None] = "the text gives the norm a meaning of its own"
        # A stretch of text is parsed with one base, though it may state a second.
        misread = {Construct.LOGARITHM} if self._has_base and self._base != chain.notation.log_base else set()
        described = self._described | self._passing | misread
        for construct in (construct for construct in Construct if construct in described):
            for side in chain.sides:
                if side.term is not None and _USES[construct](side, side.term):
                    side.remarks.opaque = f"the meaning that the text gives to {construct.value}"
