"""Files in, `Document` out; and edits back into the files."""

from .discovery import discover, documents_in
from .edits import Draft, EditError, apply, diff
from .loading import load, load_text, math

__all__ = ["Draft", "EditError", "apply", "diff", "discover", "documents_in", "load", "load_text", "math"]
