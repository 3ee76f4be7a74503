"""Faults that a user can put right."""

import sys
from pathlib import Path


class VardError(Exception):
    """Its message is one line for the user, which names the file, the place and the cause."""


class CancelledError(VardError):
    """Raised by a progress callback to stop long work."""


def describe(error: VardError | OSError) -> str:
    """The line to show for an error that is not a bug."""
    if not (isinstance(error, OSError) and error.strerror):
        return str(error)
    cause = error.strerror
    # Windows refuses to replace a file that is open elsewhere, and seldom says that this is why.
    if isinstance(error, PermissionError) and sys.platform == "win32":
        cause += "; if it is open in another program, close it and try again"
    name = error.filename2 or error.filename  # of a renaming, the user knows only the target
    return f"{Path(name)}: {cause}" if name else cause
