"""Whatever opens and closes: brackets, bars, sets, matrices and case distinctions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ....symbolic.terms.term import Op, Term, bare
from . import conjugates, environments, evaluation, integrals, moments, norms, probability, uninterpreted, vectors
from . import vocabulary as words
from .cursor import tex_of
from .letters import base_letter, is_capital, stem_of
from .notation import Topic

if TYPE_CHECKING:
    from .parser import Parser

_BAR_FUNCTIONS = {"\\lvert": "abs", "\\lVert": "norm", "\\lfloor": "floor", "\\lceil": "ceil"}
_STARTS = {*words.CLOSERS, *words.RELATIONS, ",", "+", "|", "\\|", "\\mid", "\\cell", "\\\\"}
_LETTERS = (Op.SYMBOL, Op.INDEXED)
_ONE_TERM = frozenset({*_LETTERS, Op.NUMBER, Op.CONSTANT, Op.NEG, Op.MUL, Op.DIV, Op.POW, Op.CALL})
_MEANINGFUL_BRACKETS = {"[": Topic.SQUARE_BRACKETS, "\\{": Topic.BRACES}


def bar_opens(parser: Parser) -> bool:
    """After a factor, a bar may open a modulus, close one, or start a condition."""
    if parser.open_bars:
        return False
    bars = [position for position in parser.level(parser.position) if parser.texts[position] == parser.peek()]
    doubled = parser.in_arguments and bars == [parser.position, parser.position + 1]
    return len(bars) % 2 == 0 and not doubled


def bracketed(parser: Parser) -> Term:
    text = parser.peek()
    if text == "{":
        return _invisible_group(parser)
    if text in ("|", "\\|") or text in _BAR_FUNCTIONS:
        return _between_bars(parser)
    start, is_owned = parser.position, parser.position == parser.own_bracket
    if row := environments.spaced_row(parser):
        return row
    parser.advance()
    with parser.nested(arguments=text in ("\\{", "\\langle")):
        items = parser.items()
        if len(items) == 1 and parser.take("\\over"):
            items = [parser.make(start + 1, Op.DIV, items[0], parser.expression())]
        elif len(items) == 1 and parser.take("\\atop"):
            about = "two terms above each other"  # a column, or a binomial coefficient
            items = [parser.uninterpreted(start + 1, "# \\atop #", items[0], parser.expression(), about=about)]
        if is_owned and len(items) == 1 and parser.texts[start - 1] in ("\\in", "") and parser.take(";"):
            items += parser.items()  # the interval [0; 1]
        if parser.peek() in (":", ";", "|", "\\mid", "\\|"):
            while parser.take(":", ";", "|", "\\mid", "\\|"):
                items += parser.items()
            parser.remarks.opaque = "sets given by a condition" if text == "\\{" else "brackets with several parts"
            parser.close(start, *(")]" if len(items) == 2 and text in "([" else [words.CLOSERS[text]]))
            return parser.make(start, Op.APPLY, *items, data="\\mathrm{set}")
    interval = len(items) == 2 and text in "(["
    closer = parser.close(start, *(")]" if interval else [words.CLOSERS[text]]))
    if text == "\\llbracket":
        if len(items) == 1 and probability.is_statement(items[0]):
            return parser.make(start, Op.CALL, bare(items[0]), data="indicator")
        pattern = f"[\\![{', '.join('#' * len(items))}]\\!]"
        return parser.uninterpreted(start, pattern, *items, about="double brackets")
    if text == "\\leval":
        if len(items) > 1 or not parser.take("_"):
            raise parser.error("this bar is not understood", parser.position - 1)
        return evaluation.evaluated(parser, start, items[0])
    if text == "\\langle":
        return moments.angled(parser, start, items)
    if commutator := conjugates.commutator(parser, start, items):
        return commutator
    if len(items) > 1:
        return (
            parser.make(start, Op.FINITE, *items)
            if text == "\\{"
            else parser.make(start, Op.TUPLE, *items, data=text + closer)
        )
    if items[0].op is Op.MATRIX:
        return parser.respan(start, items[0])
    if _MEANINGFUL_BRACKETS.get(text) in parser.notation.topics:
        parser.remarks.opaque = "brackets that may have a meaning of their own in this section"
    elif text in _MEANINGFUL_BRACKETS and not is_owned and _may_take_a_part(parser, start, items[0]):
        capital = any(base_letter(name).isupper() for name in items[0].names)
        scalar = not (capital and parser.notation.mentions(Topic.MATRICES))  # as [K]{u} is not
        about = "brackets that may take a whole or fractional part"
        return parser.uninterpreted(start, f"{text}#{closer}", items[0], about=about, scalar=scalar)
    return parser.make(start, Op.PAREN, items[0], data=text)


def _may_take_a_part(parser: Parser, start: int, content: Term) -> bool:
    """Nobody groups one letter, as in [x], or a whole term that is no sum, as in [√n] + 1."""
    marked = parser.peek() == "^" and "+" in (parser.peek(1), parser.peek(2))
    matrix = any("\\mathbf" in name or stem_of(name) in parser.notation.matrices for name in content.names)
    if parser.peek() == "_" or marked or matrix or probability.is_statement(content):
        return False
    if content.op in _LETTERS:
        return True
    if parser.peek() == "^":
        return False
    if content.op is Op.DIV and content.args[0].op in _LETTERS and content.args[1].op is Op.NUMBER:
        return True
    starts_term = start == 0 or parser.texts[start - 1] in words.SIGNS | words.RELATIONS
    ends_term = not parser.starts_factor() and parser.peek() not in words.OPERATORS - words.SIGNS
    return starts_term and ends_term and content.ops <= _ONE_TERM and len(content.names) <= 2


def _invisible_group(parser: Parser) -> Term:
    """Braces do not print, so a reader sees {a+1}b as a + 1b."""
    start = parser.position
    is_body, is_argument = start == parser.body_start, start == parser.own_bracket
    term = group(parser)
    if is_body and term.op in (Op.ADD, Op.NEG) and not parser.starts_factor():
        # The differential, or the index in the last term, shows a reader too how far the body reaches.
        if integrals.at_differential(parser) or not term.args[-1].names.isdisjoint(parser.bound):
            return term
    if is_argument and term.op is Op.NEG:
        return term
    first = start == 0 or parser.texts[start - 1] in _STARTS
    first = first or parser.texts[start - 1].startswith("\\begin{")
    last = not (parser.starts_factor() or parser.peek() in ("^", "!", "/", "\\cdot", "\\times"))
    if (term.op is Op.ADD and not (first and last)) or (
        term.op is Op.NEG and not first and parser.texts[start - 1] not in words.OPERATORS
    ):
        raise parser.error("these braces do not print, so they cannot stand for brackets", start)
    return term


def group(parser: Parser) -> Term:
    start = parser.position
    parser.advance()
    with parser.nested():
        term = parser.statement()
    parser.close(start, "}")
    return term


def listed_argument(parser: Parser) -> list[Term]:
    start = parser.position
    if not parser.take("{"):
        return [parser.argument()]
    with parser.nested():
        items = parser.items()
    parser.close(start, "}")
    return items


def _between_bars(parser: Parser) -> Term:
    start = parser.position
    opener = parser.advance()
    doubled = opener == "|" and parser.peek() == "|" and not parser.lexeme.blank and _closes_doubled(parser)
    parser.position += doubled
    with parser.nested():
        parser.open_bars = opener in ("|", "\\|")
        content = parser.statement()
    if opener == "\\lfloor" and parser.take("\\rceil"):
        return parser.uninterpreted(start, "\\lfloor #\\rceil", content, about="rounding", scalar=True)
    closers = {"|": ("|", "\\rvert"), "\\|": ("\\|", "\\rVert")}.get(opener) or (words.CLOSERS[opener],)
    for _ in range(1 + doubled):
        parser.close(start, *closers)
    function = "norm" if doubled or opener == "\\|" else _BAR_FUNCTIONS.get(opener, "abs")
    if function == "norm" and start == 0 and not parser.peek():
        parser.learned.flags.add("lone-norm")
    of_capitals = function == "abs" and any(map(is_capital, content.names))
    is_named = of_capitals or (function == "norm" and "lone-norm" in parser.notation.flags)
    if is_named and parser.notation.mentions(Topic.DETERMINANT_SIGN):
        function = "det"
    if function == "norm":
        parser.learned.normed.update(vectors.combined(content))
    if function == "norm" and parser.take("_"):
        return norms.subscripted(parser, start, content)
    return parser.make(start, Op.CALL, content, data=function)


def _closes_doubled(parser: Parser) -> bool:
    """`||x||` is a norm, but `||x| - |y||` is not."""
    bars = [position for position in parser.level(parser.position + 1) if parser.texts[position] == "|"]
    return len(bars) > 1 and bars[1] == bars[0] + 1


def subscripted(parser: Parser, start: int, term: Term) -> Term:
    """`[F(x)]_a^b`, an entry `(Ax)_i` of a vector or matrix, or a derivative at a point."""
    if term.op is Op.CALL and term.data == "inner":
        return norms.subscripted_pair(parser, start, term)
    resume, (first, end) = parser.position, parser.script()
    texts = parser.texts[first:end]
    if term.op is Op.PAREN and term.data != "\\{":
        if "," in texts and "=" in texts and parser.peek() == "^":
            parser.remarks.opaque = "a matrix given by its general entry"
        elif evaluation.has_upper_end(parser) and term.data == "[" and texts not in (["+"], ["i"], ["j"], ["i", "j"]):
            return evaluation.between(parser, start, term, (first, end))
        if "=" in texts and parser.peek() != "^":
            return evaluation.at_point(parser, start, term, (first, end))
        if evaluation.is_derivative(term) and not all(parser.notation.is_index(text) for text in texts):
            parser.remarks.opaque = "a derivative that names what is held fixed"
        elif cuts := _entry(texts, first):
            return parser.make(start, Op.ENTRY, term, *(parser.within(*cut) for cut in cuts))
    parser.position = resume
    return uninterpreted.subscripted(parser, start, term)


def _entry(texts: list[str], first: int) -> list[tuple[int, int]]:
    """Where the one or two indices stand."""
    spelled = "".join("a" if words.is_letter_command(text) else text for text in texts)
    index, end = r"(\d+|[A-Za-z]'?)([-+](\d+|[A-Za-z]))?", first + len(texts)
    if re.fullmatch(r"\w\w", spelled):
        return [(first, first + 1), (first + 1, end)]
    if re.fullmatch(f"{index},{index}", spelled):
        return [(first, first + texts.index(",")), (first + texts.index(",") + 1, end)]
    return [(first, end)] if re.fullmatch(index, spelled) else []


def named_part(parser: Parser, start: int) -> Term:
    content = parser.argument()
    label = tex_of(parser.skip_script()) if parser.take("_", "^") else ""
    if content.op is Op.ADD and (parser.starts_factor() or (start and parser.texts[start - 1] not in ("+", "(", "["))):
        # A brace is no bracket, though authors sometimes lean on it as one.
        parser.remarks.vague[None] = "a brace under a sum may or may not be meant as a bracket"
        parser.remarks.opaque = "a sum under a brace, multiplied or negated without brackets"
    return parser.make(start, Op.PART, content, data=label)
