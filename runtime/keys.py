"""Cache keys: a digest of all that a task's result can depend on."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import cache
from hashlib import blake2b
from importlib.util import find_spec
from pathlib import Path

from .. import __version__
from ..symbolic import codec

_ROOT = Path(__file__).parent.parent
_KEY_BYTES = 20


def key_of(work: Callable[..., object], task: object) -> bytes:
    """A task that has no encoding gets a key that matches nothing."""
    try:
        text = f"{code_fingerprint()} {work.__module__}.{work.__qualname__} {codec.encode(task)}"
    except codec.CodecError:
        return os.urandom(_KEY_BYTES)
    return blake2b(text.encode(), digest_size=_KEY_BYTES).digest()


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
