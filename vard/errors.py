"""Faults that a user can put right."""

from pathlib import Path


class VardError(Exception):
    """Its message is one line for the user, which names the file, the place and the cause."""


class CancelledError(VardError):
    """Raised by a progress callback to stop long work."""


def describe(error: VardError | OSError) -> str:
    """The line to show for an error that is not a bug."""
    if isinstance(error, OSError) and error.strerror:
        return f"{Path(error.filename)}: {error.strerror}" if error.filename else error.strerror
    return str(error)
