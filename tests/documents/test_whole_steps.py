"""Steps that need the reader and the engines together."""

import pytest
from documents.checked_text import audit, display, last, verdicts, word, words

SAMPLE = "\n".join(
    [
        "Let $µ > 0$. Déjà vu.",
        r"\[ \sqrt{µ^2} × 2 = 2µ \]",
        "% derivlint: define s = a + b",
        display("s^2 &= (a+b)(a+b)", "&= a^2 - 2ab + b^2"),
        r"\[ a = \mystery \]",
    ]
)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_resaving_changes_no_verdict_and_no_place(encoding, line_end):
    checked = audit(SAMPLE.replace("\n", line_end).encode(encoding))
    assert words(checked) == "proved proved refuted unread"
    assert [(entry.step.place.line, entry.step.place.column) for entry in checked.steps] == [
        (2, 19),
        (5, 6),
        (6, 2),
        (9, 6),
    ]


def test_a_repair_is_found_in_the_line_after_a_proved_equation():
    text = "\n".join(
        [
            r"Let $t = (1 - a) n + p m$ and $n > 0$. Suppose that $t = (1 - b) c n + p m$ and $c > 0$. Then",
            display("(1 - a) n + p m &= (1 - b) c n + p m", "(1 - p) c n &= (1 - a) n", r"b &= 1 - \frac{1 - a}{c}"),
        ]
    )
    [finding] = audit(text).findings
    assert (finding.repair.replacement.old, finding.repair.replacement.new) == ("p", "b")


def test_a_slip_in_a_list_of_identities_is_found():
    rows = display(r"\frac{d}{dx} x^3 &= 3x^2", r"\frac{d}{dx}\arctan\frac1x &= \frac{1}{1+x^2}")
    assert verdicts("For $x > 0$, we have\n" + rows) == "proved refuted"


@pytest.mark.parametrize(("sign", "verdict"), [("-", "proved"), ("+", "refuted")])
def test_the_quotient_rule_is_decided_for_a_nonzero_denominator(sign, verdict):
    rule = rf"\left(\frac{{f(x)}}{{g(x)}}\right)' = \frac{{f'(x)g(x) {sign} f(x)g'(x)}}{{g(x)^2}}"
    assert verdicts(rf"Let $f$ and $g$ be differentiable with $g(x) \ne 0$. Then \[ {rule} \]") == verdict


@pytest.mark.parametrize(("sign", "verdict"), [(r"\le", "proved"), (r"\ge", "refuted")])
def test_a_case_about_one_term_does_not_reach_the_other_terms(sign, verdict):
    terms, term = r"\sum_{k=1}^N", r"w_k \frac{h_k}{w_k}"
    claim = rf"\left| {terms} {term} \right| {sign} {terms} \left| {term} \right|"
    assert verdicts(rf"Let $w_k > 0$ for all $k$. Then \[ {claim} \]") == verdict


@pytest.mark.parametrize(("premise", "follows"), [("$m = k$ and $u = v$", True), ("$m = k$", False)])
def test_an_equation_applies_only_once_all_that_it_needs_has_a_value(premise, follows):
    rows = display("(1 - a) n + v m &= (1 - b) h + u k", r"\Rightarrow (1 - b) c n &= (1 - a) n")
    assert (word(last(f"Suppose that $h = c n$, {premise}. Then\n{rows}")) == "proved") is follows


def test_two_vectors_are_summed_out_of_a_density():
    joint = r"\sum_{\mathbf{g}} \sum_{\mathbf{h}} p(\mathbf{X}, \mathbf{g}, \mathbf{h} \mid \mathbf{Y}, z)"
    assert verdicts(rf"\[ p(\mathbf{{X}} \mid \mathbf{{Y}}, z) = {joint} \]") == "proved"


def test_a_proof_is_cross_checked_within_its_side_conditions():
    gaussian = r"\sqrt{\frac{T}{2\pi}} \int_{-\infty}^\infty \exp(-\frac{T}{2} y^2 + s y) dy"
    assert verdicts(rf"\[ z = \exp(\frac{{s^2}}{{2T}}) = {gaussian} \]") == "given conditional"


@pytest.mark.parametrize(("factor", "verdict"), [("", "proved"), ("5", "refuted")])
def test_the_variable_of_a_constant_may_be_an_entry_of_a_vector(factor, verdict):
    rest = r"m \theta_j + \theta^\top \theta + \text{const}"
    text = rf"Let $\theta \in \mathbb{{R}}^n$. \[ \log q(\theta_j) = b + {rest} = {factor} {rest} \]"
    assert word(last(text)) == verdict
