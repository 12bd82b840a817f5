"""Macros, and the table that remembers what each name meant at every point of a document."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from . import limits
from .blocks import Token
from .stream import Stream, TeXError, split
from .vocabulary import MATH_DELIMITERS, PROTECTED, RESTYLED, TYPESETTING

NO_VALUE = "-NoValue-"
TRUE, FALSE = "\\BooleanTrue", "\\BooleanFalse"

Argument = list[Token] | tuple[str, ...]
"""As the call gives it, or a default."""


class Parameter(NamedTuple):
    kind: str
    """`mandatory`, `optional` (between two delimiters), `flag`, `literal`, `until`, `before` or `script`."""
    delimiters: tuple[str, ...] = ()
    default: tuple[str, ...] = (NO_VALUE,)
    separator: str = ""
    """The argument is cut there into groups, and filled up to `parts` of them."""
    parts: int = 0

    def read(self, stream: Stream) -> Argument:
        match self.kind:
            case "optional":
                given = stream.optional(*self.delimiters)
                return self.default if given is None else given
            case "flag":
                return (TRUE if stream.take(self.delimiters[0]) else FALSE,)
            case "until":
                if self.delimiters[0] == " ":  # not the space that ends the macro's name
                    stream.take(" ", after_space=False)
                return stream.until(self.delimiters)
            case "before":
                tokens = stream.until(self.delimiters)
                stream.push([stream.last])
                return tokens
            case "literal":
                if not all(stream.take(text) for text in self.delimiters):
                    raise TeXError(f"the macro's definition asks for `{''.join(self.delimiters)}` here", stream.last)
                return ()
        return stream.argument()

    def cut(self, argument: Argument, at: Token) -> Argument:
        if not self.separator or isinstance(argument, tuple):
            return argument
        parts = split(argument, self.separator)
        parts += [[at._replace(text=NO_VALUE)]] * (self.parts - len(parts))
        return [token for part in parts for token in (at._replace(text="{"), *part, at._replace(text="}"))]


MANDATORY = Parameter("mandatory")
OPTIONAL = Parameter("optional", ("[", "]"))
STAR = Parameter("flag", ("*",))


@dataclass(frozen=True)
class Macro:
    body: tuple[str | int, ...]
    """Token texts, and the positions of arguments."""
    parameters: tuple[Parameter, ...] = ()
    primitive: bool = False
    """Made by `\\let` from a command of LaTeX's own, which a later redefinition does not reach."""
    endless: bool = False

    def call(self, name: Token, stream: Stream) -> list[Token]:
        stream.last = name
        arguments = self._arguments(stream)
        start, end = min(name.start, stream.last.start), max(name.end, stream.last.end)
        tokens: list[Token] = []
        for item in self.body:
            parts = (item,) if isinstance(item, str) else arguments[item]
            tokens.extend(Token(part, start, end) if isinstance(part, str) else part for part in parts)
            if len(tokens) > limits.EXPANSION_TOKENS:
                break  # the caller refuses it
        return tokens

    def _arguments(self, stream: Stream) -> list[Argument]:
        arguments: list[Argument] = []
        scripts: dict[str, list[Token]] = {}
        for parameter in self.parameters:
            if parameter.kind == "script":  # its delimiters are its own sign, then those that may come before it
                while sign := next((s for s in parameter.delimiters if s not in scripts and stream.take(s)), None):
                    scripts[sign] = stream.argument()
                arguments.append(scripts.get(parameter.delimiters[0], parameter.default))
                continue
            argument = parameter.cut(parameter.read(stream), stream.last)
            if parameter.kind != "literal":
                arguments.append(argument)
        return arguments


class Macros:
    """The present meanings. Earlier ones are kept, so that a repair is read as its formula was."""

    def __init__(self, standard: Mapping[str, Macro] | None = None) -> None:
        self.standard = standard or {}
        self.current = dict(self.standard)
        self.delimiting: set[str] = set()
        """The names that may close a formula, as `\\ee` does."""
        self.counters: dict[str, int] = {}
        self.clock = 0
        self._history: dict[str, list[tuple[int, Macro | None]]] = {}
        self._log: list[str] = []
        self._groups: list[dict[str, Macro | None]] = []

    def get(self, name: str) -> Macro | None:
        return self.current.get(name)

    def define(self, name: str, macro: Macro | None, *, everywhere: bool = False) -> None:
        # A character can be defined only after a change of its category, which we do not follow.
        if name in PROTECTED or (len(name) == 1 and name.isascii()) or (macro and self._only_restyles(name, macro)):
            return
        if everywhere:
            for group in self._groups:
                group.pop(name, None)
        elif self._groups:
            self._groups[-1].setdefault(name, self.get(name))
        self._set(name, macro)

    def _only_restyles(self, name: str, macro: Macro) -> bool:
        """A known command, with its usual arguments, is rebuilt from boxes and glue."""
        mandatory = sum(parameter.kind == "mandatory" for parameter in macro.parameters)
        return mandatory in RESTYLED.get(name, ()) and not TYPESETTING.isdisjoint(self.reached_from(macro))

    def _set(self, name: str, macro: Macro | None) -> None:
        self.clock += 1
        self._log.append(name)
        self._history.setdefault(name, []).append((self.clock, macro))
        self.delimiting.discard(name)
        if macro is None:
            self.current.pop(name, None)
            return
        self.current[name] = macro
        dollars = "".join("$" if item == "$" else " " for item in macro.body)
        unpaired = dollars.count("$") % 2 or dollars.count("$$") % 2
        if unpaired or any(item != "$" and (item in MATH_DELIMITERS or item in self.delimiting) for item in macro.body):
            self.delimiting.add(name)

    def defined_since(self, clock: int) -> list[str]:
        return [name for name in dict.fromkeys(self._log[clock:]) if name in self.current]

    def restore(self, name: str, clock: int) -> None:
        self._set(name, self.at(clock, name))

    def open_group(self) -> None:
        self._groups.append({})

    def close_group(self) -> None:
        for name, macro in self._groups.pop().items():
            self._set(name, macro)

    def at(self, clock: int, name: str) -> Macro | None:
        history = self._history.get(name, ())
        index = bisect_right(history, clock, key=lambda entry: entry[0])
        return history[index - 1][1] if index else self.standard.get(name)

    def reached_from(self, macro: Macro) -> set[str]:
        """The tokens of its body, and of the macros there, and so on."""
        seen, waiting = set[str](), [macro]
        while waiting and len(seen) < limits.MACROS_TRACED:
            outer = waiting.pop()
            new = {item for item in outer.body if isinstance(item, str)} - seen
            waiting += [] if outer.primitive else filter(None, map(self.get, new))
            seen |= new
        return seen


class EarlierMacros(Macros):
    """A table as it stood at `clock`. New definitions do not reach that table."""

    def __init__(self, table: Macros, clock: int) -> None:
        super().__init__()
        self._table, self._clock = table, clock

    def get(self, name: str) -> Macro | None:
        return self.current.get(name) or self._table.at(self._clock, name)
