"""The rules that need no proof: for each, slips that it finds and near misses that it leaves alone."""

import pytest
from checked_text import audit, derivation, display, flags, replaced, under


def found(text, rule):
    read = derivation(text)
    assert not [problem for problem in read.problems if "internal error" in problem.message]
    return [suspect for suspect in read.suspects if suspect.rule == rule]


def test_a_fault_in_one_rule_costs_neither_the_steps_nor_the_other_rules(monkeypatch):
    monkeypatch.setattr("derivlint.derivations.documents.steps.lints.malformed._is_unbalanced", lambda *_: 1 / 0)
    read = derivation(r"\[ s = \sum_{j=1}^n x_i \]")
    assert (len(read.steps), [suspect.rule for suspect in read.suspects]) == (1, ["stray-index"])
    assert "internal error (ZeroDivisionError)" in read.problems[0].message


@pytest.mark.parametrize(
    ("formula", "caret", "message"),
    [
        (r"y = 2^{-n(H + \epsilon}", "(", "this `(` is never closed"),
        (r"y = \left( f(a, b \right) + c", r"\left(", "this `(` is never closed"),
        (r"y = f(x)s) + 1", ")", "this `)` closes no bracket"),
        (r"y = E[(a + b] + c", "]", "this `]` closes a `(`"),
        (r"y = E\{a + (b \} + c", r"\}", r"this `\}` closes a `(`"),
        (r"y = \{a, f(b))\}", ")", r"this `)` closes a `\{`"),
        (r"y = E[f(a, b]", "(", "this `(` is never closed"),
        (r"y = \langle a, f(b \rangle", "(", "this `(` is never closed"),
        (r"y = a + + b", "+", "`+` and `+` stand in a row"),
        (r"y = f(a - + b)", "+", "`-` and `+` stand in a row"),
        (r"y = a \cdot + b", "+", r"`\cdot` and `+` stand in a row"),
        (r"y = = a + b", "=", "nothing stands on the right"),
        (r"a + b \le .", r"\le", "nothing stands on the right"),
    ],
)
def test_malformed(formula, caret, message):
    (suspect,) = found(rf"\[ {formula} \]", "malformed")
    assert (under(suspect.place), suspect.message[: len(message)]) == (caret, message)


@pytest.mark.parametrize(
    "formula",
    [
        r"x \in (0, 1]",
        r"A = [0, 1) \cup [2, 3)",
        r"x \in ]0, 1]",
        r"x \in \langle 0, 1)",
        r"y = \left\{ {\begin{array}{c} a \\ b \end{array}} \right.",
        r"\left. \begin{array}{c} a \\ b \end{array} \right\} = y",
        r"x \in [0, 1[",
        r"y = \left. x^2 \right]_0^1",
        r"a) \quad y = x",
        r"\begin{tikzcd} A \arrow[r, hook] & B) \end{tikzcd}",
        r"y = \left[ \begin{array}{c} a \\ b \end{array} \right. + \left[ c \right]",
        r"y = x \quad (\text{by symmetry)}",
        r"y = \left[ \begin{array}{c} a \\ b \end{array} \right.",
        r"y &= \left( a + b \right. \\ & \left. + c \right)",
        r"y &= a + \\ & + b",
        r"y &= a = \\ &= b",
        r"y = a + -b \cdot -c",
        r"y = M^{(0), -+-+} + x^+ + z_- + w",
        r"y = \phi(2 \cdot + 1)",
        r"y = a + \phantom{b} + c",
        r"y == x",
        r"y << x",
        r"y =",
        r"= y",
    ],
)
def test_well_formed(formula):
    assert not found(display(formula), "malformed")


def test_a_bracket_may_close_in_the_display_that_touches_it():
    assert not found("\\[ y = (a + b \\]\n\\[ + c) \\]", "malformed")
    assert len(found("\\[ y = (a + b \\] but \\[ z = c) \\]", "malformed")) == 2


