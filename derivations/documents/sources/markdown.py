"""The scanner of Markdown, with the mathematics of GitHub, Jupyter, kramdown, MyST and Quarto."""

from __future__ import annotations

import html
import os
import re
from dataclasses import replace
from functools import partial

from ....symbolic.model.derivation import Problem
from . import limits, markup
from .blocks import Boundary, Formula, Heading, Part, Token
from .builder import Builder
from .declarations import Declarations
from .delimiters import BLANK_LINE, environment_arguments, opens_another
from .expansion import Expander
from .formulas import Dialect
from .latex import LatexScanner
from .macros import Macro
from .metadata import headers
from .notebook import NotebookSource
from .outline import Region, regions
from .packages import use_style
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
        self._declared = Declarations()
        self._statement = ""  # the kind opened by a bold word, which has no end of its own
        self._divisions: list[str] = []
        self._absent: dict[str, int] = {}
        self._in_admonition = False
        self._kramdown = bool(markup.DOUBLED_INLINE.search(self.text)) and not markup.SINGLE_DOLLAR.search(self.text)

    def scan_page(self) -> None:
        """As `scan`, after the settings of the Quarto project around it."""
        self.out.macros.define("\\empty", Macro(("\\emptyset",)))  # as in KaTeX
        for name in ("_quarto.yml", "_quarto.yaml", "myst.yml", "_output.yml", "_metadata.yml"):
            if path := self.project.find(name, self.project.folders_above()):
                self.project.consulted[path] = None
                try:
                    self._metadata(self.project.text(path), os.path.dirname(path))
                except IncludeError as error:
                    self.out.problems.append(Problem(str(error), path))
        self.scan()

    def _metadata(self, text: str, folder: str) -> None:
        for header in headers(text):
            if "\\" in header:
                LatexScanner(TextSource(self.source.name, header), self.out, self.project).scan_package()
            elif re.fullmatch(r"[^<>\n]+\.(tex|sty|html?|[qR]?md)", header):
                if (path := self.project.find(header, [folder])) is None:
                    raise IncludeError(f"the included file {header} was not found")
                with self.project.include(path) as source:
                    LatexScanner(source, self.out, self.project).scan_package()

    def scan(self) -> None:
        for package in dict.fromkeys(markup.PACKAGE.findall(self.text)):
            use_style(package + ".sty", self.out.macros)
        for start, end in self.source.cells if isinstance(self.source, NotebookSource) else [(0, len(self.text))]:
            if front := markup.FRONT_MATTER.match(self.text, start, end):
                try:
                    self._metadata(front[0], os.path.dirname(self.source.name))
                except IncludeError as error:
                    self.out.problem(self.source, str(error), start, start + 3)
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

    def _title(self, start: int, end: int) -> tuple[Part, ...]:
        outer, self._end = self._end, end
        parts = self.out.title(partial(self._prose, start, end))
        self._end = outer
        return parts

    def _heading(self, region: Region) -> None:
        written, label = markup.without_attributes(region.info)
        start = self.text.find(written, region.start, region.end)
        # A title that starts a line could open a statement, and one with `$$` a display.
        plain = start <= region.start or "$$" in written
        title, parts = markup.plain_title(region.info), () if plain else self._title(start, start + len(written))
        last = self.out.blocks[-1] if self.out.blocks else None
        if self._divisions and isinstance(last, Boundary) and last.opens and last.kind == self._divisions[-1]:
            self.out.amend(len(self.out.blocks) - 1, title=parts)  # Quarto writes a theorem's name as a heading
            return
        self._begin_statement("")
        if title.lower().rstrip(".:") != "proof":  # a proof stays in the section of its theorem
            self.out.add(Heading(region.level, title, parts))
        if statement := markup.STATEMENT_TITLE.match(title):
            self._begin_statement(kind_of(statement[1]), statement[1], parts, label, statement[2] or "")

    def _fence(self, region: Region) -> None:
        directive = markup.DIRECTIVE.match(region.info)
        name, argument = directive.groups() if directive else ("", "")
        if name == "math" or region.info.lower() == "math":
            self._math_directive(*region.inner)
        elif name == "include":
            self._include(argument.strip(), region.start, region.inner[0])
        elif child := markup.CHILD.match(self.text, region.start, region.end):
            for file in re.findall(r"""[^\s'",()]+\.\w+""", child[1]) or [child[1]]:
                self._include(file, region.start, region.inner[0])
        elif region.info in ("{=latex}", "{=tex}"):
            LatexScanner(self.source, self.out, self.project, self._declared, span=region.inner).scan()
        elif name and markup.holds_prose(name):
            if self._depth == limits.INCLUDE_DEPTH:
                raise limits.Refusal(f"directives are nested deeper than the limit of {limits.INCLUDE_DEPTH}")
            self._depth += 1
            label, start = markup.options(self.text, *region.inner)
            self._open_division(kind_of(name), region.info, region.start, label)
            self._scan(start, region.inner[1])
            self._close_division()
            self._depth -= 1

    def _math_directive(self, start: int, end: int) -> None:
        label, start = markup.options(self.text, start, end)
        self._display(start, end, label=label)

    def _include(self, name: str, start: int, end: int) -> None:
        """Quarto takes a path from the page that is rendered, or with a leading slash from the project's top."""
        name, folders = name.strip("\"'"), [os.path.dirname(self.source.name), self.project.folder]
        path = self.project.find(name, folders)
        if name.startswith("/"):
            path = self.project.find(name.lstrip("/"), reversed(self.project.folders_above())) or path
        try:
            if path is None:
                raise IncludeError(f"the included file {name} was not found")
            with self.project.include(path) as source:
                if path.endswith(".tex") and "$$" not in source.text:
                    LatexScanner(source, self.out, self.project, self._declared).scan()
                    return
                scanner = MarkdownScanner(source, self.out, self.project)
                scanner._depth = self._depth
                scanner.scan()
        except IncludeError as error:
            self.out.problem(self.source, str(error), start, end, skips=True)

    def _begin_statement(
        self, kind: str, word: str = "", title: tuple[Part, ...] = (), label: str = "", number: str = ""
    ) -> None:
        if self._statement:
            self.out.add(Boundary(self._statement, opens=False))
        if kind:
            self.out.add(Boundary(kind, True, word.lower(), title, label, number))
        self._statement = kind

    def _open_division(self, kind: str, info: str, start: int, label: str = "") -> None:
        """`info` is what follows the fence or the colons, somewhere after `start`."""
        self._divisions.append(kind)
        if kind:
            self._begin_statement("")
            name, written, own_label = markup.statement_attributes(info)
            start = self.text.find(written, start, start + len(info) + 200) if written and "$$" not in written else -1
            title = self._title(start, start + len(written)) if start >= 0 else ()
            self.out.add(Boundary(kind, True, name, title, label or own_label))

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
            self._open_division(
                kind_of(mark["theorem_name"]),
                mark[0].removeprefix("\\begin"),
                mark.start(),
                mark["theorem_label"] or "",
            )
        else:
            self._close_division()

    def _on_definition(self, mark: re.Match[str]) -> int | None:
        """Pandoc reads macros in running text."""
        window = self.text[mark.end() : min(self._end, mark.end() + 2_000)]
        stream = Stream(BLANK_LINE.split(window, maxsplit=1)[0], mark.end(), self.out.budget)
        try:
            Expander(stream, self.out.macros).obey(Token(mark[0], *mark.span()))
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
        self.out.refer(mark["tex_label"] or mark["at_label"] or mark["book_label"] or mark["link_label"])

    def _on_division(self, mark: re.Match[str]) -> int | None:
        self.out.end_paragraph()
        info = mark["division_info"].strip(" :")
        directive = markup.DIRECTIVE.match(info)
        if directive and not markup.holds_prose(directive[1]):
            end = self._find(mark["colons"], mark.end())
            if end >= 0:
                if directive[1] == "math":
                    self._math_directive(mark.end() + 1, end)
                elif directive[1] == "include":
                    self._include(directive[2].strip(), *mark.span())
                return end + len(mark["colons"])
        if not info:
            self._close_division()
            return None
        label, start = markup.options(self.text, min(mark.end() + 1, self._end), self._end)
        self._open_division(markup.division_kind(info), info, mark.start(), label)
        return start

    def _on_include(self, mark: re.Match[str]) -> None:
        self._include(mark["include_name"], *mark.span())

    def _on_statement(self, mark: re.Match[str]) -> None:
        kind = kind_of(mark["statement_word"])
        if not mark["stars"] and self.out.in_sentence:
            self.out.say(mark[0])
        elif kind not in self._divisions[-1:]:
            number = markup.STATEMENT_TITLE.match(self.text, mark.start("statement_word"), mark.end())
            start, rest = (number.end(), self.text[number.end() : mark.end()]) if number else (0, "")
            end = start + len(rest.rstrip("*_.: "))
            title = self._title(start, end) if end > start else ()
            self._begin_statement(kind, mark["statement_word"], title, number=(number and number[2]) or "")

    def _on_qed(self, mark: re.Match[str]) -> None:
        if self._statement == "proof":
            self._begin_statement("")

    def _on_admonition(self, mark: re.Match[str]) -> None:
        self._in_admonition = True  # MkDocs indents its content, which is therefore not code

    def _on_paragraph(self, mark: re.Match[str]) -> None:
        self.out.end_paragraph()
        if mark[0].endswith((" ", "\t")):  # after a bullet or a number
            self.out.title_paragraph()

    def _on_character(self, mark: re.Match[str]) -> None:
        self.out.say(mark[0][1] if mark[0].startswith("\\") else html.unescape(mark[0]))

    def _on_decoration(self, mark: re.Match[str]) -> None:
        if mark[0] in ("**", "__"):
            self.out.title_paragraph()
