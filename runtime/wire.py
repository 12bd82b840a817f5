"""Messages between the pool and its own workers. Nothing read from a file is ever unpickled."""

from __future__ import annotations

import io
import pickle
from typing import IO, Any

from ..symbolic.term import Term

_HEADER_BYTES = 8


def _without_span(term: Term) -> tuple[type[Term], tuple[Any, ...]]:
    # The cache keeps no spans, and a fresh result must not differ from a cached one.
    return Term, (term.op, term.args, term.data)


def pack(message: object) -> bytes:
    buffer = io.BytesIO()
    pickler = pickle.Pickler(buffer, pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {Term: _without_span}
    pickler.dump(message)
    return buffer.getvalue()


def send(stream: IO[bytes], packed: bytes) -> None:
    stream.write(len(packed).to_bytes(_HEADER_BYTES) + packed)
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    """The next message; EOFError once the other side has gone."""
    return pickle.loads(_read(stream, int.from_bytes(_read(stream, _HEADER_BYTES))))


def _read(stream: IO[bytes], size: int) -> bytes:
    data = stream.read(size)
    if len(data) < size:
        raise EOFError
    return data
