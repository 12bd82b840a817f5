"""Hypotheses, assumptions and update rules reach a proof that stands elsewhere, and no other."""

import pytest
from documents.checked_text import equation, last, word

PREAMBLE = r"\newtheorem{theorem}{Theorem} \newtheorem{lemma}{Lemma} \newtheorem{assumption}{Assumption} "
POSITIVE = r"\begin{theorem}\label{pos} Let $x > 0$. Then the claim holds. \end{theorem}"
NEGATIVE = r"\begin{theorem}\label{neg} Let $x < 0$. Then the claim holds. \end{theorem}"
USE = r"We have \[ |x| + x = 2x \]"
LEMMA = r"\begin{lemma} Let $y > 1$. Then the bound holds. \end{lemma} \begin{proof} Clear. \end{proof}"


def verdict(text, name="paper.tex"):
    return word(last(PREAMBLE * name.endswith(".tex") + text, name))


@pytest.mark.parametrize(
    "proof",
    [
        r"\begin{proof}[Proof of Theorem~\ref{LABEL}] USE \end{proof}",
        r"\section{Proofs} \begin{proof}[Proof of Theorem NUMBER] USE \end{proof}",
        r"\section{Proof of Theorem~\ref{LABEL}} USE",
        r"\section{Proof of \cref{LABEL}} \subsection{First step} \begin{proof} USE \end{proof}",
        r"\section{Proofs} \noindent\emph{Proof of Theorem~\ref{LABEL}:} USE",
        r"\section{Proofs} \begin{lemma}[Theorem \ref{LABEL}, restated] It holds. \end{lemma} \begin{proof} USE",
        r"\section{More} \begin{lemma} Under the hypotheses of Theorem~\ref{LABEL} it holds. \end{lemma}"
        r"\begin{proof} USE \end{proof}",
    ],
)
def test_a_proof_has_the_hypotheses_of_the_theorem_that_it_names(proof):
    text = rf"\section{{Results}} {POSITIVE} {NEGATIVE} " + proof.replace("USE", USE)
    assert verdict(text.replace("LABEL", "pos").replace("NUMBER", "1")) == "proved"
    assert verdict(text.replace("LABEL", "neg").replace("NUMBER", "2")) == "refuted"


def test_a_label_may_hold_spaces_and_a_proof_may_cite_other_theorems():
    text = POSITIVE.replace("pos", "main one") + NEGATIVE + r"\section{Proofs} Proof of Theorem~\ref{main one}: "
    assert verdict(text + rf"we argue as for Theorem~\ref{{neg}}. {USE}") == "proved"


def test_a_restatable_theorem_brings_its_hypotheses():
    theorem = r"\begin{restatable}{theorem}{main}\label{main} Let $x > 0$. Then it holds. \end{restatable}"
    assert verdict(rf"{theorem} {NEGATIVE} \section{{Proofs}} \main* \begin{{proof}} {USE} \end{{proof}}") == "proved"


def test_a_proof_in_markdown_names_its_theorem_by_number():
    text = "**Theorem 1.** Let $x > 0$. Then it holds.\n\n## Proof of Theorem 1\n\nWe have\n\n$$ |x| + x = 2x $$\n"
    assert verdict(text, "p.md") == "proved"
    assert verdict(text.replace("Proof of", "Beyond"), "p.md") == "conditional"


@pytest.mark.parametrize(
    "text",
    [
        POSITIVE + r"Recall that \[ 1 + 1 = 2 \] \begin{proof} USE \end{proof}",
        POSITIVE + rf"\begin{{proof}} {LEMMA} USE \end{{proof}}",
        POSITIVE + r"\begin{proof} \begin{lemma} It holds. \end{lemma} \begin{proof} USE \end{proof} \end{proof}",
        POSITIVE + r"\begin{proof} \paragraph{First step} USE \end{proof}",
    ],
)
def test_hypotheses_survive_an_interruption(text):
    assert verdict(text.replace("USE", USE)) == "proved"


@pytest.mark.parametrize(
    "text",
    [
        POSITIVE + r"\section{Proof of Theorem~\ref{pos}} Clear. \section{Outlook} USE",
        POSITIVE + r"\section{Discussion of Theorem~\ref{pos}} USE",
        POSITIVE + rf"\begin{{proof}} {LEMMA} \end{{proof}} USE",
        POSITIVE + r"\begin{proof} Clear. \end{proof} \begin{proof} USE \end{proof}",
        POSITIVE + r"\begin{lemma}[Extension of Theorem \ref{pos}] It holds. \end{lemma} \begin{proof} USE \end{proof}",
        POSITIVE + r"\begin{lemma} If not as in Theorem~\ref{pos}, it holds. \end{lemma} \begin{proof} USE \end{proof}",
        POSITIVE + NEGATIVE + r"\section{Proof of Theorems \ref{pos} and \ref{neg}} USE",
    ],
)
def test_hypotheses_reach_no_other_place(text):
    assert verdict(text.replace("USE", USE)) == "conditional"


def test_a_conclusion_does_not_reach_the_appendix():
    theorem = r"\begin{theorem}\label{t} Let $x$ be real. Then" + equation("|x| = x", "e") + r"\end{theorem}"
    assert verdict(rf"{theorem} \section{{Proof of Theorem~\ref{{t}}}} By \eqref{{e}}, \[ |x| + x = 2x \]") != "proved"


