"""Stars, daggers and bars that conjugate, the imaginary unit, and commutators.

Each of these marks has other uses, as in an optimum x*, a pseudo-inverse A† and a mean x̄. It is part of a name unless
the section shows that it works with complex quantities.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ....symbolic.terms.term import NAMED, ONE, Op, Term, bare, call, node, symbol
from .notation import Notation, Topic

if TYPE_CHECKING:
    from .parser import Parser

UNITS = ("i", "j", "\\mathrm{j}", "\\imath", "\\jmath")
_I = Term(Op.CONSTANT, data="i")
_OPERATOR_LETTER = re.compile(r"(\\\w+\{)*\\?[A-Z]|\\hat|\\mathbf|\\sigma|\\rho")
_NOT_BEFORE_A_COMMUTATOR = ("\\in", "\\notin", "\\subseteq", "\\times", "\\to", "_", "^")


def _is_conjugated(notation: Notation, stems: Iterable[str]) -> bool:
    stated = [notation.fields.get(stem) for stem in stems]
    if any(stated) or (stated and None not in stated):
        return any(stated)
    return notation.mentions(Topic.CONJUGATION) or not notation.flags.isdisjoint(("dirac", "hermitian-mark"))


def is_mark(parser: Parser, stems: Sequence[str], spelled: Sequence[str], compound: bool = False) -> bool:
    """Whether this superscript conjugates what is made of these names."""
    notation = parser.notation
    has_unit = any(f"imaginary {unit}" in notation.flags for unit in UNITS)
    if list(spelled) == ["\\dagger"]:
        parser.learned.flags.add("daggers")
        inverts = notation.mentions(Topic.PSEUDOINVERSE) or "hermitian-mark" in notation.flags
        return not inverts and (
            has_unit or notation.mentions(Topic.ADJOINTS, Topic.COMMUTATORS) or _is_conjugated(notation, stems)
        )
    return list(spelled) == ["*"] and (_is_conjugated(notation, stems) or (compound and has_unit))


def marked(parser: Parser, start: int, base: Term, stems: Sequence[str], is_matrix: bool) -> Term | None:
    """The base with the star, dagger or H that comes next."""
    first, end = parser.script_range()
    notation, spelled = (
        parser.notation,
        [lexeme.text for lexeme in parser.lexemes[first:end] if lexeme.text not in "{}"],
    )
    inverted = spelled[:1] == ["-"]
    mark = spelled[inverted:]
    parser.learned.flags.update(["raised to H"] * (mark == ["H"]))
    if mark == ["H"] and (is_matrix or "\\word" in parser.texts[first:end] or _is_conjugated(notation, stems)):
        parser.learned.flags.add("hermitian-mark")
    elif not (is_mark(parser, stems, mark, compound=base.op not in NAMED) or (mark == ["*"] and _I in base.walk())):
        return None
    parser.script()
    capitals = notation.mentions(Topic.MATRICES) and any(stem[0].isupper() for stem in stems)
    # Where the adjoint has a sign of its own, or is put together from a transpose, the star only conjugates.
    alone = notation.flags.isdisjoint(("daggers", "raised to H", "hermitian-mark", "transposes"))
    transposes = mark != ["*"] or (alone and (is_matrix or capitals or Op.MATRIX in base.ops))
    if mark == ["\\dagger"] and base.op in NAMED and not is_matrix:
        parser.learned.daggered.add(base.data)
    term = parser.make(start, Op.CALL, base, data="adjoint" if transposes else "conj")
    return parser.make(start, Op.POW, term, -ONE) if inverted else term


def is_bar(notation: Notation, texts: Sequence[str]) -> bool:
    """Whether a bar over these marks conjugates. Over a bold letter it seldom does, even among complex vectors."""
    stated = [notation.fields.get(stem) for text in texts for stem in (text, text + "_")]
    if "\\mathbf" in "".join(texts) or f"\\bar{{{''.join(texts)}}}" in notation.declared:
        return False
    if len(texts) == 1 and False in stated:
        return False
    has_unit = any(unit in texts and f"imaginary {unit}" in notation.flags for unit in UNITS)
    return any(stated) or has_unit or notation.mentions(Topic.COMPLEX_CONJUGATES)


def is_imaginary(parser: Parser, letter: str) -> bool:
    """Of an i, or of a letter that may stand for it, which no sum runs over and the text has not introduced."""
    notation = parser.notation
    in_exponent = f"imaginary {letter}" in notation.flags
    is_index = any(letter in items for items in notation.slot_items.values())
    if parser.in_index or (not in_exponent and (is_index or letter != "i")):
        return False
    if "dirac" in notation.flags or any(notation.fields.values()) or notation.mentions(Topic.CONJUGATION):
        return True
    return parser.choose(letter, in_exponent or notation.mentions(Topic.COMPLEX_NUMBERS), *_readings(letter))


def is_imaginary_too(parser: Parser, letter: str) -> bool:
    """Of a letter that counts elsewhere in a section on complex numbers, in a chain where it labels nothing."""
    notation = parser.notation
    if parser.in_index or letter in parser.surroundings.labels or f"imaginary {letter}" not in notation.flags:
        return False
    is_usual = "dirac" in notation.flags or notation.mentions(Topic.COMPLEX_NUMBERS, Topic.CONJUGATION)
    starts_a_range = parser.texts[:2] == [letter, ""] and not parser.surroundings.sign  # i = 1, …, n
    return not starts_a_range and parser.choose(letter, is_usual, *_readings(letter))


def _readings(letter: str) -> tuple[str, str]:
    return f"${letter}$ as the imaginary unit", f"${letter}$ as a variable"


def has_commutators(notation: Notation) -> bool:
    return notation.mentions(Topic.COMMUTATORS) or "dirac" in notation.flags


def inner_product(parser: Parser, start: int, left: Term, right: Term, stems: Sequence[str]) -> Term | None:
    """⟨x, y⟩ of complex vectors. Mathematicians conjugate the second, and physicists the first."""
    if not _is_conjugated(parser.notation, stems):
        return None
    readings = (f"the inner product as linear in its {place} argument" for place in ("second", "first"))
    if not parser.choose("inner", "dirac" in parser.notation.flags, *readings):
        left, right = right, left
    left, right = (side if side.op in NAMED else node(Op.PAREN, side, data="(") for side in (left, right))
    return parser.make(start, Op.CALL, call("adjoint", left) * right, data="inner")


def takes_part(parser: Parser, word: str) -> bool:
    """Im may be the image of a map, and Re the Reynolds number."""
    notation = parser.notation
    if word == "Re" and parser.peek() in ("(", "[", "\\{"):
        parser.learned.flags.add("real-parts")
    flagged = any(flag.startswith(("imaginary", "real-parts", "dirac")) for flag in notation.flags)
    of_map = word == "Im" and parser.peek(parser.peek() == "(").isupper() and "real-parts" not in notation.flags
    among_complex = flagged or any(notation.fields.values()) or notation.mentions(Topic.CONJUGATION)
    return among_complex and not of_map and parser.starts_factor()


def note_unit(parser: Parser, exponent: Term) -> None:
    """In e^{iθ} and e^{jωt}, the letter is the imaginary unit, unless a sum runs over it."""
    for unit in UNITS:
        multiplies = any(term.op is Op.MUL and symbol(unit) in term.args for term in exponent.walk())
        if multiplies and unit not in parser.bound:
            parser.learned.flags.add(f"imaginary {unit}")
            return  # the j of e^{ijk} is an index


def note_entries(parser: Parser, entries: Sequence[Term]) -> None:
    """No matrix has an index, with both its signs, for entries."""
    if symbol("i") in entries and -symbol("i") in entries:
        parser.learned.flags.add("imaginary i")


def commutator(parser: Parser, start: int, items: Sequence[Term]) -> Term | None:
    """[A, B] and {A, B}, which may otherwise be an interval, a row of blocks or a set."""
    notation, brackets = parser.notation, parser.texts[start] + parser.peek(-1)
    if len(items) != 2 or (start and parser.texts[start - 1] in _NOT_BEFORE_A_COMMUTATOR):
        return None
    if brackets == "[]" and has_commutators(notation):
        function = "commutator"
    elif brackets == "\\{\\}" and notation.mentions(Topic.ANTICOMMUTATORS):
        function = "anticommutator"
    else:
        return None
    named = (any(_OPERATOR_LETTER.match(name) or name in notation.daggered for name in item.names) for item in items)
    if not all(named) or any(bare(item).op is Op.NUMBER for item in items):
        return None
    parser.learned.operators.update(item.data for item in items if item.op in NAMED)
    return parser.make(start, Op.CALL, *items, data=function)
