"""The marks of a formula that carry meaning."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, Flag, auto
from functools import lru_cache

from ..sources.blocks import Token
from . import vocabulary as words


class Category(Enum):
    MARK = auto()  # a character or command
    NAME = auto()  # an upright word, such as Var
    TEXT = auto()  # running text
    GAP = auto()  # a wide space, or the space between two columns of equations
    LABEL = auto()
    TAG = auto()
    INTERTEXT = auto()  # text between two rows


class Lead(Flag):
    """What stands before a clause, as prose/remarks.py classifies it."""

    NONE = 0
    COMMA = auto()
    WORDS = auto()
    JOINING = auto()  # a word that cannot be the name of a quantity
    CONDITION = auto()
    DEFINITION = auto()
    # These count only for the first word before a clause.
    UNIVERSAL = auto()
    CONCLUSION = auto()
    ALTERNATIVE = auto()
    CONJUNCTION = auto()
    CASE = auto()
    RANGE = auto()
    OTHERWISE = auto()

    def then(self, later: Lead) -> Lead:
        return self | later & (Lead.CONDITION | Lead.DEFINITION) if Lead.WORDS in self else later


Classifier = Callable[[str], Lead]


_MARK = Category.MARK  # looking up the member of an enum is slow


@dataclass(slots=True)
class Lexeme:
    text: str
    start: int
    end: int
    category: Category = Category.MARK
    blank: bool = False
    """White space precedes it in the source."""
    spaced: bool = False
    """A typeset space precedes it."""
    apart: bool = False
    """A wide space or a column break precedes it."""
    applies: bool = False
    """A NAME that is set as an operator, as `\\dim` is."""
    qualified: bool = False
    """A relation sign with an accent or a subscript, which changes what it claims."""
    dotted: bool = False
    """A ≐, which defines a name, and rounds anything else."""
    repeated: bool = False
    """A minus sign that stood at the end of one row, and again at the start of the next."""
    guessed: str = ""
    """The command, if it is not defined and was given its customary meaning."""
    inner: tuple[Token, ...] = ()
    """The content of a TEXT, or what stands over a relation sign."""
    lead: Lead = Lead.NONE
    inline: Sequence[list[Lexeme]] = ()
    """The formulas inside a TEXT."""

    @property
    def mark(self) -> str:
        return self.text if self.category is _MARK else ""

    @property
    def joins(self) -> bool:
        """Whether it is a bare "and" or "or"."""
        return bool(self.lead & (Lead.CONJUNCTION | Lead.ALTERNATIVE)) and self.text.isalpha()

    def respelled(self, text: str) -> Lexeme:
        """Another mark at the same place."""
        return Lexeme(text, self.start, self.end, blank=self.blank, spaced=self.spaced, apart=self.apart)


class UnreadError(Exception):
    """A formula, or one side of it, was not understood."""

    def __init__(self, message: str, start: int, end: int) -> None:
        super().__init__(message)
        self.start, self.end = start, end


class MalformedError(UnreadError):
    """It is not even well formed, so no part of it can be set aside as an atom."""


def is_foreign(mark: str) -> bool:
    """Whether the reader knows nothing of a mark, not even what it may take as arguments."""
    return bool(mark) and not (
        mark in words.KNOWN or mark.isalnum() or mark.startswith(("\\begin{", "\\end{", "\\word", words.UNDEFINED))
    )


@lru_cache(4096)
def depth_change(mark: str) -> int:
    opens = mark in words.CLOSERS or mark.startswith("\\begin{")
    return opens - (mark in words.CLOSING or mark.startswith("\\end{"))


def references(tokens: Sequence[Token]) -> list[str]:
    """The labels and equation numbers that a remark cites."""
    text = "".join(token.text for token in tokens)
    labels = [label for group in re.findall(r"\\[a-zA-Z]*ref\{([^{}]*)\}", text) for label in group.split(",")]
    numbers = re.findall(r"\(([^(){}]{1,12})\)", text.replace("$", ""))
    return [normal_tag(name) for name in (*labels, *numbers)]


def normal_tag(tag: str) -> str:
    return re.sub(r"[$\s]", "", tag).replace("\\ast", "*")
