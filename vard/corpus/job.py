"""One file of a batch, done the same way in any process on any machine."""

import errno
import threading
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from vard.corpus.layout import OutputLayout
from vard.corpus.results import FileResult, Outcome
from vard.corpus.sources import CorpusFile
from vard.corpus.tally import pack_changes
from vard.corpus.workers import collector_paused
from vard.engine.settings import Options
from vard.errors import VardError, describe
from vard.formats import Format
from vard.formats.decoding import load
from vard.outputs.receipts import OutputFolder, Statistics, checksum
from vard.outputs.remaking import Outputs
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile

_DISK_FULL = (errno.ENOSPC, errno.EDQUOT)
_loaded = threading.local()  # a worker keeps its pipeline from file to file


class Done(NamedTuple):
    file: FileResult
    packed_changes: bytes = b""


def failed(source: CorpusFile, error: str) -> Done:
    return Done(FileResult(source.name, source.path, Outcome.FAILED, error=error))


def worker_pipeline(profile: Path, options: Options) -> Pipeline:
    """The pipeline of an exported profile, which is loaded once for all the files that a worker does."""
    if getattr(_loaded, "profile", None) != profile:
        _loaded.pipeline = Pipeline(Profile.load(profile), options)
        _loaded.pipeline.ranker  # noqa: B018 (reads the model)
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
    overwrite: bool
    directory: Path  # where relative paths start, which on a cluster is not the worker's own

    def __call__(self, source: CorpusFile) -> Done:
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

    def _do(self, source: CorpusFile) -> Done:
        data = load(self.directory / source.path)
        contents = checksum(data)
        made_from = checksum(contents + self.recipe)
        wanted = {self.layout.name(source.name, format): format for format in self.formats}
        siblings = [self.layout.name(source.name, format) for format in self.layout.tagged_formats]
        outputs = Outputs(self.folder, source.name, wanted, siblings, made_from=made_from, cautious=not self.overwrite)
        counts, is_new = outputs.receipt.counts, False
        if counts is None or outputs.receipt.made_from != made_from or not outputs.are_current:
            counts, is_new = self._normalise(data, source, outputs)
        file = FileResult(
            source.name,
            source.path,
            Outcome.WRITTEN if is_new else Outcome.UP_TO_DATE,
            counts.words,
            counts.variants,
            counts.changes,
            notices=(*counts.notices, *outputs.notices),
            checksum=contents,
            encoding=counts.encoding,
        )
        return Done(file, counts.packed_changes)

    def _normalise(self, data: bytes, source: CorpusFile, outputs: Outputs) -> tuple[Statistics, bool]:
        pipeline = self._pipeline()
        document = self.layout.read(pipeline, data, source.path)
        document.path = self.directory / source.path
        outputs.carry_into(
            document, lambda old, as_text: pipeline.read_output(old, source.path, as_text), pipeline.apply
        )
        variants = int(pipeline.apply(document).variant.sum())
        changes = document.changes()
        packed = pack_changes(document.text, changes)
        counts = Statistics(
            len(document.words), variants, len(changes), tuple(document.notices), packed, document.encoding
        )
        outputs.receipt.counts, outputs.receipt.made_from = counts, outputs.made_from
        files = {name: self.layout.write(pipeline, document, format) for name, format in outputs.wanted.items()}
        return counts, outputs.write(document, files)

    def _pipeline(self) -> Pipeline:
        try:
            return worker_pipeline(self.profile, self.options)
        except VardError as error:
            raise _ProfileError(str(error).replace(str(self.profile), self.profile_name)) from None
