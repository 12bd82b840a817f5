"""Collects the blocks and problems of one document as a scanner finds them."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby

from ....symbolic.model.derivation import Problem
from . import limits
from .blocks import Block, Boundary, Directive, Display, Formula, Part, Placing, Prose, Reference, Token
from .counters import Counters, without_counting
from .formulas import LATEX, Dialect, Retokenizer, cook, plain, stray_brace
from .macros import Macros
from .packages import standard_macros
from .stream import DIRECTIVE, Budget, TeXError
from .text import TextSource
from .vocabulary import INCLUDES

_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))


class Builder:
    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.problems: list[Problem] = []
        self.macros = Macros(standard_macros())
        self.budget = Budget()
        self.counters = Counters(self.macros, self.budget)
        self.open_asides = 0
        self._parts: list[Part] = []
        self._placing = Placing.RUNNING
        self._tokens = 0

    def problem(self, source: TextSource, message: str, start: int, end: int, *, skips: bool = False) -> Problem:
        problem = Problem(message, source.name, source.place(start, end), skips=skips)
        if len(self.problems) < limits.PROBLEMS or (skips and not any(known.skips for known in self.problems)):
            self.problems.append(problem)
        elif len(self.problems) == limits.PROBLEMS:
            self.problems.append(Problem(f"only the first {limits.PROBLEMS} problems are listed", source.name))
        return problem

    def report(self, source: TextSource, error: TeXError) -> Problem:
        return self.problem(source, str(error), error.token.start, error.token.end, skips=error.skips)

    def say(self, part: Part) -> None:
        if not isinstance(part, Formula) or not _is_blank(part):
            self._parts.append(part)

    @property
    def in_sentence(self) -> bool:
        last = next((part for part in reversed(self._parts[-4:]) if part != ""), ".")
        return not isinstance(last, str) or last.rstrip()[-1:] not in ".:"

    def refer(self, labels: str) -> None:
        for index, label in enumerate(labels.split(",")):
            self._parts += [", "] * bool(index) + [Reference(label.strip())]

    def title_paragraph(self) -> None:
        """What is set off at the very start of a paragraph makes an item of it."""
        if all(isinstance(part, str) and not part.strip() for part in self._parts):
            self._placing = Placing.ITEM

    def end_paragraph(self) -> None:
        if parts := self._take_parts():
            self.blocks.append(Prose(parts, Placing.ASIDE if self.open_asides else self._placing))
        self._placing = Placing.RUNNING

    def title(self, scan: Callable[[], object]) -> tuple[Part, ...]:
        """What `scan` says, which is then no part of the running text."""
        self.end_paragraph()
        scan()
        return self._take_parts()

    def _take_parts(self) -> tuple[Part, ...]:
        parts: list[Part] = []
        for is_text, run in groupby(self._parts, lambda part: isinstance(part, str)):
            items = list(run)
            parts += [_tidy("".join(map(str, items)))] if is_text else items
        self._parts = []
        if parts and isinstance(parts[0], str):
            parts[0] = parts[0].lstrip()
        if parts and isinstance(parts[-1], str):
            parts[-1] = parts[-1].rstrip()
        return tuple(part for part in parts if part != "")

    def amend(self, position: int, label: str = "", title: tuple[Part, ...] = ()) -> None:
        """Gives the statement that starts at this block what it still lacks."""
        if position < len(self.blocks) and isinstance(start := self.blocks[position], Boundary):
            self.blocks[position] = replace(start, label=start.label or label, title=start.title or title)

    def add(self, block: Block) -> None:
        self.end_paragraph()
        self.blocks.append(block)

    def display(self, source: TextSource, formula: Formula, raw: Sequence[Token]) -> None:
        for token in raw:
            if token.text == DIRECTIVE:
                self.add(Directive(self._note(source, token.start, token.end), inside_display=True))
        if not _is_blank(formula):
            self.add(Display(formula))

    def directive(self, source: TextSource, start: int, end: int) -> None:
        """One that shares a line with the end of a display belongs to that display."""
        self.end_paragraph()
        last = self.blocks[-1] if self.blocks else None
        trails = isinstance(last, Display) and last.formula.source is source
        if trails and isinstance(last, Display) and source.line_start(start) <= last.formula.end:
            self.blocks.insert(-1, Directive(self._note(source, start, end), inside_display=True))
        else:
            self.blocks.append(Directive(self._note(source, start, end)))

    def _note(self, source: TextSource, start: int, end: int) -> Formula:
        text = source.text[start:end].rstrip()
        return self.formula(source, start, start + len(text), LATEX.lex(text, start))

    def formula(
        self,
        source: TextSource,
        start: int,
        end: int,
        raw: Sequence[Token],
        dialect: Dialect = LATEX,
        error: Problem | None = None,
        environment: str | None = None,
        numbered: bool = False,
    ) -> Formula:
        """`environment` is given for a display whose rows LaTeX would number."""
        retokenize = Retokenizer(self.macros, self.macros.clock, start, dialect)
        # MathJax keeps what a formula defines; for LaTeX a formula is a group.
        local = not dialect.markdown
        if local:
            self.macros.open_group()
        counted = None
        try:
            counted = cook(raw, self.macros, self.budget)
            tokens = without_counting(counted)
            if not error and (brace := stray_brace(tokens)):
                self.report(source, unmatched(brace))
        except limits.Refusal:
            raise
        except Exception as failure:
            tokens, error = tuple(plain(raw)), error or self.report(source, as_fault(failure, Token("", start, end)))
        numbers: tuple[tuple[int, str], ...] = ()
        if environment is not None:
            with suppress(TeXError):  # the formula's reader reports a tag or label that lacks its argument
                numbers = self.counters.number_rows(counted or tokens, environment, numbered)
        for token in (token for token in tokens if token.text in INCLUDES):
            self.report(source, TeXError("a file that is included inside a formula is not read", token, skips=True))
        if local:
            self.macros.close_group()
        self._tokens += len(tokens) + 10  # a formula itself takes the memory of several tokens
        if self._tokens > limits.DOCUMENT_TOKENS:
            raise limits.Refusal(f"the formulas exceed the limit of {limits.DOCUMENT_TOKENS:,} tokens")
        return Formula(
            source, start, end, tokens, retokenize, environment or "", numbered, error=error, numbers=numbers
        )


def as_fault(error: Exception, token: Token) -> TeXError:
    """A bug of ours, too, costs only the formula or command at which it shows."""
    if isinstance(error, TeXError):
        return error
    return TeXError(f"internal error, please report it: {type(error).__name__}: {error}", token, skips=True)


def unmatched(brace: Token) -> TeXError:
    return TeXError("`{` has no closing `}`" if brace.text == "{" else "`}` has no opening `{`", brace)


def _is_blank(formula: Formula) -> bool:
    return formula.error is None and all(token.text == " " for token in formula.tokens)


def _tidy(words: str) -> str:
    if not words.isascii():
        words = unicodedata.normalize("NFC", words.translate(_INVISIBLE))
    return " ".join(f"<{words}>".split())[1:-1]
