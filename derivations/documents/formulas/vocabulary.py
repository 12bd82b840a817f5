"""The LaTeX that the formula reader knows, and the one spelling that it uses for each thing."""

from __future__ import annotations

import re

from ....symbolic.terms.operators import spellings
from ....symbolic.terms.term import Op
from ..sources.vocabulary import commands, words


def _aliases(**groups: str) -> dict[str, str]:
    return {"\\" + alias: "\\" + name for name, aliases in groups.items() for alias in aliases.split()}


GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi varpi "
    "rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi "
    "Psi Omega ell hbar imath jmath omicron digamma aleph beth gimel daleth wp eth mho Bbbk Finv Game varGamma "
    "varDelta varTheta varLambda varXi varPi varSigma varUpsilon varPhi varPsi varOmega "
    "mathdollar euro AA pounds mathsterling yen clubsuit diamondsuit heartsuit spadesuit"
)
UNDEFINED = "\\mathnormal{"
"""Starts the letter that stands for a command with no definition."""


def is_letter_command(mark: str) -> bool:
    return mark in GREEK or mark.startswith(UNDEFINED)


ALIASES = {
    **_aliases(
        le="leq leqslant leqq eqslantless",
        ge="geq geqslant geqq eqslantgtr",
        ne="neq",
        approx="simeq cong approxeq asymp doteq thickapprox eqsim fallingdotseq risingdotseq doteqdot backsimeq",
        coloneq="coloneqq triangleq defeq eqdef Coloneqq colonequals",
        eqqcolon="Eqqcolon eqcolon equalscolon",
        sim="thicksim backsim",
        ll="lll llless",
        gg="ggg gggtr",
        lesssim="lessapprox",
        gtrsim="gtrapprox",
        succeq="succcurlyeq",
        preceq="preccurlyeq",
        Rightarrow="implies Longrightarrow therefore",
        Leftrightarrow="iff Longleftrightarrow",
        Leftarrow="impliedby Longleftarrow",
        to="rightarrow longrightarrow",
        leftarrow="longleftarrow",
        leftrightarrow="longleftrightarrow",
        mapsto="longmapsto",
        dots="ldots cdots dotsb dotsc dotsi dotsm dotso hdots vdots ddots iddots mathellipsis",
        frac="dfrac tfrac cfrac mfrac nicefrac sfrac",
        binom="dbinom tbinom",
        hat="widehat Hat",
        tilde="widetilde Tilde",
        bar="overline widebar Bar",
        check="widecheck",
        vec="overrightarrow Vec",
        underline="underbar",
        underbrace="underbracket LaTeXunderbrace",
        overbrace="overbracket LaTeXoverbrace",
        mathbf="boldsymbol bm hm pmb bold symbf symbfit symbfup mathbfit mathbfup mathbold heavysymbol",
        mathbb="mathbbm mathbbmss mathds Bbb symbb varmathbb vvmathbb",
        mathcal="mathscr EuScript mathpzc symcal",
        mathfrak="frak",
        mathit="mathnormal",
        mathrm="operatorname operatornamewithlimits textnormal mathsf mathtt mathup symup",
        text="textrm mbox hbox fbox textit textbf textsf texttt textup textsc textsl textmd emph",
        intertext="shortintertext",
        top="intercal",
        cap="wedge land",
        cup="vee lor",
        setminus="backslash smallsetminus",
        neg="lnot",
        cdot="cdotp centerdot",
        dagger="dag",
        emptyset="varnothing",
        overset="stackrel accentset",
        underset="underaccent",
        nabla="bigtriangledown triangledown",
        exists="nexists",
        subseteq="subset subseteqq",
        propto="varpropto",
        bmod="mod",
        pmod="pod",
        hbar="hslash",
        Box="square",
        triangle="vartriangle bigtriangleup",
        angle="measuredangle sphericalangle",
        limsup="varlimsup",
        liminf="varliminf",
        int="intop smallint bigint bigints bigintss bigintsss bigintssss",
        oint="bigoint bigoints bigointss bigointsss bigointssss ointctrclockwise varointclockwise",
        ni="owns",
    ),
    **{"\\up" + letter[1:]: letter for letter in GREEK},
    **{"\\Up" + letter[1:].lower(): letter for letter in GREEK if letter[1].isupper()},
    **{"\\lbrace": "\\{", "\\rbrace": "\\}", "\\lbrack": "[", "\\rbrack": "]", "\\vert": "|", "\\Vert": "\\|"},
    **{"\\lt": "<", "\\gt": ">", "\\ast": "*", "\\colon": ":", "\\parallel": "\\|", "\\div": "/", "\\cr": "\\\\"},
    **{"\\lparen": "(", "\\rparen": ")", "\\lgroup": "(", "\\rgroup": ")", "\\vcentcolon": ":", "\\slash": "/"},
    "\\$": "\\mathdollar",
    **{"\\#": "\\sharp", "\\sb": "_", "\\sp": "^", "\\bgroup": "{", "\\egroup": "}", "\\divides": "\\mid"},
}

