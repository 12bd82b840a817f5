"""Identities of conjugates, adjoints and commutators. U is unitary and K Hermitian."""

import numpy as np

from .arrays import Family

_IDENTITIES = """
abs(_z + _w)**2 == (_z + _w)*conj(_z + _w) == abs(_z)**2 + abs(_w)**2 + 2*re(_z*conj(_w))
_w/_z == _w*conj(_z)/(_z*conj(_z)) == _w*conj(_z)/abs(_z)**2
re(_z*_w) == (_z*_w + conj(_z)*conj(_w))/2 == re(_z)*re(_w) - im(_z)*im(_w)
conj(_z*exp(i*t)) == conj(_z)*conj(exp(i*t)) == conj(_z)*exp(-i*t)
abs(_z - _w)**2 + abs(_z + _w)**2 == 2*_z*conj(_z) + 2*_w*conj(_w) == 2*abs(_z)**2 + 2*abs(_w)**2
H(z*_M*_N) == conj(z)*H(_M*_N) == conj(z)*H(_N)*H(_M)
conj(H(x)*_M*y) == H(_M*y)*x == H(y)*H(_M)*x
norm(_M*x - y)**2 == H(_M*x - y)*(_M*x - y) == norm(_M*x)**2 - 2*re(H(y)*_M*x) + H(y)*y
tr(U*_M*H(U)*U*_N*H(U)) == tr(H(U)*U*_M*_N) == tr(_N*_M)
H(i*comm(K, _M)) == -i*H(K*_M - _M*K) == i*comm(K, H(_M))
comm(_M, _N*K) == _M*_N*K - _N*K*_M == comm(_M, _N)*K + _N*comm(_M, K)
abs(H(x)*y)**2 == H(x)*y*H(y)*x == tr(x*H(x)*y*H(y))
H(kron(_M, U))*kron(_N, U) == kron(H(_M), H(U))*kron(_N, U) == kron(H(_M)*_N, H(U)*U)
"""


def _world(rng):
    def drawn(*shape):
        return rng.normal(size=shape) + 1j * rng.normal(size=shape)

    square = drawn(3, 3)
    world = {"z": drawn(1, 1), "w": drawn(1, 1), "t": drawn(1, 1).real, "i": 1j * np.eye(1)}
    world |= {"A": drawn(3, 3), "B": drawn(3, 3), "x": drawn(3, 1), "y": drawn(3, 1)}
    return world | {"U": np.linalg.qr(drawn(3, 3))[0], "K": square + square.conj().T}


FAMILY = Family(
    r"We take commutators. Let $z, w \in \mathbb{C}$. Let $t \in \mathbb{R}$. Let $x, y \in \mathbb{C}^n$."
    r" Let $A, B, U, K \in \mathbb{C}^{n \times n}$. Let $U$ be unitary. Let $K$ be Hermitian.",
    _IDENTITIES.strip().splitlines(),
    holes={
        "_z": ("z", "z", "z + i", "z**2", "conj(z)", "t*z - w"),
        "_w": ("w", "w", "i*w", "w - 2", "z*w"),
        "_M": ("A", "A", "H(A)", "A*B", "A + i*B", "inv(A)"),
        "_N": ("B", "B", "T(B)", "B - K", "w*B"),
    },
    kinds=[("z", "w"), ("A", "B", "K", "U"), ("x", "y")],
    spellings={"conj": ("*",), "H": (r"\dagger", r"\mathsf{H}")},
    world=_world,
)
