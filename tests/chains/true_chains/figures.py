"""Calculations whose result is rounded, with percentages and units. Python's floats give the value."""

import math
import random
from decimal import Decimal

from .samples import Sample

# The left side, its value, and what follows the figure. The inputs a, b and c are whole, and so exact.
_CALCULATIONS = {
    r"\frac{a}{b + c}": (lambda a, b, c: a / (b + c), ""),
    r"\sqrt{\frac{a}{b}} + \frac{1}{c}": (lambda a, b, c: math.sqrt(a / b) + 1 / c, ""),
    r"\left(1 + \frac{1}{a}\right)^{b}": (lambda a, b, c: (1 + 1 / a) ** b, ""),
    r"\ln(a + b) \times \pi / c": (lambda a, b, c: math.log(a + b) * math.pi / c, ""),
    r"\frac{a}{a + b + c}": (lambda a, b, c: 100 * a / (a + b + c), r"\%"),
    r"\frac{a\,\mathrm{km}}{b\,\mathrm{min}}": (lambda a, b, c: a * 1000 / (b * 60), r"\,\mathrm{m/s}"),
    r"a\,\mathrm{kW} \times b\,\mathrm{s} / c": (lambda a, b, c: a * 1000 * b / c / 3600, r"\,\mathrm{Wh}"),
    r"\frac{a\,\mathrm{V}}{b\,\mathrm{mA}}": (lambda a, b, c: a / b, r"\,\mathrm{k\Omega}"),
}
_OTHER_UNITS = {r"\,\mathrm{m/s}": r"\,\mathrm{m/s^2}", r"\,\mathrm{Wh}": r"\,\mathrm{W}"}


def _filled(template, inputs):
    pieces = zip(" " + template, template, template[1:] + " ", strict=False)
    alone = (
        inputs.get(this, this) if not (before + after).strip("{}()\\,+^/ ") else this for before, this, after in pieces
    )
    return "".join(map(str, alone))


class _Figures:
    identities = tuple(_CALCULATIONS)

    def samples(self, seed):
        rng, template = random.Random(f"figures {seed}"), self.identities[seed % len(self.identities)]
        inputs = dict(zip("abc", rng.sample(range(3, 60), 3), strict=True))
        compute, unit = _CALCULATIONS[template]
        value, sign, digits = compute(**inputs), rng.choice(("=", r"\approx")), rng.randint(3, 5)

        def written(figure, unit, true):
            places = max(digits - 1 - Decimal(figure).adjusted(), 1)
            return Sample(
                f"We get\n\\[ {_filled(template, inputs)} {sign} {figure:.{places}f}{unit} \\]\n", template, {2: true}
            )

        if unit in _OTHER_UNITS and rng.random() < 0.3:
            return written(value, unit, True), written(value, _OTHER_UNITS[unit], False)
        return written(value, unit, True), written(value * rng.choice((10, 0.1, 2, 1.1, 0.9, 1.02)), unit, False)


FAMILY = _Figures()
