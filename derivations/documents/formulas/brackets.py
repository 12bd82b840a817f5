"""Whatever opens and closes: brackets, bars, sets, matrices and case distinctions."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from ....symbolic.terms.term import TRUE, Op, Term, bare, node
from . import calculus, functions, probability
from . import vocabulary as words
from .cursor import tex_of
from .lexemes import Category, Lead, Lexeme
from .notation import Topic

if TYPE_CHECKING:
    from .parser import Parser

_BAR_FUNCTIONS = {"\\lvert": "abs", "\\lVert": "norm", "\\lfloor": "floor", "\\lceil": "ceil"}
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
    if text.startswith("\\begin{") or (text == "\\{" and parser.peek(1) == "\\begin{array}"):
        return _environment(parser)
    if text == "{":
        return _invisible_group(parser)
    if text in ("|", "\\|") or text in _BAR_FUNCTIONS:
        return _between_bars(parser)
    start = parser.position
    parser.advance()
    with parser.nested(arguments=text in ("\\{", "\\langle")):
        items = parser.items()
        if text == "\\{" and parser.take(":", "|", "\\mid"):
            items += parser.items()
            parser.remarks.opaque = "sets given by a condition"
            parser.close(start, "\\}")
            return parser.make(start, Op.APPLY, *items, data="\\mathrm{set}")
    interval = len(items) == 2 and text in "(["
    closer = parser.close(start, *(")]" if interval else [words.CLOSERS[text]]))
    if text == "\\langle":
        return probability.angled(parser, start, items)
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
    return parser.make(start, Op.PAREN, items[0], data=text)


def _invisible_group(parser: Parser) -> Term:
    """Braces do not print, so a reader sees {a+1}b as a + 1b."""
    start = parser.position
    term = group(parser)
    first = start == 0 or parser.texts[start - 1] in (*words.CLOSERS, ",", "+")
    last = not (parser.starts_factor() or parser.peek() in ("^", "!", "/", "\\cdot", "\\times"))
    if (term.op is Op.ADD and not (first and last)) or (
        term.op is Op.NEG and not first and parser.texts[start - 1] not in words.OPERATORS
    ):
        raise parser.error("these braces do not print, so they cannot stand for brackets", start)
    return term


def group(parser: Parser) -> Term:
    start = parser.position
    parser.advance()
    integrals = parser.integrals
    with parser.nested():
        term = parser.statement()
        if parser.take("\\over"):
            term = parser.make(start + 1, Op.DIV, term, parser.expression())
        elif parser.take("\\choose"):
            below = (
                listed_argument(parser)
                if parser.peek() == "{" and parser.texts[parser.matching(parser.position) + 1] == "}"
                else parser.items()
            )
            term = functions.binomial(parser, start + 1, term, below)
    parser.integrals = integrals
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
        content = parser.expression()
    closers = {"|": ("|", "\\rvert"), "\\|": ("\\|", "\\rVert")}.get(opener) or (words.CLOSERS[opener],)
    for _ in range(1 + doubled):
        parser.close(start, *closers)
    function = "norm" if doubled or opener == "\\|" else _BAR_FUNCTIONS.get(opener, "abs")
    if function == "norm" and parser.take("_"):
        kind = "".join(lexeme.text for lexeme in parser.skip_script())
        if kind not in ("2", "F"):
            parser.remarks.opaque = "norms other than the Euclidean and Frobenius norm"
        function = "norm" if kind == "F" else "norm2"
    return parser.make(start, Op.CALL, content, data=function)


def _closes_doubled(parser: Parser) -> bool:
    """`||x||` is a norm, but `||x| - |y||` is not."""
    bars = [position for position in parser.level(parser.position + 1) if parser.texts[position] == "|"]
    return len(bars) > 1 and bars[1] == bars[0] + 1


def subscripted(parser: Parser, start: int, term: Term) -> Term:
    """`[F(x)]_a^b`, or an entry `(Ax)_i` of a vector or matrix."""
    parser.advance()
    first, end = parser.script()
    if parser.peek() == "^" and term.data == "[":
        return calculus.evaluated(parser, start, term, (first, end))
    texts = parser.texts[first:end]
    if len(texts) == 2 and all(text.isalnum() for text in texts):
        cuts = [(first, first + 1), (first + 1, end)]
    elif texts.count(",") == 1:
        cuts = [(first, first + texts.index(",")), (first + texts.index(",") + 1, end)]
    else:
        cuts = [(first, end)]
    indices = [parser.within(*cut) for cut in cuts]
    if any(bare(index).op not in (Op.SYMBOL, Op.NUMBER, Op.ADD) for index in indices):
        raise parser.error("this subscript on a bracket is not understood", first)
    return parser.make(start, Op.ENTRY, term, *indices)


def named_part(parser: Parser, start: int) -> Term:
    content = parser.argument()
    label = tex_of(parser.skip_script()) if parser.take("_", "^") else ""
    if content.op is Op.ADD and (parser.starts_factor() or (start and parser.texts[start - 1] not in ("+", "(", "["))):
        # A brace is no bracket, though authors sometimes lean on it as one.
        parser.remarks.vague[None] = "a brace under a sum may or may not be meant as a bracket"
        parser.remarks.opaque = "a sum under a brace, multiplied or negated without brackets"
    return parser.make(start, Op.PART, content, data=label)


def _environment(parser: Parser) -> Term:
    start = parser.position
    braced = parser.take("\\{")
    opener = parser.position
    name = parser.advance()[7:-1]
    rows = _cells(parser, opener, f"\\end{{{name}}}")
    if braced or name.endswith("cases"):
        parser.take("\\}")
        return parser.make(start, Op.CASES, *(part for row in rows for part in _case(parser, row)))
    if not (name.endswith("matrix") or name == "array"):
        raise parser.error(f"the environment `{name}` is not understood", opener)
    if len({len(row) for row in rows}) != 1:
        raise parser.error("the rows of this matrix differ in length", opener)
    entries = [parser.within(*cell) for row in rows for cell in row]
    matrix = parser.make(start, Op.MATRIX, *entries, data=len(rows[0]))
    return parser.make(start, Op.CALL, matrix, data="det") if name == "vmatrix" else matrix


def _cells(parser: Parser, opener: int, closer: str) -> list[list[tuple[int, int]]]:
    rows: list[list[tuple[int, int]]] = [[]]
    first, depth = parser.position, 0
    while True:
        text = parser.peek()
        if not text:
            raise parser.error("this environment is never closed", opener)
        if depth == 0 and text in ("\\cell", "\\\\", closer):
            rows[-1].append((first, parser.position))
            first = parser.position + 1
            rows += [[]] * (text == "\\\\")
        parser.advance()
        if depth == 0 and text == closer:
            return [row for row in rows if any(start < end for start, end in row)]
        depth += text.startswith("\\begin{") - text.startswith("\\end{")


def _case(parser: Parser, row: list[tuple[int, int]]) -> tuple[Term, Term]:
    if len(row) < 2:
        raise parser.error("this case has no condition", row[0][0])
    value = parser.within(*_trimmed(parser, *row[0]))
    first, end = _trimmed(parser, row[1][0], row[-1][1])
    lead = parser.lexemes[first] if first < end and parser.lexemes[first].category is not Category.MARK else None
    if first == end or (lead and Lead.OTHERWISE in lead.lead):
        return value, TRUE
    if lead and lead.lead & (Lead.CASE | Lead.RANGE):
        if re.fullmatch(r"\w+ +\$[^$]*\w[^$]*\$[.,]*", lead.text) and first + 1 == end:
            nested = type(parser)(lead.inline[0], parser.notation)
            return value, _condition(nested, *_trimmed(nested, 0, len(nested.lexemes)))
        first += " " not in lead.text
    return value, _condition(parser, first, end)


def _condition(parser: Parser, first: int, end: int) -> Term:
    joints = [position for position in range(first, end) if _joint(parser.lexemes[position])]
    kinds = {_joint(parser.lexemes[position]) for position in joints}
    parts = [parser.within(a, b) for a, b in zip([first, *(j + 1 for j in joints)], [*joints, end], strict=True)]
    if len(kinds) > 1 or not all(map(probability.is_statement, parts)):
        raise parser.error("this condition is not understood", first)
    return parts[0] if len(parts) == 1 else node(Op.OR if kinds == {Lead.ALTERNATIVE} else Op.AND, *parts)


def _joint(lexeme: Lexeme) -> Lead:
    return lexeme.lead & (Lead.CONJUNCTION | Lead.ALTERNATIVE) if lexeme.text.isalpha() else Lead.NONE


def _trimmed(parser: Parser, first: int, end: int) -> tuple[int, int]:
    while end > first and parser.texts[end - 1] in (",", ".", ";"):
        end -= 1
    while first < end and parser.texts[first] == "\\cell":
        first += 1
    return first, end
