"""What is said of one situation proves nothing in another, and outlasts words that do not turn from it."""

import pytest
from documents.checked_text import flags, last, premises, verdicts, word

MODULUS = r"\[ |x| + x = 2x \]"
SQUARE = r"\[ s^2 = a^2 + 2ab + b^2 \]"
BILL = r"\[ \sum_{i=1}^n w h_i = w \sum_{i=1}^n h_i \]"
PRODUCT = r"\[ E[XY] = E[X] E[Y] \]"
LAW = r"\[ x^2 + y = 3y \]"
SQUARE_RULE = r"\[ \frac{d}{dt} A(t)^2 = 2 A(t) \frac{dA(t)}{dt} \]"
MOMENTUM = r"\[ \frac{d}{dt} (m v(t)) = m \frac{d}{dt} v(t) \]"
NORMAL = r"Let $X \sim N(0, \tau)$."


@pytest.mark.parametrize(
    ("turned", "twin", "claim"),
    [
        ("The upper branch has $x > 0$. On the lower branch,", "The upper branch has $x > 0$. Then", MODULUS),
        ("A zorb has $x > 0$. Our sample glows. Thus", "A zorb has mass $x > 0$. Our sample glows. Thus", MODULUS),
        ("The tide is high, so $x > 0$. Later it ebbs, and", "The tide is high, so $x > 0$. Hence", MODULUS),
        ("Suppose $x > 0$. Then we stop. If it has a cycle,", "Suppose $x > 0$. If it has a cycle,", MODULUS),
        ("Suppose $x > 0$. This is easy. In the wet season,", "Suppose $x > 0$. This is easy. In step two,", MODULUS),
        ("Suppose $x > 0$. This is absurd. So", "Suppose $x > 0$. We argue by contradiction. So", MODULUS),
        ("Suppose $x > 0$. If this fails, we go on. Then", "Suppose $x > 0$. This is mild. Then", MODULUS),
        ("First let $x > 0$. All is clear. Now swap the roles. Then", "Let $x > 0$. Now expand. Then", MODULUS),
        ("Inside the horn $x > 0$. Outside it,", "Inside the horn $x > 0$. Hence", MODULUS),
        ("Assume $x > 0$. All is well. Without signs,", "Assume $x > 0$. All is well. Without expanding,", MODULUS),
        ("The wage $w$ varies between workers.", "The wage $w$ varies with time.", BILL),
        ("Others assume that $X$ and $Y$ are independent.", "We assume that $X$ and $Y$ are independent.", PRODUCT),
        ("Set $s = a + b$. For the rest, $s$ denotes the length of the arc.", "Set $s = a + b$.", SQUARE),
        ("Set $s = a + b$. We reuse the letter $s$ for time.", "Set $s = a + b$. We keep the letter $s$.", SQUARE),
        ("Each worker has her own wage $w$.", "Each worker has the same wage $w$.", BILL),
        ("The wage $w$ is redrawn for every worker.", "The wage $w$ is the same for every worker.", BILL),
        (
            "On the coarse grid, $s = a + b$. We bisect every cell. Then",
            "On the coarse grid, $s = a + b$. Then",
            SQUARE,
        ),
        (
            r"Inside the horn, \[ s = a + b \] The probe lies elsewhere. Thus",
            r"Inside the horn, \[ s = a + b \] Thus",
            SQUARE,
        ),
        ("Zorbs satisfy $x^2 = 2y$. Rounding destroys this relation. Thus", "Zorbs satisfy $x^2 = 2y$. Thus", LAW),
        ("Let $s = a + b$. From now on, $s$ includes the tax. Then", "Let $s = a + b$. The tax is low. Then", SQUARE),
        ("The load is $s = a + b$ as long as the rope holds. Then", "The load is $s = a + b$. Then", SQUARE),
        (
            r"Suppose $x > 0$, so that \[ |x| = x \] On the other half-line,",
            r"Suppose $x > 0$, so that \[ |x| = x \] So",
            MODULUS,
        ),
        (r"The loss is $f(u) = u^2$ for $|u| \le 1$. Thus", "The loss is $f(u) = u^2$. Thus", r"\[ f(3) = 9 \]"),
        ("The plant has a pole at $a > 0$.", "The plant has a pole.", r"\[ \int_0^\infty e^{at} dt = -1/a \]"),
        ("It would be handy if $AB = BA$. Then", "Let $AB = BA$. Then", r"\[ (AB)^2 = A^2 B^2 \]"),
        ("Let $A(t)$ be a curve of square matrices.", "Let $A(t)$ be a real function.", SQUARE_RULE),
        ("The mass of the cart, $m$, decreases with time.", "The mass of the cart, $m$, is constant.", MOMENTUM),
        (rf"We parametrise the law by its precision. {NORMAL}", NORMAL, r"\[ \operatorname{Var}(X) = \tau \]"),
        ("Division here is truncating.", "", r"\[ 2 (n/2) + 1 = n + 1 \]"),
        ("We use degrees for all angles.", "", r"\[ \frac{d}{dx} \sin x = \cos x \]"),
    ],
)
def test_no_proof_rests_on_what_the_text_has_left(turned, twin, claim):
    assert word(last(turned + claim)) != "proved"
    assert word(last(twin + claim)) == "proved"


