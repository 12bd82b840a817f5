"""No mutant of the paper's lines that enumeration shows false may be proved."""

import random
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from audited import steps
from brute_force import Evaluator, World, labelled_world, selection_world

from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.model.derivation import Role
from derivlint.symbolic.terms.term import BINDERS, NAMED, Op, Term, number, symbol

PER_KIND = 6
EPSILON = r"\varepsilon_1^-"
CHECKED = [
    step.id
    for step in steps().values()
    if not step.given and step.role in (Role.STEP, Role.RESULT, Role.CORRECTION) and step.assumptions
]


def signs(term, _parent, _scope):
    if term.op is Op.ADD:
        for place, summand in enumerate(term.args):
            yield term.replaced((place,), summand.args[0] if summand.op is Op.NEG else -summand)


def indices(term, parent, scope):
    if parent.op not in (Op.INDEXED, Op.APPLY, Op.EQ, Op.WITHOUT):
        return
    if term.op is Op.NUMBER:
        yield from (number(other) for other in (-1, 0, 1) if other != term.data)
    elif term.op is Op.SYMBOL and term.data in scope:
        yield number(1)
        yield from (symbol(other) for other in sorted(scope - {term.data, "x"}))


def superscripts(term, _parent, _scope):
    if term.op in NAMED:
        swaps = [("^+", "^-"), ("^{+}", "^{-}"), (r"\hat{N}", "N"), ("_{+1", "_{-1"), (r"\theta_1", r"\varepsilon_1")]
        for old, new in [*swaps, *(swap[::-1] for swap in swaps)]:
            if old in term.data and r"\hat{\hat" not in (name := term.data.replace(old, new)):
                yield Term(term.op, term.args, name)


def factors(term, _parent, _scope):
    if term.op is Op.MUL:
        yield 2 * term
        for place, factor in enumerate(term.args):
            yield term.replaced((place,), number(1))
            yield term.replaced((place,), factor * factor)


def mutations(line, kind):
    for path, term in line.paths():
        above = [line.at(path[:depth]) for depth in range(len(path))] or [line]
        if not (above[-1].op in BINDERS and path[-1:] == (0,)):
            binding = (node for node, place in zip(above, path, strict=False) if node.op in BINDERS and place == 1)
            scope = {node.args[0].data for node in binding}
            yield from (line.replaced(path, new) for new in kind(term, above[-1], scope))


def mutants(step):
    rng = random.Random(step.id)
    for kind in (signs, indices, superscripts, factors):
        found = [
            replace(step, **{side: replace(getattr(step, side), term=term)})
            for side in ("before", "after")
            for term in mutations(getattr(step, side).term, kind)
        ]
        yield from rng.sample(found, min(PER_KIND, len(found)))


def meeting_the_antecedent(world, step):
    """The world with ε⁻ moved so that the antecedent holds, if that is linear in ε⁻."""
    if step.before.term.op is not Op.EQ:
        return world
    gap = step.before.term.args[0] - step.before.term.args[1]
    at_0, at_1 = (Evaluator(World(values={**world.values, EPSILON: Fraction(e)}))(gap) for e in (0, 1))
    return world if at_0 == at_1 else World(values={**world.values, EPSILON: at_0 / (at_0 - at_1)})


def is_false(step, assumed):
    names = [fact.name for fact in assumed]
    try:
        if step.relation is Op.IMPLIES:
            worlds = [meeting_the_antecedent(selection_world(seed, names), step) for seed in range(4)]
        else:
            worlds = [labelled_world(1, names)]
        evaluators = [Evaluator(world, step.facts) for world in worlds]
        return any(evaluate.allows() and not evaluate(step.claim) for evaluate in evaluators)
    except ZeroDivisionError:
        return False


@pytest.fixture(scope="module")
def outcomes():
    """For each mutant, tried in turn with and without the assumptions: its step, whether false, whether proved."""
    found = []
    for name in CHECKED:
        for count, mutant in enumerate(mutants(steps()[name])):
            assumed = mutant.assumptions if count % 2 else ()
            proof = Question.of(mutant).assuming(*(fact.statement for fact in assumed)).prove()
            found.append((mutant, is_false(mutant, assumed), proof is not None))
    return found


def test_no_false_mutant_is_proved(outcomes):
    assert [(mutant.id, mutant.claim) for mutant, false, proved in outcomes if false and proved] == []


def test_the_mutants_are_a_real_test(outcomes):
    tally = Counter((false, proved) for _, false, proved in outcomes)
    assert tally[True, False] >= 350
    assert tally[False, True] >= 5, "some mutants are harmless, and the prover should see that"
    assert {mutant.id for mutant, false, _ in outcomes if false} == set(CHECKED)
