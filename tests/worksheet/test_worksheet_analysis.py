import pytest
from sympy import Function, Interval, MatrixSymbol, Symbol, oo, symbols

from derivlint import DerivationError, Extremum, Gradient, Has, Norm, Worksheet, check

n, L, eta = Symbol("n", integer=True, positive=True), *symbols("L eta", positive=True)
x, y, A = MatrixSymbol("x", n, 1), MatrixSymbol("y", n, 1), MatrixSymbol("A", n, n)
f, g, t = Function("f", real=True), Function("g"), Symbol("t")


def status(claim, *given):
    sheet = Worksheet()
    sheet.premise(*given)
    sheet.result(claim, name="1")
    return check(sheet, timeout=None).verdicts["1"]


def test_norms():
    assert status(Norm(A * x + y) <= Norm(A) * Norm(x) + Norm(y)) == "proved"
    assert status(Norm(x, oo) <= Norm(x, 1)) == "proved"
    assert status(Norm(x, 1) <= Norm(x, oo)) == "refuted"
    assert status(Norm(A, "fro") <= Norm(A)) == "refuted"


def test_a_property_gives_a_proof_and_a_model():
    step = f(x - eta * Gradient(f, x)) - f(x)
    decrease = eta * Norm(Gradient(f, x)) ** 2
    assert status(step <= (L * eta / 2 - 1) * decrease, Has(f, "smooth", L)) == "proved"
    assert status(step <= -decrease, Has(f, "smooth", L)) == "refuted"


def test_extrema():
    def sup(body):
        return Extremum("sup", t, body, Interval(0, 1))

    assert status(sup(f(t) + g(t)) <= sup(f(t)) + sup(g(t))) == "proved"
    assert status(sup(t) + sup(1 - t) <= 1) == "refuted"


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Norm(t), "needs a vector or a matrix"),
        (lambda: Norm(x, 0), "must be positive"),
        (lambda: Norm(A, 1), "order 2"),
        (lambda: Extremum("most", t, t), "unknown extremum"),
        (lambda: Gradient(f(t), x), "not applied"),
        (lambda: Has(f, "smooth"), "takes a constant"),
        (lambda: Has(f, "nice"), "unknown property"),
    ],
)
def test_bad_arguments_are_named(build, message):
    with pytest.raises(DerivationError, match=message):
        build()
