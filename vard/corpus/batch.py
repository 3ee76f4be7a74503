"""Normalising many files, doing only what is missing or stale."""

import os
import secrets
import shutil
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from vard import __version__
from vard.corpus import workers
from vard.corpus.job import Job, failed, release_pipeline
from vard.corpus.layout import OutputLayout
from vard.corpus.meter import Meter
from vard.corpus.results import BatchResult, ChangeCount, FileResult, Outcome
from vard.corpus.sources import CorpusFile, find_sources
from vard.corpus.tally import Tally, open_tally
from vard.corpus.volumes import grouped
from vard.errors import VardError
from vard.files import CHANGES_FILE, RECORD_FILE
from vard.formats import Format
from vard.formats.tables.cells import tsv_table
from vard.outputs.receipts import STATE_FOLDER, OutputFolder, checksum
from vard.outputs.remaking import Outputs
from vard.pipeline.pipeline import Pipeline
from vard.progress import Progress, silent

__all__ = ["Batch", "BatchResult", "ChangeCount", "FileResult", "Outcome", "run_batch"]

MOST_CHANGES_LISTED = 50_000
_BYTES_WORTH_A_WORKER = 500_000  # about the work that could be done while one starts


@dataclass(frozen=True)
class Batch:
    """What to do. The profile and the options come from the pipeline."""

    inputs: tuple[Path, ...]  # files and folders
    output: Path
    formats: tuple[Format, ...] = (Format.VARD,)
    subfolders: bool = True
    jobs: int = 0  # the most processes to use; 0 for one a core
    overwrite: bool = False  # also replace files that vard did not write, keeping a copy of each
    scheduler: str = ""  # the address of a Dask scheduler whose workers share this file system
    layout: OutputLayout = field(default_factory=OutputLayout)

    def output_of(self, file: FileResult, format: Format | None = None) -> Path:
        """Where a file's output is, in the first format unless another is given."""
        return self.output / self.layout.name(file.name, format or self.formats[0])


def run_batch(
    pipeline: Pipeline,
    batch: Batch,
    progress: Progress = silent,
    on_file: Callable[[FileResult], None] = lambda _: None,
) -> BatchResult:
    """Normalise the files with the profile as it stands, saved or not. A file that fails does not stop the rest.

    `progress` is told the count of files and the time left, and may raise CancelledError; finished files stay.
    `on_file` is given each file as it finishes. A script that uses several jobs must keep its own work under
    `if __name__ == "__main__":`, because each worker imports it.
    """
    if any(format.is_annotated for format in batch.formats):
        pipeline.annotator  # noqa: B018 (a profile with no tagger says so once, and not for every file)
    progress("Looking for files", 0)
    sources = _sources(batch)
    with _claimed(batch) as scratch, open_tally(scratch / "changes.sqlite") as tally:
        folder = OutputFolder.of_batch(batch.output.absolute(), scratch)
        sources = _without_clashes(sources, batch)
        profile = scratch / "profile"
        pipeline.profile.export(profile)
        record = _record(pipeline)
        recipe = checksum(msgspec.json.encode([record["vard"], record["fingerprint"], record["options"]]))
        formats = tuple(dict.fromkeys(batch.formats))
        shown = str(pipeline.profile.path or pipeline.profile.name)
        job = Job(profile, shown, pipeline.options, recipe, formats, batch.layout, folder, batch.overwrite, Path.cwd())
        for name in _report_names(batch):
            _report(folder, name).withdraw()  # it would describe files that are about to change

        files = _work(job, sources, batch, tally, progress, on_file)
        changes = [
            ChangeCount(original, modern, times, spread, files[first], offset)
            for original, modern, times, spread, first, offset in tally.commonest(MOST_CHANGES_LISTED)
        ]
        notices = _write_reports(folder, batch, record, files, changes)
    return BatchResult(batch.output, files, changes, notices)


def _report_names(batch: Batch) -> tuple[str, ...]:
    return batch.layout.statistics_name, CHANGES_FILE, RECORD_FILE


def _report(folder: OutputFolder, name: str) -> Outputs:
    """A report has a receipt of its own. No source's name begins with a slash."""
    return Outputs(folder, f"/{name}", {name: Format.TSV})


def _sources(batch: Batch) -> list[CorpusFile]:
    if not batch.inputs or not batch.formats:
        raise VardError("a batch needs something to read and a format to write")
    if batch.output.exists() and not batch.output.is_dir():
        raise VardError(f"{batch.output}: the output must be a folder, and this is a file")
    output = Path(os.path.realpath(batch.output))
    destinations = {output / batch.layout.folder(format) for format in batch.formats}
    if any(path.is_dir() and path.resolve() in destinations for path in batch.inputs):
        raise VardError(f"{batch.output}: the output would be mixed with the input; choose another folder")
    ours = {output, *destinations, *(output / name for name in _report_names(batch))}
    sources = find_sources(batch.inputs, subfolders=batch.subfolders, skipped=ours)
    if not sources:
        raise VardError(f"{batch.inputs[0]}: there are no files to normalise")
    if len(sources) == 1 and sources[0].error:
        raise VardError(sources[0].error)
    return sources


