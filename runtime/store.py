"""JSON texts by key, in a folder of bounded size. Any trouble with it is a miss, never an error."""

import sqlite3
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from hashlib import blake2b
from pathlib import Path
from typing import Any

import diskcache

LARGEST_SIZE = 100 << 20
_SECONDS_TO_WAIT_FOR_LOCK = 2.0
_TROUBLE = (OSError, sqlite3.Error, diskcache.Timeout)


class _TextOnly(diskcache.Disk):  # type: ignore[misc]
    """Whatever a row says, nothing is unpickled, and no other file is opened or removed."""

    def store(self, value: str, read: bool, key: Any = None) -> tuple[int, int, None, str]:
        return 0, diskcache.core.MODE_RAW, None, value

    def fetch(self, mode: int, filename: str | None, value: Any, read: bool) -> str:
        return str(value)

    def remove(self, file_path: str) -> None:
        pass


class Store:
    def __init__(self, folder: Path, largest_size: int = LARGEST_SIZE) -> None:
        self._cache: Any = None
        with suppress(*_TROUBLE):
            own = folder / "derivlint-results"  # The user's own `cache.db` may lie in `folder`.
            own.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._cache = diskcache.Cache(
                own,
                _SECONDS_TO_WAIT_FOR_LOCK,
                _TextOnly,
                size_limit=largest_size,
                eviction_policy="least-recently-used",
            )

    def get(self, keys: Iterable[bytes]) -> dict[bytes, str]:
        found = {}
        for key, entry in self._each(keys, lambda key: self._cache.get(key, "")).items():
            if entry == _sealed(key, text := entry.partition(",")[2][:-1]):
                found[key] = text
        return found

    def put(self, texts: Mapping[bytes, str]) -> None:
        self._each(texts, lambda key: self._cache.set(key, _sealed(key, texts[key])))

    def _each(self, keys: Iterable[bytes], act: Callable[[bytes], Any]) -> dict[bytes, Any]:
        """In one transaction. After trouble, such as a lock, the run does without the store."""
        if self._cache is not None:
            with suppress(*_TROUBLE), self._cache.transact(retry=False):
                return {key: act(key) for key in keys}
        self._cache = None
        return {}


def _sealed(key: bytes, text: str) -> str:
    """A flipped bit could turn one valid verdict into another, so each entry carries a checksum."""
    return f'["{blake2b(key + text.encode(), digest_size=8).hexdigest()}",{text}]'
