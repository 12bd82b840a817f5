"""Texts by key in one SQLite file of bounded size. Any trouble with it is a miss, never an error."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

LARGEST_SIZE = 100 << 20
_CHECK_BYTES = 8
_SECONDS_TO_WAIT_FOR_LOCK = 2.0
_KEYS_PER_QUERY = 500
_SCHEMA = "CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, value BLOB, used INTEGER)"


class Store:
    def __init__(self, folder: Path, largest_size: int = LARGEST_SIZE) -> None:
        self._file = folder / "results.sqlite"
        self._largest_size = largest_size
        self._locked_out = False

    def get(self, keys: Iterable[bytes]) -> dict[bytes, str]:
        wanted, found, hour = list(keys), {}, _hour()
        with self._database() as database:
            stale = []
            for start in range(0, len(wanted), _KEYS_PER_QUERY):
                chunk = wanted[start : start + _KEYS_PER_QUERY]
                query = f"SELECT key, value, used FROM results WHERE key IN ({','.join('?' * len(chunk))})"
                for key, value, used in database.execute(query, chunk):
                    if isinstance(value, bytes) and value == _sealed(key, value[_CHECK_BYTES:]):
                        found[key] = value[_CHECK_BYTES:].decode(errors="replace")
                        stale += [(hour, key)] * (used != hour)
            database.executemany("UPDATE results SET used = ? WHERE key = ?", stale)
        return found

    def put(self, texts: Mapping[bytes, str]) -> None:
        rows = [(key, _sealed(key, text.encode()), _hour()) for key, text in texts.items()]
        with self._database() as database:
            database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?, ?)", rows)
            self._evict(database)

    def _evict(self, database: sqlite3.Connection) -> None:
        """Drop the least recently used third until the rest fits."""
        size = (
            "SELECT (page_count - freelist_count) * page_size"
            " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        )
        drop = (
            "DELETE FROM results WHERE rowid IN"
            " (SELECT rowid FROM results ORDER BY used, rowid LIMIT (SELECT count(*) / 3 + 1 FROM results))"
        )
        while database.execute(size).fetchone()[0] > self._largest_size and database.execute(drop).rowcount:
            pass

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        """One transaction, whose errors are swallowed. A damaged file is removed, to be made anew."""
        with closing(self._connect()) as database:
            try:
                with database:
                    yield database
            except sqlite3.Error as error:
                self._recover(error)

    def _connect(self) -> sqlite3.Connection:
        for _attempt in range(0 if self._locked_out else 2):
            try:
                self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                return _opened(self._file)
            except (OSError, sqlite3.Error) as error:
                if not self._recover(error):
                    break
        return _opened(":memory:")

    def _recover(self, error: Exception) -> bool:
        """Whether the file was damaged and is gone. A lock is waited for only once in a run."""
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        self._locked_out |= code == sqlite3.SQLITE_BUSY
        damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
        if damaged:
            with suppress(OSError):
                self._file.unlink()
        return damaged


def _opened(file: Path | str) -> sqlite3.Connection:
    database = sqlite3.connect(file, timeout=_SECONDS_TO_WAIT_FOR_LOCK)
    try:
        # A power cut may then damage the file, which costs only a recheck.
        database.executescript(f"PRAGMA synchronous = OFF; PRAGMA auto_vacuum = FULL; {_SCHEMA}")
    except sqlite3.Error:
        database.close()
        raise
    return database


def _sealed(key: bytes, payload: bytes) -> bytes:
    """A flipped bit could turn one valid verdict into another, so each entry carries a checksum."""
    return blake2b(key + payload, digest_size=_CHECK_BYTES).digest() + payload


def _hour() -> int:
    return int(time.time() // 3600)
