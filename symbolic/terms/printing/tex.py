"""A term as the TeX that an author would type, with only the brackets that it needs."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from ..operators import operator_of
from ..term import COMPARISONS, INFINITY, Op, Term, bare, setting_of
from .pieces import Level, Piece, fenced, holes, named, numeral, open_ended, outside_braces, script

SIGNS = {
    Op.EQ: "=",
    Op.NE: r"\neq",
    Op.LT: "<",
    Op.LE: r"\leq",
    Op.GT: ">",
    Op.GE: r"\geq",
    Op.PRECEQ: r"\preceq",
    Op.SUCCEQ: r"\succeq",
    Op.PROPORTIONAL: r"\propto",
    Op.OFFSET: "=",
    Op.ROUNDED: "=",
    Op.ASYMPTOTIC: "=",
    Op.MEMBER: r"\in",
    Op.DISTRIBUTED: r"\sim",
    Op.DEFINE: ":=",
    Op.IMPLIES: r"\Rightarrow",
    Op.IFF: r"\Leftrightarrow",
}
PLUS_CONSTANT = r" + \text{const}"
_CONSTANTS = {"pi": r"\pi", "e": "e", "i": "i", "inf": r"\infty"}
_SETS = {"R": r"\mathbb{R}", "Z": r"\mathbb{Z}"}
_LETTERS = frozenset({Op.SYMBOL, Op.INDEXED, Op.CONSTANT})
_ENDS_IN_BRACKET = re.compile(r"(?:[)\]|]|\\\}|\\r(?:vert|Vert|floor|ceil))\s*$")


def to_tex(term: Term, mark: Callable[[str], str] = str, source: Callable[[Term], str | None] = lambda _: None) -> str:
    """`mark` wraps the TeX of each MARK; `source` may supply the author's own text for any subterm."""
    return Printer(mark, source).tex(term)


def _starts_with_digit(term: Term) -> bool:
    while term.op in (Op.MARK, Op.PART, Op.MUL, Op.POW) and term.args:
        term = term.args[0]
    return term.op is Op.NUMBER


def _is_short(term: Term) -> bool:
    return term.op in _LETTERS or (term.op is Op.NUMBER and term.data >= 0 and term.data.denominator == 1)


@dataclass(frozen=True)
class Prefix:
    """The layout of `\\sin x`, which needs no brackets round a letter."""

    head: str
    takes_power: bool = False

    def __call__(self, out: Printer, term: Term) -> Piece:
        called = self.head + out.arguments(term.args)
        if _is_short(term.args[0]):
            return Piece(f"{self.head} {out.tex(term.args[0])}", Level.PRODUCT, called)
        return Piece(called, Level.SCRIPTED)


@dataclass(frozen=True)
class Fenced:
    """The layout of `|x|` and `E[x | y]`: the first `subjects` arguments, and then the others as conditions."""

    left: str = "("
    right: str = ")"
    head: str = ""
    subjects: int = 1

    def __call__(self, out: Printer, term: Term) -> Piece:
        conditions = term.args[self.subjects :]
        settings = ", ".join(filter(None, map(setting_of, conditions)))
        inside = out.given(term.args[: self.subjects], [each for each in conditions if not setting_of(each)])
        return Piece(self.head + f"_{script(settings)}" * bool(settings) + fenced(inside, self.left, self.right))


