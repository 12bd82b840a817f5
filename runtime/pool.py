"""A runner whose tasks go to long-lived worker processes, each task within a budget."""

from __future__ import annotations

import os
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Self

from ..symbolic.checker.pacing import within
from ..symbolic.model.runner import UNREACHED, Failure, Meanwhile, Result, Task
from ..symbolic.model.verdict import Reason
from . import failures, wire
from .deadline import Deadline
from .defaults import MEMORY, TIMEOUT
from .process import Process, WorkerDiedError
from .progress import Progress

_TICK = 0.05
_SECONDS_BETWEEN_RESULTS = 0.3
_LARGEST_BATCH = 64
_SECONDS_PER_BATCH = 0.25
_ALLOWANCES_TO_REACH_A_CHECKPOINT = 20
_TASKS_WORTH_A_PROCESS = 16
_LONGEST_BUDGET = 1e7  # Timers overflow not far above this.
_SECONDS_TO_START = 120.0


class Workers:
    """Runs the checker's tasks on `jobs` processes, all cores by default. Use it in a `with` block.

    A task gets `timeout` seconds of processor time and `memory` bytes. One that exceeds either,
    hangs or crashes gives a `Failure`, and the others are not affected. Processes start when first needed.
    Tasks that the `deadline` cuts off give `UNREACHED`.
    """

    def __init__(
        self,
        jobs: int | None = None,
        timeout: float = TIMEOUT,
        *,
        memory: int = MEMORY,
        progress: Progress | None = None,
        deadline: Deadline | None = None,
    ) -> None:
        if jobs is not None and jobs < 1:
            raise ValueError(f"jobs must be at least 1, not {jobs}")
        if not timeout > 0:
            raise ValueError(f"timeout must be a positive number of seconds, not {timeout}")
        self._jobs = jobs or _cores()
        self.timeout = timeout
        self._memory = memory
        self._progress = progress or Progress()
        self._deadline = deadline or Deadline()
        self._calls: list[_Run] = []
        self._lanes: list[_Lane] = []
        self._in_use = threading.RLock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __call__(
        self,
        work: Callable[[Task], Result],
        tasks: Iterable[Task],
        label: str,
        *,
        budgets: int = 1,
        meanwhile: Meanwhile | None = None,
    ) -> list[Result | Failure]:
        """The tasks of a call from `meanwhile` go before those that are waiting."""
        run = self._run(work, label, budgets)
        run.meanwhile = meanwhile
        with self._in_use:
            self._calls.append(run)
            try:
                self._take_in(run, tasks)
                if run.tasks:
                    self._complete(run)
            except BaseException:
                self.close()
                raise
            finally:
                self._calls.pop()
        return [run.results.get(position, UNREACHED) for position in range(len(run.tasks))]

    def prepare(self, *modules: str) -> None:
        """Start all processes now, so that they import `modules` while the caller is busy with something else."""
        with self._in_use:
            self._grow(_Run(tuple(map(wire.Import, modules)), "", self.timeout, self._jobs), self._jobs)

    def close(self) -> None:
        lanes, self._lanes = self._lanes, []
        for lane in lanes:
            lane.stop()
        for lane in lanes:
            lane.join()

    def _run(self, work: Callable[[Task], Result], label: str, budgets: int) -> _Run:
        seconds = min(self.timeout * budgets, _LONGEST_BUDGET)
        if self._deadline.allowance is None:
            return _Run(work, label, seconds, self._jobs)
        allowance = self._deadline.allowance * budgets
        seconds = min(seconds, allowance * _ALLOWANCES_TO_REACH_A_CHECKPOINT)
        return _Run(partial(within, allowance, work), f"{label}, cheap ones first", seconds, self._jobs, hurried=True)

    def _take_in(self, run: _Run, tasks: Iterable[object]) -> None:
        """Making the tasks is a job too, so until the last one is made the others have one process less."""
        due = time.monotonic() + _TICK
        for task in tasks:
            run.add(task)
            if time.monotonic() >= due and not self._is_cut_short():
                self._employ(run, self._jobs - 1)
                self._supervise()
                run.share_results()
                due = time.monotonic() + _TICK

    def _complete(self, run: _Run) -> None:
        run.seal()
        while not run.is_finished() and not self._is_cut_short():
            self._employ(run, self._jobs)
            if run.over.wait(_TICK):
                continue
            # A few quick tasks are not worth a process on every core; slow ones are.
            if run.unclaimed():
                self._grow(run, min(len(self._lanes) + 1, len(run.tasks)))
            self._supervise()
            run.share_results()
        self._supervise()

    def _is_cut_short(self) -> bool:
        if cut := self._deadline.cuts_short():
            self.close()
        return cut

    def _employ(self, run: _Run, most: int) -> None:
        if run.error:
            raise run.error
        for lane in self._lanes[:most]:
            lane.runs.put(run)
        self._grow(run, min(most, 1 + run.unclaimed() // _TASKS_WORTH_A_PROCESS))

    def _supervise(self) -> None:
        for lane in self._lanes:
            lane.supervise()
        outermost = self._calls[0]
        if not self._deadline.missed:
            self._progress.show(outermost.label, len(outermost.results), len(outermost.tasks))

    def _grow(self, run: _Run, size: int) -> None:
        while len(self._lanes) < min(size, self._jobs):
            lane = _Lane(self._memory)
            lane.runs.put(run)
            lane.start()
            self._lanes.append(lane)


class _Run:
    """The tasks of one call, shared by the lanes."""

    def __init__(self, work: object, label: str, seconds: float, jobs: int, hurried: bool = False) -> None:
        self.work, self.label, self.seconds = work, label, seconds
        self.meanwhile: Meanwhile | None = None
        self._hurried, self._next_sharing = hurried, 0.0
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

    def claim(self, most: int) -> list[int]:
        """Batches save round trips, and shrink towards the end so that all lanes finish together."""
        with self._lock:
            size = min(most, -(-len(self._unclaimed) // (8 * self._jobs)))
            return [self._unclaimed.popleft() for _ in range(size)]

    def give_back(self, positions: Sequence[int]) -> None:
        with self._lock:
            self._unclaimed.extendleft(reversed(positions))

    def request(self, positions: Sequence[int]) -> bytes:
        return wire.pack((self.work, self.seconds, [self.tasks[position] for position in positions]))

    def record(self, position: int, result: object) -> None:
        put_off = self._hurried and isinstance(result, Failure) and result.reason is Reason.TIMEOUT
        self.results[position] = UNREACHED if put_off else result
        self._notice_end()

    def share_results(self) -> None:
        if self.meanwhile and time.monotonic() >= self._next_sharing:
            self.meanwhile(self.results.copy())
            self._next_sharing = time.monotonic() + _SECONDS_BETWEEN_RESULTS

    def is_finished(self) -> bool:
        return self._sealed and len(self.results) == len(self.tasks)

    def _notice_end(self) -> None:
        if self.is_finished():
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
        self._seconds = 0.0
        self._batch_size = 1

    def run(self) -> None:
        """The latest run goes first."""
        begun: list[_Run] = []
        while not self._stopping:
            if begun and self.runs.empty():
                if not self._advance(begun[-1]):
                    begun.pop()
            elif (run := self.runs.get()) and run not in begun:
                begun.append(run)
        self._discard_process()

    def _advance(self, run: _Run) -> bool:
        """Serves one batch, and tells whether the run has more."""
        try:
            if self._process is None and (run.unclaimed() or not run.tasks):
                self._launch(run)
            if self._process and (batch := run.claim(self._batch_size)):
                started = time.monotonic()
                self._serve(self._process, run, batch)
                # A later run has to wait for the batch in hand.
                quick = time.monotonic() - started < _SECONDS_PER_BATCH
                self._batch_size = min(2 * len(batch), _LARGEST_BATCH) if quick else -(-len(batch) // 2)
        except Exception as error:
            self._discard_process()
            run.error = error
            run.over.set()
        self._state = "idle"
        return bool(run.unclaimed()) and not run.error

    def stop(self) -> None:
        self._stopping = True
        self.runs.put(None)
        if process := self._process:
            process.kill()

    def supervise(self) -> None:
        if (process := self._process) and self._state != "idle":
            process.supervise(_TICK, self._seconds if self._state == "working" else _SECONDS_TO_START)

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
        self._state, self._seconds = "reading", run.seconds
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
            if unanswered and not (died_idle or self._stopping):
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
