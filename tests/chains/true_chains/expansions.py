"""Expansions of products and compositions of elementary functions. mpmath gives the coefficients."""

import random
from fractions import Fraction

import mpmath

from .samples import Sample

_FUNCTIONS = {
    "e^{@}": mpmath.exp,
    r"\sin(@)": mpmath.sin,
    r"\cos(@)": mpmath.cos,
    r"\log(1 + @)": mpmath.log1p,
    r"\sqrt{1 + @}": lambda u: mpmath.sqrt(1 + u),
    r"\frac{1}{1 - (@)}": lambda u: 1 / (1 - u),
    r"\arctan(@)": mpmath.atan,
}
_ARGUMENTS = {"#": lambda h: h, "2 #": lambda h: 2 * h, "# + #^2": lambda h: h + h**2, r"\sin #": mpmath.sin}
# The lead, the small quantity, and its powers.
_LIMITS = (
    (r"As $h \to 0$,", "h", "h^{%d}"),
    (r"As $n \to \infty$,", r"(1/n)", "n^{-%d}"),
    ("We expand:", r"\epsilon", r"\epsilon^{%d}"),
)
_ORDERS = 7


def _term(coefficient, degree, power):
    size = abs(coefficient)
    number = str(size) if size.denominator == 1 else rf"\frac{{{size.numerator}}}{{{size.denominator}}}"
    return f"{'-' if coefficient < 0 else '+'} {number} {power % degree if degree else ''}"


class _Expansions:
    identities = ("O", "o", "dots", "order")

    def samples(self, seed):
        rng, kind = random.Random(f"expansions {seed}"), self.identities[seed % len(self.identities)]
        lead, small, power = rng.choice(_LIMITS)
        factors = [(rng.choice(list(_FUNCTIONS)), rng.choice(list(_ARGUMENTS))) for _ in range(2)]
        left = r" \cdot ".join(outer.replace("@", inner.replace("#", small)) for outer, inner in factors)
        with mpmath.workdps(40):
            series = mpmath.taylor(
                lambda h: mpmath.fprod(_FUNCTIONS[f](_ARGUMENTS[g](h)) for f, g in factors), 0, _ORDERS
            )
            exact = [Fraction(mpmath.nstr(value, 30)).limit_denominator(10**8) for value in series]
        degrees = [degree for degree, value in enumerate(exact) if value]
        if len(degrees) < 3:
            return self.samples(seed + 1000 * len(self.identities))
        count = rng.randint(2, min(3, len(degrees) - 1))
        shown, following = {degree: exact[degree] for degree in degrees[:count]}, degrees[count]

        def written(terms, order, true):
            tail = {"o": f"o({power % max(terms)})", "dots": r"\cdots"}.get(kind, f"O({power % order})")
            right = " ".join(_term(value, degree, power) for degree, value in terms.items()).removeprefix("+")
            return Sample(f"{lead}\n\\[ {left} = {right} + {tail} \\]\n", kind, {2: true})

        if kind == "order":
            return written(shown, following, True), written(shown, following + 1, False)
        place = rng.choice(list(shown))
        wrong = shown | {place: shown[place] * rng.choice((-1, 2, Fraction(1, 2), Fraction(2, 3)))}
        return written(shown, following, True), written(wrong, following, False)


FAMILY = _Expansions()
