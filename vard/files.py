"""Finding files, and saving them so that a crash never leaves half of one."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from pathlib import Path

PARTIAL_SUFFIX = ".vard-partial"


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file in one step, keeping its permissions. A link is written through."""
    target = path.resolve()
    partial = target.with_name(f".{secrets.token_hex(6)}{PARTIAL_SUFFIX}")
    try:
        with partial.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """The named files and those in the named folders, in order. Hidden files and links to folders are passed over."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for folder, folders, names in os.walk(path):
            folders[:] = sorted(name for name in folders if not name.startswith("."))
            yield from (Path(folder, name) for name in sorted(names) if not name.startswith("."))
