"""Inequalities between vectors, and between matrices in the Frobenius norm."""

from ...model.lemma import LEMMAS, Lemma
from ...terms.sorts import Sort
from ...terms.term import Op, call, node, symbol

u, v = symbol("u"), symbol("v")
_NORMS = [call("norm", u), call("norm", v)]
_SCHWARZ = node(Op.LE, call("trace", node(Op.TRANSPOSE, u) * v) ** 2, _NORMS[0] ** 2 * _NORMS[1] ** 2)
_ALIKE = dict.fromkeys("uv", Sort((symbol("m"), symbol("n"))))

LEMMAS.append(Lemma("Cauchy–Schwarz", _SCHWARZ, _ALIKE, _NORMS, sizes=("m", "n"), as_written=True))
