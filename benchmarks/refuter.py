"""Times the refuter on the audit's steps: one world, and the repair filter against a full search."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from statistics import median
from time import process_time

from derivlint.derivations import bfarl
from derivlint.symbolic.checker.engines import Probe, refute
from derivlint.symbolic.checker.question import Question
from derivlint.symbolic.terms.term import Op, Term

CROSS_CHECK_WORLDS = 6
EDITS_PER_STEP = 10


def seconds(work: Callable[[], object]) -> float:
    start = process_time()
    work()
    return process_time() - start


def sign_flips(claim: Term) -> list[Term]:
    products = [path for path, term in claim.paths() if term.op is Op.MUL]
    return [claim.replaced(path, -claim.at(path)) for path in products[-EDITS_PER_STEP:]]


def main() -> None:
    questions = [Question.of(step) for step in bfarl.derivation().steps if step.claim is not None and not step.given]
    per_world, filtering, searching, edits = [], 0.0, 0.0, 0
    for question in questions:
        claim, context = question.assuming(*question.assumptions).lowered()
        if refute(claim, context).counterexample is None:
            per_world.append(seconds(partial(refute, claim, context, worlds=CROSS_CHECK_WORLDS)) / CROSS_CHECK_WORLDS)
            continue
        probe = Probe(claim, context)
        for edit in sign_flips(claim):
            filtering += seconds(partial(probe.admits, edit))
            searching += seconds(partial(refute, edit, context))
            edits += 1
    print(f"one world of a true step: median {median(per_world) * 1000:.1f} ms over {len(per_world)} steps")
    print(f"{edits} edits of false steps: the filter is {searching / filtering:.0f} times faster than a search")


if __name__ == "__main__":
    main()
