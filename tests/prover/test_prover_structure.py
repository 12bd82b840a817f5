"""How the prover and its theories are put together."""

import re
import subprocess
import sys

from derivlint.symbolic import theories
from derivlint.symbolic.prover.hooks import Hook
from derivlint.symbolic.prover.rules import TACTICS
from derivlint.symbolic.theories.sums.prove.binders import INTEGRAL, SUM

PROVING = re.compile(r"derivlint\.symbolic\.(prover|theories\.\w+\.(prove|lemmas))(\.|$)")


def test_the_core_loads_no_rules_of_a_theory():
    script = "import sys, derivlint.symbolic.prover; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True, text=True).stdout.split()
    assert "derivlint.symbolic.prover.search" in loaded
    assert not [name for name in loaded if PROVING.match(name) and ".theories." in name]


def test_rules_are_tried_by_rank_however_they_were_added():
    hook = Hook()
    for rank in (2, 0, 1):
        hook.add(rank=rank)(lambda rank=rank: [rank] if rank else None)
    assert (hook.first(), list(hook.all())) == ([1], [1, 2])


def test_no_two_tactics_or_closed_forms_share_a_rank():
    theories.load("prove")
    for hook in (TACTICS, SUM.evaluations, INTEGRAL.evaluations):
        assert len({rank for rank, *_ in hook.rules}) == len(hook.rules) > 1
