"""Files in, `Document` out; and edits back into the files."""

from .discovery import discover, walk
from .edits import Draft, EditError
from .loading import load, load_text, math

__all__ = ["Draft", "EditError", "discover", "load", "load_text", "math", "walk"]
