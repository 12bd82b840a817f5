"""The fences, code blocks and headings of a Markdown text, as CommonMark finds them."""

from __future__ import annotations

import re
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from . import limits

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_MATH_IN_TITLE = re.compile(r"\$\$|\\\[|\\begin\{|\n")
_MAY_HAVE_REGIONS = re.compile(r"```|~~~|#|^[ >]*+(?:=+|-+)[ \t]*+$|(?:\A|\n[ \t>]*+\n)[ >]*(?:    |\t)", re.M)


class Region(NamedTuple):
    kind: str
    """`fence`, `code` or `heading`."""
    start: int
    end: int
    info: str = ""
    """The words after a fence's opening, or a heading's title."""
    level: int = 0
    inner: tuple[int, int] = (0, 0)
    """A fence's content."""
    closed: bool = True


def _check_parts(count: int) -> None:
    if count > limits.MARKDOWN_PARTS:
        raise limits.Refusal(f"the text has more than the limit of {limits.MARKDOWN_PARTS:,} lines or block marks")


class _Tokens(list["Token"]):
    """Stops the parser before it fills the memory: a line of a few bytes can make dozens of tokens."""

    def append(self, token: Token) -> None:
        _check_parts(len(self))
        super().append(token)


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"html": False}).disable("reference")


def regions(text: str, offset: int) -> list[Region]:
    """In order. One that starts inside a formula is no region, which the caller sees as it gets there."""
    if not _MAY_HAVE_REGIONS.search(text):
        return []
    _check_parts(text.count("\n"))
    lines = text.split("\n")
    starts = [min(start, offset + len(text)) for start in accumulate((len(s) + 1 for s in lines), initial=offset)]
    found = []
    tokens = _Tokens()
    _parser().block.parse(text, _parser(), {}, tokens)
    for index, token in enumerate(tokens):
        first, last = token.map or (0, 0)
        if token.type == "fence":
            closed = last - first > 1 and lines[last - 1].lstrip(" \t>").startswith(token.markup)
            inner = (starts[first + 1], starts[last - closed])
            found.append(Region("fence", starts[first], starts[last], token.info.strip(), 0, inner, closed))
        elif token.type == "code_block":
            found.append(Region("code", starts[first], starts[last]))
        elif token.type == "heading_open":
            title = tokens[index + 1].content
            if token.markup.startswith("#") or not _MATH_IN_TITLE.search(title):  # a lone `=` underlines nothing
                found.append(Region("heading", starts[first], starts[last], title, int(token.tag[1])))
    return found
