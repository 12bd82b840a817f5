"""The main program of a worker process.

It is sent `(work, seconds, tasks)`, and answers None once it has read that, then each result in turn.
The operating system enforces its limits, so they hold inside C code too.
"""

from __future__ import annotations

import contextlib
import ctypes
import faulthandler
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, Any

from . import failures, wire
from .defaults import collect_early, loading

if sys.platform != "win32":
    import resource

_PR_SET_PDEATHSIG = 1


def serve(memory: int, recursion_limit: int) -> None:
    _handle_signals()
    _die_with_parent()
    _limit_memory(memory)
    sys.setrecursionlimit(recursion_limit)
    collect_early()
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not land among the answers.
    with contextlib.suppress(EOFError, BrokenPipeError):
        with loading():  # The first request has no tasks, and makes us import the work.
            _serve_batch(sys.stdin.buffer, answers)
        while True:
            _serve_batch(sys.stdin.buffer, answers)


def _serve_batch(requests: IO[bytes], answers: IO[bytes]) -> None:
    work, seconds, tasks = wire.receive(requests)
    wire.send(answers, wire.pack(None))
    for task in tasks:
        wire.send(answers, _answer(work, task, seconds))


def _answer(work: Callable[[Any], object], task: object, seconds: float) -> bytes:
    _die_after(seconds)
    try:
        return wire.pack(work(task))
    except MemoryError:
        raise  # The heap may stay bloated, and the next task is owed its whole budget.
    except Exception as error:
        return wire.pack(failures.from_error(error))
    finally:
        _die_after(0)


def _die_after(seconds: float) -> None:
    """Zero cancels. Processor time is counted, so that a busy machine changes no verdict."""
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, seconds)
    elif seconds:
        # On Windows the pool stops a slow task first; this only ends a worker that has lost its pool.
        faulthandler.dump_traceback_later(5 * seconds + 5, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def _handle_signals() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the pool's business.
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGPROF})


def _die_with_parent() -> None:
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            if ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL) == 0:
                return
    threading.Thread(target=_outlive_nobody, args=(os.getppid(),), daemon=True).start()


def _outlive_nobody(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _limit_memory(memory: int) -> None:
    """A backstop for allocations too sudden for the pool to see. Address space runs ahead of use."""
    if sys.platform == "win32":
        return
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    current, ceiling = resource.getrlimit(resource.RLIMIT_AS)
    if current == resource.RLIM_INFINITY or current > 2 * memory:
        with contextlib.suppress(ValueError, OSError):  # macOS refuses.
            resource.setrlimit(resource.RLIMIT_AS, (2 * memory, ceiling))


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:]))
