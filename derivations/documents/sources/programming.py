"""The commands with which macros build other macros. Each reads its operands and returns what takes their place."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias

from .blocks import Token
from .conditions import command_name
from .stream import TeXError, spelled, split

if TYPE_CHECKING:
    from .expansion import Expander

Program: TypeAlias = Callable[["Expander", Token], list[Token]]

_GLOBAL = {"\\def": "\\gdef", "\\edef": "\\xdef", "\\let": "\\glet"}


def _expandafter(expander: Expander, call: Token) -> list[Token]:
    first, second = expander.stream.visible(), expander.stream.visible()
    if second and not expander.expand_once(second):
        expander.stream.push([second])
    return [first] if first else []


def _csname(expander: Expander, call: Token) -> list[Token]:
    name = []
    while (token := expander.stream.visible()) and token.text != "\\endcsname":
        if not expander.expand_once(token):
            name.append(token)
            # Within a style's own macro, a counter or another unknown command stands for its value.
            if token.text.startswith("\\") and (expander.in_math or token.start != call.start):
                expander.stream.push([token])
                break
    if token is None or token.text != "\\endcsname":
        raise TeXError("the name after `\\csname` cannot be worked out", call)
    expander.built_name = Token(command_name(expander, name), call.start, max(call.end, token.end))
    return [expander.built_name]


def _characters(call: Token, text: str) -> list[Token]:
    return [call._replace(text=character) for character in text]


def _as_text(call: Token, tokens: list[Token]) -> list[Token]:
    return _characters(call, spelled(tokens).replace("\\", "/"))


def _string(expander: Expander, call: Token) -> list[Token]:
    """Of a command. A brace or a dollar sign stays what it is, so that none is left without its partner."""
    token = expander.stream.visible()
    return [] if token is None else _as_text(call, [token]) if token.text.startswith("\\") else [token]


def _detokenize(expander: Expander, call: Token) -> list[Token]:
    while token := expander.stream.take("\\expandafter"):
        expander.expand_once(token)
    return _as_text(call, expander.stream.argument())


def _if_next_character(expander: Expander, call: Token) -> list[Token]:
    wanted, yes, no = (expander.stream.argument() for _ in range(3))
    found = expander.stream.take(spelled(wanted).replace("\\bgroup", "{"))
    return [*yes, found] if found else no


def _edef(expander: Expander, call: Token) -> list[Token]:
    """The body takes the present meaning of the macros in it, so it may mention its own name."""
    head = expander.stream.until(("{",))
    opener, body, closer = expander.stream.last, expander.stream.until(("}",)), expander.stream.last
    define = call._replace(text="\\gdef" if "xdef" in call.text else "\\def")
    return [define, *head, opener, *expander.expanded(body), closer]


def _global(expander: Expander, call: Token) -> list[Token]:
    while (token := expander.stream.visible()) and (token.text == "\\long" or expander.expand_once(token)):
        pass
    return [token._replace(text=_GLOBAL.get(token.text, token.text))] if token else []


def _foreach(expander: Expander, call: Token) -> list[Token]:
    """`\\foreach \\x in {a, b, ..., z} {body}`. Any other form leaves its body as it stands."""
    stream = expander.stream
    variable = spelled(stream.argument())
    if not (stream.take("i") and stream.take("n")):
        return []
    listed = stream.argument()
    listed = expander.expanded(listed) if len(listed) == 1 else listed
    body, items = stream.argument(), split(listed, ",")
    if ends := re.fullmatch(r"([A-Za-z]|[0-9]{1,3}),\.\.\.,([A-Za-z]|[0-9]{1,3})", spelled(listed).replace(" ", "")):
        value, spell = (int, str) if (ends[1] + ends[2]).isdigit() else (lambda text: ord(text[0]), chr)
        items = [_characters(call, spell(n)) for n in range(value(ends[1]), value(ends[2]) + 1)]
    return _repeated(expander, variable, items, body)


def _each_token(expander: Expander, call: Token) -> list[Token]:
    """`\\@tfor \\x := abc \\do {body}`."""
    variable, listed = spelled(expander.stream.until((":", "="))), expander.stream.until(("\\do",))
    return _repeated(expander, variable, split(listed, ""), expander.stream.argument())


def _repeated(expander: Expander, variable: str, items: list[list[Token]], body: list[Token]) -> list[Token]:
    uses = sum(token.text == variable for token in body)
    expander.stream.budget.spend(len(items) * len(body) + uses * sum(map(len, items)))
    return [part for item in items for token in body for part in (item if token.text == variable else [token])]


EXPANDABLE: dict[str, Program] = {
    "\\expandafter": _expandafter,
    "\\csname": _csname,
    "\\detokenize": _detokenize,
    "\\string": _string,
    "\\@plainname": lambda expander, call: _characters(call, spelled(expander.stream.argument()).lstrip("\\")),
}
ASSIGNMENTS: dict[str, Program] = {
    **dict.fromkeys(("\\edef", "\\xdef", "\\protected@edef", "\\protected@xdef"), _edef),
    "\\global": _global,
    "\\@ifnextchar": _if_next_character,
    "\\foreach": _foreach,
    "\\@tfor": _each_token,
    "\\unexpanded": lambda expander, _: expander.stream.argument(),
}
"""These do nothing inside an `\\edef`."""
