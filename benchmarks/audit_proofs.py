"""Proofs of Appendix A against `sympy.simplify` on the same expanded steps. Target: at least 10 times faster.

SymPy is handed each step with its sums and expectations already expanded, and that expansion is not timed for it.
derivlint is timed from the step as printed, so its time includes the expansion. Times are processor seconds.
"""

import math
import sys
import time

import sympy
from sympy.core.cache import clear_cache

from derivlint import check
from derivlint.derivations import bfarl
from derivlint.symbolic.derivation import Role
from derivlint.symbolic.prover.finite import expand_finite
from derivlint.symbolic.question import Question
from derivlint.symbolic.term import Op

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


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def proved_steps():
    """The steps and results of Appendix A that hold, each with the assumptions that it needs."""
    for entry in check(bfarl.derivation()).steps:
        step, verdict = entry.step, entry.verdict
        in_appendix_a = step.role in (Role.STEP, Role.RESULT) and step.relation is Op.EQ
        if in_appendix_a and verdict.status in ("proved", "conditional"):
            yield step.id, Question.of(step).assuming(*(fact.statement for fact in verdict.needs))


def main():
    ours = theirs = 0.0
    print(f"{'step':<12}{'derivlint':>12}{'simplify':>12}  simplify gives 0")
    for name, question in proved_steps():
        proof, our_time = timed(question.prove)
        assert proof is not None
        difference = to_sympy(expand_finite(*question.lowered())[0])
        clear_cache()
        simplified, their_time = timed(lambda difference=difference: sympy.simplify(difference))
        print(f"{name:<12}{our_time:>12.4f}{their_time:>12.4f}  {'yes' if simplified == 0 else 'no'}", flush=True)
        ours, theirs = ours + our_time, theirs + their_time
    print(f"{'all':<12}{ours:>12.4f}{theirs:>12.4f}\n{theirs / ours:.0f} times faster (target: {TARGET})")
    return int(theirs < TARGET * ours)


if __name__ == "__main__":
    sys.exit(main())
