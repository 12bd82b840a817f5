"""What a proof reports, and the two other entry points."""

import random
import subprocess
import sys

import pytest
import test_prover_powers
import test_prover_sums
from prover_notation import context, proof_of, term

from derivlint.symbolic.checker.engines import contradiction, prove, refute, simplified
from derivlint.symbolic.terms.term import Op, Term, number, symbol


@pytest.mark.parametrize(
    ("line", "used"),
    [
        ("(a + b)**2 == a**2 + 2*a*b + b**2; a > 0; b == 2*a", ()),
        ("sqrt(x**2) == x; y > 0; x > 0; z == x", (1,)),
        ("c == 4*a; z == a + 1; b == 2*a; y == c; c == 2*b; a > 0", (1, 3)),
        ("x*y > 0; x > 0; z > x; y > 1", (0, 2)),
        ("Var(X) == E(X**2) - E(X)**2; follows(X, NormalLaw(a, s))", ()),
        ("E(X*Y) == E(X)*E(Y); indep(X, Z); indep(X, Y)", (1,)),
        ("A.T*u == A*u; symmetric(B); symmetric(A)", (1,)),
    ],
)
def test_a_proof_cites_only_the_facts_it_needs(line, used):
    assert proof_of(line).used == used


@pytest.mark.parametrize(
    ("line", "conditions"),
    [
        ("x/x == 1", ["x != 0"]),
        ("x/x == 1; x > 0", []),
        ("log(a) + log(b) == log(a*b); b > 1", ["a > 0"]),
        ("Sum(i, 1, 1, k) == k", ["k >= 0"]),
        ("gamma(a + 1) == a*gamma(a); a >= 0", ["a != 0"]),
        ("A*A**-1 == I", ["invertible(A)"]),
        ("A*A**-1 == I; pd(A)", []),
        ("Int(x, exp(-a*x), 0, oo) == 1/a", ["a != 0", "a > 0"]),
    ],
)
def test_side_conditions_are_those_that_the_facts_leave_open(line, conditions):
    assert proof_of(line).side_conditions == tuple(map(term, conditions))


@pytest.mark.parametrize(
    ("line", "method"),
    [
        ("x + x == 2*x", "algebra"),
        ("A + B == B + A", "matrix algebra"),
        ("(A*B).T == B.T*A.T", "transpose of a product"),
        ("trace(A*B*C) == trace(C*A*B)", "cyclic property of the trace"),
        ("trace((A*B).T*C) == trace(C*B.T*A.T)", "transpose of a product, cyclic property of the trace"),
        ("trace(A*B.T) == trace(B*A.T)", "trace of a transpose"),
        ("(A*B)**-1 == B**-1*A**-1", "inverse of a product"),
        ("det(A*B) == det(A)*det(B)", "determinant of a product"),
        ("log(a) + log(b) == log(a*b)", "logarithm of a product"),
        ("d(a, Sum(i, a*x[i], 1, k)) == Sum(i, x[i], 1, k)", "differentiation, linearity of sums"),
        ("E(X + Y) == E(X) + E(Y)", "linearity of expectation"),
        ("E(X*Y) == E(X)*E(Y); indep(X, Y)", "independence"),
        ("u.T*v <= norm(u)*norm(v)", "matrix algebra, Cauchy–Schwarz"),
    ],
)
def test_the_method_names_the_laws_and_lemmas_that_were_used(line, method):
    assert proof_of(line).method == method


def test_a_contradiction_among_facts_that_are_not_used_does_not_block_a_proof():
    assert proof_of("x + x == 2*x; x > 1; x < 0").used == ()


@pytest.mark.parametrize(
    ("facts", "positions"),
    [
        (["x > 1", "y > 0", "x < 0"], (0, 2)),
        (["x == 1", "y == x + 1", "z > 0", "y == 3"], (0, 1, 3)),
        (["x*y > 1", "x**2 + y**2 < 1"], (0, 1)),
        (["x in {0, 1}", "x == 2"], (0, 1)),
        (["k in Integers", "2*k == 1"], (0, 1)),
        (["All(i, x[i] > 0, Integers)", "x[1] == -1"], (0, 1)),
        (["x > 0", "y == x**2", "y < 1"], None),
        (["All(i, x[i] > 0, 1, k)", "All(i, x[i] < 0, 1, k)"], None),
        ([], None),
    ],
)
def test_contradiction(facts, positions):
    assert contradiction(context(*facts)) == positions


@pytest.mark.parametrize(
    "text",
    [
        "(x**2 - 1)/(x - 1)",
        "a**k*a - a**k",
        "Sum(i, (x[i] - a)**2, 1, k)",
        "(A + B).T*u - B.T*u",
        "Var(2*X + 1)",
        "Int(t, f(t) + 1, a, b)",
    ],
)
def test_simplified_is_equal_and_has_no_private_names(text):
    facts = context("a > 0")
    result = simplified(term(text), facts)
    assert prove(Term(Op.EQ, (term(text), result)), facts)
    assert "§" not in repr(result)


def test_simplified_cancels():
    assert simplified(term("(x + y)**2 - x**2 - y**2 - 2*x*y"), context()) == number(0)
    assert simplified(term("x*y/y"), context()) == symbol("x")
    assert simplified(term("1/(x - x)"), context()) is None


def test_a_deep_or_huge_claim_is_given_up():
    deep = symbol("x")
    for _ in range(5000):
        deep = -deep
    assert prove(Term(Op.EQ, (deep, symbol("y"))), context()) is None
    assert proof_of("(a + b + c + x + y + z)**200 == 0") is None
    assert proof_of("factorial(10**9) == 0") is None


def test_plain_steps_load_neither_z3_nor_sympy():
    script = (
        "import sys; from derivlint.symbolic.checker.engines import prove;"
        "from derivlint.symbolic.terms.context import Context;"
        "from derivlint.symbolic.terms.term import *; x = symbol('x'); facts = Context({}, (node(Op.GT, x, 0),));"
        "assert prove(node(Op.EQ, call('sqrt', x * x), x), facts) and not prove(node(Op.EQ, x * x, x), facts);"
        "assert not {'z3', 'sympy'} & sys.modules.keys()"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_no_mutant_of_a_true_claim_is_both_proved_and_refuted():
    chance, proved = random.Random(1), 0
    lines = (test_prover_powers.TRUE + test_prover_sums.TRUE).replace("\n    ", " ").split("\n")
    for line in chance.sample([line for line in lines if line], 60):
        claim, *facts = line.split(";")
        claim, weakened = term(claim), context(*chance.sample(facts, max(len(facts) - 1, 0)))
        numbers = [path for path, part in claim.paths() if part.op is Op.NUMBER]
        if numbers and not facts:
            path = chance.choice(numbers)
            claim = claim.replaced(path, number(claim.at(path).data + 1))
        if prove(claim, weakened):
            proved += 1
            assert refute(claim, weakened, worlds=10).counterexample is None, claim
    assert proved > 5


def test_a_lemma_that_was_tried_and_not_needed_is_not_named():
    method = proof_of("exp(x) + sin(y)**2 >= 1 + x").method
    assert "tangent bounds on exp" in method
    assert "Pythagorean" not in method
