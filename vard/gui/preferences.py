"""What the window remembers between starts, and where."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import msgspec
import platformdirs

from vard.files import write_atomically
from vard.training.learning import Switches

Theme = Literal["system", "light", "dark"]
_MOST_RECENT = 10


@dataclass(frozen=True)
class Home:
    """The folder for the user's own data."""

    folder: Path = field(default_factory=lambda: platformdirs.user_data_path("vard", appauthor=False))
    unwritable: Path | None = None  # the real one, if this is a temporary stand-in

    @property
    def personal_profile(self) -> Path:
        return self.folder / "profiles" / "personal"

    @property
    def recovery(self) -> Path:
        return self.folder / "recovery"

    @property
    def log(self) -> Path:
        return self.folder / "errors.log"

    @property
    def preferences(self) -> Path:
        return self.folder / "window.json"


@contextmanager
def writable(home: Home) -> Iterator[Home]:
    """The home itself, or else a temporary copy of as much of it as can be read."""
    if _can_write_in(home.folder):
        yield home
        return
    with tempfile.TemporaryDirectory(prefix="vard-", ignore_cleanup_errors=True) as folder:
        stand_in = Home(Path(folder).resolve(), home.folder)
        for path in [
            home.preferences,
            *(Path(at, name) for at, _, names in os.walk(home.personal_profile) for name in names),
        ]:
            copy = stand_in.folder / path.relative_to(home.folder)
            with suppress(OSError):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, copy)  # without its permissions
        yield stand_in


def _can_write_in(folder: Path) -> bool:
    if not folder.is_absolute():  # the system knows of no home for this user
        return False
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


@dataclass
class Preferences:
    welcomed: bool = False
    theme: Theme = "system"
    font_family: str = ""
    font_size: int = 15
    recent_files: list[str] = field(default_factory=list)
    recent_profiles: list[str] = field(default_factory=list)
    places: dict[str, int] = field(default_factory=dict)  # where the user was in each recent file
    folder: str = ""  # where file dialogs start
    order: str = ""  # in which words are served
    samples: str = ""
    switches: Switches = field(default_factory=Switches)
    geometry: bytes = b""
    docks: bytes = b""

    @classmethod
    def load(cls, path: Path) -> "Preferences":
        try:
            return msgspec.json.decode(path.read_bytes(), type=cls)
        except (OSError, msgspec.DecodeError):
            return cls()

    def save(self, path: Path) -> None:
        self.places = {name: place for name, place in self.places.items() if name in self.recent_files}
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, msgspec.json.format(msgspec.json.encode(self)))


def note_use(recent: list[str], path: Path) -> None:
    recent[:] = list(dict.fromkeys([str(path), *recent]))[:_MOST_RECENT]
