"""Each kind of slip is found, and mended in the author's own notation."""

from dataclasses import replace

import pytest
from documents.checked_text import audit, derivation, display, replaced, verdicts, word

from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.model.derivation import Edit
from derivlint.symbolic.model.doubt import Leeway, Reach
from derivlint.symbolic.repair.edits import edits
from derivlint.symbolic.repair.likeness import Likeness
from derivlint.symbolic.repair.search import BrokenStep, Neighbour, search
from derivlint.symbolic.repair.sites import Material
from derivlint.symbolic.terms.context import Context
from derivlint.symbolic.terms.printing import to_text
from derivlint.symbolic.terms.term import Op, node, number, symbol

MATRICES = r"Let $A$ and $B$ be arbitrary $n \times n$ matrices."


def mended(text):
    (finding,) = audit(text).findings
    return finding, replaced(text, finding.repair.replacement)


def squeezed(text):
    return "".join(text.split())


@pytest.mark.parametrize(
    ("kind", "prose", "claim", "wrong", "right"),
    [
        ("sign", "", r"(a-b)^2 = a^2 HOLE 2ab + b^2", "+", "-"),
        ("sign", "", r"\frac{d}{dx} \cos(3x) = HOLE \sin(3x)", "3", "-3"),
        ("number", "", r"(a+b)^3 = a^3 + HOLE a^2 b + 3ab^2 + b^3", "2", "3"),
        ("number", "", r"x^2 (x^3 + 1) = x^HOLE + x^2", "6", "5"),
        ("power", "", r"(a+b)(a-b) = a^2 - HOLE", "b", "b^2"),
        ("power", "Let $a, b > 0$.", r"\sqrt{a^2 b} + a = a (HOLE + 1)", "b", r"\sqrt{b}"),
        ("factor", "", r"c(a + b + 1) = ca + HOLE + c", "b", "cb"),
        ("factor", "", r"c(a + b) + d = ca + cb + HOLE", "cd", "d"),
        ("constant", "", r"(a+b)^2 = a^2 + HOLE + b^2", "ab", "2ab"),
        ("number", "", r"(3a + 7b)^2 = 9a^2 + HOLE ab + 49b^2", "10", "42"),
        ("constant", "", r"\frac{a}{3} + \frac{a}{4} + b = HOLE + b", "a", r"\frac{7}{12} a"),
        ("offset", "Let $a$ be real.", r"(a+3)(a+8) = a^2 + 11a HOLE", "", "+ 24"),
        ("symbol", "", r"t(\theta_1^+ - \theta_1^-) = t\theta_1^+ - tHOLE", r"\theta_1^+", r"\theta_1^-"),
        ("symbol", "", r"(x - \hat{x})^2 = x^2 - 2x\hat{x} + HOLE^2", "x", r"\hat{x}"),
        ("conditioning", "Let $p$ be a density.", r"p(x, y) = HOLE p(y)", r"p(y \mid x)", r"p(x \mid y)"),
        ("offset", "", r"\sum_{i=0}^{n} x_i = x_n + \sum_{i=0}^{HOLE} x_i", "n", "n-1"),
        ("index", "", r"\sum_{i=1}^n 2 x_i y_i = 2 \sum_{HOLE=1}^n x_i y_i", "j", "i"),
        ("transpose", MATRICES, r"(AB)^T = B^T HOLE", "A", "A^T"),
        ("transpose", MATRICES, r"(AB)^\top = B^\top HOLE", "A", r"A^\top"),
        ("order", MATRICES, r"(AB)^{-1} = HOLE", "A^{-1} B^{-1}", "B^{-1} A^{-1}"),
        ("term", "", r"(a+b)(a+c) = a^2 + ab + ac HOLE", "", "+ bc"),
        ("term", "", r"(a+b)(a-b) = a^2 HOLE - b^2", "+ ab", ""),
        ("function", "Let $a, b > 0$.", r"\log(a b^2) = HOLE + 2 \log b", "a", r"\log a"),
        ("function", "Let $a, b > 0$.", r"\ln(a b^2) = HOLE + 2 \ln b", "a", r"\ln a"),
        ("operator", "", r"\frac{d}{dx} \sin(2x) = 2 HOLE(2x)", r"\sin", r"\cos"),
        ("operator", "", r"e^{a+b} = e^a HOLE e^b", "+", ""),
        ("relation", "Let $a, b$ be real.", r"a^2 + b^2 HOLE 2ab", r"\leq", r"\geq"),
        ("relation", "Let $a, b$ be real.", r"a^2 + b^2 HOLE 2ab", ">", r"\ge"),
    ],
)
def test_a_slip_is_mended(kind, prose, claim, wrong, right):
    text = rf"{prose} Then \[ {claim} \]"
    finding, result = mended(text.replace("HOLE", wrong))
    assert squeezed(result) == squeezed(text.replace("HOLE", right))
    assert finding.repair.kind == kind
    assert [word(entry) for entry in finding.repair.mended] == ["proved"]
    assert verdicts(result) == "proved"


