"""The `derivlint:` comment that would settle a step or silence a suspect, and its place before the display."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...derivations.documents.sources.text import TextSource
from ...report.notices import Notice
from ...report.phrases import prose
from ...symbolic.model.derivation import Place, Replacement
from ...symbolic.terms.printing import to_tex
from ...symbolic.terms.term import COMPARISONS, Op, Term

_PROPERTIES = ("symmetric", "invertible", "positive-definite")
_OPENER = re.compile(
    r"(?:(?:`{3,}|~{3,}|:{3,}) *\{?math\b.*\n(?:[ \t>]*(?:(?::|---|\w+: ).*)?\n)*"
    r"|\\begin *\{[^{}\n]*\}(?:\{[^{}\n]*\}|\[[^\]\n]*\])*|\\\\?\[|\$\$|\\[A-Za-z]+)[ \t>]*\Z"
)
_LONGEST_OPENER = 400


def assumptions(notice: Notice) -> list[str]:
    """The directives that state what the notice says is missing: all of it, or nothing."""
    if notice.suspect:
        wanted = [_stating(notice.suspect.unless)] if notice.suspect.unless else []
    elif notice.entry and notice.entry.verdict.needs:
        wanted = [_stating(fact.statement) for fact in notice.entry.verdict.needs]
    else:
        hint = prose(notice.entry.verdict.hint) if notice.entry else ()
        wanted = [f"assume {span.text}" for span in hint if span.kind == "math"]
    return wanted if all(wanted) else []


def _stating(statement: Term) -> str:
    while statement.op is Op.FORALL:  # a free index means every one
        statement = statement.args[1]
    if statement.op is Op.HAS and statement.data in _PROPERTIES:
        return f"{statement.data} {to_tex(statement.args[0])}"
    if statement.op is Op.INDEPENDENT and not statement.args[0].args:
        if all(len(group.args) == 1 for group in statement.args[1:]):
            return f"independent {', '.join(to_tex(group.args[0]) for group in statement.args[1:])}"
    if statement.op is Op.INDEPENDENT_FAMILY and statement.data.count("#") == 1:
        return f"independent {statement.data.replace('#', 'i')}"
    return f"assume {to_tex(statement)}" if statement.op in (*COMPARISONS, Op.MEMBER) else ""


def insertion(directives: list[str], display: Place, text: str, markdown: bool) -> Replacement:
    """`display` is where its content starts. The comments get lines of their own if its opener starts a line."""
    source = TextSource(display.file, text)
    start = sum(len(line) + 1 for line in text.split("\n")[: display.line - 1]) + display.column - 1
    opener = _OPENER.search(text, max(start - _LONGEST_OPENER, 0), start)
    start = opener.start() if opener else start
    margin = text[source.line_start(start) : start]
    return source.replacement(start, start, "".join(_comments(directives, margin, markdown)))


def _comments(directives: list[str], margin: str, markdown: bool) -> Iterator[str]:
    starts_line = not margin.strip(" \t>")
    for directive in directives:
        if markdown:
            yield f"<!-- derivlint: {directive} -->" + (f"\n{margin}" if starts_line else " ")
        else:
            yield f"% derivlint: {directive}\n" + margin * starts_line
