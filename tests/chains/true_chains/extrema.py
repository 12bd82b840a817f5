"""Maxima and minima over an index."""

from .bounds import Bounds

_CHAINS = """
Max(_ui + _vi, i, 1, n) <= Max(_ui, i, 1, n) + Max(_vi, i, 1, n) <= Max(abs(_ui), i, 1, n) + Max(_vi, i, 1, n)
Max(r*_ui + a, i, 1, n) == r*Max(_ui, i, 1, n) + a == a - r*Min(-_ui, i, 1, n)
n*Min(_ui, i, 1, n) <= Sum(_ui, i, 1, n) <= n*Max(_ui, i, 1, n)
Sum(w[i]*v[i], i, 1, n) <= Sum(w[i]*abs(v[i]), i, 1, n) <= Sum(w[i], i, 1, n)*Max(abs(v[j]), j, 1, n)
Min(_ui, i, 1, n) + Min(_vi, i, 1, n) <= Min(_ui + _vi, i, 1, n)
Max(Min(u[i]*v[j], j, 1, n), i, 1, n) <= Min(Max(u[i]*v[j], i, 1, n), j, 1, n)
"""

FAMILY = Bounds(
    _CHAINS.strip().splitlines(),
    {"Max": r"\max_{{{2} \le {1} \le {3}}} {0}", "Min": r"\min_{{{1} = {2}, \dots, {3}}} {0}"},
    {},
    {"Max": max, "Min": min},
)
