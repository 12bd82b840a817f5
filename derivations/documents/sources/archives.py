"""An arXiv or Overleaf download as files in memory. Nothing is unpacked to disk."""

from __future__ import annotations

import gzip
import io
import posixpath
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, NamedTuple

from . import limits
from .limits import Refusal

_ZIP, _GZIP = b"PK\x03\x04", b"\x1f\x8b"
_NOT_TEXT = re.compile(r"\.(pdf|png|jpe?g|gif|eps|ps|svg|tiff?)$|(^|/)(__MACOSX/|\._)", re.I)
_DAMAGE = (OSError, EOFError, ValueError, RuntimeError, zlib.error, zipfile.BadZipFile, tarfile.TarError)


class _Member(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes] | None] | None
    """None for a link or a device."""


def is_archive(data: bytes) -> bool:
    return data.startswith((_ZIP, _GZIP)) or _is_tar(data)


def _is_tar(data: bytes) -> bool:
    return data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:257]


def unpack(data: bytes) -> tuple[dict[str, bytes], list[str]]:
    """The files that may hold text, by name; and the names of the members that were refused."""
    files, refused, total = dict[str, bytes](), list[str](), 0
    try:
        for count, member in enumerate(_members(data), 1):
            if count > limits.ARCHIVE_MEMBERS:
                raise Refusal(f"the archive has more than the limit of {limits.ARCHIVE_MEMBERS:,} members")
            _check_unpacked(total := total + member.size)
            name = posixpath.normpath(member.name.replace("\\", "/"))
            if member.open is None or re.match(r"/|\.\.(/|$)|[A-Za-z]:", name) or "\0" in name:
                refused.append(member.name)
            elif member.size and not _NOT_TEXT.search(name) and (file := member.open()):
                files[name] = file.read(limits.FILE_BYTES + 1)
    except _DAMAGE as error:
        raise Refusal(f"the archive is damaged or encrypted ({error})") from None
    return files, refused


def _members(data: bytes) -> Iterator[_Member]:
    if data.startswith(_ZIP):
        zipped = zipfile.ZipFile(io.BytesIO(data))
        for entry in zipped.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):  # others unpack without a bound
                raise Refusal(f"the member {entry.filename} is packed by an unusual method; unpack the archive first")
            is_link = stat.S_ISLNK(entry.external_attr >> 16)
            yield _Member(entry.filename, entry.file_size, None if is_link else partial(zipped.open, entry))
        return
    if data.startswith(_GZIP):
        data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(limits.ARCHIVE_BYTES + 1)
        _check_unpacked(len(data))
    if not _is_tar(data):  # arXiv sends a paper of one file like this
        yield _Member("main.tex", len(data), partial(io.BytesIO, data))
        return
    with tarfile.open(fileobj=io.BytesIO(data), mode="r:") as tar:
        for item in tar:
            yield _Member(
                item.name, item.size, partial(tar.extractfile, item) if item.isfile() or item.isdir() else None
            )


def _check_unpacked(size: int) -> None:
    if size > limits.ARCHIVE_BYTES:
        raise Refusal(f"the archive unpacks to more than the limit of {limits.ARCHIVE_BYTES // limits.MEGABYTE} MB")
