"""The triangle inequality, submultiplicativity, Hölder's inequality and comparisons of norms."""

from mpmath import mp

from .bounds import Bounds

_CHAINS = """
norm(A*vx + t*_z) <= norm(A*vx) + t*norm(_z) <= op(A)*norm(vx) + t*norm(_z)
norm(vx - _z) <= norm(vx - vy) + norm(vy - _z) <= one(vx - vy) + norm(vy - _z)
T(vx)*_z <= one(vx)*top(_z) <= sqrt(n)*norm(vx)*top(_z)
abs(T(vx)*A*_z) <= norm(vx)*norm(A*_z) <= norm(vx)*op(A)*norm(_z)
fro(_M*B)**2 <= op(_M)**2*fro(B)**2 <= fro(_M)**2*fro(B)**2
one(a*vx + r*_z) <= abs(a)*one(vx) + r*one(_z)
r*sqrt(top(vx + _z)) <= r*sqrt(top(vx) + top(_z)) <= r*sqrt(norm(vx) + top(_z))
1/(s + op(A) + op(_N)) <= 1/(s + op(A - _N))
norm(vx + _z)**2 == norm(vx)**2 + 2*T(vx)*_z + norm(_z)**2 <= (1 + t)*norm(vx)**2 + (1 + 1/t)*norm(_z)**2
"""


def _of_vectors(order):
    def norm(_, vector):
        if vector.cols != 1:
            raise TypeError
        return mp.norm(vector, order)

    return norm


FAMILY = Bounds(
    _CHAINS.strip().splitlines(),
    {
        "one": r"\left\|{0}\right\|_1",
        "top": r"\lVert {0} \rVert_\infty",
        "op": r"\lVert {0} \rVert_{{\mathrm{{op}}}}",
        "fro": r"\lVert {0} \rVert_F",
    },
    {
        "one": _of_vectors(1),
        "top": _of_vectors(mp.inf),
        "op": lambda _, matrix: max(mp.svd_r(matrix, compute_uv=False)),
        "fro": lambda _, matrix: mp.mnorm(matrix, "f"),
    },
)
