"""A profile: a bundled base, or none, with what the user taught on top."""

import hashlib
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from vard.errors import VardError
from vard.files import resource, write_atomically
from vard.profile import lessons, migration, storage, tables
from vard.profile.lessons import Lesson, LessonRecord
from vard.profile.settings import (
    DEFAULT_BASE,
    SETTINGS_FILE,
    Settings,
    blank_settings,
    bundled_names,
    differences,
    header_text,
    layered,
    read_header,
)
from vard.profile.tables import Counts, Row, Table
from vard.progress import Progress, silent

if TYPE_CHECKING:
    from vard.engine.context.model import ContextModel
    from vard.profile.models import Recipe

MODEL_FILE = "model.npz"
Listener = Callable[[Table, Iterable[Row]], None]


@cache
def bundled(name: str) -> "Profile":
    """One copy for the whole process, since nothing writes to it. Its tables are read when first needed."""
    if name not in bundled_names():
        raise VardError(f"there is no bundled profile called {name}; choose from {', '.join(bundled_names())}")
    base = Profile()
    base.path = resource(name)
    base.settings = layered(base.settings, read_header(base.path).settings, base.path)
    return base


class Profile:
    """Changes are held in memory until `save`, which merges them with whatever others have saved meanwhile."""

    def __init__(self, base: "Profile | None" = None) -> None:
        self.base = base
        self.path: Path | None = None
        self.settings = self._saved_settings = self._inherited
        self.sources: dict[str, LessonRecord] = {}
        self.revision = 0  # rises with every change to a table
        self.tagged_revision = 0  # and this with every lesson for the tagger
        self._listeners: list[weakref.WeakMethod[Listener]] = []
        self._tables: dict[Table, Counts] = {}
        self._model: tuple[object, ContextModel | None] | None = None  # with what it was made from
        self._new_lessons: dict[str, Lesson | None] = {}  # None marks one that was forgotten
        self._migrated: dict[str, Lesson] = {}  # lessons that the folder still has in an older format
        self._newly_fitted: dict[str, str] = {}
        self._was_fitted = False  # when it was read or last saved
        self._edits: dict[tuple[Table, Row], float] = {}
        self._stamp: object = None

    def __getstate__(self) -> dict[str, Any]:
        """For another process, which has the base and finds the model for itself."""
        return vars(self) | {"base": self.base_name, "_listeners": [], "_model": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, base=bundled(state["base"]) if state["base"] else None)

    @classmethod
    def new(cls, *, blank: bool = False, base: str = DEFAULT_BASE) -> "Profile":
        """An unsaved profile with nothing taught."""
        return cls(None if blank or not base else bundled(base))

    @classmethod
    def open(cls, name: Path | None) -> "Profile":
        """A folder, or else the bundled profile of that name, or the default one."""
        if name is None or (str(name) in bundled_names() and not (name / SETTINGS_FILE).exists()):
            return cls.new(base=str(name or DEFAULT_BASE))
        return cls.load(name)

    @classmethod
    def load(cls, folder: Path) -> "Profile":
        if not folder.is_dir():
            raise VardError(f"{folder}: there is no such profile; the bundled ones are {', '.join(bundled_names())}")
        if folder.resolve().parent == resource("").resolve():
            return cls.new(base=folder.resolve().name)
        if not storage.was_interrupted(folder):
            read_header(folder)  # refuses before the lock can leave a file in a folder that is not ours
        with storage.locked(folder):
            return cls._read(folder)

    @classmethod
    def load_or_new(cls, folder: Path, *, blank: bool = False, base: str = DEFAULT_BASE) -> "Profile":
        """The folder is not made until `save`, which merges with any profile that has appeared there meanwhile."""
        if not storage.is_vacant(folder):
            return cls.load(folder)
        profile = cls.new(blank=blank, base=base)
        profile.path, profile._tables = folder.resolve(), {table: {} for table in Table}
        return profile

    @classmethod
    def _read(cls, folder: Path) -> "Profile":
        header = read_header(folder)
        profile = cls.new(base=header.base)
        profile.path = folder.resolve()
        own = header.settings if header.format > 1 or header.base else migration.blank_settings(header.settings)
        profile.settings = profile._saved_settings = layered(profile.settings, own, folder)
        profile.sources = lessons.read_index(folder)
        profile._tables = {table: tables.read(table, folder) for table in Table}
        profile._stamp = _stamp(folder)
        if header.format == 1:
            profile._migrated = migration.lessons_of_format_1(folder, profile.sources, has_base=bool(header.base))
            profile.sources = {source_id: lesson.source for source_id, lesson in profile._migrated.items()}
            for lesson in profile._migrated.values():
                tables.add(profile._tables[Table.EVIDENCE], lesson.rows.get(Table.EVIDENCE, ()))
        profile._was_fitted = bool(profile._fitted)
        return profile

    @property
    def _inherited(self) -> Settings:
        return self.base.settings if self.base else blank_settings()

    @property
    def base_name(self) -> str:
        return self.base.name if self.base else ""

    @property
    def name(self) -> str:
        return self.path.name if self.path else self.base_name or "blank"

    @property
    def modified(self) -> bool:
        return bool(self._new_lessons or self._edits or self._newly_fitted) or self.settings != self._saved_settings

    def listen(self, listener: Listener) -> None:
        """Tell a method of each change to a table, for as long as its object lives."""
        self._listeners = [*(old for old in self._listeners if old()), weakref.WeakMethod(listener)]

    def table(self, table: Table) -> Counts:
        """This profile's own rows, without the base's. Change them through `set_count` and `teach`."""
        if table not in self._tables:
            self._tables[table] = tables.read(table, self.path) if self.path else {}
        return self._tables[table]

    @property
    def _fitted(self) -> tuple[str, ...]:
        return tuple(sorted(record.fitted for record in self.sources.values() if record.fitted))

    @property
    def tagged_sources(self) -> list[str]:
        """The ids of the lessons that teach the tagger."""
        return sorted(name for name in self.sources if name.endswith(lessons.TAGS))

    def _recipe(self) -> "Recipe":
        from vard.profile.models import Recipe

        base = self.base.path / MODEL_FILE if self.base and self.base.path else None
        return Recipe(base, self.settings.language, self._fitted)

    @property
    def model(self) -> "ContextModel | None":
        """The context ranker's arrays. None for a blank profile that has learned too little."""
        return self._current_model(silent)

    @model.setter
    def model(self, model: "ContextModel | None") -> None:
        """Use one that was fitted elsewhere, until the lessons are next fitted."""
        self._model = self._fitted, model

    def _current_model(self, progress: Progress) -> "ContextModel | None":
        if self._model is None or self._model[0] != self._fitted:
            self._model = self._fitted, self._find_model(progress)
        return self._model[1]

    def _find_model(self, progress: Progress) -> "ContextModel | None":
        base, stored = self.base.model if self.base else None, self.path / MODEL_FILE if self.path else None
        if not self._fitted and (base or not (stored and stored.exists())):
            return base
        from vard.profile import models

        if stored and not self._fitted:  # a bundled profile, or a copy of one, has a model and no lessons
            with suppress(*([] if self.path == resource(self.name) else [VardError])):
                return models.load(stored)
            return None

        def fitted_lessons() -> list[Lesson]:
            return list(filter(None, (self.lesson(name) for name in sorted(self.sources) if self.sources[name].fitted)))

        model, was_stored = models.obtain(recipe := self._recipe(), base, stored, fitted_lessons, progress)
        if model and stored and not (base or was_stored or self.modified or self._migrated):
            with suppress(OSError):
                write_atomically(stored, models.encode(model, recipe.key))
        return model

    def fit(self, progress: Progress = silent) -> None:
        """Bring the model up to date with all the lessons."""
        for source_id, record in self.sources.items():
            if (
                (lesson := self.lesson(source_id))
                and not lesson.tagged
                and record.fitted != (version := lesson.version)
            ):
                self.sources[source_id], self._newly_fitted[source_id] = replace(record, fitted=version), version
        self._current_model(progress)

    def fingerprint(self) -> str:
        """The same for two profiles exactly when they would give the same answers."""
        digest = hashlib.sha256(self._header() + " ".join(self._fitted).encode())
        for table in Table:
            digest.update(tables.encode(table, self.table(table)))
        shipped = self.base.path if self.base else None if self._fitted or self._was_fitted else self.path
        paths = list(shipped.rglob("[!.]*" if self.base else MODEL_FILE)) if shipped else []
        paths += self.path.glob(f"{lessons.ANNOTATION_FOLDER}/[!.]*") if self.path else []
        for path in filter(Path.is_file, sorted(paths)):
            digest.update(path.read_bytes())
        for lesson in filter(None, map(self.lesson, self.tagged_sources)):
            digest.update(lesson.version.encode())
        return digest.hexdigest()[:16]

    def _add(self, table: Table, changes: list[tuple[Row, float]]) -> None:
        if changes:
            tables.add(self.table(table), changes)
            self.revision += 1
            for listener in filter(None, [reference() for reference in self._listeners]):
                listener(table, [row for row, _ in changes])

    def set_count(self, table: Table, row: Row, count: float) -> None:
        """Edit one row directly; zero deletes it."""
        self._edits[table, row] = count
        self._add(table, [(row, count - self.table(table).get(row, 0))])

    def lesson(self, source_id: str) -> Lesson | None:
        if source_id in self._new_lessons or source_id not in self.sources or not self.path:
            return self._new_lessons.get(source_id)
        return self._migrated.get(source_id) or lessons.read(self.path, self.sources[source_id])

    def replaced_by(self, source: LessonRecord) -> list[str]:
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
        replaced = self.replaced_by(new)
        # The model goes on standing for the text, so that each decision in the window need not fit it again.
        fitted = next((self.sources[old_id].fitted for old_id in replaced if self.sources[old_id].fitted), new.fitted)
        self._exchange(replaced, replace(lesson, source=replace(new, fitted=fitted)))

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
            self.tagged_revision += bool(new.tagged)
            self.sources[new.source.id], self._new_lessons[new.source.id] = new.source, new

    def save(self, folder: Path | None = None) -> None:
        """Save in place, or under a new name in a folder that is empty or does not exist."""
        target = folder.resolve() if folder else self.path
        if target is None or target.is_relative_to(resource("").resolve()):
            raise VardError("the bundled profile is read-only; save the profile under a name of its own")
        if target != self.path and not storage.is_vacant(target):
            raise VardError(f"{folder}: already holds files; choose a new or empty folder for the profile")
        target.mkdir(parents=True, exist_ok=True)
        with storage.locked(target):
            if (target / SETTINGS_FILE).exists() and _stamp(target) != self._stamp:
                self._rebase(Profile._read(target))
            storage.commit(target, self._files(copy_all=target != self.path))
            self.path, self._stamp = target, _stamp(target)
        self._new_lessons, self._migrated, self._newly_fitted, self._edits = {}, {}, {}, {}
        self._saved_settings, self._was_fitted = self.settings, bool(self._fitted)

    def export(self, folder: Path) -> None:
        """Write a copy, unsaved teaching included."""
        (folder / "lessons").mkdir(parents=True)
        for name, data in self._files(copy_all=True):
            if data:
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_bytes(data)

    def _rebase(self, saved: "Profile") -> None:
        """Repeat this profile's unsaved changes on what another program saved, and become the result."""
        if saved.base is not self.base:
            raise VardError(f"{saved.path}: another program has made this a profile on another base")
        for source_id, lesson in self._new_lessons.items():
            if lesson:
                saved.teach(lesson)
            else:
                saved.forget(source_id)
        for source_id in self._newly_fitted.keys() & saved.sources.keys():
            saved.sources[source_id] = replace(saved.sources[source_id], fitted=self._newly_fitted[source_id])
        for (table, row), count in self._edits.items():
            saved.set_count(table, row, count)
        self.settings = layered(saved.settings, differences(self.settings, self._saved_settings), Path())
        self.sources, self._new_lessons, self._migrated = saved.sources, saved._new_lessons, saved._migrated
        for table in Table:
            mine, theirs = self.table(table), saved.table(table)
            differing = {row for row, _ in mine.items() ^ theirs.items()}
            self._add(table, [(row, theirs.get(row, 0) - mine.get(row, 0)) for row in differing])

    def _header(self) -> bytes:
        return header_text(self.base_name, differences(self.settings, self._inherited))

    def _files(self, *, copy_all: bool) -> Iterator[tuple[str, bytes]]:
        """Empty contents delete a file."""
        yield SETTINGS_FILE, self._header()
        for table in Table:
            yield table.file_name, tables.encode(table, self.table(table))
        yield lessons.INDEX_FILE, lessons.encode_index(list(self.sources.values()))
        changed = self._migrated | self._new_lessons
        for source_id, lesson in changed.items():
            yield lessons.file_name(source_id), lessons.encode(lesson) if lesson else b""
        unchanged = list(map(lessons.file_name, self.sources.keys() - changed.keys()))
        # A blank profile's model is slow to fit, so it travels with the folder. One that is stale is known by its key.
        made_from, model = self._model or (None, None)
        is_stale = self._migrated or self._newly_fitted or (self._was_fitted and None in changed.values())
        if is_stale and model and made_from == self._fitted != () and not self.base:
            from vard.profile.models import encode

            yield MODEL_FILE, encode(model, self._recipe().key)
        elif self.base or self._migrated or (is_stale and not self._fitted):
            yield MODEL_FILE, b""
        else:
            unchanged.append(MODEL_FILE)
        if copy_all and self.path:
            unchanged += [
                f"{path.parent.name}/{path.name}" for path in self.path.glob(f"{lessons.ANNOTATION_FOLDER}/[!.]*")
            ]
            yield from ((name, (self.path / name).read_bytes()) for name in unchanged if (self.path / name).exists())


def _stamp(folder: Path) -> object:
    """Changes whenever anyone saves or edits the profile."""
    paths = [path for path in folder.glob("[!.]*") if path.is_file()]
    return {path.name: ((status := path.stat()).st_mtime_ns, status.st_size, status.st_ino) for path in paths}
