"""A journal of each open text's edits, from which unsaved work is offered back after a crash."""

import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from vard.gui.background.text_files import Origin, Target
from vard.text.editing import Edit

_ORIGIN, _SOURCE, _ENTRIES, _LOCK = "origin.json", "source", "edits.jsonl", "lock"


class Entry(msgspec.Struct):
    """A packed edit that was made or undone, or else a save."""

    edit: msgspec.Raw = msgspec.field(default_factory=lambda: msgspec.Raw(b"null"))
    undone: bool = False
    saved: Target | None = None


@dataclass(frozen=True)
class Unsaved:
    journal: "Journal"
    origin: Origin
    data: bytes
    saved_edits: list[Edit]
    edits: list[Edit]
    target: Target | None  # where it was last saved, if it was


class Journal:
    """Its lock tells a second window that the text is still in use."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = FileLock(folder / _LOCK, timeout=0)
        self._lock.acquire()
        self._writer = ThreadPoolExecutor(1)

    @classmethod
    def begin(cls, parent: Path, origin: Origin, data: bytes) -> "Journal":
        """The source is copied, since the user's file may have changed or gone by the next start."""
        parent.mkdir(parents=True, exist_ok=True)
        journal = cls(Path(tempfile.mkdtemp(dir=parent)))
        (journal._folder / _SOURCE).write_bytes(data)
        (journal._folder / _ORIGIN).write_bytes(msgspec.json.encode(origin))
        return journal

    def record(self, entry: Entry) -> None:
        """An ordinary edit is on disk when this returns. One of a whole book goes on being written."""
        with suppress(TimeoutError):
            self._writer.submit(self._append, entry).result(timeout=0.01)

    def _append(self, entry: Entry) -> None:
        with (self._folder / _ENTRIES).open("ab") as file:
            file.writelines([b"\n", msgspec.json.encode(entry)])

    def release(self) -> None:
        self._writer.shutdown()
        self._lock.release()

    def discard(self) -> None:
        self.release()
        shutil.rmtree(self._folder, ignore_errors=True)

    def read(self) -> Unsaved | None:
        """None if nothing was left unsaved."""
        if not (self._folder / _ENTRIES).exists():
            return None
        saved: list[Edit] = []
        edits: list[Edit] = []
        target = None
        for line in (self._folder / _ENTRIES).read_bytes().splitlines():
            try:
                entry = msgspec.json.decode(line, type=Entry)
            except msgspec.DecodeError:
                continue  # the crash cut it short
            if entry.saved is None:
                edits.append(Edit.unpack(entry.edit, undone=entry.undone))
            else:
                saved, edits, target = saved + edits, [], entry.saved
        origin = msgspec.json.decode((self._folder / _ORIGIN).read_bytes(), type=Origin)
        return Unsaved(self, origin, (self._folder / _SOURCE).read_bytes(), saved, edits, target) if edits else None


def abandoned(parent: Path) -> Iterator[Unsaved]:
    """The unsaved texts of windows that are no longer running."""
    for folder in sorted(parent.glob("*/")):
        try:
            journal = Journal(folder)
            unsaved = journal.read()
        except (Timeout, OSError, msgspec.DecodeError):
            continue
        if unsaved:
            yield unsaved
        else:
            journal.discard()