SPACES = {
    **dict.fromkeys(("\\,", "\\thinspace"), 3),
    **dict.fromkeys(("\\:", "\\>", "\\medspace"), 4),
    **dict.fromkeys(("\\;", "\\thickspace"), 5),
    **dict.fromkeys(("\\ ", "~", "\\space", "\\nobreakspace"), 6),
    **dict.fromkeys(("\\enspace", "\\enskip"), 9),
    **dict.fromkeys(commands("quad qquad hfill hfil"), 18),
}
"""Widths in mu, of which a quad has 18."""
MU_PER_UNIT = {"mu": 1, "pt": 1.8, "bp": 1.8, "px": 1.8, "ex": 8, "em": 18, "mm": 5, "cm": 51, "in": 130, "pc": 22}
SKIPS = commands("hskip mskip kern mkern")
SETTINGS = commands(
    "penalty postdisplaypenalty predisplaypenalty interdisplaylinepenalty binoppenalty relpenalty arraycolsep jot "
    "thinmuskip medmuskip thickmuskip nulldelimiterspace delimitershortfall abovedisplayskip belowdisplayskip vskip "
    "raise lower"
)
"""Each takes a number or a length, without braces."""
LOOKS = {
    **dict.fromkeys(("\\!", "\\/", "\\-", "\\@", "\\*"), ""),
    **dict.fromkeys(
        commands(
            "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits displaylimits allowbreak nobreak "
            "break strut mathstrut bigstrut negthinspace negmedspace negthickspace relax tiny small footnotesize "
            "scriptsize normalsize large Large LARGE huge Huge qedhere qed hline hdashline toprule midrule bottomrule "
            "centering protect nonscript unboldmath normalfont noindent begingroup endgroup smallskip medskip bigskip "
            "newline newpage unskip ignorespaces xspace hss leavevmode normalcolor checkmark mathop mathbin mathrel "
            "mathord mathopen mathclose mathpunct mathinner ensuremath lefteqn shoveleft shoveright mathsmaller "
            "mathlarger blacksquare null vcenter cancel bcancel xcancel Aboxed boxed footnotemark phantomsection "
            "IEEEyesnumber IEEEyessubnumber IEEEnosubnumber IEEEeqnarraynumspace numberthis"
        ),
        "",
    ),
    **dict.fromkeys(commands("displaybreak allowdisplaybreaks linebreak pagebreak nopagebreak MoveEqLeft"), "o"),
    **dict.fromkeys(commands("smash mathclap mathllap mathrlap cramped crampedclap smashoperator adjustlimits"), "o"),
    **dict.fromkeys(commands("phantom hphantom vphantom vspace noalign index cline raisetag leftroot uproot"), "m"),
    **dict.fromkeys(commands("stepcounter refstepcounter cancelto tikzmark hypertarget href"), "m"),
    **dict.fromkeys(commands("color textcolor mathcolor footnote marginpar marginnote todo cellcolor rowcolor"), "om"),
    **dict.fromkeys(commands("setlength addtolength setcounter addtocounter multicolumn"), "mm"),
    "\\mathmakebox": "oo",
    **dict.fromkeys(commands("rule nomenclature"), "omm"),
}
"""Commands that only typeset, with the arguments that do not print as mathematics: `o`ptional and `m`andatory."""
BOXES = {
    **dict.fromkeys(commands("makebox framebox eqmakebox"), "oo"),
    **dict.fromkeys(commands("clap llap rlap textclap textllap textrlap"), ""),
    **dict.fromkeys(commands("colorbox parbox"), "om"),
    **{"\\raisebox": "moo", "\\scalebox": "mo", "\\resizebox": "mm", "\\fcolorbox": "mm"},
}
"""The same for those whose last argument is set as text."""
LONG_SIGNS = _aliases(
    to="xrightarrow",
    leftarrow="xleftarrow",
    mapsto="xmapsto",
    leftrightarrow="xleftrightarrow",
    Rightarrow="xRightarrow",
    Leftarrow="xLeftarrow",
    Leftrightarrow="xLeftrightarrow",
) | {"\\xlongequal": "="}
_FOREIGN_FUNCTIONS = {"tg": "tan", "ctg": "cot", "arctg": "arctan", "sen": "sin", "arcsen": "arcsin", "cosec": "csc"}
CUSTOMARY = {
    **dict.fromkeys(commands("E Ex EE"), ("\\mathbb", "E")),
    **{f"\\{letter * count}": ("\\mathbb", letter) for letter in "RNZ" for count in (1, 2)},
    **{
        f"\\{name}": ("\\operatorname", "{", *name, "}")
        for name in words("argmax argmin Var Cov tr Tr diag rank sgn supp erf plim")
    },
    **{f"\\{name}": (f"\\{own}",) for name, own in _FOREIGN_FUNCTIONS.items()},
    "\\eps": ("\\varepsilon",),
}
CUSTOMARY_BRACKETS = {
    "\\abs": ("|", "|"),
    "\\norm": ("\\|", "\\|"),
    "\\floor": ("\\lfloor", "\\rfloor"),
    "\\ceil": ("\\lceil", "\\rceil"),
    "\\ket": ("|", "\\rangle"),
    "\\bra": ("\\langle", "|"),
}
"""What these mean wherever they are defined. They count only if the document's own definition was not found."""
AS_ENVIRONMENTS = {
    **{f"\\{name}": name for name in ("matrix", "pmatrix")},
    **dict.fromkeys(commands("bracketMatrixstack bracketVectorstack"), "bmatrix"),
    **dict.fromkeys(commands("parenMatrixstack parenVectorstack"), "pmatrix"),
    **{"\\cases": "cases*", "\\eqalign": "aligned", "\\displaylines": "gathered"},
}
"""Commands of plain TeX and tabstackengine, whose argument is the content of an environment."""
DIAGRAMS = commands("xymatrix Qcircuit")
STACKED_ACCENTS = {"\\circ": "\\mathring", "\\sim": "\\tilde", "\\to": "\\vec", "\\cdot": "\\dot", ".": "\\dot"}
SIZES = {
    f"\\{size}{suffix}": side
    for size in ("big", "Big", "bigg", "Bigg")
    for suffix, side in (("", ""), ("l", "left"), ("r", "right"), ("m", "middle"))
} | {"\\left": "left", "\\right": "right", "\\middle": "middle", "\\mleft": "left", "\\mright": "right"}
SIDED_BARS = {
    ("left", "|"): "\\lvert",
    ("right", "|"): "\\rvert",
    ("middle", "|"): "\\mid",
    ("left", "\\|"): "\\lVert",
    ("right", "\\|"): "\\rVert",
    ("left", "."): "\\left.",
    ("left", "<"): "\\langle",
    ("right", ">"): "\\rangle",
}
OLD_FONTS = _aliases(
    mathrm="rm sf tt upshape", mathbf="bf bfseries boldmath", mathcal="cal", mathit="it mit sl em itshape"
)

