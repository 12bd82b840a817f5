"""What packages add to the notation: `physics` in terms of plain LaTeX, and the plain macros of local ones."""

from __future__ import annotations

from contextlib import suppress

from .expansion import Expander
from .macros import Macros
from .stream import Stream, TeXError, environment
from .vocabulary import commands

_DERIVATIVE = r"""
\NewDocumentCommand\NAME{s o m g g}{\IfNoValueTF{#5}{\frac
  {SIGN\IfValueT{#2}{^{#2}}\IfValueT{#4}{ #3}}{SIGN \IfValueTF{#4}{#4}{#3}\IfValueT{#2}{^{#2}}}}{\frac
  {SIGN^{2} #3}{SIGN #4 SIGN #5}}}
""".replace("\n  ", "")

_PHYSICS = (
    _DERIVATIVE.replace("NAME", "dv").replace("SIGN", r"\mathrm{d}")
    + _DERIVATIVE.replace("NAME", "pdv").replace("SIGN", r"\partial")
    + r"""
\NewDocumentCommand\dd{o g}{\mathrm{d}\IfValueT{#1}{^{#1}}\IfValueT{#2}{#2}}
\NewDocumentCommand\qty{t\big t\Big t\bigg t\Bigg}{\@qty}
\NewDocumentCommand\@qty{g}{\IfValueTF{#1}{\left\{#1\right\}}{}}
\NewDocumentCommand\mqty{g}{\IfValueTF{#1}{\begin{matrix}#1\end{matrix}}{\@round}}
\NewDocumentCommand\@round{d()}{\IfValueTF{#1}{\pmqty{#1}}{\@square}}
\NewDocumentCommand\@square{o}{\IfValueTF{#1}{\bmqty{#1}}{\@bars}}
\NewDocumentCommand\@bars{d||}{\vmqty{#1}}
\def\pmqty#1{\begin{pmatrix}#1\end{pmatrix}}
\def\bmqty#1{\begin{bmatrix}#1\end{bmatrix}}
\def\vmqty#1{\begin{vmatrix}#1\end{vmatrix}}
\DeclarePairedDelimiter\pqty() \DeclarePairedDelimiter\bqty[] \DeclarePairedDelimiter\Bqty\{\}
\DeclarePairedDelimiter\vqty|| \DeclarePairedDelimiter\abs|| \DeclarePairedDelimiter\norm\|\|
\DeclarePairedDelimiter\eval.| \DeclarePairedDelimiter\bra\langle| \DeclarePairedDelimiter\ket|\rangle
\NewDocumentCommand\expval{s m g}{\left\langle\IfValueTF{#3}{#3|#2|#3}{#2}\right\rangle}
\NewDocumentCommand\braket{s m g}{\left\langle#2|\IfValueTF{#3}{#3}{#2}\right\rangle}
\def\order#1{\mathcal{O}\left(#1\right)}
\NewDocumentCommand\vb{s m}{\mathbf{#2}}
\NewDocumentCommand\va{s m}{\vec{#2}}
\NewDocumentCommand\vu{s m}{\hat{\mathbf{#2}}}
\def\vdot{\cdot} \def\grad{\nabla} \def\div{\nabla\cdot} \def\curl{\nabla\times} \def\laplacian{\nabla^{2}}
\def\flatfrac#1#2{{#1}/{#2}}
\DeclareMathOperator\tr{tr} \DeclareMathOperator\Tr{Tr} \DeclareMathOperator\rank{rank} \DeclareMathOperator\erf{erf}
\NewDocumentCommand\qq{s m}{\quad\text{#2}\quad}
\def\qc{,\quad} \def\qand{\qq{and}} \def\qor{\qq{or}} \def\qif{\qq{if}} \def\qfor{\qq{for}} \def\qall{\qq{all}}
\let\derivative\dv \let\partialderivative\pdv \let\differential\dd \let\quantity\qty \let\absolutevalue\abs
\let\evaluated\eval \let\ev\expval \let\ip\braket \let\gradient\grad \let\trace\tr \let\vectorbold\vb
"""
)

_PACKAGES = {"physics": _PHYSICS}
_PROGRAMMING = commands("csname futurelet expandafter catcode ifnum ifdim ifcase ifcat if setbox halign PackageWarning")


def use_package(name: str, macros: Macros) -> None:
    stream = Stream(_PACKAGES.get(name, ""))
    stream.make_at_letter(True)
    expander = Expander(stream, macros)
    # A fault here has no place in the document. What is left undefined is reported where it is used.
    with suppress(TeXError):
        while expander.next():
            pass


def forget_programs(macros: Macros, since: int) -> None:
    """Undefines the macros, made after that time, that need more of TeX than we have.

    A bundled copy of a standard package would otherwise bury `\\cite` or `\\log` in its internals.
    """
    users: dict[str, list[str]] = {}
    for name in macros.defined_since(since):
        for item in macros.current[name].body:
            users.setdefault(str(item), []).append(name)
        if inner := environment(name):  # its two halves stand or fall together
            users.setdefault(name, []).extend((f"\\begin{{{inner}}}", f"\\end{{{inner}}}"))
    waiting = [name for name in users if name in _PROGRAMMING or (_is_internal(name) and not macros.get(name))]
    while waiting:
        for name in users.pop(waiting.pop(), ()):
            macros.forget(name)
            waiting.append(name)


def _is_internal(name: str) -> bool:
    return name.startswith("\\") and "@" in name and name not in ("\\@", "\\@ifstar")
