"""Getting texts into tabs: from files, the clipboard and the samples."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, Signal

from vard.files import resource
from vard.formats import MalformedXmlError
from vard.formats.tables.columns import ColumnError
from vard.formats.tables.sheets import TableSource
from vard.gui import dialogs
from vard.gui.background.process import unless_abandoned
from vard.gui.background.text_files import Opened, Origin, open_data, open_file
from vard.gui.column_question import ask_columns
from vard.gui.interactive.open_text import OpenText
from vard.gui.interactive.text_tabs import TextTabs
from vard.gui.preferences import note_use
from vard.gui.session import Notice, Session


class Opener(QObject):
    progressed = Signal()
    wanted = Signal()  # a text is on its way, so the pane should come to the front

    def __init__(self, session: Session, tabs: TextTabs) -> None:
        super().__init__(tabs)
        self._session, self._tabs = session, tabs
        self.underway: dict[int, str] = {}  # the names of the texts that are being read
        self._numbers = count()
        self._read_with = session.settings.words
        session.files_written.connect(self._refresh)
        session.answers_changed.connect(self._follow_word_settings)

    def _origin(self, name: str, path: Path | None, encoding: str = "", *, as_tagged_text: bool = False) -> Origin:
        settings, options = self._session.settings, self._session.options
        markup = replace(
            settings.markup,
            encoding=encoding or options.encoding or settings.markup.encoding,
            columns=options.columns or settings.markup.columns,
        )
        return Origin(name, str(path) if path else None, settings.words, markup, as_tagged_text or options.tagged_text)

    def _read(
        self,
        origin: Callable[[], Origin],
        data: bytes | None,
        done: Callable[[Opened], object],
        failed: Callable[[BaseException], object] | None = None,
    ) -> None:
        """The origin is made only when the profile's settings are known."""
        number, files = next(self._numbers), self._session.files

        def begin() -> None:
            if number in self.underway:
                reading = partial(open_file, origin()) if data is None else partial(open_data, origin(), data)
                reply = files.submit(unless_abandoned, number, reading)
                reply.then(lambda opened: number in self.underway and done(opened), failed).at_end(end)

        def end() -> None:
            self.underway.pop(number, None)
            self.progressed.emit()

        self.underway[number] = origin().name
        self.progressed.emit()
        self._session.when_ready(begin)

    def cancel(self) -> None:
        """Give up the texts that are still being read."""
        while self.underway:
            self._session.files.abandon(self.underway.popitem()[0])
        self.progressed.emit()

    def choose_files(self) -> None:
        for path in dialogs.Chooser(self._tabs, self._session.preferences).files("Open"):
            self.open(path)

    def open(self, path: Path, offset: int | None = None, *, as_tagged_text: bool = False) -> None:
        self.wanted.emit()
        path, preferences = path.resolve(), self._session.preferences

        def show(text: OpenText) -> None:
            self._tabs.bring_forward(text)
            if offset is not None:
                text.select_offset(offset)

        def add(opened: Opened) -> None:
            note_use(preferences.recent_files, path)
            if (text := self._tabs.text_at(path)) and text.path == path and text.is_outdated:
                self._tabs.remove(text)
            if not (text := self._tabs.text_at(path)):
                text = self._add(opened)
                if str(path) in preferences.places:
                    text.select_offset(preferences.places[str(path)])
            show(text)

        def refuse(error: BaseException) -> None:
            if isinstance(error, MalformedXmlError):
                retry = "Open it as tagged text", partial(self.open, path, offset, as_tagged_text=True)
                said = f"{path.name} is not well-formed XML at line {error.line}, column {error.column}: {error.cause}"
                self._session.noticed.emit(Notice(said, True, retry))
            elif isinstance(error, ColumnError):
                if ask_columns(self._tabs, self._session, f"{path.name}: {error.cause}.", error.columns):
                    self.open(path, offset)
            else:
                self._session.fail(error)

        if (text := self._tabs.text_at(path)) and not text.is_outdated:
            show(text)
        else:
            self._read(partial(self._origin, str(path), path, as_tagged_text=as_tagged_text), None, add, refuse)

    def _add(self, opened: Opened) -> OpenText:
        text = self._tabs.add(opened)
        notices, table, offer = text.document.notices, text.document.source, None
        if isinstance(table, TableSource) and len(table.offered) > 1:
            notices = notices or [f"read {' and '.join(f'“{name}”' for name in table.names)} as the text"]
            offer = "Choose other columns", partial(self._choose_columns, text, table)
        if notices:
            self._session.tell(f"{text.name}: {'; '.join(notices)}", offer)
        return text

    def _choose_columns(self, text: OpenText, table: TableSource) -> None:
        if not text.modified and not ask_columns(self._tabs, self._session, text.name, table.offered, table.names):
            return
        origin = text.opened.origin
        if text.target and not text.modified:  # the tab has become the saved text, which has no columns
            self.open(Path(origin.name))
        else:
            self.reopen(text, origin.markup.encoding)

    def open_sample(self, name: str = "letter.txt") -> None:
        self._open_bytes(name, resource(f"samples/{name}").read_bytes())

    def _open_bytes(self, name: str, data: bytes) -> None:
        self.wanted.emit()
        self._read(partial(self._origin, name, None, "utf-8"), data, self._add)

    def open_dropped(self, contents: QMimeData | None) -> None:
        """What was pasted or dragged: files, or the text itself."""
        if contents and (paths := dialogs.paths_in(contents)):
            for path in paths:
                self.open(path)
        elif contents and contents.text().strip():
            is_xml = contents.text().lstrip().startswith("<?xml")
            self._open_bytes(f"Pasted text.{'xml' if is_xml else 'txt'}", contents.text().encode(errors="replace"))
        else:
            self._session.tell("There is no text to paste.")

    def reopen(self, text: OpenText, encoding: str) -> None:
        """Read the same file in another encoding or by other columns, in place of a tab that has no unsaved work."""
        if text.modified:
            self._session.tell("Reading the file again would lose the decisions that are not saved. Save them first.")
            return
        origin = text.opened.origin
        again = partial(
            self._origin, str(text.path or origin.name), text.path, encoding, as_tagged_text=origin.as_tagged_text
        )
        self._read(again, None if text.path else text.opened.data, partial(self._exchange, text))

    def _refresh(self) -> None:
        """Show what a batch has made of the open texts, so that the work does not go on in an old version."""
        for text in self._tabs.texts:
            if text.is_outdated and (path := text.path):
                self._read(partial(self._as_before, text, path), None, partial(self._exchange, text))

    def _as_before(self, text: OpenText, path: Path) -> Origin:
        origin = self._origin(str(path), path)
        return replace(origin, markup=replace(origin.markup, columns=text.opened.origin.markup.columns))

    def _exchange(self, text: OpenText, opened: Opened) -> None:
        if text.is_open and not text.modified:
            front, place = self._tabs.current.text, text.span(text.selection).start if text.selection else 0
            self._tabs.remove(text)
            self._add(opened).select_offset(place)
            if front and front is not text:
                self._tabs.bring_forward(front)

    def _follow_word_settings(self) -> None:
        words, self._read_with = self._read_with, self._session.settings.words
        for text in self._tabs.texts if words != self._read_with else ():
            origin = partial(replace, text.opened.origin, words=self._read_with)
            self._read(origin, text.opened.data, partial(self._reread, text))

    def _reread(self, text: OpenText, opened: Opened) -> None:
        if text.is_open and opened.editor.document.text == text.document.text:
            text.reread(opened)
            text.assess()
