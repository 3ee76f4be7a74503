"""One file of a batch, done the same way in any process on any machine."""

import errno
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from vard.corpus.layout import OutputLayout
from vard.corpus.receipts import Counts, OutputFolder, Receipt, State, checksum
from vard.corpus.results import FileResult, Outcome
from vard.corpus.sources import Source
from vard.corpus.tally import pack_changes
from vard.corpus.workers import collector_paused
from vard.engine.settings import Options
from vard.errors import VardError, describe
from vard.formats import Format
from vard.formats.decoding import load
from vard.profile.pipeline import Pipeline
from vard.profile.profile import Profile

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT)
_loaded = threading.local()  # a worker keeps its pipeline from file to file


class Done(NamedTuple):
    file: FileResult
    packed_changes: bytes = b""


def failed(source: Source, error: str) -> Done:
    return Done(FileResult(source.name, source.path, Outcome.FAILED, error=error))


def worker_pipeline(profile: Path, options: Options) -> Pipeline:
    """The pipeline of an exported profile, which is loaded once for all the files that a worker does."""
    if getattr(_loaded, "profile", None) != profile:
        _loaded.pipeline = Pipeline(Profile.load(profile), options)
        _loaded.pipeline.context_ranker  # noqa: B018 (reads the model)
        _loaded.profile = profile
    pipeline: Pipeline = _loaded.pipeline
    return pipeline


def release_pipeline() -> None:
    vars(_loaded).clear()


class _ProfileError(VardError):
    """No file could be done, so the batch stops."""


@dataclass(frozen=True)
class Job:
    profile: Path  # a copy, made for this batch
    profile_name: str  # for messages
    options: Options
    recipe: str  # a checksum of everything but the input that decides the output
    formats: tuple[Format, ...]
    layout: OutputLayout
    folder: OutputFolder
    directory: Path  # where relative paths start, which on a cluster is not the worker's own

    def __call__(self, source: Source) -> Done:
        try:
            with collector_paused():
                return self._do(source)
        except _ProfileError:
            raise
        except OSError as error:
            if error.errno in _DISK_FULL:
                raise
            return failed(source, describe(error))
        except VardError as error:
            return failed(source, str(error) if source.name in str(error) else f"{source.path}: {error}")
        except MemoryError:
            return failed(source, f"{source.path}: there is not enough memory; try fewer jobs")
        except Exception as error:  # one odd file must not cost a night's work
            return failed(source, f"{source.path}: a fault in vard, which vard normalise will show in full: {error!r}")

    def _do(self, source: Source) -> Done:
        data = load(self.directory / source.path)
        contents, receipt = checksum(data), self.folder.receipt(source.name)
        made_from = checksum(contents + self.recipe)
        names = {self.layout.name(source.name, format): format for format in self.formats}
        states = {name: self.folder.state(name, receipt, made_from) for name in names}
        wanted = {name: names[name] for name, state in states.items() if state in (State.STALE, State.NOT_OURS)}
        counts = receipt.counts
        if wanted or counts is None or receipt.made_from != made_from:
            counts, files = self._normalise(data, source, wanted)
            self.folder.save(source.name, Receipt(receipt.outputs, made_from, counts), files)
        edited = [f"{name} has been edited, and is kept" for name, state in states.items() if state is State.EDITED]
        outcome = Outcome.WRITTEN if wanted else Outcome.UP_TO_DATE
        numbers, notices = (counts.words, counts.variants, counts.changes), (*counts.notices, *edited)
        file = FileResult(source.name, source.path, outcome, *numbers, notices=notices, checksum=contents)
        return Done(file, counts.packed_changes)

    def _normalise(self, data: bytes, source: Source, wanted: dict[str, Format]) -> tuple[Counts, dict[str, bytes]]:
        pipeline = self._pipeline()
        document = self.layout.read(pipeline, data, source.path)
        document.path = Path(source.path)
        variants = int(pipeline.apply(document).variant.sum())
        changes = document.changes()
        packed = pack_changes(document.text, changes)
        counts = Counts(len(document.words), variants, len(changes), tuple(document.notices), packed)
        return counts, {name: self.layout.write(pipeline, document, format) for name, format in wanted.items()}

    def _pipeline(self) -> Pipeline:
        try:
            return worker_pipeline(self.profile, self.options)
        except VardError as error:
            raise _ProfileError(str(error).replace(str(self.profile), self.profile_name)) from None
