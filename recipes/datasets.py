"""The folder of corpora: what is made of the sources, kept so that a rebuild need not align them again."""

import gzip
import hashlib
import json
import shutil
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from recipes import extraction, pairs
from recipes.bundling import blank_profile
from recipes.sources import Clones, Files, Source
from vard.errors import VardError
from vard.files import write_atomically
from vard.formats.labelled import aligned, matching
from vard.profile.settings import SETTINGS_FILE
from vard.text import tokeniser

ENGLISH = Path(__file__).with_name("english")
RECORD_FILE = "made.json"  # the fingerprint of each dataset that is here
_MAKERS = (extraction, pairs, aligned, matching, tokeniser)


@dataclass(frozen=True)
class Dataset:
    path: str  # of a file or folder, within the folder of corpora
    sources: tuple[str, ...]
    make: Callable[..., bytes | Files]  # given the files of each source; a file named *.gz is then compressed
    settings: Path | None = None  # the profile.toml that shapes it

    def is_for(self, target: str, sources: dict[str, Source]) -> bool:
        return all(target in sources[name].used_for for name in self.sources)


def aligned_work(path: str, old: str, modern: str, recipe: Path = ENGLISH) -> Dataset:
    """The language is that of the `profile.toml` in the recipe's folder."""

    def make(old_files: Files, modern_files: Files) -> bytes:
        texts = extraction.extract(old_files), extraction.extract(modern_files)
        return pairs.encoded(pairs.aligned(*texts, blank_profile(recipe).settings.words))

    return Dataset(path, (old, modern), make, recipe / SETTINGS_FILE)


def plain_text(path: str, source: str) -> Dataset:
    return Dataset(path, (source,), lambda files: extraction.extract(files).encode())


def lay_out(datasets: Iterable[Dataset], sources: dict[str, Source], clones: Clones, folder: Path) -> None:
    """Make the datasets that are missing, or whose sources or aligner have changed."""
    record_path = folder / RECORD_FILE
    record: dict[str, str] = json.loads(record_path.read_bytes()) if record_path.exists() else {}
    wanted = {dataset: _fingerprint(dataset, sources) for dataset in datasets}
    for dataset in wanted:
        if (folder / dataset.path).exists() and dataset.path not in record:
            raise VardError(f"{folder / dataset.path} was not made by a recipe; name another folder with --data")

    def note(dataset: Dataset, fingerprint: str) -> None:
        record[dataset.path] = fingerprint
        write_atomically(record_path, json.dumps(record, indent=1, sort_keys=True).encode())

    for dataset, fingerprint in wanted.items():
        target = folder / dataset.path
        if target.exists() and record[dataset.path] == fingerprint:
            continue
        print(f"Making {dataset.path}", flush=True)
        made = dataset.make(*(clones.read(sources[name]) for name in dataset.sources))
        folder.mkdir(parents=True, exist_ok=True)
        note(dataset, "unfinished")
        if target.is_dir():
            shutil.rmtree(target)
        for name, data in [("", made)] if isinstance(made, bytes) else made.items():
            path = target / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(gzip.compress(data, 6, mtime=0) if path.suffix == ".gz" else data)
        note(dataset, fingerprint)


def _fingerprint(dataset: Dataset, sources: dict[str, Source]) -> str:
    digest = hashlib.sha256(repr([(sources[name].commit, sources[name].paths) for name in dataset.sources]).encode())
    for module in (*(maker.__file__ for maker in _MAKERS), dataset.make.__code__.co_filename):
        digest.update(Path(str(module)).read_bytes())
    if dataset.settings:
        digest.update(dataset.settings.read_bytes())
    return digest.hexdigest()[:16]
