"""Bytes to text and back, without changing a byte that was not edited."""

from __future__ import annotations

import codecs
import math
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
_NARROW = ["utf_8", "cp1252", "latin_1"]
_WIDE = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
_BINARY = re.compile(r"‰PNG|[^\0]*+\0|(?:[^\0-\b\x0e-\x19]{0,20}+[\0-\b\x0e-\x19]){5}|[^\0-~]{4,}+\Z")


@dataclass(frozen=True)
class Decoded:
    raw: str
    """With the file's own line ends."""
    encoding: str
    mark: str

    @property
    def text(self) -> str:
        return readable(self.raw)

    def encode(self, raw: str) -> bytes:
        return (self.mark + raw).encode(self.encoding)


def readable(raw: str) -> str:
    """With `\\n` line ends and no NUL."""
    return raw.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "\ufffd")


def decode(data: bytes) -> Decoded:
    from charset_normalizer import from_bytes

    if data.startswith(b"%PDF-"):
        raise Refusal(_PDF)
    # TeX looks like noise to the library, so all it may weigh is the byte order. Only wide text has zero bytes.
    candidates, sample = (_WIDE, 4096) if b"\0" in data else (_NARROW, 1)
    match = from_bytes(data, 1, sample, math.inf, candidates, preemptive_behaviour=False).best()
    if match is None or _BINARY.match(str(match)):
        raise Refusal("this is a binary or damaged file; give the LaTeX, Markdown or notebook source")
    order = "_be" if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "_le"
    encoding = match.encoding + order * (match.encoding in ("utf_16", "utf_32"))
    return Decoded(str(match), encoding, "\ufeff" * match.bom)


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
