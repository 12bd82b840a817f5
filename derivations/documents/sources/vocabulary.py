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

ASIDES = words("figure table wrapfigure remark")
HEADINGS = {
    "\\part": 1,
    "\\chapter": 1,
    "\\section": 2,
    "\\subsection": 3,
    "\\subsubsection": 4,
    "\\paragraph": 5,
    "\\subparagraph": 6,
}
REFERENCES = commands("ref eqref cref Cref autoref Autoref vref labelcref nameref")
TEXT_COMMANDS = commands(
    "text textrm textit textbf textsf texttt textnormal textup emph mbox hbox intertext shortintertext tag label "
    "textsc textsl fbox"
)
CODE_ENVIRONMENTS = words(
    "verbatim Verbatim BVerbatim LVerbatim spverbatim alltt comment lstlisting minted filecontents tcblisting "
    "pycode sagesilent sageblock luacode tikzpicture tikzcd pspicture picture asy thebibliography CCSXML"
)

SILENT = {
    **dict.fromkeys(commands("index vspace hspace color textcolor pageref nocite bibliography thanks"), "m"),
    **dict.fromkeys(commands("bibliographystyle pagestyle thispagestyle hypersetup graphicspath lstset tikzset"), "m"),
    **dict.fromkeys(commands("theoremstyle includeonly"), "m"),
    **dict.fromkeys(commands("includegraphics lstinputlisting verbatiminput title author date"), "om"),
    **dict.fromkeys(commands("cite citep citet citealp citeauthor parencite textcite autocite footcite"), "oom"),
    **dict.fromkeys(commands("setlength addtolength"), "mm"),
    "\\hyperref": "o",
    "\\titlespacing": "m",
    "\\titleformat": "m",
    "\\pause": "o",
    "\\\\": "o",
    "\\begin{minipage}": "om",
    "\\begin{tabular}": "om",
    **dict.fromkeys((f"\\begin{{{name}}}" for name in ("figure", "table", "itemize", "enumerate", "frame")), "o"),
}
"""Commands whose arguments are not prose: `o` is optional and `m` mandatory."""
TEXT_SPELLINGS = {
    **dict.fromkeys(commands(", ; : quad qquad newline \\") | {"~", "\\ "}, " "),
    **{f"\\{character}": character for character in "$%&#_{}"},
    **dict.fromkeys(commands("ldots dots"), "..."),
    **{f"\\{name}": name for name in ("LaTeX", "TeX", "ss", "o", "l", "i", "ae")},
}
TEXT_ACCENTS = {"\\'": "\u0301", "\\`": "\u0300", '\\"': "\u0308", "\\^": "\u0302", "\\~": "\u0303"}

PROTECTED = (
    MATH_DELIMITERS
    | frozenset(HEADINGS)
    | REFERENCES
    | commands("( \\ par item label tag input include left right frac sqrt csname def let newcommand renewcommand")
    | {f"\\{side}{{{name}}}" for side in ("begin", "end") for name in ("document", "proof")}
)
"""Documents redefine these to change how they look, never what they mean."""
RESTYLED = {
    **dict.fromkeys(commands("quad qquad , ; : ! > enspace thinspace sum prod int iint cdot times coloneqq"), (0,)),
    **dict.fromkeys(commands("eqqcolon top intercal partial nabla ldots cdots dots mid"), (0,)),
    **dict.fromkeys(commands("bar overline widebar underline hat widehat tilde widetilde vec dot ddot"), (0, 1)),
    **dict.fromkeys(commands("bm boldsymbol mathbf boxed cancel underbrace overbrace"), (0, 1)),
    **dict.fromkeys(commands("sfrac nicefrac dfrac tfrac cfrac binom tbinom dbinom"), (2,)),
}
"""With the numbers of arguments that a new look for each may declare."""
TYPESETTING = commands(
    "hskip mskip kern mkern hspace mspace raisebox raise lower scalebox resizebox vcenter vbox ooalign setbox "
    "fontdimen mathpalette mathchoice mathaccent accentset stackon boldmath rlap llap"
)
INCLUDES = commands(
    "input include InputIfFileExists includestandalone loadglsentries subfile subfileinclude "
    "import inputfrom includefrom subimport subinputfrom subincludefrom"
)

_KINDS = {
    "theorem": "theorem thm theo lemma lem proposition prop corollary cor coro claim conjecture fact satz",
    "proof": "proof pf ieeeproof solution beweis",
    "definition": "definition defn def defi dfn",
    "assumption": "assumption assumptions assump assum asm hypothesis hyp condition postulate axiom annahme",
    "example": "example exmp ex exercise problem counterexample",
}
_KIND_OF = {word: kind for kind, names in _KINDS.items() for word in names.split()}


def kind_of(title: str) -> str:
    """The kind of `Boundary` that an environment's name or title stands for, or ""."""
    kinds = [_KIND_OF[word] for word in re.findall("[a-z]+", title.lower()) if word in _KIND_OF]
    return min(kinds, key="assumption".__eq__, default="")