@pytest.mark.parametrize(
    ("text", "carets"),
    [
        (r"We need $n = O(\log(1/\delta)$ samples.", ["("]),
        (r"Since $E[a + b]] = 0$, we are done.", ["]"]),
        (r"Take $f(x, y$, $z + 1)$ as given.", []),
        (r"It is small (as $f(a) + b < 1)$ here.", []),
        (r"It is small (see Fig. 2. There $f(a) + b < 1)$ holds.", []),
        (r"The program starts with $f_{32}($ and goes on.", []),
        (r"The share lies in $(0, 1] \cup [2, 3)$.", []),
    ],
)
def test_an_inline_bracket_with_no_partner_in_its_sentence(text, carets):
    assert [under(suspect.place) for suspect in found(text, "malformed")] == carets


@pytest.mark.parametrize(("directive", "left"), [("", 2), ("allow malformed", 1), ("disable malformed", 0)])
def test_an_inline_suspect_is_silenced_as_one_in_the_next_display_is(directive, left):
    comment = f"% derivlint: {directive}\n" * bool(directive)
    checked = audit(comment + r"Take $a = f(g(x) + 1$. \[ y = 1 \] Take $b = f(g(x) + 2$.")
    assert (len(checked.suspects), checked.derivation.problems) == (left, ())


def test_a_suspect_names_the_steps_on_both_sides_of_its_line():
    (suspect,) = found(display("y &= a", "&= (b", "&= c", "&= d"), "malformed")
    assert (suspect.steps, suspect.place.line) == (("1.2", "1.3"), 3)


KNOWN = 2 * r"Recall $\hat\theta$, $P_M$, $\eta$ and $\beta_{\text{old}}$. "


@pytest.mark.parametrize(
    ("rows", "wrong", "right"),
    [
        ((r"r &= g(a + \hat\theta) + b", r"&= b + g(a + \tilde\theta)"), r"\tilde\theta", r"\hat\theta"),
        ((r"r &= g(a + \hat\theta b) + c", r"&= c + g(a + \theta b)"), r"\theta", r"\hat\theta"),
        ((r"r &= c (y + P_M y)", r"&= (y + P_m y) c"), "P_m", "P_M"),
        ((r"r &= g(a + \beta_{\text{old}}) c", r"&= c g(a + \beta_0)"), r"\beta_0", r"\beta_{\text{old}}"),
        ((r"r &= g(a + \eta) + 1", r"&= 1 + g(a + \nu)", r"&\le \eta"), r"\nu", r"\eta"),
        ((r"r &= g(a + \eta - b) + a", r"&= g(a + b - b) + a + 0", r"&= g(a + \eta - b) + a 1"), "b - b", r"\eta - b"),
        (
            (r"r &= g(a + x_{t+1} - b) c", r"&= g(a + x_t - b) c 1", r"&= g(a + x_{t+1} - b) c + x_{t+1} 0"),
            "x_t",
            "x_{t+1}",
        ),
        ((r"r &= \hat\theta (\hat\theta + 1)", r"&= \theta^2 + \hat\theta"), r"= \theta^", r"= \hat\theta^"),
        ((r"r &= g(a + \hat\theta b) + c", r"&= c + g(a + {\theta}b)"), r"{\theta}", r"{\hat\theta}"),
    ],
)
def test_an_odd_symbol_is_found_and_repaired(rows, wrong, right):
    text = KNOWN + display(*rows)
    (suspect,) = found(text, "odd-symbol")
    assert replaced(text, suspect.repair) == KNOWN + display(rows[0], rows[1].replace(wrong, right), *rows[2:])


@pytest.mark.parametrize(
    "text",
    [
        r"With $\tilde\theta$ as above, \[ r = g(a + \hat\theta) + b = b + g(a + \tilde\theta) \]",
        r"\[ r = g(a + \hat\theta) + b = b + g(a + \tilde\theta) \quad \text{for $\tilde\theta$ close} \]",
        r"\[ g(a + \tilde\theta) + b = b + g(a + \hat\theta) \]",
        r"\[ r = g(a + \hat\theta) + b \le b + g(a + \tilde\theta) \]",
        r"\[ r = g(a + \eta) + b = b + g(a + \bar\eta) \]",
        r"\[ r = \eta(a, b) = \tilde\eta(a, b) \]",
        r"\[ r = g(a + P_M) + b = b + g(a + P_2) = P_M \]",
        r"\[ r = g(a + \eta) + b = b + g(a + \nu) \]",
        r"\[ r = g(a + P_M - b) c = k g(a + P_0 - b) c = g(a + P_M - b) c 1 \]",
        r"\[ r = E[\hat\theta] + \hat\theta - \hat\theta = \theta \]",
        r"\[ r = u \sum_{t \in S} \sum_k g(k) = u \sum_{v \in S} \sum_k g(k) \le u \sum_{t \in S} \sum_k h(k, t) \]",
        r"\[ A (1, 2, 3, p, 4, 5, 6) = (1, 2, 3, q, 4, 5, 6) \to B (1, 2, 3, p, 4, 5, 6), \quad p > 0 \]",
    ],
)
def test_a_symbol_that_may_be_meant(text):
    assert not found(KNOWN + text, "odd-symbol")


