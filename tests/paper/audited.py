"""The paper's derivation and its audit, made once for all the tests that read them."""

from functools import cache

from derivlint import check
from derivlint.derivations import bfarl


@cache
def steps():
    return {step.id: step for step in bfarl.derivation().steps}


@cache
def audit():
    return check(bfarl.derivation(), timeout=None)


def verdict(step):
    return next(entry.verdict for entry in audit().steps if entry.step.id == step)
