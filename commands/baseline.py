"""Baseline files: the notices that a project has seen and accepted, so that a run reports only what is new."""

from __future__ import annotations

import json
import os
import shutil
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ..derivations.documents.sources.encoding import read_bytes
from ..derivations.documents.sources.limits import Refusal
from ..report import fingerprints
from ..report.notices import RULES, Notice
from ..report.outline import Outline
from ..report.phrases import counted, plain
from ..symbolic.model.audit import Audit
from ..symbolic.model.derivation import Problem
from ..symbolic.terms.printing import to_text

_FORMAT = "derivlint-baseline"
_NEVER_ACCEPTED = ("unreadable", "timeout", "internal-error")  # they say that a check did not happen
_LONGEST_TEXT = 160


class Entry(NamedTuple):
    """Only `key` is matched. The others tell a reader what it stands for."""

    file: str
    """From the baseline's folder."""
    rule: str
    text: str
    key: str

    @property
    def digest(self) -> str:
        """The key without the number that tells equal notices apart."""
        return self.key.partition(":")[0]


@dataclass(frozen=True)
class Baseline:
    path: Path
    entries: tuple[Entry, ...] = ()

    @classmethod
    def read(cls, path: Path) -> Baseline:
        if not os.path.lexists(path):
            raise ValueError(f"{path}: there is no such baseline; make it with --write-baseline {path}")
        try:
            content = json.loads(read_bytes(str(path)))
        except Refusal as refusal:
            raise ValueError(f"{path}: {refusal}") from None
        except json.JSONDecodeError as error:
            raise ValueError(f"{path}:{error.lineno}:{error.colno}: this is not a baseline: {error.msg}") from None
        except (ValueError, RecursionError):
            content = None
        if not isinstance(content, dict) or content.get("format") != _FORMAT:
            raise ValueError(f"{path}: this is not a baseline of derivlint")
        if (version := content.get("version")) != fingerprints.VERSION or version is True:
            ours = fingerprints.VERSION
            raise ValueError(f"{path}: baseline version {version!r} is not known; this derivlint reads version {ours}")
        if not isinstance(listed := content.get("entries"), list):
            raise ValueError(f"{path}: `entries` must be a list")
        for number, entry in enumerate(listed, 1):
            if not isinstance(entry, dict) or not all(isinstance(entry.get(name), str) for name in Entry._fields):
                raise ValueError(f"{path}: entry {number} needs the strings {', '.join(Entry._fields)}")
        return cls(path, tuple(Entry(*(entry[name] for name in Entry._fields)) for entry in listed))

    @classmethod
    def to_replace(cls, path: Path) -> Baseline:
        """Any other file is refused, and so never overwritten."""
        if not path.parent.is_dir():
            raise ValueError(f"{path}: there is no folder {path.parent}")
        return cls.read(path) if os.path.lexists(path) else cls(path)

    def hiding(self, audit: Audit) -> Audit:
        listed = set(fingerprints.numbered(entry.digest for entry in self.entries))
        return replace(audit, known=frozenset(key for key, _ in fingerprints.keyed(Outline(audit)) if key in listed))

    def applied_to(self, audit: Audit, disabled: Sequence[str] = ()) -> Audit:
        """With the known notices hidden, and a problem for each entry that matches nothing."""
        audit = self.hiding(audit)
        if not audit.complete or any(problem.fatal for problem in audit.derivation.problems):
            return audit
        unmatched = [
            entry
            for entry in _numbered(self._about(audit))
            if entry.key not in audit.known and entry.rule not in disabled
        ]
        grave = [entry for entry in unmatched if entry.rule not in RULES or RULES[entry.rule][0] != "note"]
        messages = [f"this entry matches nothing: {entry.rule} in {entry.file}: {entry.text}" for entry in grave]
        if notes := len(unmatched) - len(grave):
            messages.append(f"nothing matches {counted(notes, 'note')} on steps that were not checked")
        problems = (*audit.derivation.problems, *(Problem(message, str(self.path)) for message in messages))
        return replace(audit, derivation=replace(audit.derivation, problems=problems))

    def updated(self, audit: Audit) -> Baseline:
        """Entries for files that the audit is not about are kept."""
        outline, replaced = Outline(audit), set(self._about(audit))
        accepted = [
            Entry(self._name(notice), notice.rule, _text(notice, outline), key)
            for key, notice in fingerprints.keyed(outline)
            if notice.rule not in _NEVER_ACCEPTED
        ]
        kept = (entry for entry in self.entries if entry not in replaced)
        return replace(self, entries=tuple(_numbered((*kept, *accepted))))

    def write(self) -> None:
        """An entry to a line, in an order that moving an equation does not change."""
        rows = ",".join(f"\n  {json.dumps(entry._asdict(), ensure_ascii=False)}" for entry in self.entries)
        text = f'{{"format": "{_FORMAT}", "version": {fingerprints.VERSION}, "entries": [{rows}\n]}}\n'
        target = Path(os.path.realpath(self.path))
        beside = target.with_name(f".{target.name}.{os.urandom(4).hex()}")
        try:
            beside.write_bytes(text.encode(errors="backslashreplace"))
            if target.exists():
                shutil.copymode(target, beside)
            beside.replace(target)
        except OSError as error:
            beside.unlink(missing_ok=True)
            raise OSError(error.errno, error.strerror, str(self.path)) from None

    def _about(self, audit: Audit) -> Iterable[Entry]:
        """The entries whose file was checked, or is gone."""
        named = (*audit.derivation.files, *(problem.file for problem in audit.derivation.problems))
        checked = {os.path.realpath(file) for file in named}
        for entry in self.entries:
            path = self.path.parent / entry.file
            if not os.path.isfile(path) or os.path.realpath(path) in checked:
                yield entry

    def _name(self, notice: Notice) -> str:
        file = notice.place.file if notice.place else notice.file
        return Path(os.path.relpath(file, self.path.parent)).as_posix() if file else ""


def _numbered(entries: Iterable[Entry]) -> list[Entry]:
    in_order = sorted(entries)
    keys = fingerprints.numbered(entry.digest for entry in in_order)
    return [entry._replace(key=key) for entry, key in zip(in_order, keys, strict=True)]


def _text(notice: Notice, outline: Outline) -> str:
    if claims := [step.claim for step in fingerprints.steps_of(notice, outline) if step.claim]:
        text = to_text(claims[0])
    else:
        text = notice.place.excerpt if notice.place and notice.rule != "problem" else plain(notice.message)
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…"
