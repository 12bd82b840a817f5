"""The numbers of equations and theorems, against what pdflatex writes to its .aux file."""

import re
import subprocess

import pytest
from source_views import formulas, tex

from derivlint.derivations.documents import read
from derivlint.derivations.documents.sources.blocks import Boundary

PIECES = {
    "E": r"\begin{equation} a = b \label{?} \end{equation}",
    "A": r"\begin{align} a &= b \label{?} \\ &= \begin{pmatrix} c \\ d \end{pmatrix} \nonumber"
    r"\\ &= e \label{?} \end{align}",
    "G": r"\begin{gather} a = b \tag{T} \label{?} \\ c = \sum_{\substack{i \\ j}} d \label{?} \\ \end{gather}",
    "M": r"\begin{multline} a = b \\ + c \label{?} \end{multline}\begin{eqnarray*} a &=& b \end{eqnarray*}",
    "N": r"\begin{align*} a &= b \\ &= c \addtocounter{equation}{1}\tag{\theequation} \label{?} \end{align*}",
    "T": r"\begin{theorem}\label{?} A \end{theorem}\begin{lemma}[L]\label{?} B \end{lemma}",
}
DOCUMENTS = [
    ("article", r"\section{s} <E><A><G><M><N><T> \setcounter{equation}{20}<E> \appendix\section{s}<E><T>"),
    (
        "article",
        r"\numberwithin{equation}{section}<E>\section{s}<A>\section*{s}<E>\section{s}<N>"
        r"\begin{subequations}<A><E>\end{subequations}<E>\appendix\section{s}<E>\section{s}\subsection{s}<A>",
    ),
    (
        "book",
        r"\frontmatter\chapter{c}<E>\mainmatter\chapter{c}<E>\section{s}<T>\chapter{c}<A>\chapter*{c}<E>"
        r"\appendix\chapter{c}\section{s}<E><T>",
    ),
    (
        "report",
        r"\chapter{c}\counterwithout{equation}{chapter}<E>\chapter{c}<E>\counterwithin{equation}{section}\section{s}<E>"
        r"\renewcommand{\theequation}{S\Roman{section}-\alph{equation}}\section{s}<A>"
        r"\newcounter{kept}\setcounter{kept}{\value{equation}}\section{s}\setcounter{equation}{\value{kept}}<E>",
    ),
    ("amsbook", r"\chapter{c}\section{s}<E>\chapter{c}\section{s}<E><T>"),
]


def document_text(documentclass, body):
    labels = iter(range(1000))
    body = re.sub(r"\?", lambda _: f"n{next(labels)}", re.sub("<(.)>", lambda piece: PIECES[piece[1]], body))
    theorems = r"\newtheorem{theorem}{Theorem}[section]\newtheorem{lemma}[theorem]{Lemma}"
    return rf"\documentclass{{{documentclass}}}\usepackage{{amsmath}}{theorems}\begin{{document}}{body}\end{{document}}"


@pytest.mark.parametrize(("documentclass", "body"), DOCUMENTS, ids=range(len(DOCUMENTS)))
def test_numbers_are_those_that_latex_prints(tmp_path, program, documentclass, body):
    text = document_text(documentclass, body)
    (tmp_path / "a.tex").write_text(text)
    command = [program("pdflatex"), "-draftmode", "-halt-on-error", "a.tex"]
    subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    printed = dict(re.findall(r"\\newlabel\{(n\d+)\}\{\{+([^{}]*)", (tmp_path / "a.aux").read_text()))

    document = tex(text)
    ours = {block.label: block.number for block in document.blocks if isinstance(block, Boundary) and block.label}
    for formula in formulas(document):
        for label in re.compile(r"\\label\{(n\d+)\}").finditer(text, formula.start, formula.end):
            ours[label[1]] = formula.number_at(label.start())
    assert ours == printed and len(printed) == text.count(r"\label")


def test_steps_keep_their_ids_and_carry_the_number_of_their_row():
    text = document_text(
        "article", r"\numberwithin{equation}{section}\section{s}<E>\section{s}<A>\[ a = b \quad (7) \]"
    )
    steps = [(step.id, step.equation) for step in read([tex(text)]).steps]
    assert steps == [("1.1", "1.1"), ("2.1", "2.1"), ("2.2", "2.2"), ("2.3", "2.2"), ("7.1", "7")]


def test_a_number_after_eqno():
    (step,) = read([tex(r"$$ a = b \eqno(3.1) $$")]).steps
    assert (step.id, step.equation, step.unread) == ("L1.1", "3.1", "")


def test_numbers_that_depend_on_later_references_are_not_guessed():
    (step,) = read([tex(r"\mathtoolsset{showonlyrefs}\begin{equation} a = b \end{equation}")]).steps
    assert (step.id, step.equation) == ("1.1", "")
