"""Files in, `Document` out; and edits back into the files."""

from .discovery import discover, folder_of, walk
from .edits import Draft, EditError
from .loading import load, load_text, math

__all__ = ["Draft", "EditError", "discover", "folder_of", "load", "load_text", "math", "walk"]
