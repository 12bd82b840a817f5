"""Whole `derivlint check` processes: size, jobs, and a recheck after one edit."""

import argparse
import json
import random
import shutil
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
        claims = [None if step.given else step.claim for step in read([load_text(text, "chain.tex")]).steps]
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


def check(path, *flags):
    """Wall time, and the peak of the resident memory of all its processes together."""
    command = [sys.executable, "-m", "derivlint", "check", "--format", "json", path, *flags]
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


def edit_one_step(folder):
    """Adds a zero and a line break to the first aligned row past the middle of some file, or else to any equation."""
    files = sorted(file for file in folder.rglob("*.*") if file.suffix in (".tex", ".md"))
    for sign in (b"&= ", b" = ", b"&=", b"="):
        for file in files:
            text = file.read_bytes()
            if (start := text.find(sign, len(text) // 2)) >= 0:
                file.write_bytes(text[:start] + text[start:].replace(b"=", b"= 0 +\n", 1))
                return
    sys.exit("these documents have no equation to edit")


def compare_jobs_and_recheck(folder, scratch):
    parallel = show("two jobs", check(folder, "--jobs", "2", "--cache-dir", scratch / "two"))
    serial = show("one job", check(folder, "--jobs", "1", "--cache-dir", scratch / "one"))
    edit_one_step(folder)
    again = show("two jobs, after one edit", check(folder, "--jobs", "2", "--cache-dir", scratch / "two"))
    print(f"the same output from one job and two: {'yes' if serial.output == parallel.output else 'NO'}")
    print(f"two jobs against one: {serial.seconds / parallel.seconds:.2f} times as fast (target: at least 1.6)")
    print(f"recheck: {again.seconds / parallel.seconds:.2f} of the first run (target: at most 0.2)")
    print(f"peak memory: {parallel.megabytes:.0f} MB (target: under 1000)")
    return parallel


def compare_generated(steps, scratch):
    print(f"generating {steps:,} steps", flush=True)
    parts = sections(steps)
    for name, size in (("small", steps // 10), ("large", steps)):
        (scratch / name).mkdir()
        (scratch / name / "book.tex").write_text(document(parts, size), encoding="utf-8")
    small = show("a tenth of them, two jobs", check(scratch / "small", "--jobs", "2", "--cache-dir", scratch / "tenth"))
    large = compare_jobs_and_recheck(scratch / "large", scratch)
    print(f"ten times the steps: {large.seconds / small.seconds:.1f} times the time (target: at most 12)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--steps", type=int, default=10_000, help="the size of the large generated document")
    source.add_argument("--folder", type=Path, help="compare jobs and recheck on a copy of these documents instead")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if arguments.folder:
            copy = shutil.copytree(arguments.folder, scratch / "copy", copy_function=shutil.copyfile)
            compare_jobs_and_recheck(copy, scratch)
        else:
            compare_generated(arguments.steps, scratch)


if __name__ == "__main__":
    main()
