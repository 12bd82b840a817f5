"""Bras and kets. A numbered state belongs to an orthonormal basis, and any other is a complex column."""

from __future__ import annotations

from functools import reduce
from typing import TYPE_CHECKING

from ....symbolic.terms.term import NAMED, Op, Term, call, node, symbol
from . import names, uninterpreted
from . import vocabulary as words
from .cursor import tex_of
from .notation import Topic

if TYPE_CHECKING:
    from .parser import Parser

_QUBIT, _ANY_SPACE = (node(Op.IDENTITY, size) for size in (2, symbol("\\operatorname{dim}")))
_BARS = ("|", "\\mid", "\\lvert", "\\rvert")
_LONGEST_BIT_STRING = 6


def is_state(name: str) -> bool:
    return name.startswith("|") and "\\rangle" in name


def dirac(parser: Parser) -> Term | None:
    """|ψ⟩, ⟨ψ|, ⟨φ|ψ⟩ and ⟨φ|A|ψ⟩. Kets side by side are a tensor product."""
    start, opener, inside = parser.position, parser.peek(), names.bracket_content(parser)
    barred = any(text in _BARS for text in inside) and inside[0] not in _BARS
    listed = "," in inside and not ("dirac" in parser.notation.flags and sum(text in _BARS for text in inside) == 1)
    if not (opener in ("\\lket", "\\lbra") or (opener == "\\langle" and barred and not listed)):
        return None
    bars = [position for position in parser.level(start + 1) if parser.texts[position] in _BARS]
    end = parser.position = parser.matching(start)
    parser.close(start, words.CLOSERS[opener])
    if opener != "\\langle":
        parser.learned.flags.add("dirac")
    term = _sandwich(parser, start, bars, end) if opener == "\\langle" else _state(parser, start + 1, end)
    if term is None:
        pattern = f"{tex_of(parser.lexemes[start : start + 1])} @{tex_of(parser.lexemes[end : end + 1])}"
        return uninterpreted.labelled(parser, start, pattern, (start + 1, end), about="bras and kets")
    term = parser.respan(start, call("adjoint", term) if opener == "\\lbra" else term)
    if opener == "\\langle" or parser.peek() != opener:
        return term
    return parser.make(start, Op.CALL, term, parser.factor(), data="kron")


def _sandwich(parser: Parser, start: int, bars: list[int], end: int) -> Term | None:
    """Without a lone bra or ket anywhere, ⟨x|y⟩ may be a conditional mean."""
    is_physical = "dirac" in parser.notation.flags or parser.texts[bars[0] + 1] in ("\\psi", "\\phi", "\\Psi")
    if len(bars) > 2 or not is_physical or bars[0] + 1 == bars[-1]:
        return None
    left, right = _state(parser, start + 1, bars[0]), _state(parser, bars[-1] + 1, end)
    if left is None or right is None:
        return None
    middle = [parser.within(bars[0] + 1, bars[1])] if len(bars) == 2 else []
    parser.learned.operators.update(term.data for term in middle if term.op in NAMED)
    middle = [node(Op.PAREN, term, data="(") if term.op in (Op.ADD, Op.NEG) else term for term in middle]
    return node(Op.MUL, call("adjoint", left), *middle, right)


def _state(parser: Parser, first: int, end: int) -> Term | None:
    """None for a label that may be worked out from states, as in |αψ + φ⟩."""
    texts = parser.texts[first:end]
    if not texts:
        return None
    if all(text.isdecimal() for text in texts):
        return _numeral(parser, "".join(texts))
    letters = [text for text in texts if text.isalpha() or text in words.GREEK]
    counts = all(text.isalnum() or text in "+-" for text in texts) and texts[-1].isalnum() and texts[0].isalnum()
    counts = counts and "".join(letters).islower() and (len(letters) == 1 or not words.SIGNS.isdisjoint(texts))
    if counts and any(letter in parser.bound for letter in letters):
        parser.learned.flags.add("many-levels")
    if counts and _are_levels(parser, letters):
        parser.remarks.vague[None] = "it is not known over what the labels of the states run"
        return call("ket", parser.within(first, end), _ANY_SPACE)
    state = _named(parser, first, end) if letters else symbol(f"|{tex_of(parser.lexemes[first:end])}\\rangle")
    if state is not None:
        parser.remarks.vague[state.data] = "a state may be normalised, or orthogonal to another"
    return state


def _are_levels(parser: Parser, letters: list[str]) -> bool:
    """Letters that count, unlike the x of a position or the a and b of two bases."""
    notation = parser.notation
    summed = all(letter in notation.ranges or letter in "ijkmn" for letter in letters)
    return summed and "many-levels" in notation.flags and notation.integration_variables.isdisjoint(letters)


def _numeral(parser: Parser, digits: str) -> Term | None:
    flags, is_binary = parser.notation.flags, set(digits) <= {"0", "1"}
    if len(digits) > 1 and digits[0] == "0":
        parser.learned.flags.add("bit-strings")
    if len(digits) > 1 and "bit-strings" in flags:
        qubits = [call("ket", int(digit), _QUBIT) for digit in reversed(digits)]
        fits = is_binary and len(digits) <= _LONGEST_BIT_STRING
        return reduce(lambda right, left: call("kron", left, right), qubits) if fits else None
    if len(digits) > 1 and is_binary:
        return None
    if not is_binary:
        parser.learned.flags.add("many-levels")
    usual = "bit-strings" in flags or parser.notation.mentions(Topic.QUBITS)
    two = "many-levels" not in flags and parser.choose("qubit", usual, "two levels", "any number of levels")
    return call("ket", int(digits), _QUBIT if two else _ANY_SPACE) if len(digits) < 9 else None


def _named(parser: Parser, first: int, end: int) -> Term | None:
    """|ψ⟩, |ψ_k⟩ and |ψ(t)⟩. A small Latin letter is an argument: |x⟩ is a state for each x."""
    saved, parser.position = parser.position, first
    try:
        if not names.starts_name(parser) or not names.is_name(parser):
            return None
        name = names.variable(parser)
        arguments = [item for group in parser.arguments() for item in group] if parser.peek() == "(" else []
        if parser.position != end:
            return None
    finally:
        parser.position = saved
    if name.op is Op.SYMBOL and (name.data in parser.bound or name.data in parser.notation.integration_variables):
        return Term(Op.APPLY, (name, *arguments), "|#\\rangle") if not arguments else None
    label = f"|{name.data}({','.join('#' * len(arguments))})\\rangle" if arguments else f"|{name.data}\\rangle"
    return Term(Op.APPLY if arguments else name.op, (*name.args, *arguments), label)
