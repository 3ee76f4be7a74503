"""A profile: the bundled base, or none, with what the user taught on top."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from vard.errors import VardError
from vard.files import resource
from vard.profile import lessons, storage, tables
from vard.profile.lessons import Lesson, Source
from vard.profile.settings import (
    BUNDLED,
    SETTINGS_FILE,
    Settings,
    blank_settings,
    differences,
    header_text,
    layered,
    read_header,
)
from vard.profile.tables import Counts, Row, Table

if TYPE_CHECKING:
    from vard.engine.context.model import ContextModel

MODEL_FILE = "model.npz"


def bundled_folder() -> Path:
    return resource(BUNDLED)


class Profile:
    """Changes are held in memory until `save`, which merges them with whatever others have saved meanwhile."""

    def __init__(self, base: "Profile | None" = None) -> None:
        self.base = base
        self.path: Path | None = None
        self.settings = self._saved_settings = self._inherited
        self.sources: dict[str, Source] = {}
        self.revision = 0  # rises with every change to a table
        self.listeners: list[Callable[[Table, Iterable[Row]], None]] = []
        self._tables: dict[Table, Counts] = {}
        self._model: ContextModel | None = None
        self._model_is_new = False
        self._new_lessons: dict[str, Lesson | None] = {}  # None marks one that was forgotten
        self._edits: dict[tuple[Table, Row], float] = {}
        self._stamp: object = None

    @classmethod
    def new(cls, *, blank: bool = False) -> "Profile":
        """An unsaved profile with nothing taught."""
        if blank:
            return cls()
        base = cls()
        # Its tables are large and nothing writes to them, so they are read when first needed.
        base.path = bundled_folder()
        base.settings = layered(base.settings, read_header(base.path)[1], base.path)
        return cls(base)

    @classmethod
    def load(cls, folder: Path) -> "Profile":
        if not folder.is_dir():
            raise VardError(f"{folder}: there is no such profile")
        if not storage.was_interrupted(folder):
            read_header(folder)  # refuses before the lock can leave a file in a folder that is not ours
        with storage.locked(folder):
            return cls._read(folder)

    @classmethod
    def load_or_new(cls, folder: Path, *, blank: bool = False) -> "Profile":
        """The folder is not made until `save`, which merges with any profile that has appeared there meanwhile."""
        if not storage.is_vacant(folder):
            return cls.load(folder)
        profile = cls.new(blank=blank)
        profile.path, profile._tables = folder.resolve(), {table: {} for table in Table}
        return profile

    @classmethod
    def _read(cls, folder: Path) -> "Profile":
        has_base, own = read_header(folder)
        profile = cls.new(blank=not has_base)
        profile.path = folder.resolve()
        profile.settings = profile._saved_settings = layered(profile.settings, own, folder)
        profile.sources = lessons.read_index(folder)
        profile._tables = {table: tables.read(table, folder) for table in Table}
        profile._stamp = _stamp(folder)
        return profile

    @property
    def _inherited(self) -> Settings:
        return self.base.settings if self.base else blank_settings()

    @property
    def name(self) -> str:
        return self.path.name if self.path else BUNDLED if self.base else "blank"

    @property
    def modified(self) -> bool:
        return bool(self._new_lessons or self._edits or self._model_is_new) or self.settings != self._saved_settings

    def table(self, table: Table) -> Counts:
        """This profile's own rows, without the base's. Change them through `set_count` and `teach`."""
        if table not in self._tables:
            self._tables[table] = tables.read(table, self.path) if self.path else {}
        return self._tables[table]

    @property
    def model(self) -> "ContextModel | None":
        """The context ranker's derived arrays: this profile's own, or else its base's."""
        if self._model is None and not self._model_is_new and self.path and (self.path / MODEL_FILE).exists():
            from vard.engine.context.model import ContextModel

            self._model = ContextModel.load(self.path / MODEL_FILE)
        return self._model or (self.base.model if self.base else None)

    @model.setter
    def model(self, model: "ContextModel | None") -> None:
        """None drops this profile's own."""
        self._model, self._model_is_new = model, True

    def _encoded_model(self) -> bytes:
        return self._model.encode() if self._model else b""

    def fingerprint(self) -> str:
        """The same for two profiles exactly when they would give the same answers."""
        digest = hashlib.sha256(header_text(bool(self.base), differences(self.settings, self._inherited)))
        for table in Table:
            digest.update(tables.encode(table, self.table(table)))
        if self._model_is_new:
            digest.update(self._encoded_model())
        elif self.path and (self.path / MODEL_FILE).exists():
            digest.update((self.path / MODEL_FILE).read_bytes())
        for path in sorted(bundled_folder().glob("[!.]*")) if self.base else ():
            digest.update(path.read_bytes())
        return digest.hexdigest()[:16]

    def _add(self, table: Table, changes: list[tuple[Row, float]]) -> None:
        if changes:
            tables.add(self.table(table), changes)
            self.revision += 1
            for listener in self.listeners:
                listener(table, [row for row, _ in changes])

    def set_count(self, table: Table, row: Row, count: float) -> None:
        """Edit one row directly; zero deletes it."""
        self._edits[table, row] = count
        self._add(table, [(row, count - self.table(table).get(row, 0))])

    def lesson(self, source_id: str) -> Lesson | None:
        if source_id in self._new_lessons or source_id not in self.sources or not self.path:
            return self._new_lessons.get(source_id)
        return lessons.read(self.path, self.sources[source_id])

    def replaced_by(self, source: Source) -> list[str]:
        """The ids of the lessons from the same text or the same file."""
        return [old.id for old in self.sources.values() if old.id == source.id or old.place == source.place != ""]

    def teach(self, lesson: Lesson) -> None:
        """Learn a lesson, in place of any from the same file, or from another copy of the text that taught no more."""
        new, old = lesson.source, self.sources.get(lesson.source.id)
        if (
            old
            and old.place not in ("", new.place)
            and old.confirmed > new.confirmed
            and (fuller := self.lesson(old.id))
        ):
            self._exchange([old.id], replace(fuller, source=replace(old, id=old.id + old.place)))
        self._exchange(self.replaced_by(lesson.source), lesson)

    def forget(self, source_id: str) -> None:
        self._exchange([source_id], None)

    def _exchange(self, old_ids: list[str], new: Lesson | None) -> None:
        signed = [(old, -1) for old in map(self.lesson, old_ids) if old] + ([(new, 1)] if new else [])
        for table in Table:
            changes: Counts = {}
            for lesson, sign in signed:
                for row, count in lesson.rows.get(table, ()):
                    changes[row] = changes.get(row, 0) + sign * count
            self._add(table, [(row, change) for row, change in changes.items() if change])
        for old_id in old_ids:
            if self.sources.pop(old_id, None):
                self._new_lessons[old_id] = None
        if new:
            self.sources[new.source.id], self._new_lessons[new.source.id] = new.source, new

    def save(self, folder: Path | None = None) -> None:
        """Save in place, or under a new name in a folder that is empty or does not exist."""
        target = folder.resolve() if folder else self.path
        if target is None or target == bundled_folder().resolve():
            raise VardError("the bundled profile is read-only; save the profile under a name of its own")
        if target != self.path and not storage.is_vacant(target):
            raise VardError(f"{folder}: already holds files; choose a new or empty folder for the profile")
        target.mkdir(parents=True, exist_ok=True)
        with storage.locked(target):
            if (target / SETTINGS_FILE).exists() and _stamp(target) != self._stamp:
                self._rebase(Profile._read(target))
            storage.commit(target, self._files(copy_all=target != self.path))
            self.path, self._stamp = target, _stamp(target)
        self._new_lessons, self._edits, self._model_is_new, self._saved_settings = {}, {}, False, self.settings

    def export(self, folder: Path) -> None:
        """Write a copy that gives the same answers, unsaved teaching included, but has none of the lessons."""
        folder.mkdir()
        for name, data in self._files(copy_all=True, with_lessons=False):
            if data:
                (folder / name).write_bytes(data)

    def _rebase(self, saved: "Profile") -> None:
        """Repeat this profile's unsaved changes on what another program saved, and become the result."""
        for source_id, lesson in self._new_lessons.items():
            if lesson:
                saved.teach(lesson)
            else:
                saved.forget(source_id)
        for (table, row), count in self._edits.items():
            saved.set_count(table, row, count)
        self.settings = layered(saved.settings, differences(self.settings, self._saved_settings), Path())
        self.sources, self._new_lessons = saved.sources, saved._new_lessons
        for table in Table:
            mine, theirs = self.table(table), saved.table(table)
            differing = {row for row, _ in mine.items() ^ theirs.items()}
            self._add(table, [(row, theirs.get(row, 0) - mine.get(row, 0)) for row in differing])
        if not self._model_is_new:
            self._model = None

    def _files(self, *, copy_all: bool, with_lessons: bool = True) -> Iterator[tuple[str, bytes]]:
        yield SETTINGS_FILE, header_text(bool(self.base), differences(self.settings, self._inherited))
        for table in Table:
            yield table.file_name, tables.encode(table, self.table(table))
        if self._model_is_new:
            yield MODEL_FILE, self._encoded_model()
        unchanged = [] if self._model_is_new else [MODEL_FILE]
        if with_lessons:
            yield lessons.INDEX_FILE, lessons.encode_index(list(self.sources.values()))
            for source_id, lesson in self._new_lessons.items():
                yield lessons.file_name(source_id), lessons.encode(lesson) if lesson else b""
            unchanged += map(lessons.file_name, self.sources.keys() - self._new_lessons.keys())
        if copy_all and self.path:
            yield from ((name, (self.path / name).read_bytes()) for name in unchanged if (self.path / name).exists())


def _stamp(folder: Path) -> object:
    """Changes whenever anyone saves or edits the profile."""
    paths = [path for path in folder.glob("[!.]*") if path.is_file()]
    return {path.name: ((status := path.stat()).st_mtime_ns, status.st_size, status.st_ino) for path in paths}
