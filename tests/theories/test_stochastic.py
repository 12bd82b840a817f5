"""Conditioning, densities, normal vectors and entropies: for each rule, a step that it proves and a near miss."""

from dataclasses import replace

import pytest
from documents.checked_text import audit, derivation, last, word

from derivlint import DerivationError, Entropy, MutualInformation, RandomVariable, Worksheet, check
from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.model.evidence import ProofBudget

SGD = (
    r"Let $w_t, g_t, v \in \mathbb{R}^d$ and $L > 0$. Let $w_{t+1} = w_t - \eta g_t$. "
    r"Assume $\mathbb{E}_t[g_t] = \nabla f(w_t)$. "
)
VECTORS = r"Let $x, \mu, m \in \mathbb{R}^d$."
DENSITY, ENTROPY, CDF = "The density is", "The entropy is", r"With $\Phi$ the standard normal cdf,"

# The prose, the step with `@` for the part that matters, and that part in the true step and in the false one.
STEPS = [
    ("", r"\mathbb{E}[\mathbb{E}[X|\mathcal{F}_{t+1}]|\mathcal{F}_t] = \mathbb{E}[X|\mathcal{F}_{@}]", "t", "t+1"),
    ("", r"\mathbb{E}[x_t y_{t+1}] = \mathbb{E}[@]", r"x_t\mathbb{E}_t[y_{t+1}]", r"y_{t+1}\mathbb{E}_t[x_t y_t]"),
    ("", r"\mathbb{E}_t[x_t x_{t+1}] = @", r"x_t\mathbb{E}_t[x_{t+1}]", r"x_t x_{t+1}"),
    (
        r"Assume $\mathbb{E}_t[g_t] = m$.",
        r"\mathbb{E}_t[g_t y_{t+1}] + \mathbb{E}_t[g_t] = @",
        r"\mathbb{E}_t[g_t(y_{t+1}+1)]",
        r"g_t\mathbb{E}_t[y_{t+1}]+g_t",
    ),
    (
        SGD,
        r"\mathbb{E}_t\|w_{t+1}-v\|^2 = \|w_t-v\|^2 - 2\eta\langle\nabla f(w_t),w_t-v\rangle + \eta^2 @",
        r"\mathbb{E}_t\|g_t\|^2",
        r"\|\nabla f(w_t)\|^2",
    ),
    (
        r"Let $X$ and $Y$ be random. Assume $X \le 2Y + Y^2$.",
        r"\mathbb{E}[X] @ 2\mathbb{E}[Y] + \mathbb{E}[Y^2]",
        r"\le",
        r"\ge",
    ),
    ("Let $w_t$ be random, and let $w_0$ be deterministic.", r"\mathbb{E}[f(w_@)] = f(w_@)", "0", "1"),
    (
        "",
        r"\mathbb{E}_x[x\,\mathbb{E}_S[x f(S)]] = @",
        r"\mathbb{E}_x[x^2\mathbb{E}_S[f(S)]]",
        r"\mathbb{E}_x[x]\mathbb{E}_S[x f(S)]",
    ),
    ("", r"\mathbb{E}_{x\sim D}[2f(x)] = 2\mathbb{E}_@[f(x)]", "D", "Q"),
    ("", r"\mathbb{E}_{y|x}[x y z] = x\mathbb{E}_{@|x}[y z]", "y", "z"),
    ("", r"-\sum_x P_X(x)\log P_X(x) = H(@)", "X", "Y"),
    ("", r"\mathbb{E}_t[x_{@}] + \mathbb{E}_t[y_{t+1}] = x_{@} + \mathbb{E}_t[y_{t+1}]", "t", "t+1"),
    (r"The prior is $@(z) = \mathcal{N}(z;0,1)$.", r"\int p(z)\,z^2\,dz = 1", "p", "q"),
    (
        r"The density is $$p_\theta(\tau) = \rho(s)\,\pi_\theta(a|s)\,P(r|s,a).$$ So",
        r"\nabla_\theta \log p_\theta(\tau) = \nabla_\theta [\log\rho(s) @ \log\pi_\theta(a|s)]",
        "+",
        "-",
    ),
    ("Let $X_i$ be @.", r"\mathbb{E}[\sum_{i=1}^n f(X_i)] = n\mathbb{E}[f(X_1)]", "i.i.d", "independent"),
    ("", r"\mathbb{E}(X-a)^2 = @ - 2a\mathbb{E}[X] + a^2", r"\mathbb{E}[X^2]", r"\mathbb{E}[X]^2"),
    ("", r"\mathbb{E}[Y] = \sum_x \mathbb{E}[Y|X=x] @", "P(X=x)", "P(X=x)^2"),
    (DENSITY, r"\mathbb{E}[X^2] = \int_{-\infty}^\infty x^2 @\,dx", "f_X(x)", "f_Y(x)"),
    (DENSITY, r"\mathbb{E}[x|y] = \int x\,@\,dx", "p(x|y)", "p(x)"),
    (DENSITY, r"\mathbb{E}[@] = \int x\,p(x)\,dx", "X", "XY"),
    (DENSITY, r"P_{XY}(a,b) = P_X(a) P_{Y|X}(@)", "b|a", "a|b"),
    (DENSITY, r"p(x_{1:t+1}) = p(x_{1:t})\,p(x_{t+1}|x_{@})", "1:t", "1:t-1"),
    (DENSITY, r"p(x_1,\dots,x_n) = \prod_{i=1}^n p(x_i|@)", r"x_1,\dots,x_{i-1}", "x_{i-1}"),
    (DENSITY, r"\int p(x_{0:T})\,dx_{1:T} = @", "p(x_0)", "1"),
    (DENSITY, r"\int q(x_{1:T}) \log p(x_@)\,dx_{1:T} = \log p(x_@)", "0", "T"),
    (r"Let $q(z) = \mathcal{N}(z;\mu,\sigma^2)$.", r"\mathbb{E}_{z\sim q}[z^2] = \mu^2 @ \sigma^2", "+", "-"),
    ("", r"\mathbb{E}_{\epsilon\sim\mathcal{N}(0,1)}[(m+s\epsilon)^2] = m^2 + @", "s^2", "s"),
    (VECTORS, r"\int \mathcal{N}(x;\mu,\Sigma)\, x x^\top dx = \Sigma @ \mu\mu^\top", "+", "-"),
    (VECTORS, r"\mathrm{KL}(\mathcal{N}(\mu,s^2I)\|\mathcal{N}(m,s^2I)) = \frac{\|m-\mu\|^2}{@s^2}", "2", ""),
    (CDF, r"\Phi(-x) = 1 @ \Phi(x)", "-", "+"),
    ("@", r"\Phi(-x) + \Phi(x) = 1", CDF, r"With $\Phi$ a feature map,"),
    (ENTROPY, "H(X,Y) = H(X) + H(@)", "Y|X", "X|Y"),
    (ENTROPY, r"H(X|Y) @ H(X)", r"\le", r"\ge"),
    ("", "I(X;YZ) = I(X;Y) + I(X;@)", "Z|Y", "Z"),
    (ENTROPY, r"@(X,Y) \ge @(X)", "H", "h"),
    (ENTROPY, r"H(X^n) = \sum_{i=1}^n H(@)", "X_i|X^{i-1}", "X_i"),
    ("Let $X$ and $Z$ be independent given $@$.", r"I(X;Z) \le I(X;Y)", "Y", "W"),
    ("Let $X_i$ be @. The entropy is", r"H(X^n) = \sum_{i=1}^n H(X_i)", "independent", "random"),
    (ENTROPY, r"H(Y|X) = -\sum_{x,y} P_{XY}(x,y) \log @", "P_{Y|X}(y|x)", "P_{X|Y}(x|y)"),
    ("@", "H(X,Y) = H(Y,X)", ENTROPY, "The Hamiltonian is"),
]


