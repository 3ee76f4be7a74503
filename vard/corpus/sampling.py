"""Drawing random passages from a corpus to normalise by hand, and tracking which are done."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import count as counting
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from vard.corpus.sources import CorpusFile, each_text_once, find_sources
from vard.errors import VardError, describe
from vard.files import SAMPLES_FILE, write_atomically
from vard.pipeline.pipeline import Pipeline
from vard.profile.storage import locked
from vard.progress import Progress, silent
from vard.text.document import Document
from vard.text.regions import Role, Span, merged
from vard.text.words import Separator
from vard.wording import printable

SAMPLES, SAMPLE_WORDS = 20, 500  # the defaults
_SENTENCE_ENDS = (Separator.STOP, Separator.QUESTION, Separator.COLON, Separator.PARAGRAPH)


@dataclass(frozen=True)
class Sample:
    name: str  # of its file in the samples folder
    source: str  # the text that it was drawn from, and that text's fingerprint
    fingerprint: str
    start: int  # offsets in that text
    end: int
    words: int
    done: bool = False


class Drawn(NamedTuple):
    samples: list[Sample]  # fewer than were asked for if the corpus ran out
    failures: list[str]


@dataclass(frozen=True)
class SampleFolder:
    """A folder of samples. Its list is read at each call, so that several people can share it."""

    path: Path

    def samples(self) -> list[Sample]:
        """In the random order in which they are served. Empty if none has been drawn."""
        listing = self.path / SAMPLES_FILE
        try:
            samples = msgspec.json.decode(listing.read_bytes(), type=list[Sample]) if listing.exists() else []
        except msgspec.DecodeError as error:
            raise VardError(f"{listing}: damaged ({error})") from None
        if any(Path(sample.name).name != sample.name for sample in samples):
            raise VardError(f"{listing}: damaged (a sample lies outside the folder)")
        return samples

    def file_of(self, sample: Sample) -> Path:
        """A VARD XML file, to be edited and saved in place."""
        return self.path / sample.name

    def next(self) -> Sample | None:
        """The first sample that is not done."""
        return next((sample for sample in self.samples() if not sample.done and self.file_of(sample).exists()), None)

    def done_files(self) -> list[Path]:
        return [self.file_of(sample) for sample in self.samples() if sample.done]

    def mark(self, name: str, *, done: bool = True) -> None:
        if name not in {sample.name for sample in self.samples()}:
            raise VardError(f"{self.path}: there is no sample called {name}")
        with self._changing() as samples:
            samples[:] = [replace(sample, done=done) if sample.name == name else sample for sample in samples]

    def draw(
        self,
        pipeline: Pipeline,
        corpus: Sequence[Path],
        count: int = SAMPLES,
        words: int = SAMPLE_WORDS,
        seed: int | None = None,
        progress: Progress = silent,
    ) -> Drawn:
        """Add so many samples of about so many words, which overlap none that the folder has."""
        if count < 1 or words < 1:
            raise VardError("the number of samples and their length must be above 0")
        if any(path.is_dir() and path.resolve() == self.path.resolve() for path in corpus):
            raise VardError(f"{self.path}: the samples would be mixed with the corpus; choose another folder")
        draw = _Draw(pipeline, words, random.Random(seed), self.samples())
        draw.take(find_sources(corpus, skipped={self.path.resolve()}), count, progress)
        if not draw.passages:
            raise VardError(draw.failures[0] if draw.failures else "the corpus has no words that are not yet sampled")
        draw.chance.shuffle(draw.passages)
        self.path.mkdir(parents=True, exist_ok=True)
        with self._changing() as samples:
            names = (f"sample-{number:03}.xml" for number in counting(len(samples) + 1))
            free = (name for name in names if not (self.path / name).exists())
            for sample, text in draw.passages:
                samples.append(replace(sample, name=next(free)))
                write_atomically(self.file_of(samples[-1]), pipeline.write(pipeline.document(text)))
        return Drawn(samples[-len(draw.passages) :], draw.failures)

    @contextmanager
    def _changing(self) -> Iterator[list[Sample]]:
        with locked(self.path):
            yield (samples := self.samples())
            write_atomically(self.path / SAMPLES_FILE, msgspec.json.format(msgspec.json.encode(samples)))


@dataclass
class _Draw:
    """Files are chosen in proportion to their size, so that only those chosen need be read."""

    pipeline: Pipeline
    words: int
    chance: random.Random
    earlier: list[Sample]
    passages: list[tuple[Sample, str]] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def take(self, sources: list[CorpusFile], count: int, progress: Progress) -> None:
        self.failures += [source.error for source in sources if source.error]
        weights = {source: float(source.size) for source in each_text_once(sources, self.failures) if source.size}
        while weights and len(self.passages) < count:
            chosen = self.chance.choices(list(weights), list(weights.values()), k=count - len(self.passages))
            for source, wanted in Counter(chosen).items():
                progress(f"Sampling {source.name}", len(self.passages) / count)
                weights[source] = source.size * self._take_from(source, wanted)
            weights = {source: weight for source, weight in weights.items() if weight}

    def _take_from(self, source: CorpusFile, wanted: int) -> float:
        """Gives the share of the text that is left."""
        try:
            document = self.pipeline.read(Path(source.path))
        except (VardError, OSError) as error:
            self.failures.append(describe(error))
            return 0
        fingerprint, parts = document.fingerprint, partitions(document, self.words)
        known = [*self.earlier, *(sample for sample, _ in self.passages)]
        used = document.words.touching([(one.start, one.end) for one in known if one.fingerprint == fingerprint])
        free = [part for part in parts if not used[part.start : part.stop].any()]
        name = printable(source.name)
        for part in self.chance.sample(free, min(wanted, len(free))):
            start, end = int(document.words.starts[part[0]]), int(document.words.ends[part[-1]])
            self.passages.append((Sample("", name, fingerprint, start, end, len(part)), _passage(document, part)))
        return max(len(free) - wanted, 0) / max(len(parts), 1)


def partitions(document: Document, words: int) -> list[range]:
    """The indices of a text's words in runs of about the same length, cut between sentences where one is near."""
    total = len(document.words)
    openings = np.flatnonzero(np.isin(document.words.separators, _SENTENCE_ENDS))
    cuts = {0, total}
    for even in np.linspace(0, total, round(total / words) + 1)[1:-1].astype(int).tolist():
        near = openings[openings.searchsorted(even - words // 4) : openings.searchsorted(even + words // 4)]
        cuts.add(int(near[np.abs(near - even).argmin()]) if len(near) else even)
    ordered = sorted(cuts)
    return list(map(range, ordered, ordered[1:]))


def _passage(document: Document, part: range) -> str:
    """The words as plain text, with raised letters as y^e, and without what the source's markup skips."""
    words, text = document.words, document.text
    starts, ends = words.starts[part.start : part.stop + 1].tolist(), words.ends[part.start : part.stop].tolist()
    skipped = merged(Span(start, end) for start, end, role in document.regions if role is Role.SKIPPED)
    skipped = [span for span in skipped if span.end > starts[0]] if document.source else []
    pieces = []
    for index, end, following in zip(part, ends, [*starts[1:], len(text)], strict=False):
        pieces.append(words.form(index))
        while skipped and skipped[0].start < following:
            span = skipped.pop(0)
            pieces.append(text[end : span.start])
            end = span.end
        pieces.append(text[end:following])
    return "".join(pieces).rstrip() + "\n"
