import pytest
from source_views import displays, formulas, outline, problems, tex

from derivlint.derivations.documents.sources import load_text


@pytest.mark.parametrize(
    ("opener", "closer", "environment", "numbered"),
    [
        (r"\[", r"\]", "", False),
        ("$$", "$$", "", False),
        (r"\begin{displaymath}", r"\end{displaymath}", "", False),
        (r"\begin{equation}", r"\end{equation}", "equation", True),
        (r"\begin {align*}", r"\end {align*}", "align", False),
        (r"\begin{flalign}", r"\end{flalign}", "flalign", True),
        (r"\begin{gather}", r"\end{gather}", "gather", True),
        (r"\begin{multline*}", r"\end{multline*}", "multline", False),
        (r"\begin{eqnarray}", r"\end{eqnarray}", "eqnarray", True),
        (r"\begin{alignat}{2}", r"\end{alignat}", "alignat", True),
        (r"\begin{IEEEeqnarray}[\small]{rCl}", r"\end{IEEEeqnarray}", "IEEEeqnarray", True),
        (r"\begin{empheq}[box=\fbox]{align*}", r"\end{empheq}", "align", False),
    ],
)
def test_every_display_loses_only_its_outer_environment(opener, closer, environment, numbered):
    content = r" [a] &= b \label{x} \\[2pt] \intertext{as $c$} &= \begin{cases}1\end{cases} "
    document = tex(f"Then {opener}{content}{closer} holds.")
    (formula,) = formulas(document)
    assert outline(document) == ["Then", f"«{content.replace(' ', '')}»", "holds."]
    assert (formula.environment, formula.numbered) == (environment, numbered)
    assert formula.source.text[formula.start : formula.end] == content
    assert not document.problems


def test_an_environment_inside_dollars_stays():
    assert displays(tex("$$\n\\begin{align}a=b\\end{align}$$")) == [r"\begin{align}a=b\end{align}"]


def test_places_count_characters_from_one():
    (formula,) = formulas(tex("Über\n\t\\[ θ = 1 \\]"))
    sign = next(token for token in formula.tokens if token.text == "=")
    place = formula.source.place(sign.start, sign.end)
    assert (place.file, place.line, place.column, place.excerpt) == ("paper.tex", 2, 7, "\t\\[ θ = 1 \\]")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"Let~$x$ be \emph{very} {\bf large}.", "Let ‹x› be very large."),
        (r"It costs \$5 or 10\% of \(y\).", "It costs $5 or 10% of ‹y›."),
        (r"By \eqref{a} and \cref{b, c}\cite[p.~3]{knuth}\label{here}.", "By →a and →b, →c."),
        ("one % $a$\n  two%\n  three", "one twothree"),
        (r"G\"odel and $a$$b$", "Gödel and ‹a›‹b›"),
        (r"$x \text{ if $y$}$ \ensuremath{z}", r"‹x\text{if$y$}› ‹z›"),
        (r"$x^{\hbox to 1em{$y$}}$ $\stack{\small $u$}{v}$", r"‹x^{\hboxto1em{$y$}}› ‹\stack{\small$u$}{v}›"),
        (r"See \href{http://a.b/%7e$}{this}\url{c_$d} and \verb|$$|.", "See this and ."),
    ],
)
def test_prose_is_plain_words(text, expected):
    document = tex(text)
    assert outline(document) == [expected]
    assert not document.problems


def test_paragraphs_items_and_headings():
    text = "\\chapter{A}\\section*[s]{B \\emph{c}}one\n% note\ntwo % note\n\nthree \\begin{itemize}\\item[a] four"
    assert outline(tex(text)) == ["# A", "## B c", "one two", "three", "four"]


@pytest.mark.parametrize(
    "hidden",
    [
        "% \\[ a=b \\]\n",
        r"\iffalse \[ a=b \] \ifx\a\b \else \fi $a \iff b$ \fi",
        r"\iftrue \else \[ a=b \] \fi",
        r"\newif\ifdraft \ifdraft \[ a=b \] \fi",
        r"\newif\iffinal \finaltrue \iffinal \else \[ a=b \] \fi",
        r"\begin{comment} \[ a=b \] { \end{comment}",
        r"\begin{verbatim} $$ % \end{verbatim}",
        r"\begin{lstlisting}[language=TeX] \[ a=b \] \end{lstlisting}",
        r"\begin{minted}{tex} \[ a=b \] \end{minted}",
        r"\excludecomment{draft}\begin{draft} \[ a=b \] \end{draft}",
        r"\newenvironment{off}{\comment}{\endcomment}\begin{off} \[ a=b \] \end{off}",
        r"\newcommand{\hide}[1]{}\hide{\[ a=b \]}",
        r"\lstinline|\[| \mintinline{tex}{\[}",
    ],
)
def test_comments_and_code_are_skipped(hidden):
    document = tex(hidden + r"\[ c=d \]")
    assert (displays(document), problems(document)) == (["c=d"], [])


