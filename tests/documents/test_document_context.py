"""Definitions, premises, prose, citations and scope: what a step may use."""

import pytest
from documents.checked_text import audit, display, last, verdicts, word, words


def equation(formula, label):
    return display(rf"{formula} \label{{{label}}}", environment="equation")


def premises(entry):
    return [fact.name for fact in entry.verdict.premises]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (r"\[ s = a + b \]", "definition"),
        (r"\[ s := a + b \]", "definition"),
        (r"\[ s \triangleq a + b \]", "definition"),
        (r"\[ a + b =: s \]", "definition"),
        (r"\[ f(x) = x^2 + 1 \]", "definition"),
        (r"Suppose that \[ a + b = 1 \]", "premise"),
        (r"The weights satisfy \[ a^2 + b^2 \le c \]", "premise"),
        (r"\[ X \sim \mathcal{N}(0, 1) \]", "premise"),
        (r"\[ e^x \approx 1 + x \]", "approximation"),
    ],
)
def test_what_is_no_claim_is_given(text, kind):
    entry = last(text)
    assert (word(entry), entry.verdict.detail) == ("given", kind)


def test_a_chain_may_begin_with_a_definition():
    assert verdicts(r"\[ s = (a+b)^2 = a^2 + 2ab + b^2 \]") == "given proved"
    assert verdicts(r"\[ s = (a+b)^2 = a^2 - 2ab + b^2 \]") == "given refuted"


@pytest.mark.parametrize(
    "definition",
    [
        r"Define \[ s = a + b . \] Then",
        r"Let $s = a + b$. Then",
        r"With $s := a + b$ we get",
        r"\[ a + b =: s . \] Hence",
    ],
)
def test_a_definition_is_unfolded(definition):
    assert word(last(definition + r"\[ s^2 - b^2 = a^2 + 2ab \]")) == "proved"
    assert word(last(definition + r"\[ s^2 - b^2 = a^2 - 2ab \]")) == "refuted"


def test_a_definition_may_follow_its_use():
    assert verdicts(r"We get \[ s^2 - b^2 = a^2 + 2ab , \] where $s = a + b$.") == "proved"
    assert verdicts(r"We get \[ s^2 - b^2 = a^2 - 2ab , \] where $s = a + b$.") == "refuted"


def test_a_name_that_is_given_again_is_a_claim():
    text = r"Define \[ L = (a+b)^2 - b^2 . \] Hence \[ L = a^2 + 2ab \]"
    assert verdicts(text) == "given proved"
    assert verdicts(text.replace("+ 2ab", "- 2ab")) == "given refuted"


def test_a_proof_names_the_premises_that_it_used_and_no_others():
    text = "Assume" + equation("p + q = 1", "sum") + "Assume" + equation("p + r = 2", "other")
    entry = last(text + r"Then \[ p^2 + pq = p \]")
    assert (word(entry), premises(entry)) == ("proved", ["(1)"])
    assert word(last(text + r"Then \[ p^2 - pq = p \]")) == "refuted"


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


SIGN = r"\sqrt{\sigma^2} + 1 = \sigma + 1"
SYMMETRY = r"x^T A y = y^T A x"
PRODUCT = r"\mathbb{E}[XY] = \mathbb{E}[X] \mathbb{E}[Y]"
VECTORS, RANDOM = "Let $x$ and $y$ be vectors. ", "Let $X$ and $Y$ be random variables. "


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        (r"Let $\sigma > 0$.", SIGN),
        (r"Let σ > 0.", SIGN),
        (r"Here $\sigma$ is positive.", SIGN),
        (r"Fix a non-negative number $\sigma$.", SIGN),
        (r"Assume $\sigma \in (0, 1)$.", SIGN),
        (r"Suppose $0 < \tau < \sigma$.", SIGN),
        (VECTORS + "The matrix $A$ is symmetric.", SYMMETRY),
        (VECTORS + "Let $A$ be a positive definite matrix.", SYMMETRY),
        ("Let $Q$ be an orthogonal matrix and $x$ a vector.", r"\|Qx\|^2 = \|x\|^2"),
        ("$X$ and $Y$ are independent.", PRODUCT),
        (RANDOM + "X and Y are independent.", PRODUCT),
        (RANDOM + "Suppose that $X$ is independent of $Y$.", PRODUCT),
        ("Let $X$ and $Y$ be uncorrelated random variables.", PRODUCT),
        (r"Let $X \sim \mathcal{N}(m, s^2)$.", r"\mathbb{E}[X^2] = m^2 + s^2"),
        (r"Let $X$ be a random variable with mean $m$ and variance $v$.", r"\mathbb{E}[X^2] = m^2 + v"),
    ],
)
def test_the_prose_supplies_facts(prose, claim):
    entry = last(rf"{prose} Then \[ {claim} \]")
    assert word(entry) == "proved"
    assert premises(entry)


