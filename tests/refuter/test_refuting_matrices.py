"""Matrices and vectors of symbolic size."""

import pytest
from refuter_terms import (
    COLUMN,
    SQUARE,
    A,
    B,
    C,
    H,
    Q,
    T,
    a,
    assert_equals,
    assert_tells_apart,
    c,
    derivative,
    det,
    entry,
    eq,
    ge,
    gt,
    half,
    has,
    i,
    identity,
    implies,
    j,
    k,
    law,
    log,
    m,
    n,
    norm,
    pdf,
    s,
    search,
    total,
    trace,
    u,
    v,
    w,
)

from derivlint.symbolic.terms.sorts import Sort
from derivlint.symbolic.terms.term import ONE, Op, call, node

SYMBOLS = {**dict.fromkeys("ABCQ", SQUARE), **dict.fromkeys("uv", COLUMN), "H": Sort((m, n)), "w": Sort((m, ONE))}
SYMMETRIC, DEFINITE = (has(A, "symmetric"),), (has(A, "positive-definite"),)
GRAM = T(H) * H + a * identity()

EQUALITIES = {
    "transpose": (T(A * B), T(B) * T(A), T(A) * T(B), ()),
    "inverse": ((A * B) ** -1, B**-1 * A**-1, A**-1 * B**-1, ()),
    "trace": (trace(A * B * C), trace(C * A * B), trace(C * B * A), ()),
    "determinant": (det(s * A), s**n * det(A), s * det(A), ()),
    "inner product as a factor": (A * T(u) * v, T(v) * u * A, A, ()),
    "entries": (total(i, entry(u, i) ** 2), T(u) * u, norm(u), ()),
    "matrix entry": (entry(A * B, i, j), total(k, entry(A, i, k) * entry(B, k, j)), entry(B * A, i, j), ()),
    "symmetric": (T(u) * A * v, T(v) * A * u, T(u) * v, SYMMETRIC),
    "square root": (A**half * A**half, A, A * A, DEFINITE),
    "log determinant": (log(det(A**-1)), -log(det(A)), 1 / log(det(A)), DEFINITE),
    "orthogonal": (norm(Q * u) ** 2, norm(u) ** 2, T(u) * Q * u, (has(Q, "orthogonal"),)),
    "orthogonal by a fact": (Q**-1, T(Q), Q, (eq(T(Q) * Q, identity()),)),
    "diagonal": (A * B, B * A, A + B, (has(A, "diagonal"), has(B, "diagonal"))),
    "projection": ((identity() - A) ** 2, identity() - A, identity() + A, (eq(A * A, A),)),
    "eigenvector": (A**2 * v, c**2 * v, c * v, (eq(A * v, c * v),)),
    "unit vector": (trace(u * T(u)), 1, n, (eq(norm(u), 1),)),
    "whitening": (T(B) * B, A**-1, A, (*DEFINITE, eq(B * A * T(B), identity()))),
    "gradient": (derivative(u, T(u) * A * u), (A + T(A)) * u, 2 * A * u, ()),
    "least squares": (derivative(u, norm(H * u - w) ** 2), 2 * T(H) * (H * u - w), T(H) * (H * u - w), ()),
    "row gradient": (derivative(u, T(v) * u), T(v), T(u), ()),
    "matrix gradient": (derivative(A, log(det(A) ** 2)), 2 * T(A**-1), 2 * A, ()),
    "other matrix layout": (derivative(A, trace(A * B)), B, A, ()),
    "Jacobian": (derivative(u, H * u), H, 2 * H, ()),
    "one entry": (node(Op.PARTIAL, T(u) * u, entry(u, j)), 2 * entry(u, j), entry(u, j), ()),
    "Kronecker": (
        call("vec", A * B * C),
        call("kron", T(C), A) * call("vec", B),
        call("kron", C, A) * call("vec", B),
        (),
    ),
    "normal density": (pdf(u, "normal", v, A), pdf(v, "normal", u, A), pdf(u, "normal", v, A**-1), DEFINITE),
    "distribution": (law("normal", A * u, A * T(A)), law("normal", A * u, T(A * T(A))), law("normal", A * u, A), ()),
}


@pytest.mark.parametrize("name", EQUALITIES)
def test_equalities(name):
    assert_equals(*EQUALITIES[name], SYMBOLS)


def test_normal_equations():
    stated = eq(GRAM * u, T(H) * w)
    right, wrong = eq(u, GRAM**-1 * T(H) * w), eq(u, GRAM * T(H) * w)
    assert_tells_apart(implies(stated, right), implies(stated, wrong), (gt(a, 0),), SYMBOLS)


def test_definite_and_semidefinite_differ():
    facts = (has(A, "positive-semidefinite"),)
    assert_tells_apart(ge(det(A), 0), gt(det(A), 0), facts, SYMBOLS)


def test_sides_of_different_shapes_are_an_obstacle():
    found = search(eq(A + 1, A), gt(n, 1), symbols=SYMBOLS)
    assert (found.counterexample, found.points) == (None, 0)
    assert "shape" in found.obstacle
