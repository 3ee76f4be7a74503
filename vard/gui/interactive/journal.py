"""A journal of each open text's edits, from which unsaved work is offered back after a crash."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from concurrent import futures
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from vard.gui.background.text_files import Origin, Target
from vard.text.editing import Edit

_ORIGIN, _SOURCE, _ENTRIES, _LOCK = "origin.json", "source", "edits.jsonl", "lock"


class Entry(msgspec.Struct, omit_defaults=True):
    """A packed edit that was made or undone, or a save, or the setting in which the work goes on."""

    edit: msgspec.Raw = msgspec.field(default_factory=lambda: msgspec.Raw(b"null"))
    undone: bool = False
    saved: Target | None = None
    profile: str = ""
    fingerprint: str = ""  # of the reading text, into which the edits point


@dataclass(frozen=True, eq=False)
class Unsaved:
    journal: "Journal"
    origin: Origin
    data: bytes
    saved_edits: list[Edit]
    edits: list[Edit]
    target: Target | None  # where it was last saved, if it was
    profile: Path | None  # the first format had neither this nor the fingerprint
    fingerprint: str

    @property
    def name(self) -> str:
        return Path(self.target.path if self.target else self.origin.name).name


class Journal:
    """Its lock tells a second window that the text is still in use."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = FileLock(folder / _LOCK, timeout=0)
        self._lock.acquire()
        self._writer, self._syncer = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._writing: list[Future[None]] = []

    @classmethod
    def begin(cls, parent: Path, origin: Origin, data: bytes) -> "Journal":
        """The source is copied, since the user's file may have changed or gone by the next start."""
        parent.mkdir(parents=True, exist_ok=True)
        journal = cls(Path(tempfile.mkdtemp(dir=parent)))
        for name, contents in ((_SOURCE, data), (_ORIGIN, msgspec.json.encode(origin))):
            journal._writing.append(journal._writer.submit(journal._write, name, contents))
        return journal

    def record(self, entry: Entry, *, wait: bool = False) -> None:
        """An ordinary edit is in the file on return. One of a whole book goes on, and a failure is raised later."""
        self._writing.append(self._writer.submit(self._append, entry))
        futures.wait(self._writing, timeout=None if wait else 0.01)
        while self._writing and self._writing[0].done():
            self._writing.pop(0).result()

    def _append(self, entry: Entry) -> None:
        self._write(_ENTRIES, b"\n", msgspec.json.encode(entry))

    def _write(self, name: str, *parts: bytes) -> None:
        with (self._folder / name).open("ab") as file:
            file.writelines(parts)
        self._syncer.submit(_sync, self._folder / name)  # against a power cut; no key waits for it

    def release(self) -> None:
        self._writer.shutdown()
        self._syncer.shutdown()
        self._lock.release()

    def discard(self) -> None:
        self.release()
        shutil.rmtree(self._folder, ignore_errors=True)

    def set_aside(self) -> Path:
        """Keep it where it will not be offered again."""
        self.release()
        (aside := self._folder.parent.with_name("unrecovered")).mkdir(exist_ok=True)
        return self._folder.rename(aside / self._folder.name)

    def read(self) -> Unsaved | None:
        """None if nothing was left unsaved."""
        if not (self._folder / _ENTRIES).exists():
            return None
        saved: list[Edit] = []
        edits: list[Edit] = []
        target, profile, fingerprint = None, None, ""
        for line in (self._folder / _ENTRIES).read_bytes().splitlines():
            try:
                entry = msgspec.json.decode(line, type=Entry)
            except msgspec.DecodeError:
                continue  # the crash cut it short
            if entry.profile:
                profile, fingerprint = Path(entry.profile), entry.fingerprint
            elif entry.saved is None:
                edits.append(Edit.unpack(entry.edit, undone=entry.undone))
            else:
                saved, edits, target = saved + edits, [], entry.saved
        origin = msgspec.json.decode((self._folder / _ORIGIN).read_bytes(), type=Origin)
        data = (self._folder / _SOURCE).read_bytes()
        return Unsaved(self, origin, data, saved, edits, target, profile, fingerprint) if edits else None


def _sync(path: Path) -> None:
    with path.open("ab") as file:
        os.fsync(file.fileno())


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
