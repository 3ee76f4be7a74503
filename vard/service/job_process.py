"""One job of the drop-box, in a process of its own, which can be stopped at once and gives its memory back."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from vard.api import Normaliser
from vard.errors import VardError, describe
from vard.outputs.receipts import STATE_FOLDER

# Within a job's folder.
TEXTS, OUTPUT, PROGRESS, RESULT = "texts", "normalised", "progress", "normalised.zip"


class Ending(NamedTuple):
    message: str
    has_result: bool = False
    failures: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()


def run_job(normaliser: Normaliser, folder: Path, arguments: dict[str, Any]) -> Ending:
    """`arguments` are those of `Normaliser.batch`."""

    def note(doing: str, done: float) -> None:
        (folder / PROGRESS).write_text(f"{done} {doing}\n", encoding="utf-8")

    os.chdir(folder / TEXTS)  # so that messages and reports name files as the sender does
    try:
        result = normaliser.batch(".", Path("..", OUTPUT), progress=note, **arguments)
        failures = tuple(result.failures)
        if len(failures) == len(result.files):
            return Ending("No file could be normalised.", False, failures)
        _zip(folder / OUTPUT, folder / RESULT)
    except (VardError, OSError) as error:
        return Ending(describe(error))
    notices = tuple(f"{file.name}: {notice}" for file in result.files for notice in file.notices)
    return Ending(result.summary, True, failures, notices)


def progress_of(folder: Path) -> tuple[str, float] | None:
    """None if the process has said nothing yet, or is in the middle of saying it."""
    with suppress(OSError):
        if (line := (folder / PROGRESS).read_text(encoding="utf-8")).endswith("\n"):
            done, _, doing = line.strip().partition(" ")
            return doing, float(done)
    return None


def _zip(folder: Path, path: Path) -> None:
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        for file in sorted(folder.rglob("*")):
            if file.is_file() and STATE_FOLDER not in (name := file.relative_to(folder)).parts:
                archive.write(file, name)
