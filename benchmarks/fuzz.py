"""Feeds the scanner and the parser broken documents, and prints a short input for each kind of crash.

Exits with status 1 if there is one, or if an input is slow.
"""

import argparse
import sys
import time
import traceback
from multiprocessing import Pool
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "sources"))

from document_fuzzer import case, examine, shrunk

SLOW_SECONDS = 5


def crash(name, data):
    """The kind of exception and where it was raised, or ""."""
    try:
        examine(name, data)
    except RecursionError:
        return "RecursionError"
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        return f"{type(error).__name__} at {Path(frame.filename).name}:{frame.lineno}"
    return ""


def attempt(seed):
    name, data = case(seed)
    start = time.process_time()
    fault = crash(name, data)
    return seed, fault, time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--inputs", type=int, default=200_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()

    with Pool(options.jobs) as pool:
        results = pool.map(attempt, range(options.seed, options.seed + options.inputs), chunksize=100)
    crashes = {fault: seed for seed, fault, _ in reversed(results) if fault}
    for fault, seed in crashes.items():
        name, data = case(seed)
        small = shrunk(data, lambda data, name=name, fault=fault: crash(name, data) == fault)
        print(f"{fault}, seed {seed}, {name}: {small.decode('utf-8', 'replace')!r}")
    seed, _, seconds = max(results, key=lambda result: result[2])
    failed = sum(bool(fault) for _, fault, _ in results)
    print(f"{len(results):,} inputs, {failed:,} crashes; the slowest (seed {seed}) took {seconds:.2f} s")
    return 1 if crashes or seconds > SLOW_SECONDS else 0


if __name__ == "__main__":
    sys.exit(main())
