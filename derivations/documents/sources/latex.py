"""The scanner of LaTeX's running text."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Sequence

from . import limits
from .blocks import Directive, Formula, Heading, Part, Reference, Token
from .builder import Builder, as_fault, unmatched
from .counters import COUNTING
from .declarations import Declarations
from .delimiters import Content, collect, environment_arguments, opens_another
from .expansion import Expander, Mode
from .includes import FILE_COMMANDS
from .macros import Macro
from .overlays import SLIDES, TAKE_SLIDES
from .packages import forget_programs, is_worth_calling, use_style
from .project import IncludeError, Project
from .stream import DIRECTIVE, PARAGRAPH, Stream, TeXError, environment, spelled
from .text import TextSource
from .vocabulary import (
    CODE_ENVIRONMENTS,
    DISPLAY_OPENERS,
    HEADINGS,
    REFERENCES,
    SILENT,
    TEXT_ACCENTS,
    TEXT_SPELLINGS,
    commands,
    kind_of,
)

_WORDS = re.compile(r"(?:[^\\%${}~\s]++|[^\S\n]*+\n(?![^\S\n]*+\n)|[^\S\n]++(?!\n))++")
_INLINE_CODE = re.compile(
    r"\*?(?:\[[^\]\n]{0,200}\])?(?:\{(?:[^{}\n]|\{[^{}\n]{0,99}\}){0,1000}+\}|\{[^}\n]{0,1000}\}|([^\s{]).{0,1000}?\1)"
)
_VERB = re.compile(r"\*?(\S).{0,1000}?\1")


class ChapterReached(Exception):  # noqa: N818
    def __init__(self, imports: tuple[str, ...]) -> None:
        self.imports = imports


class LatexScanner:
    def __init__(
        self,
        source: TextSource,
        out: Builder,
        project: Project,
        declared: Declarations | None = None,
        imports: tuple[str, ...] = (),
        span: tuple[int, int] | None = None,
    ) -> None:
        """`imports` are the folders that `\\import` has added, innermost first. `span` is the part to scan."""
        self.source, self.out, self.project, self.imports = source, out, project, imports
        self.declared = declared or Declarations()
        start, end = span or (0, len(source.text))
        self.stream = Stream(source.text[start:end], start, out.budget)
        self.expander = Expander(self.stream, out.macros)
        self.in_package = False
        self.options: Sequence[str] = ()
        self.declared_options: dict[str, list[Token]] = {}
        self._groups: list[Token] = []
        self._first_block = len(out.blocks)
        self._endless_code: set[str] = set()
        self._titles = 0

    def scan(self) -> None:
        self._run()
        self._close_groups(0)

    def _run(self) -> None:
        while True:
            if words := self.stream.raw(_WORDS):
                self.out.say(words[0])
            if not (token := self.stream.next()):
                return
            try:
                self._step(token)
            except (limits.Refusal, ChapterReached):
                raise
            except Exception as error:
                self.out.report(self.source, as_fault(error, token))

    def scan_package(self, options: Sequence[str] = ()) -> None:
        """Takes the definitions. The rest is TeX programming, in which we cannot tell a fault."""
        self.in_package, self.options, self.stream.budget = True, options, self.declared.package_budget
        self.stream.make_at_letter(True)
        macros, start = self.out.macros, self.out.macros.clock
        while token := self.stream.next():
            try:
                macro = macros.get(token.text)
                if token.text in _DECLARATIONS:
                    _DECLARATIONS[token.text](self, token)
                elif not macro or macro.primitive:
                    self.expander.obey(self.expander.unaliased(token))
                elif is_worth_calling(token.text, macros):
                    self.expander.expand(token, macro)
            except TeXError as error:
                if error.skips and token.text in FILE_COMMANDS:
                    self.out.report(self.source, error)
        self.declared.lost_includes |= forget_programs(macros, start, _STRUCTURAL)

    def title(self, tokens: list[Token]) -> tuple[Part, ...]:
        """An argument as prose."""
        if self._titles == limits.NESTED_FORMATS:
            raise TeXError(f"titles are nested deeper than the limit of {limits.NESTED_FORMATS}", self.stream.last)
        outer, self._titles = (self.stream, self.expander), self._titles + 1
        self.stream = Stream(budget=self.out.budget)
        self.stream.budget.spend(len(tokens))
        self.stream.push(tokens)
        self.expander = Expander(self.stream, self.out.macros)
        try:
            return self.out.title(self._run)
        finally:
            (self.stream, self.expander), self._titles = outer, self._titles - 1

    def skip_slides(self) -> None:
        """Outside formulas, what any slide shows is read."""
        if SLIDES.match(spelled(self.stream.pending[:-64:-1])):
            self.stream.optional("<", ">")
        self.stream.raw(SLIDES)

    def _step(self, token: Token) -> None:
        self.expander.mode = Mode.SETUP if self.declared.in_preamble else Mode.TEXT
        macro = self.out.macros.get(token.text)
        if environment(token.text):
            if self._environment(token):
                return
        elif macro and macro.primitive:
            token, macro = self.expander.unaliased(token), None
        if macro:
            self.expander.expand(token, macro)
        elif not self.expander.obey(token):
            self._command(token)

    def _command(self, token: Token) -> None:
        text = token.text
        if text in TAKE_SLIDES or text.startswith("\\begin{"):
            self.skip_slides()
        if text in self.declared.lost_includes:
            raise TeXError(
                f"the file that `{text}` includes is not read, as its definition needs TeX", token, skips=True
            )
        if text in self.declared.statements.restatable:
            self.declared.statements.restate(self, token)
        if handler := _HANDLERS.get(text):
            handler(self, token)
            return
        if text in SILENT:
            self.stream.take("*", after_space=False)
            for kind in SILENT[text]:
                _ = self.stream.optional() if kind == "o" else self.stream.argument()
        if text in TEXT_SPELLINGS or not text.startswith("\\"):
            self.out.say(TEXT_SPELLINGS.get(text, text))

    def _environment(self, token: Token) -> bool:
        """Keeps track of groups and theorems. True if nothing more is to be done with the token."""
        opens, written = token.text.startswith("\\begin"), environment(token.text)
        name, macro, statements = written.rstrip("*"), self.out.macros.get(token.text), self.declared.statements
        if opens and (name in self.declared.code or (macro and {"\\comment", "\\verbatim"} & set(macro.body))):
            self._skip_code(token)
            return True
        if macro or token.text in DISPLAY_OPENERS or name in ("math", "document"):
            if macro and (kind := kind_of(name)):
                statements.own_environment(self, kind, name, opens)
            return False
        if name == "subequations":
            self._subequations(token, opens)
            return True
        self.out.end_paragraph()
        statements.unlabelled = None
        if opens:
            self._open_group(token)
            statements.begin(self, written)
        else:
            self._end_environment(token)
            statements.end(self, written)
        if opens and name == "appendices":
            self.stream.push([token._replace(text="\\appendix")])
        return False

    def _subequations(self, token: Token, opens: bool) -> None:
        self.declared.statements.unlabelled = None
        if opens:
            self._open_group(token)
            self.out.counters.begin_subequations()
        else:
            self.out.counters.end_subequations()
            self._end_environment(token)

    def _skip_code(self, opener: Token) -> None:
        closer = opener.text.replace("\\begin", "\\end", 1)
        if any(token.text == closer for token in self.stream.pending[-limits.FORMULA_TOKENS :]):
            while (token := self.stream.next()) and token.text != closer:  # it came from a macro
                pass
            return
        self.out.budget.spend(len(self.stream.pending))
        text, start = self.stream.text, self.stream.position
        end = -1 if closer in self._endless_code else text.find(closer, start)
        for _ in range(limits.NESTING if "picture" in closer else 0):  # only these may nest
            if end < 0 or (start := text.find(opener.text, start, end) + 1) == 0:
                break
            end = max(end, text.find(closer, end + 1))
        if end < 0:
            self._endless_code.add(closer)
            raise TeXError(f"`{opener.text}` has no closing `{closer}`", opener)
        self.stream.pending.clear()
        self.stream.position = end + len(closer)
        self.out.end_paragraph()

    def _open_group(self, token: Token) -> None:
        if len(self._groups) == limits.NESTING:
            self._close_groups(0, quietly=True)
            raise TeXError(f"groups are nested deeper than the limit of {limits.NESTING}", token)
        self._groups.append(token)
        self.out.open_asides += self._is_aside(token)
        self.out.macros.open_group()

    def _is_aside(self, opener: Token) -> bool:
        return environment(opener.text).rstrip("*") in self.declared.statements.asides

    def _close_brace(self, token: Token) -> None:
        opener = "{" if token.text == "}" else "\\begingroup"
        if self._groups and self._groups[-1].text == opener:
            self._close_groups(len(self._groups) - 1, quietly=True)
        elif token.text == "}":
            raise unmatched(token)

    def _end_environment(self, token: Token) -> None:
        opener = token.text.replace("\\end", "\\begin", 1)
        for depth in reversed(range(len(self._groups))):
            if self._groups[depth].text == opener:
                self._close_groups(depth)
                return

    def _close_groups(self, depth: int, *, quietly: bool = False) -> None:
        while len(self._groups) > depth:
            opener = self._groups.pop()
            self.out.open_asides -= self._is_aside(opener)
            self.out.macros.close_group()
            if opener.text == "{" and not quietly:
                self.out.report(self.source, unmatched(opener))

    def _dollar(self, token: Token) -> None:
        if second := self.stream.take("$", after_space=False):
            self._display(Token("$$", token.start, second.end))
        else:
            self._inline(token)

    def _inline(self, opener: Token) -> None:
        self.out.say(self._formula(opener, opener, collect(self.expander, _closer(opener.text))))

    def _ensuremath(self, token: Token) -> None:
        tokens = self.stream.argument()
        self.out.say(self._formula(token, token, Content(tokens, token)))

    def _display(self, opener: Token) -> None:
        self.declared.statements.unlabelled = None
        name, numbered = environment_arguments(opener.text, self.stream)
        head = self.stream.last
        content = collect(self.expander, _closer(opener.text))
        closer = content.closer
        if closer and closer.text == "$$" and opens_another(self.source.text, opener.end, closer.start):
            self.stream.push([Token("$", closer.start, closer.start + 1), Token("$", closer.end - 1, closer.end)])
            content.closer = None
        self.out.display(self.source, self._formula(opener, head, content, name, numbered), content.tokens)

    def _formula(
        self, opener: Token, head: Token, content: Content, name: str | None = None, numbered: bool = False
    ) -> Formula:
        """`head` is the last token before the content."""
        tokens, closer, error = content.tokens, content.closer, None
        if closer is None:
            failure = TeXError(f"`{opener.text}` has no closing `{_closer(opener.text)}`", opener)
            error = self.out.report(self.source, failure)
        start, end = head.end, closer.start if closer else max([head.end, *(token.end for token in tokens)])
        if start > end or (tokens and tokens[0].start < start):  # a macro wrote the delimiters
            own = [token for token in tokens if token[1:] != head[1:]] or [head]
            start, end = min(token.start for token in own), max(token.end for token in own)
        return self.out.formula(self.source, start, end, tokens, error=error, environment=name, numbered=numbered)

    def _heading(self, token: Token) -> None:
        starred, counters = self.stream.take("*"), self.out.counters
        self.stream.optional()
        parts = self.title(self.stream.argument())
        if not starred and not (token.text == "\\chapter" and self.out.macros.get("\\@unnumbered") == Macro(())):
            counters.step(token.text[1:])
        self.declared.statements.unlabelled = None
        self.out.add(Heading(HEADINGS[token.text], "".join(map(self._plain, parts)), parts))

    def _plain(self, part: Part) -> str:
        if isinstance(part, Reference):
            return self.out.counters.labels.get(part.label, part.label)
        return part if isinstance(part, str) else f"${spelled(part.tokens)}$"

    def _tools_setup(self, token: Token) -> None:
        if re.search("showonlyrefs(?! *= *false)", spelled(self.stream.argument())):
            use_style("autonum.sty", self.out.macros)

    def _reference(self, token: Token) -> None:
        self.stream.take("*")
        self.out.refer(spelled(self.stream.argument()))

    def _item(self, token: Token) -> None:
        self.out.end_paragraph()
        self.out.title_paragraph()
        self.stream.optional()

    def _footnote(self, token: Token) -> None:
        self.stream.optional()
        self.out.say(" ")

    def _accent(self, token: Token) -> None:
        self.out.say(spelled(self.stream.argument()).lstrip("\\") + TEXT_ACCENTS[token.text])

    def _inline_code(self, token: Token) -> None:
        if token.text == "\\mintinline":
            self.stream.raw(_INLINE_CODE)
        self.stream.raw(_VERB if token.text == "\\verb" else _INLINE_CODE)

    def begin_preamble(self) -> bool:
        """False in an included document, whose class does not count."""
        self.declared.in_preamble = self.declared.preamble_problems is None
        return self.declared.in_preamble

    def _begin_document(self, token: Token) -> None:
        """The preamble prints nothing."""
        self.out.end_paragraph()
        preamble = self.out.blocks[self._first_block :]
        self.declared.in_preamble = False
        if self.declared.preamble_problems is None:
            self.declared.preamble_problems = len(self.out.problems)
        self.out.blocks[self._first_block :] = [block for block in preamble if isinstance(block, Directive)]
        self._first_block = len(self.out.blocks)

    def _new_code_environment(self, token: Token) -> None:
        self.declared.code.add(spelled(self.stream.argument()))

    def read(
        self, call: Token, path: str, imports: tuple[str, ...], package: bool, options: Sequence[str] = ()
    ) -> None:
        if self.declared.chapter and os.path.realpath(path) == self.declared.chapter:
            raise ChapterReached(imports)
        self.out.end_paragraph()
        try:
            with self.project.include(path) as source:
                scanner = LatexScanner(source, self.out, self.project, self.declared, imports)
                if not package:
                    scanner.stream.make_at_letter(self.stream.at_is_letter)
                    scanner.scan()
                elif self.declared.package_budget.left > 0:
                    scanner._scan_within_budget(options)
        except IncludeError as error:
            raise TeXError(str(error), call, skips=True) from None

    def _scan_within_budget(self, options: Sequence[str]) -> None:
        try:
            self.scan_package(options)
        except limits.Refusal as refusal:
            raise IncludeError(f"{self.source.name} and later packages are not read to their end: {refusal}") from None


def _closer(opener: str) -> str:
    return {"\\[": "\\]", "\\(": "\\)"}.get(opener) or opener.replace("\\begin", "\\end", 1)


Handler = Callable[[LatexScanner, Token], object]

_DECLARATIONS: dict[str, Handler] = {
    **dict.fromkeys(
        commands("newtheorem spnewtheorem declaretheorem newmdtheoremenv"),
        lambda scanner, token: scanner.declared.statements.declare(scanner, token),
    ),
    **dict.fromkeys(
        commands("lstnewenvironment DefineVerbatimEnvironment excludecomment newtcblisting"),
        LatexScanner._new_code_environment,
    ),
    **FILE_COMMANDS,
    **dict.fromkeys(COUNTING, lambda scanner, token: scanner.out.counters.obey(token, scanner.stream)),
    "\\mathtoolsset": LatexScanner._tools_setup,
    **dict.fromkeys(commands("endinput") | {"\\end{document}"}, lambda scanner, _: scanner.stream.finish()),
}
_HANDLERS: dict[str, Handler] = {
    **_DECLARATIONS,
    **dict.fromkeys(DISPLAY_OPENERS, LatexScanner._display),
    **dict.fromkeys(HEADINGS, LatexScanner._heading),
    **dict.fromkeys(REFERENCES, LatexScanner._reference),
    **dict.fromkeys(TEXT_ACCENTS, LatexScanner._accent),
    "\\label": lambda scanner, _: scanner.declared.statements.label(scanner),
    **dict.fromkeys(commands("verb lstinline mintinline url href path"), LatexScanner._inline_code),
    **dict.fromkeys(("\\(", "\\begin{math}"), LatexScanner._inline),
    **dict.fromkeys(("{", "\\begingroup"), LatexScanner._open_group),
    **dict.fromkeys(("}", "\\endgroup"), LatexScanner._close_brace),
    "$": LatexScanner._dollar,
    "\\ensuremath": LatexScanner._ensuremath,
    "\\item": LatexScanner._item,
    **dict.fromkeys(commands("textbf bf bfseries"), lambda scanner, _: scanner.out.title_paragraph()),
    "\\footnote": LatexScanner._footnote,
    "\\begin{document}": LatexScanner._begin_document,
    "\\makeatletter": lambda scanner, _: scanner.stream.make_at_letter(True),
    "\\makeatother": lambda scanner, _: scanner.stream.make_at_letter(False),
    PARAGRAPH: lambda scanner, _: scanner.out.end_paragraph(),
    DIRECTIVE: lambda scanner, token: scanner.out.directive(scanner.source, token.start, token.end),
}
_PUNCTUATION = [
    name for name, text in TEXT_SPELLINGS.items() if not text.isalpha()
]  # `\\l` is often made a Greek letter
_STRUCTURAL = {*_HANDLERS, *SILENT, *_PUNCTUATION, *TAKE_SLIDES, *commands("frontmatter mainmatter backmatter")} | {
    f"\\{side}{{{name}}}" for side in ("begin", "end") for name in (*CODE_ENVIRONMENTS, "subequations", "restatable")
}
"""A package may change how these look, and we keep what they mean."""