COMPARISONS = {"=": Op.EQ, "\\ne": Op.NE, "<": Op.LT, "\\le": Op.LE, ">": Op.GT, "\\ge": Op.GE}
SEMIDEFINITE = {"\\preceq": Op.PRECEQ, "\\succeq": Op.SUCCEQ}
DEFINING = frozenset({"\\coloneq", "\\eqqcolon", "\\equiv", "\\leftarrow", "\\gets"})
GIVING = frozenset({"=", "\\sim", *DEFINING})
APPROXIMATE = commands("approx ll gg lesssim gtrsim to")
_NEGATABLE = frozenset(COMPARISONS) | commands("equiv approx to sim subseteq supseteq supset succ prec perp mid")
NEGATED = {sign: "\\not" + sign for sign in _NEGATABLE} | {"=": "\\ne", "\\in": "\\notin"}
RELATIONS = (
    frozenset(COMPARISONS)
    | DEFINING
    | APPROXIMATE
    | frozenset(NEGATED.values())
    | commands(
        "propto sim in ni subseteq supseteq supset succ succeq prec preceq perp mapsto subsetneq supsetneq nless ngtr "
        "nleq ngeq lneq gneq nsim ncong nmid nsubseteq nsupseteq nrightarrow sqsubseteq sqsupseteq lessgtr gtrless "
        "leftrightarrow rightleftharpoons hookrightarrow twoheadrightarrow rightharpoonup rightsquigarrow leadsto "
        "vdash dashv models vDash rightrightarrows gtreqless lesseqgtr nleqslant ngeqslant subsetneqq supsetneqq "
        "Subset succsim precsim nprec nsucc circeq bumpeq Bumpeq curvearrowright hookleftarrow leftrightarrows"
    )
)
CONNECTIVES = commands("Rightarrow Leftrightarrow Leftarrow")
DENIALS = commands("nRightarrow nLeftarrow nLeftrightarrow")
SIGNS = frozenset("+-") | commands("pm mp")
OTHER_SUMS = commands("oplus ominus boxplus boxminus uplus sqcup amalg dotplus")
OTHER_PRODUCTS = commands(
    "circ odot oslash star bullet diamond boxtimes boxdot ltimes rtimes circledast circledcirc sqcap wr triangleleft "
    "triangleright"
)
SET_OPERATORS = commands("cap cup setminus")
OPERATORS = frozenset("*/") | commands("cdot times otimes") | SIGNS | OTHER_SUMS | OTHER_PRODUCTS | SET_OPERATORS
OTHER_BIG_OPERATORS = commands(
    "bigcup bigcap bigsqcup biguplus bigvee bigwedge bigoplus bigotimes bigodot bigtimes coprod"
)
INTEGRALS = {"\\int": 1, "\\iint": 2, "\\iiint": 3, "\\iiiint": 4, "\\oint": 1, "\\oiint": 1, "\\idotsint": 1}
BIG_OPERATORS = commands("sum prod nabla partial") | OTHER_BIG_OPERATORS | frozenset(INTEGRALS)
PREFIXES = commands("sharp flat angle triangle Box")
BARS = frozenset({"|", "\\|", "\\mid"})

