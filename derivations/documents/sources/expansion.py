"""A token stream with its definitions obeyed, its macros expanded and its dead branches dropped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from . import limits
from .blocks import Token
from .definitions import DEFINITIONS
from .macros import NO_VALUE, TRUE, Macro, Macros
from .stream import Stream, TeXError, spelled
from .vocabulary import commands

_TESTS = {
    f"\\If{test}{branches}": (test, branches)
    for test in ("Boolean", "NoValue", "Value")
    for branches in ("TF", "T", "F")
}
_INVISIBLE = commands("relax protect xspace expandafter noexpand long global")
_CONTROL = commands("iftrue iffalse ifmmode ifx ifdefined else fi ensuremath mathchoice @ifstar") | frozenset(_TESTS)
ACTIVE = _INVISIBLE | _CONTROL | frozenset(DEFINITIONS)
"""The commands that do something here without being macros."""

_ONE_ARGUMENT = commands("sqrt hat widehat bar overline tilde widetilde vec dot ddot mathbf boldsymbol bm mathrm")
_TWO_ARGUMENTS = commands("frac dfrac tfrac cfrac binom dbinom tbinom")


class Expander:
    def __init__(self, stream: Stream, macros: Macros, *, in_math: bool = False) -> None:
        self.stream = stream
        self.macros = macros
        self._in_math = in_math
        self._taken: list[bool] = []  # for each open conditional, whether its `\else` part is dead
        self._produced = 0
        self._calls = Counter[str]()
        self._position = 0

    def next(self, before: Sequence[Token] = ()) -> Token | None:
        """`before` is the formula so far, which tells whether a macro stands as a command's argument."""
        while token := self.stream.next():
            macro = self.macros.get(token.text)
            if macro and not macro.primitive:
                self.expand(token, macro, grouped=not macro.parameters and _awaits_argument(before))
                continue
            if macro:
                token = token._replace(text=str(macro.body[0]))
            if not self.obey(token):
                return token
        return None

    def expand(self, call: Token, macro: Macro, *, grouped: bool = False) -> None:
        if macro.endless:
            raise TeXError(f"the macro `{call.text}` expands without end", call)
        if self.stream.position != self._position:  # in running text, each call has its own allowance
            self._produced, self._position = 0, self.stream.position
            self._calls.clear()
        tokens = macro.call(call, self.stream)
        self._calls[call.text] += 1
        self._produced += len(tokens) + 1
        self.stream.budget.spend(len(tokens) + 1)
        if self._produced > limits.EXPANSION_TOKENS:
            raise self._runaway(call)
        if grouped and len(tokens) > 1:
            tokens = [call._replace(text="{"), *tokens, call._replace(text="}")]
        self.stream.push(tokens)

    def _runaway(self, call: Token) -> TeXError:
        self.stream.pending.clear()
        self._produced = 0
        for name, _ in self._calls.most_common(10):
            if (macro := self.macros.get(name)) and self.macros.is_recursive(name):
                self.macros.define(name, replace(macro, endless=True), everywhere=True)
                return TeXError(f"the macro `{name}` expands without end", call)
        return TeXError(f"macros expand beyond the limit of {limits.EXPANSION_TOKENS:,} tokens here", call)

    def obey(self, token: Token) -> bool:
        """Carries out a definition or a conditional; False for any other token."""
        name = token.text
        if name not in ACTIVE:
            if name.startswith("\\if") and not self._in_math and self._is_conditional(token):
                self._taken.append(False)  # its value is not known, so both branches are read
                return True
            return False
        if name in DEFINITIONS:
            DEFINITIONS[name](self.stream, self.macros)
        elif name in _TESTS:
            self._test(*_TESTS[name])
        elif name in _CONTROL:
            return self._control(token)
        return True

    def _control(self, token: Token) -> bool:
        stream = self.stream
        match token.text:
            case "\\ensuremath" if self._in_math:
                stream.push(stream.argument())
            case "\\mathchoice":
                stream.push([stream.argument() for _ in range(4)][0])  # noqa: RUF015 - all four are consumed
            case "\\@ifstar":
                starred, plain = stream.argument(), stream.argument()
                stream.push(starred if stream.take("*") else plain)
            case "\\iftrue" | "\\iffalse":
                self._branch(token, token.text == "\\iftrue")
            case "\\ifmmode":
                self._branch(token, self._in_math)
            case "\\ifdefined":
                self._branch(token, self._meaning() is not None)
            case "\\ifx":
                self._branch(token, self._meaning() == self._meaning())
            case "\\else" if self._taken:
                if self._taken[-1]:
                    self._taken.pop()
                    self._skip(token, ("\\fi",))
            case "\\fi" if self._taken:
                self._taken.pop()
            case _:
                return False
        return True

    def _meaning(self) -> Macro | str | None:
        text = (self.stream.visible() or self.stream.last).text
        return self.macros.get(text) if text.startswith("\\") else text

    def _test(self, test: str, branches: str) -> None:
        value = spelled(self.stream.argument())
        holds = value == TRUE if test == "Boolean" else (value == NO_VALUE) == (test == "NoValue")
        bodies = {branch: self.stream.argument() for branch in branches}
        self.stream.push(bodies.get("T" if holds else "F", []))

    def _branch(self, token: Token, holds: bool) -> None:
        if holds or self._skip(token, ("\\else", "\\fi")) == "\\else":
            self._taken.append(holds)

    def _skip(self, opener: Token, ends: tuple[str, ...]) -> str:
        depth = 0
        while token := self.stream.next():
            if depth == 0 and token.text in ends:
                return token.text
            if token.text == "\\fi":
                depth -= 1
            elif token.text.startswith("\\if") and self._is_conditional(token):
                depth += 1
        raise TeXError(f"`{opener.text}` has no `\\fi`, so all that follows it is skipped", opener)

    def _is_conditional(self, token: Token) -> bool:
        """Whether a command that starts with `\\if` ends in `\\fi`, unlike `\\iff` and `\\ifthenelse{…}`."""
        if macro := self.macros.get(token.text):
            return macro.primitive
        if token.text in ACTIVE:
            return True
        if brace := self.stream.take("{"):
            self.stream.push([brace])
        return not brace and token.text != "\\iff"


def _awaits_argument(before: Sequence[Token]) -> bool:
    """`\\frac\\a\\b` takes each macro whole, however many tokens it stands for."""
    depth = items = 0
    for index in range(len(before) - 1, max(len(before) - 200, -1), -1):
        text = before[index].text
        if depth == 0 and (text in _TWO_ARGUMENTS or (items == 0 and text in _ONE_ARGUMENT)):
            return True
        depth += (text == "}") - (text == "{")
        items += depth == 0 and text != " "
        if depth < 0 or items > 1:
            break
    return False
