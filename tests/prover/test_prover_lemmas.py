"""Every declared lemma is put to the refuter, and instances are made only where they are allowed."""

import pytest
from prover_notation import SYMBOLS, context, term

from derivlint.symbolic import theories
from derivlint.symbolic.checker.engines import refute
from derivlint.symbolic.model.lemma import LEMMAS, Lemma
from derivlint.symbolic.prover.domains import Domains
from derivlint.symbolic.prover.instantiation import instances
from derivlint.symbolic.prover.session import Session
from derivlint.symbolic.prover.workspace import Premise, Workspace
from derivlint.symbolic.terms.context import Context
from derivlint.symbolic.terms.sorts import REAL, Sort
from derivlint.symbolic.terms.term import Op

theories.load("prove")
theories.load("lemmas")


@pytest.mark.parametrize("lemma", LEMMAS, ids=lambda lemma: lemma.name)
def test_a_lemma_holds_and_needs_each_of_its_conditions(lemma):
    defined = [condition.statement for condition in Domains(Context(lemma.variables)).of(lemma.statement)]

    def searches(conditions):
        parts = lemma.statement.args if lemma.statement.op is Op.AND else [lemma.statement]
        return [refute(part, Context(lemma.variables, (*conditions, *defined)), worlds=60) for part in parts]

    assert lemma.statement.names <= {*lemma.variables, *lemma.sizes}
    assert set(lemma.variables) == set().union(*(trigger.names for trigger in lemma.triggers))
    assert all(search.counterexample is None and search.points >= 10 for search in searches(lemma.conditions))
    for condition in lemma.conditions:
        others = tuple(other for other in lemma.conditions if other != condition)
        assert any(search.counterexample for search in searches(others))


def lemma_of(statement, triggers, *conditions, sizes=(), **variables):
    return Lemma("", term(statement), variables, list(map(term, triggers)), tuple(map(term, conditions)), sizes)


def found(lemma, terms, *facts):
    """Each instance, with the positions of the facts that it rests on."""
    space = Workspace(context(*facts), 10**5)
    session = Session(space, [Premise(term(fact), space.bit(at)) for at, fact in enumerate(facts)])
    made = instances(session, lemma, list(map(term, terms)))
    return [(statement, [at for at in space.labels(trail) if isinstance(at, int)]) for statement, trail, _ in made]


def test_a_condition_must_be_shown_and_its_facts_are_cited():
    lemma = lemma_of("sin(x) <= x", ["sin(x)"], "x >= 0", x=REAL)
    assert found(lemma, ["sin(a)", "sin(b)", "cos(b)"], "c > 0", "b > 1") == [(term("sin(b) <= b"), [1])]


@pytest.mark.parametrize(("written", "fact"), [("log(a)", "a > 0"), ("log(1 + 1/a**2)", "a != 0")])
def test_an_instance_must_be_shown_to_be_defined(written, fact):
    lemma = lemma_of("log(x) <= x - 1", ["log(x)"], x=REAL)
    assert found(lemma, [written]) == []
    assert [used for _, used in found(lemma, [written], fact)] == [[0]]


def test_values_must_have_the_sorts_of_the_variables():
    square = lemma_of("f(x) >= 0", ["f(x)"], x=REAL)
    assert found(square, ["f(A)", "f(J)", "f(X)"]) == [(term("f(X) >= 0"), [])]
    column = Sort((term("k"), term("1")))
    pair = lemma_of("f(x, y) <= k", ["f(x, y)"], sizes=("k",), x=column, y=column)
    assert found(pair, ["f(u, beta)", "f(A, A)", "f(a, b)", "f(u, v)"]) == [(term("f(u, v) <= n"), [])]


def test_a_random_value_does_not_stand_for_a_constant_under_an_expectation():
    lemma = lemma_of("E(c*X) == c*E(X)", ["E(c*X)"], c=REAL, X=SYMBOLS["X"])
    assert found(lemma, ["E(Y*Z)", "E(a*Z)"]) == [(term("E(a*Z) == a*E(Z)"), [])]


def test_triggers_match_under_a_binder_and_no_bound_variable_escapes():
    convex = lemma_of("f(y) >= f(x) + d(t, f(t), x)*(y - x)", ["d(t, f(t), x)", "f(y)"], x=REAL, y=REAL)
    assert found(convex, ["d(s, f(s), a)", "d(s, g(s), c)", "f(b)"]) == [
        (term("f(b) >= f(a) + d(t, f(t), a)*(b - a)"), [])
    ]
    constant = lemma_of("Sum(i, c, 1, 3) == 3*c", ["Sum(i, c, 1, 3)"], c=REAL)
    assert found(constant, ["Sum(j, j, 1, 3)", "Sum(j, a, 1, 3)"]) == [(term("Sum(i, a, 1, 3) == 3*a"), [])]
