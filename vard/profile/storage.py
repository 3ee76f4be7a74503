"""Changing several files of a folder as one step.

New files are written to a staging folder, whose renaming is the moment of commitment. Whoever next takes the
lock finishes moving them into place, so a crash leaves either the old profile or the new one.
"""

import errno
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from vard.errors import VardError
from vard.files import write_atomically

_STAGING, _COMMITTED, _LOCK = ".staging", ".committed", ".lock"
_LONGEST_WAIT = 120


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes out. Someone who can write neither the folder nor its lock goes without."""
    lock = folder / _LOCK
    if lock.exists() and not os.access(lock, os.W_OK):
        with suppress(OSError):
            lock.unlink()  # another user's, left with their own permissions
    can_lock = os.access(lock if lock.exists() else folder, os.W_OK)
    try:
        with FileLock(lock, timeout=_LONGEST_WAIT, mode=0o666) if can_lock else nullcontext():
            _finish(folder)
            yield
    except Timeout:
        raise VardError(f"{folder}: another program has been saving this profile for two minutes") from None


def is_vacant(folder: Path) -> bool:
    return not folder.exists() or {path.name for path in folder.iterdir()} <= {_STAGING, _LOCK, ".DS_Store"}


def was_interrupted(folder: Path) -> bool:
    return (folder / _COMMITTED).is_dir()


def commit(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Call with the lock held. Empty contents delete the file."""
    staging = folder / _STAGING
    shutil.rmtree(staging, ignore_errors=True)
    try:
        for name, data in files:
            # Found out after the commitment, this would leave a profile that only its owner could open.
            if (folder / name).parent.exists() and not os.access((folder / name).parent, os.W_OK):
                raise PermissionError(errno.EACCES, "Permission denied", str((folder / name).parent))
            for each in (staging, (staging / name).parent):
                _make_like(each, folder)
            write_atomically(staging / name, data)
        staging.rename(folder / _COMMITTED)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    _finish(folder)


def _make_like(inner: Path, folder: Path) -> None:
    """Whoever may write to a shared folder may write to those within it."""
    if not inner.exists():
        inner.mkdir()
        with suppress(OSError):
            shutil.copymode(folder, inner)


def _finish(folder: Path) -> None:
    committed = folder / _COMMITTED
    if not committed.is_dir():
        return
    for path in [path for path in committed.rglob("*") if path.is_file()]:
        target = folder / path.relative_to(committed)
        if path.stat().st_size:
            _make_like(target.parent, folder)
            path.replace(target)
        else:
            target.unlink(missing_ok=True)
    shutil.rmtree(committed)
