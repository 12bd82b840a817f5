"""Appendix B, Eqs. 21–24, which turn selection bias into label bias: one relation for each printed line."""

from __future__ import annotations

from collections.abc import Sequence

from sympy import And, Eq, Le, Symbol, evaluate

from ...symbolic.worksheet import Printed, Stated, Worksheet

N_plus, N_minus = Symbol("N_{+1,1}", positive=True), Symbol("N_{-1,1}", positive=True)
N_hat_plus, N_hat_minus = Symbol(r"\hat{N}_{+1,1}", positive=True), Symbol(r"\hat{N}_{-1,1}", positive=True)
N_tilde_plus = Symbol(r"\tilde{N}_{+1,1}")
theta_plus, theta_minus = Symbol(r"\theta_1^+"), Symbol(r"\theta_1^-")
epsilon_plus, epsilon_minus = Symbol(r"\varepsilon_1^+"), Symbol(r"\varepsilon_1^-")
r, sigma = Symbol("r"), Symbol(r"\sigma")

with evaluate(False):
    selection_ranges = (r > 0, r < 1, sigma >= 1)
    rate_ranges = [And(Le(0, rate), Le(rate, 1)) for rate in (theta_plus, theta_minus, epsilon_plus, epsilon_minus)]

    eq21 = Printed(
        Eq(N_tilde_plus, (1 - theta_minus) * N_hat_plus + theta_plus * N_hat_minus),
        r"\tilde{N}_{+1,1} = (1 - \theta_1^-) \cdot \hat{N}_{+1,1} + \theta_1^+ \cdot \hat{N}_{-1,1}",
        title="Observed positives, after selection and then flips",
    )

    eq22 = Printed(
        Eq(N_tilde_plus, (1 - epsilon_minus) * N_plus + epsilon_plus * N_minus),
        r"\tilde{N}_{+1,1} = (1 - \varepsilon_1^-) \cdot N_{+1,1} + \varepsilon_1^+ \cdot N_{-1,1}",
        title="Observed positives, by the combined rates",
    )

    share_before_selection = Eq(r / sigma, N_plus / (sigma * (N_plus + N_minus)))
    eq23_1 = Printed(
        And(Eq(N_hat_plus / (N_hat_plus + N_hat_minus), r / sigma), share_before_selection),
        r"\frac{\hat{N}_{+1,1}}{\hat{N}_{+1,1} + \hat{N}_{-1,1}} = \frac{r}{\sigma}"
        r" = \frac{N_{+1,1}}{\sigma(N_{+1,1} + N_{-1,1})}",
        title="Selection lowers the share of positives",
        notes=[r"The first denominator is read as $\hat{N}_{+1,1} + \hat{N}_{-1,1}$; the PDF has no second hat."],
    )

    eq23_2 = Printed(
        Eq(N_hat_plus, (1 - r) / (sigma - r) * N_plus),
        r"\hat{N}_{+1,1} = \frac{1-r}{\sigma-r} N_{+1,1}",
        title="Solve for the selected positives",
    )

    eq24_1 = Printed(
        Eq(
            (1 - epsilon_minus) * N_plus + epsilon_plus * N_minus,
            (1 - theta_minus) * N_hat_plus + theta_plus * N_hat_minus,
        ),
        r"(1 - \varepsilon_1^-) \cdot N_{+1,1} + \varepsilon_1^+ \cdot N_{-1,1}"
        r" = (1 - \theta_1^-) \cdot \hat{N}_{+1,1} + \theta_1^+ \cdot \hat{N}_{-1,1}",
        title="Equate Eqs. 21 and 22",
    )

    eq24_2 = Printed(
        Eq((1 - theta_plus) * ((1 - r) / (sigma - r)) * N_plus, (1 - epsilon_minus) * N_plus),
        r"(1 - \theta_1^+) \frac{1-r}{\sigma-r} N_{+1,1} = (1 - \varepsilon_1^-) N_{+1,1}",
        title="Insert Eq. 23 and cancel the negatives",
    )

    conversion = (sigma - r) / (1 - r) * epsilon_minus + (1 - sigma) / (1 - r)
    eq24_3 = Printed(
        Eq(theta_minus, conversion),
        r"\theta_1^- = \frac{\sigma-r}{1-r} \varepsilon_1^- + \frac{1-\sigma}{1-r}",
        title="Solve for the flip rate",
    )


def setting() -> Worksheet:
    """A worksheet with the ranges, the meaning of r, and the assumptions on offer."""
    sheet = Worksheet()
    with evaluate(False):
        sheet.premise(*selection_ranges, *rate_ranges, theta_plus + theta_minus < 1)
        sheet.premise(Eq(r, N_plus / (N_plus + N_minus)))
        sheet.assumption("negatives-kept", Eq(N_hat_minus, N_minus), "Selection removes only positives (§3.1).")
        sheet.assumption(
            "equal-plus-rates",
            Eq(epsilon_plus, theta_plus),
            "Selection leaves the rate of flips to the positive label as it is. The paper does not state this.",
        )
    return sheet


def worksheet() -> tuple[Worksheet, Sequence[Stated]]:
    """The worksheet, and its three premises."""
    sheet = setting()
    after_flips = sheet.given(eq21, label="21")
    combined = sheet.given(eq22, label="22")
    selection = sheet.given(eq23_1, label="23")
    selected = sheet.deduce(eq23_2, selection, label="23")
    equated = sheet.deduce(eq24_1, after_flips, combined, label="24")
    cancelled = sheet.deduce(eq24_2, equated, selected, label="24")
    solved = sheet.deduce(eq24_3, cancelled, label="24")
    premises = after_flips, combined, selection
    sheet.result(
        eq24_3,
        *premises,
        name="result-24",
        title=r"Eq. 24: the flip rate $\theta_1^-$ from the combined rate $\varepsilon_1^-$, by Eqs. 21–23",
        rests_on=solved,
    )
    return sheet, premises
