"""What a batch did: its files, and its changes by frequency."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QTabWidget, QWidget

from vard.corpus.batch import Batch, BatchResult, ChangeCount, FileResult
from vard.gui.background.workbench import ProfileState, Workbench
from vard.gui.batch.contexts import Contexts
from vard.gui.session import Session
from vard.gui.tables import Column, RecordTable
from vard.gui.widgets import STRETCH, button, column, field, label, page, row
from vard.text.spelling import fold
from vard.wording import counted

_FILE_COLUMNS: list[Column[FileResult]] = [
    Column("File", lambda file: file.name, width=28),
    Column("Words", lambda file: None if file.error else file.words, ",", 9),
    Column("Variants", lambda file: None if file.error else file.variants, ",", 9),
    Column("Changes", lambda file: None if file.error else file.changes, ",", 9),
    Column("Outcome", lambda file: _outcome(file)),
]
_CHANGE_COLUMNS: list[Column[ChangeCount]] = [
    Column("Original", lambda change: change.original, width=14),
    Column("Modern", lambda change: change.modern, width=14),
    Column("Times", lambda change: change.times, ",", 7),
    Column("Files", lambda change: change.files, ",", 5),
    Column("First in", lambda change: change.file.name, width=14),
]


def _outcome(file: FileResult) -> str:
    return "; ".join(filter(None, [file.outcome, file.error.removeprefix(f"{file.path}: "), *file.notices]))


class Results(QWidget):
    def __init__(self, session: Session, run_again: Callable[[], None]) -> None:
        super().__init__()
        self._session, self._run_again = session, run_again
        self._batch: Batch | None = None
        self._changes: list[ChangeCount] = []
        self.summary = label("Results", "heading", wrap=True)
        self._show_folder = button("Show the Folder", self._open_folder)
        self._show_folder.hide()
        self.files = RecordTable.of(_FILE_COLUMNS, "When a batch has run, each file and its counts are listed here.")
        self._contexts = Contexts(session, lambda: self.changes.viewport().update())
        columns = [*_CHANGE_COLUMNS, Column("In context", self._contexts.line)]
        self.changes: RecordTable[ChangeCount] = RecordTable.of(
            columns, "The changes will be listed here, with the commonest first."
        )
        self.files.on_activated(lambda file: self._open(file, 0))
        self.changes.on_activated(lambda change: self._open(change.file, change.offset))
        self.changes.on_selection(self._offer_correction)
        self.filter = field("Filter", self._filter)
        self._wrong = label(role="faint")
        self.correction = field("The right form")
        self.correction.setMaximumWidth(200)
        self.correction.returnPressed.connect(lambda: self._correct(self.correction.text()))
        self.correct = button("Correct It", lambda: self._correct(self.correction.text()))
        self.leave = button("Leave the Word Alone", lambda: self._correct(self.changes.selected()[0].original))
        self.details = label(role="faint", wrap=True)
        self.files.on_selection(self._show_details)
        correcting = row(self._wrong, STRETCH, self.correction, self.correct, self.leave)
        self.tabs = QTabWidget()
        self.tabs.addTab(page(self.files, self.details), "Files")
        self.tabs.addTab(page(self.filter, self.changes, correcting), "Changes")
        self.setLayout(column(row(self.summary, self._show_folder, grow=self.summary), self.tabs))
        self._offer_correction()
        self._show_details()

    def present(self, batch: Batch, result: BatchResult) -> None:
        self._batch, self._changes = batch, result.changes
        self._contexts.expect(result.changes)
        noted = sum(bool(file.notices) for file in result.files)
        self.summary.setText(result.summary + (f" See the notes on {counted(noted, 'file')}." if noted else ""))
        self.files.rows.show(sorted(result.files, key=lambda file: (not file.error, not file.notices)))
        if noted or result.failures:
            self.files.selectRow(0)
        self.changes.empty = "No such changes"
        self._filter()
        self._show_folder.show()

    def _show_details(self) -> None:
        """In full, since the column has room only for the start."""
        said = "Double-click a file to open it in Interactive."
        for file in self.files.selected()[:1]:
            read_as = f", read as {file.encoding}" if file.encoding else ""
            said = f"{file.name}{read_as}: {_outcome(file)[:1000]}"
        self.details.setText(said)

    def _filter(self) -> None:
        key = fold(self.filter.text())
        self.changes.rows.show(change for change in self._changes if key in change.original or key in change.modern)

    def _open_folder(self) -> None:
        if self._batch:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self._batch.output.absolute()))

    def _open(self, file: FileResult, offset: int) -> None:
        """An output that reopens shows the changes in place. Without one, the input has the same reading text."""
        reopening = [one for one in self._batch.formats if one.reopens] if self._batch else []
        if self._batch and reopening and not file.error:
            self._session.place_requested.emit(self._batch.output_of(file, reopening[0]), offset)
        else:
            self._session.place_requested.emit(Path(file.path), offset)

    def _offer_correction(self) -> None:
        selected = self.changes.selected()
        for widget in (self.correction, self.correct, self.leave):
            widget.setEnabled(len(selected) == 1)
        self.correction.clear()
        self._wrong.setText(
            "Is this change wrong?" if len(selected) == 1 else "Double-click a change to see it in place."
        )

    def _correct(self, typed: str) -> None:
        change, modern = self.changes.selected()[0], fold(typed)
        if not modern or modern == change.modern:
            self.correction.setFocus()
            return
        self._session.ask(Workbench.correct, change.original, change.modern, modern).then(self._corrected)

    def _corrected(self, answer: tuple[str, ProfileState]) -> None:
        self._session.use_profile(answer[1])
        self._session.tell(answer[0], ("Run the batch again", self._run_again))
