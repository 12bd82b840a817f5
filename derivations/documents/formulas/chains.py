"""A clause with its sides parsed, and the plain statements that it makes."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from ....symbolic.terms.term import NAMED, ONE, Op, Term, bare, node, plain
from ..sources.blocks import Formula
from . import vocabulary as words
from .cursor import DOTS, Remarks, Surroundings
from .layout import Clause
from .lexemes import Lexeme, UnreadError, depth_change
from .notation import Notation
from .parser import parse
from .sets import as_set

Size = tuple[Term, Term]
_ALONE = Surroundings()
GENERAL_INDEX = Term(Op.SYMBOL, data="i")
_CONSTANT = Term(Op.SYMBOL, data="\\mathrm{const}")


@dataclass
class Side:
    lexemes: Sequence[Lexeme]
    term: Term | None = None
    remarks: Remarks = field(default_factory=Remarks)
    error: UnreadError | None = None
    """Why there is no term, or why its first atom was not read."""

    @property
    def spelling(self) -> str:
        return "".join(lexeme.text for lexeme in self.lexemes if lexeme.text not in ("{", "}"))


@dataclass
class Chain:
    formula: Formula
    clause: Clause
    position: int
    """Among the formula's clauses."""
    notation: Notation
    sides: Sequence[Side]

    @property
    def indefinite(self) -> bool:
        return any(Op.ANTIDERIVATIVE in term.ops for term in self.terms)

    @property
    def signs(self) -> list[str]:
        return [sign.text for sign in self.clause.signs]

    @property
    def terms(self) -> list[Term]:
        return [side.term for side in self.sides if side.term is not None]

    @property
    def read(self) -> bool:
        return not any(side.error for side in self.sides)

    @property
    def names(self) -> frozenset[str]:
        return frozenset[str]().union(*(term.names for term in self.terms))

    def link(self, position: int) -> tuple[Term, Term] | None:
        left, right = self.sides[position].term, self.sides[position + 1].term
        return None if left is None or right is None else (left, right)


def parse_side(
    lexemes: Sequence[Lexeme],
    near: tuple[int, int],
    notation: Notation,
    surveying: bool,
    flipped: Collection[str] = (),
    surroundings: Surroundings = _ALONE,
) -> Side:
    if not lexemes:
        return Side(lexemes, error=UnreadError("one side of this sign is empty", *near))
    try:
        term, remarks = parse(lexemes, notation, surveying, flipped, surroundings)
        return Side(lexemes, term, remarks, remarks.atoms[0].error if remarks.atoms else None)
    except UnreadError as error:
        return Side(lexemes, error=error)
    except RecursionError:
        return Side(lexemes, error=UnreadError("this expression is nested too deeply", *near))


def parse_chain(
    formula: Formula,
    clause: Clause,
    position: int,
    notation: Notation,
    surveying: bool = False,
    flipped: Collection[str] = (),
) -> Chain:
    near = [(sign.start, sign.end) for sign in clause.signs[:1] + clause.signs] or [(formula.start, formula.end)]
    free, signs = clause.free_letters(), ["", *(sign.text for sign in clause.signs)]
    around = Surroundings("", free, clause.free_in_display, clause.label_letters())
    sides = [
        parse_side(side, place, notation, surveying, flipped, around._replace(sign=sign))
        for side, place, sign in zip(clause.sides, near, signs, strict=True)
    ]
    for side in sides if any(side.remarks.modular for side in sides) else ():
        side.remarks.abstraction = "modular arithmetic"  # one `mod` at the end speaks for the whole chain
    for side in sides[1:-1]:
        if side.term and side.term.data in ("min", "max") and not words.SET_OPERATORS.isdisjoint(_outermost(side)):
            side.remarks.opaque = "a ∧ or ∨ that may join two statements"
    for number, side in enumerate(sides):
        qualified = any(sign.qualified for sign in clause.signs[max(number - 1, 0) : number + 1])
        side.remarks.opaque = side.remarks.opaque or clause.opaque or "a sign with an accent or a subscript" * qualified
    if formula.error:
        sides = [Side(side.lexemes, error=UnreadError(formula.error.message, *near[0])) for side in sides]
    if clause.signs and clause.signs[0].dotted and _names_a_formula(sides[0].term, sides[1].term):
        clause = replace(clause, signs=[replace(clause.signs[0], text="\\coloneq"), *clause.signs[1:]])
    return Chain(formula, clause, position, notation, sides)


def _outermost(side: Side) -> Iterator[str]:
    depths = accumulate(depth_change(lexeme.mark) for lexeme in side.lexemes)
    return (lexeme.mark for lexeme, depth in zip(side.lexemes, depths, strict=True) if not depth)


def _names_a_formula(head: Term | None, body: Term | None) -> bool:
    """Before another name or an exponential, ≐ may say that two sequences have the same exponent."""
    if head is None or body is None or bare(head).op not in NAMED or bare(body).op in NAMED:
        return False
    return bool(body.names) and not _is_exponential(body)


def _is_exponential(term: Term) -> bool:
    term = bare(term)
    if term.op in (Op.MUL, Op.DIV, Op.NEG):
        return any(map(_is_exponential, term.args))
    return (term.op is Op.POW and bool(term.args[1].names)) or (term.op is Op.CALL and term.data == "exp")


