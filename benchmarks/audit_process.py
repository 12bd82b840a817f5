"""The whole `derivlint audit --format json` against `python -c "import sympy"`. Target: within 4 times, under 300 MB.

The audit is run cold, without the cache, and warm. They run in turn, after one run that compiles their bytecode and
fills the cache, and medians are compared. Processor time includes the workers'. Memory is the sum of every process's
own peak in a cold run, an upper bound; it is read from /proc, so it needs Linux.
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

BASELINE = [sys.executable, "-c", "import sympy"]
WARM = [sys.executable, "-m", "derivlint", "audit", "--format", "json"]
COLD = [*WARM, "--no-cache"]
MOST_TIMES, MOST_MEGABYTES = 4, 300


def seconds(command):
    """Elapsed and processor time."""
    before, start = os.times(), time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    elapsed, after = time.perf_counter() - start, os.times()
    return elapsed, after.children_user + after.children_system - before.children_user - before.children_system


def family(pid):
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from family(int(child))


def peak_megabytes(command):
    peaks = {}
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        while process.poll() is None:
            with suppress(OSError):  # a process may end while it is being read
                for pid in family(process.pid):
                    if peak := re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
                        peaks[pid] = int(peak[1]) * 1024 / 1e6
            time.sleep(0.01)
    return sum(peaks.values()), len(peaks)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    count = parser.parse_args().runs
    # An installed package has its bytecode. A checkout may not, or may be told not to write any.
    with tempfile.TemporaryDirectory() as bytecode:
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = bytecode
        os.environ["DERIVLINT_CACHE_DIR"] = bytecode
        seconds(WARM)
        return compare(count)


def compare(count):
    runs = [(seconds(BASELINE), seconds(COLD), seconds(WARM)) for _ in range(count)]
    ratios = []
    for column, clock in enumerate(("elapsed", "processor")):
        baseline, cold, warm = (statistics.median(run[row][column] for run in runs) for row in range(3))
        ratios.append(cold / baseline)
        times = (f"{name} {took:.2f} s, {took / baseline:.1f} times" for name, took in (("cold", cold), ("warm", warm)))
        print(f"{clock:<10} import sympy {baseline:.2f} s; {'; '.join(times)}")
    megabytes, processes = peak_megabytes(COLD)
    print(f"memory     {megabytes:.0f} MB in {processes} processes" if processes else "memory     not measured")
    return int(ratios[0] > MOST_TIMES or megabytes > MOST_MEGABYTES)


if __name__ == "__main__":
    sys.exit(main())
