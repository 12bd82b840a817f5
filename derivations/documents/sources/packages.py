"""What packages add to the notation: well-known ones as `styles/` restates them, and the plain macros of local ones."""

from __future__ import annotations

from collections.abc import Container, Mapping
from contextlib import suppress
from functools import cache
from itertools import pairwise, takewhile
from pathlib import Path

from .counters import COUNTING, Counters
from .definitions import DEFINITIONS
from .expansion import ACTIVE, Expander
from .macros import Macro, Macros
from .stream import Stream, TeXError, environment
from .vocabulary import INCLUDES, commands

_STYLES = Path(__file__).with_name("styles")
_PROGRAMMING = commands("futurelet catcode ifdim ifcat setbox halign PackageWarning ExplSyntaxOn")
_FOLLOWED = (
    ACTIVE | COUNTING | commands("@ z@ @ne tw@ m@ne @arabic @alph @Alph @roman @Roman @undefined @same @undefinedname")
)
_DEFINING = frozenset(DEFINITIONS) | commands("edef xdef")


@cache
def _restated() -> dict[str, str]:
    return {file.name: file.read_text(encoding="utf-8") for file in _STYLES.iterdir()}


def use_style(file: str, macros: Macros, counters: Counters | None = None) -> bool:
    """Whether we have a package or class of this name. A class counts in any version, as `revtex4-2` does."""
    name = file.removesuffix(".cls").rstrip("-0123456789") + ".cls" if file.endswith(".cls") else file
    stream = Stream(_restated().get(name, ""))
    stream.make_at_letter(True)
    expander = Expander(stream, macros)
    # A fault here has no place in the document. What is left undefined is reported where it is used.
    with suppress(TeXError):
        while token := expander.next():
            if counters and token.text in COUNTING:
                counters.obey(token, stream)
    return name in _restated()


@cache
def standard_macros() -> Mapping[str, Macro]:
    macros = Macros()
    use_style("latex.sty", macros)
    return macros.current


def is_worth_calling(name: str, macros: Macros) -> bool:
    """In a package, only a macro that defines others is, and only if we can follow it."""
    macro = macros.current[name]
    if macro is macros.standard.get(name):
        return name not in ("\\appendix", "\\appendices")
    reached = macros.reached_from(macro)
    return not _DEFINING.isdisjoint(reached) and not any(_is_program(item, macros, ()) for item in reached)


def forget_programs(macros: Macros, since: int, structural: Container[str]) -> set[str]:
    """Takes back the definitions, made after that time, that need more of TeX than we have, or that we know better.

    A bundled copy of a standard package would otherwise bury `\\cite` or `\\log` in its internals.
    Returns those among them that include the file which an argument names.
    """
    users: dict[str, list[str]] = {}
    inner_names, including = set[str](), set[str]()
    for name in macros.defined_since(since):
        body = [str(item) for item in macros.current[name].body]
        inner_names.update(item for before, item in pairwise(body) if before in _DEFINING)
        including |= {name} if name not in structural and _includes_argument(macros.current[name]) else set()
        for item in body:
            users.setdefault(item, []).append(name)
        if inner := environment(name):  # its two halves stand or fall together
            users.setdefault(name, []).extend((f"\\begin{{{inner}}}", f"\\end{{{inner}}}"))
        if name in structural or (name in macros.standard and "@" in name):
            macros.restore(name, since)
    waiting = [name for name in users if _is_program(name, macros, inner_names)]
    while waiting:
        for name in users.pop(waiting.pop(), ()):
            macros.restore(name, since)
            waiting += [] if macros.get(name) or name in structural else [name]
    return {name for name in including if not macros.get(name)}


def _includes_argument(macro: Macro) -> bool:
    names = (macro.body[n + 1 : n + 50] for n, item in enumerate(macro.body) if item in INCLUDES)
    return any(isinstance(item, int) for name in names for item in takewhile(lambda item: item != "}", name))


def _is_program(name: str, macros: Macros, defined: Container[str]) -> bool:
    internal = name.startswith("\\") and "@" in name and not name.startswith("\\c@") and name not in _FOLLOWED
    return name in _PROGRAMMING or (internal and not macros.get(name) and name not in defined)
