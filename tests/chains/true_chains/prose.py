"""The sentences that introduce a chain's symbols, and the display around it."""

from .symbols import KINDS

_WORDINGS = {
    "count": ("Let {words} be a positive integer.", "Fix an integer ${commas} \\geq 1$."),
    "real": ("Let {words} be real.", "Let ${commas} \\in \\mathbb{{R}}$.", "Take any real {words}."),
    "positive": ("Let ${commas} > 0$.", "Suppose that {words} {are} positive.", "Assume ${commas} \\in (0, \\infty)$."),
    "fraction": ("Let $0 < {commas} < 1$.", "Fix ${commas} \\in (0, 1)$."),
    "sequence": ("Let {words} be real numbers.", "Let ${commas} \\in \\mathbb{{R}}$ for all ${i}$."),
    "weights": ("Let ${commas} > 0$ for all ${i}$.", "The weights {words} are positive."),
    "matrix": ("Let {words} be {invertible}${n} \\times {n}$ {matrices}.",),
    "symmetric": ("Let {words} be a symmetric ${n} \\times {n}$ matrix.",),
    "vector": ("Let ${commas} \\in \\mathbb{{R}}^{{{n}}}$.", "Let {words} be {vectors} in $\\mathbb{{R}}^{{{n}}}$."),
    "random": ("Let {words} be {independent}random {variables} with finite moments.",),
    "event": ("Let {words} be events of positive probability.",),
    "value": ("Let $p$ be the joint distribution of the discrete variables {words}.",),
}
_WEAKER = {"positive": "real", "symmetric": "matrix"}
_REMARKS = {
    "mean": "Write ${mean} = \\frac{{1}}{{{n}}} \\sum_{{{i}=1}}^{{{n}}} {u}_{i}$ for the sample mean.",
    "f": "Let $f$ be a smooth function.",
    "I": "Here $I$ is the identity matrix.",
    "beta": "Here ${beta}$ is the beta function.",
    "digamma": "Here $\\psi$ is the digamma function.",
}
_LEAD_INS = ("Then", "We have", "It follows that", "A short calculation gives", "Observe that")
_DISPLAYS = (
    ("\\begin{align}", "&%s", "\\end{align}"),
    ("\\begin{align*}", "&%s", "\\end{align*}"),
    ("\\begin{eqnarray*}", "&%s&", "\\end{eqnarray*}"),
    ("\\begin{equation}\\begin{split}", "&%s", "\\end{split}\\end{equation}"),
    ("\\[\\begin{aligned}", "&%s", "\\end{aligned}\\]"),
    ("\\begin{multline*}", "%s", "\\end{multline*}"),
    ("\\[", "%s", "\\]"),
)


def introduction(names, notation, assumed, rng):
    letters = notation.letters
    names = {*names, *(["f"] if "df" in names else []), *(["u", "n"] if "mean" in names else [])}
    sentences = []
    for kind, wordings in _WORDINGS.items():
        if kind in _WEAKER and kind not in assumed:
            wordings = _WORDINGS[_WEAKER[kind]]
        index = f"_{letters['i']}" if kind in ("sequence", "weights") else ""
        if used := [letters[name] + index for name in KINDS[kind] if name in names]:
            several = len(used) > 1
            sentences.append(
                rng.choice(wordings).format(
                    **letters,
                    commas=", ".join(used),
                    words=_listed([f"${letter}$" for letter in used]),
                    are="are" if several else "is",
                    matrices="matrices" if several else "matrix",
                    vectors="vectors" if several else "a vector",
                    variables="variables" if several else "variable",
                    invertible=("" if several else "an ") + ("invertible " if "inv" in names else ""),
                    independent="independent " if "independent" in assumed else "" if several else "a ",
                )
            )
    sentences += [
        text.format(**letters, beta=notation.habit["beta"]) for name, text in _REMARKS.items() if name in names
    ]
    return " ".join([*sentences, rng.choice(_LEAD_INS)])


def _listed(items):
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def display(lines, signs, rng):
    """The rows of a display. The sign of step k stands in row k + 1."""
    opener, aligned, closer = rng.choice(_DISPLAYS)
    follows = signs[0] in ("\\Rightarrow", "\\implies")
    rows = [f"{aligned % sign} {line}" for sign, line in zip(signs, lines[1:], strict=True)]
    row_end = "" if opener == "\\[" else " \\\\"
    rows[0] = f"{lines[0]}{row_end * follows} {rows[0]}"
    return [opener, *(row + row_end for row in rows[:-1]), rows[-1] + rng.choice(("", ".", ",", " \\,.")), closer]
