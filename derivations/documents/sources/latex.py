"""The scanner of LaTeX's running text."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from . import limits
from .blocks import Boundary, Directive, Formula, Heading, Token
from .builder import Builder, unmatched
from .delimiters import Content, collect, environment_arguments, opens_another
from .expansion import Expander
from .packages import forget_programs, use_package
from .project import IncludeError, Project
from .stream import DIRECTIVE, PARAGRAPH, Stream, TeXError, environment, spelled
from .text import TextSource
from .vocabulary import CODE_ENVIRONMENTS, DISPLAY_OPENERS, HEADINGS, REFERENCES, commands, kind_of

_WORDS = re.compile(r"(?:[^\\%${}~\s]++|[^\S\n]*+\n(?![^\S\n]*+\n)|[^\S\n]++(?!\n))++")
_INLINE_CODE = re.compile(r"\*?(?:\[[^\]\n]{0,200}\])?(?:\{[^}\n]{0,1000}\}|([^\s{]).{0,1000}?\1)")
_VERB = re.compile(r"\*?(\S).{0,1000}?\1")
_BARE_NAME = re.compile(r"[ \t]*+([^\s{}\\%]++)")

_SILENT = {
    **dict.fromkeys(commands("label index vspace hspace color textcolor pageref nocite bibliography thanks"), "m"),
    **dict.fromkeys(commands("bibliographystyle pagestyle thispagestyle hypersetup graphicspath lstset tikzset"), "m"),
    **dict.fromkeys(commands("theoremstyle includeonly"), "m"),
    **dict.fromkeys(commands("documentclass includegraphics lstinputlisting verbatiminput title author date"), "om"),
    **dict.fromkeys(commands("cite citep citet citealp citeauthor parencite textcite autocite footcite"), "oom"),
    **dict.fromkeys(commands("setlength addtolength setcounter addtocounter numberwithin"), "mm"),
    "\\hyperref": "o",
    "\\\\": "o",
    "\\begin{minipage}": "om",
    "\\begin{tabular}": "om",
    **dict.fromkeys((f"\\begin{{{name}}}" for name in ("figure", "table", "itemize", "enumerate", "frame")), "o"),
}
"""Commands whose arguments are not prose: `o` is optional and `m` mandatory."""
_SPELLINGS = {
    **dict.fromkeys(commands(", ; : quad qquad newline \\") | {"~", "\\ "}, " "),
    **{f"\\{character}": character for character in "$%&#_{}"},
    **dict.fromkeys(commands("ldots dots"), "..."),
    **{f"\\{name}": name for name in ("LaTeX", "TeX", "ss", "o", "l", "i", "ae")},
}
_ACCENTS = {"\\'": "\u0301", "\\`": "\u0300", '\\"': "\u0308", "\\^": "\u0302", "\\~": "\u0303"}


@dataclass
class Declarations:
    """What the files of one document tell each other, besides macros."""

    kinds: dict[str, str] = field(default_factory=dict)
    code: set[str] = field(default_factory=lambda: set(CODE_ENVIRONMENTS))
    packages: set[str] = field(default_factory=set)


class LatexScanner:
    def __init__(self, source: TextSource, out: Builder, project: Project, declared: Declarations | None = None):
        self.source, self.out, self.project = source, out, project
        self.declared = declared or Declarations()
        self.stream = Stream(source.text, budget=out.budget)
        self.expander = Expander(self.stream, out.macros)
        self._groups: list[Token] = []
        self._first_block = len(out.blocks)
        self._endless_code: set[str] = set()

    def scan(self) -> None:
        while True:
            if words := self.stream.raw(_WORDS):
                self.out.say(words[0])
            try:
                if not self._step():
                    break
            except TeXError as error:
                self.out.report(self.source, error)
        self._close_groups(0)

    def scan_package(self) -> None:
        """Takes the definitions. The rest is TeX programming, in which we cannot tell a fault."""
        self.stream.make_at_letter(True)
        start = self.out.macros.clock
        while token := self.stream.next():
            try:
                macro = self.out.macros.get(token.text)
                if macro and macro.primitive:
                    self.expander.obey(token._replace(text=str(macro.body[0])))
                elif macro and macro.body[:1] == ("\\let",):  # the switch of a \newif
                    self.expander.expand(token, macro)
                elif token.text in _DECLARATIONS:
                    _DECLARATIONS[token.text](self, token)
                else:
                    self.expander.obey(token)
            except TeXError:
                continue
        forget_programs(self.out.macros, start)

    def _step(self) -> bool:
        token = self.stream.next()
        if token is None:
            return False
        text, macro = token.text, self.out.macros.get(token.text)
        if name := environment(text):
            if self._environment(token, name.rstrip("*")):
                return True
        elif macro and macro.primitive:
            token, macro = token._replace(text=str(macro.body[0])), None
        if macro:
            self.expander.expand(token, macro)
        elif not self.expander.obey(token):
            self._command(token)
        return True

    def _command(self, token: Token) -> None:
        text = token.text
        if handler := _HANDLERS.get(text):
            handler(self, token)
            return
        if text in _SILENT:
            self.stream.take("*", after_space=False)
            for kind in _SILENT[text]:
                _ = self.stream.optional() if kind == "o" else self.stream.argument()
        if text in _SPELLINGS or not text.startswith("\\"):
            self.out.say(_SPELLINGS.get(text, text))

    def _environment(self, token: Token, name: str) -> bool:
        """Keeps track of groups and theorems. True if nothing more is to be done with the token."""
        opens = token.text.startswith("\\begin")
        macro = self.out.macros.get(token.text)
        if opens and (name in self.declared.code or (macro and {"\\comment", "\\verbatim"} & set(macro.body))):
            self._skip_code(token)
            return True
        if macro or token.text in DISPLAY_OPENERS or name in ("math", "document"):
            wraps = macro and any(self._kind(environment(str(item))) for item in macro.body)
            if macro and not wraps and (kind := kind_of(name)):
                self.out.add(Boundary(kind, opens))
            return False
        if opens:
            self._open_group(token)
        else:
            self._end_environment(token)
        if kind := self._kind(name):
            self.out.add(Boundary(kind, opens))
        elif name != "subequations":
            self.out.end_paragraph()
        if opens and (kind or name in self.declared.kinds):
            self.stream.optional()
        return False

    def _kind(self, name: str) -> str:
        return self.declared.kinds.get(name) or kind_of(name)

    def _skip_code(self, opener: Token) -> None:
        closer = opener.text.replace("\\begin", "\\end", 1)
        if any(token.text == closer for token in self.stream.pending[-limits.FORMULA_TOKENS :]):
            while (token := self.stream.next()) and token.text != closer:  # it came from a macro
                pass
            return
        self.out.budget.spend(len(self.stream.pending))
        end = -1 if closer in self._endless_code else self.source.text.find(closer, self.stream.position)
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
        self.out.macros.open_group()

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
        name, numbered = environment_arguments(opener.text, self.stream)
        head = self.stream.last
        content = collect(self.expander, _closer(opener.text))
        closer = content.closer
        if closer and closer.text == "$$" and opens_another(self.source.text, opener.end, closer.start):
            self.stream.push([Token("$", closer.start, closer.start + 1), Token("$", closer.end - 1, closer.end)])
            content.closer = None
        formula = replace(self._formula(opener, head, content), environment=name, numbered=numbered)
        self.out.display(self.source, formula, content.tokens)

    def _formula(self, opener: Token, head: Token, content: Content) -> Formula:
        """`head` is the last token before the content."""
        tokens, closer, error = content.tokens, content.closer, None
        if closer is None:
            failure = TeXError(f"`{opener.text}` has no closing `{_closer(opener.text)}`", opener)
            error = self.out.report(self.source, failure)
        start, end = head.end, closer.start if closer else max([head.end, *(token.end for token in tokens)])
        if start > end or (tokens and tokens[0].start < start):  # a macro wrote the delimiters
            own = [token for token in tokens if token[1:] != head[1:]] or [head]
            start, end = min(token.start for token in own), max(token.end for token in own)
        return self.out.formula(self.source, start, end, tokens, error=error)

    def _heading(self, token: Token) -> None:
        self.stream.take("*")
        self.stream.optional()
        title = re.sub(r"\\label\{[^{}]*\}|\\(?:text\w+|emph)\b|[{}]", "", spelled(self.stream.argument()))
        self.out.add(Heading(HEADINGS[token.text], title.replace("~", " ").strip()))

    def _reference(self, token: Token) -> None:
        self.stream.take("*")
        self.out.refer(spelled(self.stream.argument()))

    def _item(self, token: Token) -> None:
        self.out.end_paragraph()
        self.stream.optional()

    def _footnote(self, token: Token) -> None:
        self.stream.optional()
        self.out.say(" ")

    def _accent(self, token: Token) -> None:
        self.out.say(spelled(self.stream.argument()).lstrip("\\") + _ACCENTS[token.text])

    def _inline_code(self, token: Token) -> None:
        if token.text == "\\mintinline":
            self.stream.raw(_INLINE_CODE)
        self.stream.raw(_VERB if token.text == "\\verb" else _INLINE_CODE)

    def _begin_document(self, token: Token) -> None:
        """The preamble prints nothing."""
        self.out.end_paragraph()
        preamble = self.out.blocks[self._first_block :]
        self.out.blocks[self._first_block :] = [block for block in preamble if isinstance(block, Directive)]
        self._first_block = len(self.out.blocks)

    def _new_theorem(self, token: Token) -> None:
        self.stream.take("*")
        options = spelled(self.stream.optional())
        name = spelled(self.stream.argument())
        options += spelled(self.stream.optional())
        title = options if token.text == "\\declaretheorem" else spelled(self.stream.argument())
        self.declared.kinds[name] = kind_of(title) or kind_of(name)

    def _new_code_environment(self, token: Token) -> None:
        self.declared.code.add(spelled(self.stream.argument()))

    def _use_package(self, token: Token) -> None:
        self.stream.optional()
        for name in map(str.strip, spelled(self.stream.argument()).split(",")):
            if name not in self.declared.packages:
                self.declared.packages.add(name)
                if path := self.project.find(name + ".sty", self._folders()):
                    self._read(token, path, LatexScanner.scan_package)
                else:
                    use_package(name, self.out.macros)

    def _input(self, token: Token) -> None:
        bare = self.stream.raw(_BARE_NAME)
        name = bare[1] if bare else self._file_name()
        if token.text.endswith("import"):
            name = os.path.join(name, self._file_name())
        path = self.project.find(name.strip('"'), self._folders(), ".tex")
        if path is None:
            raise TeXError(f"the included file {name} was not found", token._replace(end=self.stream.last.end))
        self._read(token, path, LatexScanner.scan_package if path.endswith(".sty") else LatexScanner.scan)

    def _file_name(self) -> str:
        stream = Stream(budget=self.out.budget)
        stream.push(self.stream.argument())
        return spelled(iter(Expander(stream, self.out.macros).next, None))

    def _folders(self) -> tuple[str, str]:
        return self.project.folder, os.path.dirname(self.source.name)

    def _read(self, token: Token, path: str, scan: Callable[[LatexScanner], None]) -> None:
        self.out.end_paragraph()
        try:
            with self.project.include(path) as source:
                scan(LatexScanner(source, self.out, self.project, self.declared))
        except IncludeError as error:
            raise TeXError(str(error), token._replace(end=self.stream.last.end)) from None


def _closer(opener: str) -> str:
    return {"\\[": "\\]", "\\(": "\\)"}.get(opener) or opener.replace("\\begin", "\\end", 1)


Handler = Callable[[LatexScanner, Token], object]

_DECLARATIONS: dict[str, Handler] = {
    **dict.fromkeys(commands("newtheorem spnewtheorem declaretheorem"), LatexScanner._new_theorem),
    **dict.fromkeys(
        commands("lstnewenvironment DefineVerbatimEnvironment excludecomment newtcblisting"),
        LatexScanner._new_code_environment,
    ),
    **dict.fromkeys(commands("usepackage RequirePackage"), LatexScanner._use_package),
    **dict.fromkeys(commands("endinput") | {"\\end{document}"}, lambda scanner, _: scanner.stream.finish()),
}
_HANDLERS: dict[str, Handler] = {
    **_DECLARATIONS,
    **dict.fromkeys(DISPLAY_OPENERS, LatexScanner._display),
    **dict.fromkeys(HEADINGS, LatexScanner._heading),
    **dict.fromkeys(REFERENCES, LatexScanner._reference),
    **dict.fromkeys(_ACCENTS, LatexScanner._accent),
    **dict.fromkeys(commands("input include subfile import subimport"), LatexScanner._input),
    **dict.fromkeys(commands("verb lstinline mintinline url href path"), LatexScanner._inline_code),
    **dict.fromkeys(("\\(", "\\begin{math}"), LatexScanner._inline),
    **dict.fromkeys(("{", "\\begingroup"), LatexScanner._open_group),
    **dict.fromkeys(("}", "\\endgroup"), LatexScanner._close_brace),
    "$": LatexScanner._dollar,
    "\\ensuremath": LatexScanner._ensuremath,
    "\\item": LatexScanner._item,
    "\\footnote": LatexScanner._footnote,
    "\\begin{document}": LatexScanner._begin_document,
    "\\makeatletter": lambda scanner, _: scanner.stream.make_at_letter(True),
    "\\makeatother": lambda scanner, _: scanner.stream.make_at_letter(False),
    PARAGRAPH: lambda scanner, _: scanner.out.end_paragraph(),
    DIRECTIVE: lambda scanner, token: scanner.out.directive(scanner.source, token.start, token.end),
}