@pytest.mark.parametrize(
    ("first", "second", "claim"),
    [
        ("Let $s = a + b$.", "Let $s = a - b$.", "s - a = SIGN b"),
        (r"Define \[ x_{t+1} = x_t + g_t \]", r"Define \[ x_{t+1} = x_t - g_t \]", "2x_{t+1} - 2x_t = SIGN 2g_t"),
    ],
)
def test_letters_mean_in_a_proof_what_they_meant_in_its_theorem(first, second, claim):
    text = rf"\section{{Method}} {first} \section{{Result}} \begin{{theorem}}\label{{t}} It holds. \end{{theorem}}"
    text += rf"\section{{Variant}} {second} \section{{Proof of Theorem~\ref{{t}}}} "
    then, now = (rf"We have \[ {claim.replace('SIGN', sign)} \]" for sign in ("", "-"))
    assert verdict(text + then) == "proved"
    assert verdict(text + now) != "proved"
    assert verdict(text + r"\section{Outlook}" + now) == "proved"


ASSUMPTIONS = (
    r"\section{Setting} \begin{assumption}\label{x} We have \[ x > 0 \] \end{assumption}"
    r"\begin{assumption}\label{y} Let $y > 0$. \end{assumption} \section{Results}"
)


@pytest.mark.parametrize(
    ("hypothesis", "expected"),
    [
        ("The claim holds.", "proved"),
        (r"Under Assumption~\ref{x}, the claim holds.", "proved"),
        ("Suppose that Assumptions 1 and 2 hold. Then so does the claim.", "proved"),
        (r"Under Assumption~\ref{y}, the claim holds.", "conditional"),
        (r"If $y = 1$, then Assumption~\ref{x} holds.", "conditional"),
        (r"Under Assumption~\ref{y}, Assumption~\ref{x} holds.", "conditional"),
        (r"The claim holds even without Assumption~\ref{x}.", "conditional"),
    ],
)
@pytest.mark.parametrize("between", ["", r"\section{Proof of Theorem~\ref{t}}"])
def test_an_assumption_stands_unless_the_theorem_names_others(hypothesis, between, expected):
    theorem = rf"\begin{{theorem}}\label{{t}} {hypothesis} \end{{theorem}}"
    assert verdict(rf"{ASSUMPTIONS} {theorem} {between} \begin{{proof}} {USE} \end{{proof}}") == expected


def test_what_is_assumed_throughout_outlives_its_section():
    assert verdict(rf"\section{{One}} Throughout the paper, let $x > 0$. \section{{Two}} {USE}") == "proved"


def test_a_hypothesis_may_cite_an_equation():
    text = r"\section{One} Assume" + equation("p + q = 1", "sum") + r"\section{Two} \begin{theorem} HYPOTHESIS"
    text += r"Then it holds. \end{theorem} \begin{proof} We have \[ p^2 + pq = p \] \end{proof}"
    assert verdict(text.replace("HYPOTHESIS", r"Suppose that \eqref{sum} holds. ")) == "proved"
    assert verdict(text.replace("HYPOTHESIS", "")) == "conditional"
    assert verdict(text.replace("HYPOTHESIS", r"If $p > 0$, then \eqref{sum} holds. ")) == "conditional"


BOUND = r"\begin{lemma}\label{step} Let $\eta \le 1$. Then \[ u \le v \] \end{lemma}"


@pytest.mark.parametrize(
    ("here", "expected"),
    [(r"Let $\eta \le 1$.", "proved"), ("", "conditional"), (r"Let $\eta = 2$.", "needs-context")],
)
def test_a_cited_result_needs_its_hypotheses(here, expected):
    assert verdict(rf"{BOUND} {here} By Lemma \ref{{step}}, \[ r = u + b \le v + b \]") == expected


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (r"By Assumption \ref{sum}, we have", "proved"),
        (r"Assumption \ref{sum} is not restrictive. We have", "proved"),
        (r"Without Assumption \ref{sum}, we have", "conditional"),
        (r"We now drop Assumption \ref{sum}. Then", "conditional"),
        (r"Suppose that Assumption \ref{sum} does not hold. Then", "conditional"),
    ],
)
def test_the_text_may_do_without_a_standing_assumption(words, expected):
    standing = r"\begin{assumption}\label{sum} $a + b = 1$. \end{assumption} \section{More}"
    assert verdict(rf"{standing} {words} \[ r = 2a + 2b = 2 \]") == expected


def test_a_hypothesis_after_the_claim_raises_no_false_alarm():
    proof = r"\end{theorem} \begin{proof} We have \[ r = E[(X+c)^2] = E[X^2] + c^2 \]"
    assert verdict(r"\begin{theorem} All is well if $X$ has mean zero. " + proof) == "needs-context"
    assert verdict(r"\begin{theorem} All is well. " + proof) == "refuted"


def test_a_refuted_result_is_not_offered_with_its_hypotheses():
    lemma = r"\begin{lemma}\label{l} Let $c > 0$. Then \[ (a+b)^2 = a^2 + b^2 \] \end{lemma}"
    assert verdict(lemma + r"By Lemma \ref{l}, \[ r = (a+b)^2 + w = a^2 + b^2 + w \]") == "needs-context"
