"""One text of a batch, done the same way in any process on any machine."""

import errno
import threading
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

from vard.corpus.layout import OutputLayout
from vard.corpus.results import FileResult, Outcome
from vard.corpus.sources import CorpusFile
from vard.corpus.tally import pack_changes
from vard.corpus.volumes import Together, Volume, is_one_page
from vard.corpus.workers import collector_paused
from vard.engine.analysis import Analysis
from vard.engine.settings import Options
from vard.errors import VardError, describe
from vard.formats import Format
from vard.formats.decoding import load
from vard.outputs.receipts import OutputFolder, Statistics, checksum
from vard.outputs.remaking import Outputs
from vard.pipeline.pipeline import Pipeline
from vard.profile.profile import Profile
from vard.text.document import Document

Result = TypeVar("Result")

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
        _loaded.pipeline.ranker, _loaded.pipeline.house_style  # noqa: B018 (a fault in either stops the batch)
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

    def __call__(self, sources: Together) -> list[Done]:
        """A result for each. Several are the pages of one document, so a change in any of them bears on all."""
        done: dict[CorpusFile, Done] = {}

        def each(step: Callable[[CorpusFile], Result]) -> dict[CorpusFile, Result]:
            """Files that fail are left out of later steps."""
            results = {source: self._guarded(step, source) for source in sources if source not in done}
            done.update({source: result for source, result in results.items() if isinstance(result, Done)})
            return {source: result for source, result in results.items() if not isinstance(result, Done)}

        with collector_paused():
            data = each(lambda source: load(self.directory / source.path))
            contents = {source: checksum(one) for source, one in data.items()}
            made_from = checksum("".join(contents.values()) + self.recipe)
            outputs = each(lambda source: self._outputs(source, made_from))
            stale = {source for source, one in outputs.items() if not _is_current(one)}
            documents = each(lambda source: self._read(data[source], source)) if stale else {}
            pages = [source for source, document in documents.items() if is_one_page(document)]
            volume = cache(lambda: Volume(self._pipeline(), [documents[page] for page in pages]))

            def finish(source: CorpusFile) -> Done:
                is_new = False
                if source in stale:
                    page = (volume(), pages.index(source)) if len(pages) > 1 and source in pages else None
                    is_new = self._normalise(documents[source], source, outputs[source], page)
                return _done(source, outputs[source], contents[source], is_new)

            each(finish)
        return [done[source] for source in sources]

    def _guarded(self, step: Callable[[CorpusFile], Result], source: CorpusFile) -> Result | Done:
        try:
            return step(source)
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

    def _outputs(self, source: CorpusFile, made_from: str) -> Outputs:
        wanted = {self.layout.name(source.name, format): format for format in self.formats}
        siblings = [self.layout.name(source.name, format) for format in self.layout.tagged_formats]
        return Outputs(self.folder, source.name, wanted, siblings, made_from=made_from, cautious=not self.overwrite)

    def _read(self, data: bytes, source: CorpusFile) -> Document:
        document = self.layout.read(self._pipeline(), data, source.path)
        document.path = self.directory / source.path
        return document

    def _normalise(
        self, document: Document, source: CorpusFile, outputs: Outputs, page: tuple[Volume, int] | None
    ) -> bool:
        """Says whether any output was missing, stale or changed."""
        pipeline = self._pipeline()

        def decide(earlier: Document) -> Analysis:
            if page is None:
                return pipeline.apply(earlier)
            page[0].apply(page[1], earlier)
            return pipeline.analyse(earlier)  # as the window would, which opens a page alone

        outputs.carry_into(document, lambda old, as_text: pipeline.read_output(old, source.path, as_text), decide)
        if page:
            volume, number = page
            volume.apply(number, document)
            variants = volume.variants[number]
        else:
            is_annotated = any(format.is_annotated for format in self.formats)
            variants = int((pipeline.annotate if is_annotated else pipeline.apply)(document).variant.sum())
        changes = document.changes()
        packed = pack_changes(document.text, changes)
        counts = Statistics(
            len(document.words), variants, len(changes), tuple(document.notices), packed, document.encoding
        )
        outputs.receipt.counts, outputs.receipt.made_from = counts, outputs.made_from
        files = {name: self.layout.write(pipeline, document, format) for name, format in outputs.wanted.items()}
        return outputs.write(document, files)

    def _pipeline(self) -> Pipeline:
        try:
            return worker_pipeline(self.profile, self.options)
        except VardError as error:
            raise _ProfileError(str(error).replace(str(self.profile), self.profile_name)) from None


def _is_current(outputs: Outputs) -> bool:
    return outputs.receipt.counts is not None and outputs.receipt.made_from == outputs.made_from and outputs.are_current


def _done(source: CorpusFile, outputs: Outputs, contents: str, is_new: bool) -> Done:
    counts = outputs.receipt.counts
    assert counts is not None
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
