"""The tests of TeX's conditionals and of `\\ifthenelse`. Each reads its operands; None means not known."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from . import limits
from .blocks import Token
from .macros import Macro
from .stream import Stream, TeXError, spelled
from .vocabulary import DISPLAY_OPENERS, INCLUDES, commands

if TYPE_CHECKING:
    from .expansion import Expander

_CONSTANTS = {"\\z@": 0, "\\@ne": 1, "\\tw@": 2, "\\m@ne": -1, "\\lastnodetype": 1}
_DIGITS = frozenset("0123456789")
_ORDERS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_RELAX = Macro(("\\relax",), primitive=True)
_CONTENT = DISPLAY_OPENERS | INCLUDES


def _unexpandable(expander: Expander) -> Token:
    while (token := expander.stream.visible()) and expander.expand_once(token):
        pass
    return token or expander.stream.last


def number(expander: Expander) -> int | None:
    text, stream = _unexpandable(expander).text, expander.stream
    if text == "\\value" or text.startswith("\\c@"):
        return expander.macros.counters.get(spelled(stream.argument()) if text == "\\value" else text[3:], 0)
    while re.fullmatch("-|-?[0-9]{1,8}", text) and (token := stream.next()):
        if token.text not in _DIGITS:
            stream.push([token])
            break
        text += token.text
    return int(text) if re.fullmatch(r"-?[0-9]+", text) else _CONSTANTS.get(text)


def _comparison(expander: Expander) -> bool | None:
    left = number(expander)
    order = None if left is None else _ORDERS.get(_unexpandable(expander).text)
    right = number(expander) if order else None
    return order(left, right) if order and left is not None and right is not None else None


def _meaning(expander: Expander) -> Macro:
    token = expander.stream.visible() or expander.stream.last
    if macro := expander.macros.get(token.text):
        return macro
    return _RELAX if token is expander.built_name else Macro((token.text,), primitive=True)


def _same_meaning(expander: Expander) -> bool:
    """We cannot know which commands LaTeX defines, so any that is no macro equals `\\undefined`."""
    pair = _meaning(expander), _meaning(expander)
    names = [str(macro.body[0]) for macro in pair if macro.primitive and str(macro.body[0]).startswith("\\")]
    return pair[0] == pair[1] or (len(names) == 2 and "undefined" in "".join(names).lower())


def _same_character(expander: Expander) -> bool:
    first, second = (_unexpandable(expander).text for _ in range(2))
    return first == second or (first.startswith("\\") and second.startswith("\\"))


def _is_defined(expander: Expander, name: str) -> bool:
    return expander.macros.get(name) not in (None, _RELAX)


def command_name(expander: Expander, tokens: list[Token]) -> str:
    return "\\" + spelled(expander.expanded(tokens)).replace(" ", "")


CONDITIONS: dict[str, Callable[[Expander], bool | None]] = {
    "\\iftrue": lambda _: True,
    "\\iffalse": lambda _: False,
    "\\ifmmode": lambda expander: expander.in_math,
    "\\ifinner": lambda _: False,
    "\\if@display": lambda expander: expander.in_math,
    "\\ifdefined": lambda expander: _is_defined(expander, spelled(expander.stream.argument())),
    "\\ifcsname": lambda expander: _is_defined(
        expander, command_name(expander, expander.stream.until(("\\endcsname",)))
    ),
    "\\ifx": _same_meaning,
    "\\if": _same_character,
    "\\ifnum": _comparison,
}
COMPUTED = commands("if ifnum ifcase ifcsname")
"""Their operands may depend on packages that we do not read."""


def choose(expander: Expander, token: Token) -> list[Token]:
    """The branch of an `\\ifthenelse` that is taken; both, outside a formula, if that is in doubt."""
    test, yes, no = expander.stream.argument(), expander.stream.argument(), list[Token]()
    with suppress(TeXError):  # TeX takes the end of a paragraph for the last argument
        no = expander.stream.argument()
    holds = _test(expander, test)
    if holds is None and expander.in_math:
        raise TeXError("the value of this `\\ifthenelse` is not known", token)
    dead = spelled(no if holds else yes)
    hides = "$$" in dead or any(token.text in _CONTENT for token in (no if holds else yes))
    if holds is None or (expander.in_text and hides and spelled(test[:1]) != "\\@same"):
        return [*yes, *no]
    return yes if holds else no


def _test(expander: Expander, tokens: list[Token], depth: int = 0) -> bool | None:
    """`\\and` and `\\or` bind alike, from left to right."""
    parts, joints, nesting = [list[Token]()], ["\\or"], 0
    for token in tokens:
        nesting += (token.text in ("{", "\\(")) - (token.text in ("}", "\\)"))
        if not nesting and token.text.lower() in ("\\and", "\\or"):
            parts.append([])
            joints.append(token.text.lower())
        else:
            parts[-1].append(token)
    holds = False
    for joint, part in zip(joints, parts, strict=True):
        if depth > limits.NESTED_EXPANSIONS or (value := _single_test(expander, part, depth)) is None:
            return None
        holds = (holds or value) if joint == "\\or" else (holds and value)
    return holds


def _single_test(expander: Expander, tokens: list[Token], depth: int) -> bool | None:
    stream = Stream(budget=expander.stream.budget)
    stream.push(tokens)
    negated = bool(stream.take("\\not") or stream.take("\\NOT"))
    holds: bool | None = None
    match (stream.visible() or stream.last).text:
        case "\\(":
            marks = [token.text for token in tokens]
            if spelled(tokens).rstrip().endswith("\\)"):
                inner = tokens[marks.index("\\(") + 1 : len(marks) - 1 - marks[::-1].index("\\)")]
                holds = _test(expander, inner, depth + 1)
            return None if holds is None else holds != negated
        case "\\equal":
            holds = len({spelled(expander.expanded(stream.argument())) for _ in range(2)}) == 1
        case "\\@same":
            holds = spelled(stream.argument()) == spelled(stream.argument())
        case "\\isempty":
            holds = not spelled(stream.argument())
        case "\\isundefined":
            holds = not _is_defined(expander, spelled(stream.argument()))
        case "\\@undefinedname":
            holds = not _is_defined(expander, command_name(expander, stream.argument()))
        case "\\boolean":
            name = "\\if" + spelled(stream.argument())
            switch = expander.macros.get(name)
            values = {"\\iftrue": True, "\\iffalse": False, "\\ifmmode": expander.in_math}
            holds = values.get(str(switch.body[0]) if switch and switch.primitive else name)
        case _:
            if numbers := re.fullmatch(r"(-?[0-9]{1,9}) *([<=>]) *(-?[0-9]{1,9})", spelled(expander.expanded(tokens))):
                return bool(_ORDERS[numbers[2]](int(numbers[1]), int(numbers[3])))
    return None if holds is None or stream.visible() else holds != negated