CLOSERS = {
    "(": ")",
    "[": "]",
    "\\{": "\\}",
    "{": "}",
    "\\langle": "\\rangle",
    "\\lvert": "\\rvert",
    "\\lVert": "\\rVert",
    "\\lfloor": "\\rfloor",
    "\\lceil": "\\rceil",
    "\\llbracket": "\\rrbracket",
    # Only `grouping` makes these: of |ψ⟩, of ⟨ψ|, and of what an evaluation bar spans.
    "\\lket": "\\rket",
    "\\lbra": "\\rbra",
    "\\leval": "\\reval",
}
CLOSING = frozenset(CLOSERS.values())

LAYOUTS = words(
    "aligned split gathered multlined alignedat align alignat flalign gather multline equation eqnarray "
    "IEEEeqnarray displaymath subequations dmath lgathered"
)
WITH_COLUMN_ARGUMENT = frozenset({"array", "alignedat", "alignat", "IEEEeqnarray", "subarray"})

ACCENTS = commands(
    "hat tilde bar vec check breve acute grave mathring underline dot ddot dddot ddddot slashed utilde overleftarrow "
    "overleftrightarrow underrightarrow underleftarrow"
)
FONTS = commands("mathbf mathcal mathbb mathfrak mathit mathsfit mathbfcal")
MARKS = frozenset("+-*") | commands(
    "star dagger ddagger circ bullet cdot pm mp perp infty sharp flat natural ast uparrow downarrow partial diamond "
    "bot triangle Box ominus oplus"
)
ARGUMENT_COUNTS = {
    **dict.fromkeys(ACCENTS | FONTS | {"^", "_"} | commands("sqrt underbrace overbrace substack pmod indices"), 1),
    **dict.fromkeys(commands("frac binom prescript overset underset"), 2),
}
KNOWN = frozenset().union(
    *(GREEK, RELATIONS, CONNECTIVES, DENIALS, OPERATORS, BIG_OPERATORS, PREFIXES, BARS, CLOSERS, CLOSING, MARKS),
    *(ARGUMENT_COUNTS, commands(r"dots emptyset neg forall exists top prime bmod over atop choose cell left. % \ ")),
    "!',.;:&",
)

FUNCTIONS = {spelling.lstrip("\\"): name for spelling, name in spellings().items()}
EXTREMA = frozenset({"max", "min", "sup", "inf", "argmax", "argmin"})
NAMED_COMMANDS = commands("max min sup inf lim arg Pr gcd dim ker deg hom Re Im limsup liminf") | {
    spelling for spelling in spellings() if spelling.startswith("\\")
}
# Words that authors type in italics, as a run of letters.
BARE_WORDS = words(
    "exp log sin cos tan Var Cov var cov Pr KL ELBO MSE RMSE MAE NLL RSS TSS ESS SSE SSR SST AIC BIC SNR const "
    "Bias max min lim sup inf arg argmax argmin limsup liminf"
)
ABBREVIATIONS = ("s.t", "i.e", "e.g", "a.s", "a.e", "h.c", "c.c", "i.i.d", "w.p", "w.r.t")
CONSTANT_WORDS = frozenset({"const", "const.", "constant", "Const", "Const.", "cst"})

DISTRIBUTIONS = {
    name: family
    for family, names in {
        "normal": "N \\mathcal{N} Normal Norm Gaussian",
        "matrix-normal": "MN \\mathcal{MN}",
        "gamma": "Gam Gamma Ga",
        "exponential": "Exp Exponential",
        "chi-squared": "\\chi",
        "beta": "Bet Beta Be",
        "uniform": "U \\mathcal{U} Unif Uniform",
        "bernoulli": "Bern Ber Bernoulli",
        "binomial": "Bin Binom Binomial",
        "poisson": "Poiss Pois Poi Po Poisson",
    }.items()
    for name in names.split()
}
KRONECKER_DELTA = re.compile(r"\\delta_\{([#i-n]),?([#i-n])\}")
