"""Keeps a document's text from acting on whatever displays it."""

from __future__ import annotations

import re

SIGNATURE = "Written by derivlint"
"""In every file of a report, so that a later run knows that it may replace the file."""

# Controls, line separators, direction overrides, and the surrogates that stand for undecodable bytes.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def inert(text: str) -> str:
    """The text on one line, with each control character spelled out."""
    return _ACTIVE.sub(lambda match: " " if match[0] in "\t\n" else ascii(match[0])[1:-1], text)
