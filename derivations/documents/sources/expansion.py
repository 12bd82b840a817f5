"""A token stream with its definitions obeyed, its macros expanded and its dead branches dropped."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from enum import Enum, auto

from . import limits
from .blocks import Token
from .conditions import COMPUTED, CONDITIONS, choose, number
from .definitions import DEFINITIONS
from .macros import Macro, Macros
from .notations import NOTATIONS
from .programming import ASSIGNMENTS, EXPANDABLE
from .stream import Stream, TeXError
from .vocabulary import commands

_INVISIBLE = commands("relax protect xspace noexpand long protected")
_BRANCHING = commands("else or fi ifcase ifthenelse") | frozenset(CONDITIONS)
ACTIVE = _INVISIBLE | _BRANCHING | {"\\ensuremath", *DEFINITIONS, *ASSIGNMENTS, *EXPANDABLE, *NOTATIONS}
"""The commands that do something here without being macros."""

_ONE_ARGUMENT = commands("sqrt hat widehat bar overline tilde widetilde vec dot ddot mathbf boldsymbol bm mathrm")
_TWO_ARGUMENTS = commands("frac dfrac tfrac cfrac binom dbinom tbinom")


class Mode(Enum):
    MATH = auto()
    SETUP = auto()  # a preamble, a package, or the name of a file
    TEXT = auto()  # where no test that we might get wrong may hide a display


class Expander:
    def __init__(self, stream: Stream, macros: Macros, mode: Mode = Mode.SETUP, depth: int = 0) -> None:
        self.stream: Stream = stream
        self.macros: Macros = macros
        self.mode = mode
        self.built_name: Token | None = None
        """What `\\csname` made last. If that is undefined, it means `\\relax`."""
        self._depth = depth
        self._taken: list[bool] = []  # for each open conditional, whether its `\else` part is dead
        self._produced = 0
        self._calls = Counter[str]()
        self._position = 0

    @property
    def in_math(self) -> bool:
        return self.mode is Mode.MATH

    @property
    def in_text(self) -> bool:
        return self.mode is Mode.TEXT

    def next(self, before: Sequence[Token] = ()) -> Token | None:
        """`before` is the formula so far, which tells whether a macro stands as a command's argument."""
        while token := self.stream.next():
            macro = self.macros.get(token.text)
            if macro and not macro.primitive:
                self.expand(token, macro, grouped=not macro.parameters and _awaits_argument(before))
            elif not self.obey(token := self.unaliased(token)):
                return token
        return None

    def unaliased(self, token: Token) -> Token:
        macro = self.macros.get(token.text)
        return token._replace(text=str(macro.body[0])) if macro and macro.primitive else token

    def expand(self, call: Token, macro: Macro, *, grouped: bool = False) -> None:
        if macro.endless:
            raise TeXError(f"the macro `{call.text}` expands without end", call)
        tokens = macro.call(call, self.stream)
        # Braces would part a macro such as `\abs*` from what follows it.
        if grouped and len(tokens) > 1 and not ((last := self.macros.get(tokens[-1].text)) and last.parameters):
            tokens = [call._replace(text="{"), *tokens, call._replace(text="}")]
        self.produce(call, tokens)

    def produce(self, call: Token, tokens: Sequence[Token]) -> None:
        if self.stream.position != self._position:  # in running text, each call has its own allowance
            self._produced, self._position = 0, self.stream.position
            self._calls.clear()
        self._calls[call.text] += 1
        self._produced += len(tokens) + 1
        self.stream.budget.spend(len(tokens) + 1)
        if self._produced > limits.EXPANSION_TOKENS:
            raise self._runaway(call)
        self.stream.push(tokens)

    def _runaway(self, call: Token) -> TeXError:
        self.stream.pending.clear()
        self._produced = 0
        for name, _ in self._calls.most_common(10):
            if (macro := self.macros.get(name)) and name in self.macros.reached_from(macro):
                self.macros.define(name, replace(macro, endless=True), everywhere=True)
                return TeXError(f"the macro `{name}` expands without end", call)
        return TeXError(f"macros expand beyond the limit of {limits.EXPANSION_TOKENS:,} tokens here", call)

    def expand_once(self, token: Token) -> bool:
        """As TeX does before it looks at a token. False for one that does not expand, such as `\\def`."""
        macro = self.macros.get(token.text)
        if macro and not macro.primitive:
            self.expand(token, macro)
            return True
        token = self.unaliased(token)
        return (token.text in _BRANCHING or token.text in EXPANDABLE) and self.obey(token)

    def expanded(self, tokens: Sequence[Token]) -> list[Token]:
        """As in the body of an `\\edef`."""
        stream, result = Stream(budget=self.stream.budget), list[Token]()
        stream.push(tokens)
        inner = Expander(stream, self.macros, Mode.SETUP if self.in_text else self.mode, self._depth)
        while token := stream.next():
            if token.text in ("\\noexpand", "\\protect", "\\unexpanded"):
                result += stream.argument()
            elif not inner.expand_once(token):
                result.append(token)
        return result

    def obey(self, token: Token) -> bool:
        """Carries out a definition, a conditional or the like; False for any other token."""
        name = token.text
        if name not in ACTIVE:
            if name.startswith("\\if") and not self.in_math and self._is_conditional(token):
                self._taken.append(False)  # its value is not known, so both branches are read
                return True
            return False
        with self._nested(token):
            if name in DEFINITIONS:
                DEFINITIONS[name](self.stream, self.macros)
            elif program := ASSIGNMENTS.get(name) or EXPANDABLE.get(name):
                self.produce(token, program(self, token))
            elif name in NOTATIONS:
                self.produce(token, NOTATIONS[name](self, token))
            elif name == "\\ensuremath":
                self.stream.push(self.stream.argument() if self.in_math else [])
                return self.in_math
            elif name in _BRANCHING:
                return self._conditional(token)
        return True

    @contextmanager
    def _nested(self, token: Token) -> Iterator[None]:
        if self._depth == limits.NESTED_EXPANSIONS:
            self.stream.pending.clear()
            raise TeXError(f"expansions are nested deeper than the limit of {limits.NESTED_EXPANSIONS}", token)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    def _conditional(self, token: Token) -> bool:
        name = token.text
        if name == "\\ifthenelse":
            self.stream.push(choose(self, token))
        elif name in ("\\else", "\\or", "\\fi"):
            if not self._taken:
                return False
            if name == "\\fi":
                self._taken.pop()
            elif self._taken[-1]:
                self._taken.pop()
                self._skip(token, ("\\fi",))
        elif self.in_text and name in COMPUTED:
            self._taken.append(False)
        elif name == "\\ifcase":
            self._case(token, number(self))
        else:
            self._branch(token, CONDITIONS[name](self))
        return True

    def _branch(self, token: Token, holds: bool | None) -> None:
        if holds is None and self.in_math:
            raise TeXError(f"the value of this `{token.text}` is not known", token)
        if holds is not False or self._skip(token, ("\\else", "\\fi")) == "\\else":
            self._taken.append(bool(holds))

    def _case(self, token: Token, case: int | None) -> None:
        if case is None:
            self._branch(token, None)
            return
        end = "\\or"
        while case and end == "\\or":
            end, case = self._skip(token, ("\\or", "\\else", "\\fi")), case - 1
        if end != "\\fi":
            self._taken.append(True)

    def _skip(self, opener: Token, ends: tuple[str, ...]) -> str:
        depth = 0
        while token := self.stream.next():
            if depth == 0 and token.text in ends:
                return token.text
            if token.text == "\\fi":
                depth -= 1
            elif token.text.startswith("\\if") and self._is_conditional(token):
                depth += 1
        raise TeXError(f"`{opener.text}` has no `\\fi`, so all that follows it is skipped", opener, skips=True)

    def _is_conditional(self, token: Token) -> bool:
        """Whether a command that starts with `\\if` ends in `\\fi`, unlike `\\iff` and `\\ifthenelse{…}`."""
        if macro := self.macros.get(token.text):
            return macro.primitive
        if token.text in ACTIVE:
            return token.text != "\\ifthenelse"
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
