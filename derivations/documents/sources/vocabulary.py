"""The LaTeX commands and environments that give a document its structure."""

import re


def words(names: str) -> frozenset[str]:
    return frozenset(names.split())


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


DISPLAYS = {
    **dict.fromkeys(("equation", "align", "flalign", "gather", "multline", "eqnarray", "displaymath"), ""),
    **dict.fromkeys(("alignat", "xalignat", "xxalignat"), "m"),
    **dict.fromkeys(("IEEEeqnarray", "empheq"), "om"),
    "dmath": "o",
}
"""Each with its arguments: `o` is optional and `m` mandatory."""
DISPLAY_OPENERS = frozenset({"\\["} | {f"\\begin{{{name}{star}}}" for name in DISPLAYS for star in ("", "*")})
MATH_DELIMITERS = DISPLAY_OPENERS | {name.replace("begin", "end") for name in DISPLAY_OPENERS} | {"\\]", "\\)", "$"}

HEADINGS = {
    "\\part": 1,
    "\\chapter": 1,
    "\\section": 2,
    "\\subsection": 3,
    "\\subsubsection": 4,
    "\\paragraph": 5,
    "\\subparagraph": 6,
}
REFERENCES = commands("ref eqref cref Cref autoref Autoref vref labelcref")
TEXT_COMMANDS = commands(
    "text textrm textit textbf textsf texttt textnormal textup emph mbox hbox intertext shortintertext tag label"
)
CODE_ENVIRONMENTS = words(
    "verbatim Verbatim BVerbatim LVerbatim spverbatim alltt comment lstlisting minted filecontents tcblisting "
    "pycode sagesilent sageblock luacode tikzpicture tikzcd pspicture picture asy thebibliography CCSXML"
)

PROTECTED = (
    MATH_DELIMITERS
    | frozenset(HEADINGS)
    | REFERENCES
    | commands("( \\ par item label tag input include left right frac sqrt csname def let newcommand renewcommand")
    | {f"\\{side}{{{name}}}" for side in ("begin", "end") for name in ("document", "proof")}
)
"""Documents redefine these to change how they look, never what they mean."""

_KINDS = {
    "theorem": "theorem thm theo lemma lem proposition prop corollary cor coro claim conjecture fact satz",
    "proof": "proof pf ieeeproof solution beweis",
    "definition": "definition defn def defi dfn",
    "example": "example exmp ex exercise problem counterexample",
}
_KIND_OF = {word: kind for kind, names in _KINDS.items() for word in names.split()}


def kind_of(title: str) -> str:
    """The kind of `Boundary` that an environment's name or title stands for, or ""."""
    return next((_KIND_OF[word] for word in re.findall("[a-z]+", title.lower()) if word in _KIND_OF), "")
