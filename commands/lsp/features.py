"""An analysis as diagnostics, hovers and code actions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from ...derivations.documents.sources.encoding import readable
from ...derivations.documents.sources.loading import format_of
from ...report import details, notices
from ...report.details import Detail
from ...report.notices import Notice
from ...report.phrases import location, math, say
from ...report.safety import inert
from ...symbolic.model.audit import CheckedStep
from ...symbolic.model.derivation import Place, Replacement
from . import directives
from .analysis import Analysis

_SEVERITIES = {
    "error": types.DiagnosticSeverity.Error,
    "warning": types.DiagnosticSeverity.Warning,
    "note": types.DiagnosticSeverity.Hint,
}
_TOP = types.Range(types.Position(0, 0), types.Position(0, 0))


@dataclass(frozen=True)
class FileView:
    """What an analysis says about one file, with columns in the units that the editor counts."""

    analysis: Analysis
    path: Path
    codec: PositionCodec

    def diagnostics(self, quiet: bool, is_open: bool) -> Iterator[types.Diagnostic]:
        for notice in self.analysis.notices:
            file = notice.place.file if notice.place else notice.file
            if self._holds(file):
                if not quiet or notice.suspect or notice.level == "error":
                    yield self._diagnostic(notice)
            elif is_open and notice.rule == "unreadable":  # such as faulty settings, which the author would not see
                where = location(notice.place) if notice.place else file
                yield self._diagnostic(Notice(notice.rule, say(f"{where}: ", notice.message), None))

    def hover(self, position: types.Position, text: str) -> types.Hover | None:
        """Plain text, since the document's own words must not become links or images."""
        line = readable(text).split("\n")[position.line : position.line + 1]
        for entry in self.analysis.outline.main:
            place = entry.step.place
            if place and place.line == position.line + 1 and self._holds(place.file) and [place.excerpt] == line:
                span = self._range(place)
                if span.start <= position <= span.end:
                    return types.Hover(types.MarkupContent(types.MarkupKind.PlainText, self._explained(entry)), span)
        return None

    def actions(self, asked: types.Range, text: str, uri: str) -> Iterator[types.CodeAction]:
        """For the notices on those lines, if the text is still the one that was checked."""
        if text != self.analysis.texts.get(self.path):
            return
        line_end = "\r\n" if "\r\n" in text else "\n"
        for notice in self.analysis.notices:
            if not any(asked.start.line < place.line <= asked.end.line + 1 for place in self._places(notice)):
                continue
            for title, edits, preferred in self._remedies(notice, readable(text)):
                if all(edit.place and self._holds(edit.place.file) for edit in edits):
                    changes = [self._edit(edit, edit.place, line_end) for edit in edits if edit.place]
                    yield types.CodeAction(
                        inert(title),
                        types.CodeActionKind.QuickFix,
                        [self._diagnostic(notice)],
                        is_preferred=preferred,
                        edit=types.WorkspaceEdit(changes={uri: changes}),
                    )

    def _holds(self, file: str) -> bool:
        return self.analysis.paths.get(file) == self.path

    def _places(self, notice: Notice) -> list[Place]:
        """Its own, those of its other steps, and that of its repair."""
        cause = notice.finding or notice.suspect
        steps = (self.analysis.outline.by_id[id].step.place for id in (cause.steps if cause else ()))
        places = (notice.place, notice.replacement.place if notice.replacement else None, *steps)
        return [place for place in places if place and self._holds(place.file)]

    def _remedies(self, notice: Notice, text: str) -> Iterator[tuple[str, list[Replacement], bool]]:
        if finding := notice.finding:
            for repair in filter(None, (finding.repair, *finding.rivals)):
                carried = ", and in the lines that carry it on" * bool(repair.follow_ups)
                edits = list(dict.fromkeys((repair.replacement, *repair.follow_ups)))
                place = repair.replacement.place
                where = f" at {place.line}:{place.column}" if place and finding.rivals else ""
                yield _title(repair.replacement) + where + carried, edits, not finding.rivals
        elif notice.replacement:
            yield _title(notice.replacement), [notice.replacement], False
        if display := self._display_at(notice.place):
            markdown = format_of(display.file) == "markdown"
            if missing := directives.assumptions(notice):
                listed = " and ".join(f"`{directive}`" for directive in missing)
                yield f"Add {listed}", [directives.insertion(missing, display, text, markdown)], False
            if notice.suspect:
                allowance = directives.insertion([f"allow {notice.rule}"], display, text, markdown)
                yield f"Allow {notice.rule} in this display", [allowance], False

    def _display_at(self, place: Place | None) -> Place | None:
        if place is None or not self._holds(place.file):
            return None
        starts = (each.place for each in self.analysis.audit.derivation.displays if each.place.file == place.file)
        before = {(start.line, start.column): start for start in starts}
        nearest = max((start for start in before if start <= (place.line, place.column)), default=None)
        return before[nearest] if nearest else None

    def _explained(self, entry: CheckedStep) -> str:
        outline, step = self.analysis.outline, entry.step
        if entry.unreached:
            heading, facts = "not checked yet", list(details.reading(entry))
        else:
            heading, facts = details.verdict_name(entry.verdict), details.of_step(entry, outline)
        if statement := step.claim or (step.after and step.after.term):
            facts.insert(0, Detail("Read as", (math(statement),)))
        for finding in outline.audit.findings:
            if step.id in finding.steps:
                facts += [fact for fact in details.of_finding(finding, outline) if fact.label != "Counterexample"]
        for _, suspect in outline.suspects_of(step.id):
            facts.append(Detail("Suspect", (notices.of_suspect(suspect, outline).message,)))
        return Notice("", say(f"Step {step.id}: {heading}"), None, tuple(facts)).text()

    def _diagnostic(self, notice: Notice) -> types.Diagnostic:
        span = self._range(notice.place) if notice.place else _TOP
        return types.Diagnostic(span, notice.text(), _SEVERITIES[notice.level], notice.rule, source="derivlint")

    def _range(self, place: Place) -> types.Range:
        return types.Range(self._position(place), self._position(place, max(place.length, 1)))

    def _position(self, place: Place, further: int = 0) -> types.Position:
        return types.Position(place.line - 1, self.codec.client_num_units(place.excerpt[: place.column - 1 + further]))

    def _edit(self, replacement: Replacement, place: Place, line_end: str) -> types.TextEdit:
        *earlier, last = replacement.old.split("\n")
        end = types.Position(place.line - 1 + len(earlier), self.codec.client_num_units(last))
        span = types.Range(self._position(place), end if earlier else self._position(place, len(last)))
        return types.TextEdit(span, replacement.new.replace("\n", line_end))


def _title(replacement: Replacement) -> str:
    old, new = (" ".join(text.split()) for text in (replacement.old, replacement.new))
    return f"Replace `{old}` with `{new}`" if old and new else f"Insert `{new}`" if new else f"Delete `{old}`"
