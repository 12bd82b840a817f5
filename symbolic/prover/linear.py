"""Linear inequalities over monomials, by Fourier–Motzkin elimination."""

from __future__ import annotations

from typing import NamedTuple

from flint import fmpq

from .polynomial import Meter, Monomial, Poly
from .workspace import Trail

_MAX_ROWS = 80
_ZERO = fmpq(0)


class Row(NamedTuple):
    """`poly > 0` if strict, and otherwise `poly >= 0`."""

    poly: Poly
    strict: bool
    trail: Trail = 0


def infeasible(rows: list[Row], meter: Meter) -> Trail | None:
    """What a contradiction between the rows rests on, if one is found."""
    new = rows
    while True:
        failed = [row.trail for row in new if (v := row.poly.value) is not None and (v < 0 or (row.strict and not v))]
        if failed:
            return min(failed, key=int.bit_count)
        sides: dict[Monomial, tuple[list[Row], list[Row]]] = {}
        for row in rows:
            for monomial, coefficient in row.poly.terms.items():
                if monomial:
                    (sides.get(monomial) or sides.setdefault(monomial, ([], [])))[coefficient < _ZERO].append(row)
        if not sides:
            return None
        meter.spend(len(rows))
        one_sided = {monomial for monomial, (lower, upper) in sides.items() if not lower or not upper}
        if one_sided:
            rows, new = [row for row in rows if one_sided.isdisjoint(row.poly.terms)], []
            continue
        pivot, (lower, upper) = min(sides.items(), key=lambda item: len(item[1][0]) * len(item[1][1]))
        if len(lower) * len(upper) > _MAX_ROWS:
            return None
        rows = [row for row in rows if pivot not in row.poly.terms and row.poly.value is None]
        new = [_combined(first, second, pivot) for first in lower for second in upper]
        rows += new


def _combined(first: Row, second: Row, pivot: Monomial) -> Row:
    poly = first.poly + second.poly * (-first.poly.terms[pivot] / second.poly.terms[pivot])
    return Row(poly, first.strict or second.strict, first.trail | second.trail)
