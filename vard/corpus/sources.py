"""Finding the texts of a corpus."""

import os
import stat
from collections.abc import Container, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from vard.errors import describe
from vard.files import is_passed_over
from vard.formats.pages.reading import without_companions
from vard.outputs.selection import one_of_each


class CorpusFile(NamedTuple):
    """Its paths are strings, which take a quarter of the memory."""

    name: str  # its place in the corpus, with / between folders
    path: str
    size: int = 0
    error: str = ""  # why it cannot be used


def find_sources(inputs: Sequence[Path], *, subfolders: bool = True, skipped: Container[Path] = ()) -> list[CorpusFile]:
    """The named files and those in the named folders, by name. `skipped` holds resolved paths.

    Links are followed. Among several inputs, a folder's files have its name before their own.
    """

    def visit(path: Path, name: str, above: tuple[Path, ...]) -> Iterator[CorpusFile]:
        try:
            status, resolved = path.stat(), path.resolve()
            if above and resolved in skipped:
                return
            if stat.S_ISREG(status.st_mode):
                yield CorpusFile(name, str(path), status.st_size)
            elif not stat.S_ISDIR(status.st_mode):
                yield CorpusFile(name, str(path), error=f"{path}: not an ordinary file")
            elif above and not subfolders:
                return
            elif any(folder.is_relative_to(resolved) for folder in above):
                yield CorpusFile(name, str(path), error=f"{path}: a link that leads back to a folder above it")
            else:
                for entry in without_companions(list(path.iterdir())):
                    if not is_passed_over(entry.name):
                        yield from visit(entry, f"{name}/{entry.name}".lstrip("/"), (*above, resolved))
        except OSError as error:
            yield CorpusFile(name or path.name, str(path), error=describe(error))

    distinct = {Path(os.path.abspath(path)): path for path in inputs}  # noqa: PTH100 (a link keeps its own name)
    return sorted(
        source
        for whole, path in distinct.items()
        for source in visit(path, "" if len(distinct) == 1 and path.is_dir() else whole.name, ())
    )


def each_text_once(sources: Sequence[CorpusFile], failures: list[str]) -> list[CorpusFile]:
    """Those that can be used, with one for each text that a batch wrote in several formats."""
    usable = {Path(source.path): source for source in sources if not source.error}
    return [usable[path] for path in one_of_each(usable, failures)]