def test_what_was_said_in_passing_stays_on_offer():
    entry = last("The upper branch has $x > 1$. On the lower branch, we get" + r"\[ |x - 1| + x = 2x - 1 \]")
    assert word(entry) == "conditional"
    assert [fact.name for fact in entry.verdict.needs] == ["x > 1, from “The upper branch has …”"]


def test_an_offer_does_not_leave_its_example():
    example = r"\begin{example} The upper branch has $x > 1$. On the lower branch all is calm. \end{example}"
    assert "branch" not in str(last(example + r"Then \[ |x - 1| + x = 2x - 1 \]").step.assumptions)


def test_otherwise_supposes_the_contrary():
    start = r"Suppose first that $x \ge 0$. Then" + MODULUS + "Otherwise,"
    assert premises(last(start + r"\[ |x| + x = 0 \]")) == ["x < 0"]
    assert flags(start + r"\[ |x| - x = 0 \]") == "proved suspect"


@pytest.mark.parametrize(
    "start",
    [
        r"Suppose first that $x \ge 0$ and $n$ is even. Then all is well.",
        r"Suppose first that $x \ge 0$. If $n$ is even, we stop.",
        r"Suppose first that $0 \le x \le 1$. Then all is well.",
        r"Suppose $x \ge 0$. Then the set is empty.",
    ],
)
def test_the_contrary_of_more_than_one_condition_is_not_known(start):
    assert word(last(start + r" Otherwise, \[ |x| + x = 0 \]")) != "proved"


def test_otherwise_may_give_a_name_another_value():
    assert "refuted" not in flags(r"On weekdays \[ y = a + b \] Otherwise, \[ y = a - b \]")


@pytest.mark.parametrize(("marker", "lasts"), [("Case 2.", False), ("Case (ii):", False), ("Case 1.2.", True)])
def test_a_numbered_case_ends_the_one_before(marker, lasts):
    text = rf"Case 1. Suppose $x \ge y$. Then \[ z = \max(x, y) = x \] {marker} Suppose $u > 0$. Now "
    assert verdicts(text + r"\[ w = |x - y| = x - y \]").endswith("proved") == lasts


@pytest.mark.parametrize(("lead", "is_premise"), [("Assume that", True), ("Others have claimed that", False)])
def test_what_others_claim_is_no_premise(lead, is_premise):
    assert verdicts(rf"{lead} \[ a b = u v \] Then \[ z = 2 a b = 2 u v \]").endswith("proved") == is_premise


def test_a_pi_that_is_written_for_a_probability_is_no_constant():
    assert not verdicts(r"We write $\pi$ for the prior. Then \[ z = \pi^2 > \pi \]").endswith("proved")


SYMMETRY = r"\[ A^\top + A = 2A \]"
PYTHAGORAS = r"\[ \sum_{i=1}^n (u_i + v_i)^2 = \sum_{i=1}^n u_i^2 + \sum_{i=1}^n v_i^2 \]"
STREAM = r"Let $X_1, X_2, \dots$ be i.i.d. with mean $\mu$."
SAMPLE = r"Let $X_1, \dots, X_n$ be i.i.d. with mean $\mu$."
BOUND = r"\[ Z \le \epsilon. \] Taking expectations, \[ E[Z] \le \epsilon \]"