def without_constant(term: Term, chain: Chain) -> Term:
    """The side without its `+ const`, or its `+ C` after an indefinite integral."""
    if term.op is not Op.ADD:
        return term
    last = bare(term.args[-1])
    arbitrary = chain.indefinite and last.op is Op.SYMBOL and last.data.rstrip("'").split("_")[0] in ("C", "c", "K")
    arbitrary = arbitrary and not any(
        last.data in part.names for side in chain.terms for part in side.walk() if part.op is Op.ANTIDERIVATIVE
    )
    kept = tuple(part for part in term.args[: -1 if arbitrary else None] if bare(part) not in (_CONSTANT, -_CONSTANT))
    if len(kept) in (0, len(term.args)):
        return term
    spans = [part.span for part in kept if part.span]
    return kept[0] if len(kept) == 1 else Term(Op.ADD, kept, span=(spans[0][0], spans[-1][1]) if spans else None)


def listed(term: Term) -> list[Term]:
    """The items of `a, b, c`, with `x_1, …, x_n` as its general item."""
    if term.op is not Op.TUPLE or term.data:
        return [term]
    items = [item for item in term.args if item != DOTS]
    if len(items) < len(term.args):
        general = (
            item.with_args((GENERAL_INDEX,)) if item.op is Op.INDEXED and len(item.args) == 1 else item
            for item in items
        )
        return list(dict.fromkeys(general))
    return items


def enumerates(chain: Chain) -> bool:
    """`i = 1, …, n`"""
    right = chain.sides[-1].term
    return chain.signs == ["="] and right is not None and right.op is Op.TUPLE and not right.data


def statements(chain: Chain, position: int) -> Iterator[Term]:
    """What one link says, for the engines; nothing if they have no way to say it."""
    link, sign = chain.link(position), chain.signs[position]
    sides = chain.sides[position : position + 2]
    if link is None or any(side.error or side.remarks.abstraction or side.remarks.approximate for side in sides):
        return
    if sign == "\\perp" and link[1].data == "\\mathrm{given}":
        yield from _independent_given(*link, [lexeme.text for lexeme in sides[1].lexemes])
    if sign not in ("\\in", "=") and any(side.remarks.opaque for side in sides):
        return
    left, right = link
    if sign == "\\in" or enumerates(chain):
        domain = plain(as_set(right))
        is_standard = domain.data in ("R", "Z") and right.data not in chain.notation.declared  # R may be a ring
        if domain.op in (Op.INTERVAL, Op.RANGE, Op.FINITE) or is_standard:
            if DOTS not in domain.args:
                yield from (node(Op.MEMBER, item, domain) for item in listed(left))
    elif any(side.remarks.opaque for side in sides):
        return
    elif sign in words.COMPARISONS or sign in words.DEFINING:
        relation = words.COMPARISONS.get(sign, Op.EQ)
        yield from (node(relation, one, other) for one in listed(left) for other in listed(right))
    elif sign == "\\sim" and right.op is Op.DISTRIBUTION and left.op is not Op.DISTRIBUTION:
        yield from (node(Op.DISTRIBUTED, item, right) for item in listed(left))
    elif sign in ("\\succ", "\\succeq") and bare(right) == Term(Op.NUMBER, data=0):
        kind = "positive-definite" if sign == "\\succ" else "positive-semidefinite"
        yield from (node(Op.HAS, item, data=kind) for item in listed(left))
    elif sign in ("\\succ", "\\succeq", "\\prec", "\\preceq") and any(side.remarks.is_square for side in sides):
        upper, lower = link if "succ" in sign else link[::-1]
        kind = "positive-semidefinite" if sign in words.SEMIDEFINITE else "positive-definite"
        yield node(Op.HAS, upper if bare(lower) == Term(Op.NUMBER, data=0) else upper - lower, data=kind)
    elif sign == "\\perp":
        yield node(Op.INDEPENDENT, node(Op.TUPLE), *(node(Op.TUPLE, *listed(side)) for side in link))


def _independent_given(left: Term, right: Term, texts: list[str]) -> Iterator[Term]:
    """X ⟂ Y | Z, where every comma on the right parts two variables."""
    count = texts[: next(at for at, text in enumerate(texts) if text in ("|", "\\mid"))].count(",") + 1
    variables = (*listed(left), *right.args)
    if texts.count(",") + 2 == len(right.args) and all(
        v.op in (Op.SYMBOL, Op.INDEXED) and v != DOTS for v in variables
    ):
        groups = right.args[count:], listed(left), right.args[:count]
        yield node(Op.INDEPENDENT, *(node(Op.TUPLE, *group) for group in groups))


def size_of(side: Side, notation: Notation) -> Size | None:
    """The size in `n \\times p`, `\\mathbb{R}^{n \\times p}` or `\\mathbb{R}^n`."""
    term, lexemes = side.term, side.lexemes
    texts = [lexeme.text for lexeme in lexemes]
    space = (
        term is not None
        and not side.error
        and term.op is Op.POW
        and term.args[0].data in ("\\mathbb{R}", "\\mathbf{R}", "\\mathbb{C}")
    )
    if texts.count("\\times") != 1:
        return (plain(term.args[1]), ONE) if term is not None and space and "\\times" not in texts else None
    if space:
        lexemes = lexemes[texts.index("^") + 2 : -1]
        texts = [lexeme.text for lexeme in lexemes]
    if "\\times" not in texts:
        return None
    cut = texts.index("\\times")
    rows, columns = (parse_side(part, (0, 0), notation, False).term for part in (lexemes[:cut], lexemes[cut + 1 :]))
    return None if rows is None or columns is None else (plain(rows), plain(columns))
