"""One worker process, as the pool sees it."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

import psutil

from ..symbolic.model.runner import Failure
from . import failures, wire


class WorkerDiedError(Exception):
    """The process is gone; `Process.cause_of_death` says why."""


class Process:
    """A fresh interpreter. Forking is unsafe beside threads, and `multiprocessing` reruns the caller's script."""

    def __init__(self, memory: int) -> None:
        self._memory = memory
        self.has_worked = False
        self._stopped_for: Failure | None = None
        self._waited = self._used = 0.0
        self._log = tempfile.TemporaryFile()  # noqa: SIM115
        self._child = subprocess.Popen(
            # -P keeps the working folder, which may be a stranger's, off the import path.
            [sys.executable, "-P", "-m", f"{__package__}.worker", str(memory), str(sys.getrecursionlimit())],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            env=_environment(),
        )

    def send(self, packed: bytes) -> None:
        assert self._child.stdin
        self._waited = 0.0
        try:
            wire.send(self._child.stdin, packed)
        except OSError as error:
            raise WorkerDiedError from error

    def receive(self) -> Any:
        assert self._child.stdout
        try:
            return wire.receive(self._child.stdout)
        except EOFError as error:
            raise WorkerDiedError from error
        finally:
            self._waited = 0.0

    def supervise(self, tick: float, seconds: float) -> None:
        """Stop a process that is too large, or that hangs: it neither answers nor computes for `seconds` and more.

        Waiting for a busy processor is no hang. Nor is Ctrl-Z or a closed lid, as ticks are counted, not a clock.
        """
        self._waited += tick
        if self._waited > 10 * tick:
            with contextlib.suppress(psutil.Error):
                child = psutil.Process(self._child.pid)
                if child.memory_info().rss > self._memory:
                    self._stop_for(failures.OUT_OF_MEMORY)
                # On Windows no timer limits the processor time, so the wait has to.
                if sys.platform != "win32" and self._used != (used := sum(child.cpu_times()[:2])):
                    self._used, self._waited = used, 0.0
        if self._waited > (seconds if sys.platform == "win32" else 4 * seconds + 1):
            self._stop_for(failures.out_of_time(seconds))

    def kill(self) -> None:
        self._child.kill()

    def cause_of_death(self, seconds: float) -> Failure:
        status = self._child.wait()
        return self._stopped_for or failures.from_exit(status, self.last_words(), seconds)

    def last_words(self) -> str:
        self._log.seek(max(0, self._log.seek(0, os.SEEK_END) - 300))
        return self._log.read().decode(errors="replace").strip()

    def close(self) -> None:
        self._child.kill()
        self._child.wait()
        for stream in (self._child.stdin, self._child.stdout, self._log):
            with contextlib.suppress(OSError):
                assert stream
                stream.close()

    def _stop_for(self, failure: Failure) -> None:
        self._stopped_for = failure
        self._child.kill()


def _environment() -> dict[str, str]:
    # "" is the working folder, as in a notebook. It is passed on only if derivlint itself lies there.
    folders = [folder for folder in sys.path if folder or Path.cwd() == Path(__file__).parents[2]]
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(map(os.path.abspath, folders)),
        "PYTHONHASHSEED": "0",  # Sets are walked in one order, whichever worker takes a task.
        "OPENBLAS_NUM_THREADS": "1",
        # Each z3 query takes and frees some 20 MB, which glibc would otherwise fetch from the system anew.
        "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
        "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
    }
