"""The reasons that a display gives for itself reach its steps, and are premises only where they are meant to hold."""

import pytest
from documents.checked_text import audit, derivation, display, last, word

CHAIN = display("D &= (a+b)c", "&= c")
BOUND = display("F &= 2uv", r"&\le 2K")
STEP = display("D &= (x_{s+1} - y)^2", r"&= (x_s - \eta g_s - y)^2")


def last_claim(text):
    return word([entry for entry in audit(text).steps if not entry.step.given][-1])


@pytest.mark.parametrize(
    "text",
    [
        CHAIN + "where the last equality follows from $a+b=1$.",
        CHAIN + "The last step uses $a+b=1$.",
        CHAIN + "as $a+b=1$.",
        r"Let $P$ be a matrix. Since $P^2 = P$, \[ F = P^3 + P = 2P \]",
        r"Let $A$ be a square matrix. Then \[ F = A + A^T = 2A. \] The last step uses $A^T = A$.",
        "It is easy to see that $a+b=1$. Hence" + CHAIN,
        display("D &= a^2 + r", r"&\le a^2 + R \tag{since $r \le R$}"),
        display(r"D &= \underbrace{a^2+b}_{=: G} + \underbrace{c d}_{H}", "&= G + H"),
        display(r"D &= c + \underbrace{a b - d}_{\le 0}", r"&\le c"),
        rf"\begin{{lemma}}\label{{l}} We have \[ uv \le K. \] \end{{lemma}} \section{{B}} By Lemma \ref{{l}}, {BOUND}",
        rf"\begin{{lemma}}\label{{l}} We have $uv \le K$. \end{{lemma}} \section{{B}} By Lemma \ref{{l}}, {BOUND}",
        rf"The update is \[ x_{{t+1}} \leftarrow x_t - \eta g_t . \] \section{{Proof}} We have {STEP}",
        r"We have \[ D = (a+b)^2 + c \le Q. \] Then \[ F = 2(a+b)^2 \le 2Q - 2c \]",
        r"Then \[ \mathrm{Var}(x) = \sigma^2 = E[(x - E[x])^2] \]",
    ],
)
def test_a_reason_reaches_the_step(text):
    assert last_claim(text) == "proved"


@pytest.mark.parametrize(
    "text",
    [
        CHAIN + "The last step does not use $a+b=1$.",
        CHAIN + "The last step follows by showing that $a+b=1$.",
        CHAIN + "The last step uses $a+b=1$ when $c$ is large.",
        CHAIN + "Later we use $a+b=1$.",
        display("D &= (a+b)^2", "&= a^2 + b^2") + "The last step uses $(a+b)^2 = a^2 + b^2$.",
        "Let $s = a + b$." + display("D &= 2s", "&= 2a - 2b") + "The last step uses $s = a - b$.",
        display(r"D &= c + \underbrace{\sin^2 x + \cos^2 x}_{= 2}", "&= c + 2"),
        display("D &= a^2 + r", r"&\le a^2 + R \tag{unless $r \le R$}"),
        rf"\begin{{lemma}}\label{{l}} We have \[ uv \le K. \] \end{{lemma}} \section{{B}} Then {BOUND}",
        r"\begin{lemma}\label{l} We have \[ (a+b)^2 = a^2 + b^2. \] \end{lemma} \section{B} By Lemma \ref{l},"
        + display("F &= 2(a+b)^2", "&= 2a^2 + 2b^2"),
    ],
)
def test_what_is_no_reason_proves_nothing(text):
    assert last_claim(text) != "proved"


def chained(count, claim):
    return "Let $a_0 = x$. " + " ".join(f"Let $a_{{{k}}} = a_{{{k - 1}}} + x$." for k in range(1, count + 1)) + claim


def test_a_long_run_of_definitions_is_unfolded_only_nearby():
    text = chained(40, r" Then \[ (a_{40} - a_{38})^2 = 4x^2 \]")
    assert len(derivation(text).steps[-1].facts) < 20
    assert last_claim(text) == "proved"
    assert last_claim(chained(40, r" Then \[ 2a_{40} = 82x \]")) != "refuted"
    assert last_claim(chained(40, r" Then \[ \frac{d}{dx} a_{40} = 41 \]")) == "proved"


@pytest.mark.parametrize(
    ("reason", "is_doubted"),
    [(r"where we used \eqref{sum}.", False), (r"where we used \eqref{sum} and the symmetry of the problem.", True)],
)
def test_a_reason_that_only_cites_an_equation_is_understood(reason, is_doubted):
    text = rf"Let \begin{{equation}} a + b = c \label{{sum}} \end{{equation}} Then \[ v = 2a + 2b = 3c, \] {reason}"
    doubts = [doubt.message for doubt in last(text).step.doubts]
    assert ("the text after it gives a reason in words" in doubts) == is_doubted
