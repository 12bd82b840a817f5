"""What the packages in `styles/` cannot say with macros alone: lists of variables, numbers and units."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .blocks import Token
from .programming import Program
from .stream import Stream, TeXError, lex, spelled, split, texts

if TYPE_CHECKING:
    from .expansion import Expander

_NUMBER = re.compile(r"([-+]?)([0-9]*)(?:[.,]([0-9]*))?(?:[eEdD]\+?(-?[0-9]+))?")
_POWERS = {"\\square": "2", "\\cubic": "3", "\\squared": "2", "\\cubed": "3"}


def _joined(expander: Expander, call: Token, parts: Iterable[str | list[Token]]) -> list[Token]:
    """Strings are LaTeX, whose tokens span the whole call."""
    whole = Token("", call.start, max(call.end, expander.stream.last.end))
    runs = ([whole._replace(text=text) for text in texts(lex(p))] if isinstance(p, str) else p for p in parts)
    return [token for run in runs for token in run]


def _variables(call: Token, options: list[Token], listed: list[Token]) -> list[tuple[list[Token], list[Token]]]:
    """Each with its order. They are listed as `x, y` or as `{x}{y^2}`; the orders as `2, 1` or `order={2, 1}`."""
    in_groups = spelled(listed)[:1] + spelled(listed)[-1:] == "{}" and len(split(listed, ",")) == 1
    variables = split(listed, "" if in_groups else ",")
    orders: list[list[Token]] = []
    for option in split(options, ","):
        key, *value = split(option, "=")
        if not value and not re.fullmatch(r"[a-z-]{3,}\*?", spelled(key)):
            orders.append(key)
        elif spelled(key) in ("order", "ord") and value:
            orders += split(value[0], ",")
        elif spelled(key) in ("fun", "var", "mixed-order", "mixord"):
            raise TeXError(f"the option `{spelled(key)}` of a derivative is not supported", call)
    pairs = zip(variables, [*orders, *[[]] * len(variables)], strict=False)
    return [(variable, [] if spelled(order) == "1" else order) for variable, order in pairs]


def _raised(order: list[Token]) -> list[str | list[Token]]:
    return ["^{", order, "}"] if order else []


def _derivative(expander: Expander, call: Token) -> list[Token]:
    sign, options, function, listed = (expander.stream.argument() for _ in range(4))
    pairs = _variables(call, options, listed)
    total: list[str | list[Token]] = _raised(pairs[0][1]) if pairs else []
    if len(pairs) > 1:
        orders = [spelled(order) or spelled(variable).partition("^")[2].strip("{}") for variable, order in pairs]
        numeric = all(re.fullmatch("[0-9]{0,3}", order) for order in orders)
        total = [f"^{{{sum(int(o or 1) for o in orders) if numeric else '+'.join(o or '1' for o in orders)}}}"]
    below = [part for variable, order in pairs for part in (sign, " ", variable, *_raised(order))]
    return _joined(expander, call, ["\\frac{", sign, *total, " ", function, "}{", *below, "}"])


def _differential(expander: Expander, call: Token) -> list[Token]:
    sign, options, listed = (expander.stream.argument() for _ in range(3))
    pairs = _variables(call, options, listed)
    return _joined(expander, call, [part for name, order in pairs for part in ("\\,", sign, *_raised(order), name)])


def _number(expander: Expander, call: Token) -> list[Token]:
    tokens = [token for token in expander.expanded(expander.stream.argument()) if token.text not in (" ", "\\,")]
    text = spelled(tokens)
    if not (match := _NUMBER.fullmatch(text)):
        if re.search(r"[0-9]([eEdDx,(]|\+-)", text):  # as plain LaTeX, these would mean something else
            raise TeXError(f"the number `{text}` is not understood", call)
        return tokens
    sign, whole, fraction, exponent = match.groups()
    digits = f"{whole or 0}.{fraction}" if fraction else whole
    if exponent is None:
        return tokens if sign + digits == text else _joined(expander, call, [sign + digits])
    times = digits and digits + "\\times"
    return _joined(expander, call, [f"{sign}{{{times}10^{{{exponent}}}}}"])


def _unit(expander: Expander, call: Token) -> list[Token]:
    """`\\kilo\\metre\\per\\second\\squared` or `km/s^2`, as a product of upright names."""
    stream = Stream(budget=expander.stream.budget)
    stream.push(expander.stream.argument())
    factors: list[list[str]] = []  # of the name, and the sign and size of the power
    name = sign = power = ""
    in_word = False
    while token := stream.next():
        text, was_in_word, in_word = token.text, in_word, False
        unit, prefix = (expander.macros.get(f"\\{kind}@{text[1:]}") for kind in ("unit", "prefix"))
        if text in ("\\per", "/"):
            sign = "-"
        elif text in ("\\square", "\\cubic", "\\raiseto"):
            power = _POWERS.get(text) or spelled(stream.argument())
        elif text in ("\\squared", "\\cubed", "\\tothe", "^") and factors:
            factors[-1][2] = _POWERS.get(text) or spelled(stream.argument())
        elif prefix and text.startswith("\\"):
            name += "".join(map(str, prefix.body)).replace("\\mu", "\\mu ")
        elif was_in_word and text.isalpha():
            factors[-1][0], in_word = factors[-1][0] + text, True
        elif text not in (" ", ".", "~", "\\,", "\\cdot", "{", "}"):
            own = "".join(map(str, unit.body)) if unit and text.startswith("\\") else text.lstrip("\\%") or text
            factors.append([name + own.replace("\\mu", "\\mu "), sign, power])
            name, sign, power, in_word = "", "", "", text.isalpha()
    powers = ((name, (sign + (power or "1")).removeprefix("--")) for name, sign, power in factors)
    written = (f"\\mathrm{{{name}}}" + f"^{{{power}}}" * (power != "1") for name, power in powers)
    return _joined(expander, call, ["\\,".join(written)])


NOTATIONS: dict[str, Program] = {
    "\\@derivative": _derivative,
    "\\@differential": _differential,
    "\\@number": _number,
    "\\@unit": _unit,
}