@pytest.mark.parametrize(
    ("preamble", "claim", "wrong", "right"),
    [
        (r"\newcommand{\lr}{\eta}", r"\lr (a + b + 1) = \lr a + HOLE + \lr", "b", r"\lr b"),
        (r"\newcommand{\up}{u^+} \newcommand{\dn}{u^-}", r"t(\up - \dn) = t\up - tHOLE", r"\up", r"\dn"),
        (r"\newcommand{\sq}[1]{\left(#1\right)^2}", r"a^2 - 2ab + b^2 = \sq{a HOLE b}", "+", "-"),
        (r"\newcommand{\T}{^\top}" + MATRICES, r"(AB)\T = B\T HOLE", "A", r"A\T"),
        ("", r"t(α − β) = tα − tHOLE", "α", "β"),
    ],
)
def test_the_authors_macros_are_kept(preamble, claim, wrong, right):
    text = rf"{preamble} Then \[ {claim} \]"
    assert squeezed(mended(text.replace("HOLE", wrong))[1]) == squeezed(text.replace("HOLE", right))


def test_a_macros_definition_is_never_edited():
    preamble = "\\newcommand{\\expanded}{a^2 - 2ab + b^2}\n"
    (finding,) = audit(preamble + r"Then \[ (a+b)^2 = \expanded \]").findings
    assert all(repair.replacement.place.line == 2 for repair in filter(None, (finding.repair, *finding.rivals)))


@pytest.mark.parametrize("claim", [r"a^2 + 3b = a^2 - 3b", r"\frac{a}{b} + 1 = \frac{b}{a} + 1", r"2ab + b = 2ab + a"])
def test_a_repair_never_copies_the_other_side(claim):
    text = rf"Let $a, b$ be real. Then \[ {claim} \]"
    (finding,) = audit(text).findings
    for repair in filter(None, (finding.repair, *finding.rivals)):
        left, _, right = squeezed(replaced(text, repair.replacement)).partition(r"\[")[2][:-2].partition("=")
        assert left != right


@pytest.mark.parametrize("claim", [r"\lfloor k \rfloor + k = 2k", r"\sum_{i=1}^n x_i + 1 = n + \sum_{i=1}^n x_i"])
def test_a_repair_never_divides_out_what_the_line_says(claim):
    for finding in audit(rf"Then \[ {claim} \]").findings:
        assert finding.repair is None or r"\frac" not in finding.repair.replacement.new


def test_emptying_a_sum_is_no_evidence_of_a_slip():
    outer = r"\sum_{i=0}^{t-1} \sum_{j=i+1}^t a_i"
    noisy = rf"{outer} (F_j a_i + c \sum_{{k=i+1}}^j F_k a_k) + c"
    assert not audit(rf"Let $c > 0$. By construction, \[ Z = {noisy} = c + {outer} F_j a_i \]").findings


def test_a_repair_groups_with_brackets_that_are_printed():
    assert "{" not in mended(r"Then \[ (a+1)(b+1) = ab + a + 1 \]")[1]


def test_repairs_that_fit_equally_are_all_named():
    text = r"Then \[ a^2 - 2ab + b^2 = (a + b)^2 \]"
    (finding,) = audit(text).findings
    results = {squeezed(replaced(text, repair.replacement)) for repair in (finding.repair, *finding.rivals)}
    assert results == {squeezed(text.replace("a + b", fixed)) for fixed in ("a - b", "-a + b")}


def test_a_clear_repair_has_no_rival():
    assert mended(r"Then \[ (a-b)^2 = a^2 + 2ab + b^2 \]")[0].rivals == ()


def test_a_chain_is_not_mended_into_one_that_rises_and_falls():
    text = "Let $a, b$ be real. Then\n" + display(r"4ab &\leq (a+b)^2", r"&\leq a^2 + b^2")
    assert r"\geq" not in mended(text)[1]


def test_a_repair_is_evidence_where_a_counterexample_alone_is_not():
    assert verdicts(r"Then \[ (a+b)^2 = a^2 + 2ac + b^2 \]") == "refuted"
    assert verdicts(r"Then \[ (a+b)^2 = a^3 + 5ac + 7 \]") == "needs-context"


def test_editing_a_name_that_the_text_ties_down_is_no_evidence():
    assert verdicts(r"Suppose $c \bowtie b$. Then \[ (a+b)^2 = a^2 + 2ac + b^2 \]") != "refuted"


def test_a_reason_in_words_may_explain_a_missing_term_but_not_a_sign():
    text = r"Since the noise is white, we have \[ \mathbb{E}[(U+V)^2] = \mathbb{E}[U^2] HOLE + \mathbb{E}[V^2] \]"
    assert verdicts(text.replace("HOLE", "")) == "needs-context"
    assert verdicts(text.replace("HOLE", r"- 2\mathbb{E}[UV]")) == "refuted"


def test_an_equation_is_not_mended_into_an_inequality():
    (finding,) = audit(r"Let $a, b$ be real. Then \[ a^2 + b^2 = 2ab \]").findings
    assert finding.repair is None


def test_a_short_premise_is_not_mended_into_an_identity():
    assert verdicts(r"\[ a + b = 1 \]") == "given"


