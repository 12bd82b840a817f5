"""Seeded, mostly broken documents, and what must hold for every one of them."""

import json
import random
import re
import sys
from functools import cache
from pathlib import Path

from derivlint.derivations.documents import read
from derivlint.derivations.documents.sources import load_text
from derivlint.derivations.documents.sources.blocks import Directive, Display, Formula, Prose

sys.path.append(str(Path(__file__).resolve().parents[1] / "chains"))

from true_chains import FIELDS, samples

MATHEMATICS = r"""
x y n i e d p f E P A X T I 0 1 2 9 10 0.5 . , ; : ! ' + - * / = = = < > ^ ^ _ _ & \\ ( ) ( ) [ ] { } { } | \| \{ \}
\left \right \left( \right) \left. \right| \middle \big \Bigl \frac \frac{a}{b} \sqrt \sqrt[3] \binom \over \choose
\sum \sum_{i=1}^n \sum_x \prod \int \int_0^1 \,dx \lim \lim_{x\to0} \to \infty \partial \frac{d}{dx} \nabla \limits
\log \ln \exp \sin \cos^2 \Gamma \max \min \arg \det \operatorname{tr} \operatorname{Var} \mathrm{Cov} \mathbb{E} \Pr
\hat \bar \mathbf \mathrm \mathcal{N} \mathbb{R} \top ^{-1} ^{(i)} _{ij} \theta \sigma^2 \pi \ldots \cdots \cdot \times
\le \geq \neq \approx \propto \sim \in \mid := \equiv \iff \Rightarrow \pm \forall \langle \rangle \lfloor \rfloor \cap
\text \text{for} \text{if} \text{const} \quad \, \label{a} \eqref{a} \tag{1} \nonumber \overset \underbrace \phantom
\substack \intertext \begin{cases} \end{cases} \begin{pmatrix} \end{pmatrix} \begin{aligned} \end{aligned}
\begin{array} \end{array} 9^{9^{9}} 1e999 θ − ≤ ² ₁ √ ∛ ½ 𝐱 ̂ ٣ ① é \a \b
^\pi(s) ^{k+1}(t) ^{[l]} ^+ <x,y> \gls{a}[^T] \norm{x} \lambda_{\max} \lim_n \because \square \pmb \cup
"""
PROSE = """
Let let be where and is are for all if then Assume Suppose Define denote not with given real positive integer a an
matrix vector symmetric invertible independent random variable function constant normal density mean i.i.d. of by . ,
"""
STRUCTURE = r"""
$ $ $$ $$ \[ \] \( \) \begin{align} \end{align} \begin{alignat} \end{alignat} \begin{equation*} \end{equation*} \begin
\begin{proof} \end{proof} \begin{theorem} \end{theorem} \begin{verbatim} \end{verbatim} \begin{document} \end{document}
\def \def\a \def\b#1 \edef\a \let \let\a \newcommand \newcommand{\a}[1] \newenvironment{e} \begin{e} \end{e} # #1 ## %
\NewDocumentCommand\b{som} \DeclareMathOperator \DeclarePairedDelimiter\a \newif \iffalse \iftrue \ifx \else \fi \
\IfValueTF \ensuremath \usepackage{physics} \dv \pdv \qty \mqty \section \item \verb \ref \input \newtheorem \" ~
%derivlint: skip <!-- --> <!--derivlint: ``` ```math ```{math} ```{note} ::: :::{math} :label: {#eq-a} @eq-a ` ** ---
**Theorem:** **Proof:** > ## - ]( {eq}`a` <pre &lt; !!!
"""
DIRECTIVES = "skip real positive matrix vector function random independent symmetric define assume x A f X > 0 = , ;"
_PIECE = re.compile(r"\\(?:begin|end)\{\w+\*?\}|\\[A-Za-z]+|\\.|[A-Za-z]{2,}|.", re.S)
_WORDS = {
    "math": MATHEMATICS.split(),
    "prose": PROSE.split(),
    "structure": [*STRUCTURE.split(), "\n", "\n\n", "\n    "],
}


