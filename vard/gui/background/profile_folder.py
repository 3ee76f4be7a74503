"""A profile's folder as it was when opened. The window saves as it goes, so this is what Revert goes back to."""

import shutil
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from vard.profile import lessons, storage
from vard.profile.settings import SETTINGS_FILE
from vard.profile.tables import Table


@dataclass(frozen=True)
class ProfileFolder:
    path: Path
    contents: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def remember(cls, path: Path) -> "ProfileFolder":
        with storage.locked(path):
            return cls(path.resolve(), {name: (path / name).read_bytes() for name in _file_names(path)})

    def restore(self, copies: Path) -> Path:
        """Other programs may have taught it meanwhile, so it is first copied to a new folder in `copies`."""
        copy = next(one for n in count(1) if not (one := copies / f"{self.path.name} before revert {n}").exists())
        with storage.locked(self.path):
            shutil.copytree(self.path, copy, ignore=shutil.ignore_patterns(".*"))
            storage.commit(self.path, (dict.fromkeys(_file_names(self.path), b"") | self.contents).items())
        return copy


def _file_names(folder: Path) -> list[str]:
    names = [SETTINGS_FILE, lessons.INDEX_FILE, *(table.file_name for table in Table)]
    return [name for name in [*names, *map(lessons.file_name, lessons.read_index(folder))] if (folder / name).exists()]
