"""`\\newcommand` and its relatives: each reads its own arguments and enters a macro in the table."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from .blocks import Token
from .macros import MANDATORY, NO_VALUE, OPTIONAL, STAR, Macro, Macros, Parameter
from .stream import DIRECTIVE, PARAGRAPH, Stream, TeXError, spelled, split, texts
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
    parameters: list[Parameter] = []
    separator, parts = "", 0
    while token := letters.visible():
        if token.text == ">":
            separator, parts = _processor(token, letters.argument())
        elif token.text in ("e", "E"):
            signs = [spelled(sign) for sign in split(letters.argument(), "")]
            defaults = dict(enumerate(split(letters.argument(), "") if token.text == "E" else ()))
            for index, sign in enumerate(signs):
                default = tuple(texts(defaults[index])) if index in defaults else (NO_VALUE,)
                parameters.append(Parameter("script", (sign, *signs), default))
        elif token.text not in ("+", "!", PARAGRAPH):
            parameters.append(_specified(token, letters)._replace(separator=separator, parts=parts))
            separator, parts = "", 0
    return tuple(parameters)


def _processor(mark: Token, tokens: list[Token]) -> tuple[str, int]:
    match [spelled(part) for part in split(tokens, "")]:
        case ["\\TrimSpaces"]:
            return "", 0
        case ["\\SplitList", separator]:
            return separator, 0
        case ["\\SplitArgument", cuts, separator] if cuts in _DIGITS:
            return separator, int(cuts) + 1
    raise TeXError("this processor of arguments is not supported", mark)


def _specified(letter: Token, rest: Stream) -> Parameter:
    match letter.text:
        case "m":
            return MANDATORY
        case "s":
            return STAR
        case "t":
            return Parameter("flag", (spelled(rest.argument()),))
        case "u":
            return Parameter("until", tuple(texts(rest.argument())) or (" ",))
        case "l":
            return Parameter("before", ("{",))
        case "b":
            return Parameter("body")
        case "o" | "O":
            parameter = OPTIONAL
        case "g" | "G":
            parameter = Parameter("optional", ("{", "}"))
        case "d" | "D" | "r" | "R":
            parameter = Parameter("optional", (spelled(rest.argument()), spelled(rest.argument())))
        case _:
            raise TeXError(f"arguments of type `{letter.text}` are not supported", letter)
    return parameter._replace(default=tuple(texts(rest.argument()))) if letter.text.isupper() else parameter


def _listed_parameters(stream: Stream) -> tuple[Parameter, ...]:
    """`[3][1=a, 3=b]`, as in the xargs package."""
    count = spelled(stream.optional())
    pairs = (split(item, "=") for item in split(stream.optional() or (), ","))
    defaults = {spelled(key): tuple(texts(value[0] if value else ())) for key, *value in pairs}
    numbers = _DIGITS[: int(count) if count in _DIGITS else 0]
    return tuple(OPTIONAL._replace(default=defaults[n]) if n in defaults else MANDATORY for n in numbers)


Signature = Callable[[Stream], tuple[Parameter, ...]]


def _command(stream: Stream, macros: Macros, signature: Signature = _counted_parameters, keep: bool = False) -> None:
    slides = () if stream.optional("<", ">") is None else (Parameter("optional", ("<", ">"), ("1", "-")),)  # Beamer's
    name = _name(stream)
    parameters = signature(stream)
    macro = _macro(stream, parameters + slides)
    if slides:
        written = (("<", 0, ">") if i == len(parameters) else (i + 1 if isinstance(i, int) else i,) for i in macro.body)
        macro = Macro(tuple(item for items in written for item in items), slides + parameters)
    if not (keep and macros.get(name)):
        macros.define(name, macro)


def _environment(stream: Stream, macros: Macros, signature: Signature = _counted_parameters) -> None:
    name = _name(stream)
    parameters = signature(stream)
    begin = _macro(stream, parameters)
    if parameters and parameters[-1].kind == "body":
        _whole_environment(name, begin.body + _macro(stream, parameters).body, parameters[:-1], macros)
        return
    for side, macro in (("begin", begin), ("end", _macro(stream, ()))):
        body = tuple(_BARE_DISPLAYS.get(item, item) for item in macro.body)
        macros.define(f"\\{side}{{{name}}}", Macro(body, macro.parameters))


def _environ(stream: Stream, macros: Macros) -> None:
    name = _name(stream)
    parameters = _counted_parameters(stream)
    body = tuple(len(parameters) if item == "\\BODY" else item for item in _macro(stream, parameters).body)
    _whole_environment(name, body, parameters, macros)


def _whole_environment(name: str, body: tuple[str | int, ...], own: tuple[Parameter, ...], macros: Macros) -> None:
    """Its content is the argument after its own. Only a plain wrapper is defined, so that none can hide a display."""
    wraps = any(str(item).startswith(("\\begin{", "\\[")) for item in body)
    if len(own) in body and wraps and not any(str(item).startswith("\\if") for item in body):
        cut = body.index(len(own))
        macros.define(f"\\begin{{{name}}}", Macro(body[:cut], own))
        macros.define(f"\\end{{{name}}}", Macro(tuple(item for item in body[cut:] if isinstance(item, str))))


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


def _let(stream: Stream, macros: Macros, everywhere: bool = False) -> None:
    name = _name(stream)
    stream.take("=")
    braced = stream.take("{")
    meaning = spelled(stream.until(("}",))) if braced else (stream.visible() or stream.last).text
    macros.define(name, macros.get(meaning) or Macro((meaning,), primitive=True), everywhere=everywhere)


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


def _glossary_entry(stream: Stream, macros: Macros) -> None:
    key = spelled(stream.argument())
    fields = {spelled(name): value for name, *value in (split(item, "=") for item in split(stream.argument(), ","))}
    if len(text := fields.get("text") or fields.get("name") or []) == 1:
        macros.define(f"\\gls@{key}", Macro(_body(text[0], ())), everywhere=True)


def _newif(stream: Stream, macros: Macros) -> None:
    name = _name(stream)
    macros.define(name, Macro(("\\iffalse",), primitive=True))
    for value in ("true", "false"):
        macros.define(f"\\{name[3:]}{value}", Macro(("\\let", name, f"\\if{value}")))


DEFINITIONS: dict[str, Callable[[Stream, Macros], None]] = {
    **dict.fromkeys(commands("newcommand renewcommand DeclareRobustCommand newrobustcmd renewrobustcmd"), _command),
    "\\providecommand": partial(_command, keep=True),
    **dict.fromkeys(
        commands("NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand NewExpandableDocumentCommand"),
        partial(_command, signature=_specified_parameters),
    ),
    "\\ProvideDocumentCommand": partial(_command, signature=_specified_parameters, keep=True),
    **dict.fromkeys(commands("newenvironment renewenvironment"), _environment),
    **dict.fromkeys(
        commands("NewDocumentEnvironment RenewDocumentEnvironment DeclareDocumentEnvironment"),
        partial(_environment, signature=_specified_parameters),
    ),
    "\\def": _def,
    "\\gdef": partial(_def, everywhere=True),
    "\\glet": partial(_let, everywhere=True),
    **dict.fromkeys(commands("newcommandx renewcommandx"), partial(_command, signature=_listed_parameters)),
    **dict.fromkeys(commands("NewEnviron RenewEnviron"), _environ),
    "\\newglossaryentry": _glossary_entry,
    **dict.fromkeys(commands("let NewCommandCopy RenewCommandCopy DeclareCommandCopy LetLtxMacro"), _let),
    "\\DeclareMathOperator": _operator,
    "\\DeclarePairedDelimiter": _paired_delimiter,
    "\\DeclarePairedDelimiterX": partial(_paired_delimiter, with_body=True),
    "\\DeclarePairedDelimiterXPP": partial(_paired_delimiter, with_body=True, with_ends=True),
    "\\newif": _newif,
}
