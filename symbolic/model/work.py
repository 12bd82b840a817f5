"""The work of both engines in one count, so that many attempts can share a budget. A unit takes some microseconds."""

import threading


class Odometer:
    __slots__ = ("reading",)

    def __init__(self) -> None:
        self.reading = 0


class _OfThread(threading.local):
    def __init__(self) -> None:
        self.odometer = Odometer()


_of_thread = _OfThread()


def odometer() -> Odometer:
    """This thread's own, so that a check on another thread changes no verdict."""
    return _of_thread.odometer


class Allowance:
    """A budget for all that the engines do from now on. Its owner asks between attempts, so none is cut off."""

    def __init__(self, work: int) -> None:
        self._limit = odometer().reading + work

    @property
    def is_spent(self) -> bool:
        return odometer().reading > self._limit