@pytest.mark.parametrize(
    ("turned", "twin", "claim"),
    [
        ("Let $A$ be symmetric. We zorble $A$ twice. Then", "Let $A$ be symmetric. We expand $A$. Then", SYMMETRY),
        (
            "Let $A$ be a symmetric matrix. We prune the matrix. Then",
            "Let $A$ be a symmetric matrix. We prune the tree. Then",
            SYMMETRY,
        ),
        (f"{SAMPLE} We sort them. Then", f"{SAMPLE} We add them. Then", r"\[ E[X_1] = \mu \]"),
        (
            f"{SAMPLE} Let $k$ be the place of the best of them.",
            f"{SAMPLE} Let $k$ be an index.",
            r"\[ E[X_k] = \mu \]",
        ),
        (
            f"{STREAM} Let $T$ be the first time that the sum exceeds one.",
            f"{STREAM} Let $T$ be the horizon.",
            r"\[ E\left[\sum_{i=1}^T X_i\right] = T \mu \]",
        ),
        ("Given the class $Z$, $X$ and $Y$ are independent.", "$X$ and $Y$ are independent.", PRODUCT),
        (r"With probability $1 - \delta$, the error satisfies", "With probability $1$, the error satisfies", BOUND),
        ("With high probability, the error satisfies", "With probability one, the error satisfies", BOUND),
        (
            "Let $m$ be an integer for zorbs and a fraction for quux.",
            "Let $m$ be an integer.",
            r"\[ \cos(2 \pi m) = 1 \]",
        ),
        (
            r"In the steady state, \[ s y = d k \] During the boom,",
            r"In the steady state, \[ s y = d k \] Thus",
            r"\[ s y - d k = 0 \]",
        ),
        ("We parametrise it by its precision. Let $X \\sim N(0, 4)$.", r"Let $X \sim N(0, 4)$.", r"\[ E[X^2] = 4 \]"),
    ],
)
def test_no_proof_rests_on_what_the_words_have_changed(turned, twin, claim):
    assert word(last(turned + claim)) != "proved"
    assert word(last(twin + claim)) == "proved"


def test_a_bound_with_high_probability_serves_outside_a_mean():
    text = r"With high probability, the error satisfies \[ Z \le \epsilon. \] Hence \[ 2Z + 1 \le 2\epsilon + 1 \]"
    assert word(last(text)) == "proved"


def test_an_unnamed_j_may_be_the_imaginary_unit():
    assert word(last(r"\[ |a + jb|^2 = (a + jb)^2 \]")) == "conditional"
    assert word(last(r"\[ |a + kb|^2 = (a + kb)^2 \]")) == "proved"


@pytest.mark.parametrize(
    ("excused", "twin"),
    [
        (r"The score, in thousandths, is \[ \frac{183}{200} = 915 \]", r"The score is \[ \frac{183}{200} = 915 \]"),
        (r"\[ 4 \sin 30 = 2 \]", r"\[ 4 \sin 3 = 2 \]"),
        (f"The cross term vanishes, and {PYTHAGORAS}", f"We get {PYTHAGORAS}"),
        (
            r"Let $X \sim N(0, 3)$, where the second argument is the standard deviation. Then \[ z = E[X^2] = 9 \]",
            r"Let $X \sim N(0, 3)$, where the second argument is the variance. Then \[ z = E[X^2] = 9 \]",
        ),
    ],
)
def test_words_that_excuse_a_step(excused, twin):
    assert word(last(excused)) != "refuted"
    assert word(last(twin)) == "refuted"


