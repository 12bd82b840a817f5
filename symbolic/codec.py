"""The checker's values as JSON. Decoding imports nothing and calls no code that the text names.

The text lists each distinct part once, and the whole last. A scalar stands for itself. Any other part
is a list of its kind and the positions of its own parts. Terms lose their spans.
"""

from __future__ import annotations

import dataclasses
import json
import sys
from collections.abc import Callable, Mapping
from enum import Enum, EnumType
from fractions import Fraction
from functools import cache, lru_cache, partial
from typing import Any

from .terms.term import Op, Term

_PACKAGE = f"{__package__}."
_SCALARS = frozenset({type(None), str, int, bool, float})
_COLLECTIONS: dict[type, str] = {tuple: "()", list: "[]", frozenset: "{}"}
_MAPPING, _FRACTION = "{:}", "/"
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class CodecError(ValueError):
    """The value has no encoding, or the text is not one."""


def encode(value: object) -> str:
    encoder = _Encoder()
    try:
        encoder.position(value)
        return _as_json(encoder.parts)
    except (RecursionError, ValueError) as error:
        raise CodecError(str(error)) from error


def decode(text: str) -> Any:
    values: list[Any] = []
    at = values.__getitem__
    try:
        for part in json.loads(text):
            if type(part) is list:
                values.append(_builder(part[0])(*map(at, part[1:])))
            elif type(part) in _SCALARS:
                values.append(part)
            else:
                raise CodecError("an object")
        return values[-1]
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise CodecError(f"not an encoded value: {error}") from error


@cache
def _field_names(kind: type) -> tuple[str, ...]:
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return tuple(kind._fields)
    if not dataclasses.is_dataclass(kind):
        raise CodecError(f"{kind.__name__} is not a record")
    return tuple(field.name for field in dataclasses.fields(kind))


class _Encoder:
    def __init__(self) -> None:
        self.parts: list[Any] = []
        self._positions: dict[object, int] = {}
        # Holding each value keeps its id from being reused.
        self._seen: dict[int, tuple[int, object]] = {}

    def position(self, value: Any) -> int:
        if seen := self._seen.get(id(value)):
            return seen[0]
        kind: type = type(value)
        if kind is Term:
            key = part = (value.op, self.position(value.data), *map(self.position, value.args))
        elif kind in _SCALARS:
            key, part = (kind, value), value
        else:
            name, items = _taken_apart(value)
            key = part = (name, *map(self.position, items))
        position = self._positions.setdefault(key, len(self.parts))
        if position == len(self.parts):
            self.parts.append(part)
        self._seen[id(value)] = position, value
        return position


def _taken_apart(value: Any) -> tuple[str, Any]:
    kind: Any = type(value)
    if kind in _COLLECTIONS:
        return _COLLECTIONS[kind], sorted(value, key=repr) if kind is frozenset else value
    if kind is Fraction:
        return _FRACTION, (value.numerator, value.denominator)
    if isinstance(value, Mapping):
        return _MAPPING, (*value, *value.values())
    fields = ("name",) if isinstance(value, Enum) else _field_names(kind)
    return _name_of(kind), [getattr(value, name) for name in fields]


@cache
def _name_of(kind: type) -> str:
    if not kind.__module__.startswith(_PACKAGE):
        raise CodecError(f"{kind.__name__} is not one of the checker's types")
    return f"{kind.__module__.removeprefix(_PACKAGE)}:{kind.__name__}"


@cache
def _builder(name: str) -> Callable[..., Any]:
    if name in _BUILT_IN:
        return _BUILT_IN[name]
    module, colon, attribute = str(name).partition(":")
    if not colon:
        op = Op(name)
        return lambda data, *args: Term(op, args, data)
    kind = vars(sys.modules[_PACKAGE + module])[attribute]
    if not isinstance(kind, type) or _name_of(kind) != name:
        raise CodecError(f"{name} is not one of the checker's types")
    if isinstance(kind, EnumType):
        return kind.__members__.__getitem__
    return partial(_record, kind, _field_names(kind))


def _record(kind: type, names: tuple[str, ...], *values: Any) -> object:
    fields = dict(zip(names, values, strict=True))
    if issubclass(kind, tuple):
        return tuple.__new__(kind, values)
    record: object = object.__new__(kind)
    for name, value in fields.items():
        object.__setattr__(record, name, value)
    return record


def _mapping(*items: Any) -> dict[Any, Any]:
    half = len(items) // 2
    return dict(zip(items[:half], items[half:], strict=True))


_BUILT_IN: dict[str, Callable[..., Any]] = {
    "()": lambda *items: items,
    "[]": lambda *items: list(items),
    "{}": lambda *items: frozenset(items),
    _MAPPING: _mapping,
    _FRACTION: lru_cache(1024)(Fraction),
}