def test_a_lost_accent_is_found_where_the_bare_letter_has_a_meaning_too():
    rows = (r"r &= g(a + \hat\theta) + b", r"&= b + g(a + \theta)", r"&\le \hat\theta")
    (suspect,) = found(KNOWN + r"The truth is $\theta$. " + display(*rows), "odd-symbol")
    assert (under(suspect.place), suspect.steps) == (r"\theta", ("1.2", "1.3"))


def test_a_repair_uses_the_authors_macro_and_never_cuts_one():
    chain = r"\[ r = g(a + \est) + b = b + %s \]"
    macros = r"\newcommand{\est}{\hat\theta}\newcommand{\whole}{g(a + \tilde\theta)}" + KNOWN
    assert found(macros + chain % r"g(a + \tilde\theta)", "odd-symbol")[0].repair.new == r"\est"
    assert found(macros + chain % r"\whole", "odd-symbol")[0].repair is None


@pytest.mark.parametrize(
    ("formula", "caret", "message"),
    [
        (r"s = w_i \sum_{i=1}^n x_i", "w_i", "$i$ stands outside the sum"),
        (r"s = \left( \sum_{i=1}^n x_i \right)^2 + y_i", "y_i", "$i$ stands outside the sum"),
        (r"s = \frac{\prod_{k=1}^n x_k}{y_k}", "y_k", "$k$ stands outside the product"),
        (r"s = \sum_{i=1}^{n_j} \sum_{j=1}^m x_{ij}", "n_j", "$j$ stands outside the sum"),
        (r"s = \sum_{j=1}^n x_i^2", "x_i", "the sum runs over $j$, but its terms have $i$"),
        (r"s = \sum_{n=1}^T n + \sum_{t=1}^T \frac{a}{n}", "n", "the sum runs over $t$, but its terms have $n$"),
        (r"s = \int_0^1 g(x) \, dx + \int_0^1 f(x) \, dt", "x", "the integral runs over $t$, but its terms have $x$"),
        (r"s = \max_j |x_k|", "x_k", "the extremum runs over $j$"),
        (r"s = \sum_{n=0}^n c_n", "n", "$n$ stands in the range of its own sum"),
        (r"s = \sum_{l \ne l} c_l", "l", "$l$ stands in the range of its own sum"),
        (r"s = \sum_{i=1}^n \sum_{i=1}^n c_i", r"\sum_{i=1}^n c_i", "two sums in a row"),
        (r"\sum_{i=1}^n (x_i + 1) = 2 x_i", "x_i", "$i$ is free here, but the other side has a sum"),
        (r"\sum_{t=1}^n \log f(x_t) = \log f(x_t)", "x_t", "$t$ is free here"),
        (r"y_i = a x_j + b", "x_j", "$j$ is free on this side only, and $i$ on the other"),
    ],
)
def test_a_stray_index(formula, caret, message):
    (suspect,) = found(rf"\[ {formula} \]", "stray-index")
    assert (under(suspect.place), suspect.message[: len(message)]) == (caret, message)


