"""Messages between the pool and its own workers. Nothing read from a file is ever unpickled."""

from __future__ import annotations

import io
import pickle
from functools import lru_cache
from pkgutil import resolve_name
from typing import IO, Any

from ..symbolic.terms.term import Op, Term

_HEADER_BYTES = 8


class Import:
    """Arrives as the `module` or `module:attribute` of this name, which the sender need not have loaded."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __reduce__(self) -> tuple[Any, ...]:
        return resolve_name, (self._name,)


@lru_cache(maxsize=8192, typed=True)
def _shared_term(op: Op, args: tuple[Term, ...], data: Any) -> Term:
    """Equal terms arrive as one object, which is quick to compare and works out its names once."""
    return Term(op, args, data)


def _without_span(term: Term) -> tuple[Any, ...]:
    # The cache keeps no spans, and a fresh result must not differ from a cached one.
    return _shared_term, (term.op, term.args, term.data)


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
