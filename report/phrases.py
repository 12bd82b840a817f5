"""Sentences that mix words, formulas, source text and references, before any format is chosen."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, NamedTuple, TypeAlias

from ..symbolic.model.derivation import Place
from ..symbolic.terms.printing import tex_to_text, to_tex
from ..symbolic.terms.term import Term


class Span(NamedTuple):
    kind: Literal["text", "math", "code", "name", "step", "finding", "suspect"]
    text: str


Phrase: TypeAlias = tuple[Span, ...]

_QUOTED = re.compile(r"(`[^`]+`|(?<!\\)\$(?:[^$\\]|\\.)+\$)", re.DOTALL)


def say(*parts: str | Phrase) -> Phrase:
    """Strings are taken literally."""
    return tuple(span for part in parts if part for span in ((Span("text", part),) if isinstance(part, str) else part))


def prose(text: str) -> Phrase:
    """Text in which `$...$` is a formula, and backticks quote source text."""
    parts = enumerate(_QUOTED.split(text))
    return say(*((math if part[0] == "$" else code)(part[1:-1]) if at % 2 else part for at, part in parts))


def paragraphs(text: str) -> tuple[Phrase, ...]:
    return tuple(prose(part.strip()) for part in re.split(r"\n\s*\n", text) if part.strip())


def sentence(text: str) -> Phrase:
    """Prose with a capital and a full stop. A first word that may be a name or a symbol keeps its case."""
    text = text.strip()
    if re.match(r"(?:a [a-z]|[a-z]{2,}(?:[ ,:]|$))", text):
        text = text[0].upper() + text[1:]
    return prose(text if not text or text.endswith((".", "?", "!")) else text + ".")


def math(formula: str | Term) -> Phrase:
    return (Span("math", formula if isinstance(formula, str) else to_tex(formula)),)


def code(text: str) -> Phrase:
    return (Span("code", text),)


def joined(items: Iterable[str | Phrase], separator: str = ", ", last: str = " and ") -> Phrase:
    parts = [part for item in items for part in (separator, item)][1:]
    if len(parts) > 1:
        parts[-2] = last
    return say(*parts)


def references(ids: Iterable[str], most: int = 12) -> Phrase:
    links: list[str | Phrase] = [(Span("step", step_id),) for step_id in ids]
    return joined(links if len(links) <= most else [*links[: most - 1], f"{len(links) - most + 1:,} more"])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def location(place: Place) -> str:
    return f"{place.file}:{place.line}:{place.column}"


def as_text(phrase: Phrase) -> Phrase:
    """With its formulas in Unicode. Two that would then look alike, as a bold y and a plain one do, stay TeX."""
    shown = {text: tex_to_text(text) for kind, text in phrase if kind == "math"}
    alike = Counter(shown.values())
    return tuple(
        Span(kind, shown[text] if kind == "math" and alike[shown[text]] == 1 else text) for kind, text in phrase
    )


def plain(phrase: Phrase) -> str:
    return "".join(f"`{text}`" if kind == "code" else text for kind, text in as_text(phrase))


def around(place: Place, reach: int = 60) -> tuple[str, str, str]:
    """The source text before, at and after a place, shortened if need be."""
    start, end = place.column - 1, place.column - 1 + min(place.length, 2 * reach)
    before, after = place.excerpt[:start].lstrip(), place.excerpt[end:].rstrip()
    return (
        "…" * (len(before) > reach) + before[-reach:],
        place.excerpt[start:end],
        after[:reach] + "…" * (len(after) > reach),
    )


def finding_link(number: int) -> Phrase:
    return (Span("finding", str(number)),)


def suspect_link(number: int) -> Phrase:
    return (Span("suspect", str(number)),)
