"""A line of context for each of a batch's changes. A file is read only when one of its changes comes into view."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from vard import formats
from vard.corpus.batch import ChangeCount
from vard.errors import VardError
from vard.gui.background.text_files import Origin
from vard.gui.session import Session
from vard.gui.workers import Latest, Reply

_BEFORE, _AFTER = 3, 5  # words
_FARTHEST = 80  # characters


def lines_at(origin: Origin, offsets: list[int]) -> dict[int, str]:
    """Empty if the file can no longer be read."""
    try:
        document = formats.read(Path(origin.name), origin.words, origin.markup, as_tagged_text=origin.as_tagged_text)
    except (VardError, OSError):
        return {}
    words, lines = document.words, {}
    for offset, word in zip(offsets, words.starts.searchsorted(offsets).tolist(), strict=True):
        if word < len(words):
            start, end = words.starts[max(word - _BEFORE, 0)], words.ends[min(word + _AFTER, len(words) - 1)]
            lines[offset] = " ".join(
                document.text[max(start, offset - _FARTHEST) : min(end, offset + _FARTHEST)].split()
            )
    return lines


class Contexts:
    def __init__(self, session: Session, arrived: Callable[[], None]) -> None:
        self._session, self._arrived = session, arrived
        self._fetch = Latest(self._request, self._receive)
        self.expect([])

    def expect(self, changes: list[ChangeCount]) -> None:
        self._lines: dict[str, dict[int, str]] = {}  # by the file's path, and the offset
        self._wanted = ""
        self._offsets: dict[str, list[int]] = defaultdict(list)
        for change in changes:
            self._offsets[change.file.path].append(change.offset)

    def line(self, change: ChangeCount) -> str:
        """Empty until it has been read."""
        if change.file.path not in self._lines and not self._fetch.waiting:
            self._wanted = change.file.path
            self._fetch()
        return self._lines.get(change.file.path, {}).get(change.offset, "")

    def _request(self) -> Reply[dict[int, str]]:
        settings, options = self._session.settings, self._session.options
        markup = replace(
            settings.markup,
            encoding=options.encoding or settings.markup.encoding,
            columns=options.columns or settings.markup.columns,
        )
        self._lines[self._wanted] = {}  # so that a file that fails is not asked for again
        path = str(Path(self._wanted).absolute())
        origin = Origin(path, path, settings.words, markup, options.tagged_text)
        return self._session.files.submit(lines_at, origin, self._offsets[self._wanted])

    def _receive(self, lines: dict[int, str]) -> None:
        if self._wanted:  # or another batch has ended meanwhile
            self._lines[self._wanted] = lines
        self._arrived()