@contextmanager
def _claimed(batch: Batch) -> Iterator[Path]:
    """An empty scratch folder within the output folder, which no other batch may use meanwhile."""
    state = batch.output.absolute() / STATE_FOLDER
    state.mkdir(parents=True, exist_ok=True)
    lock = FileLock(state / "lock", mode=0o666)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise VardError(f"{batch.output}: another batch is writing to this folder") from None
    # A new name each time tells a cluster's workers that the profile is another one.
    scratch = state / "scratch" / secrets.token_hex(4)
    try:
        shutil.rmtree(scratch.parent, ignore_errors=True)
        scratch.mkdir(parents=True)
        yield scratch
    finally:
        release_pipeline()
        shutil.rmtree(scratch.parent, ignore_errors=True)
        lock.release()


def _without_clashes(sources: list[CorpusFile], batch: Batch) -> list[CorpusFile]:
    """Give an error to each source whose output would be an input, or another source's output."""
    ignores_case = (batch.output / STATE_FOLDER.upper()).exists()

    def identity(path: str | Path) -> int:
        real = os.path.realpath(path)
        return hash(unicodedata.normalize("NFC", real).casefold() if ignores_case else real)

    def outputs(source: CorpusFile) -> list[Path]:
        return [batch.output / batch.layout.name(source.name, format) for format in dict.fromkeys(batch.formats)]

    inputs = {identity(source.path) for source in sources}
    claims = Counter(identity(path) for source in sources if not source.error for path in outputs(source))
    claims.update(identity(batch.output / name) for name in _report_names(batch))
    if max(claims.values()) == 1 and inputs.isdisjoint(claims):
        return sources

    def checked(source: CorpusFile) -> CorpusFile:
        for path in () if source.error else outputs(source):
            if identity(path) in inputs:
                return source._replace(error=f"{source.path}: its output would replace the input {path}")
            if claims[identity(path)] > 1:
                return source._replace(error=f"{source.path}: another file would also give {path}; rename one")
        return source

    return list(map(checked, sources))


def _work(
    job: Job,
    sources: list[CorpusFile],
    batch: Batch,
    tally: Tally,
    progress: Progress,
    on_file: Callable[[FileResult], None],
) -> list[FileResult]:
    """A result for each source, in the same order."""
    numbers = {source: number for number, source in enumerate(sources)}
    files = {source: failed(source, source.error).file for source in sources if source.error}
    for file in files.values():
        on_file(file)
    # The largest go first, so that no worker is left with a long file when the others have finished.
    usable = [source for source in sources if not source.error]
    queue = sorted(grouped(usable), key=lambda group: -sum(source.size for source in group))
    meter = Meter(usable, progress)
    count = min(batch.jobs or workers.usable_cores(), len(queue), 1 + meter.size // _BYTES_WORTH_A_WORKER)
    meter.show()
    with workers.start(count, batch.scheduler) as started:
        for group, results in started.run(job, queue, meter.show):
            results = results or [failed(source, f"{source.path}: {workers.DIED}") for source in group]
            for source, done in zip(group, results, strict=True):
                files[source] = done.file
                if done.packed_changes:
                    tally.add(numbers[source], done.packed_changes)
                meter.count(source, done.file)
                on_file(done.file)
    return [files[source] for source in sources]


def _record(pipeline: Pipeline) -> dict[str, object]:
    profile, options = pipeline.profile, pipeline.options
    numbers = {"threshold": float(options.threshold), "beta": float(options.beta)}
    return {
        "vard": __version__,
        "profile": profile.name + (" (with unsaved changes)" if profile.modified else ""),
        "fingerprint": profile.fingerprint(),
        "options": asdict(options) | numbers | {"leave": sorted(options.leave)},
        "settings": profile.settings,
    }


def _write_reports(
    folder: OutputFolder, batch: Batch, record: dict[str, object], files: list[FileResult], changes: list[ChangeCount]
) -> list[str]:
    """Says which earlier reports had been edited, and were kept."""
    done = [file for file in files if file.outcome is not Outcome.FAILED]
    totals = {name: sum(getattr(file, name) for file in done) for name in ("words", "variants", "changes")}
    corpus = checksum("".join(sorted(file.checksum for file in done)))[:16]
    record |= {
        "formats": batch.formats,
        "corpus": {"fingerprint": corpus, "files": len(done), "failed": len(files) - len(done)} | totals,
    }
    rows = ((*change[:4], change.file.name, change.offset) for change in changes)
    contents = (
        batch.layout.statistics(files),
        tsv_table(("original", "modern", "count", "files", "first file", "offset"), rows),
        msgspec.json.format(msgspec.json.encode(record)) + b"\n",
    )
    notices = []
    for name, data in zip(_report_names(batch), contents, strict=True):
        (report := _report(folder, name)).publish(data)
        notices += report.notices
    return notices
