"""Theorems and their proofs, and steps that lean on a false one."""

import pytest
from documents.checked_text import audit, equation, last, premises, verdicts, word, words

THEOREMS = [
    (r"\begin{theorem} Let $a, b$ be real. Then \[ CLAIM \] \end{theorem} \begin{proof} PROOF \end{proof}", "p.tex"),
    (r"\begin{lemma} For real $a, b$ we have $CLAIM$. \end{lemma} \begin{proof} PROOF \end{proof}", "p.tex"),
    ("**Theorem.** Let $a, b$ be real. Then\n\n$$ CLAIM $$\n\n**Proof.** PROOF\n", "p.md"),
]


@pytest.mark.parametrize(("template", "name"), THEOREMS)
@pytest.mark.parametrize("cited", ["We have", r"By \eqref{claim} we have"])
def test_a_statement_is_no_premise_of_its_proof(template, name, cited):
    text = template.replace("CLAIM", r"(a+b)^2 = a^2 + b^2 \label{claim}")
    checked = audit(text.replace("PROOF", cited + "\n\\[ 2(a+b)^2 = 2a^2 + 2b^2 \\]\n"), name)
    assert checked.steps
    assert "proved" not in words(checked)


@pytest.mark.parametrize("claim", [r"Then $a = b$.", r"Then \[ a = b \]", r"Then $a$ is positive."])
def test_a_conclusion_of_any_form_is_no_premise(claim):
    text = rf"\begin{{theorem}} Let $a, b$ be real and $b > 0$. {claim} \end{{theorem}}"
    assert word(last(text + r"\begin{proof} Hence \[ |a| + b = a + b \] \end{proof}")) != "proved"


def test_hypotheses_hold_in_the_proof_and_no_further():
    theorem = r"\begin{theorem} Let $x > 0$. Then \[ |x| + x = 2x \] \end{theorem}"
    proof = r"\begin{proof} We have \[ |x| + x = x + x = 2x \] \end{proof}"
    checked = audit(theorem + proof + r"Hence \[ |x| + 3x = 4x \]")
    assert words(checked) == "proved proved proved conditional"


def test_a_statement_falls_with_a_slip_in_its_proof():
    text = (
        r"\begin{theorem} Let $L = (a+b)^2 - b^2$. Then \[ L = a^2 - 2ab \] \end{theorem}"
        r"\begin{proof} We have \[ L = (a+b)^2 - b^2 = a^2 - 2ab \] \end{proof}"
    )
    checked = audit(text)
    assert word(checked.steps[0]) != "proved"
    assert [finding.reaches for finding in checked.findings] == [(checked.steps[0].step.id,)]


def test_a_step_that_needs_a_refuted_equation_says_so():
    text = "We have" + equation("(a+b)^2 = a^2 - 2ab + b^2", "slip")
    first, second = audit(text + r"By \eqref{slip}, \[ 3(a+b)^2 + 6ab = 3a^2 + 3b^2 \]").steps
    assert word(first) == "refuted"
    assert word(second) == "needs-context"
    assert second.tainted_by == (first.step.id,)
    assert first.step.id in second.verdict.detail


def test_a_step_that_can_do_without_a_refuted_equation_is_proved():
    text = "We have" + equation("(a+b)^2 = a^2 - 2ab + b^2", "slip")
    entry = last(text + r"By \eqref{slip}, \[ (a+b)^2 - b^2 = a(a + 2b) \]")
    assert (word(entry), entry.tainted_by, premises(entry)) == ("proved", (), [])


def test_a_step_is_not_proved_by_way_of_a_conditional_one():
    text = "We have" + equation(r"\sqrt{x^2} + 1 = x + 1", "root") + r"By \eqref{root}, \[ 2\sqrt{x^2} + 2 = 2x + 2 \]"
    assert verdicts(text) == "conditional conditional"


def proved_later(result, proof):
    statement = rf"Let $a \le b$ and $b \le c$. Then {equation(result, 'bound')}"
    theorem = rf"\begin{{theorem}}\label{{main}} {statement} \end{{theorem}}"
    return audit(
        rf"\section{{Results}} {theorem} So \[ 2(a + b) = 2a + 2b \] \section{{Proofs}}"
        rf"\begin{{proof}}[Proof of Theorem \ref{{main}}] {proof} \end{{proof}}"
    )


def test_a_statement_is_checked_against_a_proof_in_a_later_section():
    checked = proved_later("u(a) \\le 2c", r"Let $u(a) = a + b$. We have \[ u(a) \le b + b \le 2c \]")
    assert words(checked) == "proved proved proved proved"
    assert checked.steps[0].step.id == "1.1"
    assert checked.steps[0].step.rests_on == tuple(entry.step.id for entry in checked.steps[2:])


def test_a_later_proof_of_something_weaker_does_not_prove_the_statement():
    checked = proved_later("u(a) \\le c", r"Let $u(a) = a + b$. We have \[ u(a) \le b + b \le 2c \]")
    assert word(checked.steps[0]) != "proved"


def test_a_later_proof_that_cites_the_statement_does_not_prove_it():
    checked = proved_later(r"a^2 \le c", r"By \eqref{bound} we have \[ a^2 + 1 \le c + 1 \le c + 1 + 0 \]")
    assert word(checked.steps[0]) != "proved"


def test_a_statement_without_a_proof_keeps_its_place():
    text = r"\section{A} \begin{theorem} Then \[ 2(a + b) = 2a + 2b \] \end{theorem} \section{B} \[ a + a = 3a \]"
    assert [entry.step.place.column < 60 for entry in audit(text).steps] == [True, False]


@pytest.mark.parametrize(
    "proof",
    [
        r"And $\frac{n a}{4} \ge \sqrt{n b}$ by definition.",
        r"First, \begin{align} &\frac{n a}{4} \ge \sqrt{n b} \\ \iff & n a^2 \ge 16 b \end{align}",
    ],
)
def test_a_result_is_not_proved_by_a_proof_that_only_states_it(proof):
    text = r"\begin{lemma} We have \[ \frac{n a}{4} \ge \sqrt{n b} \] \end{lemma} \begin{proof}" + proof
    assert "only repeats" in audit(text + r"\end{proof}").steps[0].verdict.detail


@pytest.mark.parametrize(("lead", "verdict"), [("the sum satisfies", "refuted"), ("$a$, if it satisfies", "given")])
def test_what_a_quantity_satisfies_after_then_is_claimed(lead, verdict):
    text = rf"\begin{{lemma}} Let $a$ and $b$ be real. Then {lead} \[ (a + b)^2 = a^2 - 2ab + b^2 \] \end{{lemma}}"
    assert verdicts(text) == verdict


def test_a_case_that_ends_at_a_semicolon_does_not_reach_the_next_display():
    case = r"If $s$ is among the smallest then few are below it, so $s \le q$%s. Hence \[ r = s + 1 \le q + 1 \]"
    assert verdicts(case % "") == "given proved"
    assert verdicts(case % "; conversely a tie forces more") == "given needs-context"