@pytest.mark.parametrize(
    ("prose", "claim"),
    [
        (r"Let $\sigma < 0$.", SIGN),
        (r"Let $\tau > 0$.", SIGN),
        (r"Here $\sigma$ is not positive.", SIGN),
        (r"Without assuming $\sigma > 0$, we go on.", SIGN),
        (r"Here $\sigma$ need not be positive.", SIGN),
        (r"We do not assume $\sigma > 0$.", SIGN),
        (r"Suppose for contradiction that $\sigma > 0$. This is absurd.", SIGN),
        (r"We ask whether $\sigma > 0$.", SIGN),
        (r"Either $\sigma > 0$ or $\sigma < -1$.", SIGN),
        (r"The square of $\sigma$ is positive.", SIGN),
        (r"If $\sigma > 0$, the root is easy to take. We turn to the general case.", SIGN),
        ("% Let $\\sigma > 0$.\n", SIGN),
        (VECTORS + "The matrix $A$ is not symmetric.", SYMMETRY),
        (VECTORS + "Let $A$ be a skew-symmetric matrix.", SYMMETRY),
        (RANDOM + "$X$ and $Y$ are not independent.", PRODUCT),
        (RANDOM + "$X$ and $Y$ are conditionally independent given $Z$.", PRODUCT),
        (RANDOM + "$X$ and $Y$ are independent of $Z$.", PRODUCT),
        (RANDOM + "$X$ and $Y$ are linearly independent.", PRODUCT),
        (r"We use $(a+b)^2 = a^2 + b^2$.", r"2(a+b)^2 = 2a^2 + 2b^2"),
    ],
)
def test_what_the_prose_does_not_assert_is_no_fact(prose, claim):
    assert word(last(rf"{prose} Then \[ {claim} \]")) != "proved"


def test_an_update_is_no_equation():
    assert word(last(r"\[ x \leftarrow x - \eta g \] Hence \[ \eta g = 0 \]")) != "proved"


def test_contradictory_prose_proves_nothing():
    assert word(last(r"Assume $x > 1$ and $x < 0$. Then \[ (x+1)^2 = x^2 + 1 \]")) != "proved"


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


@pytest.mark.parametrize(
    "text",
    [
        r"Hence \[ a^2 + 2ab + b^2 = c^2 \]",
        r"Let $m$ be the mean of $a$ and $b$. Then \[ (a - m) + (b - m) = 0 \]",
        r"Suppose $a \bowtie b$. Then \[ a^3 + b = b^2 + 7a \]",
        r"Neglecting small terms, we get \[ (1 + x)^5 = 1 + 5x \]",
    ],
)
def test_what_the_text_may_explain_is_not_refuted(text):
    assert verdicts(text) == "needs-context"


@pytest.mark.parametrize(
    ("name", "comment"), [("paper.tex", "% derivlint: define c = …"), ("paper.md", "<!-- derivlint: define c = … -->")]
)
def test_the_hint_is_a_line_that_settles_the_step(name, comment):
    text = "Hence\n\n$$ a^2 + 2ab + b^2 = c^2 $$\n"
    assert comment in last(text, name).verdict.hint
    assert verdicts(comment.replace("…", "a + b") + "\n\n" + text, name) == "proved"


