"""Whole `derivlint check` processes on generated documents: size, jobs, and a recheck after one edit."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil

from derivlint.derivations.documents import read
from derivlint.derivations.documents.sources import load_text

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "chains"))

from true_chains import samples

# Each field's share of the steps on pages of The Book of Statistical Proofs, in per cent.
SHARES = {
    "probability": 27,
    "algebra": 17,
    "matrices": 16,
    "sums": 15,
    "calculus": 9,
    "explog": 7,
    "special": 5,
    "inequalities": 2,
}
CHAINS_PER_SLIP = 100


def sections(steps):
    """One chain to a section, with its prose. No step occurs twice, and one chain in a hundred has a slip."""
    rng, seen, parts = random.Random(0), set(), []
    for seed in count():
        chain, twin = samples(rng.choices(list(SHARES), list(SHARES.values()))[0], seed)
        text = chain.text if len(parts) % CHAINS_PER_SLIP else twin.text
        claims = [step.claim for step in read([load_text(text, "chain.tex")]).steps]
        if all(claims) and seen.isdisjoint(claims) and len(set(claims)) == len(claims):
            seen.update(claims)
            parts.append((len(seen), f"\\section{{Part {len(parts) + 1}}}\n{text}\n"))
        if len(seen) >= steps:
            return parts


def document(parts, steps):
    return "".join(text for reached, text in parts if reached <= steps)


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def check(file, *flags):
    """Wall time, and the peak of the resident memory of all its processes together."""
    command = [sys.executable, "-m", "derivlint", "check", "--format", "json", file, *flags]
    with tempfile.TemporaryFile() as output:
        started, peak = time.perf_counter(), 0
        process = subprocess.Popen(command, stdout=output)
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.1)
        seconds = time.perf_counter() - started
        if process.returncode not in (0, 1):
            sys.exit(f"derivlint ended with status {process.returncode}")
        output.seek(0)
        return Run(seconds, peak / 1e6, output.read())


def resident_bytes(pid):
    with suppress(psutil.Error):
        root = psutil.Process(pid)
        return sum(process.memory_info().rss for process in (root, *root.children()))
    return 0


def show(name, run):
    verdicts = Counter(step["verdict"] for step in json.loads(run.output)["steps"])
    tally = ", ".join(f"{number} {verdict}" for verdict, number in verdicts.most_common())
    print(f"{name:<34}{run.seconds:7.2f} s {run.megabytes:6.0f} MB   {tally}", flush=True)
    return run


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=10_000, help="the size of the large document")
    steps = parser.parse_args().steps
    with tempfile.TemporaryDirectory() as scratch:
        small_file, large_file = Path(scratch, "small.tex"), Path(scratch, "large.tex")
        parts = sections(steps)
        small_file.write_text(document(parts, steps // 10), encoding="utf-8")
        large_file.write_text(text := document(parts, steps), encoding="utf-8")

        def fresh(name, file, jobs):
            return show(name, check(file, "--jobs", str(jobs), "--cache-dir", Path(scratch, f"{file.stem}-{jobs}")))

        small = fresh(f"{steps // 10:,} steps, two jobs", small_file, 2)
        large = fresh(f"{steps:,} steps, two jobs", large_file, 2)
        serial = fresh(f"{steps:,} steps, one job", large_file, 1)
        if serial.output != large.output:
            sys.exit("the output depends on the number of jobs")
        middle = text.index("&= ", len(text) // 2) + 2
        large_file.write_text(f"{text[:middle]} 0 +\n{text[middle:]}", encoding="utf-8")
        again = show("again, after one edit", check(large_file, "--jobs", "2", "--cache-dir", Path(scratch, "large-2")))
    print(f"\nten times the steps: {large.seconds / small.seconds:.1f} times the time (target: at most 12)")
    print(f"peak memory: {large.megabytes:.0f} MB (target: under 1000)")
    print(f"two jobs against one: {serial.seconds / large.seconds:.2f} times as fast (target: at least 1.6)")
    print(f"recheck: {again.seconds / large.seconds:.2f} of the first run (target: at most 0.2)")


if __name__ == "__main__":
    main()
