"""The scope at the start of a section, out of the memory; and back into it at the section's end."""

from __future__ import annotations

from functools import cache
from itertools import count

from ...symbolic import codec
from .context.scope import DEAD, Entry, Kind, Region, Scope, Value
from .memory import Ledger, Table, decoded
from .steps.passage import Relation

_SERIALS_PER_SECTION = 10**9
_CLOSED = "closed"


class Handover:
    def __init__(self, section: int, ledger: Ledger) -> None:
        self._ledger = ledger
        self._first_serial = section * _SERIALS_PER_SECTION + 1
        stack = [Region(*fields) for fields in decoded(ledger.read("regions") or codec.encode([(0, 0)]))]
        self._open = {str(region.serial): region for region in stack}
        self._entries: Table[Entry] = ledger.table("entry", self._thawed_entry)
        self._frozen_entry = cache(self._frozen_entry_once)
        self.scope = Scope(
            regions=stack,
            definitions=ledger.table("definition", self._entry),
            values=ledger.table("value", self._thawed_value),
            labels=ledger.table("label", self._thawed_list),
            statements=ledger.table("about", self._thawed_list),
            ties=ledger.table("tie", self._thawed_tie),
            described=ledger.table("described", self._region),
            general=ledger.table("general", self._region),
            used=ledger.table("used", self._region),
            mentioned=ledger.table("mentioned", int),
            speaks_of_means=bool(ledger.read("means")),
            last_display=int(ledger.read("last display") or -1),
            clock=count(self._first_serial),
            just_defined=list(decoded(ledger.read("just defined") or codec.encode([]))),
        )

    def last_relation(self) -> Relation | None:
        """What an arrow at the start of the section follows from."""
        text = self._ledger.read("relation")
        return Relation(*decoded(text)) if text else None

    def end_on(self, relation: Relation | None) -> None:
        self._ledger.write("relation", codec.encode(tuple(relation._replace(chain=None))) if relation else "")

    def finish(self) -> None:
        ledger, scope = self._ledger, self.scope
        ledger.write("regions", codec.encode([(r.serial, r.level, r.title) for r in scope.regions]))
        ledger.write("means", "yes" * scope.speaks_of_means)
        ledger.write("last display", str(scope.last_display))
        ledger.write("just defined", codec.encode(scope.just_defined))
        ledger.hand_on("definition", scope.definitions, self._frozen_entry)
        ledger.hand_on("value", scope.values, self._frozen_value)
        ledger.hand_on("label", scope.labels, lambda entries: " " + " ".join(map(self._frozen_entry, entries)))
        ledger.hand_on(
            "about", scope.statements, lambda entries: " ".join(self._frozen_entry(e) for e in entries if e.alive)
        )
        ledger.hand_on("tie", scope.ties, lambda tie: codec.encode((tie[0], tie[1].serial)) if tie[1].open else "")
        ledger.hand_on("described", scope.described, _while_open)
        ledger.hand_on("general", scope.general, _while_open)
        ledger.hand_on("used", scope.used, lambda region: _while_open(region) or _CLOSED)
        ledger.hand_on("mentioned", scope.mentioned, str)
        for serial, entry in self._entries.touched():
            if entry and not entry.alive:
                ledger.write(f"entry {serial}", "")

    def _region(self, serial: object, title: str = "", private: bool = False) -> Region:
        return self._open.get(str(serial)) or Region(-1, 0, title, private, open=False)

    def _entry(self, serial: str) -> Entry:
        return self._entries.get(serial) or DEAD

    def _frozen_entry_once(self, entry: Entry) -> str:
        """Tables refer to an entry by its serial number. All that can happen to an inherited one is that it dies."""
        if entry.alive and entry.serial >= self._first_serial:
            region = entry.region.serial, entry.region.title, entry.region.private
            fields = entry.fact, entry.kind.name, region, entry.serial, entry.head, entry.conventional, entry.noise
            self._ledger.write(f"entry {entry.serial}", codec.encode(fields))
        return str(entry.serial)

    def _thawed_entry(self, text: str) -> Entry:
        fact, kind, region, serial, head, conventional, noise = decoded(text)
        return Entry(fact, Kind[kind], self._region(*region), serial, head, conventional=conventional, noise=noise)

    def _thawed_list(self, text: str) -> list[Entry]:
        return list(map(self._entry, text.split()))

    def _thawed_tie(self, text: str) -> tuple[str, Region]:
        reason, serial = decoded(text)
        return reason, self._region(serial)

    def _frozen_value(self, value: Value) -> str:
        if not (value.entry.alive and value.entry.region.open):
            return ""
        return codec.encode(
            (value.line, value.through, self._frozen_entry(value.entry), value.conditional, value.given)
        )

    def _thawed_value(self, text: str) -> Value:
        line, through, serial, conditional, given = decoded(text)
        return Value(line, through, self._entry(serial), None, conditional, given)


def _while_open(region: Region) -> str:
    return str(region.serial) if region.open else ""