SAMPLE = "\n".join(
    [
        "Soit $µ > 0$, déjà fixé.",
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


@pytest.mark.parametrize(
    ("model", "step", "verdict"),
    [
        ("y = b x + e", r"(y - bx)^2 = -2x(y - bx)", "proved"),
        ("y = b x + e", r"(y - bx)^2 + x = x", "refuted"),
        (
            r"y_i = b x_i + \varepsilon_i",
            r"\sum_{i=1}^n (y_i - b x_i)^2 = -2 \sum_{i=1}^n x_i (y_i - b x_i)",
            "proved",
        ),
        ("z = b x + c", r"(z^2 + b^2) = 2zx + 2b", "proved"),
        ("z = b + c", r"(z^2 + b^2) = 2z + 2b", "proved"),
    ],
)
def test_data_stay_fixed_under_a_derivative_and_abbreviations_do_not(model, step, verdict):
    assert verdicts(rf"Let ${model}$. Then \[ \frac{{\partial}}{{\partial b}} {step} \]") == verdict


def test_a_repair_is_found_in_the_line_after_a_proved_equation():
    text = "\n".join(
        [
            r"Let $t = (1 - a) n + p m$ and $n > 0$. Suppose that $t = (1 - b) c n + p m$ and $c > 0$. Then",
            display("(1 - a) n + p m &= (1 - b) c n + p m", "(1 - p) c n &= (1 - a) n", r"b &= 1 - \frac{1 - a}{c}"),
        ]
    )
    [finding] = audit(text).findings
    assert (finding.repair.replacement.old, finding.repair.replacement.new) == ("p", "b")


def test_a_density_stated_for_each_index_binds_every_factor_of_a_product():
    stated = r"Let $\lambda > 0$. Suppose that \[ p(y_i | \lambda) = \lambda e^{-\lambda y_i} \] Then "
    product = r"\[ \prod_{i=1}^n p(y_i | \lambda) = \prod_{i=1}^n \lambda e^{-\lambda y_i} \]"
    assert verdicts(stated + product) == "given proved"


@pytest.mark.parametrize(
    "text",
    [
        r"Under the null hypothesis $\mu=0$. Under the alternative, \[ (x-\mu)^2 = x^2+\mu^2 \]",
        r"The sum runs from $k=1$ to $n$, and each term is \[ (k+1)^2-k^2 = 2k^2+1 \]",
        r"The integrand has a pole at $x=a$, and \[ \frac{x^2+a^2}{x+a} = x \]",
    ],
)
def test_a_value_that_is_only_mentioned_proves_nothing(text):
    assert verdicts(text) != "proved"


@pytest.mark.parametrize(
    "text",
    [
        r"In steady state, \[ k_{t+1}-(1-\delta)k_t = \delta k_t \]",
        r"Without loss of generality the mean is zero. Then \[ \operatorname{Var}(X) = \mathbb E[X^2] \]",
        r"Hence \[ \frac{2}{3} = 66.7\% \]",
        r"Hence \[ \frac{2}{3} \times 100 = 66.7\% \]",
        r"With a step size $\eta$ and $0 \le \gamma \le 1$, \[ \eta\gamma^2 \le \eta\gamma \le \eta \]",
    ],
)
def test_what_is_right_in_its_setting_is_not_refuted(text):
    assert "refuted" not in verdicts(text)


def test_a_percentage_that_is_no_rounding_is_refuted():
    assert verdicts(r"Hence \[ \frac{2}{3} = 76.7\% \]") == "refuted"


def test_an_assumption_that_the_text_waives_is_not_offered():
    claim = r"\[ \nabla_x x^\top A x = 2Ax \]"
    assert verdicts("For a square matrix $A$ and a vector $x$, " + claim) == "conditional"
    assert verdicts("For a square matrix $A$, not necessarily symmetric, and a vector $x$, " + claim) == "refuted"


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