def test_the_residual_is_that_of_the_first_step_that_the_repair_mends():
    steps = derivation(display("(a + b)^2 &= a^2 - 2ab + b^2", "&= a(a + b) + b(a + b)")).steps
    into, out_of = map(Question.of, steps)
    outcome = search(BrokenStep(out_of, (True, True), previous=Neighbour(into, broken=True)))
    assert outcome.candidates[0].mends_step_before
    assert to_text(outcome.residual) == "4a b"


def test_a_sum_over_entries_is_tied_to_its_vector():
    text = r"Let $r \in \mathbb{R}^n$." + display(r"L = r^\top r = \sum_{k=1}^n HOLE")
    _, fixed = mended(text.replace("HOLE", "r_k"))
    assert squeezed(fixed) == squeezed(text.replace("HOLE", "r_k^2"))
    assert not audit(text.replace("HOLE", "s_k")).findings


def test_a_number_that_is_lost_inside_a_bracket_is_put_back():
    _, text = mended(r"\[ z = c (a + 7 b)^2 - c a^2 = c b (14 a + b) \]")
    assert "(14a+49b)" in squeezed(text)


def test_in_a_long_line_the_edit_that_restores_a_copy_is_found():
    terms = [rf"\frac{{(a_{k} + b_{k})^2}}{{c_{k} + d^{k + 1}}}" for k in range(1, 7)]
    slipped = [term.replace("a_2 +", "a_2 -") for term in reversed(terms)]
    finding, _ = mended(display(f"z = {' + '.join(terms)}", f"= {' + '.join(slipped)}"))
    assert finding.repair.kind == "sign"


def test_no_repair_puts_a_root_or_a_value_in_a_subscript():
    (step,) = derivation(r"\[ x_{k+1} + y_k = y_k + x_{k-1} \]").steps
    line = step.claim.args[1]
    written = {
        to_text(edit.apply(line)) for edit in edits(line, Material.around(line, step.claim.args[0], (), Context()))
    }
    assert "yₖ + xₖ₊₁" in written
    assert not any(mark in text for text in written for mark in ("_(k²", "_(√", "_(yₖ", "+yₖ)"))


def test_no_edit_touches_the_space_of_a_basis_state():
    (step,) = derivation(r"For a qubit, \[ Z |0\rangle = a |1\rangle \]").steps
    line = step.claim.args[1]
    mended_lines = [edit.apply(line) for edit in edits(line, Material.around(line, step.claim.args[0], (), Context()))]
    spaces = {term.args[1].op.name for each in mended_lines for term in each.walk() if term.data == "ket"}
    assert spaces == {"IDENTITY"}


def test_a_cause_quotes_a_whole_sum_as_one():
    finding, _ = mended(r"Let $0 < a < 1$. \[ z = \frac{b \sqrt{1 - a}}{1 - a} + c = c + \frac{b}{1 - a} \]")
    assert r"$1 - a$ should be $\sqrt{1 - a}$" in finding.cause


def test_a_repair_is_spelled_where_the_context_has_given_a_sign_its_meaning():
    text = r"Let $\|\cdot\|$ be any norm. \[ s = 2 t (\|x\| + \|y\|) = 2 t \|x\| - 2 t \|y\| \]"
    assert mended(text)[1] == text.replace("-", "+")


def test_an_edit_inside_an_integral_waits_for_those_outside():
    line, other = derivation(r"\[ s = 3 \int_0^1 5 u \, du = b \]").steps[-1].claim.args
    outside, inside = (Edit(((path, number(2)),), "number") for path, term in line.paths() if term.data in (3, 5))
    likeness = Likeness(line, other, ())
    assert likeness.delay(outside) < likeness.delay(inside)


def test_names_that_cancel_do_not_stop_the_search():
    ratio = r"\frac{h \exp(a u + b v + c w)}{h \exp(a u + b v + k)}"
    checked = audit(rf"By the model, \[ r = {ratio} = \exp(c w + k) \]")
    assert [entry.step.id for entry in checked.steps if word(entry) == "refuted"] or checked.suspects


def test_a_slip_beside_notation_with_no_rule_is_at_most_a_suspect():
    text = r"\[ x = \frac{-2 \pm \sqrt{4 - 4 q}}{2} + (a + b)^2 = \frac{-2 \pm \sqrt{4 - 4 q}}{2} + a^2 @ 2ab + b^2 \]"
    assert word(audit(text.replace("@", "+")).steps[-1]) == "proved"
    checked = audit(text.replace("@", "-"))
    assert word(checked.steps[-1]) == "unsupported"
    assert [(each.repair.old, each.repair.new) for each in checked.suspects] == [("-", "+")]


def test_a_doubtful_bound_that_ignores_a_fact_is_not_searched():
    x = symbol("x")
    bound = Question(node(Op.LE, (x + 1) ** 2, x**2 - 2 * x + 1), {}, (node(Op.EQ, x**3, -x * x),), general=frozenset())
    broken = BrokenStep(bound, (True, True), open_to=Leeway(Reach.TERM))
    assert search(replace(broken, question=bound.without([0]))).candidates
    assert not search(replace(broken, ignored=frozenset({0}))).candidates
