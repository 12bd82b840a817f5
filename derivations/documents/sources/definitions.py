"""`\\newcommand` and its relatives: each reads its own arguments and enters a macro in the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from .blocks import Token
from .macros import MANDATORY, OPTIONAL, STAR, Macro, Macros, Parameter
from .stream import DIRECTIVE, Stream, TeXError, spelled, texts
from .vocabulary import DISPLAYS, commands

_DIGITS = tuple("123456789")
_BARE_DISPLAYS: dict[str | int, str] = {  # amsmath asks wrappers to say \align and \endalign
    f"\\{prefix}{name}": f"\\{side}{{{name}}}" for name in DISPLAYS for prefix, side in (("", "begin"), ("end", "end"))
}


def _name(stream: Stream) -> str:
    stream.take("*")
    name = spelled(stream.argument())
    if not name:
        raise TeXError("this definition has no name", stream.last)
    return name


def _body(tokens: Sequence[Token], parameters: Sequence[Parameter]) -> tuple[str | int, ...]:
    digits = _DIGITS[: sum(parameter.kind != "literal" for parameter in parameters)]
    body: list[str | int] = []
    after_hash = False
    for text in texts(tokens):
        if after_hash and text in digits:
            body[-1] = int(text) - 1
        elif text != DIRECTIVE and not (after_hash and text == "#"):
            body.append(text)
        after_hash = text == "#" and not after_hash
    return tuple(body)


def _macro(stream: Stream, parameters: tuple[Parameter, ...]) -> Macro:
    return Macro(_body(stream.argument(), parameters), parameters)


def _counted_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """`[2][default]`."""
    count = spelled(stream.optional()) or "0"
    if count != "0" and count not in _DIGITS:
        raise TeXError("a macro takes from 0 to 9 arguments", stream.last)
    default = stream.optional()
    first = () if default is None else (OPTIONAL._replace(default=tuple(texts(default))),)
    return first + (MANDATORY,) * (int(count) - len(first))


def _specified_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """`{s O{default} m}`."""
    letters = Stream()
    letters.push(stream.argument())
    parameters = []
    while token := letters.visible():
        if token.text not in "+!":
            parameters.append(_specified(token, letters))
    return tuple(parameters)


def _specified(letter: Token, rest: Stream) -> Parameter:
    match letter.text:
        case "m":
            return MANDATORY
        case "s":
            return STAR
        case "t":
            return Parameter("flag", (spelled(rest.argument()),))
        case "o" | "O":
            parameter = OPTIONAL
        case "g" | "G":
            parameter = Parameter("optional", ("{", "}"))
        case "d" | "D" | "r" | "R":
            parameter = Parameter("optional", (spelled(rest.argument()), spelled(rest.argument())))
        case _:
            raise TeXError(f"arguments of type `{letter.text}` are not supported", letter)
    return parameter._replace(default=tuple(texts(rest.argument()))) if letter.text.isupper() else parameter


Signature = Callable[[Stream], tuple[Parameter, ...]]


def _command(stream: Stream, macros: Macros, signature: Signature = _counted_parameters, keep: bool = False) -> None:
    name = _name(stream)
    macro = _macro(stream, signature(stream))
    if not (keep and macros.get(name)):
        macros.define(name, macro)


def _environment(stream: Stream, macros: Macros, signature: Signature = _counted_parameters) -> None:
    name = _name(stream)
    parameters = signature(stream)
    for side, macro in (("begin", _macro(stream, parameters)), ("end", _macro(stream, ()))):
        body = tuple(_BARE_DISPLAYS.get(item, item) for item in macro.body)
        macros.define(f"\\{side}{{{name}}}", Macro(body, macro.parameters))


def _def(stream: Stream, macros: Macros, everywhere: bool = False) -> None:
    name = _name(stream)
    prefix, *patterns = _split_at_parameters(texts(stream.until(("{",))))
    parameters = [Parameter("literal", prefix)] if prefix else []
    parameters += [Parameter("until", pattern) if pattern else MANDATORY for pattern in patterns]
    macro = Macro(_body(stream.until(("}",)), parameters), tuple(parameters))
    macros.define(name, macro, everywhere=everywhere)


def _split_at_parameters(pattern: list[str]) -> list[tuple[str, ...]]:
    parts: list[list[str]] = [[]]
    for before, text in zip(["", *pattern], pattern, strict=False):
        if before == "#":
            parts.append([])
        elif text not in ("#", " "):
            parts[-1].append(text)
    return [tuple(part) for part in parts]


def _edef(stream: Stream, macros: Macros, everywhere: bool = False) -> None:
    """The body takes the present meaning of the plain macros in it, so it may mention its own name."""
    name = _name(stream)
    stream.push([stream.last])
    earlier = macros.get(name)
    _def(stream, macros, everywhere)
    if macro := macros.get(name):
        body: list[str | int] = []
        for item in macro.body:
            inner = earlier if item == name else macros.get(item) if isinstance(item, str) else None
            plain = inner.body if inner and not inner.parameters and not inner.primitive else (item,)
            stream.budget.spend(len(plain))
            body.extend(plain)
        macros.define(name, Macro(tuple(body), macro.parameters), everywhere=everywhere)


def _let(stream: Stream, macros: Macros) -> None:
    name = _name(stream)
    stream.take("=")
    braced = stream.take("{")
    meaning = spelled(stream.until(("}",))) if braced else (stream.visible() or stream.last).text
    macros.define(name, macros.get(meaning) or Macro((meaning,), primitive=True))


def _operator(stream: Stream, macros: Macros) -> None:
    name = _name(stream)
    macros.define(name, Macro(("\\operatorname", "{", *_body(stream.argument(), ()), "}")))


def _paired_delimiter(stream: Stream, macros: Macros, with_body: bool = False, with_ends: bool = False) -> None:
    """A call may have a star or a size, and always becomes `\\left … \\right`."""
    name = _name(stream)
    own = _counted_parameters(stream) if with_body else (MANDATORY,)

    def part(present: bool = True) -> tuple[str | int, ...]:
        return tuple(item for item in _body(stream.argument(), own) if item != "\\delimsize") if present else ()

    before, left, right, after = part(with_ends), part() or (".",), part() or (".",), part(with_ends)
    body = (*before, "\\left", *left, *(part() if with_body else (0,)), "\\right", *right, *after)
    shifted = tuple(item + 2 if isinstance(item, int) else item for item in body)
    macros.define(name, Macro(shifted, (STAR, OPTIONAL, *own)))


def _newif(stream: Stream, macros: Macros) -> None:
    name = _name(stream)
    macros.define(name, Macro(("\\iffalse",), primitive=True))
    for value in ("true", "false"):
        macros.define(f"\\{name[3:]}{value}", Macro(("\\let", name, f"\\if{value}")))


DEFINITIONS: dict[str, Callable[[Stream, Macros], None]] = {
    **dict.fromkeys(commands("newcommand renewcommand DeclareRobustCommand newrobustcmd renewrobustcmd"), _command),
    "\\providecommand": partial(_command, keep=True),
    **dict.fromkeys(
        commands("NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand"),
        partial(_command, signature=_specified_parameters),
    ),
    "\\ProvideDocumentCommand": partial(_command, signature=_specified_parameters, keep=True),
    **dict.fromkeys(commands("newenvironment renewenvironment"), _environment),
    **dict.fromkeys(
        commands("NewDocumentEnvironment RenewDocumentEnvironment"),
        partial(_environment, signature=_specified_parameters),
    ),
    "\\def": _def,
    "\\gdef": partial(_def, everywhere=True),
    "\\edef": _edef,
    "\\xdef": partial(_edef, everywhere=True),
    **dict.fromkeys(commands("let NewCommandCopy LetLtxMacro"), _let),
    "\\DeclareMathOperator": _operator,
    "\\DeclarePairedDelimiter": _paired_delimiter,
    "\\DeclarePairedDelimiterX": partial(_paired_delimiter, with_body=True),
    "\\DeclarePairedDelimiterXPP": partial(_paired_delimiter, with_body=True, with_ends=True),
    "\\newif": _newif,
}
