"""The pages of an export folder, which are normalised as one document. A page alone shows too little of its hand."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np

from vard.corpus.sources import CorpusFile
from vard.formats.pages.reading import page_format
from vard.formats.respelling import shared
from vard.formats.trees import HYPHENS, PageSource
from vard.formats.xml.wrapper import PAGE_BREAK
from vard.pipeline.pipeline import Pipeline
from vard.text.decisions import Decision, Kind
from vard.text.document import Document
from vard.text.words import touching

# A larger folder is cut into runs of pages, which keeps memory bounded and every worker busy.
MOST_PAGES = 500
MOST_BYTES = 100_000_000

Together = tuple[CorpusFile, ...]


def grouped(sources: Sequence[CorpusFile]) -> list[Together]:
    """Each file alone, but for those of one page format in one folder, which come in the order of their numbers."""
    groups: list[Together] = []
    folders: dict[tuple[str, str], list[CorpusFile]] = {}
    for source in sources:
        if format := page_format(Path(source.path)):
            folders.setdefault((os.path.dirname(source.path), format.name), []).append(source)  # noqa: PTH120
        else:
            groups.append((source,))
    for pages in folders.values():
        pages.sort(key=lambda page: re.sub(r"\d+", lambda number: number[0].zfill(20), page.name))
        runs = 1 + max((len(pages) - 1) // MOST_PAGES, sum(page.size for page in pages) // MOST_BYTES)
        length = -(-len(pages) // runs)
        groups += (tuple(pages[at : at + length]) for at in range(0, len(pages), length))
    return groups


def is_one_page(document: Document) -> bool:
    """A file of several pages is a document already."""
    return isinstance(document.source, PageSource) and PAGE_BREAK not in document.text


class Volume:
    """The automatic changes for some pages, found in their texts taken together."""

    def __init__(self, pipeline: Pipeline, pages: Sequence[Document]) -> None:
        self._pipeline, self._pages = pipeline, pages
        texts = [page.text + ("\n" if page.text.endswith(tuple(HYPHENS)) else "\n\n") for page in pages]
        self._starts = list(accumulate(map(len, texts), initial=0))
        regions = [
            region._replace(start=region.start + start, end=region.end + start)
            for page, start in zip(pages, self._starts, strict=False)
            for region in page.regions
        ]
        whole = Document.from_text("".join(texts), pipeline.profile.settings.words, regions)
        variant_starts = whole.words.starts[pipeline.apply(whole).variant]
        self.variants: list[int] = np.diff(variant_starts.searchsorted(self._starts)).tolist()  # for each page
        self._changes: list[list[Decision]] = [[] for _ in pages]
        for change in whole.in_order():
            for number, part in self._on_pages(change):
                self._changes[number].append(part)

    def _on_pages(self, change: Decision) -> Iterator[tuple[int, Decision]]:
        """A word that is broken over two pages gives each its share."""
        number = bisect_right(self._starts, change.start) - 1
        start, end = change.start - self._starts[number], change.end - self._starts[number]
        if change.end <= self._starts[number + 1]:
            yield number, change._replace(start=start, end=end)
            return
        head = self._pages[number].text[start:-1]
        rest = self._pages[number + 1].text[: change.end - self._starts[number + 1]]
        tail = rest.lstrip(f"{HYPHENS} \t")
        parts = (number, start, head), (number + 1, len(rest) - len(tail), tail)
        for (page, at, old), modern in zip(parts, shared([head, tail], change.modern), strict=True):
            if old and modern and modern != old and "\n" not in head + tail:
                yield page, change._replace(start=at, end=at + len(old), modern=modern, kind=Kind.SPELLING)

    def apply(self, number: int, document: Document) -> None:
        """As `Pipeline.apply`, for a page or an earlier output of it."""
        if document.text != self._pages[number].text:
            self._pipeline.apply(document)
            return
        processed = self._pipeline.profile.settings.engine.processed_languages
        closed = [*document.decisions.values(), *document.reviewed]
        closed += [span for span in document.foreign if span.language not in processed]
        changes = self._changes[number]
        is_closed = touching(changes, closed)
        document.decisions.update((one.start, one) for one, shut in zip(changes, is_closed, strict=True) if not shut)
