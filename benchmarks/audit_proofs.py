"""Proofs of Appendix A against `sympy.simplify` on the same expanded steps. Target: at least 10 times faster.

Both get each step with its sums and expectations already expanded. Building SymPy's expression is not timed, though
that alone cancels some steps. The last column adds derivlint's own expansion. Times are processor seconds.
"""

import gc
import math
import sys
import time

import sympy
from sympy.core.cache import clear_cache

from derivlint import check
from derivlint.derivations import bfarl
from derivlint.symbolic.checker.engines import prove
from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.model.derivation import Role
from derivlint.symbolic.terms.term import Op
from derivlint.symbolic.theories.probability.prove.finite.translation import expand_finite

TARGET = 10


def to_sympy(term):
    args = [to_sympy(arg) for arg in term.args]
    match term.op:
        case Op.NUMBER:
            return sympy.Rational(term.data)
        case Op.SYMBOL | Op.INDEXED:
            return sympy.Symbol(f"{term.data}{args or ''}")
        case Op.ADD:
            return sympy.Add(*args)
        case Op.MUL:
            return math.prod(args)
        case Op.NEG:
            return -args[0]
        case Op.DIV:
            return args[0] / args[1]
        case Op.EQ:
            return args[0] - args[1]
    raise ValueError(f"an expanded step holds {term.op}")


def timed(work, *arguments):
    gc.collect()
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def proved_steps():
    """The steps and results of Appendix A that hold, each with the assumptions that it needs."""
    for entry in check(bfarl.derivation()).steps:
        step, verdict = entry.step, entry.verdict
        in_appendix_a = step.role in (Role.STEP, Role.RESULT) and step.relation is Op.EQ
        if in_appendix_a and verdict.status in ("proved", "conditional"):
            yield step.id, Question.of(step).assuming(*(fact.statement for fact in verdict.needs))


def times(question):
    claim, context, *_ = expand_finite(*question.lowered())
    difference = to_sympy(claim)
    clear_cache()
    (zero, theirs), (proof, ours) = timed(sympy.simplify, difference), timed(prove, claim, context)
    whole_proof, whole = timed(question.prove)
    assert zero == 0 and proof and whole_proof
    return theirs, ours, whole


def main():
    rows = {name: times(question) for name, question in proved_steps()}
    theirs, ours, whole = rows["all"] = [sum(column) for column in zip(*rows.values(), strict=True)]
    print(f"{'step':<12}{'simplify':>12}{'derivlint':>12}{'as printed':>12}")
    for name, row in rows.items():
        print(f"{name:<12}" + "".join(f"{seconds:>12.4f}" for seconds in row))
    print(f"{theirs / ours:.0f} times faster (target: {TARGET}); {theirs / whole:.0f} times from the lines as printed")
    return int(theirs < TARGET * ours)


if __name__ == "__main__":
    sys.exit(main())
