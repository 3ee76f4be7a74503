"""Drawing random passages from a corpus, and serving them one by one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QSpinBox, QWidget

from vard.corpus.sampling import SAMPLE_WORDS, SAMPLES, Drawn, Sample, SampleFolder
from vard.errors import VardError
from vard.files import SAMPLES_FILE
from vard.gui.background import tasks
from vard.gui.job_bar import JobBar
from vard.gui.path_field import FolderField
from vard.gui.session import Session
from vard.gui.tables import Column, RecordTable
from vard.gui.widgets import STRETCH, button, column, form, label, row
from vard.wording import counted

_COLUMNS: list[Column[Sample]] = [
    Column("Sample", lambda sample: sample.name, width=18),
    Column("Words", lambda sample: sample.words, ",", 8),
    Column("State", lambda sample: "✓ done" if sample.done else "to do", width=10),
    Column("Drawn from", lambda sample: sample.source),
]


class SamplesPage(QWidget):
    listed = Signal()

    def __init__(self, session: Session, job: JobBar, train_from: Callable[[list[Path]], None]) -> None:
        super().__init__()
        self._session, self._job = session, job
        self.corpus = FolderField("The folder of texts to draw from", session.preferences)
        self.place = FolderField("A folder to keep the samples in, new or used before", session.preferences)
        self.place.line.setText(session.preferences.samples)
        self.count = QSpinBox(minimum=1, maximum=10_000, value=SAMPLES)
        self.length = QSpinBox(minimum=20, maximum=100_000, singleStep=100, value=SAMPLE_WORDS)
        self.draw = button("Draw Samples", self._start)
        self.table = RecordTable.of(
            _COLUMNS, "A few thousand words, drawn at random and normalised by hand, teach vard a corpus."
        )
        self.progress = label(role="faint")
        self.next = button("Normalise the Next", self.serve_next, "primary")
        self._toggle = button("Mark as Done, or Not", lambda: self._mark_selected())
        self.train = button(
            "Train from Those Done", lambda: train_from(self.folder.done_files() if self.folder else [])
        )
        amount = row(self.count, label("samples of about"), self.length, label("words"), 8, self.draw, STRETCH)
        drawing = form(("Corpus", self.corpus), ("Samples", self.place), ("", amount))
        self.setLayout(column(drawing, 4, self.table, row(self.next, self._toggle, self.progress, STRETCH, self.train)))
        self.table.on_activated(self._open)
        self.table.on_selection(self._enable)
        self.place.line.editingFinished.connect(self.refresh)
        for signal in (self.corpus.line.textChanged, self.place.line.textChanged, job.running_changed):
            signal.connect(self._enable)
        self.refresh(quietly=True)

    @property
    def folder(self) -> SampleFolder | None:
        return SampleFolder(self.place.path.resolve()) if self.place.path else None

    def showEvent(self, _event: QShowEvent) -> None:
        self.refresh()  # other people may share the folder

    def refresh(self, *, quietly: bool = False) -> None:
        self._session.preferences.samples = str(self.folder.path) if self.folder else ""
        try:
            samples = self.folder.samples() if self.folder else []
        except (VardError, OSError) as error:
            samples = []
            if not quietly:
                self._session.fail(error)
        self.table.rows.show(samples)
        self.progress.setText(f"{sum(sample.done for sample in samples)} of {len(samples)} done" if samples else "")
        self.listed.emit()

    def _enable(self) -> None:
        samples = self.table.rows.records
        self.draw.setEnabled(bool(self.corpus.path and self.folder) and not self._job.running)
        self.next.setEnabled(not all(sample.done for sample in samples))
        self.train.setEnabled(any(sample.done for sample in samples))
        self._toggle.setEnabled(bool(self.table.selected()))

    def _start(self) -> None:
        if self.folder and self.corpus.path:
            count, words = self.count.value(), self.length.value()
            task = partial(tasks.draw, folder=self.folder, corpus=self.corpus.path, count=count, words=words)
            self._job.start(task, self._drawn)

    def _drawn(self, drawn: Drawn) -> None:
        self.refresh()
        self._session.tell(" ".join([f"Drew {counted(len(drawn.samples), 'sample')}.", *drawn.failures[:2]]))

    def _open(self, sample: Sample) -> None:
        if self.folder:
            self._session.file_requested.emit(self.folder.file_of(sample))

    def serve_next(self) -> None:
        if self.folder and (sample := self.folder.next()):
            self._open(sample)
        else:
            self._session.tell("Every sample is done.", ("Train from them", self.train.click))

    def follow(self, path: Path | None) -> None:
        """A sample that was opened as a file makes its own folder the one in use."""
        if path and (path.parent / SAMPLES_FILE).exists() and self.folder != SampleFolder(path.parent):
            self.place.line.setText(str(path.parent))
            self.refresh()

    def sample_at(self, path: Path | None) -> Sample | None:
        folder = self.folder
        return next((one for one in self.table.rows.records if folder and folder.file_of(one) == path), None)

    def mark(self, samples: list[Sample], *, done: bool) -> None:
        for sample in samples:
            if self.folder:
                self.folder.mark(sample.name, done=done)
        self.refresh()

    def _mark_selected(self) -> None:
        selected = self.table.selected()
        self.mark(selected, done=not all(sample.done for sample in selected))
