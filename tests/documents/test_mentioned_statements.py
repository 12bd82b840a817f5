"""What the text does not assert, or asserts in another branch, proves nothing. It may still explain a failure."""

import random

import pytest
from documents.checked_text import last, link, word

USES = {
    "s = a + b": "2s = 2a + 2b",
    "a + b = 1": "2a + 2b = 2",
    "v_j + u_j = 1": r"\sum_{j=1}^n (v_j + u_j) = n",
    "x_{t+1} = x_t - g_t": "x_{t+1} + g_t = x_t",
    r"a + b \le c": r"2a + 2b \le 2c",
    r"\mathbb{E}[X] = \mu": r"\mathbb{E}[2X] = 2\mu",
    "p + w = (a+b)^2 = a^2 + 2ab + b^2": "p + w - a^2 = 2ab + b^2",
}
NEEDED = {
    "q = 1": "q a^2 + q b + q = a^2 + q b + q",
    "a + b = 1": "a^2 - b^2 + c = a - b + c",
    "a b = 1": "(a+b)^2 = a^2 + b^2 + 2",
    r"\sum_{j=1}^n v_j = 0": r"\sum_{j=1}^n (v_j + c)^2 = \sum_{j=1}^n v_j^2 + n c^2",
    "v_j^2 = v_j": r"\sum_{j=1}^n (v_j^2 + u_j) = \sum_{j=1}^n (v_j + u_j)",
    r"0 \le a \le 1": r"a^2 + b \le a + b",
    "u^T v = 0": r"\|u+v\|^2 = \|u\|^2 + \|v\|^2",
}


def verdicts(template, claims, form=r"\[ {} \]"):
    chosen = random.Random(template).sample(sorted(claims), 4)
    return {link(claims[statement], template.replace("#", form.format(statement))) for statement in chosen}


@pytest.mark.parametrize(
    ("asserted", "other"),
    [
        ("It is clear that # Now", "It is not true that # Now"),
        ("It is not hard to see that # Hence", "We do not assume # Hence"),
        ("The condition # holds. Hence", "The condition # need not hold. Hence"),
        ("Equality holds when # Then", "Equality holds when # In general,"),
        ("The method stops when # which gives", "The method stops when # Before that,"),
        ("One might hope that # This gives", "One might hope that # We compute"),
        ("Approximately, # Hence", "Approximately, # The exact value is"),
        ("We have # Now", "We have # in the limit. Now"),
        ("Let $z=0$. Then # Hence", "Let $z=0$. Then # Now let $z=1$. Then"),
        ("For $z>0$ we have # Hence", "For $z>0$ we have # For $z<0$ we have"),
        ("Suppose the graph is connected. Then # Hence", "Suppose the graph is connected. Then # If it is not, then"),
        (
            r"Assume the following. \begin{enumerate} \item First, # \item $z>0$. \end{enumerate} Then",
            r"Assume one of the following. \begin{enumerate} \item First, # \item $z>0$. \end{enumerate} Then",
        ),
    ],
)
def test_a_display_proves_only_where_it_is_asserted(asserted, other):
    assert verdicts(asserted, USES) == {"proved"}
    assert verdicts(other, USES).isdisjoint({"proved", "refuted"})


def test_what_a_passing_value_gives_does_not_last():
    assert link("2a + 2b = 2", "Adding these gives $a + b = 1$. Hence") == "proved"
    assert link("2a + 2b = 2", "Setting $z = 0$ gives $a + b = 1$. Hence") == "needs-context"


@pytest.mark.parametrize(
    ("template", "form"),
    [
        ("One can show that # Hence", r"\[ {} \]"),
        ("Equality holds when # in which case", r"\[ {}, \]"),
        (r"\begin{lemma} We have # \end{lemma} \begin{proof} Clear. \end{proof} Hence", r"\[ {} \]"),
        (r"\begin{theorem} All is well if #. \end{theorem} \begin{proof} We have", "${}$"),
        (r"\begin{theorem} Under the condition # all is well. \end{theorem} \begin{proof} We have", r"\[ {} \]"),
        (r"\section{A} We derive # \section{B} We have", r"\[ {} \]"),
        (r"\subsection{The case #} We have", "${}$"),
    ],
)
def test_a_relation_that_gave_no_fact_may_explain_the_failure(template, form):
    assert "refuted" not in verdicts(template, NEEDED, form)


