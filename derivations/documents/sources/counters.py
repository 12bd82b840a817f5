"""LaTeX's counters, and the numbers that it prints beside equations and theorems."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from . import limits
from .blocks import Token
from .expansion import Expander
from .macros import Macro, Macros
from .stream import Budget, Stream, TeXError, lex, spelled, texts
from .vocabulary import DISPLAYS, commands

_STYLES = commands("arabic alph Alph roman Roman @arabic @alph @Alph @roman @Roman")
_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5}
_LOOKS = commands("hbox mbox text textrm textup textnormal textbf normalsize normalfont rm bf mathrm ensuremath")
_NO_NUMBER = commands("nonumber notag IEEEnonumber")
_TYPED_NUMBER = commands("eqno leqno")
COUNTING = commands(
    "setcounter addtocounter stepcounter refstepcounter newcounter numberwithin counterwithin counterwithout @appendix"
)


class Counters:
    """Their values and formats lie in the table of macros, where conditionals and definitions reach them."""

    def __init__(self, macros: Macros, budget: Budget) -> None:
        self._macros, self._budget, self.values = macros, budget, macros.counters
        self.labels: dict[str, str] = {}
        self._resets = {"chapter": {"section", "equation"}, "section": {"subsection"}, "subsection": {"subsubsection"}}
        self._parents: list[int] = []

    def obey(self, command: Token, stream: Stream) -> None:
        if command.text == "\\@appendix":
            top = "chapter" if self.values.get("chapter") else "section"
            self.values.update(dict.fromkeys((top, "section", "subsection"), 0))
            self.format(top, f"\\Alph{{{top}}}")
            return
        starred, style = stream.take("*"), spelled(stream.optional()) or "\\arabic"
        name = spelled(stream.argument())
        if command.text.endswith("stepcounter"):
            self.step(name)
        elif command.text == "\\newcounter":
            self.reset_by(name, spelled(stream.optional()))
        elif command.text.endswith("counter"):
            if (value := self._value(stream.argument())) is not None:
                self.values[name] = value + self.values.get(name, 0) * (command.text == "\\addtocounter")
        elif command.text == "\\counterwithout":
            self._resets.get(spelled(stream.argument()), set()).discard(name)
            if not starred:
                self.format(name, f"{style}{{{name}}}")
        else:
            self.reset_by(name, parent := spelled(stream.argument()))
            if not starred:
                self.format(name, f"\\the{parent}.{style}{{{name}}}")

    def _value(self, tokens: list[Token]) -> int | None:
        text = spelled(Expander(Stream(budget=self._budget), self._macros).expanded(tokens))
        text = re.sub(r"\\(?:value|arabic)\{(.*?)\}|\\the(\w+)", lambda m: str(self.values.get(m[1] or m[2], 0)), text)
        return int(text) if re.fullmatch(r"[-+]?[0-9]{1,9}", text) else None

    def reset_by(self, name: str, parent: str) -> None:
        self._resets.setdefault(parent, set()).add(name)

    def format(self, name: str, latex: str, *, everywhere: bool = True) -> None:
        self._macros.define(f"\\the{name}", None, everywhere=everywhere)
        self._macros.define(f"\\@the{name}", Macro(tuple(texts(lex(latex)))), everywhere=everywhere)

    def step(self, name: str) -> None:
        value, below, waiting = self.values.get(name, 0) + 1, set[str](), [name]
        while waiting:
            waiting += (new := self._resets.get(waiting.pop(), set()) - below)
            below |= new
        self._budget.spend(len(below))
        self.values.update(dict.fromkeys(below, 0) | {name: value})

    def begin_subequations(self) -> None:
        """Within a group, which takes the formats with it."""
        self.step("equation")
        self.format("parentequation", self.printed("equation"), everywhere=False)
        self.format("equation", "\\theparentequation\\alph{equation}", everywhere=False)
        self._parents.append(self.values["equation"])
        self.values["equation"] = 0

    def end_subequations(self) -> None:
        if self._parents:
            self.values["equation"] = self._parents.pop()

    def printed(self, name: str) -> str:
        """ "" if the format needs more of TeX than we have."""
        with suppress(TeXError):
            if "\\" not in (text := self._text([Token(f"\\the{name}", 0, 0)])):
                return text
        return ""

    def _text(self, tokens: Sequence[Token], depth: int = 0) -> str:
        stream, pieces = Stream(budget=self._budget), list[str]()
        stream.push(tokens)
        expander = Expander(stream, self._macros)
        while token := expander.next():
            text = token.text
            if text in _STYLES:
                value = self.values.get(spelled(stream.argument()).removeprefix("\\c@"), 0)
                pieces.append(_styled(value, text.lstrip("\\@")))
            elif text.startswith("\\the") and text not in ("\\theta", "\\therefore") and depth < limits.NESTED_FORMATS:
                default, name = token._replace(text=f"\\@the{text[4:]}"), text[4:]
                known = self._macros.get(default.text)
                pieces.append(self._text([default], depth + 1) if known else str(self.values.get(name, 0)))
            elif text in ("\\ref", "\\eqref"):
                label = spelled(stream.argument())
                pieces.append(self.labels.get(label, label))
            elif text not in _LOOKS and text not in "{} $~":
                pieces.append(text)
        return "".join(pieces).replace("\\ast", "*")

    def number_rows(self, tokens: Sequence[Token], name: str, numbered: bool) -> tuple[tuple[int, str], ...]:
        """For `Formula.numbers`. Counter commands among the tokens are carried out."""
        stream, rows = Stream(budget=self._budget), list[tuple[int, str]]()
        stream.push([*tokens, Token("", 0, 0)])
        by_row = name.rstrip("*") in DISPLAYS and name not in ("equation", "multline", "dmath")
        depth, start, labels = 0, 0, list[str]()
        tag: str | None = None
        while token := stream.next():
            text = token.text
            depth += (text == "{" or text.startswith("\\begin{")) - (text == "}" or text.startswith("\\end{"))
            if text in COUNTING:
                self.obey(token, stream)
            elif text == "\\tag":
                stream.take("*")
                tag = self._text(stream.argument())
            elif text in _TYPED_NUMBER:
                tag = self._text(stream.until(("",))).removeprefix("(").removesuffix(")")
                stream.push([stream.last])
            elif text == "\\label":
                labels.append(spelled(stream.argument()))
            elif text in _NO_NUMBER:
                tag = tag or ""
            elif not text or (text == "\\\\" and by_row and depth == 0):
                if tag is None and numbered:
                    self.step("equation")
                    tag = self.printed("equation")
                rows.append((start, tag or ""))
                self.labels.update(dict.fromkeys(labels, tag) if tag else {})
                start, tag, labels = token.end, None, [] if tag else labels
        return tuple(rows)


def without_counting(tokens: Sequence[Token]) -> tuple[Token, ...]:
    """Counter commands print nothing, and what follows `\\eqno` is the number."""
    tokens = list(takewhile(lambda token: token.text not in _TYPED_NUMBER, tokens))
    if COUNTING.isdisjoint(texts(tokens)):
        return tuple(tokens)
    stream, kept = Stream(), list[Token]()
    stream.push(tokens)
    unused = Counters(Macros(), Budget())
    while token := stream.next():
        if token.text in COUNTING:
            unused.obey(token, stream)
        else:
            kept.append(token)
    return tuple(kept)


def _styled(value: int, style: str) -> str:
    if style == "arabic":
        return str(value)
    text = chr(ord("a") + value - 1) if style.lower() == "alph" and 0 < value <= 26 else ""
    if style.lower() == "roman" and value < 4000:
        for numeral, size in (_ROMAN | {"iv": 4, "i": 1}).items():
            text, value = text + numeral * (max(value, 0) // size), max(value, 0) % size
    return text.upper() if style[0].isupper() else text