def test_only_the_body_of_a_whole_document_is_read():
    text = "\\documentclass{article} $a$\n% derivlint: x > 0\n\\begin{document}Text\\end{document} \\[ a=b \\]"
    assert outline(tex(text)) == ["!x>0", "Text"]


def test_theorems_and_proofs():
    text = r"""\newtheorem{hs}[equation]{Main Lemma}\newtheorem*{note}{Remark}\newenvironment{pf}{}{}
        \begin{hs}[Euler]A\end{hs}\begin{proof}[Sketch]B\end{proof}\begin{note}C\end{note}
        \begin{definition}D\end{definition}\begin{pf}E\end{pf}"""
    expected = "<theorem> A </theorem> <proof> B </proof> C <definition> D </definition> <proof> E </proof>"
    assert " ".join(outline(tex(text))) == expected


def test_directives():
    text = "\\def\\s{\\sigma}\n% derivlint: \\s > 0\n\\[ a % derivlint: skip\n = b \\]\n\\[ c \\] %derivlint: skip"
    assert outline(tex(text)) == [r"!\sigma>0", "!!skip", "«a=b»", "!!skip", "«c»"]


@pytest.mark.parametrize(
    ("fault", "column", "message"),
    [
        ("A { stray", 3, "`{` has no closing `}`"),
        ("A } stray", 3, "`}` has no opening `{`"),
        (r"\[ \frac{a}{b = c \]", 12, "`{` has no closing `}`"),
        (r"$$ \text{a = c $$", 9, "`{` has no closing `}`"),
        (r"\section{Open", 9, "`{` has no closing `}`"),
        (r"\newcommand{\a}{b", 16, "`{` has no closing `}`"),
        (r"\def\a#1{#1} $\a{b$", 17, "`{` has no closing `}`"),
        (r"\[ a = b", 1, r"`\[` has no closing `\]`"),
        ("$$ a = b", 1, "`$$` has no closing `$$`"),
        ("Let $x be", 5, "`$` has no closing `$`"),
        (r"\begin{align} a \end{align*}", 1, r"`\begin{align}` has no closing `\end{align}`"),
        (r"\begin{verbatim}", 1, r"`\begin{verbatim}` has no closing `\end{verbatim}`"),
    ],
)
@pytest.mark.parametrize("gap", ["\n\n", "\nand so we have\n"])
@pytest.mark.parametrize("later", ["$$ x=y $$", r"\[ x=y \]", r"\begin{align} x=y \end{align}"])
def test_a_fault_is_reported_and_later_equations_survive(fault, column, message, gap, later):
    document = tex(f"{fault}{gap}{later}\n\n\\[ u=v \\]")
    assert problems(document) == [((1, column), message)]
    assert displays(document)[-2:] == ["x=y", "u=v"]
    assert [formula.error for formula in formulas(document)[-2:]] == [None, None]


def test_an_unclosed_display_is_kept_with_its_error():
    document = tex("\\[ a = b\n\nText")
    assert outline(document) == ["«a=b»", "Text"]
    assert formulas(document)[0].error == document.problems[0]


def test_an_optional_argument_ends_with_its_paragraph():
    document = tex("\\item [0, 1) is open\n\n\\[ a[1] = b \\]")
    assert (displays(document), problems(document)) == (["a[1]=b"], [((1, 7), "`[` has no closing `]`")])


def test_an_unclosed_iffalse_says_what_is_lost():
    assert problems(tex(r"\iffalse \[ a \]")) == [
        ((1, 1), r"`\iffalse` has no `\fi`, so all that follows it is skipped")
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("% $$ a $$\n$$ b $$", ["b"]),
        ("# 5% more $$ a $$\n\n<!-- $$ b $$ -->\n$$ c $$", ["c"]),
        ("```math\na\n```", ["a"]),
        ('{"cells": [{"cell_type": "markdown", "source": "$$ a $$"}]}', ["a"]),
    ],
)
def test_the_format_of_standard_input_is_sniffed(text, expected):
    assert displays(load_text(text)) == expected
