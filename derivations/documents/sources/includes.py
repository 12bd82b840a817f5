"""The commands of LaTeX that read another file, and where each looks for it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from .blocks import Token
from .macros import Macro
from .packages import use_style
from .stream import TeXError, spelled, split
from .vocabulary import INCLUDES, commands, words

if TYPE_CHECKING:
    from .latex import LatexScanner

_LONGEST_NAME = 1_000
_INSTALLED = words("glyphtounicode xy xypic epsf pdfcolor amssym amssym.def insbox")
"""Files of every TeX installation that are read by `\\input`. None has any mathematics."""


def _name(scanner: LatexScanner) -> str:
    """In braces, or up to the next space."""
    stream, tokens = scanner.stream, list[Token]()
    if stream.take("{"):
        return _text(scanner, stream.until(("}",)))
    token = stream.visible()
    while token and token.text != " " and len(tokens) < _LONGEST_NAME:
        if not scanner.expander.expand_once(token):
            if token.text == "}" or (tokens and len(token.text) > 1):
                stream.push([token])
                break
            tokens.append(token)
        token = stream.next()
    return _text(scanner, tokens)


def _text(scanner: LatexScanner, tokens: list[Token]) -> str:
    text = spelled(scanner.expander.expanded(_without_gaps(tokens)))
    job = os.path.splitext(os.path.basename(scanner.project.root))[0]
    here = os.path.relpath(os.path.dirname(scanner.source.name) or os.curdir, scanner.project.folder or os.curdir)
    for command, value in (("\\jobname", job), ("\\currfiledir", here + "/"), ("\\subfix", ""), ("\\_", "_")):
        text = text.replace(command, value)
    return re.sub('[{}"]', "", text)


def _without_gaps(tokens: list[Token]) -> list[Token]:
    """TeX drops the space after a command."""
    after = (before.text[1:].isalpha() for before in (Token("", 0, 0), *tokens))
    return [token for token, follows in zip(tokens, after, strict=False) if not (follows and token.text == " ")]


def _find(scanner: LatexScanner, name: str, suffix: str, first: tuple[str, ...] = ()) -> str | None:
    """Where TeX looks; then where it would if it were run in another folder of the project."""
    project = scanner.project
    listed = scanner.expander.expanded([Token("\\input@path", 0, 0)] * bool(scanner.out.macros.get("\\input@path")))
    extra = [os.path.join(project.folder, spelled(item)) for item in split(listed, "") if item and spelled(item) != ","]
    folders = [*first, *scanner.imports, project.folder, *extra[:50], os.path.dirname(scanner.source.name)]
    if found := project.find(name, dict.fromkeys(folders), suffix):
        return found
    parts = PurePosixPath(name).parts[-8:]
    # An absolute path is one on its author's computer, and ends in a path within the project.
    tails = ["/".join(parts[n:]) for n in range(1, len(parts))] if name.startswith("/") else [name] * ("/" in name)
    return next(filter(None, (project.find(tail, project.folders_above(), suffix) for tail in tails)), None)


def _input(scanner: LatexScanner, token: Token) -> None:
    command, stream, imports = token.text, scanner.stream, scanner.imports
    stream.take("*")
    if command in ("\\includestandalone", "\\loadglsentries"):
        stream.optional()
    name, first = _name(scanner), tuple[str, ...]()
    if command.endswith(("import", "from")):
        base = imports[0] if imports and command.startswith("\\sub") else scanner.project.folder
        first, name = (os.path.join(base, name),), _name(scanner)
        if not os.path.isdir(first[0]) and not _find(scanner, name, ".tex", first):
            first = (os.path.join(os.path.dirname(scanner.source.name), os.path.relpath(first[0], base or os.curdir)),)
        path = scanner.project.find(name, first, ".tex")
        name = os.path.join(os.path.relpath(first[0], scanner.project.folder or os.curdir), name)
    else:
        path = _find(scanner, name, ".tex")
    call = token._replace(end=max(token.end, stream.last.end))
    if command == "\\InputIfFileExists":
        found, missing = stream.argument(), stream.argument()
        if path is None or spelled(found):
            again = [call._replace(text=text) for text in ("\\input", "{", *name, "}")]
            stream.push([*found, *again] if path else missing)
            return
    if path is None:
        if name.removesuffix(".tex") not in _INSTALLED and not scanner.in_package:
            raise TeXError(f"the included file {name} was not found", call, skips=True)
        return
    if command.startswith("\\subfile"):
        first = (os.path.dirname(path),)
    scanner.read(call, path, (*first, *imports), package=scanner.in_package or path.endswith((".sty", ".cls")))


def _if_file_exists(scanner: LatexScanner, token: Token) -> None:
    name, yes, no = _name(scanner), scanner.stream.argument(), scanner.stream.argument()
    if name.endswith((".sty", ".cls")) or _find(scanner, name, ".tex"):  # a package is taken to be installed
        scanner.stream.push(yes)
    else:
        scanner.stream.push(no)


def _use(scanner: LatexScanner, token: Token) -> None:
    """A local package is read over what we know of its name. What we know of a class's numbering comes last."""
    suffix = ".cls" if "class" in token.text.lower() else ".sty"
    options = [spelled(option) for option in split(scanner.stream.optional() or (), ",")]
    macros, counters = scanner.out.macros, scanner.out.counters
    if token.text == "\\documentclass":
        if not scanner.begin_preamble():
            scanner.stream.argument()
            return
        scanner.declared.options = options
    for name in filter(None, map(str.strip, _name(scanner).split(","))):
        file = os.path.basename(name) + suffix
        if macros.get(f"\\ver@{file}"):
            continue
        macros.define(f"\\ver@{file}", Macro(()), everywhere=True)
        known = suffix == ".sty" and use_style(file, macros, counters)
        if path := _find(scanner, name + suffix, suffix):
            scanner.read(token, path, scanner.imports, package=True, options=options)
        elif not known and "/" in name and not scanner.in_package:
            scanner.out.report(scanner.source, TeXError(f"the file {name}{suffix} was not found", token))
        if suffix == ".cls":
            use_style(file, macros, counters)
        if "showonlyrefs" in options:
            use_style("autonum.sty", macros, counters)


def _declare_option(scanner: LatexScanner, token: Token) -> None:
    name = "" if scanner.stream.take("*") else spelled(scanner.stream.argument())
    scanner.declared_options[name] = scanner.stream.argument()


def _execute_options(scanner: LatexScanner, token: Token) -> None:
    chosen = [*scanner.options, *scanner.declared.options]
    if token.text == "\\ExecuteOptions":
        chosen = [spelled(option) for option in split(scanner.stream.argument(), ",")]
    bodies = (body for name, body in scanner.declared_options.items() if name and name in chosen)
    scanner.expander.produce(token, [part for body in bodies for part in body])


FILE_COMMANDS: dict[str, Callable[[LatexScanner, Token], None]] = {
    **dict.fromkeys(INCLUDES, _input),
    **dict.fromkeys(commands("usepackage RequirePackage RequirePackageWithOptions"), _use),
    **dict.fromkeys(commands("documentclass LoadClass LoadClassWithOptions"), _use),
    **dict.fromkeys(commands("ExecuteOptions ProcessOptions"), _execute_options),
    "\\IfFileExists": _if_file_exists,
    "\\DeclareOption": _declare_option,
}
