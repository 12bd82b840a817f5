"""Writes a repair in the author's own notation, and reads it back to be sure of what it says."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from ....symbolic.model.derivation import Edit, Line, Replacement
from ....symbolic.terms.printing import to_tex
from ....symbolic.terms.term import Op, Span, Term, bare, node
from ..formulas import vocabulary as words
from ..formulas.chains import parse_chain, without_constant
from ..formulas.layout import lay_out
from ..prose.remarks import lead_of
from ..sources.blocks import Formula
from ..symbols.elaboration import ElaboratedChain, elaborate
from ..symbols.parameters import as_written, without_parameters
from ..symbols.survey import ParsedDisplay
from ..symbols.unification import vector_of

_SIGNS = {op: sign for sign, op in words.COMPARISONS.items()}
_FRAMED = (
    Op.EXPECT,
    Op.VARIANCE,
    Op.COVARIANCE,
    Op.TRANSPOSE,
    Op.APPLY,
    Op.INDEXED,
    Op.PAREN,
    Op.DIV,
    Op.CALL,
    Op.PART,
)
Change = tuple[Span, str]


@dataclass(frozen=True)
class _Origin:
    chain: ElaboratedChain
    first: int
    last: int
    """The sides that the line consists of; the same for a single side."""
    neighbours: list[ElaboratedChain]


def line_id(display: str, chain: ElaboratedChain, first: int, last: int) -> str:
    return f"{display}/{chain.position}/{first}/{last}"


class Speller:
    def __init__(self, displays: Mapping[str, ParsedDisplay]) -> None:
        self._displays = displays

    def __call__(self, line: Line, edit: Edit) -> Replacement | None:
        if not line.editable:
            return None
        name, position, first, last = line.id.rsplit("/", 3)
        display = self._displays[name]
        origin = _Origin(display.chains[int(position)], int(first), int(last), display.chains)
        formula = origin.chain.formula
        if edit.relation is not None:
            sign = origin.chain.clause.signs[origin.first - (origin.first == origin.last)]
            old = formula.source.text[sign.start : sign.end]
            known = words.ALIASES.get(old.strip(), old.strip()) in words.COMPARISONS or not old.isascii()
            return (
                formula.source.replacement(sign.start, sign.end, _sign(edit.relation, old, formula, sign.end))
                if known
                else None
            )
        expected = {_skeleton(edit.apply(line.term))}
        typed, others = _read(origin, formula.start, formula.start, "")
        if typed and _skeleton(typed) != _skeleton(line.term):
            expected.update(map(_skeleton, _edited_as_typed(typed, line.term, edit)))
        phrases = _phrases(origin)
        options = [
            list(_spellings(line.term, path, new, formula, phrases))
            for path, new in edit.changes
            if new.op is not Op.WHOLE
        ]
        written = formula.source.text[formula.start : formula.end]
        if "\\ln" in written and "\\log" not in written:
            options = [[(span, new.replace("\\log", "\\ln")) for span, new in option] for option in options]
        attempts = product(*options) if len(options) <= 2 else zip(*options, strict=False)
        for changes in attempts:
            start, end, new = _merged(sorted(changes), formula.source.text)
            mended, rest = (
                _read(origin, start, end, new) if formula.start <= start <= end <= formula.end else (None, [])
            )
            if mended and _skeleton(mended) in expected and rest == others:
                return formula.source.replacement(start, end, new)
        return None


def _edited_as_typed(typed: Term, line: Term, edit: Edit) -> Iterator[Term]:
    """The context writes more into a line than its formula shows, such as hidden arguments. Parts match by place."""
    places = {part.span: path for path, part in reversed([*typed.paths()]) if part.span}
    own = {part: typed.at(places[part.span]) for part in line.walk() if part.span and part.span in places}

    def retyped(term: Term) -> Term:
        return own.get(term) or term.map(retyped)

    spans = [line.at(path).span for path, _ in edit.changes]
    if all(span in places for span in spans):
        changes = ((places[span], retyped(new)) for span, (_, new) in zip(spans, edit.changes, strict=True) if span)
        yield replace(edit, changes=tuple(changes)).apply(typed)


def _sign(relation: Op, old: str, formula: Formula, end: int) -> str:
    if not old.isascii() and relation in (Op.LE, Op.GE):
        return "≤" if relation is Op.LE else "≥"
    sign = _SIGNS[relation]
    if relation in (Op.LE, Op.GE) and old.startswith(("\\le", "\\ge")):
        sign += old[3:]
    return sign + " " * (sign[-1].isalpha() and formula.source.text[end : end + 1].isalpha())


def _phrases(origin: _Origin) -> dict[Term, str]:
    """How the display spells its subterms, macros and all."""
    text = origin.chain.formula.source.text
    phrases: dict[Term, str] = {}
    for chain in (origin.chain, *origin.neighbours):
        for term in (inner for side in chain.terms for inner in side.walk()):
            if term.span and not any(part.span == term.span for part in term.args):
                spelled = text[term.span[0] : term.span[1]]
                whole_macro = spelled.startswith("\\") and term.op in (Op.NUMBER, Op.NEG)
                if (
                    "&" not in spelled
                    and "\\\\" not in spelled
                    and spelled.count("{") == spelled.count("}")
                    and not whole_macro
                ):
                    phrases.setdefault(term, spelled)
    return phrases


def _in_authors_words(phrases: dict[Term, str], term: Term, text: str) -> str | None:
    """The author's text for a term, or for an operator like it with the new operands set in."""
    if term in phrases or term.op not in _FRAMED:
        return phrases.get(term)
    for model in phrases:
        spans = [part.span for part in model.args]
        if (model.op, model.data, len(model.args)) != (term.op, term.data, len(term.args)) or not model.span:
            continue
        edges = [model.span[0], *(edge for span in spans for edge in span or (-1, -1)), model.span[1]]
        if edges == sorted(edges) and all(span != model.span for span in spans):
            frame = [text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
            operands = [to_tex(part, source=partial(_in_authors_words, phrases, text=text)) for part in term.args]
            return frame[0] + "".join(operand + piece for operand, piece in zip(operands, frame[1:], strict=True))
    return None


def _spellings(
    line: Term, path: tuple[int, ...], new: Term, formula: Formula, phrases: dict[Term, str]
) -> Iterator[Change]:
    """Ways to write one change, the least intrusive first."""
    old = line.at(path)
    if old.span is not None:
        yield from _local_spellings(as_written(old, phrases), as_written(new, phrases), formula.source.text, phrases)
    for source in (partial(_in_authors_words, phrases, text=formula.source.text), phrases.get, lambda _: None):
        for depth in range(len(path), max(len(path) - 2, -1), -1):
            outer = line.at(path[:depth])
            if outer.span is not None:
                tex = to_tex(as_written(outer.replaced(path[depth:], new), phrases), source=source)
                yield from _dressed(outer.span, tex, formula.source.text)


def _local_spellings(old: Term, new: Term, text: str, phrases: dict[Term, str]) -> Iterator[Change]:
    """Changes that touch only a sign or the gap between two parts, and so keep row breaks intact."""
    assert old.span is not None
    start = old.span[0]
    if new.op is Op.NEG and new.args[0] == old:
        yield from [((start, start), "-")] if text[:start].rstrip()[-1:] != "+" else []
        plus = text.rfind("+", max(start - 40, 0), start)
        yield from [((plus, plus + 1), "-")] * (plus >= 0)
    if old.op is Op.NEG and old.args[0] == new and text[start] in "-−":
        yield (start, start + 1 + text.startswith(" ", start + 1)), ""
        yield (start, start + 1), "+"
    if old.op is new.op and old.op in (Op.ADD, Op.MUL) and all(part.span for part in old.args):
        yield from _inserted_or_dropped(old, new, text, phrases)
    if old.op in (Op.MUL, Op.SUM) and new.op is Op.ADD and len(new.args) == 2:
        ends = [part.span[1] for inner in old.walk() if inner.op is Op.MUL for part in inner.args[:-1] if part.span]
        yield from (((gap, gap), " -" if new.args[1].op is Op.NEG else " +") for gap in ends[:8])


def _inserted_or_dropped(old: Term, new: Term, text: str, phrases: dict[Term, str]) -> Iterator[Change]:
    spans = [part.span for part in old.args if part.span]
    same = next(
        (n for n, (a, b) in enumerate(zip(old.args, new.args, strict=False)) if a != b),
        min(len(old.args), len(new.args)),
    )
    if len(new.args) == len(old.args) + 1:
        tex = to_tex(new.args[same], source=phrases.get)
        at = spans[same - 1][1] if same else spans[0][0]
        if old.op is Op.ADD and same:
            yield (at, at), f" - {tex[1:].lstrip()}" if tex.startswith("-") else f" + {tex}"
        elif old.op is Op.MUL:
            yield (at, at), f" {tex}" if same else tex + " " * (not tex[-1].isdigit())
    elif len(new.args) == len(old.args) - 1:
        yield ((spans[same - 1][1], spans[same][1]) if same else (spans[0][0], spans[1][0])), ""


def _dressed(span: Span, tex: str, text: str) -> Iterator[Change]:
    start, end = span
    before = text[max(start - 20, 0) : start]
    after_command = before.rpartition("\\")[2].isalpha() and "\\" in before and tex[:1].isalpha()
    before_letter = text[end : end + 1].isalpha() and tex.rpartition("\\")[2].isalpha() and "\\" in tex
    spaced = " " * after_command + tex + " " * before_letter
    scripted = before.endswith(("^", "_")) and len(tex) > 1 and not tex.lstrip("\\").isalpha()
    for new in (f"{{{tex}}}", spaced) if scripted else (spaced, f"{{{tex}}}"):
        yield span, new
    yield span, f"+ {tex}"
    yield span, f"({tex})"


def _merged(changes: list[Change], text: str) -> tuple[int, int, str]:
    start, end, new = changes[0][0][0], changes[0][0][0], ""
    for (first, last), piece in changes:
        new, end = new + text[end:first] + piece, max(end, last)
    if start == end:
        # An insertion needs something to hold on to.
        anchor = (
            re.search(r"(\\[A-Za-z]+|[^\s&{(])[^\s&\\]{0,8}$", text[max(start - 40, 0) : start])
            if new.startswith(" ")
            else None
        )
        following = re.match(r"\\[A-Za-z]+|.?", text[end:])
        start, end = (start - len(anchor[0]), end) if anchor else (start, end + len(following[0] if following else ""))
        new = text[start : changes[0][0][0]] + new + text[changes[0][0][0] : end]
    return start, end, new


def _read(origin: _Origin, start: int, end: int, new: str) -> tuple[Term | None, list[Term | None]]:
    """The line as it reads with this change of its text, and the skeletons of the other sides of its chain."""
    chain = origin.chain
    formula, text = chain.formula, chain.formula.source.text
    clauses = lay_out(
        formula, lead_of, formula.retokenize(text[formula.start : start] + new + text[end : formula.end])
    ).clauses
    if len(clauses) != len(origin.neighbours) or len(clauses[chain.position].signs) != len(chain.signs):
        return None, []
    if not clauses[chain.position].sides[0]:  # it stands in the display before
        clauses[chain.position].sides[0] = chain.clause.sides[0]
    mended = elaborate(parse_chain(formula, clauses[chain.position], chain.position, chain.notation), chain.sorts)
    sides = [side.term and without_constant(side.term, mended) for side in mended.sides]
    others = [side and _skeleton(side) for n, side in enumerate(sides) if n not in (origin.first, origin.last)]
    left, right = sides[origin.first], sides[origin.last]
    if left is None or right is None or origin.first == origin.last:
        return right and left, others
    return node(words.COMPARISONS.get(mended.signs[origin.first], Op.EQ), left, right), others


def _skeleton(term: Term) -> Term:
    """A term without the differences that two spellings of one formula may have."""
    term = without_parameters(bare(term))
    if term.op is Op.IDENTITY:
        return Term(Op.IDENTITY)
    if term.op is Op.INDEXED and (whole := vector_of(term.data)):
        return node(Op.ENTRY, Term(Op.SYMBOL, data=whole), *map(_skeleton, term.args))
    if term.op is Op.NUMBER and (term.data < 0 or term.data.denominator > 1):
        size = (
            Term(Op.NUMBER, data=abs(term.data))
            if term.data.denominator == 1
            else node(Op.DIV, abs(term.data.numerator), term.data.denominator)
        )
        return -size if term.data < 0 else size
    parts = [_skeleton(part) for part in term.args]
    if term.op is Op.MUL and parts[0].op is Op.NEG:
        return -_skeleton(node(Op.MUL, parts[0].args[0], *parts[1:]))
    if term.op in (Op.ADD, Op.MUL):
        parts = [inner for part in parts for inner in (part.args if part.op is term.op else (part,))]
    return Term(term.op, tuple(parts), term.data)
