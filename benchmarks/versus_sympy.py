"""Our time per step against SymPy's `Expr.equals`, on the equalities of some documents that both can state."""

import argparse
import importlib
import operator
import statistics
import sys
import time
from collections import Counter
from functools import cache, reduce
from pathlib import Path

import sympy

from derivlint.derivations.documents import read
from derivlint.derivations.documents.sources import discover, load
from derivlint.runtime.pool import Workers
from derivlint.symbolic.checker.policy import without_engines
from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.checker.stages import examine
from derivlint.symbolic.model.runner import Failure
from derivlint.symbolic.terms.term import INTEGERS, ZERO, Op, UnsupportedError, call, node, symbol

TIMEOUT = 10.0
CONSTANTS = {"pi": sympy.pi, "e": sympy.E, "i": sympy.I, "inf": sympy.oo}
RENAMED = {"abs": "Abs", "ceil": "ceiling", "max": "Max", "min": "Min", "root": "real_root", "gammainc": "lowergamma"}
RENAMED |= {"arcsin": "asin", "arccos": "acos", "arctan": "atan"}
NOT_SCALAR = {"indicator", "trace", "det", "norm", "vec", "diag", "kron", "betainc"}
SIGNS = {Op.GT: "positive", Op.GE: "nonnegative", Op.LT: "negative", Op.LE: "nonpositive", Op.NE: "nonzero"}
ARITHMETIC = {Op.ADD: operator.add, Op.MUL: operator.mul, Op.DIV: operator.truediv, Op.POW: operator.pow}


class Translation:
    """A step in SymPy's terms. Signs and integrality become assumptions, which is all that `equals` can use."""

    def __init__(self, question):
        claim, self.context = question.lowered()
        if claim.op is not Op.EQ:
            raise UnsupportedError
        self.assumptions = {}
        for fact in self.context.facts:
            self.assume(fact)
        for term in claim.walk():
            if term.op in (Op.SUM, Op.PRODUCT):
                self.assumptions[term.args[0].data] = {"integer": True}
        self.left, self.right = map(self.expression, claim.args)

    def assume(self, fact):
        match fact.op, fact.args:
            case Op.AND, parts:
                for part in parts:
                    self.assume(part)
            case Op.MEMBER, (name, among) if name.op is Op.SYMBOL and (among == INTEGERS or among.op is Op.RANGE):
                self.assumptions.setdefault(name.data, {})["integer"] = True
            case op, (name, bound) if op in SIGNS and name.op is Op.SYMBOL and bound == ZERO:
                self.assumptions.setdefault(name.data, {})[SIGNS[op]] = True
            case Op.LT | Op.LE, (bound, name) if name.op is Op.SYMBOL and bound == ZERO:
                self.assume(node(Op.GT if fact.op is Op.LT else Op.GE, name, bound))

    def expression(self, term):
        op, data = term.op, term.data
        if op is Op.NUMBER:
            return sympy.Rational(data.numerator, data.denominator)
        if op is Op.CONSTANT:
            return CONSTANTS[data]
        if op in (Op.SYMBOL, Op.INDEXED, Op.APPLY):
            declared = self.context.symbol(data)
            if declared.shape or declared.random:
                raise UnsupportedError
        return self.compound(op, data, [self.expression(arg) for arg in term.args])

    def compound(self, op, data, args):
        match op:
            case Op.SYMBOL:
                return sympy.Symbol(data, real=True, **self.assumptions.get(data, {}))
            case Op.INDEXED:
                return sympy.IndexedBase(data, real=True)[args]
            case Op.APPLY:
                return sympy.Function(data, real=True)(*args)
            case Op.CALL if data not in NOT_SCALAR:
                return getattr(sympy, RENAMED.get(data, data))(*args)
            case Op.NEG:
                return -args[0]
            case Op.RANGE | Op.INTERVAL:
                return args
            case Op.SUM | Op.PRODUCT | Op.INTEGRAL:
                return getattr(sympy, op.title())(args[1], (args[0], *args[2]))
            case Op.DERIVATIVE:
                return sympy.Derivative(args[1], args[0]).subs(args[0], args[2])
            case Op.LIMIT:
                return sympy.Limit(args[1], args[0], args[2], data or "+")
            case _ if op in ARITHMETIC:
                return reduce(ARITHMETIC[op], args)
        raise UnsupportedError


def comparable_steps(paths):
    """Leaves out the steps that need a premise which SymPy cannot be told."""
    steps = read([load(file) for file in discover(paths)[0]]).steps
    for step in (step for step in steps if not without_engines(step)):
        question = Question.of(step)
        try:
            Translation(question)
        except UnsupportedError:
            continue
        proof = question.prove()
        if not proof or all(is_expressible(question.facts[position]) for position in proof.used):
            yield step, question


def is_expressible(fact):
    if fact.op is Op.AND:
        return all(map(is_expressible, fact.args))
    if fact.op in SIGNS:
        return ZERO in fact.args and any(side.op is Op.SYMBOL for side in fact.args)
    return fact.op is Op.DEFINE or (fact.op is Op.MEMBER and fact.args[1].op in (Op.NAMED_SET, Op.RANGE))


@cache
def warm_up():
    """Both sides import modules on first use, which is no part of a step's time."""
    x = symbol("x")
    question = Question(node(Op.EQ, call("sin", x) ** 2, 1 - call("cos", x) ** 2), {})
    examine(question)
    translation = Translation(question)
    translation.left.equals(translation.right)


def ours(question):
    warm_up()
    started = time.process_time()
    evidence = examine(question)
    answer = False if evidence.counterexample else True if evidence.proof else None
    return answer, time.process_time() - started


def theirs(question):
    warm_up()
    translation = Translation(question)
    started = time.process_time()
    answer = translation.left.equals(translation.right)
    return answer, time.process_time() - started


def measure(name, work, questions):
    with Workers(jobs=1, timeout=TIMEOUT) as workers:
        results = workers(work, questions, name)
    answers = [None if isinstance(result, Failure) else result[0] for result in results]
    times = [result[1] for result in results if not isinstance(result, Failure)]
    count, median = Counter(answers), statistics.median(times)
    print(
        f"{name:<12} median {1000 * median:7.2f} ms, total {sum(times):6.2f} s, decided {count[True] + count[False]}"
        f" ({count[True]} true, {count[False]} false); {len(results) - len(times)} errors or timeouts, not timed"
    )
    return answers, median


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", help="documents, or folders of them")
    found = list(comparable_steps(parser.parse_args().paths))
    if not found:
        sys.exit("these documents have no step that both can state")
    steps, questions = zip(*found, strict=True)
    print(f"{len(steps)} steps")
    module = importlib.import_module(Path(__file__).stem)  # Workers cannot import `__main__`.
    our_answers, our_median = measure("derivlint", module.ours, questions)
    their_answers, their_median = measure("Expr.equals", module.theirs, questions)
    print(f"Expr.equals takes {their_median / our_median:.1f} times as long (target: over 1, with fewer decided)")
    for step, our, their in zip(steps, our_answers, their_answers, strict=True):
        if {our, their} == {True, False}:
            print(f"disagreement at {step.place.file}:{step.place.line}: derivlint says {our}, SymPy {their}")


if __name__ == "__main__":
    main()
