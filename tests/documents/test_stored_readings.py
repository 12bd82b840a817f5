import json
import random
from dataclasses import fields, replace

import pytest
from documents.checked_text import replaced, words

from derivlint.derivations.documents import read, reading
from derivlint.derivations.documents.sections import Section
from derivlint.derivations.documents.sources import load_text
from derivlint.derivations.documents.sources.blocks import Display, Formula
from derivlint.symbolic.checker.auditing import check
from derivlint.symbolic.model.derivation import Edit, Problem
from derivlint.symbolic.terms.term import number

# Each line says something that a later one can use, overrule or be read by.
LINES = [
    *(r"\chapter{One}", r"\section{Two}", r"\section{Three}", r"\section{Four}", r"\subsection{Five}", "", "Words."),
    *(r"\begin{theorem}", r"\end{theorem}", r"\begin{proof}", r"\end{proof}"),
    *("Let $x > 0$.", "Let $x < 0$.", "Let $x$ be real.", "For $x > 1$,", "Suppose that $a + b = 1$."),
    *("Let $A$ and $B$ be matrices.", "Let $A$ be a scalar.", r"Let $v \in \mathbb{R}^n$.", "Here $A$ is symmetric."),
    *("Let $f$ be a function.", "Let $f$ be real.", "Define $f(x) = x^2$.", "Define $y = 2x$.", "Define $y = 3x$."),
    *(
        "Let $X$ be a random variable.",
        "Here $X$ is a constant.",
        r"Let $\bar{y}$ be the mean.",
        r"Assume $x \prec y$.",
    ),
    *(r"By \eqref{e},", "By (1),", "By (2),", "It follows that", "where $b = a$.", "Let $b$ be the total cost."),
    *("% derivlint: skip", "% derivlint: skip step e.1", "% derivlint: skip step L9.1", "% derivlint: function g"),
    *(r"\newcommand{\m}{x}", r"\renewcommand{\m}{2}", r"\[ \m + \m = 2x \]", "% derivlint: assume x >"),
    *(r"\[ \sqrt{x^2} = x \]", r"\[ AB = BA \]", r"\[ (Av)^T = v^T A \]", r"\[ f(x + 1) = fx + f \]"),
    *(r"\[ g(x + 1) = gx + g \]", r"\[ y + y = 4x \]", r"\[ E[aX] = X E[a] \]", r"\[ x = ( \]", r"\[ f' = 2x \]"),
    *(r"\[ L = (a + b)^2 \]", r"\[ L = a^2 + 2ab + b^2 \] \[ a = a \]", r"\[ \sum_{i=1}^n y_i = n \bar{y} \]"),
    *(r"\[ 2x = 4 \]", r"\[ \Rightarrow x = 3 \]", "Let $v$ be a scalar.", r"\[ A^T B = B A^T \]"),
    *(r"\begin{equation} y = x + 1 \label{e} \end{equation}", r"\begin{equation} a^2 = b \end{equation}"),
]


class Shelf(dict):
    def get(self, keys):
        return {key: self[key] for key in keys if key in self}

    put = dict.update


def reading_of(text, shelf=None):
    derivation = read([load_text(text, "paper.tex")], shelf)
    return derivation.steps, derivation.problems


@pytest.fixture
def read_anew(monkeypatch):
    """The numbers of the sections that did not come from the shelf."""
    numbers, transcribe = [], reading.transcribe

    def noted(section, *context):
        numbers.append(section.number)
        return transcribe(section, *context)

    monkeypatch.setattr(reading, "transcribe", noted)
    return numbers


def edited(lines, rng):
    lines, position = list(lines), rng.randrange(len(lines))
    lines[position : position + rng.randint(0, 1)] = rng.choices(LINES, k=rng.randint(0, 1))
    return lines


@pytest.mark.parametrize("seed", range(12))
def test_after_any_edits_the_shelf_changes_nothing(seed, read_anew):
    rng, shelf = random.Random(seed), Shelf()
    lines = [rng.choice(LINES[:5] if rng.random() < 0.15 else LINES) for _ in range(40)]
    spared = 0
    for _ in range(20):
        text = "\n".join(lines := edited(lines, rng))
        fresh, sections = reading_of(text), len(read_anew)
        assert reading_of(text, shelf) == fresh
        spared += 2 * sections - len(read_anew)
        read_anew.clear()
    assert spared > 0


BOOK = r"""\section{Notation}
Define \[ y = 2x \]
\section{Other}
\[ a + a = 2a \]
\section{Use}
\[ y + y = 4x \]
\section{Last}
\[ (b + c)^2 = b^2 + 2bc + c^2 \]
"""


@pytest.mark.parametrize(
    ("old", "new", "sections", "verdicts"),
    [
        ("", "", [], "given proved proved proved"),
        ("", "% A line that moves all the rest.\n", [], "given proved proved proved"),
        ("= 2a", "=\n3a", [2], "given refuted proved proved"),
        ("2x", "3x", [1, 3], "given proved refuted proved"),
    ],
)
def test_only_the_edited_section_and_those_that_use_it_are_read_again(read_anew, old, new, sections, verdicts):
    shelf = Shelf()
    reading_of(BOOK, shelf)
    read_anew.clear()
    assert words(check(read([load_text(BOOK.replace(old, new, 1), "paper.tex")], shelf))) == verdicts
    assert read_anew == sections


def test_a_stored_section_is_repaired_at_its_new_place(read_anew):
    shelf, text = Shelf(), BOOK.replace("2bc", "3bc")
    reading_of(text, shelf)
    read_anew.clear()
    moved = "\n\n" + text.replace(r"\[ (b", r"    \[ (b")
    [finding] = check(read([load_text(moved, "paper.tex")], shelf)).findings
    assert (read_anew, finding.steps) == ([], ("L10.1",))
    assert replaced(moved, finding.repair.replacement) == moved.replace("3bc", "2bc")


def test_a_line_is_repaired_from_a_subsection_that_continues_it():
    text = r"""\section{Outer}
\[ L = (a + b)^2 - b^2 = a^2 + 3ab \]
\subsection{Inner}
It follows that \[ L = a (a + 2b) \]"""
    derivation = read([load_text(text, "paper.tex")])
    change = derivation.spell(derivation.steps[-1].before, Edit((((1, 0), number(2)),), "number"))
    assert replaced(text, change) == text.replace("3ab", "2ab")


def test_the_fingerprint_covers_each_field_of_a_formula():
    formula = load_text(r"\[ a = b \]", "paper.tex").blocks[0].formula
    changes = {
        "source": load_text(r"\[ a = b \]", "paper.md").blocks[0].formula.source,
        "start": formula.start - 1,
        "end": formula.end + 1,
        "tokens": formula.tokens[1:],
        "environment": "align",
        "numbered": True,
        "label": "e",
        "error": Problem("endless", "paper.tex"),
    }
    assert {field.name for field in fields(Formula)} == {*changes, "retokenize"}  # which only repairs use
    variants = [formula, *(replace(formula, **{name: value}) for name, value in changes.items())]
    assert len({Section(0, "paper.tex", (Display(one),), 1).fingerprint for one in variants}) == len(variants)


def test_text_cannot_pose_as_an_anchor():
    source = "$$ a = a \\tag{\0line 9 9\0} $$"
    notebook = json.dumps({"cells": [{"cell_type": "markdown", "source": source}]})
    for document in (load_text(source, "paper.md"), load_text(notebook, "paper.ipynb")):
        [step] = read([document]).steps
        assert step.id.startswith("\ufffdline")
