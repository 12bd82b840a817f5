"""Runs grammar.lark on tagged words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from .lexicon import Tag
from .words import Word

if TYPE_CHECKING:
    from lark import Lark, Token, Tree


@dataclass(frozen=True)
class Phrase:
    words: tuple[Word, ...]
    article: Word | None = None
    qualified: bool = False
    """An unknown word stands before a property."""

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def determiner(self) -> str:
        """`a`, `the`, `any` or none."""
        return self.article.meaning if self.article else ""


@dataclass(frozen=True)
class Named:
    """A phrase with the formula that it names: "the matrix A", "variance 2"."""

    phrase: Phrase
    formula: Word


Part = Word | Phrase | Named


@dataclass(frozen=True)
class Parse:
    rule: str
    parts: tuple[Part, ...]


def parse_clause(words: Sequence[Word]) -> Parse | int:
    """The first word is the opener. If the words are no clause, gives how many of them could start one."""
    tree = _tree("clause", tuple(word.tag for word in words))
    if isinstance(tree, int):
        return tree
    body = tree.children[1]
    assert not isinstance(body, str)
    return Parse(str(body.data), tuple(_part(child, words) for child in body.children))


def parse_narrative(words: Sequence[Word]) -> Parse | None:
    tree = _tree("narrative", tuple(word.tag for word in words))
    return None if isinstance(tree, int) else Parse("narrative", tuple(_part(child, words) for child in tree.children))


@cache
def _parser() -> Lark:
    from lark import Lark

    return Lark.open_from_package(
        __package__, "grammar.lark", parser="lalr", start=["clause", "narrative"], maybe_placeholders=False
    )


@lru_cache(maxsize=4096)
def _tree(start: str, tags: tuple[Tag, ...]) -> Tree[Token] | int:
    """Its leaves hold the positions of the words."""
    from lark import Token, UnexpectedToken

    parser, position = _parser().parse_interactive("", start), 0
    try:
        for tag in tags:
            parser.feed_token(Token(tag.name, str(position)))
            position += 1
        tree: Tree[Token] = parser.feed_token(Token("$END", ""))
    except UnexpectedToken:
        return position
    return tree


def _part(tree: Tree[Token] | Token, words: Sequence[Word]) -> Part:
    if isinstance(tree, str):
        return words[int(tree)]
    first, *others = (_part(child, words) for child in tree.children)
    leaves = tuple(part for part in (first, *others) if isinstance(part, Word))
    if isinstance(first, Phrase):
        return Named(first, leaves[0])
    article = first if leaves[0].tag is Tag.ARTICLE and isinstance(first, Word) else None
    return Phrase(leaves[article is not None :], article, tree.data == "qualified")
