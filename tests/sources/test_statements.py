"""What the scanners tell of theorems, proofs and headings."""

import pytest
from source_views import displays, markdown, outline, tex

from derivlint.derivations.documents.sources.blocks import Boundary, Reference


def starts(document):
    return [block for block in document.blocks if isinstance(block, Boundary) and block.opens]


def described(document):
    return [(start.kind, start.name, start.title, start.label, start.number) for start in starts(document)]


def test_a_statement_has_its_name_title_label_and_number():
    text = r"""\newtheorem{thm}{Theorem}[section]\declaretheorem[name=Assumption]{hy}\section{A}
        \begin{hy}\begin{enumerate}\item\label{item}A\end{enumerate}\end{hy}
        \begin{thm}[\emph{Main}]\label{main}B\label{second}\end{thm}
        \begin{proof}[Proof of Theorem~\ref{main}]C\end{proof}"""
    assert described(tex(text)) == [
        ("assumption", "hy", (), "", "1"),
        ("theorem", "thm", ("Main",), "main", "1.1"),
        ("proof", "proof", ("Proof of Theorem ", Reference("main")), "", ""),
    ]


def test_a_restated_theorem_is_known_again_and_gives_no_second_step():
    text = r"""\newtheorem{lemma}{Lemma}\begin{restatable}[Key]{lemma}{key}\label{k}\[a\]\end{restatable}
        \section{Proof of Lemma~\ref{k}}\key*\begin{proof}B\end{proof}"""
    document = tex(text)
    assert " ".join(outline(document)) == (
        "<theorem> «a» </theorem> ## Proof of Lemma 1 <theorem> </theorem> <proof> B </proof>"
    )
    assert described(document)[:2] == [("theorem", "lemma", ("Key",), "k", "1")] * 2
    assert [start.restates for start in starts(document)] == [False, True, False]
    assert document.blocks[3].parts == ("Proof of Lemma ", Reference("k"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("```{prf:lemma} Key\n:label: k\n$$a$$\n```", ("theorem", "lemma", ("Key",), "k", "")),
        ("::: {#lem-k}\n## Key\n$$a$$\n:::", ("theorem", "lem", ("Key",), "lem-k", "")),
        ('::: {.lemma #k name="Key"}\n$$a$$\n:::', ("theorem", "lemma", ("Key",), "lem:k", "")),
        ('```{lemma, k, name="Key"}\n$$a$$\n```', ("theorem", "lemma", ("Key",), "lem:k", "")),
        ("\\begin{lemma}[Key]\\label{k}\n$$a$$\\end{lemma}", ("theorem", "lemma", ("Key",), "k", "")),
        ("**Assumption 2.1 (Key).**\n$$a$$", ("assumption", "assumption", ("(Key)",), "", "2.1")),
        ("## Proof of @lem-k\n$$a$$", ("proof", "proof", ("Proof of ", Reference("lem-k")), "", "")),
    ],
)
def test_statements_in_markdown(text, expected):
    assert (described(markdown(text)), displays(markdown(text))) == ([expected], ["a"])
