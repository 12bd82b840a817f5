"""Runs a Python file and collects the derivation that it states."""

from __future__ import annotations

import linecache
import sys
import traceback
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, redirect_stdout
from dataclasses import replace
from pathlib import Path
from types import ModuleType

from ..model.derivation import Derivation, DerivationError, Line, Step
from .sheet import Worksheet

_MODULE = "__derivation__"


def load(path: str | Path, *, prefix: str = "") -> Derivation:
    """The worksheets in the file's global variables, as one derivation. The file runs as any script would.

    `prefix` goes in front of every id, for an audit of several files.
    """
    derivation = _collected(str(path))
    return (
        replace(derivation, steps=tuple(_prefixed(step, prefix) for step in derivation.steps)) if prefix else derivation
    )


def _collected(file: str) -> Derivation:
    sheets: dict[int, tuple[str, Worksheet]] = {}
    for name, value in _run(file).items():
        if isinstance(value, Worksheet):
            sheets.setdefault(id(value), (name, value))
    stated = {name: derivation for name, sheet in sheets.values() if (derivation := sheet.derivation()).steps}
    if not stated:
        raise DerivationError(f"{file}: no derivation found; assign a Worksheet with steps to a global variable")
    if len(stated) == 1:
        ((name, only),) = stated.items()
        title = next(sheet.title for known, sheet in sheets.values() if known == name)
        return replace(only, title=title or Path(file).name, files=(file,))
    steps = tuple(_prefixed(step, name) for name, derivation in stated.items() for step in derivation.steps)
    return Derivation(Path(file).name, steps, files=(file,))


def _run(file: str) -> Mapping[str, object]:
    try:
        source = Path(file).read_bytes()
    except OSError as error:
        raise DerivationError(f"{file}: {error.strerror}") from None
    linecache.cache.pop(file, None)
    try:
        # Standard output may be carrying a JSON report.
        with _as_script(file) as module, redirect_stdout(sys.stderr):
            exec(compile(source, file, "exec", dont_inherit=True), vars(module))
    except (Exception, SystemExit) as error:
        raise DerivationError(_explained(error, file)) from None
    return vars(module)


@contextmanager
def _as_script(file: str) -> Iterator[ModuleType]:
    """A module for the file, which can import its neighbours. They are forgotten after, as they may be edited."""
    module = sys.modules[_MODULE] = ModuleType(_MODULE)
    module.__file__ = file
    folder = Path(file).resolve().parent
    known = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield module
    finally:
        if str(folder) in sys.path:
            sys.path.remove(str(folder))
        sys.modules.pop(_MODULE, None)
        for name in set(sys.modules) - known:
            if getattr(sys.modules[name], "__file__", None) == str(folder / f"{name}.py"):
                del sys.modules[name]


def _explained(error: BaseException, file: str) -> str:
    if isinstance(error, SyntaxError) and error.filename == file:
        return f"{file}:{error.lineno or 1}: {type(error).__name__}: {error.msg}"
    lines = [line for frame, line in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    where = f"{file}:{lines[-1]}" if lines else file
    if isinstance(error, SystemExit):
        return f"{where}: the file exits before its derivation can be read"
    kind = "" if isinstance(error, DerivationError) else f"{type(error).__name__}: "
    return f"{where}: {kind}{' '.join(str(error).split())}"


def _prefixed(step: Step, sheet: str) -> Step:
    """The step with ids that no other worksheet uses."""

    def line(old: Line | None) -> Line | None:
        return old and replace(old, id=f"{sheet}:{old.id}")

    return replace(
        step,
        id=f"{sheet}:{step.id}",
        before=line(step.before),
        after=line(step.after),
        facts=tuple(replace(fact, step=f"{sheet}:{fact.step}") if fact.step else fact for fact in step.facts),
        rests_on=tuple(f"{sheet}:{id_}" for id_ in step.rests_on),
        group=step.group and f"{sheet}: {step.group}",
    )
