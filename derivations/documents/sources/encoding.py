"""Bytes to text and back, without changing a byte that was not edited."""

from __future__ import annotations

import codecs
import os
import re
import stat
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from . import limits
from .limits import Refusal

Overlay = Mapping[Path, bytes]
"""By resolved path, contents that stand in for what is on disk."""

LINE_END = re.compile(r"\r\n?|\n")

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BINARY_STARTS = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\x1f\x8b", b"\xff\xd8\xff")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_ESCAPED_BYTE = re.compile("[\udc80-\udcff]")
_NOT_ASCII = re.compile(r"[^\x00-\x7f]")
_AS_WINDOWS = {0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)}
_SAMPLE = 4096


@dataclass(frozen=True)
class Decoded:
    raw: str
    """With the file's own line ends; a byte that the encoding lacks is a lone surrogate."""
    encoding: str
    mark: bytes = b""

    @property
    def text(self) -> str:
        return readable(self.raw)

    @property
    def wide(self) -> bool:
        return self.encoding.startswith(("utf-16", "utf-32"))

    def encode(self, raw: str) -> bytes:
        return self.mark + raw.encode(self.encoding, "surrogateescape")


def readable(raw: str) -> str:
    """With `\\n` line ends, no NUL, and stray bytes read as Latin-1."""
    text = raw.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")
    return text.translate(_AS_WINDOWS) if _ESCAPED_BYTE.search(text) else text


def decode(data: bytes) -> Decoded:
    mark, encoding = next(((m, e) for m, e in _MARKS if data.startswith(m)), (b"", _unmarked(data)))
    try:
        raw = data[len(mark) :].decode(encoding, "surrogateescape" if encoding == "utf-8" else "strict")
    except UnicodeDecodeError as error:
        raise Refusal(f"this is a binary file, or damaged {encoding.upper()} (at byte {error.start})") from None
    sample = raw[:_SAMPLE]
    if data.startswith(_BINARY_STARTS) or "\0" in raw or len(_CONTROL.findall(sample)) > 4 + len(sample) // 20:
        raise Refusal("this is a binary file; give the LaTeX, Markdown or notebook source")
    if not mark and _is_latin(raw):
        return Decoded(data.decode("cp1252", "surrogateescape"), "cp1252")
    return Decoded(raw, encoding, mark)


def _unmarked(data: bytes) -> str:
    """UTF-16 without a mark shows in its zero bytes, which all fall on one side."""
    even, odd = data[0:_SAMPLE:2], data[1:_SAMPLE:2]
    for zeros, others, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2 and others.count(0) <= len(others) / 20:
            return encoding
    return "utf-8"


def _is_latin(raw: str) -> bool:
    """UTF-8 with a few pasted Latin-1 bytes is still UTF-8."""
    stray = _ESCAPED_BYTE.subn("", raw)[1]
    return stray > 0 and 2 * stray > _NOT_ASCII.subn("", raw)[1]


def size_limit(name: str) -> int:
    return limits.NOTEBOOK_BYTES if name.lower().endswith(".ipynb") else limits.FILE_BYTES


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(f"the file is larger than the limit of {limit // limits.MEGABYTE} MB")


def read_bytes(path: str, overlay: Overlay | None = None) -> bytes:
    limit = size_limit(path)
    try:
        if overlay and (unsaved := overlay.get(Path(os.path.realpath(path)))) is not None:
            return unsaved
        mode = os.stat(path).st_mode
        if not stat.S_ISREG(mode):  # a pipe or a device may never end
            raise Refusal("this is a folder" if stat.S_ISDIR(mode) else "this is not a regular file")
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise Refusal(describe(error)) from None
    check_size(len(data), limit)
    return data


def describe(error: Exception) -> str:
    reason = getattr(error, "strerror", None) or str(error)
    return reason[:1].lower() + reason[1:]
