"""A document's blocks as plain values that a test can spell out."""

from pathlib import Path

from derivlint.derivations.documents.sources import load_text
from derivlint.derivations.documents.sources.blocks import (
    Boundary,
    Directive,
    Display,
    Formula,
    Heading,
    Prose,
    Reference,
)


def write(files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


def tex(text):
    return load_text(text, "paper.tex")


def markdown(text):
    return load_text(text, "notes.md")


def spelling(formula):
    return "".join(token.text for token in formula.tokens if token.text != " ")


def formulas(document):
    return [block.formula for block in document.blocks if isinstance(block, Display)]


def displays(document):
    return [spelling(formula) for formula in formulas(document)]


def problems(document):
    return [(p.place and (p.place.line, p.place.column), p.message) for p in document.problems]


def outline(document):
    return [_view(block) for block in document.blocks]


def _view(item):
    match item:
        case Prose(parts):
            return "".join(map(_view, parts))
        case Formula():
            return f"‹{spelling(item)}›"
        case Reference(label):
            return f"→{label}"
        case Display(formula):
            return f"«{spelling(formula)}»"
        case Heading(level, title):
            return f"{'#' * level} {title}"
        case Boundary(kind, opens):
            return f"<{kind}>" if opens else f"</{kind}>"
        case Directive(content, inside):
            return f"{'!!' if inside else '!'}{spelling(content)}"
    return item
