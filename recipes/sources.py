"""The list of public sources, and reading their files with git."""

import subprocess
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec

from vard.errors import VardError

Files = Mapping[str, bytes]  # by path in the repository, in order

SOURCES_FILE = Path(__file__).with_name("sources.toml")


class Source(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    repository: str
    licence: str
    credit: str
    used_for: tuple[str, ...]
    commit: str = ""
    paths: tuple[str, ...] = ()  # with the wildcards of fnmatch
    excluded: tuple[str, ...] = ()
    licence_file: str = ""  # a text that must go with whatever is made of the source
    note: str = ""
    unverified: str = ""  # why there is no commit


def read_sources(path: Path = SOURCES_FILE) -> dict[str, Source]:
    return msgspec.convert(tomllib.loads(path.read_text(encoding="utf-8")), dict[str, Source])


@dataclass(frozen=True)
class Clones:
    """A folder of git repositories. Files are read at the listed commit, whatever is checked out."""

    folder: Path
    download: bool = False  # into `folder`, whatever is missing

    def read(self, source: Source, *patterns: str) -> Files:
        """The source's listed files, or those that match the patterns."""
        repository = self._repository(source)
        listed = _git(repository, "ls-tree", "-rz", "--name-only", source.commit).decode().split("\0")
        paths: set[str] = set()
        for pattern in patterns or source.paths:
            if not (found := [path for path in listed if fnmatchcase(path, pattern)]):
                raise VardError(f"{source.repository} has no {pattern} at commit {source.commit}")
            paths.update(found)
        return _Committed(repository, source.commit, sorted(paths.difference(source.excluded)))

    def _repository(self, source: Source) -> Path:
        """The git directory that holds the source's commit."""
        if not source.commit:
            raise VardError(f"{source.title} has no listed commit. {source.unverified}")
        owner, name = source.repository.split("/")[-2:]
        own = self.folder / f"{owner}+{name}"
        for place in (own, self.folder / owner / name, self.folder / name):
            # A clone may be bare, and may lie one folder further down.
            for clone in (place, place.with_name(f"{place.name}.git"), *sorted(place.glob("*"))):
                for found in (clone, clone / ".git"):
                    if _holds(found, source.commit):
                        return found
        if not self.download:
            raise VardError(f"{self.folder} has no clone of {source.repository} with commit {source.commit}")
        print(f"Downloading {source.repository}", flush=True)
        own.mkdir(parents=True, exist_ok=True)
        _git(own, "init", "--quiet", "--bare")
        # The reference is written last, and keeps the commit from git's garbage collection.
        _git(own, "fetch", "--quiet", "--depth=1", source.repository, f"{source.commit}:refs/pinned/{source.commit}")
        return own


class _Committed(Mapping[str, bytes]):
    """Each file is read when it is asked for, as some sources are too large to hold whole."""

    def __init__(self, repository: Path, commit: str, paths: list[str]) -> None:
        self._repository, self._commit, self._paths = repository, commit, paths

    def __getitem__(self, path: str) -> bytes:
        if path not in self._paths:
            raise KeyError(path)
        return _git(self._repository, "cat-file", "blob", f"{self._commit}:{path}")

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)


def _holds(repository: Path, commit: str) -> bool:
    try:
        return (repository / "HEAD").is_file() and _git(repository, "cat-file", "-t", commit) == b"commit\n"
    except VardError:
        return False


def _git(repository: Path, *arguments: str) -> bytes:
    done = subprocess.run(["git", f"--git-dir={repository}", *arguments], capture_output=True, check=False)
    if done.returncode:
        raise VardError(f"{repository}: git {' '.join(arguments)}: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
