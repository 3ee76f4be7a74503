"""How far a batch has got, and how long is left."""

from collections.abc import Sequence
from time import monotonic

from vard.corpus.results import FileResult, Outcome
from vard.corpus.sources import CorpusFile
from vard.progress import Progress


class Meter:
    """Progress by size. Files that were up to date say nothing about the time left."""

    def __init__(self, queue: Sequence[CorpusFile], progress: Progress) -> None:
        self._progress, self._files, self.size = progress, len(queue), sum(source.size + 1 for source in queue)
        self._files_done = self._size_done = self._size_written = 0
        self._started = monotonic()
        self._due = 0.0  # when the batch should end

    def count(self, source: CorpusFile, file: FileResult) -> None:
        self._files_done += 1
        self._size_done += source.size + 1
        if file.outcome is Outcome.WRITTEN:
            self._size_written += source.size + 1
            now = monotonic()
            self._due = now + (now - self._started) * (self.size - self._size_done) / self._size_written

    def show(self) -> None:
        seconds = self._due - monotonic()
        left = f", about {_duration(seconds)} left" if seconds > 1.5 and self._files_done < self._files else ""
        self._progress(f"{self._files_done:,} of {self._files:,} files{left}", self._size_done / max(self.size, 1))


def _duration(seconds: float) -> str:
    if seconds < 100:
        return f"{seconds:.0f} seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 6000 else f"{seconds / 3600:.1f} hours"