def test_without_it_the_same_steps_are_refuted():
    assert {link(claim, "We compute") for claim in NEEDED.values()} == {"refuted"}


def test_a_mention_excuses_only_what_it_explains():
    before = r"\section{A} We derive \[ a + b = 1 \] \section{B} We have"
    excused = last(before + r"\[ r = a^2 - b^2 + c = a - b + c \]")
    assert excused.verdict.detail == "false as read, but not with $a + b = 1$, which the text mentions"
    assert link("a^2 - b^2 + c = a + b + c", before) == "refuted"


def test_a_result_does_not_excuse_its_own_proof():
    theorem = r"\begin{theorem} We have \[ (a+b)^2 = a^2 + b^2 \] \end{theorem} \begin{proof} Clearly"
    assert link("(a+b)^2 = a^2 + b^2", theorem) == "refuted"


def test_both_ends_of_a_displayed_range_count():
    assert link(r"a^2 + b \le a + b", r"We have \[ 0 \le a \le 1 . \] Then") == "proved"
    assert link(r"a^2 + b \le a + b", r"We have \[ 0 \le a \le 2 . \] Then") != "proved"


def test_a_fact_with_a_misread_derivative_blocks_no_other_step():
    before = r"Assume that \[ \frac{\partial (xy + x)}{\partial (xy)} = x + y \]"
    assert link("(x+y)^2 = x^2 + 2xy + y^2", before) == "proved"


@pytest.mark.parametrize("special", ["b = 0", "a_1 = a_2"])
def test_a_special_case_that_would_excuse_most_slips_does_not(special):
    before = rf"\section{{A}} We derive \[ {special} \] \section{{B}} We have"
    assert link("(a_1 + b)^2 + a_2 b = a_1^2 + 2 a_2 b + b^2 + a_2 b", before) == "refuted"


@pytest.mark.parametrize(
    "lead", ["To see that # note that", "We shall see that # Indeed,", "The aim is to derive # First,"]
)
@pytest.mark.parametrize("form", [r"\[ {}, \]", "${}$,"])
def test_a_goal_is_no_premise_of_its_own_proof(lead, form):
    assert link("2a + 2b = 2", lead.replace("#", form.format("a + b = 1"))) == "needs-context"


def test_what_the_author_works_to_obtain_is_one():
    assert link("2a + 2b = 2", r"We add the two to obtain \[ a + b = 1 . \] Hence") == "proved"


def test_what_leads_to_an_absurdity_ends_with_it():
    start = r"Let $x \ge 0$. Suppose, for a contradiction, that $x > 1$. Then $T(x) \le 1 < x$"
    assert link(r"x^2 + x \ge 2x", start + ". Hence") == "proved"
    assert link(r"x^2 + x \ge 2x", start + ", which is absurd. We estimate") != "proved"


@pytest.mark.parametrize("claim", ["(a+b)^2 = a^2 + b^2", r"y = \log(a+b) = \log a + \log b"])
@pytest.mark.parametrize(
    "template",
    [
        "In general we do not have #",
        "We never have #",
        "The identity # fails in general.",
        "The bound is tight for #",
        "Equality holds if and only if #",
        "We have # if one of the terms vanishes.",
    ],
)
def test_a_display_that_is_denied_or_left_open_is_not_refuted(template, claim):
    assert word(last(rf"We have \[ {claim} \]")) == "refuted"
    assert word(last(template.replace("#", rf"\[ {claim} \]"))) != "refuted"


def test_neither_of_two_displayed_alternatives_is_a_fact():
    assert link("2a + 2b = 2", r"Either \[ a + b = 0 \] or \[ a + b = 1 . \] Hence") == "needs-context"
    assert link("2a + 2b = 2", r"We have \[ a = 1 - b \] or \[ a + b = 1 . \] Hence") == "proved"
