"""What the reports say about the paper in words. None of it decides a verdict."""

from __future__ import annotations

from ...symbolic.model.derivation import Paragraph, Section, Table

TITLE = "Bias-Tolerant Fair Classification: an audit of Appendices A–C"

INTRODUCTION = (
    "Zhang, Zhou, Li, Wang and Chen (ACML 2021, PMLR 157:840–855; arXiv 2107.03207) propose the B-FARL loss for "
    "training on biased labels. Appendix A splits its expectation into a clean risk, a fairness term and bias terms; "
    "Appendix B expresses selection bias as label bias; Appendix C generates synthetic data. $Z$ is the clean label, "
    r"$Y$ the observed one and $A$ the group; $\theta$ is a rate of flipped labels, and $\varepsilon$ the combined "
    r"rate of flips and selection. $N$ counts cases before selection, and $\hat{N}$ after it."
    "\n\n"
    "Each line is encoded as printed and read charitably, with the reading noted beside it. A proof holds for every "
    "distribution of $x$ and every loss. A step is refuted only by a case that meets every assumption on offer for it. "
    "Step 24.2 leads into the second line of Eq. 24. A result, such as result-24, is checked from end to end; "
    "a name that starts with “corrected” is that of a mended result."
)

BY_STEP = {
    "19.1": "This is a slip in one intermediate line; the rest of the paper does not depend on it.",
    "20.3": (
        r"Two things change in step 20.3. The $\lambda$ term loses its weights $P(A = a)$, as "
        r"$\mathbb{E}[\mathbf{1}(A = a) \, \ell]$ becomes $\mathbb{E}[\ell \mid A = a]$; and the fresh draw of $Y$ "
        "becomes the row's own label. Step 20.4 returns to a fresh draw in the bias terms only. The left side of "
        r"Eq. 20 is free of $\lambda$, but the right side is not."
        "\n\n"
        "This bears on the paper's account of why the loss is fair. The loss itself remains well defined, and this "
        "audit says nothing against the paper's experiments. Eq. 20 does hold with unnormalised group expectations, "
        "but its gap is then weighted by group size, and is not the gap of Definition 1."
    ),
    "24.2": (
        "This is a slip in one intermediate line. The closed form in the next line is the one that Eqs. 21–23 give, "
        r"provided that $\varepsilon_1^+ = \theta_1^+$, which the paper would do well to state."
    ),
}

SLIPS_IN_THE_PROSE = Section(
    "Smaller points in Appendices B and C",
    (
        Paragraph("These come from reading the text. None of them changes a verdict above."),
        Table(
            ("Where", "As printed", "As it seems to be meant"),
            (
                ("Before Eq. 22", r"The combined rate is introduced as $\varepsilon_0^-$.", r"$\varepsilon_1^-$"),
                (
                    "Before Eq. 24",
                    r"A relation between $\varepsilon_1^+$ and $\theta_1^+$ is announced.",
                    r"The one derived is between $\varepsilon_1^-$ and $\theta_1^-$.",
                ),
                ("Appendix C, features", "There are 14 features for 15 weights.", "14 weights."),
                (
                    "Appendix C, rule $g$",
                    r"Where $z \neq a$, both labels get $1 - \beta$.",
                    "No label is flipped there.",
                ),
                (
                    "Appendix C, letters",
                    r"$\beta$, $\sigma$, $r$ and $k$ are used again, and the labels are 0 and 1.",
                    "They are unrelated to the same letters in Appendices A and B.",
                ),
            ),
        ),
    ),
)
