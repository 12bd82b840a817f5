"""Cache keys: a digest of all that a task's result can depend on."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Mapping
from enum import Enum
from fractions import Fraction
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from .. import __version__
from ..symbolic.codec import field_names
from ..symbolic.terms.term import Term

_ROOT = Path(__file__).parent.parent
_KEY_BYTES = 20
_LONGEST_INLINE = 200


class Keys:
    """Keys for tasks of one work function. Parts that tasks share are spelled out only once."""

    def __init__(self, work: Callable[..., object]) -> None:
        self._prefix = f"{code_fingerprint()} {work.__module__}.{work.__qualname__} "
        # Holding each part keeps its id from being reused.
        self._seen: dict[int, tuple[str, object]] = {}

    def of(self, task: object) -> bytes:
        """A task that has no canonical form gets a key that matches nothing."""
        try:
            return _digest(self._prefix + self._spelled(task))
        except (RecursionError, ValueError):
            return os.urandom(_KEY_BYTES)

    def _spelled(self, value: Any) -> str:
        kind = type(value)
        if value is None or kind in (str, int, bool, float):
            return repr(value)
        if seen := self._seen.get(id(value)):
            return seen[0]
        if kind is Term:
            text = f"{value.op}[{self._spelled(value.data)}]({','.join(map(self._spelled, value.args))})"
        else:
            text = f"{kind.__module__}.{kind.__name__}({','.join(self._parts(value))})"
        if len(text) > _LONGEST_INLINE:
            text = "#" + _digest(text).hex()
        self._seen[id(value)] = text, value
        return text

    def _parts(self, value: Any) -> list[str]:
        if isinstance(value, tuple | list):
            return [self._spelled(item) for item in value]
        if isinstance(value, Fraction):
            return [hex(value.numerator), hex(value.denominator)]
        if isinstance(value, Enum):
            return [value.name]
        if isinstance(value, frozenset):
            return sorted(map(self._spelled, value))
        if isinstance(value, Mapping):
            # In order: it can decide which counterexample is found first.
            return [f"{self._spelled(key)}:{self._spelled(item)}" for key, item in value.items()]
        return [self._spelled(getattr(value, name)) for name in field_names(value.__class__)]


@cache
def code_fingerprint() -> str:
    """Changes with our version, the source of the checker, Python and the installed engines."""
    digest = blake2b(f"{__version__} {sys.version}".encode(), digest_size=16)
    for folder in ("symbolic", "runtime"):
        for file in sorted((_ROOT / folder).rglob("*.py")):
            digest.update(file.relative_to(_ROOT).as_posix().encode() + b"\0" + file.read_bytes() + b"\0")
    for engine in ("flint", "z3"):
        # An upgrade rewrites the file; looking up a version number would take far longer.
        if (spec := find_spec(engine)) and spec.origin:
            digest.update(str(Path(spec.origin).stat().st_mtime_ns).encode())
    return digest.hexdigest()


def _digest(text: str) -> bytes:
    return blake2b(text.encode(errors="backslashreplace"), digest_size=_KEY_BYTES).digest()
