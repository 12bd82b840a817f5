"""Checks generated true chains and their twins with one slip, and counts the verdicts by field.

Exits with status 1 if a false step is proved, a true one is refuted, or the two engines disagree.
"""

import argparse
import sys
from collections import Counter
from itertools import count
from multiprocessing import Pool
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests" / "chains"))

from true_chains import FIELDS
from true_chains.trial import trial

COLUMNS = {
    "true": lambda outcome: outcome.true,
    "proved": lambda outcome: outcome.true and outcome.verdict == "proved",
    "false": lambda outcome: not outcome.true,
    "caught": lambda outcome: outcome.caught,
    "unread": lambda outcome: outcome.verdict in ("unread", "missing"),
    "unsound": lambda outcome: outcome.unsound,
    "false alarm": lambda outcome: outcome.false_alarm,
}


def run(fields, steps, first_seed, jobs):
    outcomes = {field: [] for field in fields}
    with Pool(jobs) as pool:
        for start in count(first_seed, 5):
            tasks = [(field, seed) for seed in range(start, start + 5) for field in fields]
            for (field, _), found in zip(tasks, pool.starmap(trial, tasks, chunksize=1), strict=True):
                outcomes[field] += found
            if sum(map(len, outcomes.values())) >= steps:
                return outcomes


def print_misses(outcomes):
    misses = [outcome for outcome in outcomes if not (outcome.verdict == "proved" or outcome.caught)]
    examples = {(miss.sample.identity, miss.true, miss.verdict): miss for miss in misses}
    for kind, number in Counter((miss.sample.identity, miss.true, miss.verdict) for miss in misses).most_common():
        print(f"{number} × {examples[kind]}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--field", nargs="+", choices=FIELDS, default=list(FIELDS))
    parser.add_argument("--misses", action="store_true", help="show each kind of step that was not decided")
    options = parser.parse_args()

    by_field = run(options.field, options.steps, options.seed, options.jobs)
    everything = [outcome for outcomes in by_field.values() for outcome in outcomes]
    if options.misses:
        print_misses(everything)
    bugs = [outcome for outcome in everything if outcome.is_bug]
    for bug in bugs:
        print(f"BUG: {bug}")
    print(f"{'':14}" + "".join(f"{title:>12}" for title in COLUMNS))
    for field, outcomes in {**by_field, "all": everything}.items():
        print(f"{field:14}" + "".join(f"{sum(map(counts, outcomes)):12}" for counts in COLUMNS.values()))
    return 1 if bugs else 0


if __name__ == "__main__":
    sys.exit(main())
