"""Theorems, proofs and their like in LaTeX: how they are declared, and the `Boundary` that each one gives."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from .blocks import Boundary, Part, Token
from .stream import environment, spelled, split
from .vocabulary import ASIDES, kind_of

if TYPE_CHECKING:
    from .latex import LatexScanner


@dataclass
class Statements:
    kinds: dict[str, str] = field(default_factory=dict)
    """By environment, for all that were declared; "" for a remark."""
    asides: set[str] = field(default_factory=lambda: set(ASIDES))
    """The environments whose special cases end with them."""
    counters: dict[str, str] = field(default_factory=dict)
    restatable: dict[str, int] = field(default_factory=dict)
    """By the macro that states it again, the position of its first block."""
    unlabelled: int | None = None
    """The position of the statement that the next `\\label` would name."""
    _open_restatables: list[str] = field(default_factory=list)

    def kind(self, name: str) -> str:
        return self.kinds.get(name) or kind_of(name)

    def declare(self, scanner: LatexScanner, token: Token) -> None:
        stream = scanner.stream
        starred, options = stream.take("*"), stream.optional() or []
        names, shared = spelled(stream.argument()), stream.optional() or []
        if token.text == "\\declaretheorem":
            pairs = (split(option, "=") for option in (*split(options, ","), *split(shared, ",")))
            keys = {spelled(key): spelled(value[0] if value else None) for key, *value in pairs}
            title = keys.get("name") or keys.get("title") or keys.get("heading") or ""
            counter = keys.get("sibling") or keys.get("numberlike") or keys.get("sharenumber")
            parent = keys.get("parent") or keys.get("numberwithin") or keys.get("within")
            numbered = keys.get("numbered") != "no"
        else:
            title, counter, numbered = spelled(stream.argument()), spelled(shared), not starred
            parent = spelled(stream.optional())
        for name in map(str.strip, names.split(",")):
            self.kinds[name] = kind_of(title) or kind_of(name)
            self.asides |= {name.rstrip("*")} if title.strip().lower() in ASIDES else set()
            self.counters[name] = (counter or name) if numbered else ""
            if parent:
                scanner.out.counters.reset_by(name, parent)
                scanner.out.counters.format(name, f"\\the{parent}.\\arabic{{{name}}}")

    def begin(self, scanner: LatexScanner, name: str) -> bool:
        """Whether the environment is a statement, whose arguments have then been read."""
        out, stream, command = scanner.out, scanner.stream, ""
        restatable = name.rstrip("*") == "restatable"
        if not (restatable or name in self.kinds or self.kind(name.rstrip("*"))):
            return False
        scanner.skip_slides()
        heading = stream.optional() or []
        if restatable:
            name, command = spelled(stream.argument()), "\\" + spelled(stream.argument())
            self._open_restatables.append(name)
        title, number = scanner.title(heading), self._number(scanner, name)
        if kind := self.kind(name) or self.kind(name.rstrip("*")):
            self.unlabelled = len(out.blocks)
            self.restatable |= {command: self.unlabelled} if command else {}
            out.add(Boundary(kind, True, name.rstrip("*"), title, number=number))
        return True

    def _number(self, scanner: LatexScanner, name: str) -> str:
        if not (counter := self.counters.get(name)):
            return ""
        scanner.out.counters.step(counter)
        return scanner.out.counters.printed(counter)

    def end(self, scanner: LatexScanner, name: str) -> None:
        if name.rstrip("*") == "restatable" and self._open_restatables:
            name = self._open_restatables.pop()
        if kind := self.kind(name) or self.kind(name.rstrip("*")):
            scanner.out.add(Boundary(kind, False, name.rstrip("*")))
            self.unlabelled = None

    def restate(self, scanner: LatexScanner, token: Token) -> None:
        """Its displays were read where they stand, and are not steps a second time."""
        scanner.stream.take("*")
        position = self.restatable[token.text]
        for first in scanner.out.blocks[position : position + 1]:
            if isinstance(first, Boundary):
                scanner.out.add(replace(first, restates=True))
                scanner.out.add(Boundary(first.kind, False, first.name))

    def own_environment(self, scanner: LatexScanner, kind: str, name: str, opens: bool) -> None:
        """One that the document defines, unless it only wraps a statement."""
        out, stream, begin = scanner.out, scanner.stream, scanner.out.macros.get(f"\\begin{{{name}}}")
        if begin and any(self.kind(environment(str(item))) for item in begin.body):
            return
        title: tuple[Part, ...] = ()
        if opens and begin and begin.parameters[:1] and begin.parameters[0].kind == "optional":
            if (heading := stream.optional()) is not None:  # the environment would print it as running text
                title = scanner.title(heading)
                stream.push([stream.last._replace(text=bracket) for bracket in "[]"])
        out.add(Boundary(kind, opens, name, title))
        self.unlabelled = len(out.blocks) - 1 if opens else None

    def label(self, scanner: LatexScanner) -> None:
        scanner.stream.optional()
        out, label = scanner.out, spelled(scanner.stream.argument())
        if self.unlabelled is not None:
            out.amend(self.unlabelled, label)
            for start in out.blocks[self.unlabelled : self.unlabelled + 1]:
                if isinstance(start, Boundary) and start.number:
                    out.counters.labels[label] = start.number
        self.unlabelled = None
