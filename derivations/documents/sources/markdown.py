"""The scanner of Markdown, with the mathematics of GitHub, Jupyter, kramdown, MyST and Quarto."""

from __future__ import annotations

import html
import os
import re
from dataclasses import replace

from . import limits, markup
from .blocks import Boundary, Formula, Heading
from .builder import Builder
from .definitions import DEFINITIONS
from .delimiters import BLANK_LINE, environment_arguments, opens_another
from .formulas import Dialect
from .outline import Region, regions
from .packages import use_package
from .project import IncludeError, Project
from .stream import Stream, TeXError
from .text import TextSource
from .vocabulary import DISPLAY_OPENERS, kind_of


class MarkdownScanner:
    """Each `_on_NAME` handles that group of `markup.MARK`, and returns where to go on if not after the match."""

    def __init__(self, source: TextSource, out: Builder, project: Project) -> None:
        self.source, self.out, self.project = source, out, project
        self.text = source.text
        self._end = 0
        self._depth = 0
        self._statement = ""  # the kind opened by a bold word, which has no end of its own
        self._divisions: list[str] = []
        self._absent: dict[str, int] = {}
        self._in_admonition = False
        self._kramdown = bool(markup.DOUBLED_INLINE.search(self.text)) and not markup.SINGLE_DOLLAR.search(self.text)

    def scan(self, cells: list[tuple[int, int]] | None = None) -> None:
        if markup.PHYSICS.search(self.text):
            use_package("physics", self.out.macros)
        for start, end in [(0, len(self.text))] if cells is None else cells:
            front = markup.FRONT_MATTER.match(self.text, start, end)
            self._scan(front.end() if front else start, end)
        while self._divisions:
            self._close_division()
        self._begin_statement("")

    def _scan(self, position: int, end: int) -> None:
        outer, self._end = self._end, end
        for region in regions(self.text[position:end], position):
            position = self._prose(position, region.start)
            if position <= region.start and not (region.kind == "code" and self._in_admonition):
                self._region(region)
                position = region.end
        self._prose(position, end)
        self.out.end_paragraph()
        self._end = outer

    def _prose(self, position: int, end: int) -> int:
        """A formula or a comment that starts before `end` may run past it."""
        while position < end and (mark := markup.MARK.search(self.text, position, end)):
            self.out.say(self.text[position : mark.start()])
            position = getattr(self, f"_on_{mark.lastgroup}")(mark) or mark.end()
        self.out.say(self.text[position:end])
        return max(position, end)

    def _find(self, closer: str, start: int) -> int:
        """Remembers a search that failed, so that many unclosed openers cost no more than one."""
        found = -1 if self._absent.get(closer, -1) >= self._end else self.text.find(closer, start, self._end)
        if found < 0:
            self._absent[closer] = max(self._end, self._absent.get(closer, 0))
        return found

    def _region(self, region: Region) -> None:
        self.out.end_paragraph()
        self._in_admonition = False
        if region.kind == "heading":
            self._heading(region)
        elif region.kind == "fence":
            if not region.closed:
                self.out.problem(self.source, "this fence is not closed", region.start, region.inner[0])
            self._fence(region)

    def _heading(self, region: Region) -> None:
        if self._divisions and self.out.blocks[-1:] == [Boundary(self._divisions[-1], opens=True)]:
            return  # Quarto writes a theorem's name as a heading
        title = markup.plain_title(region.info)
        statement = markup.STATEMENT_TITLE.match(title)
        self._begin_statement("")
        if title.lower().rstrip(".:") != "proof":  # a proof stays in the section of its theorem
            self.out.add(Heading(region.level, title))
        self._begin_statement(kind_of(statement[0]) if statement else "")

    def _fence(self, region: Region) -> None:
        directive = markup.DIRECTIVE.match(region.info)
        name, argument = directive.groups() if directive else ("", "")
        if name == "math" or region.info.lower() == "math":
            self._math_directive(*region.inner)
        elif name == "include":
            self._include(argument.strip(), region.start, region.inner[0])
        elif name and markup.holds_prose(name):
            if self._depth == limits.INCLUDE_DEPTH:
                raise limits.Refusal(f"directives are nested deeper than the limit of {limits.INCLUDE_DEPTH}")
            self._depth += 1
            self._open_division(kind_of(name))
            self._scan(markup.options(self.text, *region.inner)[1], region.inner[1])
            self._close_division()
            self._depth -= 1

    def _math_directive(self, start: int, end: int) -> None:
        label, start = markup.options(self.text, start, end)
        self._display(start, end, label=label)

    def _include(self, name: str, start: int, end: int) -> None:
        path = self.project.find(name.strip("\"'"), [os.path.dirname(self.source.name)])
        try:
            if path is None:
                raise IncludeError(f"the included file {name} was not found")
            with self.project.include(path) as source:
                scanner = MarkdownScanner(source, self.out, self.project)
                scanner._depth = self._depth
                scanner.scan()
        except IncludeError as error:
            self.out.problem(self.source, str(error), start, end)

    def _begin_statement(self, kind: str) -> None:
        if self._statement:
            self.out.add(Boundary(self._statement, opens=False))
        if kind:
            self.out.add(Boundary(kind, opens=True))
        self._statement = kind

    def _open_division(self, kind: str) -> None:
        self._divisions.append(kind)
        if kind:
            self._begin_statement("")
            self.out.add(Boundary(kind, opens=True))

    def _close_division(self) -> None:
        if self._divisions and (kind := self._divisions.pop()):
            self._begin_statement("")
            self.out.add(Boundary(kind, opens=False))

    def _dialect(self, start: int, *, inline: bool = False) -> Dialect:
        quotes = markup.QUOTES.match(self.text, self.source.line_start(start))
        return Dialect(markdown=True, inline=inline, quotes=quotes[0].count(">") if quotes else 0)

    def _inline(self, start: int, end: int) -> None:
        dialect = self._dialect(start, inline=True)
        self.out.say(self.out.formula(self.source, start, end, dialect.lex(self.text[start:end], start), dialect))

    def _display(
        self, start: int, end: int, *, label: str = "", name: str = "", numbered: bool = False, unclosed: str = ""
    ) -> Formula:
        dialect = self._dialect(start)
        if dialect.quotes and (marks := markup.QUOTES.match(self.text, start, end)) and self.text[start - 1] == "\n":
            start = marks.end()
        error = None
        if unclosed:
            message = f"`{unclosed}` has no closing `{markup.closer(unclosed)}`"
            error = self.out.problem(self.source, message, start - len(unclosed), start)
        raw = dialect.lex(self.text[start:end], start)
        formula = self.out.formula(self.source, start, end, raw, dialect, error)
        formula = replace(formula, environment=name, numbered=numbered or bool(label), label=label)
        self.out.display(self.source, formula, raw)
        return formula

    def _left_open(self, opener: re.Match[str], limit: int) -> int:
        stop = markup.AFTER_OPEN_DISPLAY.search(self.text, opener.end(), limit)
        end = stop.start() if stop else limit
        self._display(opener.end(), end, unclosed=opener[0])
        return end

    def _labelled_display(self, start: int, end: int, after: int) -> int:
        label = markup.LABEL.match(self.text, after, self._end)
        self._display(start, end, label=(label["myst"] or label["quarto"]) if label else "")
        return label.end() if label else after

    def _on_dollars(self, mark: re.Match[str]) -> int:
        start, end = mark.end(), self._find("$$", mark.end())
        if end < 0 or opens_another(self.text, start, end):
            return self._left_open(mark, self._end if end < 0 else end)
        content = self.text[start:end]
        before = self.text[max(self.source.line_start(start), start - 80) : mark.start()]
        among_words = "\n" not in content and (markup.WORD.search(before) or markup.WORD_NEXT.match(self.text, end + 2))
        if among_words and (self._kramdown or not markup.RELATION.search(content)):
            self._inline(start, end)
            return end + 2
        return self._labelled_display(start, end, end + 2)

    def _on_dollar(self, mark: re.Match[str]) -> int | None:
        formula = markup.INLINE.match(self.text, mark.start(), self._end)
        if formula is None or (formula["bare"] and markup.is_money(formula["bare"], self.text[formula.end() :][:1])):
            self.out.say("$")
            return None
        self._inline(*formula.span("bare" if formula["bare"] else "quoted"))
        return formula.end()

    def _on_bracket(self, mark: re.Match[str]) -> int | None:
        """`\\[` and `\\(` are also how Markdown escapes a bracket."""
        closer, start = markup.closer(mark[0]), mark.end()
        following = self._find(mark[0], start)
        while following > 0 and self.text[following - 1] == "\\":  # the row end `\\[2pt]`
            following = self._find(mark[0], following + 1)
        limit = self._end if following < 0 else following
        end = self.text.find(closer, start, limit)
        if mark[0].endswith("("):
            if end >= 0 and not BLANK_LINE.search(self.text, start, end):
                self._inline(start, end)
                return end + len(closer)
        elif end >= 0 and markup.MATHEMATICAL.search(self.text, start, end):
            return self._labelled_display(start, end, end + len(closer))
        elif end < 0 and markup.OPEN_FORMULA.match(self.text, start, limit):
            return self._left_open(mark, limit)
        self.out.say(mark[0][-1])
        return None

    def _on_environment(self, mark: re.Match[str]) -> int | None:
        closer = markup.closer(mark[0])
        following = self._find(mark[0], mark.end()) if mark[0] in DISPLAY_OPENERS else -1
        limit = self._end if following < 0 else following
        end = self._find(closer, mark.end()) if following < 0 else self.text.find(closer, mark.end(), limit)
        if end < 0:
            return self._left_open(mark, limit)
        if mark[0] not in DISPLAY_OPENERS:
            return self._labelled_display(mark.start(), end + len(closer), end + len(closer))
        stream = Stream(self.text[mark.end() : end], mark.end(), self.out.budget)
        try:
            name, numbered = environment_arguments(mark[0], stream)
            self._display(stream.last.end, end, name=name, numbered=numbered)
        except TeXError as error:
            self.out.report(self.source, error)
        return end + len(closer)

    def _on_theorem(self, mark: re.Match[str]) -> None:
        if mark[0].startswith("\\begin"):
            self._open_division(kind_of(mark[0]))
        else:
            self._close_division()

    def _on_definition(self, mark: re.Match[str]) -> int | None:
        """Pandoc reads macros in running text."""
        window = self.text[mark.end() : min(self._end, mark.end() + 2_000)]
        stream = Stream(BLANK_LINE.split(window, maxsplit=1)[0], mark.end(), self.out.budget)
        try:
            DEFINITIONS[mark[0]](stream, self.out.macros)
        except TeXError:
            return None  # the text only mentions the command
        return stream.last.end

    def _on_comment(self, mark: re.Match[str]) -> int | None:
        end = self._find("-->", mark.end())
        if end < 0:
            self.out.problem(self.source, "`<!--` has no closing `-->`", *mark.span())
            return None
        if note := markup.NOTE.match(self.text, mark.end(), end):
            self.out.directive(self.source, note.end(), end)
        return end + 3

    def _on_note(self, mark: re.Match[str]) -> None:
        self.out.directive(self.source, *mark.span("note_text"))

    def _on_raw(self, mark: re.Match[str]) -> int | None:
        end = self._find("{% endhighlight" if mark[0].startswith("{") else f"</{mark[0][1:]}", mark.end())
        return end if end >= 0 else None

    def _on_role(self, mark: re.Match[str]) -> None:
        if mark["role_name"] == "math":
            self._inline(*mark.span("role_text"))
        elif mark["role_name"] in ("eq", "ref", "numref", "prf:ref"):
            self.out.refer(mark["role_text"].rpartition("<")[2].rstrip(">"))

    def _on_code(self, mark: re.Match[str]) -> int | None:
        code = markup.CODE_SPAN.match(self.text, mark.start(), self._end)
        return code.end() if code else None

    def _on_reference(self, mark: re.Match[str]) -> None:
        self.out.refer(mark["tex_label"] or mark["at_label"] or mark["link_label"])

    def _on_division(self, mark: re.Match[str]) -> int | None:
        self.out.end_paragraph()
        info = mark["division_info"].strip(" :")
        directive = markup.DIRECTIVE.match(info)
        if directive and not markup.holds_prose(directive[1]):
            end = self._find(mark["colons"], mark.end())
            if end >= 0:
                if directive[1] == "math":
                    self._math_directive(mark.end() + 1, end)
                return end + len(mark["colons"])
        if not info:
            self._close_division()
            return None
        self._open_division(markup.division_kind(info))
        return markup.options(self.text, min(mark.end() + 1, self._end), self._end)[1]

    def _on_include(self, mark: re.Match[str]) -> None:
        self._include(mark["include_name"], *mark.span())

    def _on_statement(self, mark: re.Match[str]) -> None:
        kind = kind_of(mark["statement_word"])
        if not mark["stars"] and self.out.in_sentence:
            self.out.say(mark[0])
        elif kind not in self._divisions[-1:]:
            self._begin_statement(kind)

    def _on_qed(self, mark: re.Match[str]) -> None:
        if self._statement == "proof":
            self._begin_statement("")

    def _on_admonition(self, mark: re.Match[str]) -> None:
        self._in_admonition = True  # MkDocs indents its content, which is therefore not code

    def _on_paragraph(self, mark: re.Match[str]) -> None:
        self.out.end_paragraph()

    def _on_character(self, mark: re.Match[str]) -> None:
        self.out.say(mark[0][1] if mark[0].startswith("\\") else html.unescape(mark[0]))

    def _on_decoration(self, mark: re.Match[str]) -> None:
        pass
