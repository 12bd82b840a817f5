"""What the sections of a document hand on to later ones, as short texts by key.

A section sees the earlier ones through its `Ledger` alone. The ledger notes each key that was asked for, so
a stored reading of the section holds for as long as those keys give the same texts.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, partial
from hashlib import blake2b
from typing import Any, Generic, TypeVar

from ...symbolic import codec

Item = TypeVar("Item")

decoded = lru_cache(4096)(codec.decode)
"""A definition or a range is asked for by section after section."""


class Memory:
    """The empty text stands for nothing."""

    def __init__(self) -> None:
        self._now: dict[str, str] = {}
        self._changes: list[Mapping[str, str]] = []
        self._writers: dict[str, list[int]] = {}

    def add_section(self, changes: Mapping[str, str]) -> None:
        self._now.update(changes)
        self._changes.append(changes)

    def digest(self, keys: Iterable[str]) -> str:
        texts = "\n".join([self._now.get(key, "") for key in keys])
        return blake2b(texts.encode(), digest_size=16).hexdigest()

    def ledger(self) -> Ledger:
        """For the next section."""
        return Ledger(lambda key: self._now.get(key, ""))

    def earlier_ledger(self, section: int) -> Ledger:
        """As a section found it. This is for use once all sections are added."""
        return Ledger(partial(self._before, section))

    def _before(self, section: int, key: str) -> str:
        if key not in self._writers:
            self._writers[key] = [number for number, changes in enumerate(self._changes) if key in changes]
        count = bisect_left(self._writers[key], section)
        return self._changes[self._writers[key][count - 1]][key] if count else ""


class Ledger:
    """One section's questions to the memory, and its changes, which only later sections see."""

    def __init__(self, lookup: Callable[[str], str]) -> None:
        self._lookup = lookup
        self.asked: dict[str, str] = {}
        self.changes: dict[str, str] = {}

    def read(self, key: str) -> str:
        if key not in self.asked:
            self.asked[key] = self._lookup(key)
        return self.asked[key]

    def write(self, key: str, text: str) -> None:
        """`text` is ASCII, on one line."""
        if key in self.changes or self.asked.get(key) != text:
            self.changes[key] = text

    def table(self, name: str, thaw: Callable[[str], Item] = decoded) -> Table[Item]:
        def inherited(key: str) -> Item | None:
            text = self.read(f"{name} {key}")
            return thaw(text) if text else None

        def more_than(count: int) -> bool:
            # Most sections need to know only if there is any, which far fewer edits change.
            return int(self.read(f"count:{name}") or 0) > count if count else bool(self.read(f"any:{name}"))

        return Table(inherited, more_than)

    def hand_on(self, name: str, table: Table[Any], freeze: Callable[[Any], str] = codec.encode) -> None:
        for key, item in table.touched():
            self.write(f"{name} {key}", "" if item is None else freeze(item))

    def hand_on_count(self, name: str, table: Table[Any]) -> None:
        """For a table that is asked for `any_true`."""
        if gain := table.true_now() - table.true_before():
            count = int(self.read(f"count:{name}") or 0) + gain
            self.write(f"count:{name}", str(count))
            self.write(f"any:{name}", "yes" * (count > 0))


class Table(Generic[Item]):
    """A mapping in front of what earlier sections left. It cannot be listed: that would depend on all of them."""

    __slots__ = ("_inherited", "_items", "_more_than")

    def __init__(
        self, inherited: Callable[[str], Item | None] | None = None, more_than: Callable[[int], bool] | None = None
    ) -> None:
        self._inherited, self._more_than = inherited, more_than
        self._items: dict[str, Item | None] = {}

    def get(self, key: str) -> Item | None:
        if self._inherited and key not in self._items:
            self._items[key] = self._inherited(key)
        return self._items.get(key)

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def __setitem__(self, key: str, item: Item) -> None:
        self._items[key] = item

    def setdefault(self, key: str, default: Item) -> Item:
        item = self.get(key)
        self._items[key] = item = default if item is None else item
        return item

    def fill(self, keys: Iterable[str], item: Item) -> None:
        self._items.update(dict.fromkeys(keys, item))

    def drop(self, key: str) -> None:
        self._items[key] = None

    def touched(self) -> Iterator[tuple[str, Item | None]]:
        """The keys that this section has asked for, set or dropped."""
        return iter(list(self._items.items()))

    def true_now(self) -> int:
        """Among the keys touched."""
        return sum(map(bool, self._items.values()))

    def true_before(self) -> int:
        return sum(map(bool, map(self._inherited, self._items))) if self._inherited else 0

    def any_true(self) -> bool:
        return any(self._items.values()) or bool(self._more_than and self._more_than(self.true_before()))

    def revised(self, dropped: Iterable[str] = (), added: Table[Item] | None = None) -> Table[Item]:
        """A copy."""
        table = Table(self._inherited, self._more_than)
        table._items = self._items | dict.fromkeys(dropped)
        table._items.update((key, item) for key, item in (added.touched() if added else ()) if item is not None)
        return table
