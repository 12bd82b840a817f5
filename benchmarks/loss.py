"""The B-FARL loss against scikit-learn's plain logistic loss, and the generator's memory, at 10^7 rows.

Run as `python benchmarks/loss.py`. Times are CPU times, the best of several alternating calls.
The exit status is 1 if a target is missed.
"""

import subprocess
import sys
import time
import tracemalloc

import numpy as np
from sklearn._loss import HalfBinomialLoss

from derivlint.numeric import bfarl_loss_and_gradient, make_biased_data

ROWS = 10**7
ROUNDS = 7
MEGABYTE = 10**6


def cpu_seconds(call):
    start = time.process_time()
    call()
    return time.process_time() - start


def allocated(call):
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / MEGABYTE


def generator_peak(settings):
    """The resident peak of a fresh process, interpreter included."""
    script = (
        "import resource; from derivlint.numeric import make_biased_data;"
        f"make_biased_data({ROWS}, random_state=0, **{settings!r});"
        "print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    unit = 1 if sys.platform == "darwin" else 1024
    return int(subprocess.check_output([sys.executable, "-c", script])) * unit / MEGABYTE


def report(name, value, target, unit):
    print(f"{name:52}{value:8.2f} {unit:3} target {target:g} {unit:3} {'ok' if value <= target else 'MISSED'}")
    return value <= target


def compare(name, y, scores, groups, weights=None):
    labels = y.astype(np.float64)  # scikit-learn takes nothing else, and is not charged for the conversion

    def ours():
        bfarl_loss_and_gradient(y, scores, groups=groups, delta=[2, 2], beta=[0.5, 0.25], sample_weight=weights)

    def theirs():
        HalfBinomialLoss().loss_gradient(labels, scores, weights)

    our_time, their_time = np.min([(cpu_seconds(ours), cpu_seconds(theirs)) for _ in range(ROUNDS)], axis=0)
    return [
        report(f"{name}: {our_time * 1e3:.0f} ms against {their_time * 1e3:.0f} ms", our_time / their_time, 1, "x"),
        report(f"{name}: allocated", allocated(ours), 150, "MB"),
    ]


def main():
    # First, as a child process inherits its parent's resident peak.
    met = [
        report("generator: peak", generator_peak({}), 400, "MB"),
        report("generator with selection: peak", generator_peak({"selection_bias": 1.5}), 400, "MB"),
    ]
    data = make_biased_data(ROWS, random_state=0)
    rng = np.random.default_rng(0)
    scores = rng.normal(0, 2, ROWS)
    met += compare("loss and gradient", data.y, scores, data.a)
    met += compare("float labels, weights", data.y.astype(float), scores, data.a.astype(np.int64), rng.random(ROWS))
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
