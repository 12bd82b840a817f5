"""The audit as a LaTeX document for pdflatex, using only common packages."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from ..symbolic.model.audit import Audit
from ..symbolic.model.derivation import Plot, Table
from . import content, picture, plots
from .breaking import Chunk, broken, lines
from .escaping import escaped
from .formulas import MalformedError, parse, width_of
from .phrases import Phrase, around, plain, prose

# Widths in ems.
_DISPLAY, _INLINE, _PASTED = 45.5, 14.0, 33.0


class _Tex(str):
    """Ready for the document. A template escapes every other value."""


def render(audit: Audit) -> str:
    anchors = content.anchors(audit)
    names = {id(plot): name for name, plot in _plots(audit).items()}
    filters = {
        "phrase": partial(_phrase, anchors=anchors),
        "display": lambda rows: _Tex(_display(rows)),
        "pasteable": lambda rows: _Tex(pasteable(rows)),
        "file": lambda plot: _Tex(names[id(plot)]),
        "plain": plain,
        "tex": _Tex,
        "columns": _columns,
        "around": around,
    }
    jinja = content.environment(
        filters,
        finalize=lambda value: value if isinstance(value, _Tex) else escaped(str(value)),
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
    )
    return jinja.get_template("report.tex").render(content.fields(audit), anchors=anchors, sizes=picture) + "\n"


def figures(audit: Audit) -> dict[str, bytes]:
    """The files, by name, that the document includes. It compiles without them too."""
    return {name: plots.image(plot, "pdf") for name, plot in _plots(audit).items()}


def pasteable(rows: Sequence[str]) -> str:
    """A chain as an `align*` that needs none of the report's own commands."""
    try:
        first, *later = (_lines(row, _PASTED) for row in rows)
    except MalformedError:
        return _code(" ".join(rows))
    body = []
    if later and len(first) == 1 and first[0].width + max(row.width for part in later for row in part) <= _PASTED:
        lead = first[0].tex.strip() + " "
    else:
        lead, later = "", [first, *later]
    for part in later:
        for at, row in enumerate(part):
            tex = " ".join(row.tex.split())
            if row.width > _PASTED + 1:
                tex = rf"\resizebox{{0.85\linewidth}}{{!}}{{$\displaystyle {tex}$}}"
            body.append(rf"  &\quad {tex}" if at else f"  {lead}&{tex}")
            lead = ""
    return "\\begin{align*}\n" + " \\\\\n".join(body).replace(r"\dlbreak{}", "") + "\n\\end{align*}"


def _plots(audit: Audit) -> dict[str, Plot]:
    found = [block for section in audit.derivation.sections for block in section.content if isinstance(block, Plot)]
    return {f"report-plot-{number}.pdf": plot for number, plot in enumerate(found, 1)}


def _lines(tex: str, limit: float) -> list[Chunk]:
    atoms = parse(tex, escaped)
    return lines(broken(atoms, limit if width_of(atoms) <= limit else 0.6 * limit), limit)


def _code(text: str) -> str:
    return rf"\texttt{{{escaped(text)}}}"


def _display(rows: Sequence[str]) -> str:
    try:
        parts = [_lines(row, _DISPLAY) for row in rows]
    except MalformedError:
        return _code(" ".join(rows)) + r"\par"
    if sum(line.width for part in parts for line in part) <= _DISPLAY:
        parts = [[Chunk(" ".join(line.tex for part in parts for line in part), _DISPLAY)]]
    return "\n".join(rf"\dlline{{{3 if at else 1}em}}{{{line.tex}}}" for part in parts for at, line in enumerate(part))


def _inline(tex: str) -> str:
    try:
        pieces = _lines(tex, _INLINE)
    except MalformedError:
        return _code(tex)
    boxes = (rf"\dlfit{{${line.tex}$}}" if line.width > _INLINE else f"${line.tex}{{}}$" for line in pieces)
    return "\\allowbreak\n".join(boxes)


def _phrase(phrase: Phrase, anchors: dict[str, str]) -> _Tex:
    parts = []
    for kind, text in phrase:
        shown = _inline(text) if kind == "math" else _code(text) if kind in ("code", "name") else escaped(text)
        if kind in ("finding", "suspect"):
            shown = rf"\hyperlink{{{kind}-{shown}}}{{{kind.title()}~{shown}}}"
        elif kind == "step" and text in anchors:
            shown = rf"\hyperlink{{{anchors[text]}}}{{{shown}}}"
        parts.append(shown)
    return _Tex("".join(parts))


def _columns(table: Table) -> _Tex:
    """Paragraph columns that share the line according to their longest cells."""
    lengths = [
        min(max(len(plain(prose(row[at]))) for row in (table.header, *table.rows) if at < len(row)), 36) + 3
        for at in range(len(table.header))
    ]
    total = max(sum(lengths), 80)
    return _Tex("".join(rf"L{{{length / total:.3f}}}" for length in lengths))