class Printer:
    """An operator that declares no layout, and is no function or relation, has a method of its name here."""

    def __init__(self, mark: Callable[[str], str], source: Callable[[Term], str | None]) -> None:
        self.highlight = mark
        self.source = source

    def piece(self, term: Term) -> Piece:
        own = self.source(term)
        return self.build(term) if own is None else self.quoted(term, own)

    def build(self, term: Term) -> Piece:
        layout = operator_of(term).tex
        if not isinstance(layout, str):
            return layout(self, term)
        if term.op is Op.CALL:
            return Piece((layout or rf"\operatorname{{{term.data}}}") + self.arguments(term.args))
        if term.op in SIGNS:
            return self.relation(term)
        method: Callable[[Term], Piece] = getattr(self, "_" + term.op.value)
        return method(term)

    def quoted(self, term: Term, text: str) -> Piece:
        """The author's text binds as ours would, unless its form is looser: `a/b`, `\\log x y`, `e^x`."""
        ours = Printer(str, lambda _: None).build(term)
        outside = outside_braces(text)
        if term.op in (Op.PAREN, Op.SYMBOL, Op.INDEXED) or ours.level < Level.PRODUCT:
            return Piece(text, ours.level, ours.closed and fenced(text))
        slash = term.op in (Op.DIV, Op.MUL, Op.NUMBER) and "/" in outside
        applied = term.op is Op.CALL or isinstance(operator_of(term).tex, Fenced)
        prefix = applied and outside.strip() != r"\sqrt" and "^" not in outside
        ends = bool(_ENDS_IN_BRACKET.search(text))
        if slash or (prefix and not ends) or (ours.closed and not (term.op is Op.CALL and ends)):
            return open_ended(text)
        return Piece(text, min(ours.level, Level.SCRIPTED) if re.search("['^]", outside) else ours.level)

    def tex(self, term: Term, level: Level = Level.IMPLICATION) -> str:
        return self.piece(term).at(level).tex

    def listed(self, terms: Iterable[Term]) -> str:
        return ", ".join(self.tex(term) for term in terms)

    def small(self, term: Term) -> str:
        """As it is written in a subscript or superscript."""
        if self.source(term) is None:
            if term.op is Op.NUMBER:
                return numeral(term.data, slash=True).tex
            if term.op is Op.DIV and all(map(_is_short, term.args)):
                return "/".join(map(self.tex, term.args))
            if term.op is Op.NEG and term.args[0].op is Op.DIV:
                return "-" + self.small(term.args[0])
        return re.sub(" ([-+=]) ", r"\1", self.tex(term))

    def arguments(self, terms: Sequence[Term]) -> str:
        return self.tex(terms[0]) if len(terms) == 1 and terms[0].op is Op.PAREN else fenced(self.listed(terms))

    def event(self, term: Term) -> str:
        return ", ".join(map(self.event, term.args)) if term.op is Op.AND and term.args else self.tex(term)

    def given(self, subject: Sequence[Term], conditions: Sequence[Term]) -> str:
        sides = (subject, conditions) if conditions else (subject,)
        return r" \mid ".join(", ".join(map(self.event, side)) for side in sides)

    # Names and arithmetic

    def _number(self, term: Term) -> Piece:
        return numeral(term.data)

    def _constant(self, term: Term) -> Piece:
        return Piece(_CONSTANTS[term.data])

    def _symbol(self, term: Term) -> Piece:
        return named(term.data, tuple(map(self.small, term.args)))

    _indexed = _symbol

    def _apply(self, term: Term) -> Piece:
        count = holes(term.data)
        if term.data.startswith("{") and count <= len(term.args):  # a notation, with a hole for each operand
            filled = named(
                term.data.removesuffix("{}")[1:-1], tuple(self.tex(part, Level.ATOM) for part in term.args[:count])
            )
            return Piece(filled.tex, Level.SUM if term.data.startswith("{# \\") else Level.PRODUCT, fenced(filled.tex))
        head = named(term.data, tuple(map(self.small, term.args[:count])))
        return Piece(head.tex + self.arguments(term.args[count:])) if term.args[count:] else head

    def _add(self, term: Term) -> Piece:
        if not term.args:
            return Piece("0")
        later: list[Term] = []
        while term.op is Op.ADD and term.args and (not later or self.source(term) is None):
            later += term.args[:0:-1]
            term = term.args[0]
            if not later:
                return self.piece(term)
        return Piece(" ".join([self.tex(term, Level.SUM), *map(self.summand, reversed(later))]), Level.SUM)

    def summand(self, term: Term) -> str:
        """A term of a sum after the first, with its sign."""
        if term.op is Op.MARK and self.source(term) is None:
            sign, _, rest = self.summand(term.args[0]).partition(" ")
            return self.highlight(f"- {rest}") if sign == "-" else f"+ {self.highlight(rest)}"
        piece = self.piece(term).at(Level.SUM)
        if piece.tex.startswith(("-", "+")):
            return f"{piece.tex[0]} {piece.tex[1:].lstrip()}"
        return "+ " + (fenced(piece.tex) if piece.level is Level.SIGNED else piece.tex)

    def _neg(self, term: Term) -> Piece:
        operand = self.piece(term.args[0]).at(Level.PRODUCT)
        return Piece("-" + operand.tex, Level.SIGNED, operand.closed and "-" + operand.closed)

    def _mul(self, term: Term) -> Piece:
        if not term.args:
            return Piece("1")
        first = last = self.piece(term.args[0]).at(Level.SIGNED)
        done = ""
        for factor in term.args[1:]:
            piece = self.piece(factor).at(Level.PRODUCT)
            after_number = (done + last.tex).lstrip("-").replace(".", "").isdecimal()
            digit = piece.tex[:1].isdigit() or (_starts_with_digit(factor) and not piece.tex.startswith("("))
            mixed_number = after_number and bool(re.match(r"\\[dt]?frac\{?\d", piece.tex))
            tight = after_number and not piece.closed
            done += (last.closed or last.tex) + (r" \cdot " if digit or mixed_number else "" if tight else " ")
            last = piece
        return Piece(done + last.tex, min(first.level, Level.PRODUCT), last.closed and done + last.closed)

    def _div(self, term: Term) -> Piece:
        return Piece(rf"\frac{{{self.tex(term.args[0])}}}{{{self.tex(term.args[1])}}}", Level.SCRIPTED)

    def _pow(self, term: Term) -> Piece:
        base, exponent = term.args
        power = "^" + script(self.small(exponent))
        whole = exponent.op is Op.NUMBER and _is_short(exponent)
        layout = operator_of(base).tex
        if whole and isinstance(layout, Prefix) and layout.takes_power and self.source(base) is None:
            return Prefix(layout.head + power)(self, base)
        return Piece(self.tex(base, Level.ATOM) + power, Level.SCRIPTED)

    # Sets

    def over(self, variable: Term, domain: Term) -> str:
        name, domain = self.tex(variable), bare(domain) if domain.op is Op.PAREN else domain
        if domain.op is Op.WHOLE:
            return name
        if domain.op is Op.WITHOUT:
            within, excluded = domain.args
            unequal = rf"{name} \neq {self.small(excluded)}"
            return unequal if within.op is Op.WHOLE else rf"{self.over(variable, within)},\, {unequal}"
        return rf"{name} \in {self.tex(domain)}"

    def _forall(self, term: Term) -> Piece:
        variable, body, domain = term.args
        statement = self.tex(body) if body.op is Op.FORALL else self.tex(body, Level.OR)
        return Piece(rf"{statement} \text{{ for all }} {self.over(variable, domain)}", Level.IMPLICATION)

    def _range(self, term: Term) -> Piece:
        first, last = term.args
        end = "" if last == INFINITY else f", {self.tex(last)}"
        return Piece(fenced(rf"{self.tex(first)}, \ldots{end}", r"\{", r"\}"))

    def _interval(self, term: Term) -> Piece:
        return Piece(fenced(self.listed(term.args), *term.data))

    def _finite(self, term: Term) -> Piece:
        return Piece(fenced(self.listed(term.args), r"\{", r"\}"))

    def _named_set(self, term: Term) -> Piece:
        return named(_SETS.get(term.data, term.data))

    def _whole(self, term: Term) -> Piece:
        return Piece(rf"\operatorname{{range}}({named(term.data).tex})")

    def _without(self, term: Term) -> Piece:
        return Piece(rf"{self.tex(term.args[0])} \setminus \{{{self.tex(term.args[1])}\}}", Level.SUM)

    def _tuple(self, term: Term) -> Piece:
        return self.piece(term.args[0]) if len(term.args) == 1 else Piece(fenced(self.listed(term.args)))

    # Statements

    def relation(self, term: Term) -> Piece:
        logical = term.op in (Op.IMPLIES, Op.IFF)
        left, right = (self.tex(side, Level.OR if logical else Level.SUM) for side in term.args[:2])
        constant = PLUS_CONSTANT if term.op is Op.OFFSET else ""
        level = Level.IMPLICATION if logical else Level.RELATION
        return Piece(f"{left} {SIGNS[term.op]} {right}{constant}", level)

    def _and(self, term: Term) -> Piece:
        if not term.args:
            return Piece(r"\text{true}")
        tex = self.tex(term.args[0], Level.AND)
        for earlier, later in zip(term.args, term.args[1:], strict=False):
            if {earlier.op, later.op} <= COMPARISONS - {Op.NE} and earlier.args[1] == later.args[0]:
                tex += f" {SIGNS[later.op]} {self.tex(later.args[1], Level.SUM)}"
            else:
                tex += rf" \text{{ and }} {self.tex(later, Level.AND)}"
        return Piece(tex, Level.AND)

    def _or(self, term: Term) -> Piece:
        either = r" \text{ or } ".join(self.tex(arg, Level.RELATION) for arg in term.args)
        return Piece(either or r"\text{false}", Level.OR)

    def _not(self, term: Term) -> Piece:
        return Piece(r"\neg " + self.tex(term.args[0], Level.ATOM), Level.RELATION)

    def _has(self, term: Term) -> Piece:
        subject, *constants = map(self.tex, term.args)
        words = term.data.replace("-", " ") + (" " if term.data.endswith("-at") else " with the constant ") * bool(
            constants
        )
        return Piece(rf"{subject} \text{{ is {words}}}{''.join(constants)}", Level.RELATION)

    # Presentation

    def _paren(self, term: Term) -> Piece:
        return Piece(fenced(self.tex(term.args[0])))

    def _part(self, term: Term) -> Piece:
        content = self.piece(term.args[0])
        label = rf"\text{{{term.data}}}" if re.fullmatch(r"[A-Za-z -]{2,}", term.data) else term.data
        tex = rf"\underbrace{{{content.tex}}}_{{{label}}}"
        return Piece(tex, min(content.level, Level.SCRIPTED), content.closed and fenced(tex))

    def _mark(self, term: Term) -> Piece:
        content = self.piece(term.args[0])
        return Piece(self.highlight(content.tex), content.level, content.closed and self.highlight(content.closed))
