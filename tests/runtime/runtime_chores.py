"""Work functions for the runner tests. Workers import this module by name."""

import os
import re
import signal
import time
from pathlib import Path


def square(number):
    return number * number


def echo(value):
    return value


def own_pid(_):
    time.sleep(0.2)
    return os.getpid()


def set_order(words):
    return list(set(words))


def misbehave(how):
    match how:
        case "loop":
            while True:
                pass
        case "loop in C":
            re.match(r"(a+)+$", "a" * 80 + "b")
        case "power":
            sum(range(10**15))
        case "sleep":
            time.sleep(600)
        case "raise":
            raise KeyError("lost")
        case "recurse":
            misbehave(how)
        case "exit":
            os._exit(3)
        case "segfault":
            os.kill(os.getpid(), signal.SIGSEGV)
        case "grab memory":
            return len(bytearray(8 << 30))
        case "creep":
            hoard = b"x" * (220 << 20)
            time.sleep(600)
            return len(hoard)
        case "flint memory":
            import flint

            flint.fmpz(3) ** (10**10)
        case "print":
            print("noise", flush=True)
            os.write(1, b"more noise")
        case "unpicklable":
            return lambda: None
    return how


def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
    return "done"


def announce_and_hang(folder):
    Path(folder, str(os.getpid())).touch()
    sum(range(10**15))


def crawl(seconds):
    """Takes long by the clock and little processor time, as on a busy machine."""
    for _ in range(int(seconds / 0.3)):
        burn(0.015)
        time.sleep(0.3)
    return "done"


def mark(file):
    time.sleep(0.15)
    file.touch()
