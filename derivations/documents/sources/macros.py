"""Macros, and the table that remembers what each name meant at every point of a document."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass
from typing import NamedTuple

from . import limits
from .blocks import Token
from .stream import Stream, TeXError
from .vocabulary import MATH_DELIMITERS, PROTECTED

NO_VALUE = "-NoValue-"
TRUE, FALSE = "\\BooleanTrue", "\\BooleanFalse"


class Parameter(NamedTuple):
    kind: str
    """`mandatory`, `optional` (between two delimiters), `flag`, `literal` or `until`."""
    delimiters: tuple[str, ...] = ()
    default: tuple[str, ...] = (NO_VALUE,)

    def read(self, stream: Stream) -> list[Token] | tuple[str, ...]:
        match self.kind:
            case "optional":
                given = stream.optional(*self.delimiters)
                return self.default if given is None else given
            case "flag":
                return (TRUE if stream.take(self.delimiters[0]) else FALSE,)
            case "until":
                return stream.until(self.delimiters)
            case "literal":
                if not all(stream.take(text) for text in self.delimiters):
                    raise TeXError(f"the macro's definition asks for `{''.join(self.delimiters)}` here", stream.last)
                return ()
        return stream.argument()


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
        read = [(parameter, parameter.read(stream)) for parameter in self.parameters]
        arguments = [argument for parameter, argument in read if parameter.kind != "literal"]
        start, end = min(name.start, stream.last.start), max(name.end, stream.last.end)
        tokens: list[Token] = []
        for item in self.body:
            parts = (item,) if isinstance(item, str) else arguments[item]
            tokens.extend(Token(part, start, end) if isinstance(part, str) else part for part in parts)
            if len(tokens) > limits.EXPANSION_TOKENS:
                break  # the caller refuses it
        return tokens


class Macros:
    """The present meanings. Earlier ones are kept, so that a repair is read as its formula was."""

    def __init__(self) -> None:
        self.current: dict[str, Macro] = {}
        self.delimiting: set[str] = set()
        """The names that may open or close a formula, as `\\ee` does."""
        self.clock = 0
        self._history: dict[str, list[tuple[int, Macro | None]]] = {}
        self._log: list[str] = []
        self._groups: list[dict[str, Macro | None]] = []

    def get(self, name: str) -> Macro | None:
        return self.current.get(name)

    def define(self, name: str, macro: Macro, *, everywhere: bool = False) -> None:
        if name in PROTECTED:
            return
        if self._groups and not everywhere:
            self._groups[-1].setdefault(name, self.get(name))
        self._set(name, macro)

    def _set(self, name: str, macro: Macro | None) -> None:
        self.clock += 1
        self._log.append(name)
        self._history.setdefault(name, []).append((self.clock, macro))
        self.delimiting.discard(name)
        if macro is None:
            self.current.pop(name, None)
            return
        self.current[name] = macro
        if any(item in MATH_DELIMITERS or item in self.delimiting for item in macro.body):
            self.delimiting.add(name)

    def defined_since(self, clock: int) -> list[str]:
        return [name for name in dict.fromkeys(self._log[clock:]) if name in self.current]

    def forget(self, name: str) -> None:
        self._set(name, None)

    def open_group(self) -> None:
        self._groups.append({})

    def close_group(self) -> None:
        for name, macro in self._groups.pop().items():
            self._set(name, macro)

    def at(self, clock: int, name: str) -> Macro | None:
        history = self._history.get(name, ())
        index = bisect_right(history, clock, key=lambda entry: entry[0])
        return history[index - 1][1] if index else None

    def is_recursive(self, name: str) -> bool:
        seen, waiting = set[str](), [name]
        while waiting:
            macro = self.get(waiting.pop())
            used = {item for item in macro.body if isinstance(item, str)} if macro and not macro.primitive else set()
            waiting.extend(used - seen)
            seen |= used
        return name in seen


class EarlierMacros(Macros):
    """A table as it stood at `clock`. New definitions do not reach that table."""

    def __init__(self, table: Macros, clock: int) -> None:
        super().__init__()
        self._table, self._clock = table, clock

    def get(self, name: str) -> Macro | None:
        return self.current.get(name) or self._table.at(self._clock, name)