@pytest.mark.parametrize(
    "text",
    [
        r"\[ s = \sum_{i=1}^n x_i + y_i \]",
        r"\[ p_i = \frac{w_i}{\sum_{i=1}^n w_i} \]",
        r"\[ \frac{w_i}{\sum_{i=1}^n w_i} = c \quad \text{for all } i \]",
        r"For each $i$, \[ \frac{w_i}{\sum_{i=1}^n w_i} = c \]",
        r"\[ \sum_{i=1}^n x_i = n x_i \]",
        r"\[ \frac{1}{n} \sum_{i=1}^n \mathbb{E}[X_i] = \mathbb{E}[X_i] \]",
        r"\[ \sum_{i=1}^n x_i \ge 2 x_i \]",
        r"\[ y_i = \sum_{j=1}^n x_i \]",
        r"\[ \sum_{i=1}^n x_i = \sum_{j=1}^n x_j \]",
        r"\[ x_i = x_j \]",
        r"\[ s = \sum_{t=1}^T \frac{a}{n} \]",
        r"\[ \sum_{n=1}^T n = \sum_{t=1}^T \frac{a}{n} + n \]",
        r"\[ s = \sum_{b=l^{(b)}}^m c_b + \sum_{i=1}^n a_i \sum_{i=1}^n c_i \]",
        r"\[ s = \int_0^t f(t) \, dt + \int_0^1 c_i \, dt \]",
        r"\[ s = \frac{1}{n_{el}} \sum_{e=1}^{n_{el}} x_e \]",
        r"\[ y_i = a x_j + b, \quad j = \pi(i) \]",
        r"\[ s = a x_j + b \]",
        r"\[ \sum_{s=1}^n x_s = 2 G_{sp} \]",
        r"\[ F^S(a_i, b) = \sum_{i=1}^n a_i b \]",
    ],
)
def test_an_index_that_may_be_meant(text):
    assert not found(text, "stray-index")


SIZES = r"Let $X \in \mathbb{R}^{n \times p}$, $y \in \mathbb{R}^n$ and $w \in \mathbb{R}^p$. "


def test_a_lost_transpose_is_found_with_its_condition_and_repair():
    text = SIZES + r"\[ X^\top (X w - y) = X^\top X w - X y \]"
    (suspect,) = found(text, "shape-mismatch")
    assert (under(suspect.place), suspect.unless.names) == ("X y", {"n", "p"})
    assert replaced(text, suspect.repair) == text.replace("- X y", r"- X^\top y")


@pytest.mark.parametrize(
    ("text", "caret"),
    [
        (SIZES + r"\[ r = y - w \]", "y - w"),
        (SIZES + r"\[ X w = X^\top y \]", "="),
        (
            r"\[ v = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix} \begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix} \]",
            r"\begin",
        ),
    ],
)
def test_sizes_that_cannot_fit(text, caret):
    (suspect,) = found(text, "shape-mismatch")
    assert under(suspect.place).startswith(caret) and suspect.repair is None


@pytest.mark.parametrize(
    ("form", "count"),
    [("x A x", 1), (r"x^\top A B x^\top", 1), (r"x^\top A x", 0), (r"x \cdot A x", 0), ("c A c x", 0)],
)
def test_a_quadratic_form_needs_one_transpose(form, count):
    text = rf"Let $A$ and $B$ be matrices and $x$ a vector. \[ r = 2 {form} = {form} + {form} \]"
    assert len(found(text, "shape-mismatch")) == count


@pytest.mark.parametrize(
    ("formula", "count"),
    [
        (r"\|f(x_t) - f(x_t)\|", 1),
        (r"\sum_i (y_i - y_i)^2", 1),
        (r"\|f(x_t) - f(x_{t+1})\|", 0),
        (r"g(a) + (f(a) - f(a))", 0),
        (r"(c - \cancel{c})^2", 0),
        (r"|1 - 1|", 0),
    ],
)
def test_a_measured_difference_of_equal_terms(formula, count):
    assert len(found(rf"\[ r = {formula} \]", "zero-difference")) == count


def test_a_mismatch_that_is_carried_on_is_one_suspect():
    assert len(found(SIZES + display("r &= 2 (y - w)", "&= 2 y - 2 w"), "shape-mismatch")) == 1


@pytest.mark.parametrize(
    "text",
    [
        SIZES + r"\[ X^\top (X w - y) = X^\top X w - X^\top y \]",
        SIZES + r"Take $z \in \mathbb{R}^3$. \[ r = X z \]",
        SIZES + r"If $n = p$, \[ r = y - w \]",
        SIZES + r"If $X$ is square, \[ d = \det X \]",
        r"Let $X$ be a matrix and $y$ a vector. \[ X^\top X y = X y \]",
    ],
)
def test_sizes_that_may_fit(text):
    assert not found(text, "shape-mismatch")


