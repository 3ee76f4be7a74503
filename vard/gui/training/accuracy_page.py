"""Measuring on held-out text, and choosing a threshold from the result."""

from functools import partial

from PySide6.QtWidgets import QDoubleSpinBox, QWidget

from vard.gui.background import tasks
from vard.gui.background.tasks import Use
from vard.gui.job_bar import JobBar
from vard.gui.session import Session
from vard.gui.training.chart import Chart
from vard.gui.training.learning_page import LearningPage
from vard.gui.widgets import button, column, label, row
from vard.training.curves import Curves
from vard.wording import counted


class AccuracyPage(QWidget):
    def __init__(self, session: Session, job: JobBar, learning: LearningPage) -> None:
        super().__init__()
        self._session, self._job, self._learning = session, job, learning
        self.curves: Curves | None = None
        self.measure = button("Measure", self._start, "primary")
        self._about = label(role="faint", wrap=True)
        self.by_threshold = Chart("Precision and recall by threshold", "threshold")
        self.by_training = Chart("Learning curve", "words learned")
        self.wanted = QDoubleSpinBox(minimum=50, maximum=100, decimals=1, value=95, suffix="%")
        self.wanted.setAccessibleName("Wanted precision")
        self.wanted.valueChanged.connect(self._suggest)
        self.suggestion = label(wrap=True)
        self.use = button("Use This Threshold", self._use)
        charts = row(self.by_threshold, self.by_training, spacing=12)
        advice = row(label("For a precision of"), self.wanted, self.suggestion, self.use, grow=self.suggestion)
        self.setLayout(
            column(
                row(self.measure, self._about, spacing=12, grow=self._about), charts, advice, spacing=12, grow=charts
            )
        )
        learning.files_changed.connect(self._enable)
        job.running_changed.connect(self._enable)
        self._enable()
        self._suggest()

    def _enable(self) -> None:
        files = len(self._learning.usable(Use.NORMALISED))
        self.measure.setEnabled(bool(files) and not self._job.running)
        self._about.setText(
            f"Learns from the reviewed words of {counted(files, 'file')}, holding out the last quarter "
            "of each to test on. Your profile is not changed."
            if files
            else "First add some normalised texts under Learn."
        )

    def _start(self) -> None:
        paths, reviewed = list(self._learning.usable(Use.NORMALISED)), self._learning.reviewed.isChecked()
        self._job.start(partial(tasks.measure, paths=paths, reviewed=reviewed), self._plot)

    def _plot(self, curves: Curves) -> None:
        self.curves = curves
        self.by_threshold.plot(curves.by_threshold)
        self.by_training.plot(curves.by_words_learned)
        self._suggest()

    @property
    def _threshold(self) -> float | None:
        return self.curves.threshold_for(self.wanted.value()) if self.curves else None

    def _suggest(self) -> None:
        threshold = self._threshold
        self.use.setEnabled(threshold is not None)
        self.by_threshold.mark(threshold)
        if self.curves and threshold is not None:
            figures = self.curves.by_threshold[threshold]
            self.suggestion.setText(
                f"use threshold {threshold:g}. On {counted(figures.words, 'held-out word')} it gave precision "
                f"{figures.precision:.1f}% and recall {figures.recall:.1f}%."
            )
        else:
            self.suggestion.setText("no threshold is enough." if self.curves else "a threshold will be suggested here.")

    def _use(self) -> None:
        self._session.set_options(threshold=self._threshold)
        self._session.tell(f"The threshold is now {self._threshold:g}, in Interactive and in Batch.")
