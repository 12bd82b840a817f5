"""The LaTeX that the formula reader knows, and the one spelling that it uses for each thing."""

from __future__ import annotations

from ....symbolic.terms.operators import spellings
from ....symbolic.terms.term import Op
from ..sources.vocabulary import commands, words


def _aliases(**groups: str) -> dict[str, str]:
    return {"\\" + alias: "\\" + name for name, aliases in groups.items() for alias in aliases.split()}


ALIASES = {
    **_aliases(
        le="leq leqslant leqq",
        ge="geq geqslant geqq",
        ne="neq",
        approx="simeq cong approxeq asymp doteq",
        coloneq="coloneqq triangleq defeq",
        Rightarrow="implies Longrightarrow therefore",
        Leftrightarrow="iff Longleftrightarrow",
        Leftarrow="impliedby Longleftarrow",
        to="rightarrow longrightarrow",
        dots="ldots cdots dotsb dotsc dotsm dotso hdots vdots ddots",
        frac="dfrac tfrac cfrac nicefrac sfrac",
        binom="dbinom tbinom",
        hat="widehat",
        tilde="widetilde",
        bar="overline",
        mathbf="boldsymbol bm pmb bold symbf mathbfit",
        mathbb="mathbbm mathds Bbb",
        mathcal="mathscr",
        mathrm="operatorname textnormal mathsf mathtt mathup",
        text="textrm mbox hbox textit textbf textsf texttt textup textsc emph intertext shortintertext",
        top="intercal",
        cap="wedge land",
        cup="vee lor",
        neg="lnot",
        cdot="cdotp",
        emptyset="varnothing",
        overset="stackrel",
        subseteq="subset",
        propto="varpropto",
    ),
    **{"\\lbrace": "\\{", "\\rbrace": "\\}", "\\lbrack": "[", "\\rbrack": "]", "\\vert": "|", "\\Vert": "\\|"},
    **{"\\lt": "<", "\\gt": ">", "\\ast": "*", "\\colon": ":", "\\parallel": "\\|", "\\div": "/", "\\cr": "\\\\"},
}

THIN_SPACES = frozenset({"\\,", "\\;", "\\:", "\\>", "\\ ", "~"}) | commands("thinspace medspace thickspace enspace")
WIDE_SPACES = commands("quad qquad hfill")
IGNORED = frozenset({"\\!"}) | commands(
    "displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits allowbreak displaybreak strut mathstrut "
    "negthinspace relax small footnotesize scriptsize normalsize large qedhere hline centering protect"
)
IGNORED_WITH_ARGUMENT = commands("phantom hphantom vphantom color vspace noalign")
TRANSPARENT = commands(
    "boxed mathclap mathllap mathrlap smash mathop mathbin mathrel mathord ensuremath lefteqn shoveleft shoveright"
    " cancel bcancel"
)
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
    ("left", "<"): "\\langle",
    ("right", ">"): "\\rangle",
}
OLD_FONTS = {"\\rm": "\\mathrm", "\\bf": "\\mathbf", "\\cal": "\\mathcal", "\\sf": "\\mathrm", "\\it": "\\mathit"}

COMPARISONS = {"=": Op.EQ, "\\ne": Op.NE, "<": Op.LT, "\\le": Op.LE, ">": Op.GT, "\\ge": Op.GE}
DEFINING = frozenset({"\\coloneq", "\\eqqcolon", "\\equiv", "\\leftarrow", "\\gets"})
APPROXIMATE = commands("approx ll gg lesssim gtrsim to")
RELATIONS = (
    frozenset(COMPARISONS)
    | DEFINING
    | APPROXIMATE
    | commands("propto sim in notin subseteq supseteq supset succ succeq prec preceq perp mapsto")
)
CONNECTIVES = commands("Rightarrow Leftrightarrow Leftarrow")
OPERATORS = frozenset("+-*/") | commands("cdot times otimes pm mp")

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
}
CLOSING = frozenset(CLOSERS.values())

LAYOUTS = words(
    "aligned split gathered multlined alignedat align alignat flalign gather multline equation eqnarray "
    "IEEEeqnarray displaymath subequations dmath lgathered"
)
WITH_COLUMN_ARGUMENT = frozenset({"array", "alignedat", "alignat", "IEEEeqnarray", "subarray"})

GREEK = commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda mu nu xi pi varpi "
    "rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi "
    "Psi Omega ell hbar imath jmath"
)
ACCENTS = commands("hat tilde bar vec check breve acute grave mathring underline dot ddot")
FONTS = commands("mathbf mathcal mathbb mathfrak mathit")
MARKS = frozenset("+-*") | commands("star dagger circ bullet cdot pm perp infty sharp flat ast")

FUNCTIONS = {spelling.lstrip("\\"): name for spelling, name in spellings().items()}
EXTREMA = frozenset({"max", "min", "sup", "inf", "argmax", "argmin"})
NAMED_COMMANDS = commands("max min sup inf lim arg Pr gcd dim ker deg limsup liminf") | {
    spelling for spelling in spellings() if spelling.startswith("\\")
}
# Words that authors type in italics, as a run of letters.
BARE_WORDS = words(
    "exp log sin cos tan Var Cov var cov Pr KL ELBO MSE RMSE MAE NLL RSS TSS ESS SSE SSR SST AIC BIC SNR const "
    "Bias max min"
)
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
