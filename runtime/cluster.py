"""Whole papers as tasks on a Dask cluster. Each runs as a `derivlint check` of its own, so it can cost only itself."""

from __future__ import annotations

import logging
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from distributed import Client

_LOOPBACK = "127.0.0.1"
_SECONDS_TO_CONNECT = 20
_SECONDS_OF_GRACE = 60
_LONGEST_WAIT = 1e6


class Checked(NamedTuple):
    output: str
    """What `--format json` printed, if it got that far."""
    error: str = ""
    status: int | None = None


def check_paper(name: str, folder: str, timeout: float, budget: float) -> Checked:
    """Runs on a worker. The paper's own settings do not decide its limits, or hide its findings."""
    options = ["--format=json", "--jobs=1", "--no-cache", "--no-baseline", f"--timeout={timeout}", f"--budget={budget}"]
    # -P keeps the folder, which holds strangers' files, off the import path.
    command = [sys.executable, "-P", "-m", "derivlint", "check", *options, "--", name]
    patience = min(2 * budget + _SECONDS_OF_GRACE, _LONGEST_WAIT)
    try:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=patience)
    except subprocess.TimeoutExpired:
        return Checked("", f"the check was stopped after {patience:g} seconds")
    except OSError as error:
        return Checked("", f"the worker cannot use {error.filename}: {error.strerror}")
    last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("derivlint: error: ")
    cause = last_words or f"the check ended with status {done.returncode}"
    return Checked(done.stdout.decode(errors="replace"), cause, done.returncode)


@contextmanager
def connected(scheduler: str | None, jobs: int | None) -> Iterator[Client]:
    """Without a scheduler, to a cluster in this process, on loopback, with keys that no other user has."""
    try:
        import distributed
    except ModuleNotFoundError:
        raise ValueError('sweep needs Dask: in derivlint\'s folder, run `pip install ".[sweep]"`') from None
    import dask

    with ExitStack() as stack:
        for name in ("distributed", "distributed.client"):  # They would log a traceback beside each of our errors.
            logging.getLogger(name).setLevel(logging.CRITICAL)
        target: object = scheduler
        if scheduler is None:
            # Dask opens an HTTP port even without a dashboard; this leaves nothing to be served on it.
            routes: dict[str, list[str]] = {f"distributed.{each}.http.routes": [] for each in ("scheduler", "worker")}
            stack.enter_context(dask.config.set(routes))
            cluster = distributed.LocalCluster(
                n_workers=1,
                threads_per_worker=jobs,
                processes=False,
                host=_LOOPBACK,
                protocol="tls://",
                security=True,
                dashboard_address=None,
                scheduler_kwargs={"dashboard": False, "dashboard_address": f"{_LOOPBACK}:0"},
                memory_limit=None,
                silence_logs=logging.CRITICAL,
            )
            target = stack.enter_context(cluster)
        try:
            client = distributed.Client(target, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except (OSError, ValueError) as error:
            raise OSError(f"cannot reach the Dask scheduler at {scheduler or _LOOPBACK}: {error}") from None
        yield stack.enter_context(client)


def check_papers(
    client: Client, names: Sequence[str], folder: str, timeout: float, budget: float
) -> Iterator[tuple[str, Checked]]:
    """In the order in which they finish. Dask gives the papers of a lost worker to another."""
    import distributed

    futures = client.map(check_paper, names, folder=folder, timeout=timeout, budget=budget, pure=False)
    waiting = dict(zip(futures, names, strict=True))
    for future in distributed.as_completed(futures, loop=client.loop):
        if future.cancelled():
            raise OSError("the Dask scheduler was lost; run the same command again to resume")
        try:
            checked = future.result()
        except distributed.KilledWorker:
            checked = Checked("", "several workers died while they held this paper")
        except Exception as error:
            checked = Checked("", f"the worker failed: {type(error).__name__}: {error}")
        name = waiting.pop(future)
        future.release()
        yield name, checked
