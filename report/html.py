"""The audit as one HTML file with no scripts and no links to anything else."""

from __future__ import annotations

import base64
import zlib
from functools import partial
from html import escape

from markupsafe import Markup

from ..symbolic.model.audit import Audit
from ..symbolic.model.derivation import Plot
from ..symbolic.model.verdict import Status
from . import content, latex, mathml, picture, plots
from .phrases import Phrase, around, plain
from .safety import inert

_SHORT = 28
_SIGNS = {Status.PROVED: "✓", Status.CONDITIONAL: "◆", Status.REFUTED: "✗", Status.UNDECIDED: "?", Status.GIVEN: "○"}


def render(audit: Audit) -> str:
    return _filled("report.html", audit, "") + "\n"


def fragment(audit: Audit) -> str:
    """The report for embedding in another page, such as a notebook. Its styles apply only to itself."""
    # Several reports may share the page, and each one's links must stay within it.
    key = zlib.crc32(ascii([audit.derivation.title, *(entry.step.claim for entry in audit.steps)]).encode())
    return _filled("fragment.html", audit, f"derivlint-{key:x}-")


def _filled(template: str, audit: Audit, prefix: str) -> str:
    anchors = {step_id: prefix + anchor for step_id, anchor in content.anchors(audit).items()}
    filters = {
        "phrase": partial(_phrase, anchors=anchors, prefix=prefix),
        "plain": plain,
        "display": lambda tex: Markup(mathml.formula(tex, True)),
        "image": _image,
        "around": around,
        "pasteable": lambda rows: Markup(escape(latex.pasteable(rows))),
    }
    jinja = content.environment(filters, autoescape=True, finalize=_finalized)
    fields = content.fields(audit, by_display=True)
    return jinja.get_template(template).render(fields, anchors=anchors, prefix=prefix, signs=_SIGNS, sizes=picture)


def _finalized(value: object) -> object:
    return inert(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _phrase(phrase: Phrase, anchors: dict[str, str], prefix: str) -> Markup:
    parts: list[str] = []
    short = False
    for kind, text in (*phrase, ("text", "")):
        # A browser would break between a formula and its comma, or at the hyphens of a name.
        if short:
            rest = text.lstrip(".,;:)") if kind == "text" else text
            parts[-1] = f'<span class="tied">{parts[-1]}{text.removesuffix(rest)}</span>'
            text = rest
        shown = mathml.formula(text) if kind == "math" else escape(inert(text))
        short = shown.startswith("<math") or (kind in ("code", "name", "step") and len(text) < _SHORT)
        if kind in ("code", "name"):
            shown = f"<code>{shown}</code>"
        elif kind in ("finding", "suspect"):
            shown = f'<a href="#{prefix}{kind}-{shown}">{kind.title()}&nbsp;{shown}</a>'
        elif kind == "step" and text in anchors:
            shown = f'<a href="#{anchors[text]}">{shown}</a>'
        parts.append(shown)
    return Markup("".join(parts))


def _image(plot: Plot) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(plots.image(plot, "svg")).decode()
