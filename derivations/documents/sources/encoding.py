"""Bytes to text and back, without changing a byte that was not edited."""

from __future__ import annotations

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

_PDF = (
    "this is a PDF, a binary file without the formulas' source; give the LaTeX instead: on arXiv it is under "
    "“TeX Source” (arxiv.org/src/ID), and in Overleaf under Menu, Download, Source"
)
_NOT_TEXT = "this is a binary or damaged file; give the LaTeX, Markdown or notebook source"
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "latin-1")
# By its mark, the codec that writes a file back. Python's own "utf-16" would choose the byte order itself.
_MARKED = {"\ufeff".encode(name): name for name in ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")}
_NO_SOURCE = re.compile(r".PNG|[^\0]*+\0|[^\0-~]{4,}+\Z")


@dataclass(frozen=True)
class Decoded:
    raw: str
    """With the file's own line ends."""
    encoding: str
    mark: bytes

    @property
    def text(self) -> str:
        return readable(self.raw)

    def encode(self, raw: str) -> bytes:
        return self.mark + raw.encode(self.encoding)


def readable(raw: str) -> str:
    """With `\\n` line ends and no NUL."""
    return raw.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")


def decode(data: bytes) -> Decoded:
    import chardet

    if data.startswith(b"%PDF-"):
        raise Refusal(_PDF)
    encoding = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS, no_match_encoding="latin-1")[
        "encoding"
    ]
    if encoding is None:
        raise Refusal(_NOT_TEXT)
    try:
        raw = data.decode(encoding)
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT) from None
    if _NO_SOURCE.match(raw):
        raise Refusal(_NOT_TEXT)
    mark = data[: len("".encode(encoding))]
    return Decoded(raw, _MARKED.get(mark, encoding), mark)


def size_limit(name: str) -> int:
    if name.lower().endswith((".gz", ".tgz", ".tar", ".zip", ".pdf")):
        return limits.ARCHIVE_BYTES
    return limits.NOTEBOOK_BYTES if name.lower().endswith(".ipynb") else limits.FILE_BYTES


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise Refusal(f"the file is larger than the limit of {limit // limits.MEGABYTE} MB")


def read_bytes(path: str, overlay: Overlay | None = None) -> bytes:
    limit = size_limit(path)
    try:
        if overlay and (unsaved := overlay.get(Path(os.path.realpath(path)))) is not None:
            check_size(len(unsaved), limit)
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
