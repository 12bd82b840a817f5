"""A position in the lexemes of one side, and what the reading has had to decide so far."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from ....symbolic.terms.term import NAMED, Op, Term
from . import vocabulary as words
from .grouping import argument_end
from .lexemes import Category, Lexeme, MalformedError, UnreadError, depth_change
from .notation import Notation

MAX_NESTING = 60
DOTS = Term(Op.SYMBOL, data="\\dots")
UNBRACKETED = frozenset({"sum-scope", "product-scope", "derivative-reach"})
"""The choices of how far a sum, a product or a derivative reaches, which authors often leave to the reader."""


_PRINTED = {
    "\\lket": "|",
    "\\rket": "\\rangle",
    "\\lbra": "\\langle",
    "\\rbra": "|",
    "\\leval": "",
    "\\reval": "|",
    "\\cell": "&",
}


def is_uninterpreted(term: Term) -> bool:
    """Such a function, like an atom, is named by its TeX in braces, with a `#` for each operand."""
    return term.op in NAMED and term.data.startswith("{")


def is_unsorted(name: str) -> bool:
    """Whether its value may be a matrix or an operator. The name of one that gives a scalar ends in `{}`."""
    return name.startswith("{") and not name.endswith("}{}")


class Atom(NamedTuple):
    """A part of a side that was not understood, and stands in it as a function of its letters."""

    name: str
    error: UnreadError


class Item(NamedTuple):
    """One entry of a list in a script, such as the range of a sum."""

    term: Term
    first: int
    end: int
    restricts: bool
    """It comes after a colon, a bar or a word."""


class Surroundings(NamedTuple):
    """What the rest of a formula says of how to read one side."""

    sign: str = ""
    """The one before the side."""
    free: frozenset[str] = frozenset()
    """The letters of its chain that no sum binds."""
    free_in_display: frozenset[str] = frozenset()
    labels: frozenset[str] = frozenset()
    """The letters that its chain has in a subscript, or as the label of a state."""


@dataclass
class Remarks:
    choices: dict[str, tuple[str, str]] = field(default_factory=dict)
    """For each ambiguity met, the reading taken and the other one."""
    vague: dict[str | None, str] = field(default_factory=dict)
    """Names whose meaning the reading does not capture, with the reason; None stands for the whole side."""
    opaque: str = ""
    """A construct that was read but means nothing to the engines."""
    abstraction: str = ""
    """A construct of which the engines get only some properties: a proof counts, and a counterexample does not."""
    atoms: list[Atom] = field(default_factory=list)
    notes: dict[str, None] = field(default_factory=dict)
    modular: bool = False
    is_square: bool = False
    """Elaboration has found it to be a square matrix."""
    approximate: bool = False
    """It has an O(…) or o(…) term, or is a series cut off by dots."""
    decimals: dict[Fraction, Fraction] = field(default_factory=dict)
    """The value of the last place of each number with a decimal point."""
    events: set[str] = field(default_factory=set)

    @property
    def obstacle(self) -> str:
        """Why the side can be part of no fact."""
        return self.opaque or self.abstraction or "notation that was not read" * bool(self.atoms)


class Cursor:
    surroundings = Surroundings()

    def __init__(
        self, lexemes: Sequence[Lexeme], notation: Notation, surveying: bool = False, flipped: Collection[str] = ()
    ) -> None:
        self.lexemes = lexemes
        self.texts = [lexeme.text if lexeme.category is Category.MARK else "\\word" for lexeme in lexemes] + [""] * 8
        self.notation = notation
        self.learned = notation if surveying else Notation()
        """Where observations go; they are thrown away after the first reading."""
        self.flipped = flipped
        self.remarks = Remarks()
        self.position = 0
        self.bound: list[str] = []

    def peek(self, ahead: int = 0) -> str:
        """The text of a mark, `\\word` for an upright word, or "" at the end."""
        return self.texts[self.position + ahead]

    def word(self, ahead: int = 0) -> str:
        return self.lexemes[self.position + ahead].text if self.peek(ahead) == "\\word" else ""

    def is_d(self, position: int) -> bool:
        return bool(self.texts[position]) and self.lexemes[position].text == "d"

    @property
    def lexeme(self) -> Lexeme:
        return self.lexemes[min(self.position, len(self.lexemes) - 1)]

    def advance(self) -> str:
        if not self.peek():
            raise self.malformed("the expression ends too early")
        self.position += 1
        return self.lexemes[self.position - 1].text

    def take(self, *texts: str) -> bool:
        found = self.texts[self.position] in texts
        self.position += found
        return found

    def close(self, opener: int, *closers: str) -> str:
        if self.peek() in closers:
            return self.advance()
        if self.peek() and self.peek() not in words.CLOSING:
            raise self.unexpected()
        raise self.malformed(f"this `{self.lexemes[opener].text}` is never closed", opener)

    def error(self, message: str, position: int | None = None) -> UnreadError:
        lexeme = self.lexeme if position is None else self.lexemes[position]
        return UnreadError(message, lexeme.start, lexeme.end)

    def malformed(self, message: str, position: int | None = None) -> UnreadError:
        error = self.error(message, position)
        return MalformedError(message, error.start, error.end)

    def unexpected(self) -> UnreadError:
        text = self.peek() and self.lexeme.text
        if not self.peek():
            return self.malformed("the expression ends too early")
        if text in words.OPERATORS and self.position and self.peek(-1) in words.OPERATORS:
            return self.malformed(f"`{text}` follows another operator")
        if text in words.CLOSING:
            return self.malformed(f"this `{text}` closes no bracket")
        return self.error(f"`{_PRINTED.get(text, text)}` is not understood here")

    def make(self, start: int, op: Op, *args: Term, data: Any = None) -> Term:
        """A node that spans from lexeme `start` to the last one taken."""
        first, last = self.lexemes[start], self.lexemes[max(start, self.position - 1)]
        return Term(op, args, data, (min(first.start, last.start), max(first.end, last.end)))

    def uninterpreted(self, start: int, pattern: str, *operands: Term, about: str, scalar: bool = False) -> Term:
        name = f"{{{pattern}}}" + "{}" * scalar
        self.remarks.abstraction = about
        return self.make(start, Op.APPLY if operands else Op.SYMBOL, *operands, data=name)

    def respan(self, start: int, term: Term) -> Term:
        return self.make(start, term.op, *term.args, data=term.data)

    def choose(self, key: str, usual: bool, if_true: str, if_false: str) -> bool:
        """Settle an ambiguity, and note that it could have gone the other way."""
        choice = usual != (key in self.flipped)
        self.remarks.choices[key] = (if_true, if_false) if choice else (if_false, if_true)
        return choice

    def matching(self, opener: int) -> int:
        """The position of the bracket that closes the one at `opener`, or the end."""
        depth = 0
        for position in range(opener, len(self.lexemes)):
            depth += depth_change(self.texts[position])
            if depth <= 0:
                return position
        return len(self.lexemes)

    def level(self, start: int) -> list[int]:
        """Positions from `start` to the end of the enclosing bracket, with inner brackets skipped."""
        positions = []
        while self.texts[start] and depth_change(self.texts[start]) >= 0:
            positions.append(start)
            start = self.matching(start) + 1
        return positions

    def script_range(self) -> tuple[int, int]:
        """The content of the script or argument that comes next."""
        if self.peek() == "{":
            return self.position + 1, self.matching(self.position)
        if self.peek() in words.FONTS or self.peek() in words.ACCENTS:
            return self.position, argument_end(self.texts, self.position)
        return self.position, self.position + 1

    def script(self) -> tuple[int, int]:
        """Pass over the script or argument that comes next, and say where its content stands."""
        opener = self.position
        start, end = self.script_range()
        if not self.peek() or end > len(self.lexemes) - (self.peek() == "{"):
            raise self.malformed("this script or argument is never closed", min(opener, len(self.lexemes) - 1))
        self.position = end + (self.peek() == "{")
        return start, end

    def skip_script(self) -> Sequence[Lexeme]:
        return self.lexemes[slice(*self.script())]


def tex_of(lexemes: Sequence[Lexeme]) -> str:
    """One spelling for a run of lexemes that is only a label."""
    text = ""
    for lexeme in lexemes:
        piece = (
            lexeme.text if lexeme.category is Category.MARK or len(lexeme.text) == 1 else f"\\mathrm{{{lexeme.text}}}"
        )
        piece = _PRINTED.get(piece, piece)
        text += " " * (piece[:1].isalpha() and "\\" in text and text.rsplit("\\", 1)[1].isalpha()) + piece
    return text.replace("#", "")
