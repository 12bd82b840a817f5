"""Identities of block matrices, inverses of sums, and Hadamard products. Ip is an identity and Opq a zero block."""
# ruff: noqa: E501 - one identity to a line

import numpy as np

from .arrays import Family

_IDENTITIES = """
[[_A, _B], [C, D]]*[[x], [y]] == [[_A*x + _B*y], [C*x + D*y]]
T([[x], [y]])*[[_A, _B], [C, D]]*[[x], [y]] == [[T(x), T(y)]]*[[_A*x + _B*y], [C*x + D*y]] == T(x)*_A*x + T(x)*(_B + T(C))*y + T(y)*D*y
[[Ip, Opq], [C*inv(A), Iq]]*[[A, _B], [Oqp, D - C*inv(A)*_B]] == [[A, _B], [C*inv(A)*A, D]] == [[A, _B], [C, D]]
det([[A, _B], [C, D]]) == det([[A, _B], [Oqp, D - C*inv(A)*_B]]) == det(A)*det(D - C*inv(A)*_B)
inv([[A, _B], [Oqp, D]]) == [[inv(A), -inv(A)*_B*inv(D)], [Oqp, inv(D)]]
tr([[_A, _B], [C, D]]**2) == tr(_A**2 + _B*C) + tr(C*_B + D**2) == tr(_A**2) + 2*tr(_B*C) + tr(D**2)
T([[_A, _B], [C, D]]) == [[T(_A), T(C)], [T(_B), T(D)]]
inv(A + B*D*C) == inv(A) - inv(A)*B*inv(inv(D) + C*inv(A)*B)*C*inv(A)
T(had(_A, M + B*C)) == T(had(M, _A)) + T(had(_A, B*C)) == had(T(_A), T(M)) + had(T(C)*T(B), T(_A))
had(_A*x, x + _B*y) == had(x, _A*x) + had(_B*y, _A*x)
"""


def _world(rng):
    shapes = {"A": (3, 3), "M": (3, 3), "B": (3, 2), "C": (2, 3), "D": (2, 2), "x": (3, 1), "y": (2, 1), "t": (1, 1)}
    world = {name: rng.normal(size=shape) for name, shape in shapes.items()}
    return world | {"Ip": np.eye(3), "Iq": np.eye(2), "Opq": np.zeros((3, 2)), "Oqp": np.zeros((2, 3))}


FAMILY = Family(
    r"Let $A, M \in \mathbb{R}^{p \times p}$, $B \in \mathbb{R}^{p \times q}$, $C \in \mathbb{R}^{q \times p}$,"
    r" $D \in \mathbb{R}^{q \times q}$, $x \in \mathbb{R}^p$, $y \in \mathbb{R}^q$ and $t \in \mathbb{R}$.",
    _IDENTITIES.strip().splitlines(),
    holes={"_A": ("A", "A", "T(A)", "A*M", "A - t*Ip"), "_B": ("B", "B", "T(C)", "M*B", "B*D", "t*B")},
    kinds=[("A", "M")],
    spellings={"Ip": ("I", "I_p"), "Iq": ("I", "I_q"), "Opq": ("0",), "Oqp": ("0", r"\mathbf{0}")},
    world=_world,
)