def question(prose, step, part):
    [*_, found] = derivation(f"{prose} $${step}$$".replace("@", part)).steps
    return replace(Question.of(found), budget=ProofBudget.MODEST)


@pytest.mark.parametrize(("prose", "step", "right", "wrong"), STEPS, ids=[row[1] for row in STEPS])
def test_a_step_is_proved_and_its_near_miss_is_not(prose, step, right, wrong):
    true = question(prose, step, right)
    assert true.prove()
    search = true.refute(2)
    assert search.counterexample is None or search.unconfirmed
    assert question(prose, step, wrong).prove() is None


@pytest.mark.parametrize(
    ("prose", "step"),
    [
        (ENTROPY, "H(X,Y) = H(X) + H(X|Y)"),
        (ENTROPY, r"H(X^n) = \sum_{i=1}^n H(X_i)"),
        ("", r"I(X;Y|Z) \le I(X;Y)"),
        (DENSITY, r"p(x_{1:t+1}) = p(x_{1:t})\,p(x_{t+1}|x_t)"),
        (VECTORS, r"\mathrm{KL}(\mathcal{N}(\mu,s^2I)\|\mathcal{N}(m,s^2I)) = \|m-\mu\|^2/s^2"),
        (r"Let $U$ and $X$ be random, with $\mathbb{E}[U|X] = 0$.", r"\mathbb{E}[U^2 X] = 0"),
    ],
)
def test_a_false_step_has_a_counterexample(prose, step):
    search = question(prose, step, "").refute()
    assert search.counterexample
    assert not search.unconfirmed


def test_a_swapped_condition_in_an_entropy_is_mended():
    checked = audit(r"The entropy is \begin{align} a &= H(X) + H(Y|X) \\ &= H(Y) + H(Y|X) \\ &= H(X,Y) \end{align}")
    assert [word(entry) for entry in checked.steps][1:] == ["refuted", "refuted"]
    [finding] = checked.findings
    assert finding.repair.kind == "conditioning"


def test_the_report_says_what_was_taken_as_known():
    entry = last(r"$$\mathbb{E}_t[x_t x_{t+1}] = x_t\mathbb{E}_t[x_{t+1}]$$")
    assert word(entry) == "proved"
    assert any("$x_t$ as known" in note for note in entry.step.notes)


def test_entropies_in_the_python_api():
    x, y = RandomVariable("X", (0, 1)), RandomVariable("Y")
    sheet = Worksheet()
    sheet.chain(MutualInformation(x, y), Entropy(x) - Entropy(x, given=y), Entropy(x) - Entropy(y, given=x))
    assert list(check(sheet).verdicts.values()) == ["proved", "refuted"]
    with pytest.raises(DerivationError, match="random variables"):
        Entropy(2)


def test_a_recalled_property_of_the_logarithm_gives_it_no_new_meaning():
    assert word(last(r"Since $\log$ is a concave function, $$\log(x^2 + 1) + 0 = \log(1 + x^2)$$")) == "proved"