def case(seed):
    """A file's name and content."""
    rng = random.Random(seed)
    text = rng.choice((_mutated, _mutated, _formulas, _formulas, _soup))(rng)
    name = rng.choice(("a.tex", "a.tex", "a.tex", "a.md", "a.md", "<stdin>", "a.ipynb"))
    if name == "a.ipynb":
        text = json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(keepends=True)}]}, indent=1)
    data = bytearray(text.encode(rng.choice(("utf-8",) * 9 + ("utf-16",))))
    if data and rng.random() < 0.05:
        data[rng.randrange(len(data))] = rng.randrange(256)
    return name, bytes(data)


def _words(rng, most, *kinds):
    return " ".join(rng.choice(_WORDS[rng.choice(kinds)]) for _ in range(rng.randint(1, most)))


def _soup(rng):
    return _words(rng, 60, "structure", "structure", "math", "prose").replace(" ", "", rng.randrange(30))


def _formulas(rng):
    """Sound structure around unsound mathematics, which takes the input past the scanner to the parser."""
    parts = (
        lambda: f"$$ {_words(rng, 6, 'math')} = {_words(rng, 6, 'math')} $$",
        lambda: f"\\begin{{align}} {_words(rng, 20, 'math')} \\end{{align}}",
        lambda: f"{_words(rng, 3, 'prose')} ${_words(rng, 4, 'math')}$ {_words(rng, 5, 'prose')}",
        lambda: (
            f"% derivlint: {' '.join(rng.choices(DIRECTIVES.split(), k=rng.randint(0, 3)))} {_words(rng, 2, 'math')}"
        ),
    )
    return "\n".join(rng.choice(parts)() for _ in range(rng.randint(1, 6)))


@cache
def _sample(number):
    return samples(list(FIELDS)[number % len(FIELDS)], number // len(FIELDS))[0].text


def _mutated(rng):
    pieces = _PIECE.findall("\n".join(_sample(rng.randrange(160)) for _ in range(rng.randint(1, 2))))
    for _ in range(rng.randint(1, 5)):
        start = rng.randrange(len(pieces) + 1)
        end = start + rng.choice((0, 1, 1, 2, 8))
        source = rng.randrange(len(pieces) + 1)
        pieces[start:end] = rng.choice(
            (
                [],
                [_words(rng, 2, "math", "math", "math", "structure") + " "],
                pieces[source : source + rng.randint(1, 10)],
                pieces[start:end] * rng.choice((2, 2, 3, 150)),
            )
        )
    return "".join(pieces)


def examine(name, data):
    """Raises unless the input is read without an exception and every place lies in its text."""
    document = load_text(data, name)
    for formula in _formulas_of(document):
        size = len(formula.source.text)
        assert 0 <= formula.start <= formula.end <= size
        assert all(token.text and 0 <= token.start <= token.end <= size for token in formula.tokens)
        formula.retokenize(formula.source.text[formula.start : formula.end])

    derivation = read([document])
    assert not [problem for problem in derivation.problems if problem.message.startswith("internal error")]
    assert len({step.id for step in derivation.steps}) == len(derivation.steps)
    for place in filter(None, [item.place for item in (*derivation.steps, *derivation.problems)]):
        assert place.line >= 1 and 1 <= place.column <= len(place.excerpt) + 1


def _formulas_of(document):
    for block in document.blocks:
        match block:
            case Display(formula) | Directive(formula):
                yield formula
            case Prose(parts):
                yield from (part for part in parts if isinstance(part, Formula))


def shrunk(data, fails):
    """A shorter input that still fails: pieces are dropped while they can be."""
    pieces = _PIECE.findall(data.decode("utf-8", "surrogateescape"))
    for size in (64, 16, 4, 2, 1, 3, 2, 1):
        for start in reversed(range(0, len(pieces), 1 if size < 4 else size)):
            fewer = pieces[:start] + pieces[start + size :]
            if fails("".join(fewer).encode("utf-8", "surrogateescape")):
                pieces = fewer
    return "".join(pieces).encode("utf-8", "surrogateescape")
