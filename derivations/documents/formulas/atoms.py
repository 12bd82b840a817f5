"""Sets aside, as an opaque atom, the smallest part of an expression that holds what was not understood."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from ....symbolic.terms.term import Op, Term, symbol
from . import vocabulary as words
from .cursor import Atom, tex_of
from .lexemes import MalformedError, UnreadError, depth_change, is_foreign

if TYPE_CHECKING:
    from .parser import Parser

_ENDS = words.RELATIONS | words.CONNECTIVES | words.SET_OPERATORS | {",", ";", ":", "\\mid", "\\cell", "\\\\"}
_INTERVAL_ENDS = {("(", "]"), ("[", ")"), ("\\lfloor", "\\rceil")}


def or_atom(parser: Parser, read: Callable[[], Term], one_term: bool) -> Term:
    """What `read` gives, or else an atom for the whole term or expression.

    An unknown command may act on all that follows it in its term, so that belongs to the atom too.
    """
    start, bound, atoms = parser.position, len(parser.bound), len(parser.remarks.atoms)
    try:
        term = read()
        if is_foreign(parser.peek()):
            raise parser.unexpected()
        return term
    except MalformedError:
        raise
    except UnreadError as error:
        level = _extent(parser, start, one_term)
        end = parser.matching(level[-1]) + 1 if level else start
        if not level or not _is_balanced(parser.texts[start:end]) or _may_reach_further(parser, level, one_term):
            raise
        del parser.bound[bound:], parser.remarks.atoms[atoms:]
        return _atom(parser, start, end, error, one_term)


def _extent(parser: Parser, start: int, one_term: bool) -> list[int]:
    level: list[int] = []
    open_bar = None
    for position in parser.level(start):
        text, before = parser.texts[position], parser.texts[position - 1]
        if position > start and before not in ("^", "_") and open_bar is None:
            ends_term = text in words.SIGNS and before not in words.OPERATORS
            if text in _ENDS or (one_term and ends_term) or (parser.integrals and parser.is_d(position)):
                break
        if text in ("|", "\\|"):
            if parser.open_bars:
                break
            open_bar = len(level) if open_bar is None else None
        level.append(position)
    return level[:open_bar] if parser.in_arguments else level


def _may_reach_further(parser: Parser, level: list[int], one_term: bool) -> bool:
    """An integral runs on past a plus sign, and so may a command that stands between two operands."""
    texts = [parser.texts[position] for position in level]
    if not words.INTEGRALS.keys().isdisjoint(texts):
        return one_term or bool(parser.integrals)
    for before, text, after, position in zip(texts, texts[1:], texts[2:], level[2:], strict=False):
        applied = after in ("{", "^", "_", "'") or (after in ("(", "[") and not parser.lexemes[position].blank)
        if one_term and is_foreign(text) and before not in words.OPERATORS | {"^", "_"} and not applied:
            return True
    return False


def _is_balanced(texts: list[str]) -> bool:
    opened: list[str] = []
    for text in texts:
        if depth_change(text) > 0:
            opened.append(text)
        elif depth_change(text) < 0:
            opener = opened.pop() if opened else "?"
            if (
                text != words.CLOSERS.get(opener, opener.replace("begin", "end"))
                and (opener, text) not in _INTERVAL_ENDS
            ):
                return False
    return not opened


def _atom(parser: Parser, start: int, end: int, error: UnreadError, one_term: bool) -> Term:
    first = next(position for position in range(start, end + 1) if not parser.texts[position].isdecimal())
    scaled = one_term and 0 < first - start < 10 and first < end and parser.texts[first] not in (*"^_!/.'", "{")
    scaled = scaled and parser.texts[first] not in words.OPERATORS
    first = parser.position = first if scaled else start
    factors = [parser.make(start, Op.NUMBER, data=Fraction("".join(parser.texts[start:first])))] if scaled else []
    parser.position = end
    name = f"{{{tex_of(parser.lexemes[first:end])}}}"
    parser.remarks.atoms.append(Atom(name, error))
    letters = dict.fromkeys(text for text in parser.texts[first:end] if text.isalpha() or words.is_letter_command(text))
    atom = parser.make(first, Op.APPLY if letters else Op.SYMBOL, *map(symbol, letters), data=name)
    return parser.multiply(start, [*factors, atom])
