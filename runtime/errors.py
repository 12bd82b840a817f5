"""An exception as one line for the user."""

import os


def explanation(error: Exception) -> str:
    """Raises the error again if the user has asked for tracebacks."""
    if os.environ.get("DERIVLINT_TRACEBACK"):
        raise error
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    if isinstance(error, OSError | ValueError):
        return str(error)
    return "out of memory" if isinstance(error, MemoryError) else f"internal error, please report it: {describe(error)}"


def describe(error: BaseException) -> str:
    """One line for a bug report: the error, and the function that raised it."""
    text = f"{type(error).__name__}: {str(error)[:200]}".removesuffix(": ")
    trace = error.__traceback__
    if trace is None:
        return text
    while trace.tb_next is not None:
        trace = trace.tb_next
    return f"{text} (in {trace.tb_frame.f_globals.get('__name__')}.{trace.tb_frame.f_code.co_name})"
