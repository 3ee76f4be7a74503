"""Changing several files of a folder as one step.

New files are written to a staging folder, whose renaming is the moment of commitment. Whoever next takes the
lock finishes moving them into place, so a crash leaves either the old profile or the new one.
"""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path

from filelock import FileLock, Timeout

from vard.errors import VardError
from vard.files import write_atomically

_STAGING, _COMMITTED, _LOCK = ".staging", ".committed", ".lock"
_LONGEST_WAIT = 120


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes out. A folder that cannot be written to needs no lock."""
    try:
        with FileLock(folder / _LOCK, timeout=_LONGEST_WAIT) if os.access(folder, os.W_OK) else nullcontext():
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
        staging.mkdir()
        for name, data in files:
            (staging / name).parent.mkdir(exist_ok=True)
            write_atomically(staging / name, data)
        staging.rename(folder / _COMMITTED)
    finally:
        shutil.rmtree(staging, ignore_errors=True)
    _finish(folder)


def _finish(folder: Path) -> None:
    committed = folder / _COMMITTED
    if not committed.is_dir():
        return
    for path in [path for path in committed.rglob("*") if path.is_file()]:
        target = folder / path.relative_to(committed)
        if path.stat().st_size:
            target.parent.mkdir(exist_ok=True)
            path.replace(target)
        else:
            target.unlink(missing_ok=True)
    shutil.rmtree(committed)