def test_fix_leaves_a_suspects_repair_alone(cli, tmp_path):
    paper, text = tmp_path / "paper.tex", SIZES + r"\[ X^\top (X w - y) = X^\top X w - X y \]"
    paper.write_text(text)
    status, out, _ = cli("check", paper, "--fix")
    assert (status, paper.read_text()) == (0, text) and "[shape-mismatch]" in out


COPIED = r"L(w - \eta A^{-1} g, \hat{v} + 2 B^\top x_{t+1}, y^2 + z)"


@pytest.mark.parametrize(
    ("old", "new", "caret", "message"),
    [
        ("w -", "w +", "+", "has another sign"),
        ("y^2", "y", "y", "lacks its square"),
        ("A^{-1}", "A", "A", "lacks its inverse"),
        (r"B^\top", "B", "B", "lacks its transpose"),
        (r"\hat{v}", "v", "v", "lacks an accent"),
        ("2 B", "B", "B", "lacks a number"),
        ("t+1", "t", "t", "lacks a shift by one"),
    ],
)
def test_a_miscopied_part_is_found(old, new, caret, message):
    (suspect,) = found(display(f"r &= {COPIED} + P", f"&= {COPIED.replace(old, new)} + Q"), "odd-copy")
    assert (under(suspect.place), suspect.steps) == (caret, ("1.2",))
    assert suspect.message.endswith(message)


def test_the_original_may_be_anywhere_in_the_document():
    earlier = "Let $q = P + L(w - \\eta g, x + y)$.\n\\section{Proof}\n"
    (suspect,) = found(earlier + display("r &= R", r"&= Q + L(w + \eta g, x + y)"), "odd-copy")
    assert suspect.message == r"line 1 has $w - \eta g$, and this copy of it has another sign"


def test_a_run_that_the_document_has_both_ways_is_no_miscopy():
    rows = [r"r &= P + L(w - \eta g, x + y)", r"&= Q + L(w + \eta g, x + y)"]
    assert found(display(*rows), "odd-copy")
    both = r"Let $u = Q + L(w + \eta g, x + y)$, $v = P + L(w - \eta g, x + y)$."
    assert not found(both + display(*rows), "odd-copy")


@pytest.mark.parametrize(
    "formula",
    [
        r"L(a - b) = L(a + b)",
        r"r = L(a - b) \le L(a + b)",
        r"r = L(a - b) = L(a - b) + L(a + b) c",
        r"r = L(a^2 - b^2) = L((a - b)(a + b))",
        r"r = x_{(n - k)} = y_{(n + k)}",
        r"r = -L(a - b) = L(b - a)",
        r"r = -(f(x, y) + g(x, y) h) = P - f(x, y) - g(x, y) h",
        r"r = \int f(t - s) g(t) dt = \int f(t) g(t + s) dt",
        r"r = \Theta(n k m) = o(n^2 k m)",
        r"r = [A, S^+] = [A, S^-]",
        r"r = L(a + b) c = L(a - b) d = L(a + b) + L(a - b)",
        r"r = \frac{a - b}{2} = \frac{a + b}{2} - b",
        r"r = P + 2 a b + a b = Q - a b",
        r"r = P \sin(2 w x) = Q \sin(w x)",
        r"r = \sum_{k=0}^n f(k + 1) = \sum_{k=2}^{n+2} f(k - 1)",
        r"r = f(x + i y) = x - i y",
        r"r = P + A \tilde{x} = Q + A x",
    ],
)
def test_a_copy_that_may_be_meant(formula):
    assert not found(rf"\[ {formula} \]", "odd-copy")


def test_a_changed_copy_in_a_step_that_holds_is_dropped():
    text = r"\[ r = (x y z + a - b) c = (x y z + a + b) c - 2 b c \]"
    assert found(text, "odd-copy") and flags(text) == "given proved"


@pytest.mark.parametrize(
    "formula", [r"(c \nabla \times \nabla \times + k) E = J", r"s = \sum_{R, \phi, Z} (\Delta \theta_i)^2"]
)
def test_a_spared_operand_or_index_is_no_suspect(formula):
    assert not derivation(rf"\[ {formula} \]").suspects