@pytest.mark.parametrize(
    ("stated", "change", "display"),
    [
        ("Let $A$ be a symmetric matrix.", "After pruning, we write $A$ for the rest.", r"x^\top A y = y^\top A x"),
        (r"Let $p \in (0, 1)$.", "In mechanics the same letter stands for momentum.", r"p^2 \le p"),
        (r"Let $n \ge 1$ be the sample size.", "The medium has a negative refractive index $n$.", "|n| = n"),
        ("Let $n$ be an integer.", "Once the ring is cut, $n$ varies continuously.", r"\cos(2 \pi n) = 1"),
        (r"The labels satisfy $y \in \{0, 1\}$.", "With smoothing they move to the interior.", "y^2 = y"),
        ("Let $w$ be a unit vector.", "We take one step, and call the result $w$ again.", r"w^\top w = 1"),
        ("Let $a > b > 0$.", "Now swap the two values.", "|a - b| = a - b"),
        ("", "We work in a general Banach space.", r"\|x + y\|^2 + \|x - y\|^2 = 2 \|x\|^2 + 2 \|y\|^2"),
        ("", r"We use the weighted product $\langle \cdot, \cdot \rangle$.", r"\langle x, y \rangle = x^\top y"),
    ],
)
def test_unread_words_about_a_symbol_leave_what_was_just_said_of_it_on_offer(stated, change, display):
    assert flags(rf"{stated} In practice it is hard to tune a model. Then \[ s = {display} \]") == "given proved"
    assert "proved" not in flags(rf"{stated} {change} Then \[ s = {display} \]")


def test_a_formula_that_words_have_changed_does_not_hold_in_the_new_setting():
    text = r"The baseline uses the loss $L(w) = w^2$. {} \[ L'(w) = 2w \]"
    assert flags(text.format("Then")) == "proved"
    assert "proved" not in flags(text.format("Our method adds a penalty to $L$. For our method,"))


@pytest.mark.parametrize(
    ("layout", "name"),
    [
        (r"\begin{enumerate} \item FIRST \item[(b)] SECOND \end{enumerate}", "paper.tex"),
        ("\\noindent\\textbf{Rise.} FIRST\n\n{\\bf Fall.} SECOND", "paper.tex"),
        ("(a) FIRST\n\n(b) SECOND", "paper.tex"),
        ("1. FIRST\n\n2. SECOND", "paper.md"),
        ("**Rise.** FIRST\n\n**Fall.** SECOND", "paper.md"),
    ],
)
def test_what_an_item_supposes_for_its_display_is_only_on_offer_in_the_next(layout, name):
    layout = layout.replace("SECOND", "We have $$|x| + x = 2x$$")
    assert verdicts(layout.replace("FIRST", "Let $x > 0$. Then $$|x| = x.$$"), name) == "proved conditional"
    assert verdicts(layout.replace("FIRST", "Let $x > 0$."), name) == "proved"


def test_an_item_keeps_its_definitions_and_what_was_said_before_it():
    text = r"Let $x > 0$. \begin{itemize} \item Let $s = a + b$. Then \[ 2s = 2a + 2b. \] \item Then "
    assert verdicts(text + SQUARE + "and" + MODULUS + r"\end{itemize}") == "proved proved proved"


def test_a_value_in_a_caption_is_only_on_offer_in_the_text():
    figure = r"\begin{figure} \caption{The orbit. Here $x = 1$ and $s = a + b$.} \end{figure} We have "
    assert verdicts(figure + MODULUS + "and" + SQUARE) == "conditional proved"


@pytest.mark.parametrize("after", ["We have MODULUS", r"\begin{lemma} We have MODULUS \end{lemma}"])
@pytest.mark.parametrize(("title", "verdict"), [("Remark", "conditional"), ("Setting", "proved")])
def test_a_special_case_ends_with_its_remark(title, verdict, after):
    remark = rf"\newtheorem{{rmk}}{{{title}}} \begin{{rmk}} Let $x = 1$. Then \[ (x + 1)^2 = 4 \] \end{{rmk}}"
    assert verdicts(remark + after.replace("MODULUS", MODULUS)) == f"proved {verdict}"


@pytest.mark.parametrize(("name", "is_proved"), [("s", False), ("c", True)])
def test_an_assignment_in_a_sentence_ends_the_old_value(name, is_proved):
    text = rf"Let $s = a + b$. The algorithm performs ${name} \leftarrow {name} + 1$. Then "
    assert (word(last(text + SQUARE)) == "proved") == is_proved


@pytest.mark.parametrize(("which", "is_proved"), [("at least one of", False), ("", True)])
def test_one_of_two_conditions_is_not_both(which, is_proved):
    text = rf"Suppose that {which} $a > 0$ and $b > 0$ {'holds' if which else ''}. Then \[ a + b > 0 \]"
    assert (word(last(text)) == "proved") == is_proved
