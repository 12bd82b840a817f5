"""The checker's values as JSON. Decoding imports nothing and calls no code that the text names.

A scalar stands for itself. Everything else is a list that starts with its kind.
"""

from __future__ import annotations

import dataclasses
import json
import sys
from collections.abc import Mapping
from enum import Enum
from fractions import Fraction
from functools import cache
from typing import Any

from ..symbolic.term import Op, Term

_PACKAGE = Term.__module__.rpartition(".")[0] + "."
_COLLECTIONS = {kind.__name__: kind for kind in (tuple, list, frozenset)}


class CodecError(ValueError):
    """The value has no encoding, or the text is not one."""


def encode(value: object) -> str:
    try:
        return json.dumps(_encoded(value), separators=(",", ":"))
    except (RecursionError, ValueError) as error:
        raise CodecError(str(error)) from error


def decode(text: str) -> Any:
    try:
        return _decoded(json.loads(text))
    except (ArithmeticError, LookupError, RecursionError, TypeError, ValueError) as error:
        raise CodecError(f"not an encoded value: {error}") from error


@cache
def field_names(kind: type) -> tuple[str, ...]:
    if issubclass(kind, tuple) and hasattr(kind, "_fields"):
        return tuple(kind._fields)
    if not dataclasses.is_dataclass(kind):
        raise CodecError(f"{kind.__name__} is not a record")
    return tuple(field.name for field in dataclasses.fields(kind))


def _encoded(value: Any) -> Any:
    kind: type = type(value)
    if value is None or kind in (str, int, bool, float):
        return value
    if kind is Term:
        return ["term", value.op.value, _encoded(value.data), *map(_encoded, value.args)]
    if kind is Fraction:
        return ["fraction", value.numerator, value.denominator]
    if kind in (tuple, list, frozenset):
        return [kind.__name__, *map(_encoded, value)]
    if isinstance(value, Mapping):
        return ["dict", *([_encoded(key), _encoded(item)] for key, item in value.items())]
    if isinstance(value, Enum):
        return ["enum", _name_of(kind), value.name]
    return ["record", _name_of(kind), *(_encoded(getattr(value, name)) for name in field_names(kind))]


def _decoded(data: Any) -> Any:
    if isinstance(data, dict):
        raise CodecError("an object")
    if not isinstance(data, list):
        return data
    kind, *parts = data
    if kind == "term":
        return Term(Op(parts[0]), tuple(map(_decoded, parts[2:])), _decoded(parts[1]))
    if kind == "record":
        return _record(_class_named(parts[0]), [_decoded(part) for part in parts[1:]])
    if kind == "fraction":
        return Fraction(parts[0], parts[1])
    if kind == "dict":
        return {_decoded(key): _decoded(item) for key, item in parts}
    if kind == "enum":
        return vars(_class_named(parts[0]))["_member_map_"][parts[1]]
    return _COLLECTIONS[kind](map(_decoded, parts))


def _record(kind: type, values: list[Any]) -> object:
    fields = dict(zip(field_names(kind), values, strict=True))
    if issubclass(kind, tuple):
        return tuple.__new__(kind, values)
    record: object = object.__new__(kind)
    for name, value in fields.items():
        object.__setattr__(record, name, value)
    return record


def _name_of(kind: type) -> str:
    if not kind.__module__.startswith(_PACKAGE):
        raise CodecError(f"{kind.__name__} is not one of the checker's types")
    return f"{kind.__module__.removeprefix(_PACKAGE)}:{kind.__name__}"


@cache
def _class_named(name: str) -> type:
    module, _, attribute = str(name).partition(":")
    kind = vars(sys.modules[_PACKAGE + module])[attribute]
    if not isinstance(kind, type) or _name_of(kind) != name:
        raise CodecError(f"{name} is not one of the checker's types")
    return kind
