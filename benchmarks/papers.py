"""Processor time on whole papers: against another build of derivlint, and for a recheck after one edit."""

import argparse
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from scaling import edit_one_step

OURS = [sys.executable, "-m", "derivlint"]


def processor_seconds(command, main, cache):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    arguments = ["check", "--format", "json", "--jobs", "1", "--allow-outside", "--cache-dir", cache, main]
    subprocess.run([*command, *arguments], stdout=subprocess.DEVNULL, check=False)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def measure(main, other):
    """Seconds for the other build, for this one, and for this one after an edit. The paper is left as it is."""
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        folder = shutil.copytree(main.parent, scratch / "paper", copy_function=shutil.copyfile)
        theirs = processor_seconds([other], folder / main.name, scratch / "theirs")
        cold = processor_seconds(OURS, folder / main.name, scratch / "ours")
        edit_one_step(folder)
        return theirs, cold, processor_seconds(OURS, folder / main.name, scratch / "ours")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", required=True, metavar="PROGRAM", help="the other build's `derivlint`")
    parser.add_argument("papers", nargs="+", type=Path, help="main files, each at the top of its own folder")
    arguments = parser.parse_args()
    rows = []
    print(f"{'other':>8}{'cold':>8}{'recheck':>8}")
    for paper in arguments.papers:
        rows.append(measure(paper, arguments.against))
        print("".join(f"{seconds:8.1f}" for seconds in rows[-1]), paper, flush=True)
    theirs, cold, again = map(sum, zip(*rows, strict=True))
    print(f"cold: {cold / theirs:.2f} of the other build's time (target: at most 0.33 of release 0.1.0)")
    print(f"recheck: {again / cold:.2f} of the first run (target: under 0.1)")


if __name__ == "__main__":
    main()
