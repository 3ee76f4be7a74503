"""Doing one thing to every text of a corpus, and quoting from texts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Generic, NamedTuple, TypeVar

from vard.corpus import workers
from vard.corpus.job import worker_pipeline
from vard.corpus.sources import CorpusFile, each_text_once, find_sources
from vard.engine.settings import Options
from vard.errors import VardError, describe
from vard.formats.labelled.reading import is_table
from vard.pipeline.pipeline import Pipeline
from vard.progress import Progress, silent
from vard.text.document import Document
from vard.training.train import read_labelled

Found = TypeVar("Found")

_CONTEXT = 55  # characters on each side
_BYTES_WORTH_A_WORKER = 2_000_000


class Line(NamedTuple):
    """A line of a concordance. The offset counts characters of the file's reading text."""

    file: str
    offset: int
    left: str
    word: str
    right: str

    @classmethod
    def of(cls, file: str, text: str, start: int, end: int) -> "Line":
        # The bars keep the space, or the lack of it, beside the word.
        before = f"{text[max(start - _CONTEXT, 0) : start]}|".split()
        after = f"|{text[end : end + _CONTEXT]}".split()
        # The outermost words may have been cut.
        left = " ".join(before[start > _CONTEXT and len(before) > 1 :])[:-1]
        right = " ".join(after[:-1] if end + _CONTEXT < len(text) and len(after) > 1 else after)[1:]
        return cls(file, start, left, " ".join(text[start:end].split()), right)


@dataclass(frozen=True)
class Corpus:
    """Files and folders, and how to work through them."""

    inputs: tuple[Path, ...]
    jobs: int = 1  # the most processes to use; 0 for one a core
    progress: Progress = silent
    skipped: tuple[Path, ...] = ()  # outputs and the like, which may lie among the texts

    def sources(self, failures: list[str]) -> list[CorpusFile]:
        """The files that can be read, by name. The others are added to `failures`."""
        found = find_sources(self.inputs, skipped={path.resolve() for path in self.skipped})
        failures += [source.error for source in found if source.error]
        if not (usable := each_text_once(found, failures)):
            raise VardError(failures[0] if failures else f"{self.inputs[0] if self.inputs else 'corpus'}: no files")
        return usable

    def each(
        self,
        pipeline: Pipeline,
        task: Callable[[Pipeline, CorpusFile], Found],
        sources: Sequence[CorpusFile],
        failures: list[str],
    ) -> Iterator[tuple[CorpusFile, Found]]:
        """What the task makes of each file, in any order. A file that cannot be used is added to `failures`."""
        total, done = sum(source.size + 1 for source in sources), 0
        count = min(self.jobs or workers.usable_cores(), len(sources), 1 + total // _BYTES_WORTH_A_WORKER)

        def show() -> None:
            self.progress("Reading the texts", done / max(total, 1))

        with ExitStack() as stack:
            attempt: Callable[[CorpusFile], _Outcome[Found]] = partial(_attempt, task, pipeline)
            if count > 1:
                profile = Path(stack.enter_context(TemporaryDirectory(prefix="vard-"))) / "profile"
                pipeline.profile.export(profile)
                attempt = partial(_attempt_in_worker, task, profile, pipeline.options)
            started = stack.enter_context(workers.start(count))
            show()
            for source, outcome in started.run(attempt, sources, show):
                done += source.size + 1
                if outcome is None:
                    failures.append(f"{source.path}: {workers.DIED}")
                elif outcome.found is None:
                    failures.append(outcome.error)
                else:
                    yield source, outcome.found


def read(pipeline: Pipeline, source: CorpusFile) -> Document:
    """Any text, with the decisions that it holds. A table may be one of pairs."""
    path = Path(source.path)
    return read_labelled(pipeline, path) if is_table(path) else pipeline.read(path)


class _Outcome(NamedTuple, Generic[Found]):
    found: Found | None
    error: str = ""


def _attempt(task: Callable[[Pipeline, CorpusFile], Found], pipeline: Pipeline, source: CorpusFile) -> _Outcome[Found]:
    try:
        with workers.collector_paused():
            return _Outcome(task(pipeline, source))
    except (VardError, OSError) as error:
        return _Outcome(None, describe(error))


def _attempt_in_worker(
    task: Callable[[Pipeline, CorpusFile], Found], profile: Path, options: Options, source: CorpusFile
) -> _Outcome[Found]:
    return _attempt(task, worker_pipeline(profile, options), source)
