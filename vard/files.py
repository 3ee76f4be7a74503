"""Finding files, and saving them so that a crash never leaves half of one."""

import errno
import os
import re
import secrets
import shutil
import stat
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path

PARTIAL_SUFFIX = ".vard-partial"
STATISTICS_FILE, CHANGES_FILE, RECORD_FILE = "vard-statistics.tsv", "vard-changes.tsv", "vard-batch.json"
SAMPLES_FILE, REPORT_FILE = "vard-samples.json", "vard-report.html"
_NOT_TEXTS = (
    STATISTICS_FILE,
    CHANGES_FILE,
    RECORD_FILE,
    SAMPLES_FILE,
    REPORT_FILE,
    "Thumbs.db",
    "desktop.ini",
    "__MACOSX",
)
_KEPT = re.compile(r".+\.kept-\d+(?:\.[^.]*)?")


def cache_folder(name: str) -> Path:
    """Where things of one kind are kept that can be made again. It may not exist, or be writable."""
    from platformdirs import user_cache_path

    return Path(os.environ.get("VARD_CACHE") or user_cache_path("vard", appauthor=False)) / name


def resource(name: str) -> Path:
    """A file or folder that comes with vard."""
    from importlib.resources import files  # slow enough to be felt in --help

    return Path(str(files("vard.resources"))) / name


def write_atomically(path: Path, data: bytes, *, scratch: Path | None = None) -> None:
    """Replace the file in one step, keeping its permissions. A link is written through, and a read-only file refused.

    A `scratch` folder is for files that can be made again: they are begun there, and do not wait for the disk.
    """
    target = path.resolve()
    # Renaming would get round the protection on POSIX, and on Windows leave a copy that cannot be deleted.
    if target.exists() and not target.stat().st_mode & stat.S_IWUSR:
        raise OSError(errno.EROFS, "This file is read-only", str(path))
    partial = (scratch or target.parent) / f".{secrets.token_hex(6)}{PARTIAL_SUFFIX}"
    try:
        with partial.open("xb") as file:
            file.write(data)
            if scratch is None:
                file.flush()
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)


def keep_beside(path: Path) -> Path:
    """Copy `a.xml` to `a.kept-1.xml`, or the next number that is free, before it is replaced."""
    data = path.read_bytes()
    for number in count(1):
        copy = path.with_name(f"{path.stem}.kept-{number}{path.suffix}")
        if not copy.exists():
            write_atomically(copy, data)
        if copy.is_file() and copy.read_bytes() == data:
            break
    return copy


def is_same_file(one: Path | None, other: Path) -> bool:
    """By whatever name or link."""
    try:
        return one is not None and one.samefile(other)
    except OSError:
        return False


def is_passed_over(name: str) -> bool:
    """Whether a folder's entry is hidden, or is one that vard, Word or the system keeps beside the texts."""
    return name.startswith((".", "~$")) or name in _NOT_TEXTS or _KEPT.fullmatch(name) is not None


def files_in(paths: Iterable[Path]) -> Iterator[Path]:
    """The named files and those in the named folders, in order. Hidden files and links to folders are passed over."""
    for path in paths:
        if not path.is_dir():
            yield path
            continue
        for folder, folders, names in os.walk(path):
            folders[:] = sorted(name for name in folders if not is_passed_over(name))
            yield from (Path(folder, name) for name in sorted(names) if not is_passed_over(name))
