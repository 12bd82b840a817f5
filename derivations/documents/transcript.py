"""The reading of one section as text, which can be stored, and used again while its context stays the same."""

from __future__ import annotations

import json
from dataclasses import dataclass

from ...symbolic import codec
from .memory import Memory
from .sections import Section
from .steps.passage import Label
from .steps.skips import Skipped
from .steps.theorems import Reader
from .symbols.survey import outline


@dataclass(frozen=True)
class Transcript:
    asked: list[str]
    """The keys of the memory that the reading depends on."""
    answers: str
    """A digest of what they gave."""
    changes: dict[str, str]
    labels: list[Label]
    content: str
    """The steps and the problems, encoded with their anchors."""

    def holds_after(self, memory: Memory) -> bool:
        return memory.digest(self.asked) == self.answers

    def as_text(self) -> str:
        head = json.dumps([self.asked, self.answers, self.changes, self.labels], separators=(",", ":"))
        return f"{head}\n{self.content}"

    @classmethod
    def from_text(cls, text: str) -> Transcript:
        head, _, content = text.partition("\n")
        asked, answers, changes, labels = json.loads(head)
        return cls(asked, answers, changes, [Label(*label) for label in labels], content)


def transcribe(section: Section, skipped: Skipped, memory: Memory) -> Transcript:
    """The result depends on nothing but the section's fingerprint, `skipped` and the keys asked for."""
    ledger = memory.ledger()
    reader = Reader(section.number, section.next_level, skipped, ledger)
    steps = reader.read(outline(section.detached(), ledger))
    asked = list(ledger.asked)
    return Transcript(
        asked, memory.digest(asked), ledger.changes, reader.labels, codec.encode((steps, reader.problems))
    )
