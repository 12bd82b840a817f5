"""How long a statement lasts, and how far a citation reaches."""

import pytest
from documents.checked_text import audit, derivation, equation, last, premises, replaced, verdicts, word

from derivlint.symbolic.model.derivation import Edit
from derivlint.symbolic.terms.term import number


@pytest.mark.parametrize(
    "use",
    [
        r"By \eqref{sum}, \[ p^2 + pq = p \]",
        r"By (1), \[ p^2 + pq = p \]",
        r"Then \[ p^2 + pq \overset{\eqref{sum}}{=} p \]",
        r"Then \[ p^2 + pq = p \quad \text{by \eqref{sum}} \]",
    ],
)
def test_a_cited_equation_reaches_across_sections(use):
    text = r"\section{One} Assume" + equation("p + q = 1", "sum") + r"\section{Two}"
    entry = last(text + use)
    assert (word(entry), premises(entry)) == ("proved", ["(1)"])
    assert word(last(text + use.replace("+ pq", "- pq"))) != "proved"


def test_citing_an_overruled_definition_raises_no_false_alarm():
    text = "Define" + equation("s = a + b", "old") + "Now redefine" + equation("s = a - b", "new")
    assert word(last(text + r"By \eqref{old} we get \[ 2s - 2a = 2b \]")) == "needs-context"
    assert word(last(text + r"By \eqref{new} we get \[ 2s - 2a = 2b \]")) == "refuted"


@pytest.mark.parametrize(
    ("history", "now", "before"),
    [
        (r"Let $s = a + b$. \[ s - a = b \] Now let $s = a - b$.", "2s - 2a = -2b", "2s - 2a = 2b"),
        (r"Define \[ s = a + b \] Now redefine \[ s = a - b \]", "2s - 2a = -2b", "2s - 2a = 2b"),
        (r"Let $x > 0$. \[ |x| + x = 2x \] Now let $x < 0$.", "|x| + 3x = 2x", "|x| + 3x = 4x"),
        (r"For $x > 0$, \[ |x| + x = 2x \] For $x < 0$,", "|x| + 3x = 2x", "|x| + 3x = 4x"),
    ],
)
def test_a_new_meaning_ends_the_old_one(history, now, before):
    assert word(last(rf"{history} we have \[ {now} \]")) == "proved"
    assert word(last(rf"{history} we have \[ {before} \]")) == "refuted"


@pytest.mark.parametrize(
    ("between", "expected"),
    [
        ("", "proved"),
        (r"\subsection{Inner}", "proved"),
        (r"\section{Two}", "conditional"),
        (r"\section{Two} Let $x$ be any real number.", "refuted"),
    ],
)
def test_a_range_lasts_for_its_section(between, expected):
    assert verdicts(rf"\section{{One}} Let $x > 0$. {between} Then \[ |x| + x = 2x \]") == expected


def test_a_fact_of_an_earlier_section_is_named_as_an_assumption():
    entry = last(r"\section{Weights} Assume $p + q = 1$. \section{Two} Then \[ p^2 + pq = p \]")
    assert word(entry) == "conditional"
    assert "Weights" in entry.verdict.needs[0].name


@pytest.mark.parametrize(
    ("definition", "proved"),
    [
        (r"Let $s = 2a$.", True),
        (r"Let $s = 2$ and $a = 1$.", False),
        (r"\begin{example} Let $s = 2a$. \end{example}", False),
    ],
)
def test_only_a_general_definition_outlives_its_section(definition, proved):
    text = rf"\section{{One}} {definition} \section{{Two}} Then \[ s^2 + a = 4a^2 + a \]"
    assert (verdicts(text) == "proved") == proved


@pytest.mark.parametrize(("value", "verdict"), [("2", "proved"), ("3", "refuted")])
def test_an_arrow_reaches_back_over_a_heading(value, verdict):
    assert word(last(rf"Suppose \[ 2x = 4 \] \section{{Result}} \[ \implies x = {value} \]")) == verdict


def test_a_name_defined_before_a_heading_can_be_the_repair():
    text = r"Define $s = \sqrt{a^2+b^2+1}$. \subsection{Use} Hence \[ \frac{a^2+b^2+1}{\sqrt{a^2+b^2+1}} = a \]"
    [finding] = audit(text).findings
    assert finding.repair.replacement.new == "s"


@pytest.mark.parametrize(("second", "proved"), [("Let $v$ be a scalar.", True), ("", False)])
def test_capitals_commute_again_once_nothing_is_a_vector(second, proved):
    text = rf"\section{{One}} Let $v \in \mathbb{{R}}^n$. \section{{Two}} {second} \section{{Three}}"
    assert (verdicts(text + r"\[ (A+B)^2 = A^2 + 2AB + B^2 \]") == "proved") is proved


def test_a_label_cannot_take_the_id_of_another_step():
    labels = ("e", "e", "e~2")
    checked = audit("".join(rf"Hence \[ a + a = {2 + n % 2}a \label{{{label}}} \]" for n, label in enumerate(labels)))
    assert [word(entry) for entry in checked.steps] == ["proved", "refuted", "proved"]


def test_a_line_is_repaired_from_a_subsection_that_continues_it():
    text = r"""\section{Outer}
\[ L = (a + b)^2 - b^2 = a^2 + 3ab \]
\subsection{Inner}
It follows that \[ L = a (a + 2b) \]"""
    read = derivation(text)
    change = read.spell(read.steps[-1].before, Edit((((1, 0), number(2)),), "number"))
    assert replaced(text, change) == text.replace("3ab", "2ab")
