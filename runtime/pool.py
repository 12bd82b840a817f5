"""A runner whose tasks go to long-lived worker processes, each task within a budget."""

from __future__ import annotations

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from ..symbolic.model.runner import Failure, Result, Task
from . import failures, wire
from .defaults import MEMORY, TIMEOUT
from .process import Process, WorkerDiedError
from .progress import progress_bar

_TICK = 0.05
_LARGEST_BATCH = 64
_TASKS_WORTH_A_PROCESS = 16
_LONGEST_BUDGET = 1e7  # Timers overflow not far above this.
_SECONDS_TO_START = 120.0


class Workers:
    """Runs the checker's tasks on `jobs` processes, all cores by default. Use it in a `with` block.

    A task gets `timeout` seconds of processor time and `memory` bytes. One that exceeds either,
    hangs or crashes gives a `Failure`, and the others are not affected. Processes start when first needed.
    """

    def __init__(
        self, jobs: int | None = None, timeout: float = TIMEOUT, *, memory: int = MEMORY, progress: bool = False
    ) -> None:
        if jobs is not None and jobs < 1:
            raise ValueError(f"jobs must be at least 1, not {jobs}")
        if not timeout > 0:
            raise ValueError(f"timeout must be a positive number of seconds, not {timeout}")
        self._jobs = jobs or _cores()
        self._timeout = timeout
        self._memory = memory
        self._progress = progress
        self._lanes: list[_Lane] = []
        self._in_use = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __call__(
        self, work: Callable[[Task], Result], tasks: Iterable[Task], label: str, *, budgets: int = 1
    ) -> list[Result | Failure]:
        run = _Run(work, min(self._timeout * budgets, _LONGEST_BUDGET), self._jobs)
        with self._in_use, progress_bar(label, self._progress) as show:
            try:
                self._take_in(run, tasks, show)
                if run.tasks:
                    self._complete(run, show)
            except BaseException:
                self.close()
                raise
        return [run.results[position] for position in range(len(run.tasks))]

    def prepare(self, *modules: str) -> None:
        """Start all processes now, so that they import `modules` while the caller is busy with something else."""
        with self._in_use:
            self._grow(_Run(tuple(map(wire.Import, modules)), self._timeout, self._jobs), self._jobs)

    def close(self) -> None:
        lanes, self._lanes = self._lanes, []
        for lane in lanes:
            lane.stop()
        for lane in lanes:
            lane.join()

    def _take_in(self, run: _Run, tasks: Iterable[object], show: Callable[[int, int], None]) -> None:
        """Making the tasks is a job too, so until the last one is made the others have one process less."""
        due = time.monotonic() + _TICK
        for task in tasks:
            run.add(task)
            if time.monotonic() >= due:
                self._employ(run, self._jobs - 1)
                self._supervise(run, show)
                due = time.monotonic() + _TICK

    def _complete(self, run: _Run, show: Callable[[int, int], None]) -> None:
        run.seal()
        self._employ(run, self._jobs)
        while not run.over.wait(_TICK):
            # A few quick tasks are not worth a process on every core; slow ones are.
            if run.unclaimed():
                self._grow(run, min(len(self._lanes) + 1, len(run.tasks)))
            self._supervise(run, show)
        if run.error:
            raise run.error

    def _employ(self, run: _Run, most: int) -> None:
        if run.error:
            raise run.error
        for lane in self._lanes[:most]:
            lane.runs.put(run)
        self._grow(run, min(most, 1 + run.unclaimed() // _TASKS_WORTH_A_PROCESS))

    def _supervise(self, run: _Run, show: Callable[[int, int], None]) -> None:
        for lane in self._lanes:
            lane.supervise(run.seconds)
        show(len(run.results), len(run.tasks))

    def _grow(self, run: _Run, size: int) -> None:
        while len(self._lanes) < min(size, self._jobs):
            lane = _Lane(self._memory)
            lane.runs.put(run)
            lane.start()
            self._lanes.append(lane)


class _Run:
    """The tasks of one call, shared by the lanes."""

    def __init__(self, work: object, seconds: float, jobs: int) -> None:
        self.work, self.seconds = work, seconds
        self.tasks: list[object] = []
        self.results: dict[int, Any] = {}
        self.error: Exception | None = None
        self.over = threading.Event()
        self._jobs = jobs
        self._unclaimed = deque[int]()
        self._sealed = False
        self._lock = threading.Lock()

    def add(self, task: object) -> None:
        self.tasks.append(task)
        self._unclaimed.append(len(self.tasks) - 1)

    def seal(self) -> None:
        """No more tasks will come."""
        self._sealed = True
        self._notice_end()

    def unclaimed(self) -> int:
        return len(self._unclaimed)

    def claim(self) -> list[int]:
        """Batches save round trips, and shrink towards the end so that all lanes finish together."""
        with self._lock:
            size = min(_LARGEST_BATCH, -(-len(self._unclaimed) // (8 * self._jobs)))
            return [self._unclaimed.popleft() for _ in range(size)]

    def give_back(self, positions: Sequence[int]) -> None:
        with self._lock:
            self._unclaimed.extendleft(reversed(positions))

    def request(self, positions: Sequence[int]) -> bytes:
        return wire.pack((self.work, self.seconds, [self.tasks[position] for position in positions]))

    def record(self, position: int, result: object) -> None:
        self.results[position] = result
        self._notice_end()

    def _notice_end(self) -> None:
        if self._sealed and len(self.results) == len(self.tasks):
            self.over.set()


class _Lane(threading.Thread):
    """Feeds one process, and replaces it when it dies. Linux ends the process if this thread ends."""

    def __init__(self, memory: int) -> None:
        super().__init__(name="derivlint-lane", daemon=True)
        self.runs: queue.SimpleQueue[_Run | None] = queue.SimpleQueue()
        self._memory = memory
        self._process: Process | None = None
        self._state = "idle"
        self._stopping = False

    def run(self) -> None:
        while run := self.runs.get():
            try:
                if not run.tasks:
                    self._launch(run)
                while run.unclaimed() and not self._stopping:
                    self._serve(self._process or self._launch(run), run, run.claim())
            except Exception as error:
                self._discard_process()
                run.error = error
                run.over.set()
            self._state = "idle"
        self._discard_process()

    def stop(self) -> None:
        self._stopping = True
        self.runs.put(None)
        if process := self._process:
            process.kill()

    def supervise(self, seconds: float) -> None:
        if (process := self._process) and self._state != "idle":
            process.supervise(_TICK, seconds if self._state == "working" else _SECONDS_TO_START)

    def _launch(self, run: _Run) -> Process:
        self._state = "reading"
        process = self._process = Process(self._memory)
        if self._stopping:
            process.kill()
        try:
            process.send(run.request([]))
            process.receive()
        except WorkerDiedError:
            cause = process.last_words().rpartition("\n")[2] or process.cause_of_death(_SECONDS_TO_START).detail
            raise OSError(f"a worker process could not start: {cause}") from None
        return process

    def _serve(self, process: Process, run: _Run, batch: list[int]) -> None:
        self._state = "reading"
        try:
            request = run.request(batch)
        except RecursionError as error:
            self._serve_singly(process, run, batch, failures.from_error(error))
            return
        unanswered = deque(batch)
        try:
            process.send(request)
            process.receive()
            self._state, process.has_worked = "working", True
            while unanswered:
                run.record(unanswered[0], process.receive())
                unanswered.popleft()
        except WorkerDiedError:
            died_idle = self._state == "reading" and process.has_worked
            if unanswered and not died_idle:
                run.record(unanswered.popleft(), process.cause_of_death(run.seconds))
            run.give_back(unanswered)
            self._discard_process()

    def _serve_singly(self, process: Process, run: _Run, batch: list[int], failure: Failure) -> None:
        """Some task is too deeply nested to be sent; only that one fails."""
        if len(batch) == 1:
            run.record(batch[0], failure)
        else:
            run.give_back(batch[1:])
            self._serve(process, run, batch[:1])

    def _discard_process(self) -> None:
        process, self._process = self._process, None
        if process:
            process.close()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
