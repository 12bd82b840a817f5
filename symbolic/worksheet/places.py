"""Finds the user's call, and each of its arguments, in the user's source."""

from __future__ import annotations

import ast
import inspect
import linecache
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice
from types import FrameType

from ..model.derivation import Place

_ROOT = __name__.partition(".")[0]
_ON_BEHALF_OF_THE_USER = (f"{_ROOT}.symbolic.worksheet", f"{_ROOT}.api")


def argument_places(count: int) -> list[Place | None]:
    """The place of each positional argument, or else of the whole call. A built-in derivation has none."""
    frame = inspect.currentframe()
    while frame and _module(frame).startswith(_ON_BEHALF_OF_THE_USER):
        frame = frame.f_back
    if frame is None or _module(frame).startswith(f"{_ROOT}."):
        return [None] * count
    file = frame.f_code.co_filename
    lines = linecache.getlines(file, frame.f_globals)
    _, last_line, _, end = next(islice(frame.f_code.co_positions(), frame.f_lasti // 2, None))
    call = _calls("".join(lines)).get((last_line, end))
    if call is None:
        return [Place(file, frame.f_lineno, 1, excerpt=linecache.getline(file, frame.f_lineno).rstrip("\n"))] * count
    spelled_out = len(call.args) >= count and not any(isinstance(argument, ast.Starred) for argument in call.args)
    return [_place(file, lines, call.args[position] if spelled_out else call) for position in range(count)]


def _module(frame: FrameType) -> str:
    return str(frame.f_globals.get("__name__", ""))


@lru_cache(maxsize=8)
def _calls(source: str) -> Mapping[tuple[int | None, int | None], ast.Call]:
    """By where they end."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return {}
    return {(call.end_lineno, call.end_col_offset): call for call in ast.walk(tree) if isinstance(call, ast.Call)}


def _place(file: str, lines: list[str], code: ast.expr) -> Place:
    line = lines[code.lineno - 1].rstrip("\n")
    stop = code.end_col_offset if code.end_lineno == code.lineno else None
    # Python counts columns in bytes.
    start, end = (len(line.encode()[:offset].decode(errors="ignore")) for offset in (code.col_offset, stop))
    return Place(file, code.lineno, start + 1, max(end - start, 1), line)
