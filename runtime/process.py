"""One worker process, as the pool sees it."""

from __future__ import annotations

import contextlib
import os
import subprocess
import sys
import tempfile
from typing import Any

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
        self._waited = 0.0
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

    def supervise(self, tick: float, patience: float, failure: Failure) -> None:
        """Stop a process that is too large, or silent for too long.

        Silence is counted in ticks, not read off a clock, so that Ctrl-Z or a closed lid is no timeout.
        """
        self._waited += tick
        if self._waited > patience:
            self._stop_for(failure)
        elif self._waited > 10 * tick and self._resident_bytes() > self._memory:
            self._stop_for(failures.OUT_OF_MEMORY)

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

    def _resident_bytes(self) -> int:
        import psutil

        try:
            return psutil.Process(self._child.pid).memory_info().rss
        except psutil.Error:
            return 0


def _environment() -> dict[str, str]:
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(os.path.abspath(folder) for folder in sys.path),
        "PYTHONHASHSEED": "0",  # Sets are walked in one order, whichever worker takes a task.
        "OPENBLAS_NUM_THREADS": "1",
        # Each z3 query takes and frees some 20 MB, which glibc would otherwise fetch from the system anew.
        "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
        "MALLOC_TRIM_THRESHOLD_": str(64 << 20),
    }
